/* The files that options name, and a kit from one sheet and a Tiled map for each element. */
#include "kit.h"

#include <mapwright/codec.h>

#include <string.h>

char *
kit_resolve(MwJob *job, JsonObject *options, const char *name)
{
    g_autofree char *beside =
        g_build_filename(mw_json_peek_string(options, "rootFolder"), "options", NULL);

    return mw_job_resolve(job, beside, name);
}

static gboolean
read_annotation(MwTileset *tileset, JsonObject *entry, GError **error)
{
    g_autoptr(JsonObject) rest = mw_json_clone(entry);
    g_autoptr(JsonArray) properties = NULL;
    g_autoptr(JsonArray) frames = NULL;
    MwFields fields = {.object = rest, .error = error};
    int id = -1;

    mw_fields_int(&fields, "id", 0, tileset->tile_count - 1, &id);
    mw_fields_objects(&fields, "properties", &properties);
    mw_fields_objects(&fields, "animation", &frames);
    if (fields.failed || id < 0)
        return !fields.failed && mw_json_mismatch(error, "id", NULL, "a tile of the sheet");

    MwTileInfo *info = mw_tileset_info(tileset, id);

    mw_carry(&info->carried, "tiled", rest);
    for (guint i = 0; i < mw_json_length(properties); i++) {
        JsonObject *property = json_array_get_object_element(properties, i);

        if (!mw_json_peek_string(property, "name") || !mw_json_member(property, "value"))
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "a property needs a name and a value");
        mw_properties_add(info->properties, mw_json_peek_string(property, "name"),
                          mw_json_peek_string(property, "type"),
                          json_node_copy(mw_json_member(property, "value")));
    }
    for (guint i = 0; i < mw_json_length(frames); i++) {
        g_autoptr(JsonObject) given = mw_json_clone(json_array_get_object_element(frames, i));
        MwFrame frame = {.tile = id};

        fields.object = given;
        mw_fields_int(&fields, "tileid", 0, tileset->tile_count - 1, &frame.tile);
        mw_fields_int(&fields, "duration", 0, G_MAXINT, &frame.milliseconds);
        g_array_append_val(info->frames, frame);
    }
    return !fields.failed;
}

static void
check_figures(const Kit *kit, MwJob *job, const MwTileset *tileset)
{
    const struct {
        const char *name;
        int real;
    } figures[] = {
        {"imageWidth", tileset->image_width},
        {"imageHeight", tileset->image_height},
        {"columns", tileset->columns},
        {"tileCount", tileset->tile_count},
    };

    for (guint i = 0; i < G_N_ELEMENTS(figures); i++) {
        int stated = option_int(kit->options, figures[i].name);

        if (stated && stated != figures[i].real)
            mw_job_warn(job, "%s is %d, but %s gives %d, which was used", figures[i].name, stated,
                        kit->path, figures[i].real);
    }
}

static gboolean
read_sheet(Kit *kit, MwJob *job, GError **error)
{
    const char *name = option_text(kit->options, "tileSheetPath");
    const char *copy = option_text(kit->options, "tileSheetName");
    JsonArray *tiles = mw_json_peek_array(kit->options, "tiles");
    int side = option_int(kit->options, "tileSize");

    if (!name || !side)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "layerElementsFiles needs %s",
                       name ? "tileSize" : "tileSheetPath");
    kit->path = kit_resolve(job, kit->options, name);

    g_autoptr(MwImage) image = mw_image_new_for_path(kit->path);
    g_autofree char *stem = mw_text_stem(copy ? copy : kit->path);
    MwTileset *tileset = mw_tileset_new(stem, side, side);

    kit->map = mw_map_new(NULL);
    kit->map->tile_width = kit->map->tile_height = side;
    g_ptr_array_add(kit->map->tilesets, tileset);
    if (!mw_job_decode(job, image, error))
        return FALSE;
    /* The bytes are in hand, so from here on the path only names the copy. */
    if (copy) {
        g_free(image->path);
        image->path =
            g_strconcat(stem, ".", mw_image_format_extension(mw_image_format(image->bytes)), NULL);
    }
    tileset->first_gid = 1;
    tileset->margin = option_int(kit->options, "margin");
    tileset->spacing = option_int(kit->options, "spacing");
    mw_tileset_set_sheet(tileset, image);
    check_figures(kit, job, tileset);
    for (guint i = 0; i < mw_json_length(tiles); i++)
        if (!read_annotation(tileset, json_array_get_object_element(tiles, i), error))
            return mw_fail_in(error, "tiles[%u]: ", i);
    return TRUE;
}

static gboolean
copy_layer(Kit *kit, Stamp *stamp, const MwMap *file, const MwLayer *source, GError **error)
{
    g_autofree char *prefix = g_strconcat(stamp->name, "-", NULL);
    g_autofree char *name =
        g_strconcat(g_str_has_prefix(source->name, prefix) ? "" : prefix, source->name, NULL);
    MwLayer *layer = mw_map_add_layer(kit->map, MW_LAYER_TILES, name);
    MwTileset *sheet = kit->map->tilesets->pdata[0];
    g_auto(MwGridIter) it = mw_grid_iter(source->cells);

    layer->meaning = source->meaning;
    layer->opacity = source->opacity;
    layer->tint = source->tint;
    mw_properties_copy(layer->properties, source->properties);
    while (mw_grid_next(&it)) {
        const MwTile *tile = mw_map_tile(file, it.cell);
        int id = tile->tileset ? MAX(tile->tileset->first_gid, 1) - 1 + tile->art : -1;

        if (id < 0 || id >= sheet->tile_count)
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "layer \"%s\": cell %d,%d is not one of the %d tiles of %s",
                           source->name, it.x, it.y, sheet->tile_count, kit->path);
        mw_grid_set(layer->cells, it.x, it.y,
                    mw_map_art_cell(kit->map, sheet, id) | (it.cell & MW_CELL_FLAGS));
    }
    stamp_add_part(stamp, kit, layer);
    return TRUE;
}

static gboolean
read_element(Kit *kit, MwJob *job, const char *key, const char *name, GError **error)
{
    g_autofree char *path = kit_resolve(job, kit->options, name);
    g_autoptr(MwMap) file = mw_job_load(job, path, error);
    Stamp *stamp = kit_add_stamp(kit, key);

    for (guint i = 0; file && i < file->layers->len; i++) {
        const MwLayer *layer = file->layers->pdata[i];

        if (layer->kind == MW_LAYER_TILES && mw_layer_is_shown(layer) &&
            !copy_layer(kit, stamp, file, layer, error))
            return mw_fail_in(error, "%s: ", path);
    }
    return file != NULL;
}

gboolean
kit_read_files(Kit *kit, MwJob *job, GError **error)
{
    JsonObject *files = mw_json_peek_object(kit->options, "layerElementsFiles");
    g_autoptr(GList) keys = json_object_get_members(files);

    if (!read_sheet(kit, job, error))
        return FALSE;
    for (GList *key = keys; key; key = key->next)
        if (!read_element(kit, job, key->data, mw_json_peek_string(files, key->data), error))
            return FALSE;
    return TRUE;
}
