/* `generate --seeds A..B`: a job for each seed, on a connection for each core. */
#include "cli.h"

#include <mapwright/rng.h>

#include <string.h>

#define PLACE "{seed}"

typedef struct {
    const Session *session;
    /* As text, since threads may share no JSON. */
    char *params;
    GMutex lock;
    guint64 next, last;
    /* The maps' files so far. */
    GHashTable *written;
    gboolean failed;
    /* What would go wrong for every seed, or NULL. */
    GError *error;
} Range;

static gboolean
parse_range(Range *range, const Arguments *arguments, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(arguments->seeds, "..", -1);

    if (g_strv_length(ends) != 2 ||
        !g_ascii_string_to_unsigned(ends[0], 10, 0, MW_MAX_SEED, &range->next, NULL) ||
        !g_ascii_string_to_unsigned(ends[1], 10, range->next, MW_MAX_SEED, &range->last, NULL))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "--seeds is \"%s\"; expected a rising range such as 1..100",
                       arguments->seeds);
    if (arguments->seed)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "give --seed or --seeds, not both");
    for (char **output = arguments->outputs; output && *output; output++)
        if (!strstr(*output, PLACE) && !g_str_has_suffix(*output, "/"))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "%s: with --seeds an output is a folder/, or has " PLACE " in its name",
                           *output);
    return TRUE;
}

/* Returns the next seed as a new string, or NULL. */
static char *
take_seed(Range *range)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&range->lock);

    if (range->error || range->next > range->last)
        return NULL;
    return g_strdup_printf("%" G_GUINT64_FORMAT, range->next++);
}

static GStrv
name_outputs(GStrv patterns, const char *seed)
{
    GStrv names = g_strdupv(patterns);

    for (char **name = names; name && *name; name++) {
        GString *text = g_string_new(*name);

        g_string_replace(text, PLACE, seed, 0);
        g_free(*name);
        *name = g_string_free(text, FALSE);
    }
    return names;
}

static void
record(Range *range, const char *seed, JsonObject *result, const GError *error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&range->lock);
    JsonArray *files = mw_json_peek_array(result, "files");

    /* Other seeds may fare better with a wish that cannot be met, or a plugin that crashes. */
    if (error && (error->code == MW_ERROR_INVALID_INPUT || error->code == MW_ERROR_FAILED ||
                  error->code == MW_ERROR_PLUGIN_CRASHED || error->code == MW_ERROR_TIMEOUT))
        print_line(stderr, "mapwright: seed %s: %s", seed, error->message);
    else if (error && !range->error)
        range->error = g_error_copy(error);
    range->failed = range->failed || error;
    for (guint i = 0; i < mw_json_length(files) && !range->error; i++) {
        JsonObject *file = json_array_get_object_element(files, i);

        if (mw_json_member(file, "map") &&
            !g_hash_table_add(range->written, g_strdup(text_of(file, "path"))))
            mw_error_set(&range->error, MW_ERROR_CONFLICT,
                         "%s: two seeds gave this name; put " PLACE " in the folder's",
                         text_of(file, "path"));
    }
}

static gpointer
work(gpointer data)
{
    Range *range = data;
    Session session = *range->session;

    /* The lines of finished files are the progress. */
    session.started = G_MAXINT64;
    while ((session.arguments.seed = take_seed(range))) {
        g_autofree char *seed = session.arguments.seed;
        g_auto(GStrv) outputs = name_outputs(range->session->arguments.outputs, seed);
        g_autoptr(JsonObject) params =
            mw_json_parse_own(range->params, strlen(range->params), NULL);
        g_autoptr(GError) error = NULL;

        session.arguments.outputs = outputs;
        set_text_if_given(params, "seed", seed);

        g_autoptr(JsonObject) result = job_write(&session, "map.generate", params, &error);

        record(range, seed, result, error);
    }
    g_clear_pointer(&session.client, mw_client_free);
    return NULL;
}

gboolean
seeds_generate(Session *session, JsonObject *params, GError **error)
{
    g_autofree char *text = mw_json_object_text(params);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    Range range = {session, text, .written = written};

    if (!parse_range(&range, &session->arguments, error))
        return FALSE;
    /* One more than the cores, so that none waits while a reply travels. */
    for (guint64 i = MIN(range.last - range.next, g_get_num_processors()) + 1; i > 0; i--)
        g_ptr_array_add(threads, g_thread_new("seeds", work, &range));
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    g_mutex_clear(&range.lock);
    if (range.error)
        g_propagate_error(error, range.error);
    return !range.failed && !range.error;
}
