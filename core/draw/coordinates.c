/* Numbers the rows and columns. */
#include "ink/ink.h"
#include "projected/projected.h"

static const MwFont font = {SANS, 0, {186, 180, 170, 255}};

/* Returns the middle of the baseline of a column's number, or a row's, which is `width` wide. */
static MwPointF
place_number(const MwScene *scene, int number, gboolean down, double width)
{
    MwRect all = scene->extent;
    MwRect frame = scene_frame(scene);
    MwPoint square = scene_corner(scene, number + 0.5, number + 0.5);
    MwPointF middle = {square.x, square.y};

    if (scene->projection.kind == MW_PROJECTION_ISOMETRIC) {
        MwPointF edge = mw_cell_point(scene, down ? (MwPointF){all.x, number + 0.5}
                                                  : (MwPointF){number + 0.5, all.y});

        /* Clear of a wall that stands there. */
        edge.y -= mw_cell_box(scene, (MwPoint){0}).height * WALL_HEIGHT;
        return (MwPointF){edge.x + (down ? -1 : 1) * (width / 2 + 4), edge.y - 4};
    }
    if (scene->projected)
        middle = mw_cell_center(scene, down ? (MwPoint){all.x, number} : (MwPoint){number, all.y});
    return down ? (MwPointF){frame.x - 5 - width / 2, middle.y + 4}
                : (MwPointF){middle.x, frame.y - 8};
}

/* Returns the pixels from one column to the next, or from one row to the next. */
static double
spacing_of(const MwScene *scene, gboolean down)
{
    if (!scene->projected)
        return scene->options.scale;

    MwPointF from = mw_cell_center(scene, (MwPoint){0});
    MwPointF to = mw_cell_center(scene, (MwPoint){2 * !down, 2 * down});

    return hypot(to.x - from.x, to.y - from.y) / 2;
}

/* Along the top and the left: every cell's number, or every 2nd, 5th, 10th and so on. */
void
mw_coordinates_add(const MwScene *scene, const Area *area)
{
    const double size = 12;
    MwRect all = scene->extent;
    int widest = MAX(MAX(ABS(all.x), ABS(all.x + all.width)), 10);

    for (int down = FALSE; down <= TRUE; down++) {
        int first = down ? all.y : all.x;
        int step = 1;

        for (int i = 0; step * spacing_of(scene, down) < (floor(log10(widest)) + 1.8) * size * 0.7;
             i++)
            step = i % 3 == 1 ? step / 2 * 5 : step * 2;
        for (int i = first; i < first + (down ? all.height : all.width); i++) {
            if (i % step)
                continue;

            g_autofree char *number = g_strdup_printf("%d", i);
            MwText text = {number, font, size};

            if (scene->options.ink)
                text.font.color = INK_BLACK;
            else if (scene->projected)
                text.font = (MwFont){font.family, 0, font.color, MW_BACKDROP, MW_HALO_WIDTH};
            text.at = place_number(scene, i, down, scene_text_width(scene, &text));
            mw_display_list_add_text(area->list, MW_DRAW_COORDINATES, &text);
        }
    }
}
