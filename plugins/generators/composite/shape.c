/* Grows the floor of a spot: one blob that its ring can draw, with a doorway if it wants one. */
#include "recipe.h"

#include <string.h>

#define LOBES 4
/* Of this many places drawn from the blob's edge, it grows at the one nearest to a lobe. */
#define CONTEST 3

typedef struct {
    Region *floor;
    /* The cells that may be filled, and the places that the brush may have. */
    MwRect room, places;
    MwPoint brush;
    MwPoint lobes[LOBES];
    MwRng rng;
    GArray *frontier;
    MwGrid *offered;
    int count;
} Blob;

static void
fill(Blob *blob, MwRect rect)
{
    rect = mw_rect_intersect(rect, blob->room);
    MW_FOR_CELLS (at, rect)
        blob->count += region_add(blob->floor, at);
}

static void
dab(Blob *blob, MwPoint at)
{
    fill(blob, (MwRect){at.x, at.y, blob->brush.x, blob->brush.y});
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (mw_rect_contains(blob->places, next) && !mw_grid_get(blob->offered, next.x, next.y)) {
            mw_grid_set(blob->offered, next.x, next.y, 1);
            g_array_append_val(blob->frontier, next);
        }
    }
}

/* As if the room were square, so that a long spot grows long. */
static gint64
remoteness(const Blob *blob, guint index)
{
    MwPoint at = g_array_index(blob->frontier, MwPoint, index);
    gint64 least = G_MAXINT64;

    for (int i = 0; i < LOBES; i++) {
        gint64 dx = (gint64)(at.x - blob->lobes[i].x) * blob->places.height;
        gint64 dy = (gint64)(at.y - blob->lobes[i].y) * blob->places.width;

        least = MIN(least, dx * dx + dy * dy);
    }
    return least;
}

static void
spread(Blob *blob)
{
    guint best = 0;

    for (int i = 0; i < CONTEST; i++) {
        guint index = mw_rng_range(&blob->rng, 0, (int)blob->frontier->len - 1);

        if (i == 0 || remoteness(blob, index) < remoteness(blob, best))
            best = index;
    }

    MwPoint at = g_array_index(blob->frontier, MwPoint, best);

    g_array_remove_index_fast(blob->frontier, best);
    dab(blob, at);
}

static gboolean
is_in_room(MwPoint at, gpointer blob)
{
    return mw_rect_contains(((const Blob *)blob)->room, at);
}

static int
somewhere_near_middle(MwRng *rng, int start, int length)
{
    return start + mw_rng_range(rng, length / 5, length - 1 - length / 5);
}

static void
grow(Blob *blob, int wanted)
{
    g_autoptr(GArray) frontier = blob->frontier = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    g_autoptr(MwGrid) offered = mw_grid_new();
    MwRect places = blob->places;

    blob->offered = offered;
    for (int i = 0; i < LOBES; i++) {
        blob->lobes[i].x = somewhere_near_middle(&blob->rng, places.x, places.width);
        blob->lobes[i].y = somewhere_near_middle(&blob->rng, places.y, places.height);
    }
    dab(blob, (MwPoint){places.x + places.width / 2, places.y + places.height / 2});
    /* Mending adds floor too, so the share is approached by halves. */
    do {
        int goal = blob->count + (wanted - blob->count + 1) / 2;

        while (blob->count < goal && frontier->len)
            spread(blob);
        blob->count += region_fill_gaps(blob->floor, is_in_room, blob);
    } while (blob->count < wanted && frontier->len);
}

/* Returns the cells of `across` columns or rows, which lie from `near` to `far` cells beyond one
 * side of the room. */
static MwRect
strip(MwRect room, MwDirection side, int start, int across, int near, int far)
{
    MwPoint edge = side % 2 ? (MwPoint){room.x + (side == MW_EAST) * (room.width - 1), start}
                            : (MwPoint){start, room.y + (side == MW_SOUTH) * (room.height - 1)};
    MwPoint last = mw_point_step(edge, side % 2 ? MW_SOUTH : MW_EAST, across - 1);

    return far < near ? (MwRect){0}
                      : rect_span(mw_point_step(edge, side, near), mw_point_step(last, side, far));
}

/* The floor reaches the side in a straight porch, so that the doorway cuts a straight wall. */
static void
open_doorway(Element *element, Blob *blob, int path_size, gboolean full)
{
    const Surface *surface = &element->spot->surface;
    MwRect room = blob->room;
    MwDirection side = mw_rng_range(&blob->rng, MW_NORTH, MW_WEST);
    int first = side % 2 ? room.y : room.x;
    int length = side % 2 ? room.height : room.width;
    gboolean overhung = side % 2 && (surface->outer_key || surface->inner_key);
    int headroom = MIN(overhung ? FACE_ROWS : 0, length - 1);
    int width = CLAMP(length - headroom - 2, 1, path_size);
    int slack = length - headroom - width;
    int start = first + (full ? somewhere_near_middle(&blob->rng, 0, slack + 1) : slack / 2);
    int walls = element->spot->ringed + (surface->outer_key != NULL);
    int reach = (side % 2 ? room.width : room.height) / 2 + 1;
    /* The padding is the same on every side. */
    int padding = room.x;
    MwRect sill = strip(room, side, start + headroom + width / 2, 1, padding, padding);
    Gate gate = gate_new(element->box, (MwPoint){sill.x, sill.y}, side, MAX(1, path_size - 1),
                         MAX(2, 2 * path_size - 1));

    fill(blob, strip(room, side, start - 1, headroom + width + 2, -reach, 0));
    if (element->is_cave) {
        element->lane = strip(room, side, start, headroom + width, 0, padding);
    } else {
        element->lane = strip(room, side, start + headroom, width, 0, padding);
        element->floor->doorway = strip(room, side, start, headroom + width, 1, walls);
    }
    g_array_append_val(element->gates, gate);
}

static gboolean
is_cave(const Element *element, const Recipe *recipe)
{
    const Surface *own = &element->spot->surface;
    const Surface *road = &recipe->kit->road;

    return element->spot->ringed && option_flag(element->spot->options, "walkable") &&
           option_flag(recipe->options, "applySurroundingPathTiles") &&
           memcmp(&own->ring, &road->ring, WET * sizeof(MwCell)) == 0 &&
           memcmp(&own->inner, &road->inner, sizeof(Ring)) == 0 &&
           memcmp(&own->outer, &road->outer, sizeof(Ring)) == 0;
}

void
element_grow(Element *element, const Recipe *recipe)
{
    const Spot *spot = element->spot;
    JsonObject *options = spot->options;
    gboolean outer = spot->surface.outer_key != NULL;
    gboolean has_door =
        option_flag(options, "placeRandomPath") && option_flag(options, "isElement");
    g_autofree char *stream = g_strdup_printf("spot %s %d", spot->name, element->number);
    Blob blob = {.rng = mw_rng(recipe->seed, stream)};
    int padding =
        outer ? MAX(option_int(options, "borderOuterWallsIncreaseLayerSize"), 1 + FACE_ROWS) : 0;

    element->is_cave = has_door && recipe->has_streets && is_cave(element, recipe);
    /* Passing corridors keep out of the box, and so leave room for both their wall and the cave's.
     */
    if (element->is_cave)
        padding = MAX(padding, outer ? 3 + FACE_ROWS : 2);
    element->box = (MwRect){0, 0, option_int(options, "width") + 2 * padding,
                            option_int(options, "height") + 2 * padding};
    blob.floor = element->floor = region_new(element->box, outer, spot->ringed);
    blob.room = mw_rect_grow(element->box, -padding - spot->ringed);

    int area = blob.room.width * blob.room.height;
    int wanted = (int)(area * option_number(options, "markPercentage") / 100 + 0.5);
    int side = CLAMP(MIN(blob.room.width, blob.room.height) / 4, 1, outer ? 4 : 3);

    /* Under a wall's face, the floor that is left must still hang together. */
    blob.brush =
        (MwPoint){side, MIN(side + (spot->surface.inner_key ? FACE_ROWS : 0), blob.room.height)};
    blob.places = (MwRect){blob.room.x, blob.room.y, blob.room.width - blob.brush.x + 1,
                           blob.room.height - blob.brush.y + 1};
    if (has_door)
        open_doorway(element, &blob, option_int(recipe->options, "pathSize"), wanted >= area);
    if (!recipe->has_streets)
        g_array_set_size(element->gates, 0);
    if (wanted >= area)
        fill(&blob, blob.room);
    else
        grow(&blob, wanted);
}
