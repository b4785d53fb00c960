/* Gathers what is to be named, from the map's sites and from its places and labels. */
#include "../atlas/atlas.h"
#include "../hex/hex.h"
#include "labels.h"

#include <mapwright/json.h>

#include <string.h>

/* Past the largest few, a territory is named only if it covers this many pixels. */
#define LARGEST_FEW 12
#define SMALLEST_NAMED (64 * 64)
/* A view that zooms names buildings that are not in the key from this scale. */
#define LEAST_SCALE_FOR_SHOPS 26
/* No more names than this fit round one marker. */
#define MOST_ON_A_CELL 4

typedef struct {
    Sheet *sheet;
    GArray *names;
    /* For each cell of the scene's places, its number among them, from 1. */
    MwGrid *place_at;
    /* For each cell, how many place features it has had. */
    MwGrid *features_at;
    /* The places and territories that a feature has named. */
    GHashTable *named;
    gboolean has_key;
} Gathering;

static void
name_clear(gpointer data)
{
    Name *name = data;

    g_free(name->words);
    g_clear_pointer(&name->baseline, g_array_unref);
}

/* Takes over the name's baseline. */
static void
add_name(Gathering *gathering, Name name, const char *words)
{
    g_autofree char *line = mw_text_one_line(words ? words : "");
    g_autofree char *capitals = name.style->capitals ? g_utf8_strup(line, -1) : NULL;

    name.words = capitals ? mw_text_one_line(capitals) : g_steal_pointer(&line);
    if (*name.words || name.number)
        g_array_append_val(gathering->names, name);
    else
        name_clear(&name);
}

static const char *
title_of(const MwScene *scene, const Group *group)
{
    const MwSite *site = scene_target(scene, group)->site;

    return site && site->title && *site->title ? site->title : NULL;
}

static gboolean
is_roofed(const Sheet *sheet, MwPoint at)
{
    return sheet->is_town && mw_sheet_ground(sheet, at).roof;
}

/* Art leaves the rim of its cells empty, so a name may reach into that. */
static MwRectF
marker_box(const Sheet *sheet, MwRect cells)
{
    MwRectF on_hex = scene_style(sheet->scene) == STYLE_HEXES
                         ? mw_hex_place_box(sheet->scene, (MwPoint){cells.x, cells.y})
                         : (MwRectF){0};

    if (on_hex.width > 0)
        return on_hex;

    MwRectF box = cells.width > 1 || cells.height > 1
                      ? mw_rectf(cells)
                      : mw_atlas_marker_box(sheet->scene, (MwPoint){cells.x, cells.y});

    return mw_rectf(scene_pixels(sheet->scene, box_grown(box, -0.08)));
}

/* Returns an empty box on a building as it is drawn: at its middle, or just inside its door, where
 * a badge hides no dome or spire. */
static MwRectF
spot_on_roof(const Sheet *sheet, MwPoint door, gboolean at_door)
{
    const Group *group = scene_group_at(sheet->scene, door);
    MwPointF spot = group && !at_door ? group->middle : (MwPointF){door.x + 0.5, door.y + 0.5};
    MwPointF pivot = group ? box_middle(mw_rectf(group->bounds)) : spot;
    Pose pose;

    /* The editor's key has badges on the cells themselves, which must cover these. */
    if (mw_pose_find(sheet->scene->map, door, &pose) &&
        !(at_door && sheet->scene->options.largest_name > 0)) {
        spot = point_from(pivot, pose.angle, spot.x - pivot.x, spot.y - pivot.y);
        spot.x += pose.shift.x;
        spot.y += pose.shift.y;
    }
    return box_around(mw_sheet_pixel(sheet, spot), 0, 0);
}

static void
add_place(Gathering *gathering, const Place *place, JsonObject *feature)
{
    const Sheet *sheet = gathering->sheet;
    const char *stated = mw_json_peek_string(feature, "type");
    const char *type = mw_json_peek_bool(feature, "capital", FALSE) ? "capital"
                       : stated                                     ? stated
                       : place->rank == RANK_HOME                   ? "home"
                                                                    : place->tile;
    gboolean numbered = sheet->is_town && !sheet->scene->options.without_key;
    Name name = {mw_name_style(sheet->is_town ? "town" : "country", type),
                 .weight = feature ? 1 : -(double)place->rank,
                 .number = numbered ? mw_json_peek_int(feature, "number", 0) : 0};

    if (is_roofed(sheet, place->at))
        name.symbol = spot_on_roof(sheet, place->at, name.number > 0);
    else
        name.symbol = marker_box(sheet, place->cells);
    add_name(gathering, name, place->title ? place->title : mw_json_peek_string(feature, "name"));
}

/* A site on the same cell gives its title, which the GM may have changed. */
static void
add_place_feature(Gathering *gathering, JsonObject *feature)
{
    Sheet *sheet = gathering->sheet;
    Place own = {.rank = RANK_USUAL};

    if (!mw_feature_cell(feature, &own.at) || !mw_rect_contains(sheet->scene->extent, own.at))
        return;

    MwCell before = mw_grid_get(gathering->features_at, own.at.x, own.at.y);

    if (before >= MOST_ON_A_CELL)
        return;
    mw_grid_set(gathering->features_at, own.at.x, own.at.y, before + 1);

    MwCell number = mw_grid_get(gathering->place_at, own.at.x, own.at.y);
    Place *found = number ? &g_array_index(sheet->scene->places, Place, number - 1) : NULL;

    own.cells = (MwRect){own.at.x, own.at.y, 1, 1};
    if (found)
        own = *found;
    else if (!is_roofed(sheet, own.at))
        mw_obstacles_add(sheet->symbols, marker_box(sheet, own.cells));
    if (found && !g_hash_table_add(gathering->named, found))
        own.title = NULL;
    gathering->has_key = TRUE;
    add_place(gathering, &own, feature);
}

/* Returns the territory that has a title and over half of a line, or NULL. */
static const Group *
territory_under(const Sheet *sheet, const GArray *line)
{
    const Group *groups[9];
    const int count = G_N_ELEMENTS(groups);
    double length = mw_baseline_length(line);

    for (int i = 0; i < count; i++) {
        MwPointF at = mw_baseline_point(line, length * (i + 0.5) / count);

        groups[i] = box_holds(sheet->map, box_around(at, 0, 0))
                        ? scene_group_at(sheet->scene, mw_sheet_cell(sheet, at))
                        : NULL;
    }
    for (int i = 0; i < count; i++) {
        int votes = 0;

        for (int j = 0; j < count; j++)
            votes += groups[j] == groups[i];
        if (groups[i] && 2 * votes > count && title_of(sheet->scene, groups[i]))
            return scene_target(sheet->scene, groups[i])->territory;
    }
    return NULL;
}

static void
add_label_feature(Gathering *gathering, JsonObject *feature)
{
    const Sheet *sheet = gathering->sheet;
    g_autoptr(GArray) points = mw_feature_points(feature);
    const char *words = mw_json_peek_string(feature, "name");
    Name name = {mw_name_style("labels", mw_json_peek_string(feature, "type"))};

    if (points->len < 2)
        return;
    name.baseline = g_array_new(FALSE, FALSE, sizeof(MwPointF));
    for (guint i = 0; i < points->len; i++) {
        MwVertex point = g_array_index(points, MwVertex, i);
        MwPointF pixel = mw_sheet_pixel(sheet, (MwPointF){point.x, point.y});

        g_array_append_val(name.baseline, pixel);
    }
    name.weight = mw_baseline_length(name.baseline);
    name.symbol = box_around(mw_baseline_point(name.baseline, name.weight / 2),
                             sheet->scene->options.scale * 1.6, sheet->scene->options.scale * 1.6);
    if (mw_feature_says(feature, "type", "realm"))
        name.territory = territory_under(sheet, name.baseline);
    if (name.territory && g_hash_table_add(gathering->named, (gpointer)name.territory))
        words = title_of(sheet->scene, name.territory);
    add_name(gathering, name, words);
}

static void
add_features(Gathering *gathering)
{
    const MwScene *scene = gathering->sheet->scene;

    for (guint i = 0; i < scene->map->features->len; i++) {
        JsonObject *feature = scene->map->features->pdata[i];

        if (scene->options.without_key && mw_json_peek_bool(feature, "secret", FALSE))
            continue;
        if (mw_feature_kind(feature) == MW_FEATURE_PLACE)
            add_place_feature(gathering, feature);
        else if (mw_feature_kind(feature) == MW_FEATURE_LABEL)
            add_label_feature(gathering, feature);
    }
}

static void
mark_places(Gathering *gathering)
{
    Sheet *sheet = gathering->sheet;
    const GArray *places = sheet->scene->places;

    for (guint i = 0; i < places->len; i++) {
        const Place *place = &g_array_index(places, Place, i);

        mw_grid_fill(gathering->place_at, place->cells, i + 1);
        if (!is_roofed(sheet, place->at))
            mw_obstacles_add(sheet->symbols, marker_box(sheet, place->cells));
    }
}

/* A town that has a key has far more buildings than room for their names. */
static void
add_sites(Gathering *gathering)
{
    const Sheet *sheet = gathering->sheet;
    const MwSceneOptions *options = &sheet->scene->options;
    const GArray *places = sheet->scene->places;
    gboolean all_shops = options->name_homes || !gathering->has_key ||
                         (options->largest_name > 0 && options->scale >= LEAST_SCALE_FOR_SHOPS);

    for (guint i = 0; i < places->len; i++) {
        const Place *place = &g_array_index(places, Place, i);

        if (place->title && !g_hash_table_contains(gathering->named, place) &&
            (place->rank != RANK_HOME || options->name_homes) &&
            (all_shops || !is_roofed(sheet, place->at)))
            add_place(gathering, place, NULL);
    }
}

static int
compare_sizes(gconstpointer a, gconstpointer b)
{
    gsize p = (*(const Group *const *)a)->count;
    gsize q = (*(const Group *const *)b)->count;

    return (p < q) - (p > q);
}

static void
add_territories(Gathering *gathering)
{
    const MwScene *scene = gathering->sheet->scene;
    g_autoptr(GPtrArray) territories = g_ptr_array_new();

    for (guint i = 0; i < scene->targets->len; i++) {
        const Group *group = g_array_index(scene->targets, Target, i).territory;

        if (group && title_of(scene, group) && !g_hash_table_contains(gathering->named, group))
            g_ptr_array_add(territories, (gpointer)group);
    }
    g_ptr_array_sort(territories, compare_sizes);
    for (guint i = 0; i < territories->len; i++) {
        const Group *group = territories->pdata[i];
        double area = (double)group->count * scene->options.scale * scene->options.scale;

        if (i < LARGEST_FEW || area >= SMALLEST_NAMED)
            add_name(gathering,
                     (Name){mw_name_style("labels", "realm"), .weight = sqrt(area),
                            .baseline = mw_baseline_of_territory(gathering->sheet, group),
                            .territory = group},
                     title_of(scene, group));
    }
}

/* The words break ties, so that neither the order of features nor the top of the map is favoured.
 */
static int
compare_names(gconstpointer a, gconstpointer b)
{
    const Name *p = a;
    const Name *q = b;

    if (p->style->order != q->style->order)
        return p->style->order - q->style->order;
    if (p->weight != q->weight)
        return p->weight > q->weight ? -1 : 1;
    return strcmp(p->words, q->words);
}

GArray *
mw_names_gather(Sheet *sheet)
{
    g_autoptr(MwGrid) place_at = mw_grid_new();
    g_autoptr(MwGrid) features_at = mw_grid_new();
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    Gathering gathering = {sheet, g_array_new(FALSE, FALSE, sizeof(Name)), place_at, features_at,
                           named};

    g_array_set_clear_func(gathering.names, name_clear);
    mark_places(&gathering);
    add_features(&gathering);
    add_sites(&gathering);
    add_territories(&gathering);
    g_array_sort(gathering.names, compare_names);
    return gathering.names;
}
