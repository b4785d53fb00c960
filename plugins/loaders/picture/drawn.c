/* Reads back a picture that was drawn in glyphs. A thin glyph hardly moves its cell's average, so
 * each cell is known by its paper and its strongest ink instead. */
#include "glyphs.h"

#include <math.h>
#include <string.h>

/* A cell narrower than this has no glyph. */
#define SMALLEST_INKED (3.5 / 0.75)
/* How far a channel may be from a true mix of paper and ink, through rounding. */
#define TOLERANCE 2

static const MwColor black = {0, 0, 0, 255};
static const Choice nothing = {0};
static const Choice unknown = {"unknown"};

static inline gboolean
same(MwColor a, MwColor b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* Returns the dot product of the ways from `origin` to two colours. */
static inline int
dot(MwColor origin, MwColor a, MwColor b)
{
    return (a.r - origin.r) * (b.r - origin.r) + (a.g - origin.g) * (b.g - origin.g) +
           (a.b - origin.b) * (b.b - origin.b);
}

static gboolean
is_mix(MwTileColors colors, MwColor color)
{
    MwColor ink = colors.foreground;
    MwColor paper = colors.background;
    double share = MIN(1, dot(paper, ink, color) / (double)MAX(dot(paper, ink, ink), 1));

    return color.a == 255 && share >= 0 &&
           fabs(paper.r + share * (ink.r - paper.r) - color.r) <= TOLERANCE &&
           fabs(paper.g + share * (ink.g - paper.g) - color.g) <= TOLERANCE &&
           fabs(paper.b + share * (ink.b - paper.b) - color.b) <= TOLERANCE;
}

/* A small, solid glyph may reach one side of the box, but not both. Returns the colour of whichever
 * top corner has more of its column. */
static MwColor
find_paper(const MwImage *image, MwRect box)
{
    const MwColor *left = image->pixels + (gsize)box.y * image->width + box.x;
    const MwColor *right = left + box.width - 1;
    int lead = 0;

    for (gsize y = 0; y < (gsize)box.height; y++)
        lead += same(left[y * image->width], *left) - same(right[y * image->width], *right);
    return lead >= 0 ? *left : *right;
}

/* Returns the choice that would draw these pixels, or NULL. */
static const Choice *
identify(const Reading *reading, MwRect box)
{
    const MwImage *image = reading->image;
    MwColor paper = find_paper(image, box);
    MwColor ink = paper;
    const Choice *best = NULL;
    int least = G_MAXINT;

    MW_FOR_CELLS (at, box) {
        MwColor color = image->pixels[(gsize)at.y * image->width + at.x];

        if (!same(color, paper) && dot(paper, color, color) > dot(paper, ink, ink))
            ink = color;
    }
    /* Whatever the theme, nothing is drawn for an empty cell. */
    if (same(paper, black) && same(ink, black))
        return &nothing;
    for (guint i = 0; i < reading->choices->len; i++) {
        const Choice *choice = &g_array_index(reading->choices, Choice, i);
        MwColor full = choice->colors.foreground;
        /* With no ink to go by, the commoner tiles come first. */
        int distance = same(ink, paper) ? 0 : dot(ink, full, full);

        if (same(choice->colors.background, paper) && is_mix(choice->colors, ink) &&
            distance < least) {
            best = choice;
            least = distance;
        }
    }
    return best || !same(paper, mw_theme_colors(reading->theme, NULL).background) ? best : &unknown;
}

/* Returns the pixels that are surely the cell's, as a fractional scale is only roughly known. */
static MwRect
find_box(MwPoint at, int margin, double across, double down)
{
    int inset = across != floor(across) || across != down;
    int left = (int)(margin + at.x * across) + inset;
    int top = (int)(margin + at.y * down) + inset;

    if (MAX(across, down) < SMALLEST_INKED)
        return (MwRect){(int)(margin + (at.x + 0.5) * across), (int)(margin + (at.y + 0.5) * down),
                        1, 1};
    return (MwRect){left, top, (int)(margin + (at.x + 1) * across) - left,
                    (int)(margin + (at.y + 1) * down) - top};
}

gboolean
read_drawn(const Reading *reading, int margin, MwRect inside)
{
    double across = (reading->image->width - 2.0 * margin) / reading->width;
    double down = (reading->image->height - 2.0 * margin) / reading->height;
    MwRect grid = {0, 0, reading->width, reading->height};
    const char **tile = reading->tiles;
    gboolean any = FALSE;

    /* The cells are square, but each side of the picture was rounded up. */
    if (MIN(across, down) < 1 || fabs(across - down) >= 1.0 / MIN(grid.width, grid.height))
        return FALSE;
    MW_FOR_CELLS (at, grid) {
        MwRect box = find_box(at, margin, across, down);
        const Choice *choice =
            mw_rect_intersect(box, inside).width > 0 ? identify(reading, box) : &nothing;

        if (!choice)
            return FALSE;
        *tile++ = choice->name;
        any = any || choice->name;
    }
    return any;
}

int
measure_border(const MwImage *image)
{
    int border = MIN(image->width, image->height) / 2;

    for (int y = 0; y < image->height && border > 0; y++) {
        const MwColor *row = image->pixels + (gsize)y * image->width;
        int inward = MIN(y, image->height - 1 - y);

        for (int x = 0; x < (inward < border ? (image->width + 1) / 2 : border); x++)
            if (!same(row[x], black) || !same(row[image->width - 1 - x], black))
                border = MIN(border, MIN(x, inward));
    }
    return border;
}
