/* Some cells of a node's picture, from the `source` that daemon/draw/work-art.c describes. */
#include "picture-part.h"
#include "campaign/exchange/pictures.h"
#include "pyramid.h"

#include <math.h>

static MwPicture
read_picture(JsonObject *source)
{
    MwPicture picture;

    mw_picture_read(&picture, source);
    picture.opacity = mw_json_peek_number(source, "opacity", 1);
    picture.repeats_across = mw_json_peek_bool(source, "repeatsAcross", FALSE);
    picture.repeats_down = mw_json_peek_bool(source, "repeatsDown", FALSE);
    picture.has_key = mw_color_parse(mw_json_peek_string(source, "key"), &picture.key);
    return picture;
}

static gboolean
draw_rows(MwImage *part, const MwPicture *picture, MwScaler *scaler, JsonObject *source,
          GError **error)
{
    JsonObject *ground = mw_json_peek_object(source, "seen");
    int opacity = (int)lround(picture->opacity * 255);
    g_auto(MwOwnGround) own = {0};

    mw_own_ground_read(&own, ground);

    g_autoptr(MwSeenPixels) seen =
        ground ? mw_seen_pixels_new(&own.ground,
                                    mw_record_rect(mw_json_peek_object(source, "seenArea")),
                                    picture, scaler, part->width)
               : NULL;

    for (int y = 0; y < part->height; y++) {
        MwColor *row = part->pixels + (gsize)y * part->width;

        if (seen && !mw_seen_pixels_any(seen, y))
            continue;
        if (!mw_scaler_row(scaler, y, row, error))
            return FALSE;
        if (seen)
            mw_seen_pixels_clear(seen, y, row);
        for (int x = 0; opacity < 255 && x < part->width; x++)
            row[x].a = (row[x].a * opacity + 127) / 255;
    }
    return TRUE;
}

MwImage *
picture_part_draw(MwRequestContext *context, JsonObject *params, GError **error)
{
    JsonObject *wanted = mw_json_peek_object(params, "picture");
    JsonObject *source = mw_json_peek_object(params, "source");
    MwRect cells = mw_record_rect(wanted);
    int scale = (int)mw_json_peek_int(wanted, "scale", MW_ART_SIDE);
    MwPicture picture = read_picture(source);
    g_autoptr(GError) cause = NULL;
    g_autoptr(MwImage) part =
        mw_image_new((gint64)cells.width * scale, (gint64)cells.height * scale, error);
    g_autoptr(Pyramid) pyramid =
        part && source ? pyramid_open(mw_json_peek_string(params, "bundle"),
                                      mw_json_peek_int(source, "length", 0), &picture, &cause)
                       : NULL;

    if (cause && cause->code == MW_ERROR_IO) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    /* An image that cannot be read leaves its cells blank, and the rest can still be played. */
    if (cause)
        mw_context_warn(context, "an image layer was left out: %s",
                        mw_json_member(source, "seen") ? "it cannot be read" : cause->message);

    g_autoptr(MwScaler) scaler =
        pyramid ? pyramid_new_scaler(pyramid, &picture, cells, scale) : NULL;

    return !scaler || draw_rows(part, &picture, scaler, source, error) ? g_steal_pointer(&part)
                                                                       : NULL;
}
