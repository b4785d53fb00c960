/* Lays tiles on a node. A cell's stack is its tiles on the layers that are visible and not locked.
 */
#pragma once

#include "core/draw/joining.h"
#include "ops.h"

typedef struct {
    MwNode *node;
    /* The one layer to work on, or NULL for the stack. */
    MwSlot *only;
    gboolean overlay;
    MwCell cell;
    /* What it draws, if it picks the pieces itself. */
    const MwFamily *family;
    /* The cells whose span goes if they are painted over, or NULL. */
    MwGrid *spans;
    /* The cells that it has touched, or NULL unless they are to be joined. */
    MwGrid *changed;
} MwBrush;

void mw_brush_clear(MwBrush *brush);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MwBrush, mw_brush_clear)

/* Sets a brush up from the op's `tile`, `layer`, `overlay`, `flips` and `join`. */
gboolean mw_brush_take(MwBrush *brush, const MwEdit *edit, GError **error);

/* Has it paint a tile or a family. With `join`, a piece stands for its family. */
gboolean mw_brush_choose(MwBrush *brush, const char *name, gboolean join, GError **error);

/* Returns whether it draws a road, a roof or the like, which lies over the ground. */
gboolean mw_brush_draws_way(const MwBrush *brush);

/* Makes it remove the spans that it paints over. */
void mw_brush_gather_spans(MwBrush *brush);

/* Returns the index of the lowest layer from `index` up that is in the stack, and would not give a
 * tile its own meaning. One is added if need be. */
guint mw_node_find_plain_layer(MwNode *node, guint index);

/* Returns one more than the index of the top of a cell's stack; 0 if it is empty. */
guint mw_node_measure_stack(const MwNode *node, MwPoint at);

/* Paints a cell, or without a tile erases it. */
void mw_brush_paint(const MwBrush *brush, MwPoint at);

void mw_brush_clear_stack(const MwBrush *brush, MwPoint at);

/* Fits the pieces on and around what it has touched, if it joins. */
gboolean mw_brush_join(const MwBrush *brush, MwEdit *edit, GError **error);

/* Returns the tile's cell, or 0. */
MwCell mw_node_find_tile(MwNode *node, const char *name, GError **error);

/* Returns whether a name is SHEET:ID for one of the node's tilesets. */
gboolean mw_node_has_sheet_tile(const MwNode *node, const char *name);

static inline gboolean
mw_layer_in_stack(const MwNodeLayer *layer)
{
    return layer->holds_tiles && layer->shown && !layer->locked;
}
