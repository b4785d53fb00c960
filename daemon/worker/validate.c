/* map.validate: the findings on a map, and on the other floors of its place. */
#include "floors.h"

typedef struct {
    const Input *input;
    const Floors *place;
    MwSetting setting;
    JsonObject *result;
    JsonArray *findings;
    gsize errors, warnings;
    gboolean open_air;
} Verdict;

static MwMap *
find_linked(const char *target, gpointer user, GError **error)
{
    const Verdict *verdict = user;
    const MwFloor *floors = (const MwFloor *)verdict->place->floors->data;
    guint found = GPOINTER_TO_UINT(g_hash_table_lookup(floors->targets, target));

    /* The rule looks only at tiles, so a flat copy will do. */
    if (found)
        return mw_map_flatten(floors[found - 1].map, MW_FLATTEN_MEANINGS);
    return load_beside(verdict->input->context, map_name(verdict->input->params), target, error);
}

/* The report's floors count from `first`. */
static void
list_findings(Verdict *verdict, const MwReport *report, guint first)
{
    verdict->errors += report->errors;
    verdict->warnings += report->warnings;
    for (guint i = 0; i < report->findings->len; i++) {
        const MwFinding *finding = report->findings->pdata[i];
        guint floor = first + finding->floor;
        FloorSource source = g_array_index(verdict->place->sources, FloorSource, floor);
        JsonObject *entry = mw_json_push_object(verdict->findings);

        json_object_set_string_member(entry, "rule", finding->rule);
        json_object_set_string_member(entry, "severity", finding->is_error ? "error" : "warning");
        mw_json_set_point(entry, finding->at);
        if (source.file)
            json_object_set_string_member(entry, "map", source.file);
        else if (floor > 0)
            json_object_set_int_member(entry, "z", source.z);
        if (finding->feature)
            json_object_set_string_member(entry, "feature", finding->feature);
        json_object_set_string_member(entry, "message", finding->message);
    }
}

/* The first floor's report also has what concerns the whole place. */
static gboolean
check_floor(Verdict *verdict, guint index, GError **error)
{
    const GArray *floors = verdict->place->floors;
    const MwMap *map = g_array_index(floors, MwFloor, index).map;
    g_autoptr(MwReport) report = mw_validate_floor(map, verdict->setting, error);

    if (!report || (index == 0 &&
                    !mw_validate_floors(report, (const MwFloor *)floors->data, floors->len, error)))
        return mw_fail_in(error, "%s: ", map_name(verdict->input->params));
    if (index == 0 && input_has_folder(verdict->input))
        mw_validate_stack(report, map, find_linked, verdict);
    if (index == 0)
        verdict->open_air = report->open_air;
    if (index == 0 && report->collisions)
        json_object_set_object_member(verdict->result, "collisions",
                                      json_object_ref(report->collisions));
    list_findings(verdict, report, index);
    return TRUE;
}

gboolean
validate_input(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    const char *wanted = mw_json_peek_string(params, "setting");
    g_auto(Input) input = {0};
    g_auto(Floors) place = {0};
    Verdict verdict = {&input, &place, .result = result,
                       .findings = mw_json_add_array(result, "findings")};

    if (wanted)
        verdict.setting = g_str_equal(wanted, "indoor") ? MW_SETTING_INDOOR : MW_SETTING_OPEN_AIR;
    if (!input_load(&input, context, params, error) || !floors_gather(&place, &input, error))
        return FALSE;
    for (guint i = 0; i < place.floors->len; i++)
        if (g_array_index(place.sources, FloorSource, i).was_asked &&
            !check_floor(&verdict, i, error))
            return FALSE;
    json_object_set_boolean_member(result, "valid", verdict.errors == 0);
    json_object_set_string_member(result, "setting", verdict.open_air ? "open-air" : "indoor");
    json_object_set_int_member(result, "errorCount", (gint64)verdict.errors);
    json_object_set_int_member(result, "warningCount", (gint64)verdict.warnings);
    return TRUE;
}
