/* What the report takes from a map's recorded features. */
#include "explain.h"

#include <mapwright/room-key.h>

#define LONGEST_TEXT 1000
#define MOST_CONTENTS 24

static void
write_thing(const Zone *zone, JsonObject *feature, JsonObject *entry)
{
    entry_set_text(entry, "id", mw_feature_id(feature), MW_MAX_FEATURE_NAME);
    entry_set_text(entry, "kind", mw_json_peek_string(feature, "kind"), MW_MAX_FEATURE_NAME);
    entry_set_text(entry, "name", mw_json_peek_string(feature, "name"), LONGEST_NAME);
    if (!mw_room_note_repeats(zone->feature, feature))
        entry_set_text(entry, "note", mw_json_peek_string(feature, "note"), LONGEST_NOTE);
    if (mw_feature_kind(feature) == MW_FEATURE_CREATURE)
        mw_json_copy_member(entry, feature, "count");
    mw_json_copy_member(entry, feature, "x");
    mw_json_copy_member(entry, feature, "y");
}

void
recorded_write_zone(const Zone *zone, JsonObject *entry)
{
    JsonArray *list = zone->contents->len ? mw_json_add_array(entry, "contents") : NULL;

    for (guint i = 0; i < MIN(zone->contents->len, MOST_CONTENTS); i++)
        write_thing(zone, zone->contents->pdata[i], mw_json_push_object(list));
    if (list)
        json_object_set_int_member(entry, "contentCount", zone->contents->len);
    entry_set_text(entry, "id", mw_json_peek_string(zone->feature, "id"), MW_MAX_FEATURE_NAME);
    entry_set_text(entry, "name", mw_json_peek_string(zone->feature, "name"), LONGEST_NAME);
    entry_set_text(entry, "text", mw_json_peek_string(zone->feature, "text"), LONGEST_TEXT);
    entry_set_text(entry, "note", mw_json_peek_string(zone->feature, "note"), LONGEST_TEXT);
}

void
recorded_write_door(const Survey *survey, JsonObject *door, JsonObject *entry)
{
    const char *key_id = mw_json_peek_string(door, "key");
    JsonObject *key = mw_map_find_feature(survey->map, key_id);
    MwPoint at;

    entry_set_text(entry, "id", mw_feature_id(door), MW_MAX_FEATURE_NAME);
    mw_json_copy_member(entry, door, "type");
    mw_json_copy_member(entry, door, "state");
    mw_json_copy_member(entry, door, "secret");
    if (!key_id)
        return;

    JsonObject *where = mw_json_add_object(entry, "key");

    entry_set_text(where, "id", key_id, MW_MAX_FEATURE_NAME);
    entry_set_text(where, "name", mw_json_peek_string(key, "name"), LONGEST_NAME);
    if (key && mw_feature_cell(key, &at))
        entry_set_spot(where, survey, at);
}

void
recorded_write(const Survey *survey, JsonObject *report)
{
    JsonArray *list = mw_json_add_array(report, "doors");
    guint count = 0;

    entry_set_text(report, "story", survey->map->story, LONGEST_TEXT);
    for (guint i = 0; i < survey->map->features->len; i++) {
        JsonObject *door = survey->map->features->pdata[i];

        if ((!mw_feature_is_locked(door) && !mw_feature_is_secret(door)) ||
            count++ >= survey->limit)
            continue;

        MwRect box = mw_feature_bounds(door);

        recorded_write_door(
            survey, door,
            entry_set_spot(mw_json_push_object(list), survey, (MwPoint){box.x, box.y}));
    }
    json_object_set_int_member(report, "doorCount", count);
    for (guint id = 1; id < survey->zones->len; id++)
        if (((const Zone *)survey->zones->pdata[id])->kind == MW_ZONE_OUTSIDE)
            recorded_write_zone(survey->zones->pdata[id], report);
}
