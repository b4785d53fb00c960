/* The list of landforms, and which areas are worth a place in it. */
#include "geography.h"

#include <string.h>

#define MOST_OF_A_TYPE 16

static const struct {
    const char *name;
    /* It needs `least` cells and one more for each `side_per_cell` of the map's side. */
    int least, side_per_cell;
    /* The map names one for each so many cells of side. */
    int side_per_name;
} types[LANDFORM_TYPES] = {
    [LANDFORM_SEA] = {"sea", 20, 1, 27},       [LANDFORM_BAY] = {"bay", 4, 9, 20},
    [LANDFORM_LAKE] = {"lake", 4, 12, 22},     [LANDFORM_RIVER] = {"river", 6, 8, 15},
    [LANDFORM_RANGE] = {"range", 7, 5, 15},    [LANDFORM_FOREST] = {"forest", 10, 3, 17},
    [LANDFORM_MARSH] = {"marsh", 6, 7, 30},    [LANDFORM_DESERT] = {"desert", 12, 3, 40},
    [LANDFORM_ISLAND] = {"island", 3, 18, 20}, [LANDFORM_CAPE] = {"cape", 3, 40, 32},
};

const char *
landform_type_name(LandformType type)
{
    return types[type].name;
}

LandformType
landform_type_named(const char *name)
{
    LandformType type = LANDFORM_TYPES - 1;

    while (type && g_strcmp0(types[type].name, name) != 0)
        type--;
    return type;
}

static void
landform_clear(gpointer data)
{
    Landform *landform = data;

    shape_clear(&landform->shape);
    g_clear_pointer(&landform->course, g_array_unref);
    g_free(landform->name);
}

Geography
geography_new(Land *land)
{
    Geography geography = {land, g_array_new(FALSE, FALSE, sizeof(Landform))};

    g_array_set_clear_func(geography.landforms, landform_clear);
    return geography;
}

void
geography_clear(Geography *geography)
{
    g_array_unref(geography->landforms);
}

guint
geography_least(const Geography *geography, LandformType type)
{
    return types[type].least + geography->land->side / types[type].side_per_cell;
}

guint
geography_most(const Geography *geography, LandformType type)
{
    return CLAMP(geography->land->side / types[type].side_per_name, 1, MOST_OF_A_TYPE);
}

Landform *
geography_add(Geography *geography, LandformType type, Shape shape)
{
    Landform landform = {type, shape};

    if (type != LANDFORM_RIVER)
        landform.baseline = shape_baseline(&shape);
    g_array_append_val(geography->landforms, landform);
    return geography_at(geography, geography->landforms->len - 1);
}

static Areas
find_areas_alike(const Land *land, const guint8 *cells)
{
    gsize width = land->bounds.width;
    gsize area = land_area(land);
    g_autofree guint8 *sides = g_malloc(area);

    /* Two cells join if both are open to each other, so one of them can speak for both. */
    for (gsize i = 0; i < area; i++)
        sides[i] = cells[i] ? ARM(MW_EAST) | ARM(MW_SOUTH) : 0;
    for (gsize i = 1; i < area; i++)
        sides[i] |= cells[i] && cells[i] == cells[i - 1] ? ARM(MW_WEST) : 0;
    for (gsize i = width; i < area; i++)
        sides[i] |= cells[i] && cells[i] == cells[i - width] ? ARM(MW_NORTH) : 0;
    return areas_find(land->bounds, sides);
}

/* Counts those of a run of cells in a row that lie on the border or beside a blank. */
static guint
count_edge(const Land *land, MwRect run)
{
    int width = land->bounds.width;
    const Cell *cell = land_at(land, (MwPoint){run.x, run.y});
    guint count = 0;

    if (run.y == 0 || run.y == land->bounds.height - 1)
        return run.width;
    for (int i = 0; land->guide && i < run.width; i++)
        count += cell[i - width].blank || cell[i + width].blank;
    return count + (run.x == 0 || cell[-1].blank) +
           (run.x + run.width == width || cell[run.width].blank);
}

Patches
patches_find(const Land *land, const guint8 *cells)
{
    Patches patches = {find_areas_alike(land, cells), g_array_new(FALSE, TRUE, sizeof(Patch))};

    g_array_set_size(patches.list, patches.areas.sizes->len);
    for (MwRect run = {0, 0, 0, 1}; run.y < land->bounds.height; run.y++) {
        gsize row = land_index(land, (MwPoint){0, run.y});
        const guint *labels = patches.areas.labels + row;

        for (run.x = 0; run.x < land->bounds.width; run.x += run.width) {
            Patch *patch = patch_at(&patches, row + run.x);

            run.width = 1;
            while (run.x + run.width < land->bounds.width &&
                   labels[run.x + run.width] == labels[run.x])
                run.width++;
            if (!labels[run.x])
                continue;
            patch->type = cells[row + run.x];
            patch->label = labels[run.x];
            patch->cells += run.width;
            patch->box = mw_rect_union(patch->box, run);
            patch->edge += count_edge(land, run);
        }
    }
    return patches;
}

void
patches_clear(Patches *patches)
{
    areas_clear(&patches->areas);
    g_array_unref(patches->list);
}

Shape
patch_shape(const Land *land, const Patches *patches, const Patch *patch)
{
    return shape_of_label(patches->areas.labels, land->bounds.width, patch->label, patch->box);
}

static void
claim_patches(Geography *geography, Patches *patches, LandformType type)
{
    for (guint i = 0; i < geography->inherited; i++) {
        const Landform *landform = geography_at(geography, i);

        for (int k = 0; landform->type == type && k < landform->baseline.count; k++) {
            Patch *patch = patch_at(
                patches, land_index(geography->land, baseline_cell(&landform->baseline, k)));

            if (patch->type == type && (!patch->claims || patch->claimant != i)) {
                patch->claims++;
                patch->claimant = i;
            }
        }
    }
}

static int
compare_sizes(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Patch *const *)b)->cells - (int)(*(const Patch *const *)a)->cells;
}

void
geography_add_patches(Geography *geography, Patches *patches, LandformType type)
{
    g_autoptr(GPtrArray) worthy = g_ptr_array_new();
    guint least = geography_least(geography, type);
    guint room = geography_most(geography, type);

    claim_patches(geography, patches, type);
    for (guint label = 1; label < patches->list->len; label++) {
        Patch *patch = &g_array_index(patches->list, Patch, label);

        if (patch->type == type && (patch->claims || patch->cells >= least))
            g_ptr_array_add(worthy, patch);
    }
    g_ptr_array_sort(worthy, compare_sizes);
    for (guint i = 0; i < worthy->len; i++) {
        const Patch *patch = worthy->pdata[i];

        if (patch->claims == 1 && !geography_at(geography, patch->claimant)->shape.inside) {
            geography_at(geography, patch->claimant)->shape =
                patch_shape(geography->land, patches, patch);
        } else if (!patch->claims && room && type != LANDFORM_SEA &&
                   !(patch->edge && geography->part_of_parent)) {
            geography_add(geography, type, patch_shape(geography->land, patches, patch));
            room--;
        }
    }
}

const Landform *
geography_near(const Geography *geography, LandformType type, MwPoint at, int radius)
{
    MwRect window = mw_rect_grow((MwRect){at.x, at.y, 1, 1}, radius);

    for (guint i = 0; i < geography->landforms->len; i++) {
        const Landform *landform = geography_at(geography, i);

        if (landform->type == type && shape_meets(&landform->shape, window))
            return landform;
    }
    return NULL;
}

void
name_append(GString *text, const char *name, LandformType type)
{
    gboolean has_article = type == LANDFORM_SEA || type == LANDFORM_RIVER ||
                           type == LANDFORM_RANGE || type == LANDFORM_DESERT ||
                           strstr(name, " of ");

    if (g_str_has_prefix(name, "The "))
        g_string_append(g_string_append_c(text, 't'), name + 1);
    else
        g_string_append(g_string_append(text, has_article ? "the " : ""), name);
}

JsonObject *
label_add(MwMap *map, const char *type, const char *name, const Baseline *baseline)
{
    JsonObject *label = mw_map_add_feature(map, "label", NULL);

    json_object_set_string_member(label, "name", name);
    json_object_set_string_member(label, "type", type);
    baseline_write(baseline, (MwPoint){0}, 1, label);
    return label;
}
