/* Writes each token's name under it. */
#include "ink/ink.h"

#define SMALLEST_SIZE 10.0
#define LINE_HEIGHT 1.15
/* At fewer pixels to a cell, names would hide the map. */
#define SMALLEST_NAMED 14
/* Of a name, in letters; and how many lines lower one may go to keep clear of others. */
#define LONGEST_NAME 24
#define MOST_LINES 6

static const MwFont font = {SANS, 0, {255, 252, 242, 255}, {24, 20, 28, 235}, MW_HALO_WIDTH};

/* Returns a new string. */
static char *
shorten(const char *name)
{
    g_autofree char *line = mw_text_one_line(name);

    if (g_utf8_strlen(line, -1) <= LONGEST_NAME)
        return g_steal_pointer(&line);
    *g_utf8_offset_to_pointer(line, LONGEST_NAME - 1) = '\0';
    return g_strconcat(line, "…", NULL);
}

static gboolean
is_taken(const GArray *taken, MwRect frame)
{
    for (guint i = 0; i < taken->len; i++)
        if (mw_rect_intersect(frame, g_array_index(taken, MwRect, i)).width)
            return TRUE;
    return FALSE;
}

/* Returns the first place that is on the map and free: below the cell, above it, and so on farther
 * out. It is empty if there is none. */
static MwRect
find_frame(const MwScene *scene, const GArray *taken, MwPoint at, const MwText *text)
{
    MwRect all = scene_frame(scene);
    MwRect cell = scene_pixels(scene, (MwRectF){at.x, at.y, 1, 1});
    int width = (int)ceil(scene_text_width(scene, text) + text->size * 2 * MW_HALO_WIDTH);
    int height = (int)ceil(text->size * LINE_HEIGHT);
    int left = MAX(all.x, MIN(cell.x + (cell.width - width) / 2, all.x + all.width - width));
    int tuck = cell.height / 7;

    for (int i = 0; i < MOST_LINES; i++) {
        int top = i % 2 ? cell.y + tuck - (i / 2 + 1) * height
                        : cell.y + cell.height - tuck + i / 2 * height;
        MwRect frame = {left, top, width, height};

        if (top >= all.y && top + height <= all.y + all.height && !is_taken(taken, frame))
            return frame;
    }
    return (MwRect){0};
}

void
mw_token_names_add(const MwScene *scene, const Area *area)
{
    const GArray *names = scene->stage->names;
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(MwRect));

    if (scene->options.scale < SMALLEST_NAMED)
        return;
    for (guint i = 0; i < names->len; i++) {
        MwPoint at = g_array_index(names, MwTokenName, i).at;
        MwRect face = scene_pixels(scene, (MwRectF){at.x + 0.25, at.y + 0.25, 0.5, 0.5});

        g_array_append_val(taken, face);
    }
    /* The topmost token comes last, and has the first choice. */
    for (guint i = names->len; i-- > 0;) {
        const MwTokenName *token = &g_array_index(names, MwTokenName, i);
        g_autofree char *words = token->name ? shorten(token->name) : NULL;
        MwText text = {words, font, round(MAX(SMALLEST_SIZE, mw_cell_pitch(scene) * 0.25))};
        MwRect frame = words ? find_frame(scene, taken, token->at, &text) : (MwRect){0};

        if (!frame.width)
            continue;
        g_array_append_val(taken, frame);
        if (scene->options.ink) {
            text.font.color = INK_BLACK;
            text.font.halo = INK_WHITE;
        }
        text.at = (MwPointF){frame.x + frame.width / 2.0, round(frame.y + text.size * 0.92)};
        mw_display_list_add_text(area->list, MW_DRAW_NAMES, &text);
    }
}
