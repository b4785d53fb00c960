/* Numbers the rows and columns. */
#include "ink/ink.h"

static const MwFont font = {SANS, 0, {186, 180, 170, 255}};

/* Along the top and the left: every cell's number, or every 2nd, 5th, 10th and so on. */
void
mw_coordinates_add(const MwScene *scene, const Area *area)
{
    const double size = 12;
    MwRect all = scene->extent;
    int widest = MAX(MAX(ABS(all.x), ABS(all.x + all.width)), 10);
    int step = 1;

    for (int i = 0; step * scene->options.scale < (floor(log10(widest)) + 1.8) * size * 0.7; i++)
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    for (int down = FALSE; down <= TRUE; down++) {
        int first = down ? all.y : all.x;

        for (int i = first; i < first + (down ? all.height : all.width); i++) {
            if (i % step)
                continue;

            MwPoint middle = scene_corner(scene, down ? all.x : i + 0.5, down ? i + 0.5 : all.y);
            g_autofree char *number = g_strdup_printf("%d", i);
            MwText text = {number, font, size};

            if (scene->options.ink)
                text.font.color = INK_BLACK;
            text.at =
                down ? (MwPointF){middle.x - 5 - scene_text_width(scene, &text) / 2, middle.y + 4}
                     : (MwPointF){middle.x, middle.y - 8};
            mw_display_list_add_text(area->list, MW_DRAW_COORDINATES, &text);
        }
    }
}
