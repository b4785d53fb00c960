/* Plays the shapes of the built-in art, and writes them as SVG. */
#include "core/map/resource.h"
#include "shape-file.h"

void
mw_shapes_play(const MwCatalogTile *tile, MwShapeFunc draw, gpointer user)
{
    g_autoptr(GBytes) file = mw_resource_bytes("art/shapes");

    mw_shape_file_play(file, tile, draw, user);
}

/* `role` is "fill" or "stroke". */
static void
append_color(GString *out, const char *role, MwColor color)
{
    if (!color.a)
        return;
    g_string_append_printf(out, "\" %s=\"#%02x%02x%02x", role, color.r, color.g, color.b);
    if (color.a < 255) {
        g_string_append_printf(out, "\" %s-opacity=\"", role);
        mw_append_decimal(out, color.a / 255.0);
    }
}

/* Each attribute begins by closing the quotes of the one before. */
static void
append_shape(const MwShape *shape, gpointer out)
{
    mw_path_append_svg(g_string_append(out, "<path d=\""), shape->item.path, (MwPoint){0});
    append_color(out, "fill", shape->item.fill);
    append_color(out, "stroke", shape->item.stroke);
    if (shape->item.stroke.a)
        mw_append_decimal(g_string_append(out, "\" stroke-width=\""), shape->item.width);
    if (!shape->round_caps)
        g_string_append(out, "\" stroke-linecap=\"butt");
    for (int i = 0; i < shape->dash_count; i++)
        mw_append_decimal(g_string_append(out, i ? " " : "\" stroke-dasharray=\""),
                          shape->dashes[i]);
    g_string_append(out, "\"/>");
}

void
mw_shapes_append_svg(GString *out, const MwCatalogTile *tile)
{
    g_string_append(out, "<g fill=\"none\" stroke-linejoin=\"round\" stroke-linecap=\"round\">");
    mw_shapes_play(tile, append_shape, out);
    g_string_append(out, "</g>");
}
