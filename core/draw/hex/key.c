/* The margin of a hex map: a frame, and under the map its title, its scale and a legend. */
#include "../labels/furniture.h"
#include "page.h"

#include <mapwright/json.h>

/* The margin is measured in units, of which a square map has this many a side. */
#define UNITS_A_SIDE 88
#define SMALLEST_UNIT 0.2
#define BORDER 3.1
#define FOOT_AREA 900
#define LOWEST_FOOT 9
#define HIGHEST_FOOT 19
#define TITLE_SHARE 0.26
#define TITLE_SIZE 2.7
#define HIGHEST_ROW 3.1
/* As shares of a row's height. */
#define SWATCH 0.82
#define TYPE_SIZE 0.4
#define INDENT 1.2
#define GUTTER 0.35

typedef enum {
    LINE_NONE,
    LINE_RIVER,
    LINE_ROAD,
    LINE_BORDER,
} Line;

typedef struct {
    const char *title;
    /* One of these. */
    const HexTerrain *terrain;
    const Symbol *place;
    Line line;
    /* Of its title, as a share of the size. */
    double width;
} Entry;

/* In squares. */
static double
unit_of(MwRectF frame)
{
    return fmax(sqrt(frame.width * frame.height) / UNITS_A_SIDE, SMALLEST_UNIT);
}

MwRectF
mw_hex_sheet(MwRectF frame)
{
    double unit = unit_of(frame);
    MwRectF sheet = box_grown(frame, BORDER * unit);

    sheet.height += unit * CLAMP(FOOT_AREA * unit / frame.width, LOWEST_FOOT, HIGHEST_FOOT);
    return sheet;
}

static MwText
entry_text(const Sheet *sheet, const char *title, double size)
{
    return (MwText){(char *)title,
                    {MW_LETTERING_ROMAN, 0.01, sheet->inks->ink},
                    size,
                    .anchor = MW_ANCHOR_START};
}

static void
add_entry(const Sheet *sheet, GArray *entries, Entry entry)
{
    MwText text = entry_text(sheet, entry.title, 100);

    entry.width = scene_text_width(sheet->scene, &text) / 100;
    g_array_append_val(entries, entry);
}

/* Returns a new array of Entry, for what the map has. */
static GArray *
list_entries(const Sheet *sheet, const HexLook *look)
{
    const MwScene *scene = sheet->scene;
    g_autoptr(MwHexWays) ways = mw_hex_ways_new(scene->map);
    g_autoptr(GHashTable) marked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) places = json_object_get_members(look->places);
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    guint32 terrains = 0;
    guint networks = 0;
    guint territories = 0;

    for (MwCell cell = 1; cell < scene->map->palette->len; cell++) {
        const AtlasCell *tile = &scene->atlas->tiles[cell];

        terrains |= 1U << tile->terrain;
        networks |= scene->sprites[cell].used ? mw_hex_ways_of_tile(ways, cell) : 0;
        if (tile->marker)
            g_hash_table_add(marked, (gpointer)tile->marker->name);
    }
    if (mw_grid_count(scene->atlas->capitals))
        g_hash_table_add(marked, (gpointer) "capital");
    for (guint i = 0; i < scene->targets->len; i++)
        territories += g_array_index(scene->targets, Target, i).territory != NULL;
    for (guint i = 1; i < MOST_TERRAINS; i++)
        if (terrains >> i & 1)
            add_entry(sheet, entries, (Entry){look->terrains[i].title, &look->terrains[i]});
    if (networks >> MW_NETWORK_RIVER & 1)
        add_entry(sheet, entries, (Entry){"River", .line = LINE_RIVER});
    if (networks >> MW_NETWORK_ROAD & 1)
        add_entry(sheet, entries, (Entry){"Road", .line = LINE_ROAD});
    if (territories > 1)
        add_entry(sheet, entries, (Entry){"Border", .line = LINE_BORDER});
    for (const GList *name = places; name; name = name->next)
        if (g_hash_table_contains(marked, name->data))
            add_entry(sheet, entries,
                      (Entry){mw_json_peek_string(look->places, name->data),
                              .place = mw_hex_symbol(look, name->data)});
    return entries;
}

static void
paint_swatch(const HexPage *page, MwPointF middle, MwColor color)
{
    g_autoptr(GArray) path = mw_path_new();
    double first = page->scene->projection.stagger_columns ? 0 : G_PI / 6;

    for (int i = 0; i < MW_MAX_SIDES; i++)
        mw_path_line(path, point_from(middle, first + i * G_PI / 3, page->unit / sqrt(3), 0));
    mw_path_close(path);
    hex_fill(page, path, color);
    hex_stroke(page, path, with_alpha(page->look->colors[HEX_COAST], 200), 0.022, 0.7);
}

static void
paint_line(const HexPage *page, MwPointF middle, Line line)
{
    MwPointF ends[] = {point_add(middle, (MwPointF){-0.55, 0}, page->unit),
                       point_add(middle, (MwPointF){0.55, 0}, page->unit)};
    Strand strand = {line == LINE_RIVER ? MW_NETWORK_RIVER : MW_NETWORK_ROAD, .widths = {1, 1}};

    if (line == LINE_BORDER) {
        mw_hex_border_sample_add(page, ends[0], ends[1]);
        return;
    }
    for (int i = 0; i < STRAND_POINTS; i++) {
        double share = (double)i / (STRAND_POINTS - 1);

        strand.points[i] = point_between(ends[0], ends[1], share);
        strand.points[i].y += 0.1 * page->unit * sin(2 * G_PI * share);
    }
    g_array_append_val(page->strands, strand);
    mw_hex_ways_add(page);
    g_array_set_size(page->strands, 0);
}

static void
paint_entry(const HexPage *page, const Entry *entry, MwPointF middle)
{
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    /* There is no number to make room for. */
    MwPointF raised = {middle.x, middle.y - 0.07 * page->unit};

    if (entry->terrain) {
        paint_swatch(page, middle, entry->terrain->color);
        mw_hex_terrain_place(page, figures, entry->terrain, raised, (MwPoint){0});
    } else if (entry->place) {
        mw_hex_place_place(page, figures, entry->place, raised);
    } else {
        paint_line(page, middle, entry->line);
    }
    mw_hex_figures_add(page, figures);
}

/* Returns, as a share of a row's height, the width of the column that begins with an entry. */
static double
column_width(const GArray *entries, guint first, guint rows)
{
    double widest = 0;

    for (guint i = first; i < MIN(first + rows, entries->len); i++)
        widest = fmax(widest, g_array_index(entries, Entry, i).width);
    return INDENT + TYPE_SIZE * widest + GUTTER;
}

static double
legend_width(const GArray *entries, guint rows)
{
    double width = 0;

    for (guint first = 0; first < entries->len; first += rows)
        width += column_width(entries, first, rows);
    return width;
}

/* It takes the number of rows that lets it be largest. */
static void
add_legend(Sheet *sheet, const Area *area, MwRectF box, double unit)
{
    const HexLook *look = mw_hex_look(sheet->scene->options.ink);
    g_autoptr(GArray) entries = list_entries(sheet, look);
    g_autoptr(GArray) strands = g_array_new(FALSE, FALSE, sizeof(Strand));
    double height = 0;
    guint rows = 1;

    for (guint count = 1; count <= entries->len; count++) {
        double fit = fmin(fmin(box.height / count, box.width / legend_width(entries, count)),
                          HIGHEST_ROW * unit);

        if (fit > height) {
            height = fit;
            rows = count;
        }
    }

    HexPage page = {sheet->scene, area, look, SWATCH * height, SWATCH * height, .strands = strands};
    double left = box_middle(box).x - height * legend_width(entries, rows) / 2;

    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        double y = box_middle(box).y + height * (i % rows + 0.5 - rows / 2.0);
        MwText text = entry_text(sheet, entry->title, TYPE_SIZE * height);

        if (i && i % rows == 0)
            left += height * column_width(entries, i - rows, rows);
        paint_entry(&page, entry, (MwPointF){left + 0.55 * height, y});
        text.at = (MwPointF){left + INDENT * height, y + 0.3 * text.size};
        mw_sheet_write(sheet, &text);
    }
}

/* Makes a text smaller if it is too wide. */
static void
fit_text(const Sheet *sheet, MwText *text, double widest)
{
    text->size *= fmin(1, widest / fmax(scene_text_width(sheet->scene, text), 1));
}

/* Returns new words such as "1 hex = 6 miles", or NULL. */
static char *
say_scale(const MwMap *map)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    double count;
    const char *plural = map->scale ? mw_scale_unit(map->scale, &count) : NULL;

    if (!plural || count == 1)
        return plural ? g_strdup_printf("1 hex = %.20s", map->scale) : NULL;
    return g_strdup_printf("1 hex = %s %s", g_ascii_formatd(digits, sizeof digits, "%.4g", count),
                           plural);
}

static void
add_title(Sheet *sheet, MwRectF box, double unit)
{
    const MwMap *map = sheet->scene->map;
    g_autofree char *line = mw_text_one_line(map->title ? map->title : "");
    g_autofree char *capitals = g_utf8_strup(line, -1);
    g_autofree char *first = mw_text_one_line(capitals);
    g_autofree char *scale = say_scale(map);
    MwText title = {first, {MW_LETTERING_BOLD, 0.1, sheet->inks->ink}, TITLE_SIZE * unit};
    g_autofree char *second =
        scene_text_width(sheet->scene, &title) > 1.25 * box.width ? mw_words_break(first) : NULL;
    MwText caption = {scale, {MW_LETTERING_ITALIC, 0.04, sheet->inks->ink}, 1.5 * unit};
    char *lines[] = {first, second};
    int count = second ? 2 : *first != 0;

    title.size = fmin(title.size, (box.height - 4 * unit) / (MAX(count, 1) * LEADING));
    for (int i = 0; i < count; i++) {
        title.words = lines[i];
        fit_text(sheet, &title, box.width);
    }

    MwPointF at = box_middle(box);

    at.y -= (count * LEADING * title.size + 3.8 * unit) / 2;
    for (int i = 0; i < count; i++) {
        at.y += LEADING * title.size;
        title.words = lines[i];
        title.at = (MwPointF){at.x, at.y - 0.22 * title.size};
        mw_sheet_write(sheet, &title);
    }
    mw_flourish_add(sheet, (MwPointF){at.x, at.y + 0.8 * unit}, 0.85 * box.width, 1.3 * unit);
    caption.at = (MwPointF){at.x, at.y + 3.2 * unit};
    if (!scale)
        return;
    fit_text(sheet, &caption, box.width);
    mw_sheet_write(sheet, &caption);
}

/* Numbers the columns along the top and the rows down the left, as the hexes' numbers have them. */
static void
add_rulers(Sheet *sheet, MwRectF map, double unit)
{
    const MwScene *scene = sheet->scene;
    MwRect all = scene->extent;
    double size = fmin(1.05 * unit, fmax(0.5 * hex_unit(scene), 0.8 * unit));
    int step = (int)ceil(1.9 * size / hex_unit(scene));

    for (int down = FALSE; down <= TRUE; down++)
        for (int i = step - 1; i < (down ? all.height : all.width); i += step) {
            MwPoint at = {all.x + (down ? 0 : i), all.y + (down ? i : 0)};
            MwPointF middle = mw_cell_center(scene, at);
            g_autofree char *digits = g_strdup_printf("%02d", (down ? at.y : at.x) + 1);

            mw_sheet_write(sheet,
                           &(MwText){digits,
                                     {MW_LETTERING_ROMAN, 0, sheet->inks->ink},
                                     size,
                                     down ? (MwPointF){map.x - 0.9 * unit, middle.y + 0.3 * size}
                                          : (MwPointF){middle.x, map.y - 0.45 * unit}});
        }
}

void
mw_hex_key_add(const MwScene *scene, const Area *area)
{
    MwRectF all = mw_rectf(scene_squares(scene, mw_hex_sheet(scene->frame)));
    MwRectF map = mw_rectf(scene_frame(scene));
    double unit = unit_of(scene->frame) * scene->options.scale;
    double top = map.y + map.height + unit;
    MwRectF foot = {map.x, top, map.width, all.y + all.height - top - 2 * unit};
    double title_width = fmax(TITLE_SHARE * foot.width, fmin(18 * unit, 0.4 * foot.width));
    Sheet sheet = {scene, area->list, all, .inks = mw_lettering_inks(scene->options.ink)};
    g_autoptr(GArray) paper = mw_path_new();

    mw_path_box(paper, all, 0);
    mw_display_list_add_path(area->list, MW_DRAW_TILES, &(MwPathItem){paper, sheet.inks->paper});
    mw_frame_add(&sheet);
    if (!scene->options.without_hex_numbers)
        add_rulers(&sheet, map, unit);
    if (area->pixels.y + area->pixels.height < top - unit)
        return;
    add_title(&sheet, (MwRectF){foot.x + unit, foot.y, title_width - 2 * unit, foot.height}, unit);
    add_legend(&sheet, area,
               (MwRectF){foot.x + title_width, foot.y, foot.width - title_width, foot.height},
               unit);
}
