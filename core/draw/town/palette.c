/* Reads data/art/town.json, and finds the land that a town is built on. */
#include "palette.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

typedef struct {
    JsonObject *source;
    GArray *lands;
    /* Of Paint, and of Tones, by name. */
    GHashTable *surfaces, *tones;
} Palette;

static void
read_land(JsonObject *all G_GNUC_UNUSED, const char *name, JsonNode *node, gpointer lands)
{
    JsonObject *entry = json_node_get_object(node);
    const char *stone = mw_json_peek_string(entry, "stone");
    const char *spires = mw_json_peek_string(entry, "spires");
    Land land = {mw_paint_read(name, entry),
                 mw_json_peek_array(entry, "tiles"),
                 mw_json_peek_string(entry, "leaves"),
                 mw_json_peek_string(entry, "tree"),
                 stone ? stone : "stone",
                 spires ? spires : "slate",
                 mw_json_peek_number(entry, "trees", 0),
                 mw_json_peek_bool(entry, "open", FALSE),
                 mw_json_peek_bool(entry, "snowy", FALSE)};

    g_array_append_val(lands, land);
}

static void
read_surface(JsonObject *all G_GNUC_UNUSED, const char *name, JsonNode *node, gpointer surfaces)
{
    Paint paint = mw_paint_read(name, json_node_get_object(node));

    g_hash_table_insert(surfaces, (gpointer)name, g_memdup2(&paint, sizeof paint));
}

static void
read_tones(JsonObject *all G_GNUC_UNUSED, const char *name, JsonNode *node, gpointer table)
{
    JsonObject *entry = json_node_get_object(node);
    Tones *tones = g_new0(Tones, 1);

    mw_color_parse(mw_json_peek_string(entry, "dark"), &tones->dark);
    mw_color_parse(mw_json_peek_string(entry, "color"), &tones->color);
    mw_color_parse(mw_json_peek_string(entry, "light"), &tones->light);
    g_hash_table_insert(table, (gpointer)name, tones);
}

static gpointer
load_palette(gpointer unused G_GNUC_UNUSED)
{
    static const char *const toned[] = {"roofs", "fields", "things"};
    static Palette palette;
    JsonObject *source = mw_resource_json("art/town.json");

    palette = (Palette){source, g_array_new(FALSE, FALSE, sizeof(Land)),
                        g_hash_table_new(g_str_hash, g_str_equal),
                        g_hash_table_new(g_str_hash, g_str_equal)};
    json_object_foreach_member(mw_json_peek_object(source, "lands"), read_land, palette.lands);
    json_object_foreach_member(mw_json_peek_object(source, "surfaces"), read_surface,
                               palette.surfaces);
    for (guint i = 0; i < G_N_ELEMENTS(toned); i++)
        json_object_foreach_member(mw_json_peek_object(source, toned[i]), read_tones,
                                   palette.tones);
    return &palette;
}

static const Palette *
palette(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_palette, NULL);
}

const GArray *
mw_town_lands(void)
{
    return palette()->lands;
}

int
mw_town_land_of(const MwCatalogTile *tile)
{
    for (guint i = 0; tile && i < mw_town_lands()->len; i++)
        for (guint j = 0; j < mw_json_length(town_land(i)->tiles); j++)
            if (g_str_equal(json_array_get_string_element(town_land(i)->tiles, j), tile->family))
                return (int)i;
    return -1;
}

const Paint *
mw_town_surface(const char *name)
{
    return g_hash_table_lookup(palette()->surfaces, name);
}

Tones
mw_town_tones(const char *name)
{
    const Tones *tones = g_hash_table_lookup(palette()->tones, name);

    g_return_val_if_fail(tones != NULL, (Tones){0});
    return *tones;
}

JsonObject *
mw_town_kind(const char *name)
{
    return mw_json_peek_object(mw_json_peek_object(palette()->source, "kinds"), name);
}

guint
mw_town_climate_find(const MwScene *scene)
{
    g_autofree gsize *tiles = g_new0(gsize, scene->map->palette->len);
    g_autofree gsize *lands = g_new0(gsize, mw_town_lands()->len);
    guint most = 0;

    for (guint i = 0; i < scene->own_layers; i++) {
        g_auto(MwGridIter) it = mw_grid_iter(scene_layer(scene, i)->source->cells);

        while (mw_grid_next(&it))
            tiles[MW_CELL_INDEX(it.cell)]++;
    }
    for (MwCell cell = 1; cell < scene->map->palette->len; cell++) {
        int land = tiles[cell] ? mw_town_land_of(scene->sprites[cell].built_in) : -1;

        if (land >= 0 && town_land((guint)land)->open)
            lands[land] += tiles[cell];
    }
    for (guint i = 1; i < mw_town_lands()->len; i++)
        if (lands[i] > lands[most])
            most = i;
    return most;
}
