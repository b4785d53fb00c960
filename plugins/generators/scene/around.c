/* data/scenes/surroundings.json says of each family of tiles what it brings to a scene: a `ground`,
 * a set `piece` (which may be `seen` from the next cell, and `needs` a river or a sea), other
 * `options`, and a course that `runs` along its arms or `across` them. A road `joins` some grounds.
 */
#include "around.h"

#include <gio/gio.h>
#include <string.h>

#define SIDE 3
#define ALL_SIDES 15U
/* More would not fit round one cell's worth of street. */
#define MOST_PIECES 3

typedef struct {
    const char *ground, *piece, *needs;
    JsonObject *options;
    gboolean seen, joins;
    /* Sets of sides. */
    guint road, river, seaward;
} Place;

static gpointer
load_families(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(GBytes) bytes = g_resources_lookup_data("/mapwright/scenes/surroundings.json",
                                                      G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    return mw_json_parse_own(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
}

/* A quay and the head of a pier are named for the side that they face. */
static guint
facing_of(const MwCatalogTile *tile)
{
    static const char *const endings[] = {"-n", "-e", "-s", "-w"};

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (g_str_has_suffix(tile->name, endings[side]))
            return 1U << side;
    return 0;
}

static void
add_course(Place *place, const char *course, guint arms)
{
    if (course)
        *(g_str_equal(course, "road") ? &place->road : &place->river) |= arms;
}

static Place
read_place(const char *word)
{
    static GOnce once = G_ONCE_INIT;
    JsonObject *families = g_once(&once, load_families, NULL);
    g_auto(GStrv) names = g_strsplit(word, "+", -1);
    Place place = {0};

    for (char **name = names; *name; name++) {
        const MwCatalogTile *tile = mw_catalog_find(*name);
        JsonObject *entry = tile ? mw_json_peek_object(families, tile->family) : NULL;

        if (!entry)
            continue;
        if (mw_json_member(entry, "ground"))
            place.ground = mw_json_peek_string(entry, "ground");
        if (mw_json_member(entry, "piece")) {
            place.piece = mw_json_peek_string(entry, "piece");
            place.needs = mw_json_peek_string(entry, "needs");
            place.seaward = place.needs ? facing_of(tile) : 0;
        }
        if (mw_json_member(entry, "options"))
            place.options = mw_json_peek_object(entry, "options");
        place.seen |= mw_json_peek_bool(entry, "seen", FALSE);
        place.joins |= mw_json_peek_bool(entry, "joins", FALSE);
        add_course(&place, mw_json_peek_string(entry, "runs"), mw_catalog_arms(tile));
        add_course(&place, mw_json_peek_string(entry, "across"),
                   ALL_SIDES & ~mw_catalog_arms(tile));
    }
    return place;
}

static gboolean
read_places(JsonArray *rows, Place places[SIDE][SIDE], GError **error)
{
    for (guint y = 0; y < SIDE; y++) {
        g_auto(GStrv) words =
            json_array_get_length(rows) == SIDE
                ? g_strsplit(json_array_get_string_element(rows, y), " ", SIDE + 1)
                : NULL;

        if (!words || g_strv_length(words) != SIDE)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "around must have three rows of three words");
        for (guint x = 0; x < SIDE; x++)
            places[y][x] = read_place(words[x]);
    }
    return TRUE;
}

static const Place *
beside(Place places[SIDE][SIDE], MwDirection side)
{
    MwPoint at = mw_point_step((MwPoint){1, 1}, side, 1);

    return &places[at.y][at.x];
}

static gboolean
is_sea(const Place *place)
{
    return g_strcmp0(place->ground, "sea") == 0;
}

static void
set_sides(JsonObject *options, const char *name, guint sides)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (sides & 1U << side)
            g_string_append_printf(text, ",%s", mw_side_names[side]);
    json_object_set_string_member(options, name, sides ? text->str + 1 : "none");
}

/* Water beside land is shown from that land, so that there is somewhere to stand. */
static void
choose_grounds(Place places[SIDE][SIDE], JsonObject *options)
{
    const Place *here = &places[1][1];
    const char *ground = here->ground ? here->ground : "meadow";
    JsonObject *edges = mw_json_add_object(options, "edges");
    guint sea = 0;
    guint land = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        const Place *next = beside(places, side);

        /* The water beside a bridge is its river. */
        if (is_sea(next) && here->road && here->river)
            continue;
        if (is_sea(next) || (is_sea(here) && !next->ground))
            sea |= 1U << side;
        else if (next->ground)
            land |= 1U << side;
        if (land & 1U << side && !g_str_equal(next->ground, ground))
            json_object_set_string_member(edges, mw_side_names[side], next->ground);
    }
    for (int i = 0; i < SIDE * SIDE && here->needs; i++)
        if (places[i / SIDE][i % SIDE].seaward)
            sea = places[i / SIDE][i % SIDE].seaward;
    if (is_sea(here) && (land || here->piece)) {
        ground = "shore";
        sea = sea && sea != ALL_SIDES ? sea : 1U << MW_NORTH;
        /* With land on one side only, the sea lies opposite, or it would leave none. */
        if (__builtin_popcount(sea) == 3)
            sea = 1U << (g_bit_nth_lsf(~sea, -1) + 2) % 4;
    }
    json_object_set_string_member(options, "ground", ground);
    if (!g_str_equal(ground, "sea"))
        set_sides(options, "sea", sea);
}

/* A square and a marker have no arms, so there the roads are those that run up to the cell. */
static void
choose_courses(Place places[SIDE][SIDE], JsonObject *options)
{
    const Place *here = &places[1][1];
    guint road = here->road;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        const Place *next = beside(places, side);

        if (next->road & 1U << (side + 2) % 4 || (here->joins && next->joins))
            road |= 1U << side;
    }
    set_sides(options, "road", road);
    set_sides(options, "river", here->river);
    json_object_set_string_member(options, "stream", "none");
    mw_json_merge(options, here->options);
}

static gboolean
lacks_water(const Place *place, JsonObject *options)
{
    return place->needs && g_strcmp0(mw_json_peek_string(options, place->needs), "none") == 0;
}

static void
add_piece(JsonArray *pieces, const char *kind, const char *side)
{
    if (json_array_get_length(pieces) == MOST_PIECES)
        return;

    JsonObject *piece = mw_json_push_object(pieces);

    json_object_set_string_member(piece, "kind", kind);
    if (side)
        json_object_set_string_member(piece, "side", side);
}

static void
choose_pieces(Place places[SIDE][SIDE], JsonObject *options)
{
    static const struct {
        MwPoint at;
        const char *side;
    } neighbours[] = {{{1, 0}, "north"},     {{2, 1}, "east"},      {{1, 2}, "south"},
                      {{0, 1}, "west"},      {{2, 0}, "northeast"}, {{2, 2}, "southeast"},
                      {{0, 2}, "southwest"}, {{0, 0}, "northwest"}};
    JsonArray *pieces = mw_json_add_array(options, "pieces");

    if (lacks_water(&places[1][1], options))
        json_object_set_string_member(options, places[1][1].needs, "any");
    if (places[1][1].piece)
        add_piece(pieces, places[1][1].piece, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(neighbours); i++) {
        const Place *next = &places[neighbours[i].at.y][neighbours[i].at.x];

        if (next->seen && !lacks_water(next, options))
            add_piece(pieces, next->piece, neighbours[i].side);
    }
    if (!json_array_get_length(pieces) &&
        g_str_equal(mw_json_peek_string(options, "ground"), "sea"))
        add_piece(pieces, "ship", NULL);
}

gboolean
around_fill_options(JsonObject *options, GError **error)
{
    JsonArray *rows = mw_json_peek_array(options, "around");
    Place places[SIDE][SIDE];

    if (!rows)
        return TRUE;
    if (!read_places(rows, places, error))
        return FALSE;

    g_autoptr(JsonObject) found = json_object_new();

    choose_grounds(places, found);
    choose_courses(places, found);
    choose_pieces(places, found);
    mw_json_merge(found, options);
    mw_json_merge(options, found);
    return TRUE;
}
