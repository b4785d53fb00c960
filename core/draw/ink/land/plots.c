/* A town's fields, gardens, orchards, pastures and graveyards in ink. */
#include "../../town/plot-shape.h"
#include "town.h"

#define CLOSEST_FURROWS 7

static void
add_fence(const Plot *plot, double weight)
{
    mw_plot_sketch_outline(plot);
    town_ink(plot->town, INK_WHITE, weight);
}

/* Wheat has close furrows, fallow wide ones, and greens are rows of dots between them. */
static void
add_field(const Plot *plot, Role crop)
{
    const Town *town = plot->town;
    double spacing = at_least(town->canvas, 0.34, CLOSEST_FURROWS) * (crop == ROLE_WHEAT ? 1 : 1.6);

    add_fence(plot, 0.55);
    mw_plot_sketch_rows(plot, spacing, 0);
    town_ink(town, NO_FILL, 0.45);
    if (crop != ROLE_GREENS || !town_has_room(town, 14))
        return;

    g_autoptr(GArray) plants = mw_plot_spots(plot, (MwPointF){0.45, spacing}, 0.12, 0.9);

    for (guint i = 0; i < plants->len; i++)
        mw_ink_stipple(town->canvas, town->path, spot_at(plants, i).frame.at);
    town_ink(town, NO_FILL, 2);
}

static void
add_garden(const Plot *plot)
{
    const Town *town = plot->town;
    g_autoptr(GArray) beds = mw_plot_spots(plot, (MwPointF){0.78, 0.78}, 0.24, 0.94);

    add_fence(plot, 0.7);
    for (guint i = 0; i < beds->len; i++) {
        Spot bed = spot_at(beds, i);
        Frame frame = frame_turned(bed.frame, chance(bed.seed, 2) < 0.4);

        if (chance(bed.seed, 3) < 0.13) {
            mw_fruit_tree_plant(town, bed, 0.45);
            continue;
        }
        for (int row = -1; row <= 1 && town_has_room(town, 14); row++)
            mw_sketch_line(town, frame_point(frame, -0.25, 0.21 * row),
                           frame_point(frame, 0.25, 0.21 * row));
    }
    town_ink(town, NO_FILL, 0.55);
}

static void
add_orchard(const Plot *plot)
{
    g_autoptr(GArray) spots = mw_plot_spots(plot, (MwPointF){1, 1}, 0.2, 0.94);

    add_fence(plot, 0.55);
    for (guint i = 0; i < spots->len; i++)
        mw_fruit_tree_plant(plot->town, spot_at(spots, i), 0.42);
}

static void
add_pasture(const Plot *plot)
{
    const Town *town = plot->town;
    const Surface *grass = mw_ink_surface("town", "pasture");
    g_autoptr(GArray) spots = mw_plot_spots(plot, (MwPointF){grass->spacing, grass->spacing}, 0.35,
                                            town->canvas->detailed ? grass->strewn->share : 0);
    g_autoptr(GArray) tufts = g_array_new(FALSE, FALSE, sizeof(Figure));

    add_fence(plot, 0.7);
    for (guint i = 0; i < spots->len; i++) {
        Spot spot = spot_at(spots, i);
        Figure tuft = {jitter(spot.frame.at, spot.seed, 1, 0.2), grass->strewn->symbol,
                       .size = grass->strewn->size, .seed = spot.seed};

        g_array_append_val(tufts, tuft);
    }
    mw_figures_add(town->canvas, town->scene->options.scale, tufts, NULL, NULL);
}

static void
add_graves(const Plot *plot)
{
    const Town *town = plot->town;
    g_autoptr(GArray) graves =
        mw_plot_spots(plot, (MwPointF){0.55, 0.7}, 0.26, town->canvas->detailed ? 0.8 : 0);

    add_fence(plot, 1.6);
    for (guint i = 0; i < graves->len; i++) {
        Frame cross = frame_at_angle(spot_at(graves, i).frame.at, 0);

        mw_sketch_line(town, frame_point(cross, 0, -0.19), frame_point(cross, 0, 0.19));
        mw_sketch_line(town, frame_point(cross, -0.12, -0.06), frame_point(cross, 0.12, -0.06));
    }
    town_ink(town, NO_FILL, 1);
}

void
mw_ink_plots_add(const Town *town)
{
    static const PlotStyle style = {add_field, add_garden, add_orchard, add_pasture, add_graves};

    mw_town_plots_draw(town, &style);
}
