/* Members that many entries of the report have. */
#include "explain.h"

void
entry_set_text(JsonObject *entry, const char *name, const char *text, int most)
{
    g_autofree char *clipped = text && *text ? text_clip(text, most) : NULL;

    if (clipped)
        json_object_set_string_member(entry, name, clipped);
}

JsonObject *
entry_set_spot(JsonObject *entry, const Survey *survey, MwPoint at)
{
    const Zone *zone = zone_at(survey, at);

    if (zone && !zone->number && zone->kind == MW_ZONE_PASSAGE && zone->mouths->len)
        zone = g_array_index(zone->mouths, Mouth, 0).room;
    if (zone && zone->number)
        json_object_set_int_member(entry, zone->kind == MW_ZONE_ROOM ? "room" : "corridor",
                                   zone->number);
    return mw_json_set_point(entry, at);
}
