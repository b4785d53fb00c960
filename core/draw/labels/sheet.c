/* The picture that is being lettered: how large its type is, and what lies where. */
#include "labels.h"

/* The em of a map of this many cells a side, in cells. It grows more slowly than the side, so a
 * larger map has room for more names and still reads as a whole. */
#define USUAL_SIDE 24.0
#define USUAL_EM 0.37
#define EM_GROWTH 0.6
#define MOST_EMS_A_SIDE 135
#define SMALLEST_EM 12.5
/* A hex map is read hex by hex, so its names hide less. */
#define HEX_EM 0.8
/* Of a view that zooms, as a share of its largest name. */
#define LARGEST_EM 0.53
#define WIDEST_BATTLE_CELL 10
#define WIDEST_TOWN_CELL 50
/* A town of icons has wider cells. */
#define WIDEST_ICON_CELL 500
/* In ink, only a wide halo parts a name from the lines under it. Small letters that
 * are spaced out get a wider one, which closes the gaps between them. */
#define INK_HALO_WIDTH 0.55

static Ground
ground_of(const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    gboolean wet = tile->meaning == MW_MEANING_WATER || tile->meaning == MW_MEANING_DEEP_WATER ||
                   tile->meaning == MW_MEANING_SHALLOWS;

    return (Ground){known ? mw_tile_clutter(known) : 0, wet && !mw_catalog_flag(known, "overlay"),
                    .roof = mw_catalog_flag(known, "roof")};
}

static void
survey_tiles(Sheet *sheet)
{
    const MwScene *scene = sheet->scene;
    double feet = mw_map_cell_feet(scene->map);
    gboolean has_land = FALSE;

    sheet->is_town = feet > WIDEST_BATTLE_CELL && feet <= WIDEST_TOWN_CELL;
    sheet->grounds = g_new0(Ground, scene->map->palette->len);
    for (MwCell cell = 1; cell < scene->map->palette->len; cell++) {
        const MwSprite *sprite = &scene->sprites[cell];

        if (!sprite->used)
            continue;
        sheet->grounds[cell] = ground_of(mw_map_tile(scene->map, cell));
        sheet->is_town |= sheet->grounds[cell].roof ||
                          (g_strcmp0(sprite->name, "house") == 0 && feet <= WIDEST_ICON_CELL);
        has_land |= sprite->ground != NULL;
    }
    sheet->is_dark = scene->map->setting == MW_SETTING_INDOOR || scene->has_terrain ||
                     !(has_land || scene->style != STYLE_TILES);
}

static double
choose_em(const MwScene *scene)
{
    /* An oblong picture is seen whole by its longer side. */
    double side = fmin(MAX(scene->frame.width, scene->frame.height),
                       1.35 * sqrt(scene->frame.width * scene->frame.height));
    double cells = fmax(USUAL_EM * pow(side / USUAL_SIDE, EM_GROWTH), side / MOST_EMS_A_SIDE);
    double share = scene_style(scene) == STYLE_HEXES ? HEX_EM : 1;
    double em =
        fmax(fmax(cells, USUAL_EM * 0.75) * share * scene->options.scale, SMALLEST_EM * share);

    return scene->options.largest_name > 0 ? fmin(em, scene->options.largest_name * LARGEST_EM)
                                           : em;
}

void
mw_sheet_init(Sheet *sheet, const MwScene *scene)
{
    MwRect pixels = scene_frame(scene);
    MwRectF map = mw_rectf(pixels);
    double em = choose_em(scene);
    double bucket = fmax(4 * em, scene->options.scale);
    const GArray *tokens = scene->options.keep_clear;

    *sheet = (Sheet){scene,
                     mw_display_list_new(pixels),
                     map,
                     map,
                     em,
                     mw_lettering_inks(scene->options.ink),
                     .symbols = mw_obstacles_new(map, bucket),
                     .labels = mw_obstacles_new(map, bucket),
                     .tokens = mw_obstacles_new(map, bucket)};
    survey_tiles(sheet);
    for (guint i = 0; tokens && i < tokens->len; i++) {
        MwPoint at = g_array_index(tokens, MwPoint, i);

        if (mw_rect_contains(scene->extent, at))
            mw_obstacles_add(
                sheet->tokens,
                mw_rectf(scene_pixels(scene, (MwRectF){at.x + 0.2, at.y + 0.2, 0.6, 0.6})));
    }
}

void
mw_sheet_clear(Sheet *sheet)
{
    g_clear_pointer(&sheet->list, mw_display_list_free);
    mw_obstacles_free(sheet->symbols);
    mw_obstacles_free(sheet->labels);
    mw_obstacles_free(sheet->tokens);
    g_free(sheet->grounds);
}

MwPoint
mw_sheet_cell(const Sheet *sheet, MwPointF pixel)
{
    return mw_cell_at(sheet->scene, pixel);
}

MwPointF
mw_sheet_pixel(const Sheet *sheet, MwPointF cell)
{
    return mw_cell_point(sheet->scene, cell);
}

Ground
mw_sheet_ground(const Sheet *sheet, MwPoint cell)
{
    const MwScene *scene = sheet->scene;
    const MwGrid *known = scene->stage ? scene->stage->known : NULL;
    Ground ground = {.blank = TRUE};

    if (known && !mw_grid_get(known, cell.x, cell.y))
        return ground;
    for (guint i = 0; i < scene->own_layers; i++) {
        MwCell tile = mw_grid_get(scene_layer(scene, i)->source->cells, cell.x, cell.y);
        const Ground *own = &sheet->grounds[MW_CELL_INDEX(tile)];

        if (tile)
            ground = (Ground){fmax(ground.clutter, own->clutter), ground.water || own->water, FALSE,
                              ground.roof || own->roof};
    }
    return ground;
}

gboolean
mw_sheet_has_room(const Sheet *sheet, MwRectF box)
{
    return box_holds(sheet->inside, box) && !mw_obstacles_meet(sheet->symbols, box, NULL) &&
           !mw_obstacles_meet(sheet->labels, box, NULL);
}

double
mw_sheet_type_size(const Sheet *sheet, const NameStyle *style, double share)
{
    double largest = sheet->scene->options.largest_name;
    double size = fmin(sheet->em * style->size, largest > 0 ? largest : INFINITY) * share;

    return fmax(round(size * 2) / 2, SMALLEST_TYPE);
}

MwFont
mw_sheet_font(const Sheet *sheet, const NameStyle *style)
{
    MwFont font = style->font;

    if (sheet->scene->options.ink) {
        font.color = sheet->inks->ink;
        font.halo = sheet->inks->paper;
        font.halo_width =
            style->size < 1.25 ? INK_HALO_WIDTH + 2 * style->font.spacing : INK_HALO_WIDTH;
    } else if (sheet->is_dark) {
        font.color = sheet->inks->light;
        font.halo = sheet->inks->light_halo;
    }
    return font;
}

void
mw_sheet_paint(Sheet *sheet, const GArray *path, MwColor fill, MwColor stroke, double width)
{
    mw_display_list_add_path(sheet->list, MW_DRAW_NAMES,
                             &(MwPathItem){(GArray *)path, fill, stroke, width});
}

void
mw_sheet_box(Sheet *sheet, MwRectF box, double radius, MwColor fill, MwColor stroke, double width)
{
    g_autoptr(GArray) path = mw_path_new();

    mw_path_box(path, box, radius);
    mw_sheet_paint(sheet, path, fill, stroke, width);
}

void
mw_sheet_write(Sheet *sheet, const MwText *text)
{
    mw_display_list_add_text(sheet->list, MW_DRAW_NAMES, text);
}
