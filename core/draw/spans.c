/* Which tile a cell's notes are about, and the cells that its art covers. */
#include "scene.h"

/* Larger spans are drawn at this size. */
#define MAX_SPAN 64

static int
compare_cells(gconstpointer a, gconstpointer b)
{
    MwPoint p = ((const MwNotedCell *)a)->at;
    MwPoint q = ((const MwNotedCell *)b)->at;

    return p.y != q.y ? p.y - q.y : p.x - q.x;
}

GArray *
mw_map_noted_cells(const MwMap *map, const char *member)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(MwNotedCell));
    g_autoptr(GList) names = map->cell_notes ? json_object_get_members(map->cell_notes) : NULL;

    for (GList *name = names; name; name = name->next) {
        MwNotedCell cell = {.notes = mw_json_peek_object(map->cell_notes, name->data)};

        if (mw_json_member(cell.notes, member) && mw_cell_parse(name->data, &cell.at))
            g_array_append_val(cells, cell);
    }
    g_array_sort(cells, compare_cells);
    return cells;
}

/* A piece that must meet its neighbours does, and so do fog and tokens, which mean nothing. */
static gboolean
keeps_its_size(const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);

    return mw_catalog_flag(known, "overlay") || (known && !tile->meaning);
}

const MwLayer *
mw_map_subject_layer(const MwMap *map, MwPoint at)
{
    const MwLayer *found = NULL;

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        MwCell cell = mw_grid_get(layer->cells, at.x, at.y);

        if (cell && mw_layer_is_shown(layer) && !(found && keeps_its_size(mw_map_tile(map, cell))))
            found = layer;
    }
    return found;
}

GArray *
mw_map_spans_within(const MwMap *map, MwRect extent, int *largest)
{
    g_autoptr(GArray) cells = mw_map_noted_cells(map, "span");
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(MwSpan));
    int most = MIN(MAX_SPAN, MIN(extent.width, extent.height));

    *largest = 1;
    for (guint i = 0; i < cells->len; i++) {
        const MwNotedCell *cell = &g_array_index(cells, MwNotedCell, i);
        int side = (int)CLAMP(mw_json_peek_int(cell->notes, "span", 1), 0, most);
        MwSpan span = {mw_map_subject_layer(map, cell->at), cell->at,
                       .area = {MIN(cell->at.x, extent.x + extent.width - side),
                                MIN(cell->at.y, extent.y + extent.height - side), side, side}};

        *largest = MAX(*largest, side);
        if (span.layer && side > 1)
            g_array_append_val(spans, span);
    }
    return spans;
}

GArray *
mw_map_spans(const MwMap *map)
{
    return mw_map_spans_within(map, map->cell_notes ? mw_map_extent(map) : (MwRect){0}, &(int){0});
}
