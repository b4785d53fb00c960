/* What the drawing of bridges, piers and ships shares. Each is drawn as if it ran to the north, in
 * a view of the map that is turned to suit. */
#pragma once

#include "outdoor.h"

#define DECK_SHADOW ((MwColor){24, 26, 48, 46})
#define DECK_INK ((MwColor){53, 38, 46, 255})
#define FOAM ((MwColor){240, 250, 250, 120})
#define HEMP ((MwColor){219, 199, 156, 255})
#define IRON ((MwColor){47, 47, 56, 255})
#define PAINT ((MwColor){134, 44, 44, 255})
#define GILT ((MwColor){214, 163, 58, 255})
#define INK_WIDTH 0.022
/* A side that steps in by no more cells than this is smoothed; a row no wider than the second comes
 * to a point. */
#define WIDEST_STEP 2
#define WIDEST_BOW 3
/* A wider row is drawn straight, since an area may not see both its ends. */
#define WIDEST_END 9

typedef enum {
    DECK_NONE,
    DECK_RAFT,
    DECK_PIER,
    DECK_BRIDGE,
    DECK_ROPE_BRIDGE,
    DECK_STONE_BRIDGE,
    DECK_GANGPLANK,
    /* The rest are parts of ships. */
    DECK_MAIN,
    DECK_RAISED,
    DECK_WRECKED,
} DeckKind;

/* The three tones of a material. */
typedef struct {
    MwColor dark, mid, light;
} Ramp;

#define OAK ((Ramp){{105, 66, 39, 255}, {152, 102, 59, 255}, {192, 144, 90, 255}})
#define WALNUT ((Ramp){{71, 43, 32, 255}, {109, 68, 48, 255}, {150, 101, 68, 255}})

/* The map, turned so that `ahead` is up. */
typedef struct {
    const Interior *interior;
    MwDirection ahead;
    /* Where the view's origin, a step to the right and a step down lie on the map. */
    MwPoint origin;
    MwPointF right, down;
    /* The way that shadows fall. */
    MwPointF shade;
    /* It shows wrecks, in faded colours, in place of sound ships. */
    gboolean wrecks;
} View;

static inline MwPointF
view_to_map(const View *view, MwPointF at)
{
    MwPointF origin = {view->origin.x, view->origin.y};

    return point_add(point_add(origin, view->right, at.x), view->down, at.y);
}

static inline const InteriorCell *
view_cell(const View *view, MwPoint at)
{
    MwPointF middle = view_to_map(view, cell_middle(at));

    return interior_cell(view->interior, (MwPoint){(int)floor(middle.x), (int)floor(middle.y)});
}

/* Returns the width of an outline. */
static inline double
view_line_width(const View *view)
{
    return view->interior->scene->options.ink ? 2 * INK_WIDTH : INK_WIDTH;
}

/* Returns where the back of a tile points in the view. */
static inline MwDirection
view_back_of(const View *view, MwCell tile)
{
    return (flip_side(MW_NORTH, tile) + 4 - view->ahead) % 4;
}

static inline DeckKind
kind_of(const Interior *interior, MwCell tile)
{
    static const char *const families[] = {
        [DECK_RAFT] = "outdoor-raft",
        [DECK_PIER] = "outdoor-pier",
        [DECK_BRIDGE] = "outdoor-bridge",
        [DECK_ROPE_BRIDGE] = "outdoor-rope-bridge",
        [DECK_STONE_BRIDGE] = "outdoor-stone-bridge",
        [DECK_GANGPLANK] = "outdoor-gangplank",
        [DECK_MAIN] = "outdoor-deck",
        [DECK_RAISED] = "outdoor-raised-deck",
        [DECK_WRECKED] = "outdoor-wrecked-deck",
    };
    DeckKind kind = tile ? DECK_WRECKED : DECK_NONE;

    while (kind && !g_str_equal(families[kind], interior_tile(interior, tile)->family))
        kind--;
    return kind;
}

/* deck-view.c */

View mw_view_new(const Interior *interior, MwDirection ahead);

/* Returns the view's cells for the area and `margin` more, as far as the window goes. */
MwRect mw_view_near(const View *view, int margin);

/* Returns what lies on a cell, if that runs the view's way and is of the sort that it shows. */
DeckKind mw_view_deck(const View *view, MwPoint at);

gboolean mw_view_has_prop(const View *view, MwPoint at, const char *name);
gboolean mw_view_has_water(const View *view, MwPoint at);

/* These add to a path, in the view's cells. All but the first run clockwise. */
void mw_view_polygon(const View *view, GArray *path, const MwPointF *corners, guint count);
void mw_view_box(const View *view, GArray *path, MwRectF box);
void mw_view_disc(const View *view, GArray *path, MwPointF middle, double radius);
void mw_view_line(const View *view, GArray *path, MwPointF from, MwPointF to);

/* Returns a colour as the view shows it. */
MwColor mw_view_color(const View *view, MwColor color);

/* These draw a path and empty it: shapes with an outline, and lines as round timbers or ropes. */
void mw_view_paint(const View *view, GArray *path, MwColor fill);
void mw_view_rods(const View *view, GArray *path, Ramp ramp, double width);

/* Draws the tops of round posts at an array of MwPointF, and empties it. */
void mw_view_posts(const View *view, GArray *places, Ramp ramp, double radius);

/* Fills `paths` in tones of a ramp from dark to light, with joints of that width between shapes. In
 * ink those are black, or grey on a floor that has an outline of its own, where the grid must show.
 */
void mw_view_paint_tones(const View *view, GPtrArray *paths, Ramp ramp, double joint,
                         gboolean is_floor);

/* bridges.c, stone-bridges.c and rafts.c */

/* Returns whether nothing is built beside a cell, so that a rail or an end shows there. */
static inline gboolean
deck_is_open(const View *view, MwPoint at, MwDirection side)
{
    const InteriorCell *beside = view_cell(view, mw_point_step(at, side, 1));

    return !beside->outdoor.deck &&
           (beside->kind != CELL_VOID || !view_cell(view, at)->outdoor.terrain);
}

/* `cells` holds the MwPoint of each cell of that kind near the area, in reading order. */
void mw_bridge_shadows_add(const View *view, const GArray *cells, DeckKind kind);
void mw_timber_bridges_add(const View *view, const GArray *cells, DeckKind kind);
void mw_stone_bridges_add(const View *view, const GArray *cells);
void mw_rafts_add(const View *view, const GArray *cells);
void mw_gangplanks_add(const View *view, const GArray *cells);

/* hull-cells.c, hull-outline.c and hulls.c */

/* Returns whether a cell is part of a ship whose bow is ahead. */
gboolean mw_hull_contains(const View *view, MwPoint at);

/* Returns whether a cell that is no part of a ship is a hole in one. */
gboolean mw_hull_is_breach(const View *view, MwPoint at);

/* Returns whether a row of edges that face ahead or astern is broken. It begins with `first`, and
 * `is_end` if the sides turn back at both its ends. */
gboolean mw_hull_is_broken(const View *view, Edge first, int length, gboolean is_end);

/* Returns a new GArray of Stretch: the smooth outline for a loop of Edge. */
GArray *mw_hull_outline_new(const View *view, const GArray *edges);

/* The outlines of the decks near an area, in the view's cells. */
typedef struct {
    /* Each a GArray of Stretch, whose `look` is LOOK_WALL where it has a gunwale, and LOOK_NONE
     * where it is broken. */
    GPtrArray *loops;
    /* For each row and each column of `cells`, a GArray of the ends of the stretches in it. */
    GPtrArray *rows, *columns;
    MwRect cells;
} Hulls;

/* The caller frees the result. */
Hulls *mw_hulls_trace(const View *view);
void mw_hulls_free(Hulls *hulls);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hulls, mw_hulls_free)

/* Returns a new sorted array of double: where outlines cross the row at y, or the column at x. */
GArray *mw_hulls_cross(const Hulls *hulls, double place, gboolean column);

/* Returns the x of the ship's side that is nearest to `at` in its row. */
double mw_hulls_side_near(const Hulls *hulls, MwPointF at);

/* A ship's foremost or last row. */
typedef struct {
    /* The middle of its outer edge. */
    MwPointF at;
    int width;
    /* The width of the ship a few rows in. */
    int beam;
} ShipEnd;

/* Returns whether a pointed bow (MW_NORTH) or a stern (MW_SOUTH) has `at` as its leftmost cell. */
gboolean mw_hull_find_end(const View *view, MwPoint at, MwDirection side, ShipEnd *end);

/* Returns how many cells of deck follow `at` on that side, up to `most`. */
int mw_hull_measure(const View *view, MwPoint at, MwDirection side, int most);

/* ships.c, ship-decks.c, ship-fittings.c and rigging.c */

void mw_ships_add(const View *view);
void mw_ship_planks_add(const View *view, const Hulls *hulls);
void mw_ship_breaks_add(const View *view, const Hulls *hulls);
void mw_beakhead_add(const View *view, ShipEnd bow);
void mw_stern_add(const View *view, ShipEnd stern);
void mw_stern_lanterns_add(const View *view, ShipEnd stern);
void mw_gun_ports_add(const View *view, const Hulls *hulls);
void mw_bowsprit_add(const View *view, const Hulls *hulls, ShipEnd bow);
void mw_masts_add(const View *view);
