#include "pen.h"

GArray *
path_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Step));
}

static void
append(GArray *path, Step step)
{
    g_array_append_val(path, step);
}

void
path_line(GArray *path, Spot to)
{
    gboolean open = path->len && g_array_index(path, Step, path->len - 1).verb != 'Z';

    append(path, (Step){open ? 'L' : 'M', {to}});
}

void
path_curve(GArray *path, Spot first, Spot second, Spot to)
{
    append(path, (Step){'C', {first, second, to}});
}

void
path_close(GArray *path)
{
    append(path, (Step){'Z'});
}

void
path_round(GArray *path, Spot from, Spot corner, Spot to)
{
    /* What makes a right angle a quarter of a circle. */
    const double pull = 0.55;

    path_line(path, from);
    path_curve(path,
               (Spot){from.x + (corner.x - from.x) * pull, from.y + (corner.y - from.y) * pull},
               (Spot){to.x + (corner.x - to.x) * pull, to.y + (corner.y - to.y) * pull}, to);
}

void
path_box(GArray *path, Box box, double radius)
{
    double left = box.x;
    double top = box.y;
    double right = left + box.width;
    double bottom = top + box.height;

    path_round(path, (Spot){left, top + radius}, (Spot){left, top}, (Spot){left + radius, top});
    path_round(path, (Spot){right - radius, top}, (Spot){right, top}, (Spot){right, top + radius});
    path_round(path, (Spot){right, bottom - radius}, (Spot){right, bottom},
               (Spot){right - radius, bottom});
    path_round(path, (Spot){left + radius, bottom}, (Spot){left, bottom},
               (Spot){left, bottom - radius});
    path_close(path);
}
