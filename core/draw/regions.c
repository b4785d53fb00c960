/* Tints territories, and draws lines inside their edges. */
#include "atlas/atlas.h"
#include "hex/hex.h"
#include "ink/ink.h"
#include "projected/projected.h"

/* How far from a corner its rounding begins, in cells. */
#define ROUNDING 0.5
#define TINT_ALPHA 16
#define GLOW_ALPHA 40
#define RIM_ALPHA 205

static double
rim_width(const MwScene *scene)
{
    return MIN(CLAMP(scene->options.scale * 0.055, 1.5, 6), scene->options.scale / 2);
}

static double
glow_width(const MwScene *scene)
{
    return scene->options.scale * 0.24;
}

static MwPointF
moved(MwPointF from, MwDirection heading, double distance)
{
    MwPoint unit = mw_point_step((MwPoint){0}, heading, 1);

    return (MwPointF){from.x + unit.x * distance, from.y + unit.y * distance};
}

/* Adds the loop to a path, `inset` pixels inside its edge. */
static void
add_loop(const MwScene *scene, const GArray *turns, double inset, GArray *path)
{
    for (guint i = 0; i < turns->len; i++) {
        const Turn *turn = &g_array_index(turns, Turn, i);
        MwPoint pixel = scene_corner(scene, turn->at.x, turn->at.y);
        MwPointF corner = moved(moved((MwPointF){pixel.x, pixel.y}, right_of(turn->before), inset),
                                right_of(turn->after), inset);
        double radius = ROUNDING * scene->options.scale +
                        (turn->after == right_of(turn->before) ? -inset : inset);

        mw_path_round(path, moved(corner, turn->before, -radius), corner,
                      moved(corner, turn->after, radius));
    }
    mw_path_close(path);
}

static void
make_path(const MwScene *scene, const Group *group, double inset, GArray **path)
{
    g_clear_pointer(path, g_array_unref);
    *path = mw_path_new();
    for (guint i = 0; i < group->loops->len; i++)
        add_loop(scene, group->loops->pdata[i], inset, *path);
}

static void
update_paths(const MwScene *scene, Group *group)
{
    if (group->path_scale == scene->options.scale &&
        mw_steps_between(group->path_origin, scene->options.origin) == 0)
        return;
    group->path_scale = scene->options.scale;
    group->path_origin = scene->options.origin;
    make_path(scene, group, 0, &group->edge);
    make_path(scene, group, rim_width(scene) / 2, &group->rim);
    make_path(scene, group, glow_width(scene) / 2, &group->glow);
}

static void
add_territory(const MwScene *scene, Group *group, MwDisplayList *list)
{
    MwColor hue = scene_target(scene, group)->hue;

    update_paths(scene, group);
    if (scene->options.ink) {
        /* A double line, which no road or coast is taken for. */
        mw_display_list_add_path(
            list, MW_DRAW_REGIONS,
            &(MwPathItem){group->glow, {0}, INK_BLACK, ink_width(scene->options.scale, INK_GRID)});
        mw_display_list_add_path(list, MW_DRAW_REGIONS,
                                 &(MwPathItem){group->edge, {0}, INK_BLACK, rim_width(scene)});
        return;
    }

    MwPathItem tint = {group->edge, with_alpha(hue, TINT_ALPHA)};
    MwPathItem glow = {group->glow, {0}, with_alpha(hue, GLOW_ALPHA), glow_width(scene)};
    MwPathItem rim = {group->rim, {0}, with_alpha(hue, RIM_ALPHA), rim_width(scene)};

    mw_display_list_add_path(list, MW_DRAW_REGIONS, &tint);
    if (scene->options.scale >= SMALLEST_BORDERED)
        mw_display_list_add_path(list, MW_DRAW_REGIONS, &glow);
    mw_display_list_add_path(list, MW_DRAW_REGIONS, &rim);
}

static void
add_highlight(const MwScene *scene, const Group *group, const Area *area)
{
    MwRect cells = mw_rect_intersect(group->bounds, area->cells);
    g_autoptr(GArray) path = mw_path_new();

    MW_FOR_CELLS (at, cells) {
        int first = at.x;

        if (scene_group_at(scene, at) != group)
            continue;
        while (at.x + 1 < cells.x + cells.width &&
               scene_group_at(scene, (MwPoint){at.x + 1, at.y}) == group)
            at.x++;
        mw_path_box(path,
                    mw_rectf(scene_pixels(scene, (MwRectF){first, at.y, at.x + 1 - first, 1})), 0);
    }
    mw_display_list_add_path(area->list, MW_DRAW_HIGHLIGHT,
                             &(MwPathItem){path, mw_highlight_color(scene, group)});
}

void
mw_regions_add(MwScene *scene, const Area *area)
{
    if (!scene->traced)
        mw_outlines_trace(scene);
    scene->traced = TRUE;
    if (scene_style(scene) == STYLE_HEXES)
        mw_hex_borders_add(scene, area);
    if (scene->projected) {
        mw_projected_regions_add(scene, area);
        return;
    }
    for (guint i = 0; i < scene->groups->len; i++) {
        Group *group = scene->groups->pdata[i];
        MwRect pixels = scene_pixels(scene, mw_rectf(mw_rect_grow(group->bounds, 2)));

        if (!mw_rect_intersect(area->pixels, pixels).width)
            continue;
        if (group->loops && scene_style(scene) == STYLE_ATLAS)
            (scene->options.ink ? mw_ink_realm_add : mw_atlas_realm_add)(scene, group, area);
        else if (group->loops)
            add_territory(scene, group, area->list);
        if (g_strcmp0(scene_target(scene, group)->name, scene->options.highlight) == 0)
            add_highlight(scene, group, area);
    }
}
