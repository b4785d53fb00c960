/* The pen that writes a list as JSON, for a client to play. docs/display-lists.md has the form. */
#include <mapwright/draw.h>

#include <math.h>

/* A row of tiles goes on over up to this many empty cells. */
#define LONGEST_GAP 8
#define BOLD 700

typedef struct {
    MwPen pen;
    GString *out;
    MwPoint origin;
    /* The layer whose list is open, or MW_DRAW_LAYERS. */
    MwDrawLayer open_layer;
    /* The last image of the row that is open; with a width of 0 if there is none. */
    MwImageItem row;
    /* Sprites are numbered as they come, so a list tells nothing of the rest of the map. These are
     * each one's number by its place in the table, and those places in order. */
    GHashTable *numbers;
    GArray *shown;
} JsonPen;

static void
add_number(GString *out, const char *name, double value)
{
    g_string_append(g_string_append(g_string_append(out, ",\""), name), "\":");
    mw_append_decimal(out, value);
}

static void
add_string(GString *out, const char *name, const char *value)
{
    g_string_append_printf(out, ",\"%s\":", name);
    mw_json_append_string(out, value);
}

static void
add_color(GString *out, const char *name, MwColor color)
{
    if (color.a)
        g_string_append_printf(out, ",\"%s\":\"#%02x%02x%02x%02x\"", name, color.r, color.g,
                               color.b, color.a);
}

static void
add_box(GString *out, MwRectF box, MwPoint origin)
{
    add_number(out, "x", box.x - origin.x);
    add_number(out, "y", box.y - origin.y);
    add_number(out, "width", box.width);
    add_number(out, "height", box.height);
}

/* Ends the last item, and begins one of a type. */
static void
open_item(JsonPen *json, const char *type)
{
    GString *out = json->out;

    if (json->open_layer != MW_DRAW_LAYERS)
        g_string_append(out, json->row.box.width > 0 ? "]}" : "}");
    if (json->open_layer != MW_DRAW_LAYERS)
        g_string_append(out, json->open_layer == json->pen.layer ? "," : "],");
    if (json->open_layer != json->pen.layer)
        g_string_append_printf(out, "\"%s\":[", mw_draw_layer_names[json->pen.layer]);
    json->open_layer = json->pen.layer;
    json->row.box.width = 0;
    g_string_append_printf(out, "{\"type\":\"%s\"", type);
}

/* Returns sixteen times the number of its sprite, from 1, plus its flips. */
static guint
encode_cell(JsonPen *json, MwCell cell)
{
    MwCell index = MW_CELL_INDEX(cell);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(json->numbers, GUINT_TO_POINTER(index)));

    if (!number) {
        number = g_array_append_val(json->shown, index)->len;
        g_hash_table_insert(json->numbers, GUINT_TO_POINTER(index), GUINT_TO_POINTER(number));
    }
    return number << 4 | cell >> 28;
}

/* Returns how many cells after the open row's last the image lies, or 0 if it is not of that row.
 */
static int
steps_along_row(const JsonPen *json, const MwImageItem *image)
{
    MwRectF last = json->row.box;
    double steps = last.width > 0 ? (image->box.x - last.x) / last.width : 0;
    gboolean alike = json->open_layer == json->pen.layer && image->angle == 0 &&
                     image->opacity == json->row.opacity && image->fit.kind == json->row.fit.kind &&
                     image->fit.point == json->row.fit.point && image->box.y == last.y &&
                     image->box.width == last.width && image->box.height == last.height;

    return alike && steps >= 1 && steps <= LONGEST_GAP && steps == floor(steps) ? (int)steps : 0;
}

static void
add_fit(GString *out, MwFit fit)
{
    MwPointF corners[MW_FIT_CORNERS];
    int count = mw_fit_outline(fit, corners);
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    if (fit.kind == MW_FIT_SLANT)
        g_string_append(out, ",\"slant\":true");
    for (int i = 0; i < 2 * count; i++)
        g_string_append_printf(out, "%s%s%s", i ? "," : ",\"clip\":[",
                               g_ascii_formatd(number, sizeof number, "%.4g",
                                               i % 2 ? corners[i / 2].y : corners[i / 2].x),
                               i + 1 < 2 * count ? "" : "]");
}

static void
json_image(MwPen *pen, const MwImageItem *image)
{
    JsonPen *json = (JsonPen *)pen;
    int steps = steps_along_row(json, image);

    if (!steps) {
        open_item(json, "images");
        add_box(json->out, image->box, json->origin);
        if (image->angle != 0)
            add_number(json->out, "angle", image->angle);
        if (image->opacity < 1)
            add_number(json->out, "opacity", image->opacity);
        add_fit(json->out, image->fit);
        g_string_append(json->out, ",\"cells\":[");
    }
    for (; steps > 0; steps--)
        g_string_append(json->out, steps > 1 ? ",0" : ",");
    mw_append_decimal(json->out, encode_cell(json, image->cell));
    json->row = *image;
    /* Nothing else is of a turned image's row. */
    if (image->angle != 0)
        json->row.opacity = -1;
}

/* Returns a box that holds all of a path's points and its stroke. */
static MwRectF
bounds_of(const MwPathItem *item)
{
    MwPointF least = {INFINITY, INFINITY};
    MwPointF most = {-INFINITY, -INFINITY};
    double reach = item->stroke.a ? item->width / 2 : 0;

    for (guint i = 0; i < item->path->len; i++) {
        const MwPathStep *step = &g_array_index(item->path, MwPathStep, i);

        for (const MwPointF *at = step->points; at < step->points + mw_step_points(step); at++) {
            least = (MwPointF){MIN(least.x, at->x - reach), MIN(least.y, at->y - reach)};
            most = (MwPointF){MAX(most.x, at->x + reach), MAX(most.y, at->y + reach)};
        }
    }
    return (MwRectF){least.x, least.y, most.x - least.x, most.y - least.y};
}

static void
json_path(MwPen *pen, const MwPathItem *item)
{
    JsonPen *json = (JsonPen *)pen;

    open_item(json, "path");
    add_box(json->out, bounds_of(item), json->origin);
    add_color(json->out, "fill", item->fill);
    add_color(json->out, "stroke", item->stroke);
    if (item->stroke.a)
        add_number(json->out, "lineWidth", item->width);
    mw_path_append_svg(g_string_append(json->out, ",\"d\":\""), item->path, json->origin);
    g_string_append_c(json->out, '"');
}

static void
add_text(GString *out, const MwText *text, MwPoint origin)
{
    static const char *const anchors[] = {"middle", "start", "end"};
    MwFace face = mw_font_face(&text->font);
    g_autofree char *families = g_strndup(text->font.family, face.families_length);

    add_string(out, "text", text->words);
    add_number(out, "x", text->at.x - origin.x);
    add_number(out, "y", text->at.y - origin.y);
    add_number(out, "size", text->size);
    add_string(out, "font", families);
    if (face.weight != BOLD)
        add_number(out, "weight", face.weight);
    if (face.italic)
        g_string_append(out, ",\"italic\":true");
    add_string(out, "anchor", anchors[text->anchor]);
    add_number(out, "spacing", text->size * text->font.spacing);
    add_color(out, "fill", text->font.color);
    add_color(out, "halo", text->font.halo_width > 0 ? text->font.halo : (MwColor){0});
    add_number(out, "haloWidth", text->size * text->font.halo_width);
    if (face.halo_coats > 1)
        add_number(out, "haloCoats", face.halo_coats);
    if (text->angle != 0)
        add_number(out, "angle", text->angle);
}

static void
json_text(MwPen *pen, const MwText *text)
{
    JsonPen *json = (JsonPen *)pen;

    open_item(json, "text");
    add_text(json->out, text, json->origin);
}

static void
json_curved_text(MwPen *pen, const MwText *whole, const MwText *letters, guint count)
{
    JsonPen *json = (JsonPen *)pen;

    json_text(pen, whole);
    g_string_append(json->out, ",\"letters\":[");
    for (guint i = 0; i < count; i++) {
        mw_json_append_string(g_string_append(json->out, i ? ",{\"text\":" : "{\"text\":"),
                              letters[i].words);
        add_number(json->out, "x", letters[i].at.x - json->origin.x);
        add_number(json->out, "y", letters[i].at.y - json->origin.y);
        add_number(json->out, "angle", letters[i].angle);
        g_string_append_c(json->out, '}');
    }
    g_string_append_c(json->out, ']');
}

static void
add_sprite(GString *out, const MwSprite *sprite, const GPtrArray *tilesets)
{
    guint sheet;

    if (sprite->built_in) {
        mw_json_append_string(g_string_append(out, "{\"builtIn\":"), sprite->built_in->name);
    } else if (sprite->art.tileset &&
               g_ptr_array_find((GPtrArray *)tilesets, sprite->art.tileset, &sheet)) {
        g_string_append_printf(out, "{\"art\":\"%u:%d\"", sheet, sprite->art.id);
    } else if (sprite->name && g_str_has_prefix(sprite->name, MW_PICTURE_TILE) &&
               !sprite->paper.a) {
        mw_json_append_string(g_string_append(out, "{\"picture\":"), sprite->name);
    } else {
        g_string_append(out, "{\"glyph\":{\"type\":\"text\"");
        add_text(out, &sprite->glyph, (MwPoint){0});
        add_color(g_string_append_c(out, '}'), "paper", sprite->paper);
    }
    if (sprite->name)
        add_string(out, "tile", sprite->name);
    g_string_append_c(out, '}');
}

void
mw_display_list_append_json(GString *out, const MwDisplayList *list, const MwSprite *sprites,
                            const GPtrArray *tilesets)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(MwCell));
    MwRect area = mw_display_list_area(list);
    JsonPen json = {{json_image, json_path, json_text, .curved_text = json_curved_text},
                    out,
                    {area.x, area.y},
                    MW_DRAW_LAYERS,
                    .numbers = numbers,
                    .shown = shown};

    g_string_append(out, "\"layers\":{");
    mw_display_list_play(list, &json.pen);
    if (json.open_layer != MW_DRAW_LAYERS)
        g_string_append(out, json.row.box.width > 0 ? "]}]" : "}]");
    g_string_append(out, "},\"sprites\":[");
    for (guint i = 0; i < shown->len; i++)
        add_sprite(g_string_append(out, i ? "," : ""), &sprites[g_array_index(shown, MwCell, i)],
                   tilesets);
    g_string_append_c(out, ']');
}
