/* map.validate: the findings on a map, and on the other floors that its file holds. */
#include "operations.h"

#include <mapwright/validate.h>

typedef struct {
    const Input *input;
    MwSetting setting;
    JsonArray *findings;
    gsize errors, warnings;
    gboolean open_air;
} Verdict;

static MwMap *
find_linked(const char *target, gpointer user, GError **error)
{
    const Input *input = user;

    return load_beside(input->context, map_name(input->params), target, error);
}

/* `z` is NULL for the map that was asked for. */
static gboolean
judge(Verdict *verdict, const MwMap *map, const int *z, GError **error)
{
    g_autoptr(MwReport) report = mw_validate(map, verdict->setting, error);

    if (!report)
        return mw_fail_in(error, "%s: ", map_name(verdict->input->params));
    if (!z && input_has_folder(verdict->input))
        mw_validate_stack(report, map, find_linked, (gpointer)verdict->input);
    if (!z)
        verdict->open_air = report->open_air;
    verdict->errors += report->errors;
    verdict->warnings += report->warnings;
    for (guint i = 0; i < report->findings->len; i++) {
        const MwFinding *finding = report->findings->pdata[i];
        JsonObject *entry = mw_json_push_object(verdict->findings);

        json_object_set_string_member(entry, "rule", finding->rule);
        json_object_set_string_member(entry, "severity", finding->is_error ? "error" : "warning");
        mw_json_set_point(entry, finding->at);
        if (z)
            json_object_set_int_member(entry, "z", *z);
        json_object_set_string_member(entry, "message", finding->message);
    }
    return TRUE;
}

/* A level that is not on show is a floor if links join it to others. The levels of a voxel world
 * have none, and are no maps to walk on. */
static gboolean
judge_other_floors(Verdict *verdict, GError **error)
{
    const Input *input = verdict->input;
    const GPtrArray *layers = input->map->layers;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    if (!input->loader->put_level || input->map->links->len == 0)
        return TRUE;
    for (guint i = 0; i < layers->len; i++)
        if (((const MwLayer *)layers->pdata[i])->visible)
            g_hash_table_add(seen, GINT_TO_POINTER(((const MwLayer *)layers->pdata[i])->z));
    for (guint i = layers->len; i-- > 0;) {
        int z = ((const MwLayer *)layers->pdata[i])->z;

        if (!g_hash_table_add(seen, GINT_TO_POINTER(z)))
            continue;

        g_autoptr(JsonObject) one = mw_json_clone(mw_json_peek_object(input->params, "input"));

        json_object_set_int_member(one, "z", z);
        /* The whole file's warning is that the other levels are not looked at. */
        g_ptr_array_set_size(input->context->warnings, 0);

        g_autoptr(MwMap) floor = mw_context_load(input->context, map_name(input->params),
                                                 input->bytes, &(MwReading){one}, error);

        if (!floor || (floor->links->len && !judge(verdict, floor, &z, error)))
            return FALSE;
    }
    return TRUE;
}

gboolean
validate_input(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    const char *wanted = mw_json_peek_string(params, "setting");
    g_auto(Input) input = {0};
    Verdict verdict = {&input, .findings = mw_json_add_array(result, "findings")};

    if (wanted)
        verdict.setting = g_str_equal(wanted, "indoor") ? MW_SETTING_INDOOR : MW_SETTING_OPEN_AIR;
    if (!input_load(&input, context, params, error) || !judge(&verdict, input.map, NULL, error) ||
        !judge_other_floors(&verdict, error))
        return FALSE;
    json_object_set_boolean_member(result, "valid", verdict.errors == 0);
    json_object_set_string_member(result, "setting", verdict.open_air ? "open-air" : "indoor");
    json_object_set_int_member(result, "errorCount", (gint64)verdict.errors);
    json_object_set_int_member(result, "warningCount", (gint64)verdict.warnings);
    return TRUE;
}
