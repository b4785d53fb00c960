/* Finds the doors, windows and marks of an area from the tiles that its stage has chosen, and draws
 * their symbols. */
#include "../outdoor/outdoor.h"
#include "plan.h"
#include "symbols.h"

#include <string.h>

/* The most cells that one door takes. */
#define LONGEST_DOOR 3
/* The size of a mark that shares its cell, and how far it moves aside. */
#define BADGE 0.72
#define BADGE_SHIFT 0.3

static MwCell
stage_cell(const MwScene *scene, MwStageLayer layer, MwPoint at)
{
    return scene->stage ? mw_grid_get(scene->stage->layers[layer]->cells, at.x, at.y) : 0;
}

static const char *
name_of(const MwScene *scene, MwCell cell)
{
    return cell ? mw_map_tile(scene->map, cell)->name : "";
}

static MwCell
fitting_at(const MwScene *scene, MwPoint at)
{
    MwCell leaf = scene->stage ? mw_grid_get(scene->stage->leaves->cells, at.x, at.y) : 0;

    return leaf ? leaf : stage_cell(scene, MW_STAGE_FITTINGS, at);
}

/* Returns MW_INK_SYMBOLS for a tile that is no door. */
static MwInkSymbol
kind_of(const char *name)
{
    if (g_str_has_prefix(name, "play-window"))
        return MW_INK_WINDOW;
    if (g_str_has_prefix(name, "play-portcullis"))
        return MW_INK_PORTCULLIS;
    return g_str_has_prefix(name, "play-door") ? MW_INK_DOOR : MW_INK_SYMBOLS;
}

static gboolean
is_secret(const MwScene *scene, MwPoint at)
{
    return g_str_equal(name_of(scene, stage_cell(scene, MW_STAGE_SECRETS, at)), "play-secret");
}

static gboolean
is_mirrored(MwCell fitting)
{
    return (fitting & (fitting & MW_CELL_FLIP_DIAGONAL ? MW_CELL_FLIP_Y : MW_CELL_FLIP_X)) != 0;
}

/* Returns how many cells a door takes that begins with a fitting; or 0 if that is a later part. */
static int
count_cells(const MwScene *scene, MwPoint at, MwCell fitting)
{
    const char *name = name_of(scene, fitting);
    MwDirection way = fitting & MW_CELL_FLIP_DIAGONAL ? MW_SOUTH : MW_EAST;

    if (is_mirrored(fitting) || g_str_has_suffix(name, "-middle"))
        return 0;
    if (!g_str_has_suffix(name, "-half") && !g_str_has_suffix(name, "-wing"))
        return 1;
    return is_mirrored(fitting_at(scene, mw_point_step(at, way, 1))) ? 2 : LONGEST_DOOR;
}

static gboolean
is_masonry(const InteriorCell *cell)
{
    return cell->look && cell->look <= LOOK_PARTITION && cell->look != LOOK_CAVE_WALL;
}

static gboolean
is_gap(const Interior *interior, MwPoint at)
{
    return interior_cell(interior, at)->look == LOOK_GAP &&
           kind_of(name_of(interior->scene, fitting_at(interior->scene, at))) == MW_INK_SYMBOLS;
}

/* Returns the length of the gaps that lead one way from masonry to masonry; or 0. */
static int
measure_archway(const Interior *interior, MwPoint at, MwDirection way)
{
    int length = 0;

    while (length < LONGEST_DOOR && is_gap(interior, mw_point_step(at, way, length)))
        length++;
    return is_masonry(interior_cell(interior, mw_point_step(at, way, -1))) &&
                   is_masonry(interior_cell(interior, mw_point_step(at, way, length)))
               ? length
               : 0;
}

/* A window in a thin wall is as deep as that. */
static double
depth_of(const Interior *interior, MwPoint at)
{
    MwPointF shift = mw_fitting_shift(interior, at);

    if (interior_cell(interior, at)->kind != CELL_WALL &&
        interior_cell(interior, at)->kind != CELL_HOUSE_WALL)
        return PARTITION;
    if (interior_cell(interior, at)->kind == CELL_HOUSE_WALL)
        return BAND;
    return shift.x != 0 || shift.y != 0 ? INK_MASONRY : 1;
}

gboolean
mw_ink_door_at(const Interior *interior, MwPoint at, InkDoor *door, gboolean *upright)
{
    const MwScene *scene = interior->scene;
    MwCell fitting = fitting_at(scene, at);
    const char *name = name_of(scene, fitting);
    Look look = interior_cell(interior, at)->look;

    *door = (InkDoor){kind_of(name), .open = strstr(name, "-open") != NULL};
    if (door->kind != MW_INK_SYMBOLS) {
        *upright = (fitting & MW_CELL_FLIP_DIAGONAL) != 0;
        door->length = count_cells(scene, at, fitting);
        door->depth = depth_of(interior, at);
    } else {
        /* A cave's mouth has no symbol, unless it is hidden or locked. */
        int least = is_secret(scene, at) || stage_cell(scene, MW_STAGE_LOCKS, at) ||
                    (look == LOOK_DOOR && !scene->stage);

        if (look != LOOK_GAP && !least)
            return FALSE;
        *upright = !measure_archway(interior, at, MW_EAST) &&
                   interior_beside(interior, at, MW_NORTH)->kind != CELL_FLOOR;
        door->kind = look == LOOK_GAP ? MW_INK_ARCHWAY : MW_INK_DOOR;
        door->length = MAX(least, measure_archway(interior, at, *upright ? MW_SOUTH : MW_EAST));
    }
    for (int i = 0; i < door->length; i++) {
        MwPoint part = mw_point_step(at, *upright ? MW_SOUTH : MW_EAST, i);

        door->locked |= stage_cell(scene, MW_STAGE_LOCKS, part) != 0;
        door->secret |= is_secret(scene, part);
    }
    return door->length > 0;
}

guint
mw_ink_marks_at(const MwScene *scene, MwPoint at)
{
    MwInkSymbol mark = mw_ink_mark_of(
        scene->sprites[MW_CELL_INDEX(stage_cell(scene, MW_STAGE_FITTINGS, at))].built_in);
    guint marks = mark == MW_INK_SYMBOLS ? 0 : 1U << mark;

    if (marks || !stage_cell(scene, MW_STAGE_SECRETS, at) || is_secret(scene, at))
        return marks;
    /* What is not found and has no tile of its own is a trap on a door or on furniture. */
    for (guint i = 0; i < scene->own_layers; i++) {
        MwCell cell = mw_grid_get(scene_layer(scene, i)->source->cells, at.x, at.y);

        if (mw_ink_mark_of(scene->sprites[MW_CELL_INDEX(cell)].built_in) == MW_INK_TRAP)
            return 0;
    }
    return 1U << MW_INK_TRAP;
}

static InkFrame
frame_at(const Interior *interior, MwPointF at, MwDirection way)
{
    return (InkFrame){interior->area->list, MW_DRAW_TILES, interior->scene->options.scale,
                      mw_brush_pixel(interior, at), side_vector(way)};
}

static void
add_door(const Interior *interior, MwPoint at)
{
    gboolean upright = FALSE;
    InkDoor door;

    if (!mw_ink_door_at(interior, at, &door, &upright))
        return;

    MwDirection way = upright ? MW_SOUTH : MW_EAST;
    MwPointF middle = point_add(cell_middle(at), side_vector(way), (door.length - 1) / 2);
    MwPointF shift = mw_fitting_shift(interior, at);

    if (door.depth > BAND)
        shift = point_add(shift, point_unit(shift), (BAND - door.depth) / 2);

    InkFrame frame = frame_at(interior, point_add(middle, shift, 1), way);

    mw_ink_door_add(&frame, door);
}

static void
add_marks(const Interior *interior, MwPoint at)
{
    const InteriorCell *cell = interior_cell(interior, at);
    guint marks = mw_ink_marks_at(interior->scene, at);

    if (!marks)
        return;

    gboolean shares = cell->furniture || (cell->look && cell->look <= LOOK_DOOR);
    MwPointF middle =
        point_add(cell_middle(at), mw_furniture_shift(interior, at, cell->furniture), 1);
    InkFrame frame =
        frame_at(interior, point_add(middle, (MwPointF){1, -1}, shares ? BADGE_SHIFT : 0), MW_EAST);

    /* A key's thin lines would be lost among those of furniture. */
    if (shares && marks & 1U << MW_INK_KEY) {
        g_autoptr(GArray) disc = mw_path_new();

        mw_brush_disc(interior, disc, point_add(middle, (MwPointF){1, -1}, BADGE_SHIFT),
                      BADGE * 0.53);
        ink_draw(interior, disc, INK_WHITE, INK_OUTLINE);
    }
    frame.scale *= shares ? BADGE : 1;
    mw_ink_mark_add(&frame, g_bit_nth_lsf(marks, -1));
}

void
mw_ink_fittings_add(const Interior *interior)
{
    MwRect near = mw_rect_intersect(interior->scene->extent, interior_near(interior, LONGEST_DOOR));

    MW_FOR_CELLS (at, near)
        add_door(interior, at);
    MW_FOR_CELLS (at, near)
        add_marks(interior, at);
}
