/* Wang sets, and the two forms that terrains had before Tiled 1.5. */
#include "tiled.h"

static guint8
color_at(JsonArray *list, guint index, int offset)
{
    gint64 color = -offset;

    if (index < mw_json_length(list))
        mw_json_to_int(json_array_get_element(list, index), &color);
    return CLAMP(color, -offset, G_MAXUINT8 - offset) + offset;
}

/* Edges and corners had a list of colours each. Joins them, and stores how far that moves the
 * corners' numbers. */
static void
join_old_colors(MwFields *fields, JsonArray **colors, int *shift)
{
    g_autoptr(JsonArray) edges = NULL;
    g_autoptr(JsonArray) corners = NULL;

    mw_fields_objects(fields, "edgecolors", &edges);
    mw_fields_objects(fields, "cornercolors", &corners);
    if (fields->failed || *colors || (!edges && !corners))
        return;
    *shift = (int)mw_json_length(edges);
    *colors = edges ? json_array_ref(edges) : json_array_new();
    for (guint i = 0; i < mw_json_length(corners); i++)
        json_array_add_element(*colors, json_array_dup_element(corners, i));
    json_object_set_string_member(fields->object, "type",
                                  !mw_json_length(corners) ? "edge"
                                  : *shift                 ? "mixed"
                                                           : "corner");
}

/* Before 1.5 a set listed a tile again for each way that it could be flipped, with the colours that
 * it then has. Those are not the tile's own. */
static gboolean
is_flipped(JsonObject *tile)
{
    return mw_json_peek_bool(tile, "hflip", FALSE) || mw_json_peek_bool(tile, "vflip", FALSE) ||
           mw_json_peek_bool(tile, "dflip", FALSE);
}

static gboolean
read_terrain(Reader *reader, MwTerrain *terrain, JsonObject *entry, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autoptr(JsonArray) colors = NULL;
    g_autoptr(JsonArray) tiles = NULL;
    int shift = 0;

    mw_fields_string(&fields, "name", &terrain->name);
    mw_fields_int(&fields, "tile", -1, MW_MAX_TILE_ID, &terrain->icon);
    mw_fields_objects(&fields, "colors", &colors);
    mw_fields_objects(&fields, "wangtiles", &tiles);
    join_old_colors(&fields, &colors, &shift);
    for (guint i = 0; i < mw_json_length(colors); i++) {
        int icon = -1;

        fields.object = json_array_get_object_element(colors, i);
        mw_fields_int(&fields, "tile", -1, MW_MAX_TILE_ID, &icon);
        if (fields.failed || !tiled_normalise_properties(reader, fields.object, error) ||
            !tiled_normalise_values(fields.object, (const char *const[]){"probability", NULL},
                                    error))
            return mw_fail_in(error, "colors[%u]: ", i);
        g_array_append_val(terrain->color_icons, icon);
    }
    for (guint i = 0; i < mw_json_length(tiles); i++) {
        g_autoptr(JsonArray) slots = NULL;
        MwTerrainTile tile = {0};

        fields.object = json_array_get_object_element(tiles, i);
        mw_fields_int(&fields, "tileid", 0, MW_MAX_TILE_ID, &tile.tile);
        mw_fields_array(&fields, "wangid", &slots);
        for (guint slot = 0; slot < G_N_ELEMENTS(tile.colors); slot++) {
            guint8 color = color_at(slots, slot, 0);

            tile.colors[slot] = color && slot % 2 ? MIN(color + shift, G_MAXUINT8) : color;
        }
        if (!is_flipped(fields.object))
            g_array_append_val(terrain->tiles, tile);
    }
    if (fields.failed || !tiled_normalise_properties(reader, entry, error))
        return FALSE;
    if (colors)
        json_object_set_array_member(entry, "colors", g_steal_pointer(&colors));
    mw_carry(&terrain->carried, TILED_FAMILY, entry);
    return TRUE;
}

/* Takes the `terrain` out of what each tile carries. */
static void
gather_old_corners(MwTileset *tileset, MwTerrain *terrain)
{
    /* Top left, top right, bottom left, bottom right. */
    static const int slots[] = {7, 1, 5, 3};
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

    for (guint i = 0; i < infos->len; i++) {
        const MwTileInfo *info = infos->pdata[i];
        JsonObject *rest = mw_json_peek_object(info->carried, TILED_FAMILY);
        JsonArray *corners = mw_json_peek_array(rest, "terrain");
        MwTerrainTile tile = {.tile = info->id};

        if (!corners)
            continue;
        for (guint j = 0; j < G_N_ELEMENTS(slots); j++)
            tile.colors[slots[j]] = color_at(corners, j, 1);
        g_array_append_val(terrain->tiles, tile);
        json_object_remove_member(rest, "terrain");
    }
}

gboolean
tiled_read_terrains(Reader *reader, JsonObject *entry, MwTileset *tileset, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autoptr(JsonArray) sets = NULL;
    g_autoptr(JsonArray) old = NULL;

    mw_fields_objects(&fields, "wangsets", &sets);
    mw_fields_objects(&fields, "terrains", &old);
    if (fields.failed)
        return FALSE;
    for (guint i = 0; i < mw_json_length(sets); i++)
        if (!read_terrain(reader, mw_tileset_add_terrain(tileset, ""),
                          json_array_get_object_element(sets, i), error))
            return mw_fail_in(error, "wangsets[%u]: ", i);
    if (mw_json_length(old) == 0)
        return TRUE;

    /* As Tiled itself converts them: the colours of one corner set. */
    g_autoptr(JsonObject) set = json_object_new();
    MwTerrain *terrain = mw_tileset_add_terrain(tileset, "Terrains");

    json_object_set_string_member(set, "type", "corner");
    json_object_set_array_member(set, "colors", g_steal_pointer(&old));
    gather_old_corners(tileset, terrain);
    return read_terrain(reader, terrain, set, error) || mw_fail_in(error, "terrains: ");
}
