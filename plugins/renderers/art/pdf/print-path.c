/* Most of a PDF's time and size go on the digits of its paths, so this writes few and short ones.
 */
#include "print-path.h"

#include <math.h>

static MwPointF
on_page(const cairo_matrix_t *matrix, MwPointF at, double grain)
{
    return (MwPointF){rint((matrix->xx * at.x + matrix->x0) / grain) * grain,
                      rint((matrix->yy * at.y + matrix->y0) / grain) * grain};
}

static gboolean
is_near_chord(MwPointF from, MwPointF to, MwPointF at, double grain)
{
    MwPointF chord = {to.x - from.x, to.y - from.y};
    MwPointF arm = {at.x - from.x, at.y - from.y};
    double squared = chord.x * chord.x + chord.y * chord.y;
    double along = squared > 0 ? CLAMP((arm.x * chord.x + arm.y * chord.y) / squared, 0, 1) : 0;
    MwPointF off = {arm.x - along * chord.x, arm.y - along * chord.y};

    return off.x * off.x + off.y * off.y <= grain * grain;
}

/* A dot is a very short line that is closed, for its round joins. It must keep some length. */
static gboolean
is_dot(const GArray *path, guint index)
{
    const MwPathStep *step = &g_array_index(path, MwPathStep, index);

    return index && index + 1 < path->len && step[-1].verb == 'M' && step->verb == 'L' &&
           step[1].verb == 'Z';
}

void
trace_for_print(cairo_t *cairo, const GArray *path, double grain)
{
    cairo_matrix_t matrix;
    MwPointF at = {0};

    cairo_get_matrix(cairo, &matrix);
    cairo_identity_matrix(cairo);
    for (guint i = 0; i < path->len; i++) {
        const MwPathStep *step = &g_array_index(path, MwPathStep, i);
        MwPointF to[3] = {0};
        int count = mw_step_points(step);

        if (!count) {
            cairo_close_path(cairo);
            cairo_get_current_point(cairo, &at.x, &at.y);
            continue;
        }
        for (int j = 0; j < count; j++)
            to[j] = on_page(&matrix, step->points[j], grain);
        if (is_dot(path, i) && to[0].x == at.x && to[0].y == at.y)
            to[0].x += grain;
        if (count == 3 &&
            !(is_near_chord(at, to[2], to[0], grain) && is_near_chord(at, to[2], to[1], grain)))
            cairo_curve_to(cairo, to[0].x, to[0].y, to[1].x, to[1].y, to[2].x, to[2].y);
        else
            (step->verb == 'M' ? cairo_move_to : cairo_line_to)(cairo, to[count - 1].x,
                                                                to[count - 1].y);
        at = to[count - 1];
    }
    cairo_set_matrix(cairo, &matrix);
}
