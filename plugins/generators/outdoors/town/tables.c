/* The files are compiled in, so a fault in them is a bug. */
#include "tables.h"

#include <mapwright/json.h>

#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_SHAPES 96

const char *const material_names[] = {"thatch", "tile", "slate", "shingle", "flat", NULL};
const char *const use_names[] = {"wild",         "wood",   "paving", "yard",    "court",
                                 "court-garden", "graves", "garden", "orchard", "pasture",
                                 "wheat",        "greens", "fallow", NULL};
const char *const district_names[] = {"market", "temple", "docks",  "crafts",  "poor",
                                      "keep",   "rich",   "suburb", "village", NULL};
static const char *const named_kinds[] = {
    "castle", "temple",  "town-hall", "well",      "fountain", "market", "graveyard",
    "house",  "cottage", "farm",      "watermill", "windmill", NULL};

static int
find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    return -1;
}

static JsonObject *
read_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, &error);
    JsonObject *source = bytes ? mw_json_parse_file(bytes, NULL, NULL, &error) : NULL;

    if (!source)
        g_error("%s: %s", path, error->message);
    return source;
}

/* Each run of a row lengthens the part above it, if that is as wide. */
static void
find_parts(Footprint *footprint)
{
    for (int y = 0; y < footprint->height; y++) {
        for (int x = 0; x < footprint->width; x++) {
            MwRect run = {x, y, 0, 1};
            MwRect *part = footprint->parts;

            for (; footprint_has(footprint, x, y); x++)
                run.width++;
            while (part < footprint->parts + footprint->part_count &&
                   (part->x != run.x || part->width != run.width || part->y + part->height != y))
                part++;
            if (part < footprint->parts + footprint->part_count) {
                part->height++;
            } else if (run.width) {
                g_assert(footprint->part_count < MOST_PARTS);
                footprint->parts[footprint->part_count++] = run;
            }
        }
    }
}

static Footprint
orient(const Footprint *south, MwDirection facing, gboolean mirrored)
{
    int turns = ((int)facing + 2) % 4;
    Footprint turned = {turns % 2 ? south->height : south->width,
                        turns % 2 ? south->width : south->height};

    MW_FOR_CELLS (at, ((MwRect){0, 0, south->width, south->height})) {
        MwPoint to = {mirrored ? south->width - 1 - at.x : at.x, at.y};

        for (int turn = 0; turn < turns; turn++)
            to = (MwPoint){(turn % 2 ? south->width : south->height) - 1 - to.y, to.x};
        turned.rows[to.y] |= footprint_has(south, at.x, at.y) << to.x;
    }
    find_parts(&turned);
    return turned;
}

/* Reads "3x2", or rows such as "##./###/###" with the front last. */
static Footprint
parse_footprint(const char *text)
{
    Footprint footprint = {0};
    g_auto(GStrv) rows = g_strsplit(text, "/", 0);
    char *rest = NULL;

    footprint.width = (int)strtol(text, &rest, 10);
    footprint.height = footprint.width ? (int)strtol(rest + 1, NULL, 10) : (int)g_strv_length(rows);

    gboolean is_full = footprint.width > 0;

    footprint.width = is_full ? footprint.width : (int)strlen(rows[0]);
    g_assert(MAX(footprint.width, footprint.height) <= LONGEST_WING);
    MW_FOR_CELLS (at, ((MwRect){0, 0, footprint.width, footprint.height}))
        footprint.rows[at.y] |= (is_full || rows[at.y][at.x] == '#') << at.x;
    return footprint;
}

/* Equal texts give one shape. */
static const Shape *
find_shape(const char *text)
{
    static Shape shapes[MOST_SHAPES];
    static const char *texts[MOST_SHAPES + 1];
    int known = find_name(texts, text);

    if (known >= 0)
        return &shapes[known];

    guint index = g_strv_length((char **)texts);
    Footprint south = parse_footprint(text);

    g_assert(index < MOST_SHAPES);
    texts[index] = text;
    shapes[index] = (Shape){south.width, south.height};
    for (int y = 0; y < south.height; y++)
        shapes[index].area += __builtin_popcount(south.rows[y]);
    for (int i = 0; i < 8; i++)
        shapes[index].footprints[i / 2][i % 2] = orient(&south, i / 2, i % 2);
    return &shapes[index];
}

static Shapes
read_shapes(JsonObject *entry, const char *member)
{
    JsonArray *list = mw_json_peek_array(entry, member);
    Shapes shapes = {.count = (int)mw_json_length(list)};

    g_assert(shapes.count <= MOST_CHOICES);
    for (int i = 0; i < shapes.count; i++)
        shapes.items[i] = find_shape(json_array_get_string_element(list, i));
    return shapes;
}

/* Reads an object of names and their weights. */
static Choices
read_choices(JsonObject *entry, const char *member, const char *const *names)
{
    JsonObject *weights = mw_json_peek_object(entry, member);
    g_autoptr(GList) listed = weights ? json_object_get_members(weights) : NULL;
    Choices choices = {0};

    for (GList *name = listed; name; name = name->next) {
        int value = find_name(names, name->data);

        for (gint64 i = mw_json_peek_int(weights, name->data, 0); i > 0; i--) {
            g_assert(value >= 0 && choices.count < MOST_CHOICES);
            choices.items[choices.count++] = (guint8)value;
        }
    }
    return choices;
}

static void
read_kinds(Tables *tables)
{
    JsonObject *kinds = mw_json_peek_object(tables->buildings, "kinds");
    g_autoptr(GList) tiles = json_object_get_members(kinds);
    int others = NAMED_KINDS;

    for (GList *tile = tiles; tile; tile = tile->next) {
        JsonObject *entry = mw_json_peek_object(kinds, tile->data);
        int index = find_name(named_kinds, tile->data);

        index = index < 0 ? others++ : index;
        g_assert(index < MOST_KINDS);
        tables->kinds[index] = (Kind){
            tile->data,
            mw_json_peek_string(entry, "inside"),
            tables->kind_count,
            (int)mw_json_peek_int(entry, "from", -1),
            (int)mw_json_peek_int(entry, "every", 0),
            (int)mw_json_peek_int(entry, "weight", 0),
            read_choices(entry, "districts", district_names),
            read_choices(entry, "roofs", material_names),
            read_shapes(entry, "shapes"),
        };
        tables->ranked[tables->kind_count++] = index;
    }
}

static gpointer
load_tables(gpointer unused G_GNUC_UNUSED)
{
    static const char *const grounds[] = {"grass", "savanna", "desert", "snow"};
    static Tables tables;

    tables.buildings = read_file("/mapwright/towns/buildings.json");
    tables.countryside = read_file("/mapwright/towns/countryside.json");
    tables.smallest = find_shape("2x2");
    read_kinds(&tables);
    for (int i = 0; district_names[i]; i++) {
        JsonObject *entry = mw_json_peek_object(mw_json_peek_object(tables.buildings, "districts"),
                                                district_names[i]);

        tables.styles[i] = (Style){read_shapes(entry, "shapes"), read_shapes(entry, "grown"),
                                   read_choices(entry, "roofs", material_names)};
    }
    for (guint i = 0; i < G_N_ELEMENTS(grounds); i++) {
        JsonObject *entry = mw_json_peek_object(tables.countryside, grounds[i]);

        tables.countrysides[i] = (Countryside){
            grounds[i],
            mw_json_peek_string(entry, "wood"),
            {read_choices(entry, "town", use_names), read_choices(entry, "near", use_names),
             read_choices(entry, "far", use_names)},
            (int)mw_json_peek_int(entry, "woods", 0),
            (int)mw_json_peek_int(entry, "hedges", 0),
            (int)mw_json_peek_int(entry, "trees", 0),
        };
    }
    return &tables;
}

const Tables *
town_tables(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_tables, NULL);
}

const Countryside *
town_countryside(const char *ground)
{
    const Countryside *countryside = town_tables()->countrysides;

    while (!g_str_equal(countryside->ground, ground))
        countryside++;
    return countryside;
}

void
town_swap_materials(const char *culture_or_ground, guint8 materials[MATERIALS])
{
    JsonObject *swaps = mw_json_peek_object(
        mw_json_peek_object(town_tables()->buildings, "roofSwaps"), culture_or_ground);

    for (int i = 0; i < MATERIALS; i++) {
        const char *other = mw_json_peek_string(swaps, material_names[materials[i]]);

        if (other)
            materials[i] = (guint8)find_name(material_names, other);
    }
}
