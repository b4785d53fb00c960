/* Draws each tile that has the fact `scatter` at a size, place and angle of its own, so that a
 * thicket or a field of stones shows no grid. */
#include "crowns.h"

#include <mapwright/json.h>

/* A pen keeps a picture of each size. */
#define SIZES 3
/* A thing or its shadow lies at most this many cells from its own. */
#define SCATTER_REACH 2

static MwRectF
square_about(MwPointF middle, double side)
{
    return (MwRectF){middle.x - side / 2, middle.y - side / 2, side, side};
}

/* What has a lit side is mirrored in the line of the light, and turned only a little. */
static void
turn_thing(Thing *thing, MwPoint seed, JsonObject *scatter)
{
    double most = mw_json_peek_number(scatter, "turn", 0);
    MwCell mirror =
        mw_json_peek_bool(scatter, "upright", FALSE) ? MW_CELL_FLIP_X : MW_CELL_FLIP_DIAGONAL;

    if (most >= 180) {
        /* The diagonal flip is the lowest of the three bits. */
        thing->cell ^= (MwCell)(chance(seed, 324) * 8) * MW_CELL_FLIP_DIAGONAL;
    } else if (most > 0) {
        thing->cell = MW_CELL_INDEX(thing->cell) | (chance(seed, 324) < 0.5 ? mirror : 0);
        thing->angle = round((2 * chance(seed, 325) - 1) * most);
    }
}

static gboolean
is_hemmed_in(const Interior *interior, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (must_stay_in_view(interior_beside(interior, at, side)))
            return TRUE;
    return FALSE;
}

static Thing
place_thing(const Interior *interior, MwPoint at, MwCell cell, JsonObject *scatter)
{
    JsonArray *sizes = mw_json_peek_array(scatter, "size");
    double least = json_array_get_double_element(sizes, 0) / 100;
    double most = json_array_get_double_element(sizes, 1) / 100;
    double freedom = is_hemmed_in(interior, at) ? 0 : 1;
    double size = least + (most - least) * freedom * floor(chance(at, 320) * SIZES) / (SIZES - 1);
    MwPointF nudge =
        jitter((MwPointF){0}, at, 321, freedom * mw_json_peek_number(scatter, "nudge", 0) / 100);
    MwRect whole = mw_crown_footprint(interior, at, cell);
    double shadow = mw_json_peek_number(scatter, "shadow", 0) / 100 * size * whole.width;
    Thing thing = {cell, square_about(point_add(cell_middle(at), nudge, 1), size),
                   .shadow = square_about(point_add(footprint_middle(whole), nudge, 1), 2 * shadow),
                   .litter = interior->scene->looks[MW_CELL_INDEX(cell)].litter, .whole = whole};

    turn_thing(&thing, at, scatter);
    return thing;
}

static void
add_things(const Interior *interior, const GArray *things, gboolean litter)
{
    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        MwImageItem image = {thing->cell, mw_rectf(scene_pixels(interior->scene, thing->box)),
                             thing->angle, 1};

        if (thing->litter == litter)
            mw_display_list_add_image(interior->area->list, MW_DRAW_TILES, &image);
    }
}

static void
add_shadows(const Interior *interior, const GArray *things)
{
    g_autoptr(GArray) path = mw_path_new();

    for (int coat = 3; coat > 0; coat--) {
        for (guint i = 0; i < things->len; i++) {
            MwRectF shadow = g_array_index(things, Thing, i).shadow;
            double side = shadow.width * interior->scene->options.scale;
            MwPointF corner = point_add(mw_brush_pixel(interior, (MwPointF){shadow.x, shadow.y}),
                                        SHADOW_WAY, side * (0.06 + 0.055 * coat));

            if (side > 0)
                mw_path_box(path, (MwRectF){corner.x, corner.y, side, side}, side / 2);
        }
        mw_brush_fill(interior, path, CAST_SHADOW(20));
    }
}

GArray *
mw_scatter_find(const Interior *interior)
{
    GArray *things = g_array_new(FALSE, FALSE, sizeof(Thing));
    MwRect near = interior_near(interior, SCATTER_REACH);

    MW_FOR_CELLS (at, near) {
        const InteriorCell *here = interior_cell(interior, at);
        MwCell cell = here->outdoor.crown;
        JsonNode *scatter = cell ? mw_catalog_fact(interior_tile(interior, cell), "scatter") : NULL;

        /* This stage lies above props, so it leaves out what one stands on. */
        if (!scatter || must_stay_in_view(here))
            continue;

        Thing thing = place_thing(interior, at, cell, json_node_get_object(scatter));

        g_array_append_val(things, thing);
    }
    return things;
}

void
mw_scatter_add(const Interior *interior)
{
    g_autoptr(GArray) things = mw_scatter_find(interior);

    add_things(interior, things, TRUE);
    add_shadows(interior, things);
    add_things(interior, things, FALSE);
}
