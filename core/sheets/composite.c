/* Draws a group's elements as the layers of one map, and each as a map of its own. */
#include "stages.h"

#include <math.h>

/* Every layer spans the whole composite, at two bytes or more a cell. */
#define MAX_CELLS (1 << 27)
#define GAP 1

/* A layer that only lists tiles. */
typedef struct {
    char *name;
    const GArray *tiles;
} Listing;

gboolean
element_allows_paths(const Element *element)
{
    for (guint i = 0; i < element->layers->len; i++)
        if (g_str_equal(((const ElementLayer *)element->layers->pdata[i])->type, "path"))
            return TRUE;
    return mw_json_peek_bool(element->item.values, "allowPathsInFreeSpace", FALSE);
}

static MwMap *
start_map(const char *name, MwTileset *const *tilesets, guint count)
{
    MwMap *map = mw_map_new(name);

    map->tile_width = tilesets[0]->tile_width;
    map->tile_height = tilesets[0]->tile_height;
    for (guint i = 0; i < count; i++) {
        MwTileset *tileset = mw_tileset_copy(tilesets[i]);
        g_autofree char *stem = mw_text_stem(tileset->image->path);

        mw_set_string(&tileset->name, stem);
        g_ptr_array_add(map->tilesets, tileset);
    }
    return map;
}

/* One element on its way into a map. */
typedef struct {
    const Element *element;
    MwMap *map;
    MwTileset *tileset;
    MwPoint at;
    /* What the names of its layers start with. */
    const char *prefix;
    /* A path layer only marks places, and gets this tile if it has a tileset. */
    MwTileset *path_tileset;
    int path_id;
} Stamp;

static MwLayer *
stamp_layer(const Stamp *stamp, const ElementLayer *from)
{
    const Element *element = stamp->element;
    g_autofree char *name = g_strconcat(stamp->prefix, from->type, NULL);
    MwLayer *layer = mw_map_add_layer(stamp->map, MW_LAYER_TILES, name);
    gboolean marks_path = stamp->path_tileset && g_str_equal(from->type, "path");
    g_autoptr(GList) names = json_object_get_members(from->properties);
    g_auto(MwGridIter) it = mw_grid_iter(from->tiles);

    while (mw_grid_next(&it)) {
        int id = tile_id((Tile){element->item.sheet, {it.x, it.y}});

        mw_grid_set(layer->cells, stamp->at.x + it.x - element->box.x,
                    stamp->at.y + it.y - element->box.y,
                    marks_path ? mw_map_art_cell(stamp->map, stamp->path_tileset, stamp->path_id)
                               : mw_map_art_cell(stamp->map, stamp->tileset, id));
    }
    for (GList *each = names; each; each = each->next)
        mw_properties_add(layer->properties, each->data, NULL,
                          json_node_copy(json_object_get_member(from->properties, each->data)));
    return layer;
}

/* Returns the copy of the element's first layer. A path lies under the rest, so that a mark on a
 * door does not hide it. */
static MwLayer *
stamp_element(const Stamp *stamp)
{
    GPtrArray *layers = stamp->map->layers;
    guint bottom = layers->len;
    MwLayer *first = NULL;

    for (guint i = 0; i < stamp->element->layers->len; i++) {
        const ElementLayer *from = stamp->element->layers->pdata[i];
        MwLayer *layer = stamp_layer(stamp, from);

        first = first ? first : layer;
        if (g_str_equal(from->type, "path"))
            g_ptr_array_insert(layers, (int)bottom,
                               g_ptr_array_steal_index(layers, layers->len - 1));
    }
    return first;
}

MwMap *
element_draw_map(const Group *group, const Element *element)
{
    MwMap *map = start_map(element->item.key, &element->item.sheet->tileset, 1);
    Tile path = picks_get(&group->picks, PICK_PATH, 0);
    Stamp stamp = {element, map, map->tilesets->pdata[0], .prefix = ""};

    map->width = element->box.width;
    map->height = element->box.height;
    if (path.sheet == element->item.sheet) {
        stamp.path_tileset = stamp.tileset;
        stamp.path_id = tile_id(path);
    }
    stamp_element(&stamp);
    return map;
}

static void
draw_element(Group *group, const Element *element, MwPoint at)
{
    JsonObject *values = element->item.values;
    g_autofree char *prefix = g_strconcat(element->item.key, "-", NULL);
    Tile path = picks_get(&group->picks, PICK_PATH, 0);
    const Stamp stamp = {
        element,
        group->map,
        group_tileset(group, (Tile){element->item.sheet}),
        at,
        prefix,
        path.sheet ? group_tileset(group, path) : NULL,
        path.sheet ? tile_id(path) : 0,
    };
    GPtrArray *properties = stamp_element(&stamp)->properties;

    mw_properties_add(properties, "quantity", NULL,
                      mw_json_int(mw_json_peek_int(values, "quantity", 0)));
    mw_properties_add(properties, "freeSpaceAround", NULL,
                      mw_json_int(mw_json_peek_int(values, "freeSpaceAround", 0)));
    mw_properties_add(properties, "allowPathsInFreeSpace", NULL,
                      mw_json_bool(element_allows_paths(element)));
    if (mw_json_peek_int(values, "mapCentered", 0))
        mw_properties_add(properties, "mapCentered", NULL,
                          mw_json_int(mw_json_peek_int(values, "mapCentered", 0)));
}

static void
draw_listing(Group *group, const Listing *listing, MwRect box)
{
    MwLayer *layer = mw_map_add_layer(group->map, MW_LAYER_TILES, listing->name);

    for (int i = 0; i < (int)listing->tiles->len; i++) {
        Tile tile = g_array_index(listing->tiles, Tile, i);

        mw_grid_set(layer->cells, box.x + i % box.width, box.y + i / box.width,
                    mw_map_art_cell(group->map, group_tileset(group, tile), tile_id(tile)));
    }
}

static void
add_listing(GArray *listings, const char *name, const char *key, const GArray *tiles)
{
    if (tiles->len)
        g_array_append_vals(listings, &(Listing){g_strconcat(name, key, NULL), tiles}, 1);
}

static void
listing_clear(gpointer data)
{
    g_free(((Listing *)data)->name);
}

/* Returns a new array of Listing. Reldens' optimizer drops a marked tile that no layer holds. */
static GArray *
gather_listings(const Group *group, const GArray *marked)
{
    GArray *listings = g_array_new(FALSE, FALSE, sizeof(Listing));

    g_array_set_clear_func(listings, listing_clear);
    add_listing(listings, "ground-variations", "", group->picks.of[PICK_GROUND_VARIATIONS]);
    add_listing(listings, "tileset-ref", "", marked);
    for (guint i = 0; i < group->spots->len; i++) {
        const Spot *spot = group->spots->pdata[i];

        add_listing(listings, "spot-layer-ground-variations-", spot->item.key,
                    spot->picks.of[PICK_FILL_VARIATIONS]);
    }
    return listings;
}

gboolean
group_draw_composite(Group *group, GError **error)
{
    group->map =
        start_map("composite", (MwTileset *const *)group->tilesets->pdata, group->tilesets->len);

    g_autoptr(GArray) marked = group_mark_picks(group);
    g_autoptr(GArray) listings = gather_listings(group, marked);
    guint count = group->elements->len;
    g_autofree MwRect *boxes = g_new0(MwRect, count + listings->len + 1);
    gint64 layers = listings->len;

    for (guint i = 0; i < count; i++) {
        boxes[i] = ((const Element *)group->elements->pdata[i])->box;
        layers += ((const Element *)group->elements->pdata[i])->layers->len;
    }
    for (guint i = 0; i < listings->len; i++) {
        int length = (int)g_array_index(listings, Listing, i).tiles->len;
        int width = (int)ceil(sqrt(length));

        boxes[count + i] = (MwRect){0, 0, width, (length + width - 1) / width};
    }

    MwRect all = shelf_pack(boxes, count + listings->len, GAP);

    if (layers * all.width * all.height > MAX_CELLS)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the composite would have %" G_GINT64_FORMAT " layers of %dx%d cells, and "
                       "the most is %d million in all; remove the elements that no map needs",
                       layers, all.width, all.height, MAX_CELLS / 1000000);
    group->map->width = MAX(1, all.width);
    group->map->height = MAX(1, all.height);
    for (guint i = 0; i < count; i++)
        draw_element(group, group->elements->pdata[i], (MwPoint){boxes[i].x, boxes[i].y});
    for (guint i = 0; i < listings->len; i++)
        draw_listing(group, &g_array_index(listings, Listing, i), boxes[count + i]);
    group_mark_animations(group);
    return TRUE;
}
