/* Nearly all of a file is its picture. That is decoded where it lies, and only the rest goes to the
 * JSON parser, which would copy it twice. */
#include "uvtt-read.h"

#include <string.h>

#define IMAGE_KEY "\"image\""
/* "data:image/png;base64," is shorter. */
#define LONGEST_PREFIX 64

typedef struct {
    const char *from, *to;
} Span;

/* Returns the quote that closes the string whose contents begin at `at`, or NULL. */
static const char *
find_string_end(const char *at, const char *end)
{
    const char *start = at;

    for (; (at = memchr(at, '"', (gsize)(end - at))); at++) {
        const char *plain = at;

        while (plain > start && plain[-1] == '\\')
            plain--;
        if ((at - plain) % 2 == 0)
            return at;
    }
    return NULL;
}

/* Returns the last character of the comment that begins at `at`, or NULL. */
static const char *
find_comment_end(const char *at, const char *end)
{
    if (end - at < 2 || at[1] != '*')
        return memchr(at, '\n', (gsize)(end - at));
    for (at += 3; at < end; at++)
        if (at[-1] == '*' && at[0] == '/')
            return at;
    return NULL;
}

/* Finds the contents of the top object's string `image`. Faults are left for the parser to name. */
static gboolean
find_image(const char *at, const char *end, Span *image)
{
    gint64 depth = 0;
    gboolean after_key = FALSE;
    gboolean after_colon = FALSE;

    for (; at < end; at++) {
        const char *start = at;

        if (*at == '"' && !(at = find_string_end(at + 1, end)))
            return FALSE;
        if (*start == '/' && !(at = find_comment_end(at, end)))
            return FALSE;
        if (*start == '/' || g_ascii_isspace(*start))
            continue;
        if (*start == '"' && after_colon) {
            *image = (Span){start + 1, at};
            return TRUE;
        }
        after_colon = after_key && *start == ':';
        after_key = depth == 1 && (gsize)(at + 1 - start) == strlen(IMAGE_KEY) &&
                    memcmp(start, IMAGE_KEY, strlen(IMAGE_KEY)) == 0;
        depth += (*start == '{' || *start == '[') - (*start == '}' || *start == ']');
    }
    return FALSE;
}

/* Returns the character that an escape stands for, or 0, and steps past it. Some writers escape "/"
 * and "+", and some break lines. */
static char
unescape(const char **at, const char *end)
{
    const char *start = *at;

    *at += 2;
    if (start[1] != 'u')
        return start[1] == '/' ? '/' : start[1] && strchr("nrt", start[1]) ? ' ' : 0;
    if (end - start < 6 || start[2] != '0' || start[3] != '0' || !g_ascii_isxdigit(start[4]) ||
        !g_ascii_isxdigit(start[5]))
        return 0;
    *at += 4;
    return (char)(g_ascii_xdigit_value(start[4]) * 16 + g_ascii_xdigit_value(start[5]));
}

/* Returns the new bytes that the contents of a JSON string hold in base64, or NULL. */
static GBytes *
decode(Span text, GError **error)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    gsize length = (gsize)(text.to - text.from);
    const char *comma = memchr(text.from, ',', MIN(length, LONGEST_PREFIX));
    g_autofree guchar *bytes = g_malloc(length / 4 * 3 + 6);
    gsize count = 0;
    gsize digits = 0;
    int state = 0;
    guint saved = 0;

    if (comma && length > 5 && memcmp(text.from, "data:", 5) == 0)
        text.from = comma + 1;
    for (const char *at = text.from; at < text.to;) {
        /* The closing quote ends a run at the latest. */
        gsize run = strspn(at, alphabet);
        const char *from = at;
        char letter = *at == '\\' ? unescape(&at, text.to) : *at;

        at += *from == '\\' ? 0 : MAX(run, 1);
        if (g_ascii_isspace(letter))
            continue;
        if (!letter || !strchr(alphabet, letter))
            return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                                "image is not base64, at its character %" G_GSIZE_FORMAT,
                                (gsize)(from - text.from) + 1);
        count +=
            g_base64_decode_step(run ? from : &letter, MAX(run, 1), bytes + count, &state, &saved);
        digits += MAX(run, 1);
    }
    /* Padding may have been left off. */
    count += g_base64_decode_step("==", digits % 4 > 1 ? 4 - digits % 4 : 0, bytes + count, &state,
                                  &saved);
    return g_bytes_new_take(g_steal_pointer(&bytes), count);
}

/* Returns the new bytes of the file without a part of it. */
static GBytes *
cut_out(const char *text, gsize length, Span part)
{
    GString *rest = g_string_new_len(text, part.from - text);

    return g_string_free_to_bytes(g_string_append_len(rest, part.to, text + length - part.to));
}

JsonObject *
uvtt_parse(GBytes *bytes, GBytes **picture, GError **error)
{
    gsize length;
    const char *text = g_bytes_get_data(bytes, &length);
    Span image = {0};
    gboolean found = length && find_image(text, text + length, &image);
    g_autoptr(GBytes) rest = found ? cut_out(text, length, image) : g_bytes_ref(bytes);
    g_autoptr(JsonObject) file = mw_json_parse_file(rest, NULL, NULL, error);

    *picture = NULL;
    if (!file)
        return NULL;
    if (!found && mw_json_member(file, "image")) {
        mw_json_set_mismatch(error, "image", mw_json_member(file, "image"), "a picture in base64");
        return NULL;
    }
    if (image.to != image.from && !(*picture = decode(image, error)))
        return NULL;
    json_object_remove_member(file, "image");
    return g_steal_pointer(&file);
}
