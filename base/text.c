#include <mapwright/text.h>

#include <limits.h>
#include <string.h>

#define MAX_WORD 64
#define HASH_DIGITS 8
#define MAX_MESSAGE_BYTES 4000

/* Besides the controls, those that end a line or show the rest of it in another order. */
static gboolean
acts_on_terminal(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

char *
mw_text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);

        if (acts_on_terminal(c))
            g_string_append_printf(out, "\\u%04x", c);
        else
            g_string_append_unichar(out, c);
    }
    return g_string_free(out, FALSE);
}

char *
mw_text_abridge(const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    gsize length = strlen(valid);

    if (length <= MAX_MESSAGE_BYTES)
        return g_steal_pointer(&valid);

    /* The place comes first in a message, and what was expected last. */
    const char *cut = g_utf8_prev_char(valid + MAX_MESSAGE_BYTES / 4);
    const char *tail = g_utf8_prev_char(valid + length - MAX_MESSAGE_BYTES / 4);

    return g_strdup_printf("%.*s[...]%s", (int)(cut - valid), valid, tail);
}

/* Levenshtein distance, ignoring ASCII case. */
static gsize
edit_distance(const char *a, const char *b)
{
    gsize length = strlen(b);
    gsize row[MAX_WORD + 1];

    if (length > MAX_WORD || strlen(a) > MAX_WORD)
        return G_MAXSIZE;
    for (gsize j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        gsize diagonal = row[0]++;

        for (gsize j = 1; j <= length; j++) {
            gsize replace = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));

            diagonal = row[j];
            row[j] = MIN(replace, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

char *
mw_text_suggest(const char *word, const GPtrArray *names)
{
    gsize least = MIN(2 + strlen(word) / 4, 5);
    const char *nearest = NULL;

    for (guint i = 0; i < names->len; i++) {
        gsize distance = edit_distance(word, names->pdata[i]);

        if (distance < least) {
            least = distance;
            nearest = names->pdata[i];
        }
    }
    return nearest ? g_strdup_printf(" (did you mean \"%s\"?)", nearest) : g_strdup("");
}

char *
mw_text_join(const GPtrArray *names)
{
    GString *out = g_string_new(NULL);

    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(out, "%s%s", i ? ", " : "", (const char *)names->pdata[i]);
    return g_string_free(out, FALSE);
}

char *
mw_text_file_name_ending(const char *name, const char *ending)
{
    GString *safe = g_string_new(name && *name ? name : "map");
    gsize room = NAME_MAX - MIN(strlen(ending), NAME_MAX / 2);

    if (safe->len > room) {
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, safe->str, -1);
        const char *cut = g_utf8_prev_char(safe->str + room - HASH_DIGITS);

        g_string_truncate(safe, cut - safe->str);
        g_string_append_printf(safe, "~%.*s", HASH_DIGITS, hash);
    }
    g_string_append(safe, ending);
    for (char *at = safe->str; *at; at++)
        if (*at == '/' || *at == '\\' || g_ascii_iscntrl(*at) || (at == safe->str && *at == '.'))
            *at = '_';
    return g_string_free(safe, FALSE);
}

char *
mw_text_file_name(const char *name)
{
    return mw_text_file_name_ending(name, "");
}

const char *
mw_text_extension(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *dot = strrchr(slash ? slash : path, '.');

    return dot ? dot + 1 : "";
}

char *
mw_text_stem(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');

    if (dot && dot != name)
        *dot = '\0';
    return name;
}
