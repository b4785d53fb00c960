/* Keeps the map's features true to its tiles. */
#include "repair.h"

/* How far a thing is moved to find floor. */
#define FARTHEST_MOVE 32

void
features_note(Repair *repair, JsonObject *feature, const char *action, const char *rule)
{
    MwRect box = mw_feature_bounds(feature);
    JsonObject *entry = mw_json_push_object(repair->feature_changes);

    mw_json_copy_member(entry, feature, "id");
    mw_json_copy_member(entry, feature, "kind");
    json_object_set_string_member(entry, "action", action);
    json_object_set_string_member(entry, "rule", rule);
    mw_json_set_point(entry, (MwPoint){box.x, box.y});
}

/* Returns a new door without a place, which the map owns. */
static JsonObject *
add_door(Repair *repair)
{
    JsonObject *door = mw_map_add_feature(repair->map, "door", repair->floor_tag);

    json_object_set_string_member(door, "state", "closed");
    return door;
}

/* Returns one end of a cell's side, which lies amid the middles of the cells that meet there. */
static MwVertex
find_corner(const Repair *repair, MwPoint at, int side, int hand)
{
    const MwProjection *projection = &repair->projection;
    MwVertex own = mw_projection_line_middle(projection, at);
    MwVertex ahead =
        mw_projection_line_middle(projection, mw_projection_neighbour(projection, at, side));
    MwVertex beside = mw_projection_line_middle(projection, cell_at_hand(repair, at, side, hand));

    if (projection->kind == MW_PROJECTION_HEX)
        return (MwVertex){(own.x + ahead.x + beside.x) / 3, (own.y + ahead.y + beside.y) / 3};
    return (MwVertex){(ahead.x + beside.x) / 2, (ahead.y + beside.y) / 2};
}

void
features_open_barrier(Repair *repair, MwPoint at, int side)
{
    if (!is_barred(repair, at, side) || tiles_open_fence(repair, at, side))
        return;

    JsonObject *door = add_door(repair);

    for (int hand = 0; hand < 2; hand++)
        mw_feature_add_point(door, find_corner(repair, at, side, hand));
    features_note(repair, door, "added", "connectivity");
    repair->writes++;
}

static gboolean
find_door_cell(JsonObject *feature, MwPoint *at)
{
    return mw_feature_kind(feature) == MW_FEATURE_DOOR && !mw_json_member(feature, "points") &&
           mw_feature_cell(feature, at);
}

static gboolean
lacks_door_tile(const Repair *repair, JsonObject *feature, MwPoint *at)
{
    if (!find_door_cell(feature, at) || cell_is(repair, *at, IS(DOOR)) ||
        (!cell_meaning(repair, *at) && !cell_is(repair, *at, IS_VOID)) || repair->walk->is_picture)
        return FALSE;
    return !tiles_have_fact(repair, *at, "gate") &&
           !(mw_feature_stops_walking(feature) && cell_is(repair, *at, IS_WINDOW));
}

void
features_restore_doors(Repair *repair)
{
    const GPtrArray *features = repair->map->features;
    MwPoint at;

    for (guint i = 0; i < features->len; i++)
        if (lacks_door_tile(repair, features->pdata[i], &at) &&
            !is_plain_door(features->pdata[i]) && mw_rect_contains(repair->walk->extent, at) &&
            tiles_put(repair, at, MW_MEANING_DOOR, "door") &&
            mw_feature_stops_walking(features->pdata[i]))
            tiles_mark_window(repair, at);
}

static gboolean
lay_room_floor(MwPoint at, int distance, gpointer user)
{
    Repair *repair = user;

    return distance == 0 || (cell_is(repair, at, IS_VOID) && holds(repair, at, MW_HOLDS_ROOM) &&
                             access_admit_way(repair->access, &at, 1, TRUE) &&
                             tiles_put(repair, at, MW_MEANING_FLOOR, "placement"));
}

void
features_restore_floors(Repair *repair)
{
    g_auto(MwGridIter) it = mw_grid_iter(repair->held);

    while (mw_grid_next(&it))
        if (it.cell & MW_HOLDS_ROOM && cell_is(repair, (MwPoint){it.x, it.y}, IS_FOOTING))
            mw_projection_flood(&repair->projection, (MwPoint){it.x, it.y}, lay_room_floor, repair);
}

static void
record_new_doors(Repair *repair)
{
    for (guint i = 0; i < repair->changes->len; i++) {
        const Change *change = &g_array_index(repair->changes, Change, i);

        if (!change->was_door && cell_is(repair, change->at, IS(DOOR)) &&
            !holds(repair, change->at, MW_HOLDS_DOOR))
            features_note(repair, mw_json_set_point(add_door(repair), change->at), "added",
                          change->rule);
    }
}

static void
remove_lost_doors(Repair *repair)
{
    g_autoptr(GPtrArray) features = mw_map_take_features(repair->map);
    MwPoint at;

    for (guint i = 0; i < features->len; i++) {
        if (lacks_door_tile(repair, features->pdata[i], &at) && is_plain_door(features->pdata[i]))
            features_note(repair, features->pdata[i], "removed", "door");
        else
            mw_map_put_feature(repair->map, features->pdata[i], NULL);
    }
}

static void
trim_room(Repair *repair, JsonObject *room)
{
    g_autoptr(GArray) rects = mw_feature_rects(room);
    g_autoptr(MwGrid) floor = mw_grid_new();

    for (guint i = 0; i < rects->len; i++)
        MW_FOR_CELLS (at, g_array_index(rects, MwRect, i))
            if (!cell_is(repair, at, IS_VOID | IS(WALL)))
                mw_grid_set(floor, at.x, at.y, 1);
    if (mw_feature_set_floor(room, floor))
        features_note(repair, room, "trimmed", "placement");
}

/* Looks in ever larger rings. */
static void
move_onto_floor(Repair *repair, JsonObject *thing, MwPoint from)
{
    const MwProjection *projection = &repair->projection;
    int sides = mw_projection_sides(projection);

    for (int steps = 0; steps <= FARTHEST_MOVE; steps++) {
        for (int i = 0; i < sides * MAX(1, steps); i++) {
            MwPoint bend = mw_projection_step(projection, from, i % sides, steps - i / sides);
            MwPoint at = mw_projection_step(projection, bend, (i + 1) % sides, i / sides);

            if (cell_is(repair, at, IS_PLAIN)) {
                features_note(repair, mw_json_set_point(thing, at), "moved", "placement");
                return;
            }
        }
    }
}

/* Validation says what is misplaced, since a picture may show floor where no tile is. It lists only
 * so many findings at a time. */
static void
fix_misplaced(Repair *repair)
{
    MwRect bounds = mw_grid_bounds(repair->cells);
    gsize errors = G_MAXSIZE;
    MwPoint at;

    while (errors > MW_MAX_FINDINGS) {
        g_autoptr(MwReport) report = mw_validate_floor(repair->map, MW_SETTING_OPEN_AIR, NULL);

        if (!report || report->errors >= errors || !bounds.width)
            return;
        errors = report->errors;
        for (guint i = 0; i < MIN(errors, MW_MAX_FINDINGS); i++) {
            const MwFinding *finding = report->findings->pdata[i];
            JsonObject *feature = mw_map_find_feature(repair->map, finding->feature);

            if (!g_str_equal(finding->rule, "placement") ||
                mw_feature_kind(feature) == MW_FEATURE_DOOR)
                continue;
            if (mw_feature_kind(feature) == MW_FEATURE_ROOM)
                trim_room(repair, feature);
            else if (mw_feature_cell(feature, &at))
                move_onto_floor(repair, feature, mw_rect_clamp(bounds, at));
        }
    }
}

void
features_follow_tiles(Repair *repair)
{
    record_new_doors(repair);
    remove_lost_doors(repair);
    fix_misplaced(repair);
    repair->writes++;
}
