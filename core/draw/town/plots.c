/* Fields, gardens, orchards, pastures and graveyards. Each is a polygon with straight sides, whose
 * rows follow one of those. */
#include "sketch.h"

/* How far a side may stray from the cells' edge, and how far inside that it is drawn. */
#define TOLERANCE 0.62
#define HEADLAND 0.14

typedef struct {
    const Town *town;
    /* Of loops of Stretch. */
    GPtrArray *loops;
    /* In its middle, with `x` along its rows; and how far from that its corners may be. */
    Frame frame;
    double reach;
    MwPoint seed;
} Plot;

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

/* Appends the points after `first`, up to `last`, that Douglas and Peucker's method keeps. */
static void
simplify(const GArray *points, guint first, guint last, GArray *kept)
{
    MwPointF from = stretch_at(points, first)->at;
    MwPointF normal = left_normal(from, stretch_at(points, last)->at);
    double most = last - first == points->len ? -1 : TOLERANCE;
    guint farthest = first;

    for (guint i = first + 1; i < last; i++) {
        MwPointF at = stretch_at(points, i)->at;
        double gap = last - first == points->len ? point_distance(at, from)
                                                 : fabs(point_dot(point_add(at, from, -1), normal));

        if (gap > most) {
            most = gap;
            farthest = i;
        }
    }
    if (farthest == first) {
        g_array_append_vals(kept, stretch_at(points, last), 1);
        return;
    }
    simplify(points, first, farthest, kept);
    simplify(points, farthest, last, kept);
}

/* Returns a new loop of Stretch. The corners of a staircase are not kept, but all others are. */
static GArray *
straighten(const GArray *edges)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Stretch));
    GArray *loop = g_array_new(FALSE, FALSE, sizeof(Stretch));

    for (guint i = edges->len; i < 2 * edges->len; i++) {
        Edge edge = edge_at(edges, i);
        MwDirection before = edge_at(edges, i - 1).side;

        if (before != edge.side && edge_at(edges, i - 2).side != edge.side &&
            edge_at(edges, i + 1).side != before)
            g_array_append_vals(points, &(Stretch){mw_edge_start(edge)}, 1);
        g_array_append_vals(points, &(Stretch){edge_middle(edge)}, 1);
    }
    simplify(points, 0, points->len, loop);
    mw_loop_find_normals(loop);
    for (guint i = 0; i < loop->len; i++)
        stretch_at(loop, i)->at =
            point_add(stretch_at(loop, i)->at, stretch_at(loop, i)->out, -HEADLAND);
    return loop;
}

/* Returns the way of the longest side that runs roughly as the tiles' furrows do. */
static MwPointF
find_rows(const GArray *loop, gboolean turned)
{
    MwPointF best = {!turned, turned};

    for (guint i = 0; i < loop->len; i++) {
        MwPointF side = point_add(stretch_at(loop, i + 1)->at, stretch_at(loop, i)->at, -1);

        if ((fabs(side.y) > fabs(side.x)) == turned &&
            point_dot(side, side) > point_dot(best, best))
            best = side;
    }
    return point_unit(best);
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns a new array of the values of x, in order, at which a row crosses the outline. */
static GArray *
cross_row(const Plot *plot, double y)
{
    GArray *crossings = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < plot->loops->len; i++) {
        const GArray *loop = plot->loops->pdata[i];

        for (guint j = 0; j < loop->len; j++) {
            MwPointF from = point_add(stretch_at(loop, j)->at, plot->frame.at, -1);
            MwPointF to = point_add(stretch_at(loop, j + 1)->at, plot->frame.at, -1);
            double before = point_dot(from, plot->frame.y) - y;
            double after = point_dot(to, plot->frame.y) - y;

            if ((before < 0) != (after < 0))
                g_array_append_vals(
                    crossings,
                    &(double){point_dot(point_between(from, to, before / (before - after)),
                                        plot->frame.x)},
                    1);
        }
    }
    g_array_sort(crossings, compare_numbers);
    return crossings;
}

/* Adds lines along the rows, from `offset` to the side of the middle one. */
static void
add_rows(const Plot *plot, double spacing, double offset)
{
    int count = (int)(plot->reach / spacing);

    for (int row = -count; row <= count; row++) {
        double y = row * spacing + offset;
        g_autoptr(GArray) xs = cross_row(plot, y);

        for (guint i = 0; i + 1 < xs->len; i += 2) {
            double from = g_array_index(xs, double, i) + 0.08 +
                          0.1 * chance(part_seed(plot->seed, row, 0), 1);
            double to = g_array_index(xs, double, i + 1) - 0.08 -
                        0.1 * chance(part_seed(plot->seed, row, 0), 2);

            if (from < to)
                mw_sketch_line(plot->town, frame_point(plot->frame, from, y),
                               frame_point(plot->frame, to, y));
        }
    }
}

typedef struct {
    Frame frame;
    MwPoint seed;
} Spot;

static gboolean
holds(const GArray *crossings, double from, double to)
{
    for (guint i = 0; i + 1 < crossings->len; i += 2)
        if (g_array_index(crossings, double, i) <= from &&
            to <= g_array_index(crossings, double, i + 1))
            return TRUE;
    return FALSE;
}

/* Returns a new array of Spot: the points of a lattice that have `room` round them, on a `share` of
 * the bare cells near the area. */
static GArray *
find_spots(const Plot *plot, MwPointF spacing, double room, double share)
{
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    int rows = (int)(plot->reach / spacing.y) + 1;
    int columns = (int)(plot->reach / spacing.x) + 1;
    /* So that a plot of one or two cells has its share. */
    MwPointF phase = plot->reach > 1.2 ? (MwPointF){0.5, 0.5} : (MwPointF){0};

    for (int row = -rows; row <= rows; row++) {
        double y = (row + phase.y) * spacing.y;
        g_autoptr(GArray) above = cross_row(plot, y - room);
        g_autoptr(GArray) below = cross_row(plot, y + room);

        for (int column = -columns; column <= columns && above->len; column++) {
            double x = (column + phase.x) * spacing.x;
            Spot spot = {frame_moved(plot->frame, x, y), part_seed(plot->seed, column, row)};

            if (chance(spot.seed, 0) < share && holds(above, x - room, x + room) &&
                holds(below, x - room, x + room) && town_shows(plot->town, spot.frame.at, 1.5) &&
                is_bare(town_cell(plot->town, cell_of(spot.frame.at))))
                g_array_append_val(spots, spot);
        }
    }
    return spots;
}

static Spot
spot_at(const GArray *spots, guint index)
{
    return g_array_index(spots, Spot, index);
}

static void
add_outline(const Plot *plot)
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

    add_outline(plot);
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
    double step = town_has_room(town, 56) ? 0.22 : 0.6;
    g_autoptr(GArray) spots = find_spots(plot, (MwPointF){step, spacing}, step / 2, 0.7);

    for (guint i = 0; i < spots->len; i++) {
        Spot spot = spot_at(spots, i);
        double lead = value_noise(point_add((MwPointF){0}, spot.frame.at, 0.6), 95) +
                      0.4 * swing(spot.seed, 1);

        if (kind ? lead < 0.36 : lead > 0.55)
            mw_sketch_box(town, frame_moved(spot.frame, 0.2 * step * swing(spot.seed, 2), 0),
                          step * (0.22 + 0.25 * chance(spot.seed, 3)), 0.17 * spacing);
    }
    mw_sketch_dab(town, color);
}

static void
add_field(const Plot *plot, const char *crop)
{
    const Town *town = plot->town;
    Tones tones = tones_between(weathered(town, crop),
                                weathered(town, chance(plot->seed, 4) < 0.5 ? "wheat" : "greens"),
                                0.25 * chance(plot->seed, 5));
    double spacing = (town_has_room(town, 20) ? 0.27 : 0.5) + 0.1 * chance(plot->seed, 6);

    fill_plot(plot, tone_at(tones, 0.35 * swing(plot->seed, 3)),
              with_alpha(mw_color_between(tones.dark, OUTLINE, 0.2), 150), 0.08);
    /* Broad strips, as of ridge and furrow. */
    add_rows(plot, spacing * 4, spacing / 2);
    mw_sketch_stroke(town, with_alpha(tones.light, 70), spacing * 0.7);
    if (!town->canvas->detailed)
        return;
    add_rows(plot, spacing, 0);
    mw_sketch_stroke(town, with_alpha(tones.dark, 190), spacing * 0.27);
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

    add_outline(plot);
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

static void
plant_fruit_tree(const Town *town, Spot spot, double radius)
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
    g_autoptr(GArray) beds = find_spots(plot, (MwPointF){0.78, 0.78}, 0.24, 0.94);

    fill_plot(plot, tone_at(weathered(town, "lawn"), -0.25), (MwColor){0}, 0);
    for (guint i = beds->len; i-- > 0;) {
        Spot bed = spot_at(beds, i);

        if (chance(bed.seed, 3) < 0.13) {
            plant_fruit_tree(town, bed, 0.45);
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
    g_autoptr(GArray) spots = find_spots(plot, (MwPointF){1, 1}, 0.2, 0.94);
    Tones lawn = weathered(plot->town, "lawn");

    fill_plot(plot, with_alpha(lawn.color, 170), with_alpha(lawn.dark, 120), 0.06);
    for (guint i = 0; i < spots->len; i++)
        plant_fruit_tree(plot->town, spot_at(spots, i), 0.42);
}

static void
add_pasture(const Plot *plot)
{
    const Town *town = plot->town;
    g_autoptr(GArray) flock =
        find_spots(plot, (MwPointF){0.8, 0.8}, 0.4, town_has_room(town, 20) ? 0.13 : 0);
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
        find_spots(plot, (MwPointF){0.42, 0.62}, 0.24, town->canvas->detailed ? 0.78 : 0);
    Tones stone = town->stone;

    fill_plot(plot, tone_at(weathered(town, "lawn"), -0.5), OUTLINE, 0.1 + 2 * town->hair);
    add_outline(plot);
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
add_plot(const Town *town, const Patch *patch)
{
    static const char *const crops[] = {"wheat", "greens", "fallow"};
    const TownCell *cell = town_cell(town, patch->first);
    g_autoptr(GPtrArray) contours = mw_patch_contours(patch);
    g_autoptr(GPtrArray) loops = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    MwRect box = patch->box;
    gboolean mixed = cell->ground == ROLE_FARMLAND;

    for (guint i = 0; i < contours->len; i++)
        g_ptr_array_add(loops, straighten(contours->pdata[i]));

    Plot plot = {town, loops,
                 frame_along((MwPointF){box.x + box.width / 2.0, box.y + box.height / 2.0},
                             find_rows(loops->pdata[0],
                                       mixed ? chance(patch->first, 7) < 0.5 : cell->turned)),
                 hypot(box.width, box.height) / 2, patch->first};

    if (cell->ground == ROLE_GARDEN)
        add_garden(&plot);
    else if (cell->ground == ROLE_ORCHARD)
        add_orchard(&plot);
    else if (cell->ground == ROLE_PASTURE)
        add_pasture(&plot);
    else if (cell->ground == ROLE_GRAVES)
        add_graves(&plot);
    else
        add_field(&plot,
                  crops[mixed ? (int)(3 * chance(plot.seed, 8)) : cell->ground - ROLE_WHEAT]);
}

void
mw_town_plots_add(const Town *town)
{
    g_autoptr(GArray) patches = mw_patches_find(town, is_plot, is_same_plot);

    for (guint i = 0; i < patches->len; i++)
        if (mw_rect_intersect(g_array_index(patches, Patch, i).box, town_near(town, 2)).width)
            add_plot(town, &g_array_index(patches, Patch, i));
}
