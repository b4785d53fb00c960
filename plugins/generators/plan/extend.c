/* The optimizer: draws a wing and its corridor into the old map. */
#include "extend.h"

#include <mapwright/rooms.h>
#include <mapwright/validate.h>

/* The layers of the old map that take the wing's ground, its coverings and its furnishings. */
typedef struct {
    MwLayer *ground, *coverings, *things;
} Layers;

static void
extension_clear(Extension *extension)
{
    mw_grid_free(extension->old);
    g_clear_pointer(&extension->rooms, g_ptr_array_unref);
    g_array_unref(extension->joints);
    g_clear_pointer(&extension->corridor, g_array_unref);
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        g_clear_pointer(&extension->wings[side], plan_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Extension, extension_clear)

/* The wing's floor plan grows to hold its corridor, and begins at the joint. */
static void
add_corridor(Extension *extension, MwFloorPlan *floor)
{
    const GArray *corridor = extension->corridor;
    const Joint *joint = &extension->joint;
    MwDoorKind kind = plan_usual_door(extension->wing);
    MwRect area = mw_plan_area(floor);

    for (guint i = 0; i < corridor->len; i++)
        area = mw_rect_union(area, cells_around(add_points(g_array_index(corridor, MwPoint, i),
                                                           extension->offset, -1)));
    mw_plan_reframe(floor, area);
    extension->offset = add_points(extension->offset, (MwPoint){area.x, area.y}, 1);
    for (guint i = 1; i + (kind != MW_DOOR_ARCH) < corridor->len; i++)
        mw_plan_cell(floor, add_points(g_array_index(corridor, MwPoint, i), extension->offset, -1))
            ->use = MW_USE_CORRIDOR;
    for (guint i = 0; i < floor->entrance->doors->len; i++) {
        MwPlanDoor *door = floor->entrance->doors->pdata[i];

        if (mw_steps_between(door->at, floor->start) == 0)
            door->kind = kind;
    }
    mw_plan_wrap_walls(floor);
    floor->start = add_points(joint->at, extension->offset, -1);
    mw_plan_cell(floor, floor->start)->use = MW_USE_WALL;
    if (old_at(extension, joint->at) != OLD_WALL)
        return;
    /* It is no door of the first room, which lies down the corridor. */
    mw_plan_add_door(floor, floor->entrance, (joint->side + 2) % 4, floor->start, kind, NULL);
    g_ptr_array_set_size(floor->entrance->doors, (int)floor->entrance->doors->len - 1);
}

/* The two lowest layers that show and take any tile, and one for coverings if the map has it. A
 * flat map stays flat. */
static Layers
choose_layers(MwMap *map)
{
    Layers layers = {0};
    int z = 0;

    for (guint i = 0; i < map->layers->len && !layers.things; i++) {
        MwLayer *layer = map->layers->pdata[i];

        if (layer->kind != MW_LAYER_TILES || !mw_layer_is_shown(layer))
            continue;
        z = layer->z;
        if (!layer->locked && !layer->meaning)
            *(!layers.ground                             ? &layers.ground
              : g_strcmp0(layer->name, "coverings") == 0 ? &layers.coverings
                                                         : &layers.things) = layer;
    }
    if (!layers.ground) {
        layers.ground = mw_map_add_layer(map, MW_LAYER_TILES, "extension");
        layers.ground->z = z;
    }
    if (!layers.things && map->layers->len > 1) {
        layers.things = mw_map_add_layer(map, MW_LAYER_TILES, "furnishings");
        layers.things->z = z;
    }
    layers.things = layers.things ? layers.things : layers.ground;
    layers.coverings = layers.coverings ? layers.coverings : layers.things;
    return layers;
}

static void
copy_cell(MwMap *map, const Layers *layers, MwPoint at, const MwMap *drawn, MwPoint own)
{
    for (guint i = 0; i < drawn->layers->len; i++) {
        MwCell cell = mw_grid_get(((const MwLayer *)drawn->layers->pdata[i])->cells, own.x, own.y);
        const MwLayer *layer = i == 0                       ? layers->ground
                               : i + 1 < drawn->layers->len ? layers->coverings
                                                            : layers->things;

        if (cell)
            mw_grid_set(layer->cells, at.x, at.y,
                        mw_map_named_cell(map, mw_map_tile(drawn, cell)->name) |
                            (cell & MW_CELL_FLAGS));
    }
}

/* The wing is drawn on a map of its own, and copied to where no old wall serves. */
static void
draw_wing(const Extension *extension, const Level *level, JsonArray *changed)
{
    MwMap *map = extension->map;
    const MwFloorPlan *floor = level->graph.plan;
    const Layers layers = choose_layers(map);
    g_autoptr(MwMap) drawn = mw_map_new("wing");

    level_draw(extension->wing, level, drawn);
    MW_FOR_CELLS (own, mw_plan_area(floor)) {
        MwPoint at = add_points(own, extension->offset, 1);
        gboolean is_taken = old_at(extension, at) != OLD_VOID;

        if (mw_plan_use(floor, own) <= (is_taken ? MW_USE_WALL : MW_USE_VOID))
            continue;

        const MwTile *was = is_taken ? map_take_tile(map, at, TRUE) : NULL;

        copy_cell(map, &layers, at, drawn, own);
        if (map->width) {
            map->width = MAX(map->width, at.x + 1);
            map->height = MAX(map->height, at.y + 1);
        }
        if (was) {
            JsonObject *entry = mw_json_set_point(mw_json_push_object(changed), at);

            json_object_set_string_member(entry, "from", was->name ? was->name : "wall");
            json_object_set_string_member(entry, "to", map_take_tile(map, at, FALSE)->name);
        }
    }
}

static void
report_changes(const Extension *extension, JsonArray *changed)
{
    static const char *const places[] = {
        [OLD_WALL] = "through the wall", [OLD_DOOR] = "to the door", [OLD_FLOOR] = "to the ground"};
    const Joint *joint = &extension->joint;
    guint count = json_array_get_length(changed);
    JsonObject *joined = mw_json_add_object(mw_job_report(extension->job), "joined");

    json_object_set_string_member(mw_json_set_point(joined, joint->at), "side",
                                  mw_side_names[joint->side]);
    mw_job_tell(extension->job, "joined %s at %d,%d, to the %s; %u old cell%s changed",
                places[old_at(extension, joint->at)], joint->at.x, joint->at.y,
                mw_side_names[joint->side], count, count == 1 ? "" : "s");
}

/* The old map keeps its title and its story. */
static void
record_wing(const Extension *extension, const Level *level, int number)
{
    MwMap *map = extension->map;
    g_autofree char *title = g_strdup(map->title);
    g_autofree char *story = g_strdup(map->story);
    g_autofree char *floor = mw_map_floor_tag(map);
    gboolean lit = extension_is_lit(extension);

    for (guint i = 0; i < level->rooms->len; i++)
        if (!room_at(level->rooms, i)->states_light)
            room_at(level->rooms, i)->made->lit = lit;
    level_record(extension->wing, level, floor, extension->offset, &number);
    plan_lock_doors(extension->wing);
    mw_set_string(&map->title, title);
    mw_set_string(&map->story, story);
}

static void
add_wing(Extension *extension, int number)
{
    Level *level = plan_level(extension->wing, 1);

    level->map = extension->map;
    add_corridor(extension, level->graph.plan);
    plan_report(extension->wing, extension->offset);

    JsonArray *changed = mw_json_add_array(mw_job_report(extension->job), "changed");

    draw_wing(extension, level, changed);
    report_changes(extension, changed);
    record_wing(extension, level, number);
}

gboolean
plan_extend(MwJob *job, MwMap *map, GError **error)
{
    gboolean digs = mw_job_bool(job, "overwrite");
    g_auto(Extension) extension = {
        job, map, mw_grid_new(), NULL, digs, digs, g_array_new(FALSE, FALSE, sizeof(Joint)),
    };
    MwSetting setting = mw_map_guess_setting(map);
    int number = 0;

    if (!plan_check_version(job, error))
        return FALSE;
    extension.rooms = mw_map_rooms(map, error);
    if (!extension.rooms || !extension_find_joints(&extension, error) ||
        !extension_place_wing(&extension, error) ||
        !extension_keep_rooms(&extension, &number, error))
        return FALSE;
    add_wing(&extension, number);
    /* New floors could make open country seem a building, whose edges would then be faults. */
    if (mw_map_guess_setting(map) != setting)
        map->setting = setting;
    return TRUE;
}
