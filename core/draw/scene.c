/* Runs the stages that lay a map out. */
#include "atlas/atlas.h"
#include "hex/hex.h"
#include "pictures.h"
#include "projected/projected.h"

#include <string.h>

static void
layer_clear(gpointer layer)
{
    g_array_unref(((TileLayer *)layer)->large_tiles);
    mw_grid_free(((TileLayer *)layer)->covered);
}

static void
group_free(gpointer data)
{
    Group *group = data;

    g_clear_pointer(&group->loops, g_ptr_array_unref);
    g_clear_pointer(&group->edge, g_array_unref);
    g_clear_pointer(&group->rim, g_array_unref);
    g_clear_pointer(&group->glow, g_array_unref);
    g_free(group);
}

/* Returns the cell of the tile that stands for a meaning, or 0. */
static MwCell
find_stand_in(const MwScene *scene, MwMeaning meaning)
{
    for (MwCell cell = scene->map->palette->len - 1; meaning && cell > 0; cell--)
        if (g_strcmp0(scene->sprites[cell].name, mw_meaning_tile(meaning)) == 0)
            return cell;
    return 0;
}

static void
add_layer(MwScene *scene, const MwLayer *source, gboolean glyphs, gboolean above_fog)
{
    TileLayer layer = {source, 1, g_array_new(FALSE, FALSE, sizeof(LargeTile)), mw_grid_new(),
                       .above_fog = above_fog};

    layer.stand_in = glyphs ? find_stand_in(scene, source->meaning) : 0;
    for (; source; source = source->parent)
        layer.opacity *= CLAMP(source->opacity, 0, 1);
    g_array_append_val(scene->layers, layer);
}

static void
add_own_layers(MwScene *scene, gboolean glyphs, gboolean above_fog)
{
    const MwStage *stage = scene->stage;

    for (guint i = 0; i < scene->map->layers->len; i++) {
        const MwLayer *source = scene->map->layers->pdata[i];
        gboolean is_above = stage && (source == stage->exits || source == stage->tokens);

        if (mw_layer_is_shown(source) && mw_grid_count(source->cells) && is_above == above_fog &&
            !(stage && source == stage->fog))
            add_layer(scene, source, glyphs, above_fog);
    }
}

/* A stage's layers count even while they are empty, since they may be filled for each list. */
static void
find_layers(MwScene *scene, gboolean glyphs)
{
    g_array_set_size(scene->layers, 0);
    add_own_layers(scene, glyphs, FALSE);
    scene->own_layers = scene->layers->len;
    for (int i = 0; scene->stage && i < MW_STAGE_LAYERS; i++)
        add_layer(scene, scene->stage->layers[i], FALSE, FALSE);
    add_own_layers(scene, glyphs, TRUE);
}

/* Either way round, since a tile may be turned. */
static int
reach_of(const MwSprite *sprite)
{
    MwRectF box = sprite->box;
    double side = MAX(box.height, box.width * sprite->aspect);
    double down = ceil(side + fabs(box.y + box.height - 1));
    double across = ceil(MAX(box.width, box.height / sprite->aspect) + fabs(box.x));

    return (int)MIN(MAX(down, across) - 1, MW_MAX_COORDINATE / 4.0);
}

/* Returns whether the map is made of built-in tiles, and is no picture with a few on it. */
static gboolean
has_built_in_tiles(const MwScene *scene)
{
    if (mw_scene_has_picture(scene))
        return FALSE;
    for (MwCell cell = 1; cell < scene->map->palette->len; cell++)
        if (scene->sprites[cell].built_in && scene->sprites[cell].built_in->meaning &&
            scene->sprites[cell].built_in->meaning != MW_MEANING_FEATURE)
            return TRUE;
    return FALSE;
}

void
mw_scene_update_tiles(MwScene *scene, const MwSprite *sprites, gboolean glyphs)
{
    g_autoptr(GArray) spans = mw_map_spans_within(scene->map, scene->extent, &scene->largest_span);

    if (scene->projected)
        g_array_set_size(spans, 0);
    else if (scene->stage && scene->stage->known && scene->map->setting != MW_SETTING_INDOOR)
        mw_landmark_spans_add(scene, spans);
    scene->given_sprites = sprites;
    scene->glyphs = glyphs;
    g_clear_pointer(&scene->ink_sprites, g_free);
    if (scene->options.ink)
        sprites = scene->ink_sprites = mw_ink_sprites_new(scene->map, sprites);
    scene->sprites = sprites;
    scene->reach = 0;
    for (MwCell cell = 1; cell < scene->map->palette->len; cell++)
        if (sprites[cell].used)
            scene->reach = MAX(scene->reach, reach_of(&sprites[cell]));
    find_layers(scene, glyphs);
    mw_looks_find(scene);
    scene->style = mw_style_choose(scene);
    /* Ink has no tiles for floors and pools, so it surveys them even where there is no wall. */
    if (scene->options.ink && scene->style == STYLE_TILES && has_built_in_tiles(scene))
        scene->interior_reach = MAX(scene->interior_reach, INTERIOR_REACH);
    if (scene->projected) {
        scene->interior_reach = 0;
        mw_projected_tiles_survey(scene);
    }
    scene->climate = scene->style == STYLE_TOWN ? mw_town_climate_find(scene) : 0;
    if (!glyphs && !scene->projected)
        mw_large_tiles_find(scene, spans);
    g_clear_pointer(&scene->places, g_array_unref);
    g_clear_pointer(&scene->atlas, mw_atlas_free);
    if (scene->style == STYLE_ATLAS || scene->style == STYLE_HEXES)
        scene->atlas = mw_atlas_new(scene);
    scene->places = mw_places_find(scene, spans);
    g_clear_pointer(&scene->names, mw_display_list_free);
}

MwScene *
mw_scene_new(const MwMap *map, MwRect extent, const MwSprite *sprites, gboolean glyphs)
{
    MwScene *scene = g_new(MwScene, 1);

    *scene = (MwScene){
        .map = map,
        .extent = extent,
        .projection = mw_map_projection(map),
        .stage = map->stage && map->stage->pictured ? map->stage : NULL,
        .points = mw_map_noted_cells(map, "poi"),
        .groups = g_ptr_array_new_with_free_func(group_free),
        .group_at = mw_grid_new(),
        .targets = g_array_new(FALSE, FALSE, sizeof(Target)),
        .layers = g_array_new(FALSE, FALSE, sizeof(TileLayer)),
        .names_keep_clear = g_array_new(FALSE, FALSE, sizeof(MwPoint)),
    };
    scene->projected = scene->projection.kind != MW_PROJECTION_SQUARE;
    scene->frame =
        scene->projected ? mw_projection_frame(&scene->projection, extent) : mw_rectf(extent);
    g_array_set_clear_func(scene->layers, layer_clear);
    mw_groups_find(scene);
    mw_scene_update_tiles(scene, sprites, glyphs);
    return scene;
}

void
mw_scene_free(MwScene *scene)
{
    g_array_unref(scene->points);
    g_ptr_array_unref(scene->groups);
    mw_grid_free(scene->group_at);
    g_array_unref(scene->targets);
    g_array_unref(scene->layers);
    g_array_unref(scene->places);
    g_clear_pointer(&scene->names, mw_display_list_free);
    g_array_unref(scene->names_keep_clear);
    g_free(scene->looks);
    g_free(scene->stances);
    g_free(scene->ink_sprites);
    g_clear_pointer(&scene->atlas, mw_atlas_free);
    g_free(scene);
}

void
mw_scene_set_options(MwScene *scene, const MwSceneOptions *options)
{
    gboolean restyled = !scene->options.ink != !options->ink;

    scene->options = *options;
    if (restyled)
        mw_scene_update_tiles(scene, scene->given_sprites, scene->glyphs);
}

MwRect
mw_scene_pixels(const MwScene *scene, MwRect squares)
{
    return scene_squares(scene, mw_rectf(squares));
}

int
mw_scene_margin(const MwScene *scene)
{
    const MwProjection *projection = &scene->projection;

    if (scene_style(scene) == STYLE_HEXES)
        return scene->reach + HEX_REACH;
    /* A wall's faces follow its neighbours, and a door's leaves the doors beside it. */
    if (scene->projected)
        return scene->reach + (scene->has_doors ? MW_FEATURE_REACH : 1) *
                                  (1 + (projection->tile_height - 1) / projection->tile_width);

    /* One more for the borders of the cells beside those. */
    int margin = MAX(scene->reach, MAX(scene->largest_span, LANDMARK_PIECE) - 1) + 1;

    /* Each style's differs, so that a client learns of a change of style. */
    if (scene->style == STYLE_ATLAS)
        margin += mw_atlas_reach(scene->atlas);
    if (scene_style(scene) == STYLE_TOWN)
        margin += TOWN_REACH + (int)scene->climate;
    return MAX(margin + scene->interior_reach, scene->has_doors ? MW_FEATURE_REACH : 0);
}
