/* The survey as JSON. docs/validation.md lists the members. */
#include "explain.h"

#include <mapwright/art.h>

#include <string.h>

#define MOST_NAME_WORDS 5
/* Of one room's ways, and of the rooms that one passage leads to. */
#define MOST_WAYS 12

/* With a survey, it also says where in the map the box lies. */
static void
set_box(JsonObject *entry, const Survey *survey, MwRect box)
{
    mw_json_set_rect(entry, box);
    if (survey)
        json_object_set_string_member(entry, "place", country_place(survey, box));
}

/* Adds where a passage leads, other than back through `from`, which may be NULL. */
static void
set_ends(JsonObject *entry, const Zone *passage, const Mouth *from)
{
    JsonArray *rooms = mw_json_add_array(entry, "to");
    gboolean outside = passage->has_exit;
    guint listed[MOST_WAYS];
    guint count = 0;

    for (guint i = 0; i < passage->mouths->len; i++) {
        const Zone *room = g_array_index(passage->mouths, Mouth, i).room;
        guint place = 0;

        outside |= room->kind == MW_ZONE_OUTSIDE;
        while (place < count && listed[place] != room->number)
            place++;
        if (place < count || !room->number || (from && room == from->room))
            continue;
        if (count == MOST_WAYS) {
            json_object_set_boolean_member(entry, "more", TRUE);
            break;
        }
        for (place = count++; place > 0 && listed[place - 1] > room->number; place--)
            listed[place] = listed[place - 1];
        listed[place] = room->number;
    }
    for (guint i = 0; i < count; i++)
        json_array_add_int_element(rooms, listed[i]);
    if (outside)
        json_object_set_boolean_member(entry, "outside", TRUE);
}

static void
write_way(const Survey *survey, const Mouth *mouth, JsonObject *entry)
{
    JsonObject *door = mw_walk_barrier(
        survey->walk, mouth->at, mw_projection_opposite(&survey->walk->projection, mouth->side));

    door = door ? door : mw_walk_door(survey->walk, mouth->at);
    json_object_set_string_member(entry, "side",
                                  mw_projection_side_name(&survey->walk->projection, mouth->side));
    mw_json_set_point(entry, mouth->at);
    json_object_set_string_member(
        entry, "through",
        door || meaning_at(survey, mouth->at) == MW_MEANING_DOOR ? "door" : "opening");
    if (door)
        recorded_write_door(survey, door, mw_json_add_object(entry, "door"));
    if (mouth->passage->number)
        json_object_set_int_member(entry, "corridor", mouth->passage->number);
    set_ends(entry, mouth->passage, mouth);
}

static JsonObject *
write_zone(const Survey *survey, const Zone *zone, JsonArray *list)
{
    JsonObject *entry = mw_json_push_object(list);

    json_object_set_int_member(entry, "number", zone->number);
    set_box(entry, survey, zone->box);
    json_object_set_int_member(entry, "cells", zone->cells);
    if (zone->steps >= 0)
        json_object_set_int_member(entry, "steps", zone->steps);
    things_write(zone->things, entry);
    recorded_write_zone(zone, entry);
    return entry;
}

static void
write_rooms(const Survey *survey, JsonObject *report)
{
    JsonArray *list = mw_json_add_array(report, "rooms");
    JsonObject *kinds = mw_json_add_object(report, "kinds");
    const Zone *farthest = NULL;
    guint cut_off = 0;

    for (guint i = 0; i < survey->rooms->len; i++) {
        Zone *room = survey->rooms->pdata[i];
        const char *type = mw_json_peek_string(room->feature, "type");
        g_autofree char *kind =
            text_clip(type && *type ? type : kinds_guess(survey, room), LONGEST_NAME);

        g_strdelimit(kind, "-", ' ');
        json_object_set_int_member(kinds, kind, mw_json_peek_int(kinds, kind, 0) + 1);
        cut_off += room->steps < 0;
        if (room->steps >= (farthest ? farthest->steps : 0))
            farthest = room;
        if (i >= survey->limit)
            continue;

        JsonObject *entry = write_zone(survey, room, list);
        JsonArray *ways = mw_json_add_array(entry, "ways");

        room->entry = entry;
        json_object_set_string_member(entry, "kind", kind);
        if (type && *type)
            entry_set_text(entry, "type", type, LONGEST_NAME);
        json_object_set_string_member(entry, "shape", kinds_shape(survey, room));
        json_object_set_int_member(entry, "wayCount", room->mouths->len);
        for (guint j = 0; j < MIN(room->mouths->len, MOST_WAYS); j++)
            write_way(survey, &g_array_index(room->mouths, Mouth, j), mw_json_push_object(ways));
    }
    if (!farthest || survey->zoning->open_air)
        return;

    JsonObject *entry = mw_json_add_object(report, "farthest");

    entry_set_spot(entry, survey, farthest->first);
    json_object_set_int_member(entry, "steps", farthest->steps);
    json_object_set_int_member(report, "cutOffCount", cut_off);
}

static void
write_corridors(const Survey *survey, JsonObject *report)
{
    JsonArray *list = mw_json_add_array(report, "corridors");

    for (guint i = 0; i < MIN(survey->corridors->len, survey->limit); i++) {
        const Zone *corridor = survey->corridors->pdata[i];
        JsonObject *entry = write_zone(survey, corridor, list);

        json_object_set_int_member(entry, "doors", corridor->doors);
        set_ends(entry, corridor, NULL);
    }
}

static void
write_entrance(const Survey *survey, JsonObject *report)
{
    JsonObject *entry =
        entry_set_spot(mw_json_add_object(report, "entrance"), survey, survey->zoning->entrance);
    const Zone *zone = zone_at(survey, survey->zoning->entrance);

    json_object_set_string_member(entry, "tile", noun_at(survey, survey->zoning->entrance));
    json_object_set_boolean_member(
        entry, "stated",
        survey->map->has_start && !mw_steps_between(survey->map->start, survey->zoning->entrance));
    if (zone->has_exit && !mw_steps_between(zone->exit, survey->zoning->entrance))
        json_object_set_string_member(
            entry, "side", mw_projection_side_name(&survey->walk->projection, zone->exit_side));
}

/* All the cells that lead to one map. */
typedef struct {
    const MwLink *first;
    MwRect box;
    const MwSite *site;
} Destination;

static void
write_destination(const Survey *survey, const Destination *destination, JsonObject *entry)
{
    const MwSite *site = destination->site;
    MwPoint at = destination->first->at;

    entry_set_text(entry, "target", destination->first->target, LONGEST_NOTE);
    entry_set_text(entry, "title", site ? site->title : NULL, LONGEST_NAME);
    entry_set_text(entry, "archetype", site ? site->archetype : NULL, LONGEST_NAME);
    json_object_set_string_member(entry, "tile", noun_at(survey, at));
    entry_set_spot(entry, survey, at);
    set_box(entry, survey, destination->box);
}

static void
write_links(const Survey *survey, JsonObject *report)
{
    const MwMap *map = survey->map;
    g_autoptr(GHashTable) by_target = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree Destination *destinations = g_new0(Destination, map->links->len);
    JsonArray *list = mw_json_add_array(report, "links");
    guint count = 0;

    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];
        Destination *destination = g_hash_table_lookup(by_target, link->target);

        if (!destination) {
            destination = &destinations[count++];
            destination->first = link;
            g_hash_table_insert(by_target, link->target, destination);
        }
        destination->box = mw_rect_union(destination->box, mw_link_area(link));
    }
    for (guint i = 0; i < map->sites->len; i++) {
        const MwSite *site = map->sites->pdata[i];
        Destination *destination = g_hash_table_lookup(by_target, site->name);

        if (destination)
            destination->site = site;
    }
    for (guint i = 0; i < MIN(count, survey->limit); i++)
        write_destination(survey, &destinations[i], mw_json_push_object(list));
    json_object_set_int_member(report, "linkCount", count);
}

/* A name is a few words that end no sentence. */
static gboolean
reads_as_name(const char *note)
{
    int spaces = 0;

    for (const char *letter = note; *letter; letter++)
        spaces += *letter == ' ';
    return spaces < MOST_NAME_WORDS && g_utf8_strlen(note, -1) <= LONGEST_NAME &&
           !strpbrk(note, ".!?\n") && !strstr(note, "。");
}

static void
write_notes(const Survey *survey, JsonObject *report)
{
    g_autoptr(GArray) noted = mw_map_noted_cells(survey->map, "note");
    JsonArray *list = mw_json_add_array(report, "notes");
    guint count = 0;

    for (guint i = 0; i < noted->len; i++) {
        const MwNotedCell *cell = &g_array_index(noted, MwNotedCell, i);
        const char *text = mw_json_peek_string(cell->notes, "note");
        const Zone *zone = zone_at(survey, cell->at);
        JsonObject *room = zone ? zone->entry : NULL;

        if (!text || !*text)
            continue;
        /* A generator may give a room's name as a note too. */
        if (g_strcmp0(text, mw_json_peek_string(zone ? zone->feature : NULL, "name")) == 0)
            continue;
        if (room && !json_object_has_member(room, "name") && reads_as_name(text))
            entry_set_text(room, "name", text, LONGEST_NAME);
        else if (count++ < survey->limit)
            entry_set_text(entry_set_spot(mw_json_push_object(list), survey, cell->at), "text",
                           text, LONGEST_NOTE);
    }
    json_object_set_int_member(report, "noteCount", count);
}

void
report_write(const Survey *survey, JsonObject *report)
{
    const MwMap *map = survey->map;

    entry_set_text(report, "title", map->title ? map->title : map->name, LONGEST_NAME);
    entry_set_text(report, "environ", map->environ, LONGEST_NAME);
    json_object_set_string_member(report, "setting",
                                  survey->zoning->open_air ? "open-air" : "indoor");
    set_box(report, NULL, survey->walk->extent);
    if (survey->walk->projection.kind != MW_PROJECTION_SQUARE)
        json_object_set_object_member(report, "projection",
                                      mw_projection_to_json(&survey->walk->projection));
    json_object_set_int_member(report, "roomCount", survey->rooms->len);
    json_object_set_int_member(report, "corridorCount", survey->corridors->len);
    if (survey->zoning->has_entrance)
        write_entrance(survey, report);
    if (survey->zoning->open_air)
        country_write(survey, report);
    write_rooms(survey, report);
    write_corridors(survey, report);
    routes_write_loops(survey, report);
    recorded_write(survey, report);
    write_links(survey, report);
    write_notes(survey, report);
}
