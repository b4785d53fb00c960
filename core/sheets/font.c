/* Capitals and digits of three pixels by five, so that labels need no text library. */
#include "stages.h"

#include <string.h>

static const char letters[] = ".-_0123456789abcdefghijklmnopqrstuvwxyz";

/* An octal digit is a row, from the top. */
static const guint16 shapes[] = {
    000002, 000700, 000007, 075557, 026227, 071747, 071317, 055711, 074717, 074757,
    071122, 075757, 075717, 025755, 065656, 034443, 065556, 074647, 074644, 034553,
    055755, 072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563,
    065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247,
};

G_STATIC_ASSERT(G_N_ELEMENTS(shapes) == sizeof letters - 1);

MwImage *
font_new(void)
{
    MwImage *font = mw_image_new(G_N_ELEMENTS(shapes) * FONT_ADVANCE, FONT_HEIGHT, NULL);

    for (int glyph = 0; glyph < (int)G_N_ELEMENTS(shapes); glyph++)
        for (int bit = 0; bit < 3 * FONT_HEIGHT; bit++)
            if (shapes[glyph] >> (3 * FONT_HEIGHT - 1 - bit) & 1)
                font->pixels[bit / 3 * font->width + glyph * FONT_ADVANCE + bit % 3] =
                    (MwColor){255, 255, 255, 255};
    return font;
}

void
font_draw(const MwImage *font, MwImage *target, MwPoint at, int scale, const char *text,
          MwColor color)
{
    for (; *text; text = g_utf8_next_char(text), at.x += FONT_ADVANCE * scale) {
        const char *letter = strchr(letters, g_ascii_tolower(*text));
        int glyph = letter ? (int)(letter - letters) : 0;

        mw_image_blit(target, &(MwBlit){
                                  .source = font,
                                  .from = {glyph * FONT_ADVANCE, 0, FONT_ADVANCE, FONT_HEIGHT},
                                  .to = {at.x, at.y, FONT_ADVANCE * scale, FONT_HEIGHT * scale},
                                  .tint = &color,
                              });
    }
}
