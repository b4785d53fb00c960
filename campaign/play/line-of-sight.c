/* Sight is cast over a byte for each cell, which is worked out from tiles and features when sight
 * first reaches it, and kept until they change. */
#include "line-of-sight.h"
#include "campaign/model/collisions.h"
#include "doorways.h"
#include "free-walls.h"
#include "play.h"

#include <string.h>

/* Cells are worked out in squares of this side. */
#define BLOCK 16
/* What must lie in the map round an eye, and what does when it is made. */
#define NEEDED_MARGIN (MW_FARTHEST_SIGHT + 2 * MW_FARTHEST_LIGHT)
#define MADE_MARGIN 1024

enum {
    HAS_DOOR = 4,
    IN_LIT_ROOM = 8,
    IN_DARK_ROOM = 16,
    /* Only within mw_node_see(). */
    SEEN_LIT = 32,
};

typedef struct {
    MwNode *node;
    MwSightMap map;
    /* Indoors, what has no ground is rock. */
    gboolean void_is_opaque, is_picture;
    /* NULL until the node is seen in the dark. */
    MwLamps *lamps;
    GArray *seen;
} NodeSight;

static void
node_sight_free(gpointer data)
{
    NodeSight *sight = data;

    g_free(sight->map.cells);
    g_clear_pointer(&sight->lamps, mw_lamps_free);
    g_array_unref(sight->seen);
    g_free(sight);
}

static guint8
judge_cell(const NodeSight *sight, MwPoint at)
{
    MwNode *node = sight->node;
    JsonObject *door;

    if (mw_node_find_door(node, at, &door))
        return HAS_DOOR | (mw_door_blocks_sight(node, door, at) ? MW_SIGHT_OPAQUE : 0);
    return mw_node_bare_traits(node, at).blocks_sight ||
                   (sight->void_is_opaque && !mw_node_has_ground(node, at))
               ? MW_SIGHT_OPAQUE
               : 0;
}

static void
mark_room(const NodeSight *sight, JsonObject *room, MwRect block)
{
    g_autoptr(GArray) rects = mw_feature_rects(room);
    guint8 bit = mw_json_peek_bool(room, "lit", FALSE) ? IN_LIT_ROOM : IN_DARK_ROOM;

    for (guint i = 0; i < rects->len; i++) {
        MwRect part = mw_rect_intersect(g_array_index(rects, MwRect, i), block);

        MW_FOR_CELLS (at, part)
            *mw_sight_cell(&sight->map, at) |= bit;
    }
}

static void
fill_block(MwPoint cell, gpointer user)
{
    const NodeSight *sight = user;
    MwRect block = mw_rect_intersect((MwRect){cell.x & -BLOCK, cell.y & -BLOCK, BLOCK, BLOCK},
                                     sight->map.area);
    g_autoptr(GPtrArray) features = mw_feature_index_find(sight->node->features, block);

    MW_FOR_CELLS (at, block)
        *mw_sight_cell(&sight->map, at) = MW_SIGHT_KNOWN | judge_cell(sight, at);
    for (guint i = 0; i < features->len && !mw_json_member(sight->node->record, "lit"); i++)
        if (mw_feature_kind(features->pdata[i]) == MW_FEATURE_ROOM &&
            mw_json_member(features->pdata[i], "lit"))
            mark_room(sight, features->pdata[i], block);
}

static gboolean
covers(MwRect outer, MwRect inner)
{
    MwRect common = mw_rect_intersect(outer, inner);

    return common.width == inner.width && common.height == inner.height;
}

static MwRect
around(const MwNode *node, MwPoint eye, int margin)
{
    return mw_rect_intersect(
        mw_projection_reach(&node->projection, (MwRect){eye.x, eye.y, 1, 1}, margin), node->bounds);
}

static void
forget(NodeSight *sight, MwRect stale)
{
    MwRect part = mw_rect_intersect(stale, sight->map.area);

    for (int y = part.y; y < part.y + part.height; y++)
        memset(mw_sight_cell(&sight->map, (MwPoint){part.x, y}), 0, part.width);
    if (sight->lamps)
        mw_lamps_follow(sight->lamps, stale);
}

static NodeSight *
find_node_sight(MwNode *node, MwPoint eye)
{
    GQuark key = g_quark_from_static_string("line-of-sight");
    NodeSight *sight = g_datalist_id_get_data(&node->caches, key);
    MwRect *stale = mw_campaign_stale(node->campaign, node->id);
    gboolean void_is_opaque = !mw_node_is_outdoors(node);
    gboolean is_picture = mw_node_is_picture(node);

    if (!sight || covers(*stale, sight->map.area) || sight->void_is_opaque != void_is_opaque ||
        sight->is_picture != is_picture ||
        memcmp(&sight->map.projection, &node->projection, sizeof(MwProjection)) != 0 ||
        !covers(sight->map.area, around(node, eye, NEEDED_MARGIN)) ||
        !covers(node->bounds, sight->map.area)) {
        MwRect area = around(node, eye, MADE_MARGIN);

        sight = g_new(NodeSight, 1);
        *sight = (NodeSight){
            node,
            {area, g_malloc0((gsize)area.width * area.height), fill_block, sight, node->projection},
            void_is_opaque,
            is_picture,
            NULL,
            g_array_new(FALSE, FALSE, sizeof(MwPoint))};
        g_datalist_id_set_data_full(&node->caches, key, sight, node_sight_free);
    } else if (stale->width) {
        forget(sight, mw_rect_grow(*stale, mw_node_collision_reach(node)));
    }
    *stale = (MwRect){0};
    return sight;
}

/* One look from one cell. */
typedef struct {
    NodeSight *sight;
    MwPoint eye;
    gboolean all_lit;
    /* NULL until a cell's light depends on it. */
    const MwGrid *lamplight;
} Look;

static const MwGrid *
find_lamplight(const Look *look)
{
    NodeSight *sight = look->sight;
    MwRect area = {0};

    if (!sight->lamps)
        sight->lamps = mw_lamps_new(sight->node);
    for (guint i = 0; i < sight->seen->len && !mw_lamps_are_none(sight->lamps); i++) {
        MwPoint at = g_array_index(sight->seen, MwPoint, i);

        if (!mw_rect_contains(area, at))
            area = mw_rect_union(area, (MwRect){at.x, at.y, 1, 1});
    }
    return mw_lamps_shine(sight->lamps, &sight->map, area);
}

static gboolean
is_lit_floor(const Look *look, guint8 cell, MwPoint at)
{
    return !(cell & MW_SIGHT_OPAQUE) &&
           (cell & IN_LIT_ROOM || (look->all_lit && !(cell & IN_DARK_ROOM)) ||
            (look->lamplight && mw_grid_get(look->lamplight, at.x, at.y)));
}

static gboolean
borders_seen_light(const MwSightMap *map, MwPoint at)
{
    MW_FOR_AROUND (near, &map->projection, at)
        if (mw_rect_contains(map->area, near) && *mw_sight_cell(map, near) & SEEN_LIT)
            return TRUE;
    return FALSE;
}

/* Moves the cells that are lit floor to the front, marks them, and returns how many they are. */
static guint
mark_lit_floor(const Look *look, MwPoint *cells, guint count)
{
    const MwSightMap map = look->sight->map;
    guint lit = 0;

    for (guint i = 0; i < count; i++) {
        MwPoint at = cells[i];
        guint8 *cell = mw_sight_cell(&map, at);

        if (is_lit_floor(look, *cell, at)) {
            *cell |= SEEN_LIT;
            cells[i] = cells[lit];
            cells[lit++] = at;
        }
    }
    return lit;
}

/* A wall is lit only by the floor on the side that it is seen from, so it tells nothing of a light
 * behind it. */
static void
drop_unlit(Look *look)
{
    const MwSightMap *map = &look->sight->map;
    GArray *seen = look->sight->seen;
    MwPoint *cells = (MwPoint *)seen->data;
    guint kept = mark_lit_floor(look, cells, seen->len);

    for (guint i = kept; i < seen->len && !look->lamplight; i++)
        if (!(*mw_sight_cell(map, cells[i]) & MW_SIGHT_OPAQUE))
            look->lamplight = find_lamplight(look);
    if (look->lamplight && mw_grid_count(look->lamplight))
        kept = mark_lit_floor(look, cells, seen->len);
    for (guint i = kept; i < seen->len; i++)
        if (mw_within_radius(map, look->eye, cells[i], MW_SIGHT_IN_THE_DARK) ||
            (*mw_sight_cell(map, cells[i]) & (MW_SIGHT_OPAQUE | HAS_DOOR) &&
             borders_seen_light(map, cells[i])))
            cells[kept++] = cells[i];
    g_array_set_size(seen, kept);
}

const GArray *
mw_node_see(MwNode *node, MwPoint eye, GArray *doors)
{
    NodeSight *sight = find_node_sight(node, eye);
    const MwSightMap map = sight->map;
    GArray *seen = g_array_set_size(sight->seen, 0);

    mw_shadowcast(&map, eye, MW_FARTHEST_SIGHT, seen);
    mw_free_walls_hide(node, eye, seen);
    drop_unlit(&(Look){sight, eye, mw_node_is_lit(node)});

    const MwPoint *cells = (const MwPoint *)seen->data;

    for (guint i = 0, count = seen->len; i < count; i++)
        if ((*mw_sight_cell(&map, cells[i]) &= ~SEEN_LIT) & HAS_DOOR && doors)
            g_array_append_val(doors, cells[i]);
    return seen;
}
