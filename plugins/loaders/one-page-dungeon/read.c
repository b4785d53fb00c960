/* From the file's JSON to a Dungeon. */
#include "dungeon.h"

#include <math.h>

#define MOST_SIDE 1024
#define MOST_ENTRIES 20000
/* Rects may overlap, so their cells are counted apart from the map's. */
#define MOST_CELLS (1 << 22)

typedef struct {
    Dungeon *dungeon;
    MwJob *job;
    /* Of all the rects, where the file has them. */
    MwRect bounds;
    gint64 cells;
} Reading;

typedef void (*EntryReader)(Reading *reading, MwFields *entry);

static void
require(MwFields *fields, const char *name)
{
    if (!fields->failed && !mw_json_member(fields->object, name))
        fields->failed = !mw_fail(fields->error, MW_ERROR_INVALID_INPUT, "it has no %s", name);
}

static int
take_int(MwFields *fields, const char *name, int min, int max)
{
    int value = 0;

    require(fields, name);
    mw_fields_int(fields, name, min, max, &value);
    return value;
}

static MwPoint
take_cell(MwFields *fields)
{
    int x = take_int(fields, "x", -MW_MAX_COORDINATE, MW_MAX_COORDINATE);

    return (MwPoint){x, take_int(fields, "y", -MW_MAX_COORDINATE, MW_MAX_COORDINATE)};
}

static MwVertex
take_vertex(MwFields *fields)
{
    MwVertex at = {0};

    require(fields, "x");
    require(fields, "y");
    mw_fields_number(fields, "x", &at.x);
    mw_fields_number(fields, "y", &at.y);
    return (MwVertex){CLAMP(at.x, -MW_MAX_COORDINATE, MW_MAX_COORDINATE),
                      CLAMP(at.y, -MW_MAX_COORDINATE, MW_MAX_COORDINATE)};
}

static MwVertex
take_inner_vertex(MwFields *fields, const char *name)
{
    g_autoptr(JsonObject) object = NULL;

    require(fields, name);
    mw_fields_object(fields, name, &object);
    if (fields->failed)
        return (MwVertex){0};

    MwFields inner = {object, fields->error};
    MwVertex at = take_vertex(&inner);

    if (inner.failed)
        fields->failed = !mw_fail_in(fields->error, "%s: ", name);
    return at;
}

static MwPoint
on_map(const Reading *reading, MwPoint at)
{
    return (MwPoint){at.x + reading->dungeon->origin.x, at.y + reading->dungeon->origin.y};
}

static void
read_floor(Reading *reading, MwFields *entry)
{
    MwPoint corner = take_cell(entry);
    Floor floor = {{corner.x, corner.y, take_int(entry, "w", 1, MOST_SIDE)}};

    floor.cells.height = take_int(entry, "h", 1, MOST_SIDE);
    mw_fields_bool(entry, "rotunda", &floor.is_round);
    mw_fields_bool(entry, "ending", &floor.is_final);
    if (entry->failed)
        return;
    reading->bounds = mw_rect_union(reading->bounds, floor.cells);
    reading->cells += (gint64)floor.cells.width * floor.cells.height;
    g_array_append_val(reading->dungeon->floors, floor);
    if (MAX(reading->bounds.width, reading->bounds.height) > MOST_SIDE ||
        reading->cells > MOST_CELLS)
        entry->failed = !mw_fail(entry->error, MW_ERROR_LIMIT,
                                 "the rects may spread over %d cells a side, and have %d in all",
                                 MOST_SIDE, MOST_CELLS);
}

static void
read_door(Reading *reading, MwFields *entry)
{
    MwPoint at = take_cell(entry);
    MwVertex way = take_inner_vertex(entry, "dir");
    int type = DOOR_PLAIN;

    mw_fields_int(entry, "type", G_MININT, G_MAXINT, &type);
    if (type < 0 || type >= DOOR_TYPES) {
        mw_job_warn(reading->job, "the door at %d,%d has the unknown type %d, and is a plain door",
                    at.x, at.y, type);
        type = DOOR_PLAIN;
    }

    Door door = {on_map(reading, at),
                 fabs(way.x) > fabs(way.y) ? (way.x > 0 ? MW_EAST : MW_WEST)
                                           : (way.y > 0 ? MW_SOUTH : MW_NORTH),
                 type};

    g_array_append_val(reading->dungeon->doors, door);
}

static void
read_note(Reading *reading, MwFields *entry)
{
    MwVertex at = take_inner_vertex(entry, "pos");
    Note note = {on_map(reading, (MwPoint){(int)floor(at.x), (int)floor(at.y)})};

    mw_fields_string(entry, "ref", &note.ref);
    mw_fields_string(entry, "text", &note.text);
    g_array_append_val(reading->dungeon->notes, note);
}

static void
read_column(Reading *reading, MwFields *entry)
{
    MwVertex at = take_vertex(entry);

    at = (MwVertex){at.x + reading->dungeon->origin.x, at.y + reading->dungeon->origin.y};
    g_array_append_val(reading->dungeon->columns, at);
}

static void
read_water(Reading *reading, MwFields *entry)
{
    MwPoint at = on_map(reading, take_cell(entry));

    g_array_append_val(reading->dungeon->water, at);
}

static void
read_list(Reading *reading, MwFields *root, const char *name, guint most, EntryReader read)
{
    g_autoptr(JsonArray) list = NULL;

    mw_fields_objects(root, name, &list);
    if (mw_json_length(list) > most)
        root->failed = !mw_fail(root->error, MW_ERROR_LIMIT, "it has %u %s; the limit is %u",
                                mw_json_length(list), name, most);
    for (guint i = 0; !root->failed && i < mw_json_length(list); i++) {
        MwFields entry = {json_array_get_object_element(list, i), root->error};

        read(reading, &entry);
        if (entry.failed)
            root->failed = !mw_fail_in(root->error, "%s: entry %u: ", name, i + 1);
    }
}

static void
frame_floors(Dungeon *dungeon, MwRect bounds)
{
    dungeon->origin = (MwPoint){1 - bounds.x, 1 - bounds.y};
    dungeon->width = bounds.width + 2;
    dungeon->height = bounds.height + 2;
    for (guint i = 0; i < dungeon->floors->len; i++) {
        g_array_index(dungeon->floors, Floor, i).cells.x += dungeon->origin.x;
        g_array_index(dungeon->floors, Floor, i).cells.y += dungeon->origin.y;
    }
}

static void
note_clear(gpointer note)
{
    g_free(((Note *)note)->ref);
    g_free(((Note *)note)->text);
}

gboolean
dungeon_read(Dungeon *dungeon, MwJob *job, GBytes *bytes, GError **error)
{
    g_autoptr(JsonObject) object = mw_json_parse_file(bytes, NULL, NULL, error);
    MwFields root = {object, error};
    Reading reading = {dungeon, job};

    dungeon->floors = g_array_new(FALSE, FALSE, sizeof(Floor));
    dungeon->doors = g_array_new(FALSE, FALSE, sizeof(Door));
    dungeon->notes = g_array_new(FALSE, FALSE, sizeof(Note));
    dungeon->columns = g_array_new(FALSE, FALSE, sizeof(MwVertex));
    dungeon->water = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    g_array_set_clear_func(dungeon->notes, note_clear);
    if (!object)
        return FALSE;
    mw_fields_string(&root, "title", &dungeon->title);
    mw_fields_string(&root, "story", &dungeon->story);
    read_list(&reading, &root, "rects", MOST_ENTRIES, read_floor);
    if (root.failed)
        return FALSE;
    if (!dungeon->floors->len)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it has no rects, and so no floor");
    frame_floors(dungeon, reading.bounds);
    read_list(&reading, &root, "doors", MOST_ENTRIES, read_door);
    read_list(&reading, &root, "notes", MOST_ENTRIES, read_note);
    read_list(&reading, &root, "columns", MOST_ENTRIES, read_column);
    read_list(&reading, &root, "water", MW_JSON_MAX_OBJECTS, read_water);
    return !root.failed;
}

void
dungeon_clear(Dungeon *dungeon)
{
    g_free(dungeon->title);
    g_free(dungeon->story);
    g_clear_pointer(&dungeon->floors, g_array_unref);
    g_clear_pointer(&dungeon->doors, g_array_unref);
    g_clear_pointer(&dungeon->notes, g_array_unref);
    g_clear_pointer(&dungeon->columns, g_array_unref);
    g_clear_pointer(&dungeon->water, g_array_unref);
}
