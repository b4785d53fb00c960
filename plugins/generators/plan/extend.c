/* The optimizer: draws a wing and its corridor into the old map. */
#include "extend.h"

#include <mapwright/rooms.h>
#include <mapwright/validate.h>

typedef struct {
    Extension *extension;
    /* Of Tile: all that is new, on the old map's cells. */
    MwGrid *tiles;
    MwLayer *ground, *things;
    /* The old map is built of the interiors' tiles, so the new walls, floors and doors are too. */
    gboolean is_interior;
} WingDrawing;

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

static void
gather_tiles(WingDrawing *drawing, Level *level)
{
    const Extension *extension = drawing->extension;
    MwPoint joint = extension->joint.at;

    level_move(level, extension->offset);
    drawing->tiles = level->tiles;
    for (guint i = 1; i + 1 < extension->corridor->len; i++) {
        MwPoint at = g_array_index(extension->corridor, MwPoint, i);

        mw_grid_set(drawing->tiles, at.x, at.y, TILE_FLOOR);
        tiles_wall_in(drawing->tiles, at);
    }
    if (old_at(extension, joint) == OLD_WALL)
        mw_grid_set(drawing->tiles, joint.x, joint.y, plan_usual_door(extension->wing));
}

/* The two lowest layers that show and take any tile. A flat map stays flat. */
static void
choose_layers(WingDrawing *drawing)
{
    MwMap *map = drawing->extension->map;
    int z = 0;

    for (guint i = 0; i < map->layers->len && !drawing->things; i++) {
        MwLayer *layer = map->layers->pdata[i];

        if (layer->kind != MW_LAYER_TILES || !mw_layer_is_shown(layer))
            continue;
        z = layer->z;
        if (!layer->locked && !layer->meaning)
            *(drawing->ground ? &drawing->things : &drawing->ground) = layer;
    }
    if (!drawing->ground) {
        drawing->ground = mw_map_add_layer(map, MW_LAYER_TILES, "extension");
        drawing->ground->z = z;
    }
    if (!drawing->things && map->layers->len > 1) {
        drawing->things = mw_map_add_layer(map, MW_LAYER_TILES, "furnishings");
        drawing->things->z = z;
    }
    if (!drawing->things)
        drawing->things = drawing->ground;
}

/* Returns the topmost tile that counts there, or NULL. With `erase`, none is left. */
static const MwTile *
take_old_tile(const MwMap *map, MwPoint at, gboolean erase)
{
    const MwTile *top = NULL;

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        MwCell cell = mw_layer_counts_for_rules(layer) ? mw_grid_get(layer->cells, at.x, at.y) : 0;

        if (cell)
            top = mw_map_tile(map, cell);
        if (cell && erase)
            mw_grid_set(layer->cells, at.x, at.y, 0);
    }
    return top;
}

static gboolean
is_masonry(MwPoint at, gpointer user)
{
    const WingDrawing *drawing = user;
    Tile tile = mw_grid_get(drawing->tiles, at.x, at.y);

    return tile == TILE_WALL || tile_is_door(tile) ||
           (!tile && old_at(drawing->extension, at) == OLD_WALL);
}

static void
match_interior(WingDrawing *drawing, MwPoint at, Tile tile)
{
    guint arms = mw_autotile_arms(at, is_masonry, drawing);
    g_autofree char *name = NULL;

    if (tile == TILE_WALL)
        name = g_strconcat("interior-wall-", mw_autotile_connector(arms), NULL);
    else if (tile == TILE_DOOR)
        name = g_strconcat("interior-door-", arms & 1U << MW_EAST ? "h" : "v", NULL);
    else if (tile == TILE_FLOOR || (tile_info[tile].on_floor && drawing->things != drawing->ground))
        name = g_strdup_printf("interior-floor-%u", 1 + mw_variant_at(at.x, at.y, 3));
    if (name)
        mw_grid_set(drawing->ground->cells, at.x, at.y,
                    mw_map_named_cell(drawing->extension->map, name));
}

static void
draw_tiles(WingDrawing *drawing, JsonArray *changed)
{
    MwMap *map = drawing->extension->map;
    g_auto(MwGridIter) it = mw_grid_iter(drawing->tiles);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        gboolean is_taken = old_at(drawing->extension, at) != OLD_VOID;

        if (is_taken && it.cell == TILE_WALL)
            continue;

        const MwTile *was = is_taken ? take_old_tile(map, at, TRUE) : NULL;

        map_draw_tile(map, drawing->ground, drawing->things, at, it.cell);
        if (drawing->is_interior)
            match_interior(drawing, at, it.cell);
        if (was) {
            JsonObject *entry = mw_json_set_point(mw_json_push_object(changed), at);

            json_object_set_string_member(entry, "from", was->name ? was->name : "wall");
            json_object_set_string_member(entry, "to", take_old_tile(map, at, FALSE)->name);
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

static void
add_wing(Extension *extension)
{
    MwMap *map = extension->map;
    Level *level = plan_level(extension->wing, 1);
    const MwTile *joint = take_old_tile(map, extension->joint.at, FALSE);
    WingDrawing drawing = {extension, .is_interior = joint->name &&
                                                     g_str_has_prefix(joint->name, "interior-")};

    level->map = map;
    gather_tiles(&drawing, level);
    choose_layers(&drawing);
    plan_report(extension->wing);

    JsonArray *changed = mw_json_add_array(mw_job_report(extension->job), "changed");
    MwRect added = mw_grid_bounds(level->tiles);

    draw_tiles(&drawing, changed);
    report_changes(extension, changed);
    level_name_rooms(level);
    if (map->width) {
        map->width = MAX(map->width, added.x + added.width);
        map->height = MAX(map->height, added.y + added.height);
    }
}

static void
record_wing(const Extension *extension, int number)
{
    Level *level = plan_level(extension->wing, 1);
    gboolean lit = extension_is_lit(extension);

    for (guint i = 0; i < level->rooms->len; i++)
        if (!room_at(level->rooms, i)->states_light)
            room_at(level->rooms, i)->lit = lit;
    level->floor = mw_map_floor_tag(extension->map);
    level_record(extension->wing, level, &number);
    plan_record_locks(extension->wing);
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
    add_wing(&extension);
    record_wing(&extension, number);
    /* New floors could make open country seem a building, whose edges would then be faults. */
    if (mw_map_guess_setting(map) != setting)
        map->setting = setting;
    return TRUE;
}
