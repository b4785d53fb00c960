/* The commands that go between words and rooms. Each is one plugin's job under a shorter name. */
#include "cli.h"

#include <sys/stat.h>

static gboolean
is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;

    return b && stat(a, &first) == 0 && S_ISREG(first.st_mode) && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* The plan is written here, past the daemon's guard of the job's other files. */
static gboolean
plan_collides(const Arguments *arguments, JsonArray *files)
{
    for (guint i = 0; i < mw_json_length(files); i++)
        if (is_same_file(arguments->plan,
                         mw_json_peek_string(json_array_get_object_element(files, i), "path")))
            return TRUE;
    return is_same_file(arguments->plan, arguments->options_file) ||
           is_same_file(arguments->plan, arguments->theme) ||
           is_same_file(arguments->plan, arguments->skin);
}

static gboolean
write_plan(const Arguments *arguments, JsonObject *result, GError **error)
{
    JsonObject *report = mw_json_peek_object(result, "report");
    JsonObject *plan = mw_json_peek_object(report, "plan");

    if (!plan)
        return mw_fail(error, MW_ERROR_FAILED, "the describe plugin gave no plan");
    if (plan_collides(arguments, mw_json_peek_array(result, "files")))
        return mw_fail(error, MW_ERROR_IO,
                       "%s: the job reads or writes this file; choose another for --plan",
                       arguments->plan);

    g_autoptr(GBytes) text = mw_json_pretty(plan);

    if (!files_write(arguments->plan, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error))
        return FALSE;

    const char *size = mw_json_peek_string(report, "size");

    if (!arguments->json && !files_is_stream(arguments->plan))
        print_line(stderr, "wrote %s, for: mapwright generate %s --options %s --seed %lld%s%s",
                   arguments->plan, text_of(report, "archetype"), arguments->plan,
                   number_of(result, "seed"), size ? " --size " : "", size ? size : "");
    return TRUE;
}

gboolean
command_describe(Session *session, GError **error)
{
    Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();
    /* People forget the quotes. */
    g_autofree char *text = g_strjoinv(" ", arguments->words);

    if (arguments->plan && !arguments->outputs)
        arguments->outputs = g_new0(char *, 1);
    if (!job_require_output(arguments, error) ||
        !job_add_recipe(params, "describe", arguments, error))
        return FALSE;
    job_add_text(mw_json_peek_object(params, "options"), "text", text);

    g_autoptr(JsonObject) result = job_write(session, "map.generate", params, error);

    return result && (!arguments->plan || write_plan(arguments, result, error));
}

static gboolean
optimize_with(Session *session, const char *optimizer, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    job_add_text(params, "optimizer", optimizer);
    if (!job_require_output(arguments, error) || !job_add_options(params, arguments, error))
        return FALSE;
    job_add_text(mw_json_peek_object(params, "options"), "text", arguments->words[1]);
    job_add_text(mw_json_peek_object(params, "options"), "seed", arguments->seed);
    return job_add_input(params, arguments->words[0], arguments, error) &&
           job_write_maps(session, "map.optimize", params, error);
}

gboolean
command_extend(Session *session, GError **error)
{
    return optimize_with(session, session->arguments.words[1] ? "extend-text" : "extend", error);
}

gboolean
command_repair(Session *session, GError **error)
{
    return optimize_with(session, "repair", error);
}

gboolean
command_explain(Session *session, GError **error)
{
    Arguments *arguments = &session->arguments;

    arguments->outputs = g_strsplit("-", " ", 1);
    arguments->format = g_strdup("explain");
    return command_render(session, error);
}
