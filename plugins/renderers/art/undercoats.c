/* The flat colours that hide the seams which viewers of vectors show between tiles. */
#include "pens.h"

gboolean
picture_find_undercoats(const Picture *picture, GError **error)
{
    for (guint i = 0; i < picture->sprite_count; i++) {
        MwSprite *sprite = &picture->sprites[i];

        if (!sprite->art.tileset || mw_sprite_is_picture(sprite))
            continue;

        g_autoptr(MwImage) mean = picture_scale_sprite(picture, sprite, 1, 1, error);

        if (!mean)
            return FALSE;
        if (mean->pixels->a == 255)
            sprite->undercoat = sprite->ground ? sprite->ground->color : *mean->pixels;
    }
    return TRUE;
}
