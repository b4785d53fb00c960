/* Makes the skinned map, stage by stage. */
#include "skinning.h"

#include <mapwright/validate.h>

static void
skinning_clear(Skinning *skinning)
{
    g_clear_pointer(&skinning->map, mw_map_free);
    g_clear_pointer(&skinning->rules, mw_map_free);
    g_clear_pointer(&skinning->coats, g_ptr_array_unref);
    g_clear_pointer(&skinning->sheet, mw_made_sheet_free);
    g_clear_pointer(&skinning->copies, g_hash_table_unref);
    g_clear_pointer(&skinning->standing, g_hash_table_unref);
    g_clear_pointer(&skinning->tops, mw_grid_free);
    g_free(skinning->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Skinning, skinning_clear)

/* No art spans cells any longer, so those notes go. */
static void
remove_spans(MwMap *map)
{
    g_autoptr(GArray) spanning = mw_map_noted_cells(map, "span");
    g_autoptr(JsonObject) shared = spanning->len ? g_steal_pointer(&map->cell_notes) : NULL;

    if (shared)
        map->cell_notes = mw_json_clone(shared);
    for (guint i = 0; i < spanning->len; i++) {
        const MwNotedCell *cell = &g_array_index(spanning, MwNotedCell, i);
        g_autofree char *name = g_strdup_printf("%d,%d", cell->at.x, cell->at.y);
        JsonObject *notes = mw_json_clone(cell->notes);

        json_object_remove_member(notes, "span");
        json_object_set_object_member(map->cell_notes, name, notes);
    }
}

/* Begins the map with all that its source has beyond tiles. */
static gboolean
begin_map(Skinning *skinning, GError **error)
{
    const MwMap *source = skinning->source;
    const GPtrArray *tilesets = skinning->skin->source->tilesets;
    MwMap *map = skinning->map = mw_map_new(source->name);
    g_autoptr(JsonObject) notes = mw_map_write_notes(source);

    map->title = g_strdup(source->title);
    /* A glyph map states no size, and an engine needs one. */
    map->width = skinning->area.x || skinning->area.y ? source->width : skinning->area.width;
    map->height = skinning->area.x || skinning->area.y ? source->height : skinning->area.height;
    mw_map_set_projection(map, &skinning->skin->projection);
    mw_properties_copy(map->properties, source->properties);
    if (!mw_map_read_notes(map, notes, error))
        return FALSE;
    map->setting = skinning->indoors ? MW_SETTING_INDOOR : MW_SETTING_OPEN_AIR;
    remove_spans(map);
    for (guint i = 0; i < tilesets->len; i++)
        if (((const MwTileset *)tilesets->pdata[i])->terrains->len)
            mw_skin_tileset(skinning, tilesets->pdata[i]);
    return TRUE;
}

static void
copy_object(Skinning *skinning, const MwObject *source, MwLayer *layer)
{
    const MwMap *map = skinning->map;
    /* Tiled measures both axes of an isometric map by the height of its cells. */
    double across = (double)(map->orientation ? map->tile_height : map->tile_width) /
                    (skinning->source->orientation ? skinning->source->tile_height
                                                   : skinning->source->tile_width);
    double down = (double)map->tile_height / skinning->source->tile_height;
    const MwTile *tile = mw_map_tile(skinning->source, source->cell);
    MwObject *object = mw_layer_add_object(layer);

    *object = (MwObject){.x = source->x * across,
                         .y = source->y * down,
                         .width = source->width * across,
                         .height = source->height * down,
                         .points = source->points ? g_array_copy(source->points) : NULL,
                         .closed = source->closed,
                         .carried = source->carried ? mw_json_clone(source->carried) : NULL};
    for (guint i = 0; object->points && i < object->points->len; i++)
        g_array_index(object->points, double, i) *= i % 2 ? down : across;
    if (tile->tileset)
        object->cell =
            (source->cell & MW_CELL_FLAGS) |
            mw_map_art_cell(skinning->map, mw_skin_tileset(skinning, tile->tileset), tile->art);
}

/* A user's objects stay over the same cells. */
static void
copy_objects(Skinning *skinning)
{
    for (guint i = 0; i < skinning->source->layers->len; i++) {
        const MwLayer *source = skinning->source->layers->pdata[i];

        if (source->kind != MW_LAYER_OBJECTS)
            continue;

        MwLayer *layer = mw_map_add_layer(skinning->map, MW_LAYER_OBJECTS, source->name);

        layer->visible = mw_layer_is_shown(source);
        layer->carried = source->carried ? mw_json_clone(source->carried) : NULL;
        mw_properties_copy(layer->properties, source->properties);
        for (guint j = 0; j < source->objects->len; j++)
            copy_object(skinning, source->objects->pdata[j], layer);
    }
}

static gboolean
check_map(const MwMap *map, MwRect area, GError **error)
{
    MwProjection projection = mw_map_projection(map);

    if (mw_projection_is_staggered(&projection))
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "terrains cannot be laid on a staggered or hex map");
    if ((gint64)area.width * area.height > MW_MAX_SKINNED_CELLS)
        return mw_fail(error, MW_ERROR_LIMIT, "the map is %dx%d; terrains cover at most %d cells",
                       area.width, area.height, MW_MAX_SKINNED_CELLS);
    return TRUE;
}

static gboolean
has_ground(const Skinning *skinning)
{
    for (int i = 1; i < SKIN_MAX_KINDS; i++)
        if (skinning->counts[i])
            return TRUE;
    return FALSE;
}

MwMap *
mw_terrain_skin_apply(MwTerrainSkin *skin, const MwMap *map, const MwGrid *secret, GError **error)
{
    g_auto(Skinning) skinning = {skin, map, .area = mw_map_extent(map)};

    if (!check_map(map, skinning.area, error))
        return NULL;
    skinning.rules = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    skinning.indoors = mw_map_guess_setting(map) == MW_SETTING_INDOOR;
    /* A map is skinned alike when it is generated and when it is read again. */
    skinning.seed = g_str_hash(map->title ? map->title : "");
    skinning.sheet = mw_made_sheet_new();
    skinning.copies = g_hash_table_new(NULL, NULL);
    skinning.standing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    skinning.tops = mw_grid_new();
    mw_skin_survey(&skinning, secret);
    if (!has_ground(&skinning) && skinning.rules->palette->len > 1)
        return mw_fail_null(
            error, MW_ERROR_UNSUPPORTED,
            "the map has no ground to lay terrains on; give its tiles a \"meaning\" "
            "property such as ground, water or wall");
    if (!mw_skin_match(&skinning, error) || !begin_map(&skinning, error))
        return NULL;
    mw_skin_lay_terrains(&skinning);
    mw_skin_lay_patches(&skinning);
    mw_skin_strew(&skinning);
    mw_skin_lay_things(&skinning);
    mw_skin_lay_tops(&skinning);
    mw_skin_mark_meanings(&skinning);
    copy_objects(&skinning);
    return mw_made_finish(&skinning, error) ? g_steal_pointer(&skinning.map) : NULL;
}
