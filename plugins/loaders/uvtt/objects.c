/* What stands on the floor: things that block sight, and things that give light. */
#include "uvtt.h"

/* A field of lava has one light in each block of this side. */
#define GLOW_BLOCK 4

/* Obstacles and trees, by their own names or else their glyph tiles'. Those not here are low enough
 * to see over. Sizes are in hundredths of a square, and leave the rim of the art in sight. */
static const struct {
    const char *name;
    int radius, cut;
} outlines[] = {
    {"interior-bookshelf", 30, 0},
    {"interior-shelf", 30, 0},
    {"pillar", 24, 14},
    {"tree", 17, 10},
};

static const struct {
    const char *name, *color;
    /* In squares. */
    int range;
    gboolean is_field;
} lights[] = {
    {"interior-hearth", "ffffad58", 6}, {"interior-altar", "ffffe2a8", 3},
    {"altar", "ffffe2a8", 3},           {"camp", "ffffad58", 3},
    {"lighthouse", "fffff4cf", 8},      {"lava", "ffff6a2b", GLOW_BLOCK + 1, TRUE},
};

void
uvtt_write_objects(const UvttPlan *plan, UvttList *list)
{
    MwRect cells = uvtt_cells(plan);

    MW_FOR_CELLS (at, cells) {
        const MwTile *tile = uvtt_tile(plan, at);

        if (tile->meaning != MW_MEANING_OBSTACLE && tile->meaning != MW_MEANING_TREE)
            continue;
        for (guint i = 0; i < G_N_ELEMENTS(outlines); i++)
            if (g_str_equal(outlines[i].name, tile->name) ||
                g_str_equal(outlines[i].name, mw_tile_gemap(tile)))
                uvtt_write_outline(list, at, outlines[i].radius, outlines[i].cut);
    }
}

static gboolean
is_first_in_block(const UvttPlan *plan, MwPoint at)
{
    MwRect block = {at.x - at.x % GLOW_BLOCK, at.y - at.y % GLOW_BLOCK, GLOW_BLOCK, GLOW_BLOCK};

    MW_FOR_CELLS (other, block)
        if (uvtt_tile(plan, other)->meaning == uvtt_tile(plan, at)->meaning)
            return other.x == at.x && other.y == at.y;
    return FALSE;
}

/* Returns a new array with each palette entry's index of `lights`, or -1. */
static int *
find_lights(const MwMap *flat)
{
    int *found = g_new(int, flat->palette->len);

    for (guint i = 0; i < flat->palette->len; i++) {
        const MwTile *tile = mw_map_tile(flat, i);
        const char *name = tile->meaning == MW_MEANING_LAVA ? "lava" : tile->name;

        found[i] = G_N_ELEMENTS(lights) - 1;
        while (found[i] >= 0 && g_strcmp0(lights[found[i]].name, name) != 0)
            found[i]--;
    }
    return found;
}

void
uvtt_write_lights(const UvttPlan *plan, UvttList *list)
{
    g_autofree int *found = find_lights(plan->flat);
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)plan->flat->layers->pdata[0])->cells);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x - plan->extent.x, it.y - plan->extent.y};
        int light = found[it.cell];

        if (light < 0 || (lights[light].is_field && !is_first_in_block(plan, at)))
            continue;
        uvtt_list_next(list);
        mw_sink_puts(list->sink, "{\"position\":");
        uvtt_write_point(list->sink, (gint64)at.x * SQUARE + SQUARE / 2,
                         (gint64)at.y * SQUARE + SQUARE / 2);
        mw_sink_printf(list->sink,
                       ",\"range\":%d,\"intensity\":1,\"color\":\"%s\",\"shadows\":true}",
                       lights[light].range, lights[light].color);
    }
}
