/* From a Dungeon to a floor plan, and from that to a map with its key. */
#include "dungeon.h"

#include <mapwright/room-maker.h>

#include <math.h>

#define MOST_ROOM_NUMBER 99999

typedef struct {
    const Dungeon *dungeon;
    MwJob *job;
    MwMap *map;
    MwFloorPlan *plan;
} Building;

static gboolean
is_floor(const MwFloorPlan *plan, MwPoint at)
{
    return mw_plan_use(plan, at) > MW_USE_DOOR;
}

static gboolean
is_room(const Floor *floor)
{
    return floor->cells.width > 1 && floor->cells.height > 1;
}

/* Returns whether a corridor ends at a corner that a round room would lose. */
static gboolean
is_entered_at_corner(const MwFloorPlan *plan, const MwPlanRoom *room)
{
    MW_FOR_CELLS (at, room->box)
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if (is_floor(plan, mw_point_step(at, side, 1)) && !mw_room_covers(room, at))
                return TRUE;
    return FALSE;
}

static void
dig_floors(const Building *building)
{
    const GArray *floors = building->dungeon->floors;
    MwFloorPlan *plan = building->plan;

    for (guint i = 0; i < floors->len; i++) {
        const Floor *floor = &g_array_index(floors, Floor, i);

        if (!is_room(floor))
            MW_FOR_CELLS (at, floor->cells)
                mw_plan_cell(plan, at)->use = MW_USE_CORRIDOR;
    }
    for (guint i = 0; i < floors->len; i++) {
        const Floor *floor = &g_array_index(floors, Floor, i);

        if (!is_room(floor))
            continue;

        MwPlanRoom *room = mw_plan_add_room(plan, MW_ROLE_CHAMBER, floor->cells);

        room->name = floor->is_final ? "Final room" : NULL;
        room->shape = MW_SHAPE_ROUND;
        if (!floor->is_round || is_entered_at_corner(plan, room))
            room->shape = MW_SHAPE_RECTANGLE;
        mw_plan_carve(plan, room);
    }
}

static JsonObject *
hang_door(const Building *building, MwPoint at, const char *state)
{
    JsonObject *feature = mw_json_set_point(mw_map_add_feature(building->map, "door", NULL), at);

    mw_plan_cell(building->plan, at)->use = MW_USE_DOOR;
    json_object_set_string_member(feature, "state", state);
    return feature;
}

static void
put_prop(const Building *building, const char *name, MwPoint at, MwDirection back)
{
    mw_plan_put_prop(building->plan, mw_prop_find(name), at, back);
}

/* A sound map has stairs both ways or none, so without stairs down a way out is an open door. */
static void
add_door(const Building *building, const Door *door, gboolean has_stairs)
{
    switch (door->type) {
    case DOOR_WAY_OUT:
        if (has_stairs)
            put_prop(building, "stairs-up", door->at, (door->heading + 2) % 4);
        else
            hang_door(building, door->at, "open");
        break;
    case DOOR_STAIRS_DOWN:
        put_prop(building, "stairs-down", door->at, door->heading);
        break;
    case DOOR_STEPS:
        put_prop(building, "steps", door->at, (door->heading + 2) % 4);
        break;
    case DOOR_PORTCULLIS:
        json_object_set_string_member(hang_door(building, door->at, "closed"), "type",
                                      "portcullis");
        break;
    case DOOR_SECRET:
        json_object_set_boolean_member(hang_door(building, door->at, "closed"), "secret", TRUE);
        break;
    case DOOR_DOUBLE:
    case DOOR_STEEL:
        json_object_set_string_member(hang_door(building, door->at, "closed"), "note",
                                      door->type == DOOR_STEEL ? "A steel door."
                                                               : "A double door.");
        break;
    case DOOR_PLAIN:
        hang_door(building, door->at, "closed");
        break;
    default:
        break;
    }
}

static void
add_doors(const Building *building)
{
    const Dungeon *dungeon = building->dungeon;
    MwFloorPlan *plan = building->plan;
    gboolean has_stairs = FALSE;

    for (guint i = 0; i < dungeon->doors->len; i++)
        has_stairs |= g_array_index(dungeon->doors, Door, i).type == DOOR_STAIRS_DOWN;
    for (guint i = 0; i < dungeon->doors->len; i++) {
        const Door *door = &g_array_index(dungeon->doors, Door, i);
        MwPoint in_file = {door->at.x - dungeon->origin.x, door->at.y - dungeon->origin.y};

        if (!is_floor(plan, door->at)) {
            mw_job_warn(building->job, "the door at %d,%d is on no free floor, and was left out",
                        in_file.x, in_file.y);
            continue;
        }
        add_door(building, door, has_stairs);
        if (door->type == DOOR_WAY_OUT && (!plan->start.x || (!in_file.x && !in_file.y)))
            plan->start = door->at;
    }
}

/* The file's water also lies under its rock. */
static void
flood(const Building *building)
{
    const GArray *water = building->dungeon->water;

    for (guint i = 0; i < water->len; i++)
        if (is_floor(building->plan, g_array_index(water, MwPoint, i)))
            put_prop(building, "shallows", g_array_index(water, MwPoint, i), MW_NORTH);
}

/* A column stands anywhere, mostly where four cells meet. Its tile takes the nearest free cell, and
 * a pose moves its picture from there. */
static gboolean
add_column(const Building *building, MwVertex middle)
{
    MwRect near = {(int)floor(middle.x - 0.5), (int)floor(middle.y - 0.5), 2, 2};
    MwPoint best = {0};
    double least = G_MAXDOUBLE;

    MW_FOR_CELLS (at, near) {
        double distance = fabs(at.x + 0.5 - middle.x) + fabs(at.y + 0.5 - middle.y);

        if (distance < least && is_floor(building->plan, at) &&
            !mw_plan_cell(building->plan, at)->prop) {
            best = at;
            least = distance;
        }
    }
    if (least == G_MAXDOUBLE)
        return FALSE;
    put_prop(building, "column", best, MW_NORTH);

    JsonArray *pose = mw_json_add_array(mw_map_cell_notes(building->map, best), "pose");

    json_array_add_int_element(pose, 0);
    json_array_add_int_element(pose, lround((middle.x - best.x - 0.5) * 100));
    json_array_add_int_element(pose, lround((middle.y - best.y - 0.5) * 100));
    return TRUE;
}

static void
add_columns(const Building *building)
{
    const GArray *columns = building->dungeon->columns;
    guint lost = 0;

    for (guint i = 0; i < columns->len; i++)
        lost += !add_column(building, g_array_index(columns, MwVertex, i));
    if (lost)
        mw_job_warn(building->job, "columns that stand on no free floor were left out: %u", lost);
}

/* Returns the room that a note is about. One in a corridor makes a room of its cell. */
static MwPlanRoom *
room_of_note(MwFloorPlan *plan, const Note *note)
{
    MwPlanRoom *room = mw_plan_room_at(plan, note->at);

    if (room || !is_floor(plan, note->at))
        return room;
    room = mw_plan_add_room(plan, MW_ROLE_PASSAGE, (MwRect){note->at.x, note->at.y, 1, 1});
    mw_plan_cell(plan, note->at)->room = room->index + 1;
    return room;
}

static void
add_paragraph(GString *text, const char *ref, const char *words)
{
    g_string_append(text, text->len ? "\n" : "");
    if (ref)
        g_string_append_printf(text, "%s. ", ref);
    g_string_append(text, words ? words : "");
}

/* A note gives its room its number. Returns the highest. Notes tell of what is hidden, so they are
 * the GM's, and no text to read aloud. */
static int
attach_notes(const Building *building, GString *story)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    const GArray *notes = building->dungeon->notes;
    gint64 highest = 0;

    for (guint i = 0; i < notes->len; i++) {
        const Note *note = &g_array_index(notes, Note, i);
        MwPlanRoom *room = room_of_note(building->plan, note);
        const char *ref = note->ref && *note->ref ? note->ref : NULL;
        gint64 number = 0;

        if (!room) {
            add_paragraph(story, ref, note->text);
            continue;
        }
        if (ref && !room->number &&
            g_ascii_string_to_signed(ref, 10, 1, MOST_ROOM_NUMBER, &number, NULL) &&
            g_hash_table_add(taken, GINT_TO_POINTER(number))) {
            room->number = (int)number;
            highest = MAX(highest, number);
            ref = NULL;
        }
        room->user = room->user ? room->user : g_string_new(NULL);
        add_paragraph(room->user, ref, note->text);
    }
    return (int)highest;
}

/* Rooms without a note are numbered after those that have one. */
static void
record_room(const Building *building, MwPlanRoom *room, int *number)
{
    g_autoptr(GString) note = g_steal_pointer(&room->user);
    g_autoptr(MwGrid) floor = mw_grid_new();
    g_autoptr(JsonObject) fields = json_object_new();

    MW_FOR_CELLS (at, room->box)
        if (mw_plan_room_at(building->plan, at) == room)
            mw_grid_set(floor, at.x, at.y, 1);
    if (!mw_feature_set_floor(fields, floor))
        mw_feature_add_rect(fields, room->box);
    json_object_set_int_member(fields, "number", room->number ? room->number : ++*number);
    if (room->name)
        json_object_set_string_member(fields, "name", room->name);
    if (note && note->len)
        json_object_set_string_member(fields, "note", note->str);
    mw_json_merge(mw_map_add_feature(building->map, "room", NULL), fields);
}

static void
write_key(const Building *building)
{
    g_autoptr(GString) story = g_string_new(building->dungeon->story);
    int number = attach_notes(building, story);

    for (guint i = 0; i < building->plan->rooms->len; i++)
        record_room(building, mw_plan_room(building->plan, i), &number);
    mw_set_string(&building->map->title, building->dungeon->title);
    mw_set_string(&building->map->story, story->len ? story->str : NULL);
}

void
dungeon_build(const Dungeon *dungeon, MwJob *job, MwMap *map)
{
    g_autoptr(MwFloorPlan) plan = mw_floor_plan_new(dungeon->width, dungeon->height, 0);
    Building building = {dungeon, job, map, plan};

    dig_floors(&building);
    add_doors(&building);
    mw_plan_wrap_walls(plan);
    flood(&building);
    add_columns(&building);
    mw_plan_draw(plan, map);
    map->has_start = plan->start.x > 0;
    mw_set_string(&map->environ, "dungeon");
    write_key(&building);
}
