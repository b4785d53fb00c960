/* What a repair did and what it left, for programs and for people. */
#include "repair.h"

#define MOST_LISTED 100000
#define MOST_PRINTED 40
#define MOST_FAULTS_PRINTED 10

static const char *
plural(gsize count)
{
    return count == 1 ? "" : "s";
}

static JsonObject *
add_entry(JsonArray *list, MwPoint at, const char *rule)
{
    JsonObject *entry = mw_json_push_object(list);

    mw_json_set_point(entry, at);
    json_object_set_string_member(entry, "rule", rule);
    return entry;
}

/* Returns how many cells differ from what they were. */
static gsize
list_changes(MwJob *job, const Repair *repair)
{
    JsonArray *list = mw_json_add_array(mw_job_report(job), "changes");
    gsize count = 0;

    for (guint i = 0; i < repair->changes->len; i++) {
        const Change *change = &g_array_index(repair->changes, Change, i);
        g_autofree char *to = tiles_name(repair, change->at);

        if (g_str_equal(to, change->from) || ++count > MOST_LISTED)
            continue;

        JsonObject *entry = add_entry(list, change->at, change->rule);

        json_object_set_string_member(entry, "from", change->from);
        json_object_set_string_member(entry, "to", to);
        if (count <= MOST_PRINTED)
            mw_job_tell(job, "%d,%d: %s: %s becomes %s", change->at.x, change->at.y, change->rule,
                        change->from, to);
    }
    if (count > MOST_PRINTED)
        mw_job_tell(job, "and %zu more", count - MOST_PRINTED);
    return count;
}

/* Returns how many of them come with no change of a tile. */
static gsize
list_feature_changes(MwJob *job, const Repair *repair)
{
    guint length = mw_json_length(repair->feature_changes);
    gsize count = 0;

    json_object_set_array_member(mw_job_report(job), "featureChanges",
                                 json_array_ref(repair->feature_changes));
    for (guint i = 0; i < length; i++) {
        JsonObject *change = json_array_get_object_element(repair->feature_changes, i);
        const char *action = mw_json_peek_string(change, "action");
        gboolean moved = g_str_equal(action, "moved");
        MwPoint at = {0};

        mw_feature_cell(change, &at);
        count += moved || !mw_grid_get(repair->changed, at.x, at.y);
        if (i < MOST_PRINTED)
            mw_job_tell(job, "%d,%d: %s: %s \"%s\" is %s%s", at.x, at.y,
                        mw_json_peek_string(change, "rule"), mw_json_peek_string(change, "kind"),
                        mw_feature_id(change), action, moved ? " here" : "");
    }
    if (length > MOST_PRINTED)
        mw_job_tell(job, "and %u more features", length - MOST_PRINTED);
    return count;
}

static void
list_faults(MwJob *job, const Repair *repair, const MwReport *after)
{
    JsonArray *list = mw_json_add_array(mw_job_report(job), "remaining");

    for (guint i = 0; i < MIN(after->errors, MW_MAX_FINDINGS); i++) {
        const MwFinding *finding = after->findings->pdata[i];
        gboolean far = !repair->lacking && g_str_equal(finding->rule, "connectivity");
        JsonObject *entry = add_entry(list, finding->at, finding->rule);

        json_object_set_string_member(entry, "message", finding->message);
        if (finding->feature)
            json_object_set_string_member(entry, "feature", finding->feature);
        if (i < MOST_FAULTS_PRINTED)
            mw_job_warn(job, "not repaired: %d,%d: %s: %s%s", finding->at.x, finding->at.y,
                        finding->rule, finding->message, far ? ", and too far from it" : "");
    }
    for (MwMeaning meaning = 0; meaning < MEANINGS; meaning++)
        if (repair->lacking & 2U << meaning)
            mw_job_warn(job,
                        "the repair needs a tile that means %s, and the map's tilesets have none; "
                        "give one the property meaning=%s",
                        mw_meaning_name(meaning), mw_meaning_name(meaning));
}

static gboolean
has_linked_stairs(const Repair *repair)
{
    for (guint i = 0; i < repair->map->links->len; i++)
        if (cell_is(repair, ((const MwLink *)repair->map->links->pdata[i])->at, IS_STAIRS))
            return TRUE;
    return FALSE;
}

static void
warn_of_growth(MwJob *job, const Repair *repair)
{
    MwRect stated = {0, 0, repair->map->width, repair->map->height};

    for (guint i = 0; stated.width && i < repair->changes->len; i++) {
        if (!mw_rect_contains(stated, g_array_index(repair->changes, Change, i).at)) {
            mw_job_warn(job,
                        "the map has grown past its %dx%d cells, to wall in what lay on its edge",
                        stated.width, stated.height);
            return;
        }
    }
}

void
report_repair(MwJob *job, const Repair *repair, const MwReport *after)
{
    JsonObject *report = mw_job_report(job);
    const char *setting = repair->indoors ? "indoor" : "open-air";
    gsize count = list_changes(job, repair);

    count += list_feature_changes(job, repair);
    list_faults(job, repair, after);
    if (repair->forced_way)
        mw_job_warn(job, "an area could be joined only past a lock or through a secret room");
    warn_of_growth(job, repair);
    json_object_set_int_member(report, "changeCount", (gint64)count);
    json_object_set_boolean_member(report, "valid", after->errors == 0);
    json_object_set_string_member(report, "setting", setting);
    if (has_linked_stairs(repair))
        mw_job_tell(job, "the maps that its stairs lead to were not looked at");
    if (after->errors)
        mw_job_tell(job, "%zu change%s; still not valid as an %s map, with %zu error%s", count,
                    plural(count), setting, after->errors, plural(after->errors));
    else
        mw_job_tell(job, "%zu change%s; valid as an %s map", count, plural(count), setting);
}
