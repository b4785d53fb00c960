/* Builds paths, and writes them as SVG does. */
#include <mapwright/display-list.h>

#include <math.h>

GArray *
mw_path_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(MwPathStep));
}

static void
append(GArray *path, MwPathStep step)
{
    g_array_append_val(path, step);
}

void
mw_path_move(GArray *path, MwPointF to)
{
    append(path, (MwPathStep){'M', {to}});
}

void
mw_path_line(GArray *path, MwPointF to)
{
    gboolean open = path->len && g_array_index(path, MwPathStep, path->len - 1).verb != 'Z';

    append(path, (MwPathStep){open ? 'L' : 'M', {to}});
}

void
mw_path_curve(GArray *path, MwPointF first, MwPointF second, MwPointF to)
{
    append(path, (MwPathStep){'C', {first, second, to}});
}

void
mw_path_close(GArray *path)
{
    append(path, (MwPathStep){'Z'});
}

void
mw_path_round(GArray *path, MwPointF from, MwPointF corner, MwPointF to)
{
    /* What makes a right angle a quarter of a circle. */
    const double pull = 0.55;

    mw_path_line(path, from);
    mw_path_curve(
        path, (MwPointF){from.x + (corner.x - from.x) * pull, from.y + (corner.y - from.y) * pull},
        (MwPointF){to.x + (corner.x - to.x) * pull, to.y + (corner.y - to.y) * pull}, to);
}

void
mw_path_box(GArray *path, MwRectF box, double radius)
{
    double left = box.x;
    double top = box.y;
    double right = left + box.width;
    double bottom = top + box.height;

    if (radius == 0) {
        mw_path_move(path, (MwPointF){left, top});
        mw_path_line(path, (MwPointF){right, top});
        mw_path_line(path, (MwPointF){right, bottom});
        mw_path_line(path, (MwPointF){left, bottom});
        mw_path_close(path);
        return;
    }
    mw_path_round(path, (MwPointF){left, top + radius}, (MwPointF){left, top},
                  (MwPointF){left + radius, top});
    mw_path_round(path, (MwPointF){right - radius, top}, (MwPointF){right, top},
                  (MwPointF){right, top + radius});
    mw_path_round(path, (MwPointF){right, bottom - radius}, (MwPointF){right, bottom},
                  (MwPointF){right - radius, bottom});
    mw_path_round(path, (MwPointF){left + radius, bottom}, (MwPointF){left, bottom},
                  (MwPointF){left, bottom - radius});
    mw_path_close(path);
}

/* Large pictures have millions of numbers, and printf() would take most of their time. */
void
mw_append_decimal(GString *out, double value)
{
    gint64 hundredths = llround(fabs(value) * 100);
    char text[32];
    char *end = text + sizeof text;
    char *at = end;

    if (hundredths % 100) {
        *--at = (char)('0' + hundredths % 10);
        *--at = (char)('0' + hundredths / 10 % 10);
        *--at = '.';
    }
    for (gint64 whole = hundredths / 100, first = TRUE; whole || first; whole /= 10, first = FALSE)
        *--at = (char)('0' + whole % 10);
    if (value < 0)
        *--at = '-';
    g_string_append_len(out, at, end - at);
}

void
mw_path_append_svg(GString *out, const GArray *path, MwPoint origin)
{
    for (guint i = 0; i < path->len; i++) {
        const MwPathStep *step = &g_array_index(path, MwPathStep, i);

        g_string_append_c(out, step->verb);
        for (int j = 0; j < mw_step_points(step); j++) {
            mw_append_decimal(j ? g_string_append_c(out, ' ') : out, step->points[j].x - origin.x);
            mw_append_decimal(g_string_append_c(out, ' '), step->points[j].y - origin.y);
        }
    }
}
