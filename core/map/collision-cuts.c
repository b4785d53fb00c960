/* Changes a map's collision objects. A convex hole is cut out of an outline one side at a time:
 * what lies beyond that side is kept, and the rest goes on to the next. */
#include "collision-objects.h"
#include "collision-outlines.h"

#include <mapwright/json.h>

#include <math.h>

/* In pixels. What lies on the edge of a hole is in it. */
#define TOLERANCE 1e-6
#define STEPS_IN_A_PIXEL 1000

/* A side of a hole whose corners go clockwise, or the same seen from beyond it. */
typedef struct {
    MwVertex from, to;
    gboolean beyond;
} HalfPlane;

static double
distance_beyond(const HalfPlane *half, MwVertex at)
{
    double dx = half->to.x - half->from.x, dy = half->to.y - half->from.y;

    return ((at.x - half->from.x) * dy - (at.y - half->from.y) * dx) / hypot(dx, dy);
}

static gboolean
holds(const HalfPlane *half, MwVertex at)
{
    return (distance_beyond(half, at) > TOLERANCE) == half->beyond;
}

static gboolean
are_near(MwVertex a, MwVertex b)
{
    return hypot(a.x - b.x, a.y - b.y) < 10 * TOLERANCE;
}

static void
append(GArray *points, MwVertex at)
{
    if (!points->len || !are_near(at, g_array_index(points, MwVertex, points->len - 1)))
        g_array_append_val(points, at);
}

/* Where an outline enters or leaves a half-plane, on the way into or out of a stretch. */
typedef struct {
    double along;
    guint stretch;
    gboolean enters;
} Crossing;

static int
compare_crossings(gconstpointer a, gconstpointer b)
{
    const Crossing *p = a, *q = b;

    return (p->along > q->along) - (p->along < q->along);
}

/* Adds the stretches of an outline that lie in a half-plane, going round from point `first`. */
static void
find_stretches(const MwOutline *outline, guint first, const HalfPlane *half, GArray *stretches,
               GArray *crossings)
{
    const MwVertex *points = (const MwVertex *)outline->points->data;
    guint count = outline->points->len;
    GArray *stretch = holds(half, points[first]) ? mw_outlines_add(stretches, FALSE) : NULL;

    if (stretch)
        append(stretch, points[first]);
    for (guint i = 0; i + !outline->closed < count; i++) {
        MwVertex a = points[(first + i) % count], b = points[(first + i + 1) % count];

        if (holds(half, b) != (stretch != NULL)) {
            double near = distance_beyond(half, a), far = distance_beyond(half, b);
            double part = CLAMP(near / (near - far), 0, 1);
            MwVertex at = {a.x + part * (b.x - a.x), a.y + part * (b.y - a.y)};
            Crossing crossing = {at.x * (half->to.x - half->from.x) +
                                     at.y * (half->to.y - half->from.y),
                                 stretches->len - (stretch != NULL), !stretch};

            g_array_append_val(crossings, crossing);
            if (crossing.enters)
                stretch = mw_outlines_add(stretches, FALSE);
            append(stretch, at);
            if (!crossing.enters)
                stretch = NULL;
        }
        if (stretch)
            append(stretch, b);
    }
}

static double
area_of(const GArray *points)
{
    const MwVertex *at = (const MwVertex *)points->data;
    double sum = 0;

    for (guint i = 2; i < points->len; i++)
        sum += (at[i - 1].x - at[0].x) * (at[i].y - at[0].y) -
               (at[i].x - at[0].x) * (at[i - 1].y - at[0].y);
    return fabs(sum) / 2;
}

/* Drops the last piece if nothing is left of it. */
static void
finish_piece(GArray *pieces)
{
    const MwOutline *piece = &g_array_index(pieces, MwOutline, pieces->len - 1);
    const MwVertex *points = (const MwVertex *)piece->points->data;

    if (piece->closed && piece->points->len > 1 &&
        are_near(points[0], points[piece->points->len - 1]))
        g_array_set_size(piece->points, piece->points->len - 1);
    if (piece->closed ? area_of(piece->points) < 1e-3 : piece->points->len < 2)
        g_array_set_size(pieces, pieces->len - 1);
}

/* Adds the parts of an outline in a half-plane. Along its edge, the crossings of a polygon pair up
 * in order, and each pair leads from one stretch to the next. */
static void
clip(const MwOutline *outline, const HalfPlane *half, GArray *pieces)
{
    g_autoptr(GArray) stretches = mw_outlines_new();
    g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(Crossing));
    guint first = 0;

    while (outline->closed && first + 1 < outline->points->len &&
           holds(half, g_array_index(outline->points, MwVertex, first)))
        first++;
    find_stretches(outline, first, half, stretches, crossings);
    g_array_sort(crossings, compare_crossings);

    /* For each stretch, one more than the index of the next; and whether it is taken. */
    g_autofree guint *next = g_new0(guint, stretches->len);
    g_autofree gboolean *taken = g_new0(gboolean, stretches->len);

    for (guint i = 0; outline->closed && i < crossings->len; i++)
        if (!g_array_index(crossings, Crossing, i).enters)
            next[g_array_index(crossings, Crossing, i).stretch] =
                g_array_index(crossings, Crossing, i ^ 1).stretch + 1;
    for (guint i = 0; i < stretches->len; i++) {
        GArray *piece = mw_outlines_add(pieces, outline->closed);

        for (guint number = i + 1; number && !taken[number - 1]; number = next[number - 1]) {
            const GArray *points = g_array_index(stretches, MwOutline, number - 1).points;

            taken[number - 1] = TRUE;
            for (guint j = 0; j < points->len; j++)
                append(piece, g_array_index(points, MwVertex, j));
        }
        finish_piece(pieces);
    }
}

typedef struct {
    MwVertex corners[MW_MAX_SIDES];
    int count;
} Hole;

/* Adds what lies round the hole to `pieces`, and returns whether anything lay in it. Opposite sides
 * go together, so that a straight wall falls into two pieces. */
static gboolean
cut_outlines(GArray *outlines, const Hole *hole, GArray *pieces)
{
    g_autoptr(GArray) rest = g_array_ref(outlines);

    for (int i = 0; i < hole->count && rest->len; i++) {
        int side = i / 2 + i % 2 * hole->count / 2;
        MwVertex from = hole->corners[side], to = hole->corners[(side + 1) % hole->count];

        if (are_near(from, to))
            continue;

        GArray *within = mw_outlines_new();

        for (guint j = 0; j < rest->len; j++) {
            clip(&g_array_index(rest, MwOutline, j), &(HalfPlane){from, to, TRUE}, pieces);
            clip(&g_array_index(rest, MwOutline, j), &(HalfPlane){from, to, FALSE}, within);
        }
        g_array_unref(rest);
        rest = within;
    }
    return rest->len > 0;
}

static gint64
next_object_id(const MwMap *map)
{
    gint64 next = mw_json_peek_int(mw_json_peek_object(map->carried, "tiled"), "nextobjectid", 1);

    for (guint i = 0; i < map->layers->len; i++) {
        const GPtrArray *objects = ((const MwLayer *)map->layers->pdata[i])->objects;

        for (guint j = 0; j < objects->len; j++) {
            JsonObject *carried = ((const MwObject *)objects->pdata[j])->carried;
            gint64 id = mw_json_peek_int(mw_json_peek_object(carried, "tiled"), "id", 0);

            next = MAX(next, MIN(id, G_MAXINT) + 1);
        }
    }
    return next;
}

/* Adding 0 turns a negative zero into a plain one. */
static double
round_finely(double pixels)
{
    return round(pixels * STEPS_IN_A_PIXEL) / STEPS_IN_A_PIXEL + 0.0;
}

/* Makes an object of an outline, with `fields` besides: a rectangle if it is one. */
static void
add_object(const MwMap *map, MwLayer *layer, const MwOutline *outline, JsonObject *fields)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MwVertex));
    MwVertex least = {G_MAXDOUBLE, G_MAXDOUBLE}, most = {-G_MAXDOUBLE, -G_MAXDOUBLE};
    MwObject *object = mw_layer_add_object(layer);

    mw_carry(&object->carried, "tiled", fields);
    for (guint i = 0; i < outline->points->len; i++) {
        MwVertex at = mw_pixels_to_layer(map, layer, g_array_index(outline->points, MwVertex, i));

        at = (MwVertex){round_finely(at.x), round_finely(at.y)};
        g_array_append_val(points, at);
        least = (MwVertex){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (MwVertex){MAX(most.x, at.x), MAX(most.y, at.y)};
    }
    object->x = least.x;
    object->y = least.y;
    object->width = round_finely(most.x - least.x);
    object->height = round_finely(most.y - least.y);
    if (outline->closed && fabs(area_of(points) - object->width * object->height) < 1e-2)
        return;
    object->width = object->height = 0;
    object->closed = outline->closed;
    object->points = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < points->len; i++) {
        double point[] = {round_finely(g_array_index(points, MwVertex, i).x - least.x),
                          round_finely(g_array_index(points, MwVertex, i).y - least.y)};

        g_array_append_vals(object->points, point, 2);
    }
}

/* Returns the new fields of a shape that is like `model`, which may be NULL. */
static JsonObject *
fields_like(const MwObject *model, gint64 id)
{
    static const char *const kept[] = {"name", "type", "visible", "opacity", "properties"};
    JsonObject *fields = json_object_new();

    json_object_set_int_member(fields, "id", id);
    json_object_set_string_member(fields, "name", "");
    json_object_set_string_member(fields, "type", model ? "" : "collision");
    json_object_set_int_member(fields, "rotation", 0);
    json_object_set_boolean_member(fields, "visible", TRUE);
    for (guint i = 0; model && i < G_N_ELEMENTS(kept); i++)
        mw_json_copy_member(fields, mw_json_peek_object(model->carried, "tiled"), kept[i]);
    return fields;
}

/* The first piece keeps the object's id. */
static void
add_pieces(const MwMap *map, MwLayer *layer, const MwObject *object, const GArray *pieces)
{
    gint64 own = mw_json_peek_int(mw_json_peek_object(object->carried, "tiled"), "id", 0);
    gint64 next = pieces->len > (own != 0) ? next_object_id(map) : 0;

    for (guint i = 0; i < pieces->len; i++) {
        g_autoptr(JsonObject) fields = fields_like(object, i == 0 && own ? own : next++);

        add_object(map, layer, &g_array_index(pieces, MwOutline, i), fields);
    }
}

/* A quick test that spares most shapes. `corner` is one of the hole's, in the layer's coordinates,
 * which an isometric map stretches. */
static gboolean
is_far(const MwProjection *projection, const MwObject *object, MwVertex corner)
{
    double width = projection->tile_width, height = projection->tile_height;
    double stretch =
        projection->kind == MW_PROJECTION_ISOMETRIC ? 2 * MAX(width / height, height / width) : 1;
    double reach = fabs(object->width) + fabs(object->height) + 2 * (width + height);

    return !object->cell && !object->points &&
           MAX(fabs(object->x - corner.x), fabs(object->y - corner.y)) > stretch * reach;
}

static gboolean
cut_hole(MwCollisions *collisions, const MwMap *map, const Hole *hole)
{
    gboolean any = FALSE;

    for (guint i = 0; i < map->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];
        MwVerdict of_layer =
            layer->objects->len ? mw_judge_layer(collisions->choice, layer) : (MwVerdict){0};
        MwVertex corner = mw_pixels_to_layer(map, layer, hole->corners[0]);

        for (guint j = layer->objects->len; j-- > 0;) {
            const MwObject *object = layer->objects->pdata[j];

            if (is_far(&collisions->projection, object, corner))
                continue;

            g_autoptr(GArray) outlines = mw_outlines_new();
            g_autoptr(GArray) pieces = mw_outlines_new();

            mw_collisions_outline(collisions, layer, of_layer, object, outlines);
            if (!cut_outlines(outlines, hole, pieces))
                continue;
            if (!object->cell)
                add_pieces(map, layer, object, pieces);
            g_ptr_array_remove_index(layer->objects, j);
            any = TRUE;
        }
    }
    return any;
}

static Hole
outline_cell(const MwProjection *projection, MwPoint at)
{
    Hole hole;

    hole.count = mw_projection_outline(projection, at, hole.corners);
    return hole;
}

gboolean
mw_collisions_cut_cell(MwCollisions *collisions, MwMap *map, MwPoint at)
{
    Hole hole = outline_cell(&collisions->projection, at);

    return cut_hole(collisions, map, &hole);
}

gboolean
mw_collisions_cut_fence(MwCollisions *collisions, MwMap *map, MwPoint at, int side)
{
    const MwProjection *projection = &collisions->projection;
    MwVertex from = mw_projection_middle(projection, at);
    MwVertex to = mw_projection_middle(projection, mw_projection_neighbour(projection, at, side));
    Hole cell = outline_cell(projection, at);
    MwVertex left = cell.corners[side], right = cell.corners[(side + 1) % cell.count];
    MwVertex half = {(right.x - left.x) / 2, (right.y - left.y) / 2};
    Hole gate = {{{to.x - half.x, to.y - half.y},
                  {to.x + half.x, to.y + half.y},
                  {from.x + half.x, from.y + half.y},
                  {from.x - half.x, from.y - half.y}},
                 4};

    return cut_hole(collisions, map, &gate);
}

/* Returns the layer that has the map's collision shapes, or else a new one. `model` gets a
 * rectangle on it, or NULL. */
static MwLayer *
choose_layer(MwCollisions *collisions, MwMap *map, const MwObject **model)
{
    for (guint i = 0; i < map->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];
        MwVerdict of_layer = mw_judge_layer(collisions->choice, layer);

        for (guint j = 0; j < layer->objects->len; j++) {
            *model = layer->objects->pdata[j];
            if (!(*model)->cell && !(*model)->points &&
                mw_judge_object(collisions->choice, *model, of_layer).says == MW_SAYS_BLOCKS)
                return layer;
        }
        *model = NULL;
        if (layer->kind == MW_LAYER_OBJECTS && of_layer.says == MW_SAYS_BLOCKS)
            return layer;
    }
    return mw_map_add_layer(map, MW_LAYER_OBJECTS, "Collision");
}

static GArray *
outline_marks(const MwProjection *projection, const MwGrid *marks)
{
    GArray *outlines = mw_outlines_new();
    g_auto(MwGridIter) it = mw_grid_iter(marks);
    MwPoint last = {0};
    GArray *row = NULL;

    while (mw_grid_next(&it)) {
        Hole cell = outline_cell(projection, (MwPoint){it.x, it.y});

        if (!(it.cell & MW_COLLISION_BLOCKED)) {
            for (int side = 0; side < 4; side++)
                if (it.cell & 1U << side)
                    g_array_append_vals(
                        mw_outlines_add(outlines, FALSE),
                        (MwVertex[]){cell.corners[side], cell.corners[(side + 1) % 4]}, 2);
            continue;
        }
        if (row && it.y == last.y && it.x == last.x + 1 && !mw_projection_is_staggered(projection))
            for (int corner = 1; corner <= 2; corner++)
                g_array_index(row, MwVertex, corner) = cell.corners[corner];
        else
            row = g_array_append_vals(mw_outlines_add(outlines, TRUE), cell.corners, cell.count);
        last = (MwPoint){it.x, it.y};
    }
    return outlines;
}

void
mw_collisions_add_objects(MwCollisions *collisions, MwMap *map, const MwGrid *marks)
{
    g_autoptr(GArray) outlines = outline_marks(&collisions->projection, marks);
    const MwObject *model = NULL;
    MwLayer *layer = outlines->len ? choose_layer(collisions, map, &model) : NULL;
    gint64 next = next_object_id(map);

    for (guint i = 0; i < outlines->len; i++) {
        g_autoptr(JsonObject) fields = fields_like(model, next++);

        add_object(map, layer, &g_array_index(outlines, MwOutline, i), fields);
    }
}
