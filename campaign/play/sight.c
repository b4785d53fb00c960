/* What the travellers see: on their way, and where they now stand. */
#include "door-memory.h"
#include "line-of-sight.h"
#include "play.h"

#define USUAL_SIGHT 2
/* From this width, a cell is so far across that the hour makes no difference. */
#define WORLD_CELL_FEET (8 * 5280)
/* Where cells are narrower than this, each counts for a part of one. */
#define NARROWEST_COUNTED_FEET 64

int
mw_node_sight(const MwNode *node)
{
    static const int by_watch[] = {3, 3, 3, 3, 2, 1};
    gint64 watch =
        mw_json_peek_int(mw_campaign_get(node->campaign, MW_KEY(CLOCK, "", "")), "watch", 0);

    if (mw_node_has_line_of_sight(node))
        return MW_SIGHT_IN_THE_DARK;

    double feet = mw_node_feet(node);

    return feet >= WORLD_CELL_FEET
               ? USUAL_SIGHT
               : by_watch[CLAMP(watch, 0, 5)] * MAX(1, (int)(NARROWEST_COUNTED_FEET / feet));
}

static GArray *
find_disc(MwPlace eye)
{
    int radius = mw_node_sight(eye.node);
    const MwProjection *projection = &eye.node->projection;
    MwRect reach = mw_rect_intersect(
        eye.node->bounds,
        mw_projection_reach(projection, (MwRect){eye.at.x, eye.at.y, 1, 1}, radius));
    GArray *cells = g_array_sized_new(FALSE, FALSE, sizeof(MwPoint), reach.width * reach.height);

    MW_FOR_CELLS (at, reach)
        if (mw_projection_distance_squared(projection, eye.at, at) <= radius * radius)
            g_array_append_val(cells, at);
    return cells;
}

/* Returns a reference to an array of the MwPoint that are seen from a place, which is good until
 * the next call. */
static GArray *
see(MwPlace eye, GArray *doors)
{
    if (mw_node_has_line_of_sight(eye.node))
        return g_array_ref((GArray *)mw_node_see(eye.node, eye.at, doors));

    GArray *cells = find_disc(eye);

    for (guint i = 0; eye.node->features->count && i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        if (mw_grid_get(eye.node->features->doors, at.x, at.y))
            g_array_append_val(doors, at);
    }
    return cells;
}

static void
add_cells(MwGrid *grid, const GArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        mw_grid_set(grid, g_array_index(cells, MwPoint, i).x, g_array_index(cells, MwPoint, i).y,
                    1);
}

static void
remember_doors(MwNode *node, const GArray *doors)
{
    for (guint i = 0; i < doors->len; i++) {
        MwPoint at = g_array_index(doors, MwPoint, i);

        mw_door_remember(node, mw_node_feature_at(node, at, MW_FEATURE_DOOR), at, FALSE);
    }
}

void
mw_look_from(MwPlace eye)
{
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    g_autoptr(GArray) cells = see(eye, doors);
    gboolean overland = !mw_node_has_line_of_sight(eye.node);

    /* Overland, a building may have been revealed in part by hand. */
    for (guint i = 0; i < cells->len; i++)
        if (overland || !mw_plane_get(eye.node->revealed, g_array_index(cells, MwPoint, i)))
            mw_fog_reveal_seen(eye.node, g_array_index(cells, MwPoint, i));
    remember_doors(eye.node, doors);
    if (eye.node->features->lines) {
        g_autoptr(MwGrid) grid = mw_grid_new();

        add_cells(grid, cells);
        mw_node_remember_free_doors(eye.node, grid);
    }
}

typedef enum {
    JUST_SEE,
    REMEMBER,
    REMEMBER_AND_REVEAL,
} Effect;

static void
reveal_newly_seen(MwNode *node, const GArray *cells)
{
    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        if (!mw_plane_get(node->sight, at) && !mw_plane_get(node->revealed, at))
            mw_fog_reveal_seen(node, at);
    }
}

static void
update_node(MwNode *node, const GArray *travellers, Effect effect)
{
    MwGrid *now = mw_grid_new();
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    for (guint i = 0; i < travellers->len; i++) {
        const MwTraveller *each = &g_array_index(travellers, MwTraveller, i);

        if (each->place.node != node || mw_traveller_is_hidden(each))
            continue;

        g_autoptr(GArray) cells = see(each->place, doors);

        /* One who stands under fog has only been put there, and is not yet in play. */
        if (effect == REMEMBER_AND_REVEAL && mw_plane_get(node->revealed, each->place.at))
            reveal_newly_seen(node, cells);
        add_cells(now, cells);
    }
    if (effect != JUST_SEE) {
        remember_doors(node, doors);
        mw_node_remember_free_doors(node, now);
    }
    mw_plane_assign(node->sight, now);
}

static void
update_sight(MwCampaign *campaign, const GArray *travellers, Effect effect)
{
    g_autoptr(GPtrArray) before = g_steal_pointer(&campaign->in_sight);

    campaign->in_sight = g_ptr_array_new();
    for (guint i = 0; i < travellers->len; i++) {
        MwNode *node = g_array_index(travellers, MwTraveller, i).place.node;

        if (!g_ptr_array_find(campaign->in_sight, node->sight, NULL)) {
            g_ptr_array_add(campaign->in_sight, node->sight);
            update_node(node, travellers, effect);
        }
    }
    for (guint i = 0; i < before->len; i++)
        if (!g_ptr_array_find(campaign->in_sight, before->pdata[i], NULL))
            mw_slot_clear(before->pdata[i]);
}

void
mw_campaign_find_sight(MwCampaign *campaign)
{
    g_autoptr(GArray) travellers = mw_campaign_travellers(campaign);

    update_sight(campaign, travellers, JUST_SEE);
}

static gboolean
is_watched(const MwSlot *slot)
{
    const GPtrArray *planes = slot->campaign->in_sight;

    for (guint i = 0; i < planes->len; i++)
        if (g_str_equal(((const MwSlot *)planes->pdata[i])->key.scope, slot->key.scope))
            return TRUE;
    return FALSE;
}

/* Opening a door or lighting a lamp shows what it brings into sight. Painting does not, since a
 * wall that is rubbed out for a moment would give away the room behind it; and a move has revealed
 * its own way. */
void
mw_campaign_look(MwCampaign *campaign)
{
    gboolean moved = FALSE;
    gboolean painted = FALSE;
    gboolean happened = FALSE;

    for (guint i = 0; i < campaign->touched->len; i++) {
        const MwSlot *slot = campaign->touched->pdata[i];
        MwTable table = slot->key.table;

        moved |= table == MW_TABLE_PARTY || table == MW_TABLE_CAMPAIGN ||
                 (table == MW_TABLE_MARKERS && (mw_marker_is(slot->record, "character") ||
                                                mw_marker_is(slot->before, "character")));
        painted |=
            (table == MW_TABLE_PAINT || table == MW_TABLE_LAYERS || table == MW_TABLE_TILES) &&
            is_watched(slot);
        happened |=
            table == MW_TABLE_CLOCK || table == MW_TABLE_NODES ||
            ((table == MW_TABLE_FEATURES || table == MW_TABLE_REMEMBERED) && is_watched(slot));
    }
    mw_campaign_remember_shown_doors(campaign);
    if (!moved && !painted && !happened)
        return;

    g_autoptr(GArray) travellers = mw_campaign_travellers(campaign);

    update_sight(campaign, travellers, moved || painted ? REMEMBER : REMEMBER_AND_REVEAL);
}
