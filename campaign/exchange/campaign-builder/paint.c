/* Lays a node's tiles out as ours are: opaque ground, and all else in overlays above it. */
#include "builder.h"

#define MAX_STACK 16

typedef struct {
    BuilderNode *node;
    /* Of MwGrid, from the bottom. */
    GPtrArray *layers;
    /* The family that goes under a tile with no ground beside it. */
    const char *usual;
    /* The custom BuilderArt in use, and the set of their names. */
    GPtrArray *customs;
    GHashTable *defined;
} Painter;

/* Returns the family of the dry ground or the floor at a cell, or NULL. */
static const char *
ground_at(const BuilderNode *node, MwPoint at)
{
    const GPtrArray *stack = mw_rect_contains(node->bounds, at)
                                 ? node->tiles[(gsize)at.y * node->bounds.width + at.x]
                                 : NULL;
    const BuilderArt *base = stack ? stack->pdata[0] : NULL;

    return base && base->ground && !g_str_has_suffix(base->ground, "water") ? base->ground : NULL;
}

static const char *
commonest_ground(const BuilderNode *node, MwRect area, const char *fallback)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    guint most = 0;

    MW_FOR_CELLS (at, area) {
        const char *ground = ground_at(node, at);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, ground)) + 1;

        g_hash_table_insert(counts, (gpointer)ground, GUINT_TO_POINTER(count));
        if (ground && count > most) {
            most = count;
            fallback = ground;
        }
    }
    return fallback;
}

static const BuilderArt *
choose_ground(const Painter *painter, const BuilderArt *base, MwPoint at)
{
    MwRect around = mw_rect_grow((MwRect){at.x, at.y, 1, 1}, 1);

    return builder_ground(painter->node->builder,
                          g_str_has_prefix(base->name, "dock-pier-")
                              ? "water"
                              : commonest_ground(painter->node, around, painter->usual));
}

static MwGrid *
layer_at(const Painter *painter, guint height)
{
    MwCampaign *campaign = painter->node->builder->campaign;

    for (guint i = painter->layers->len; i <= height; i++) {
        g_autofree char *id = g_strdup_printf("%u", i + 1);
        g_autofree char *name = i ? g_strdup_printf("Overlay %u", i) : g_strdup("Ground");
        JsonObject *record = json_object_new();

        json_object_set_string_member(record, "name", name);
        json_object_set_int_member(record, "order", i);
        mw_campaign_put(campaign, MW_KEY(LAYERS, painter->node->id, id), record);
        g_ptr_array_add(painter->layers,
                        mw_campaign_plane(campaign, MW_KEY(PAINT, painter->node->id, id))->cells);
    }
    return painter->layers->pdata[height];
}

static void
paint_cell(const Painter *painter, const GPtrArray *stack, MwPoint at)
{
    Builder *builder = painter->node->builder;
    const BuilderArt *base = stack->pdata[0];
    guint height = !base || !base->opaque;

    if (base && !base->opaque)
        mw_grid_set(layer_at(painter, 0), at.x, at.y,
                    builder_art_cell(builder, choose_ground(painter, base, at), at));
    for (guint i = !base; i < stack->len; i++) {
        const BuilderArt *art = stack->pdata[i];

        mw_grid_set(layer_at(painter, height++), at.x, at.y, builder_art_cell(builder, art, at));
        if (art->custom && g_hash_table_add(painter->defined, art->name))
            g_ptr_array_add(painter->customs, (gpointer)art);
    }
}

gboolean
builder_paint(BuilderNode *node, GError **error)
{
    JsonObject *record = mw_campaign_get(node->builder->campaign, MW_KEY(NODES, node->id, ""));
    gboolean indoors = g_str_equal(mw_json_peek_string(record, "kind"), "interior");
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    g_autoptr(GPtrArray) customs = g_ptr_array_new();
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    const char *usual = commonest_ground(node, node->bounds, indoors ? "interior-floor" : "grass");
    Painter painter = {node, layers, usual, customs, defined};
    gsize position = 0;

    layer_at(&painter, 0);
    MW_FOR_CELLS (at, node->bounds) {
        const GPtrArray *stack = node->tiles[position++];

        if (stack && stack->len > MAX_STACK)
            return mw_fail(error, MW_ERROR_LIMIT, "tile %d,%d stacks %u images; the most is %d",
                           at.x, at.y, stack->len, MAX_STACK);
        if (stack)
            paint_cell(&painter, stack, at);
    }
    return builder_define_tiles(node->builder, node->id, customs, node->rest, error);
}
