/* tools/art_shapes.py describes the file. It is the build's own, so nothing here checks it. */
#include "shape-file.h"

#define MAX_DASHES 8

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Members that are offsets count bytes from the start of the file. */
typedef struct {
    guint16 count, upright;
    struct {
        guint32 path, paint, matrix;
    } shapes[];
} Drawing;

typedef struct {
    MwColor fill, stroke;
    float width;
    guint16 round_caps, dash_count;
    float dashes[];
} Paint;

typedef struct {
    /* `parts` of a number make one unit. */
    guint16 count, parts;
    /* Each step's verb, and then its points. */
    gint16 numbers[];
} Path;

static const void *
record_at(GBytes *file, guint32 offset)
{
    return (const char *)g_bytes_get_data(file, NULL) + offset;
}

static const Drawing *
find_drawing(GBytes *file, const MwCatalogTile *tile)
{
    const guint32 *index = record_at(file, 0);

    return record_at(file, index[tile->id]);
}

gboolean
mw_shape_file_is_upright(GBytes *file, const MwCatalogTile *tile)
{
    return find_drawing(file, tile)->upright;
}

static void
read_path(const Path *path, const float *matrix, GArray *out)
{
    const MwAffine own = {{matrix[0], matrix[1]}, {matrix[2], matrix[3]}, {matrix[4], matrix[5]}};
    const gint16 *number = path->numbers;
    double part = 1.0 / path->parts;

    g_array_set_size(out, path->count);
    for (guint i = 0; i < path->count; i++) {
        MwPathStep *step = &g_array_index(out, MwPathStep, i);

        *step = (MwPathStep){(char)*number++};
        for (int j = 0; j < mw_step_points(step); j++, number += 2)
            step->points[j] = mw_affine_apply(&own, (MwPointF){number[0] * part, number[1] * part});
    }
}

void
mw_shape_file_play(GBytes *file, const MwCatalogTile *tile, MwShapeFunc draw, gpointer user)
{
    const Drawing *drawing = find_drawing(file, tile);
    g_autoptr(GArray) path = mw_path_new();
    double dashes[MAX_DASHES];

    for (guint i = 0; i < drawing->count; i++) {
        const Paint *paint = record_at(file, drawing->shapes[i].paint);
        MwShape shape = {{path, paint->fill, paint->stroke, paint->width},
                         paint->round_caps,
                         dashes,
                         paint->dash_count};

        for (int j = 0; j < shape.dash_count; j++)
            dashes[j] = paint->dashes[j];
        read_path(record_at(file, drawing->shapes[i].path),
                  record_at(file, drawing->shapes[i].matrix), path);
        draw(&shape, user);
    }
}
