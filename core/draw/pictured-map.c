/* A map as its picture shows it: with doors as they stand, and with or without the key's marks. */
#include <mapwright/draw.h>

struct MwPicturedMap {
    /* It has its own palette and stage, and borrows all else. */
    MwMap map;
    /* Holds the tiles that show features. */
    MwMap *tiles;
};

/* Returns a new reference to what anyone may see of a feature, or NULL. */
static JsonObject *
without_marks(JsonObject *feature, gboolean with_lines)
{
    static const char *const kept[] = {"id", "kind", "x", "y", "points", "type", "state"};

    if (mw_feature_is_line(feature) && !with_lines)
        return NULL;
    if (mw_feature_kind(feature) != MW_FEATURE_DOOR)
        return mw_feature_is_line(feature) || mw_json_peek_bool(feature, "found", FALSE)
                   ? json_object_ref(feature)
                   : NULL;

    JsonObject *door = json_object_new();

    for (guint i = 0; i < G_N_ELEMENTS(kept); i++)
        mw_json_copy_member(door, feature, kept[i]);
    if (mw_feature_says(door, "state", "locked"))
        json_object_set_string_member(door, "state", "closed");
    return door;
}

static void
take_play(MwStage *stage, const MwStage *play)
{
    g_auto(MwGridIter) it = mw_grid_iter(play->remembered->cells);

    stage->known = play->known;
    stage->fog = play->fog;
    stage->exits = play->exits;
    stage->tokens = play->tokens;
    stage->remembered->opacity = play->remembered->opacity;
    while (mw_grid_next(&it))
        mw_grid_set(stage->remembered->cells, it.x, it.y, it.cell);
    for (guint i = 0; i < play->names->len; i++) {
        MwTokenName token = g_array_index(play->names, MwTokenName, i);

        token.name = g_strdup(token.name);
        g_array_append_val(stage->names, token);
    }
}

static void
show_features(MwPicturedMap *pictured, const GPtrArray *features)
{
    MwMap *map = &pictured->map;
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(MwRect));
    g_autofree MwCell *cells = g_new(MwCell, g_strv_length((char **)mw_feature_tile_names));
    MwRect extent = mw_map_extent(map);

    for (guint i = 0; mw_feature_tile_names[i]; i++) {
        cells[i] = map->palette->len;
        g_ptr_array_add(map->palette,
                        mw_map_tile(pictured->tiles,
                                    mw_map_named_cell(pictured->tiles, mw_feature_tile_names[i])));
    }
    g_array_append_val(areas, extent);
    mw_stage_show_features(map, areas, features, cells);
}

MwPicturedMap *
mw_pictured_map_new(const MwMap *map, gboolean with_key)
{
    MwPicturedMap *pictured = g_new(MwPicturedMap, 1);
    const MwStage *play = map->stage && map->stage->pictured ? map->stage : NULL;
    MwStage *stage = mw_stage_new();
    g_autoptr(GPtrArray) features =
        g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    /* Players have only what they may see, and a stage that is not pictured has what they may not.
     */
    gboolean whole = play && play->known ? TRUE : with_key && (play || !map->stage);

    *pictured = (MwPicturedMap){*map, mw_map_new("")};
    pictured->map.palette = g_ptr_array_new();
    g_ptr_array_extend(pictured->map.palette, map->palette, NULL, NULL);
    pictured->map.stage = stage;
    if (play)
        take_play(stage, play);
    for (guint i = 0; i < map->features->len; i++) {
        JsonObject *feature = map->features->pdata[i];
        JsonObject *shown = whole ? json_object_ref(feature) : without_marks(feature, play != NULL);

        if (shown)
            g_ptr_array_add(features, shown);
        if (whole && !stage->known && mw_feature_kind(feature) == MW_FEATURE_ROOM)
            g_ptr_array_add(stage->rooms, json_object_ref(feature));
    }
    show_features(pictured, features);
    if (!whole) {
        mw_grid_free(stage->layers[MW_STAGE_SECRETS]->cells);
        stage->layers[MW_STAGE_SECRETS]->cells = mw_grid_new();
    }
    return pictured;
}

const MwMap *
mw_pictured_map_get(const MwPicturedMap *pictured)
{
    return &pictured->map;
}

void
mw_pictured_map_free(MwPicturedMap *pictured)
{
    mw_stage_free(pictured->map.stage);
    g_ptr_array_unref(pictured->map.palette);
    mw_map_free(pictured->tiles);
    g_free(pictured);
}
