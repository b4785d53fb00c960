/* Fits the built-in art, which is drawn for squares, to diamonds and hexes. */
#include "core/map/resource.h"

#include <mapwright/projected.h>

#include <math.h>

/* Sides, as shares of the side of a square that is as large as the cell's box. */
#define STANDING_SIDE 0.92
#define BADGE_SIDE 0.8
#define LYING_SIDE 0.78
#define STANDING_SIDE_ON_HEX 0.84
/* On a diamond: how far up its image a thing's foot is, and a landscape's share of the width. */
#define FOOT 0.2
#define LANDSCAPE_WIDTH 0.62

static gpointer
load_stances(gpointer unused G_GNUC_UNUSED)
{
    return mw_resource_json("stances.json");
}

static gboolean
is_listed(const MwCatalogTile *tile, const char *stance)
{
    static GOnce once = G_ONCE_INIT;
    JsonArray *patterns = mw_json_peek_array(g_once(&once, load_stances, NULL), stance);

    for (guint i = 0; i < mw_json_length(patterns); i++)
        if (g_pattern_match_simple(json_array_get_string_element(patterns, i), tile->name))
            return TRUE;
    return FALSE;
}

static gboolean
has_fact(const MwCatalogTile *tile, const char *name, const char *value)
{
    return g_strcmp0(mw_json_to_string(mw_catalog_fact(tile, name)), value) == 0;
}

MwStance
mw_tile_stance(const MwCatalogTile *tile)
{
    if (is_listed(tile, "badge"))
        return MW_STANCE_BADGE;
    if (is_listed(tile, "landscape") && mw_art_ground(tile))
        return MW_STANCE_LANDSCAPE;
    /* The pieces of a large prop must meet, as must those of a road or a fence. */
    if (mw_catalog_fact(tile, "size") || mw_catalog_flag(tile, "overlay") ||
        mw_catalog_flag(tile, "covering") || has_fact(tile, "look", "terrain"))
        return MW_STANCE_FLAT;
    if (is_listed(tile, "standing") || has_fact(tile, "group", "places") ||
        (has_fact(tile, "look", "crown") && !mw_catalog_flag(tile, "litter")))
        return MW_STANCE_STANDING;
    if (tile->meaning == MW_MEANING_WALL && mw_catalog_fact(tile, "look"))
        return MW_STANCE_WALL;
    return has_fact(tile, "group", "furnishings") || has_fact(tile, "group", "classic")
               ? tile->meaning == MW_MEANING_FEATURE || tile->meaning == MW_MEANING_OBSTACLE
                     ? MW_STANCE_LYING
                     : MW_STANCE_FLAT
               : MW_STANCE_FLAT;
}

/* Returns a box of that size with the same middle. */
static MwRectF
resized(MwRectF box, double width, double height)
{
    return (MwRectF){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width,
                     height};
}

static MwImageItem
fit_to_hex(const MwProjection *projection, MwStance stance, MwRectF cell)
{
    double side = sqrt(cell.width * cell.height) *
                  (stance == MW_STANCE_LYING ? LYING_SIDE : STANDING_SIDE_ON_HEX);
    MwRectF own = mw_projection_box(projection, (MwPoint){0});
    double length = projection->stagger_columns ? own.width : own.height;

    if (stance == MW_STANCE_LYING || stance >= MW_STANCE_STANDING)
        return (MwImageItem){.box = resized(cell, side, side)};
    return (MwImageItem){.box = cell,
                         .fit = {projection->stagger_columns ? MW_FIT_FLAT_HEX : MW_FIT_POINTED_HEX,
                                 (float)MAX(0, (1 - projection->hex_side / length) / 2)}};
}

static MwImageItem
fit_to_diamond(MwStance stance, MwRectF cell)
{
    double side =
        sqrt(cell.width * cell.height) * (stance == MW_STANCE_BADGE ? BADGE_SIDE : STANDING_SIDE);
    MwImageItem image = {.box = resized(cell, side, side)};

    if (stance == MW_STANCE_STANDING)
        image.box.y -= side * (0.5 - FOOT);
    else if (stance == MW_STANCE_LANDSCAPE)
        image = (MwImageItem){.box = resized(cell, cell.width * LANDSCAPE_WIDTH, cell.height),
                              .fit = {MW_FIT_POINTED_HEX, (float)(LANDSCAPE_WIDTH / 2)}};
    else if (stance != MW_STANCE_BADGE)
        image = (MwImageItem){.box = cell, .fit = {MW_FIT_SLANT}};
    return image;
}

MwImageItem
mw_projection_fit(const MwProjection *projection, MwStance stance, MwRectF cell)
{
    return projection->kind == MW_PROJECTION_HEX ? fit_to_hex(projection, stance, cell)
                                                 : fit_to_diamond(stance, cell);
}

int
mw_fit_outline(MwFit fit, MwPointF corners[MW_FIT_CORNERS])
{
    double p = fit.point;
    const MwPointF pointed[] = {{0, p}, {0.5, 0}, {1, p}, {1, 1 - p}, {0.5, 1}, {0, 1 - p}};

    if (fit.kind != MW_FIT_POINTED_HEX && fit.kind != MW_FIT_FLAT_HEX)
        return 0;
    for (int i = 0; i < MW_FIT_CORNERS; i++)
        corners[i] =
            fit.kind == MW_FIT_FLAT_HEX ? (MwPointF){pointed[i].y, pointed[i].x} : pointed[i];
    return MW_FIT_CORNERS;
}

/* Takes a point from shares of the box to shares of the sprite. Returns whether it shows. */
static gboolean
find_in_sprite(MwFit fit, MwCell flips, MwPointF *at)
{
    MwPointF hex = fit.kind == MW_FIT_FLAT_HEX ? (MwPointF){at->y, at->x} : *at;

    if (fit.kind == MW_FIT_SLANT)
        *at = (MwPointF){at->y + at->x - 0.5, at->y - at->x + 0.5};
    else if (fit.kind && 0.5 - fabs(hex.y - 0.5) < fit.point * fabs(2 * hex.x - 1))
        return FALSE;
    if (at->x < 0 || at->x >= 1 || at->y < 0 || at->y >= 1)
        return FALSE;
    *at = (MwPointF){flips & MW_CELL_FLIP_X ? 1 - at->x : at->x,
                     flips & MW_CELL_FLIP_Y ? 1 - at->y : at->y};
    if (flips & MW_CELL_FLIP_DIAGONAL)
        *at = (MwPointF){at->y, at->x};
    return TRUE;
}

MwImage *
mw_image_fit(const MwImage *source, MwCell flips, MwFit fit, MwPoint size, int samples)
{
    MwImage *image = mw_image_new(size.x, size.y, NULL);
    MwRect all = {0, 0, source->width, source->height};

    MW_FOR_CELLS (pixel, ((MwRect){0, 0, size.x, size.y})) {
        guint red = 0, green = 0, blue = 0, alpha = 0;

        MW_FOR_CELLS (sample, ((MwRect){0, 0, samples, samples})) {
            MwPointF at = {(pixel.x + (sample.x + 0.5) / samples) / size.x,
                           (pixel.y + (sample.y + 0.5) / samples) / size.y};

            if (!find_in_sprite(fit, flips, &at))
                continue;

            MwPoint from =
                mw_rect_clamp(all, (MwPoint){(int)(at.x * all.width), (int)(at.y * all.height)});
            MwColor color = source->pixels[(gsize)from.y * all.width + from.x];

            red += color.r * color.a;
            green += color.g * color.a;
            blue += color.b * color.a;
            alpha += color.a;
        }
        if (alpha)
            image->pixels[(gsize)pixel.y * size.x + pixel.x] = (MwColor){
                red / alpha, green / alpha, blue / alpha, alpha / (guint)(samples * samples)};
    }
    return image;
}
