/* Fields, gardens, orchards, pastures and graveyards. */
#include "plot-shape.h"

static gboolean
is_plot(const TownCell *cell)
{
    return cell->ground >= ROLE_WHEAT;
}

static gboolean
is_same_plot(const TownCell *cell, const TownCell *next, MwDirection side G_GNUC_UNUSED)
{
    return cell->ground == next->ground && cell->turned == next->turned;
}

void
mw_plot_sketch_outline(const Plot *plot)
{
    for (guint i = 0; i < plot->loops->len; i++)
        mw_brush_loop(plot->town->canvas, plot->town->path, plot->loops->pdata[i], 0);
}

/* Returns tones as they show on the town's land. */
static Tones
weathered(const Town *town, const char *name)
{
    MwColor land = town->climate->paint.color;

    return tones_between(mw_town_tones(name), (Tones){land, land, land},
                         town->climate->snowy ? 0.76 : 0.12);
}

static void
fill_plot(const Plot *plot, MwColor color, MwColor edge, double width)
{
    const Town *town = plot->town;

    mw_plot_sketch_outline(plot);
    mw_display_list_add_path(
        town->canvas->area->list, MW_DRAW_TILES,
        &(MwPathItem){town->path, color, edge, width * town->scene->options.scale});
    g_array_set_size(town->path, 0);
}

/* Short strokes between the furrows, where the crop stands thicker or thinner. */
static void
add_growth(const Plot *plot, double spacing, guint kind, MwColor color)
{
    const Town *town = plot->town;
    gboolean close = town_has_room(town, 56);
    double step = close ? 0.19 : 0.6;
    g_autoptr(GArray) spots = mw_plot_spots(plot, (MwPointF){step, spacing}, step / 2, 0.7);

    for (guint i = 0; i < spots->len; i++) {
        Spot spot = spot_at(spots, i);
        double lead = value_noise(point_add((MwPointF){0}, spot.frame.at, 0.6), 95) +
                      0.4 * swing(spot.seed, 1);
        Frame frame = frame_moved(spot.frame, 0.3 * step * swing(spot.seed, 2),
                                  0.08 * spacing * swing(spot.seed, 4));
        double half = step * (0.35 + 0.4 * chance(spot.seed, 3));

        if (kind ? lead >= 0.4 : lead <= 0.5)
            continue;
        if (close)
            mw_brush_lump(town->canvas, town->path, frame.at, 0.55 * half, spot.seed);
        else
            mw_sketch_polygon(
                town,
                (MwPointF[]){frame_point(frame, -half, 0), frame_point(frame, 0, -0.22 * spacing),
                             frame_point(frame, half, 0), frame_point(frame, 0, 0.22 * spacing)},
                4);
    }
    mw_sketch_dab(town, color);
}

static void
add_field(const Plot *plot, Role crop)
{
    static const char *const crops[] = {"wheat", "greens", "fallow"};
    const Town *town = plot->town;
    Tones tones = tones_between(weathered(town, crops[crop - ROLE_WHEAT]),
                                weathered(town, chance(plot->seed, 4) < 0.5 ? "wheat" : "greens"),
                                0.25 * chance(plot->seed, 5));
    double spacing = (town_has_room(town, 20) ? 0.27 : 0.5) + 0.1 * chance(plot->seed, 6);

    fill_plot(plot, tone_at(tones, 0.35 * swing(plot->seed, 3)),
              with_alpha(mw_color_between(tones.dark, OUTLINE, 0.2), 150), 0.08);
    /* Broad strips, as of ridge and furrow. */
    mw_plot_sketch_rows(plot, spacing * 4, spacing / 2);
    mw_sketch_stroke(town, with_alpha(tones.light, 70), spacing * 0.7);
    if (!town->canvas->detailed)
        return;
    mw_plot_sketch_rows(plot, spacing, 0);
    mw_sketch_stroke(town, with_alpha(tones.dark, 190), MIN(spacing * 0.27, 2.5 * town->hair));
    if (town_has_room(town, 20)) {
        add_growth(plot, spacing, 0, with_alpha(tones.light, 150));
        add_growth(plot, spacing, 1, with_alpha(tones.dark, 110));
    }
}

static void
add_fence(const Plot *plot)
{
    const Town *town = plot->town;
    MwColor wood = mw_town_tones("wood").dark;

    mw_plot_sketch_outline(plot);
    mw_sketch_stroke(town, with_alpha(wood, 190), 1.1 * town->hair);
    for (guint i = 0; i < plot->loops->len && town_has_room(town, 20); i++) {
        const GArray *loop = plot->loops->pdata[i];

        for (guint j = 0; j < loop->len; j++) {
            MwPointF from = stretch_at(loop, j)->at;
            MwPointF to = stretch_at(loop, j + 1)->at;
            int posts = (int)ceil(point_distance(from, to) / 0.45);

            for (int k = 0; k < posts; k++)
                mw_sketch_disc(town, point_between(from, to, (double)k / posts), 0.04);
        }
    }
    mw_sketch_fill(town, wood);
}

void
mw_fruit_tree_plant(const Town *town, Spot spot, double radius)
{
    Tree tree = {jitter(spot.frame.at, spot.seed, 4, 0.05),
                 radius * (0.8 + 0.25 * chance(spot.seed, 6)),
                 g_strcmp0(town->climate->tree, "palm") == 0 ? TREE_PALM : TREE_FRUIT, spot.seed};

    g_array_append_val(town->trees, tree);
}

static void
add_garden(const Plot *plot)
{
    static const char *const crops[] = {"orchard", "young-leaves", "wheat", "flowers"};
    const Town *town = plot->town;
    g_autoptr(GArray) beds = mw_plot_spots(plot, (MwPointF){0.78, 0.78}, 0.24, 0.94);

    fill_plot(plot, tone_at(weathered(town, "lawn"), -0.25), (MwColor){0}, 0);
    for (guint i = beds->len; i-- > 0;) {
        Spot bed = spot_at(beds, i);

        if (chance(bed.seed, 3) < 0.13) {
            mw_fruit_tree_plant(town, bed, 0.45);
            g_array_remove_index(beds, i);
        }
    }
    for (guint i = 0; i < beds->len; i++)
        mw_sketch_box(town, spot_at(beds, i).frame, 0.35, 0.33);
    mw_sketch_fill(town, weathered(town, "soil").color);
    for (guint crop = 0; crop < G_N_ELEMENTS(crops) && town->canvas->detailed; crop++) {
        for (guint i = 0; i < beds->len; i++) {
            Spot bed = spot_at(beds, i);
            /* Neighbouring beds have one crop. */
            MwPoint sown = cell_of(point_add((MwPointF){0.13, 0.13}, bed.frame.at, 0.5));
            Frame frame = frame_turned(bed.frame, chance(sown, 2) < 0.3);

            for (int row = -1; row <= 1 && MAX(0, (int)(chance(sown, 1) * 4.4) - 1) == (int)crop;
                 row++) {
                if (!town_has_room(town, 48))
                    mw_sketch_box(town, frame_moved(frame, 0, 0.21 * row), 0.29, 0.06);
                for (int j = 0; j < 4 && town_has_room(town, 48); j++)
                    mw_sketch_puff(town, frame_point(frame, 0.16 * (j - 1.5), 0.21 * row), 0.08, 5,
                                   part_seed(bed.seed, j, row));
            }
        }
        mw_sketch_fill(town, tone_at(weathered(town, crops[crop]), 0.55));
    }
    add_fence(plot);
}

static void
add_orchard(const Plot *plot)
{
    g_autoptr(GArray) spots = mw_plot_spots(plot, (MwPointF){1, 1}, 0.2, 0.94);
    Tones lawn = weathered(plot->town, "lawn");

    fill_plot(plot, with_alpha(lawn.color, 170), with_alpha(lawn.dark, 120), 0.06);
    for (guint i = 0; i < spots->len; i++)
        mw_fruit_tree_plant(plot->town, spot_at(spots, i), 0.42);
}

static void
add_pasture(const Plot *plot)
{
    const Town *town = plot->town;
    g_autoptr(GArray) flock =
        mw_plot_spots(plot, (MwPointF){0.8, 0.8}, 0.4, town_has_room(town, 20) ? 0.13 : 0);
    const MwColor coats[] = {with_alpha(SHADE, 70), OUTLINE, mw_town_tones("linen").light};

    fill_plot(plot, with_alpha(weathered(town, "lawn").light, 130), (MwColor){0}, 0);
    add_fence(plot);
    for (guint coat = 0; coat < G_N_ELEMENTS(coats); coat++) {
        for (guint i = 0; i < flock->len; i++) {
            Spot spot = spot_at(flock, i);
            Frame sheep =
                frame_at_angle(cast(jitter(spot.frame.at, spot.seed, 1, 0.22), coat ? 0 : 0.06),
                               6.3 * chance(spot.seed, 3));

            mw_sketch_disc(town, frame_point(sheep, coat == 1 ? 0.14 : 0.04, 0),
                           coat == 1 ? 0.045 : 0.08);
            if (coat != 1)
                mw_sketch_disc(town, frame_point(sheep, -0.05, 0), 0.08);
        }
        mw_sketch_fill(town, coats[coat]);
    }
}

static void
add_graves(const Plot *plot)
{
    const Town *town = plot->town;
    g_autoptr(GArray) graves =
        mw_plot_spots(plot, (MwPointF){0.42, 0.62}, 0.24, town->canvas->detailed ? 0.78 : 0);
    Tones stone = town->stone;

    fill_plot(plot, tone_at(weathered(town, "lawn"), -0.5), OUTLINE, 0.1 + 2 * town->hair);
    mw_plot_sketch_outline(plot);
    mw_sketch_stroke(town, tone_at(stone, 0.4), 0.1);
    for (guint i = 0; i < graves->len; i++)
        mw_sketch_box(town, frame_moved(spot_at(graves, i).frame, 0, 0.04), 0.09, 0.17);
    mw_sketch_fill(town, with_alpha(SHADE, 60));
    for (guint i = 0; i < graves->len; i++) {
        Spot grave = spot_at(graves, i);
        gboolean slab = chance(grave.seed, 1) < 0.25;

        mw_sketch_box(town, frame_moved(grave.frame, 0, slab ? 0 : -0.14), 0.095,
                      slab ? 0.18 : 0.045);
    }
    mw_sketch_ink(town, stone.light);
}

static void
add_plot(const Town *town, const Patch *patch, const PlotStyle *style)
{
    const TownCell *cell = town_cell(town, patch->first);
    gboolean mixed = cell->ground == ROLE_FARMLAND;
    Plot plot = mw_plot_shape(town, patch, mixed ? chance(patch->first, 7) < 0.5 : cell->turned);

    if (cell->ground == ROLE_GARDEN)
        style->garden(&plot);
    else if (cell->ground == ROLE_ORCHARD)
        style->orchard(&plot);
    else if (cell->ground == ROLE_PASTURE)
        style->pasture(&plot);
    else if (cell->ground == ROLE_GRAVES)
        style->graves(&plot);
    else
        style->field(&plot, mixed ? ROLE_WHEAT + (int)(3 * chance(plot.seed, 8)) : cell->ground);
    g_ptr_array_unref(plot.loops);
}

void
mw_town_plots_draw(const Town *town, const PlotStyle *style)
{
    g_autoptr(GArray) patches = mw_patches_find(town, is_plot, is_same_plot);

    for (guint i = 0; i < patches->len; i++)
        if (mw_rect_intersect(g_array_index(patches, Patch, i).box, town_near(town, 2)).width)
            add_plot(town, &g_array_index(patches, Patch, i), style);
}

void
mw_town_plots_add(const Town *town)
{
    static const PlotStyle style = {add_field, add_garden, add_orchard, add_pasture, add_graves};

    mw_town_plots_draw(town, &style);
}
