/* The names of a town's districts, streets and gates, as `label` features. */
#include "town.h"

#include <mapwright/names.h>

#define MOST_POINTS 9
#define SHORTEST_NAMED_STREET 8
#define MOST_NAMED_STREETS 24
#define FEWEST_IN_DISTRICT 4
#define GATE_LABEL_LENGTH 7

static JsonObject *
add_label(const Town *town, const char *type, const char *name)
{
    JsonObject *label = mw_map_add_feature(town->land->map, "label", NULL);

    json_object_set_string_member(label, "name", name);
    json_object_set_string_member(label, "type", type);
    return label;
}

/* To a tenth of a cell, and on the map. */
static void
add_point(const Town *town, JsonObject *label, Vec at)
{
    mw_feature_add_point(label,
                         (Vec){round_off(10 * CLAMP(at.x, 0.5, town->bounds.width - 0.5)) / 10.0,
                               round_off(10 * CLAMP(at.y, 0.5, town->bounds.height - 0.5)) / 10.0});
}

static void
label_across(const Town *town, const char *type, const char *name, Vec middle, double length)
{
    JsonObject *label = add_label(town, type, name);

    add_point(town, label, (Vec){middle.x - length / 2, middle.y});
    add_point(town, label, (Vec){middle.x + length / 2, middle.y});
}

static void
label_along(const Town *town, const char *type, const char *name, const Vec *points, guint count,
            guint stride)
{
    JsonObject *label = add_label(town, type, name);
    guint steps = CLAMP(count / stride, 1, MOST_POINTS - 1);

    for (guint i = 0; i <= steps; i++)
        add_point(town, label, points[(count - 1) * i / steps]);
}

/* Each is labelled across the middle of its buildings. One that has too few is given up. */
static void
label_districts(Town *town, MwNamer *namer)
{
    for (int i = 0; i < (int)town->districts->len; i++) {
        District *district = town_district(town, i);
        Vec sum = {0};
        int count = 0;

        for (guint j = 0; j < town->lots->len; j++) {
            if (town_lot(town, j)->district == i && !town_lot(town, j)->is_removed) {
                sum = vec_add(sum, town_lot(town, j)->middle, 1);
                count++;
            }
        }
        if (count < (district->kind == DISTRICT_DOCKS ? 1 : FEWEST_IN_DISTRICT))
            continue;

        g_autofree char *kind = g_strconcat(
            "district-",
            district->kind == DISTRICT_SUBURB ? "farms" : district_names[district->kind], NULL);

        district->name = mw_namer_next(namer, kind, NULL);
        label_across(town, "district", district->name, vec_scale(sum, 1.0 / count),
                     MAX(10, 3.4 * sqrt(count)));
    }
}

/* Along its longest stretch within the town. Returns whether that is long enough. */
static gboolean
label_street(const Town *town, MwNamer *namer, Street *street)
{
    guint start = 0;
    guint longest = 0;

    for (guint i = 0, run = 0; i < street->line->len; i++) {
        Vec at = VEC_AT(street->line, i);
        gboolean is_built_up = town_remoteness(town, at) < (town->gates->len ? 97 : 115) &&
                               town_sides(town, vec_cell(at), IS_STREET) &&
                               !town_is(town, vec_cell(at), IS_SQUARE);

        run = is_built_up ? run + 1 : 0;
        if (run > longest) {
            longest = run;
            start = i + 1 - run;
        }
    }
    if (longest * LINE_STEP < SHORTEST_NAMED_STREET * (street->rank >= RING_STREET ? 2 : 1))
        return FALSE;
    street->name = mw_namer_next(namer, street->rank == LANE ? "lane" : "street", NULL);
    label_along(town, "street", street->name, &VEC_AT(street->line, start), longest, 6);
    return TRUE;
}

void
town_write_labels(Town *town)
{
    g_autoptr(MwNamer) namer = mw_namer_new(town->land->job);
    int streets = town->programme->size < MARKET_TOWN
                      ? 0
                      : MIN(MOST_NAMED_STREETS, 3 + town->programme->size / 25);

    label_districts(town, namer);
    for (guint i = 0; i < town->streets->len && streets > 0; i++) {
        Street *street = town_street(town, (int)i);

        if (street->rank != SQUARE_SIDE && street->rank != TRACK)
            streets -= label_street(town, namer, street);
    }
    for (guint i = 0; i < town->gates->len; i++) {
        MwPoint gate = CELL_AT(town->gates, i);
        Vec outward = vec_unit(vec_sub(vec_of_cell(gate), town->middle));
        Vec off = {outward.x * (GATE_LABEL_LENGTH / 2.0 + 1.2), outward.y * 2.2};
        g_autofree char *name = mw_namer_next(namer, "gate", NULL);

        label_across(town, "gate", name, vec_add(vec_of_cell(gate), off, 1), GATE_LABEL_LENGTH);
    }
}
