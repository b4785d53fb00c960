/* The daemon reads and writes plain files itself. Streams travel inside the messages. */
#include "cli.h"

#include <sys/stat.h>
#include <unistd.h>

/* In base64 it still fits the longest line. */
#define MAX_STREAM_MEGABYTES 40

static gboolean
is_standard(const char *path)
{
    return g_strv_contains((const char *const[]){"-", "/dev/stdin", "/dev/stdout", NULL}, path);
}

gboolean
files_is_stream(const char *path)
{
    struct stat status;

    return is_standard(path) || g_str_has_prefix(path, "/dev/fd/") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

GBytes *
files_read_stream(const char *path, GError **error)
{
    const gsize limit = (gsize)MAX_STREAM_MEGABYTES << 20;
    const char *name = is_standard(path) ? "standard input" : path;
    FILE *stream = is_standard(path) ? stdin : fopen(path, "rb");

    if (!stream) {
        mw_error_set_errno(error, name);
        return NULL;
    }

    /* Only the pages that are read into cost anything. */
    g_autofree char *bytes = g_malloc(limit + 1);
    gsize length = fread(bytes, 1, limit + 1, stream);
    gboolean done = !ferror(stream) || mw_fail_errno(error, name);

    if (stream != stdin)
        fclose(stream);
    if (done && length > limit)
        return mw_fail_null(error, MW_ERROR_LIMIT, "%s: over %d MiB; save it as a file first", name,
                            MAX_STREAM_MEGABYTES);
    return done ? g_bytes_new_take(g_steal_pointer(&bytes), length) : NULL;
}

gboolean
files_describe_input(JsonObject *input, const char *path, GError **error)
{
    json_object_set_string_member(input, "path", files_is_stream(path) ? "stdin" : path);
    if (!files_is_stream(path))
        return TRUE;

    g_autoptr(GBytes) bytes = files_read_stream(path, error);

    if (!bytes)
        return FALSE;

    g_autofree char *data = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    json_object_set_string_member(input, "data", data);
    return TRUE;
}

static gboolean
wants_color(void)
{
    const char *veto = g_getenv("NO_COLOR");

    return isatty(STDOUT_FILENO) && !(veto && *veto) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void
files_add_outputs(JsonObject *params, const char *const *paths)
{
    JsonArray *outputs = mw_json_add_array(params, "outputs");

    for (guint i = 0; paths[i]; i++) {
        JsonObject *output = mw_json_push_object(outputs);

        if (!files_is_stream(paths[i]))
            json_object_set_string_member(output, "path", paths[i]);
        else if (*mw_text_extension(paths[i]))
            json_object_set_string_member(output, "format", mw_text_extension(paths[i]));
        else if (is_standard(paths[i]) && wants_color())
            json_object_set_boolean_member(output, "terminal", TRUE);
    }
}

static gboolean
write_bytes(const char *path, const void *bytes, gsize length, GError **error)
{
    FILE *stream = is_standard(path) ? stdout : fopen(path, "wb");
    gboolean done = stream && fwrite(bytes, 1, length, stream) == length && fflush(stream) == 0;

    if (!done)
        mw_error_set_errno(error, is_standard(path) ? "standard output" : path);
    if (stream && stream != stdout)
        fclose(stream);
    return done;
}

/* JSON and XML may hold the controls U+0080 to U+009F raw, and a terminal obeys them. Returns a
 * new string, or NULL if the bytes are not text. */
static GString *
spell_out_c1(const char *bytes, gsize length)
{
    if (!g_utf8_validate_len(bytes, length, NULL))
        return NULL;

    GString *out = g_string_sized_new(length);

    for (const char *at = bytes; at < bytes + length; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);

        if (c >= 0x80 && g_unichar_iscntrl(c))
            g_string_append_printf(out, "\\u%04x", c);
        else
            g_string_append_unichar(out, c);
    }
    return out;
}

static gboolean
write_stream(const char *path, const char *data, GError **error)
{
    gsize length;
    g_autofree char *bytes = (char *)g_base64_decode(data, &length);
    g_autoptr(GString) shown =
        is_standard(path) && isatty(STDOUT_FILENO) ? spell_out_c1(bytes, length) : NULL;

    return shown ? write_bytes(path, shown->str, shown->len, error)
                 : write_bytes(path, bytes, length, error);
}

gboolean
files_deliver(JsonObject *result, const char *const *paths, GError **error)
{
    JsonArray *files = mw_json_peek_array(result, "files");

    for (guint i = 0; i < mw_json_length(files); i++) {
        const char *data = mw_json_peek_string(json_array_get_object_element(files, i), "data");

        while (data && *paths && !files_is_stream(*paths))
            paths++;
        if (data && *paths && !write_stream(*paths++, data, error))
            return FALSE;
    }
    return TRUE;
}
