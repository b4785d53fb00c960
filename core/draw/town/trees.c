/* Trees and hedges. Crowns are drawn in tiers, each a few paths for all of its trees. */
#include "sketch.h"

#define SHADES 3
#define FRONDS 9

static Species
species_of(const Land *land)
{
    return g_strcmp0(land->tree, "conifer") == 0 ? TREE_CONIFER
           : g_strcmp0(land->tree, "palm") == 0  ? TREE_PALM
                                                 : TREE_BROADLEAF;
}

/* A crown leans away from what is built, and is smaller beside it. */
static void
plant_wild(const Town *town, MwPoint at, const Land *land)
{
    gboolean wood = land->trees > 0.5;
    double large = chance(at, 81);
    Tree tree = {jitter(cell_middle(at), at, 82, 0.36),
                 wood ? 0.62 + 0.36 * large : 0.22 + 0.4 * large * large,
                 species_of(land->tree && !town->climate->snowy ? land : town->climate), at};

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        if (is_bare(town_beside(town, at, side)) && !is_wet(town_beside(town, at, side)))
            continue;
        if (!wood)
            return;
        tree.at = point_add(tree.at, side_vector(side), -0.2);
        tree.radius *= 0.82;
    }
    g_array_append_val(town->trees, tree);
}

void
mw_town_trees_plant(const Town *town)
{
    MwRect near = town_near(town, 3);

    MW_FOR_CELLS (at, near) {
        const TownCell *cell = town_cell(town, at);
        const Land *land = town_land(cell->land);
        /* In the open, bushes come in clumps. */
        double clump = smooth_chance(at, 5, 84);
        double share = land->trees > 0.5 ? land->trees : land->trees * 8 * clump * clump * clump;
        Tree own = {jitter(cell_middle(at), at, 82, 0.15), 0.55 + 0.22 * chance(at, 81),
                    species_of(town->climate), at};

        if (cell->thing == ROLE_TREE)
            g_array_append_val(town->trees, own);
        else if (town->scene->options.scale >= SMALLEST_WOODED && cell->ground == ROLE_LAND &&
                 is_bare(cell) && chance(at, 80) < share)
            plant_wild(town, at, land);
    }
}

/* Adds a ring of points, as of needles or fronds. */
static void
add_star(const Town *town, MwPointF middle, double radius, double depth, MwPoint seed)
{
    MwPointF corners[2 * FRONDS];

    for (guint i = 0; i < G_N_ELEMENTS(corners); i++) {
        double angle = (chance(seed, 30) * 2 + i + 0.3 * swing(seed, 31 + i)) * G_PI / FRONDS;

        corners[i] = point_add(middle, (MwPointF){cos(angle), sin(angle)},
                               radius * (i % 2 ? depth : 1 + 0.08 * swing(seed, 50 + i)));
    }
    mw_brush_polygon(town->canvas, town->path, corners, G_N_ELEMENTS(corners));
}

static void
add_foliage(const Town *town, const Tree *tree, MwPointF middle, double radius, int part)
{
    MwPoint seed = part_seed(tree->seed, part, 0);
    double pixels = radius * town->scene->options.scale;

    if (pixels < 3)
        mw_brush_lump(town->canvas, town->path, middle, radius, seed);
    else if (tree->species == TREE_CONIFER || tree->species == TREE_PALM)
        add_star(town, middle, 1.08 * radius, tree->species == TREE_PALM ? 0.42 : 0.72, seed);
    else
        mw_sketch_puff(town, middle, radius,
                       (guint)CLAMP(4 + tree->radius * radius * 8 + pixels / 16, 5, 12), seed);
}

typedef enum {
    COAT_SHADOW,
    COAT_OUTLINE,
    COAT_DARK,
    COAT_MIDDLE,
    COAT_LIGHT,
    COAT_GLINT,
    COATS,
} CrownCoat;

static void
add_coat(const Town *town, const Tree *tree, CrownCoat coat)
{
    double radius = tree->radius;
    gboolean clumped =
        tree->species != TREE_CONIFER && tree->species != TREE_PALM && town_has_room(town, 20);

    if (coat == COAT_SHADOW)
        add_foliage(town, tree, cast(tree->at, 0.42 * radius), radius, 0);
    else if (coat <= COAT_DARK)
        add_foliage(town, tree, tree->at, radius + (coat == COAT_OUTLINE) * 1.2 * town->hair, 0);
    else if (coat == COAT_MIDDLE)
        add_foliage(town, tree, cast(tree->at, -0.15 * radius), 0.78 * radius, 1);
    else if (coat == COAT_LIGHT && !clumped)
        add_foliage(town, tree, cast(tree->at, -0.27 * radius), 0.52 * radius, 2);
    for (int i = 0; clumped && coat >= COAT_LIGHT && i < 3; i++) {
        Frame lobe =
            frame_at_angle(cast(tree->at, -0.22 * radius), 6 * chance(tree->seed, 85) + 2.1 * i);
        MwPointF at = frame_point(lobe, 0.3 * radius, 0);

        if (coat == COAT_LIGHT)
            add_foliage(town, tree, at, (0.36 - 0.05 * i) * radius, 2 + i);
        else if (tree->species == TREE_FRUIT)
            mw_sketch_disc(town, frame_point(lobe, 0.2 * radius, 0.42 * radius), 0.04);
        else if (town_has_room(town, 48))
            add_foliage(town, tree, cast(at, -0.1 * radius), (0.18 - 0.03 * i) * radius, 5 + i);
    }
}

static MwColor
color_of(const Town *town, Species species, guint shade, CrownCoat coat)
{
    static const char *const names[] = {NULL, "needles", "fronds", "orchard"};
    Tones own = mw_town_tones(names[species] ? names[species] : town->climate->leaves);
    Tones tones =
        tones_between(own, mw_town_tones(shade ? "young-leaves" : "needles"), shade == 1 ? 0 : 0.4);

    if (coat >= COAT_LIGHT && town->climate->snowy)
        return tone_at(mw_town_tones("snow"), coat == COAT_LIGHT ? 0 : 1);
    if (coat == COAT_MIDDLE && town->climate->snowy)
        return mw_color_between(tones.color, mw_town_tones("snow").dark, 0.5);
    if (coat == COAT_GLINT)
        return species == TREE_FRUIT
                   ? mw_town_tones("red").light
                   : mw_color_between(tones.light, (MwColor){255, 250, 190, 255}, 0.25);
    return coat == COAT_LIGHT    ? tone_at(tones, 0.8)
           : coat == COAT_MIDDLE ? tones.color
                                 : tones.dark;
}

static guint
batch_of(const Tree *tree)
{
    guint shade =
        (guint)(SHADES * (0.5 * chance(tree->seed, 86) + 0.5 * smooth_chance(tree->seed, 4, 87)));

    return (tree_tier(tree) * TREE_SPECIES + tree->species) * SHADES + shade;
}

static int
compare_trees(gconstpointer a, gconstpointer b)
{
    return (int)batch_of(a) - (int)batch_of(b);
}

static void
add_batch(const Town *town, const Tree *trees, guint count)
{
    for (CrownCoat coat = COAT_SHADOW; coat < COATS; coat++) {
        if (!town->canvas->detailed && (coat == COAT_OUTLINE || coat >= COAT_LIGHT))
            continue;
        for (guint i = 0; i < count; i++)
            if (town_shows(town, trees[i].at, 1.7 * trees[i].radius))
                add_coat(town, &trees[i], coat);
        /* An outline that is rounded to pixels would be uneven. */
        if ((coat != COAT_OUTLINE && coat != COAT_DARK) || town_has_room(town, 56))
            mw_path_snap(town->path);
        mw_sketch_fill(town, coat == COAT_SHADOW ? with_alpha(SHADE, 64)
                             : coat == COAT_OUTLINE
                                 ? (MwColor){30, 44, 34, 255}
                                 : color_of(town, trees->species, batch_of(trees) % SHADES, coat));
    }
}

void
mw_town_trees_add(const Town *town)
{
    mw_town_trees_plant(town);
    g_array_sort(town->trees, compare_trees);
    for (guint first = 0, end; first < town->trees->len; first = end) {
        const Tree *trees = &g_array_index(town->trees, Tree, first);

        for (end = first + 1; end < town->trees->len; end++)
            if (compare_trees(trees, trees + (end - first)) != 0)
                break;
        add_batch(town, trees, end - first);
    }
}

static guint
hedge_arms(gconstpointer town, MwPoint at)
{
    return town_cell(town, at)->hedge_arms;
}

static void
add_bush(const Town *town, GArray *bushes, MwPointF at)
{
    /* The odd offset keeps rounding away from where bushes stand. */
    MwPoint seed = {(int)(gint64)floor(at.x * 7 + 0.137), (int)(gint64)floor(at.y * 7 + 0.137)};
    Tree bush = {jitter(at, seed, 0, 0.04), 0.15 + 0.07 * chance(seed, 2), TREE_BROADLEAF, seed};

    if (chance(seed, 3) < 0.035) {
        bush.radius = 0.36 + 0.24 * chance(seed, 4);
        bush.species = species_of(town->climate);
        g_array_append_val(town->trees, bush);
    } else if (town_shows(town, at, 0.5)) {
        g_array_append_val(bushes, bush);
    }
}

GPtrArray *
mw_town_hedges_trace(const Town *town)
{
    return mw_lines_trace(&(Network){town->terrain.window, hedge_arms, .user = town, .passes = 5});
}

/* A hedge is a row of bushes, with a tree here and there. */
GArray *
mw_town_hedges_plant(const Town *town, const GPtrArray *lines)
{
    GArray *bushes = g_array_new(FALSE, FALSE, sizeof(Tree));
    MwRect near = town_near(town, 1);

    for (guint i = 0; i < lines->len; i++)
        for (guint j = 0; j < 4 * (((const GArray *)lines->pdata[i])->len - 1); j++)
            add_bush(town, bushes, mw_line_at(lines->pdata[i], (j + 0.5) / 4).at);
    MW_FOR_CELLS (at, near)
        if (town_cell(town, at)->has_hedge && !town_cell(town, at)->hedge_arms)
            add_bush(town, bushes, cell_middle(at));
    return bushes;
}

void
mw_town_hedges_add(const Town *town)
{
    g_autoptr(GPtrArray) lines = mw_town_hedges_trace(town);
    g_autoptr(GArray) bushes = mw_town_hedges_plant(town, lines);
    Tones leaves = mw_town_tones(town->climate->leaves);
    const struct {
        double shift, size;
        MwColor color;
    } coats[] = {{0.12, 1.1, with_alpha(SHADE, 64)},
                 {0, 1.15, mw_color_between(leaves.dark, SHADE, 0.3)},
                 {-0.025, 0.85, tone_at(leaves, -0.2)},
                 {-0.06, 0.42, color_of(town, TREE_BROADLEAF, 1, COAT_LIGHT)}};

    if (!town_has_room(town, 20)) {
        for (guint i = 0; i < lines->len; i++)
            line_add(town->canvas, town->path, lines->pdata[i]);
        mw_sketch_stroke(town, leaves.dark, 0.3);
        return;
    }
    for (guint i = 0; i < G_N_ELEMENTS(coats); i++) {
        for (guint j = 0; j < bushes->len; j++) {
            const Tree *bush = &g_array_index(bushes, Tree, j);
            MwPointF at = cast(bush->at, coats[i].shift);

            if (town_has_room(town, 48))
                mw_sketch_puff(town, at, bush->radius * coats[i].size, 6, bush->seed);
            else
                mw_brush_lump(town->canvas, town->path, at, bush->radius * coats[i].size,
                              bush->seed);
        }
        mw_sketch_dab(town, coats[i].color);
    }
}
