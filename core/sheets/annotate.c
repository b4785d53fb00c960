/* The picture that a state is edited by: each tile's index, row and column, and each element. */
#include "stages.h"

#include <string.h>

/* Sizes in pixels. A small cell just holds the five digits of the highest index. */
#define ROOMY_CELL 48
#define SMALL_CELL 24
#define MOST_PIXELS (MAX_SHEET_TILES * SMALL_CELL * SMALL_CELL / 2)
#define RULER_WIDTH 36
#define RULER_HEIGHT 18
#define OUTLINE 2

static const MwColor paper = {32, 33, 40, 255};
static const MwColor checks[] = {{104, 106, 116, 255}, {116, 118, 128, 255}};
static const MwColor shade = {0, 0, 0, 150};
static const MwColor line = {0, 0, 0, 70};
static const MwColor white = {255, 255, 255, 255};
static const MwColor element_colors[] = {
    {255, 92, 92, 255},  {64, 224, 255, 255}, {255, 214, 51, 255},  {255, 122, 245, 255},
    {122, 255, 97, 255}, {255, 158, 56, 255}, {163, 163, 255, 255},
};

typedef struct {
    const Sheet *sheet;
    MwImage *picture, *font;
    int cell_width, cell_height;
    /* Of the text. */
    int scale;
} Painter;

static void
fill(const Painter *painter, MwRect area, MwColor color)
{
    const MwImage dot = {1, 1, &color};

    mw_image_blit(painter->picture, &(MwBlit){.source = &dot, .from = {0, 0, 1, 1}, .to = area});
}

static MwRect
cell_of(const Painter *painter, MwPoint tile)
{
    return (MwRect){RULER_WIDTH + tile.x * painter->cell_width,
                    RULER_HEIGHT + tile.y * painter->cell_height, painter->cell_width,
                    painter->cell_height};
}

static int
label_width(const char *text, int scale)
{
    return ((int)g_utf8_strlen(text, -1) * FONT_ADVANCE + 1) * scale;
}

static void
label(const Painter *painter, MwPoint at, const char *text, MwColor ink, MwColor back)
{
    int scale = painter->scale;

    fill(painter, (MwRect){at.x, at.y, label_width(text, scale), (FONT_HEIGHT + 2) * scale}, back);
    font_draw(painter->font, painter->picture, (MwPoint){at.x + scale, at.y + scale}, scale, text,
              ink);
}

static void
label_number(const Painter *painter, MwPoint at, int number, MwColor back)
{
    char text[12];

    g_snprintf(text, sizeof text, "%d", number);
    label(painter, at, text, white, back);
}

static void
draw_tile(const Painter *painter, MwPoint tile)
{
    MwRect cell = cell_of(painter, tile);

    fill(painter, cell, checks[(tile.x + tile.y) % 2]);
    grid_draw(painter->sheet->tileset, tile, painter->picture, cell);
    fill(painter, (MwRect){cell.x, cell.y, cell.width, 1}, line);
    fill(painter, (MwRect){cell.x, cell.y + 1, 1, cell.height - 1}, line);
    if (tile.x < painter->sheet->columns)
        label_number(painter, (MwPoint){cell.x + OUTLINE, cell.y + OUTLINE},
                     tile.y * painter->sheet->columns + tile.x, shade);
    if (tile.y == 0)
        label_number(painter, (MwPoint){cell.x + OUTLINE, OUTLINE}, tile.x, paper);
    if (tile.x == 0)
        label_number(painter, (MwPoint){0, cell.y + OUTLINE}, tile.y, paper);
}

/* Names an element along the foot of the `run` tiles from `tile`. Its number is at the end. */
static void
name_element(const Painter *painter, const char *name, MwPoint tile, int run, MwColor color)
{
    MwRect cell = cell_of(painter, tile);
    const char *number = strrchr(name, '-');

    if (number && label_width(name, painter->scale) > run * cell.width)
        name = number + 1;
    while (*name && label_width(name, painter->scale) > run * cell.width)
        name = g_utf8_next_char(name);
    label(painter, (MwPoint){cell.x, cell.y + cell.height - (FONT_HEIGHT + 2) * painter->scale},
          name, paper, color);
}

static void
outline_element(const Painter *painter, const Element *element, MwColor color)
{
    g_autoptr(MwGrid) tiles = element_tiles(element);
    g_auto(MwGridIter) it = mw_grid_iter(tiles);
    MwPoint widest = {0};
    int widest_run = 0;
    int run = 0;

    while (mw_grid_next(&it)) {
        MwPoint tile = {it.x, it.y};
        MwRect cell = cell_of(painter, tile);
        const MwRect edges[] = {
            [MW_NORTH] = {cell.x, cell.y, cell.width, OUTLINE},
            [MW_EAST] = {cell.x + cell.width - OUTLINE, cell.y, OUTLINE, cell.height},
            [MW_SOUTH] = {cell.x, cell.y + cell.height - OUTLINE, cell.width, OUTLINE},
            [MW_WEST] = {cell.x, cell.y, OUTLINE, cell.height},
        };

        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint next = mw_point_step(tile, side, 1);

            if (!mw_grid_get(tiles, next.x, next.y))
                fill(painter, edges[side], color);
        }
        run = mw_grid_get(tiles, tile.x - 1, tile.y) ? run + 1 : 1;
        if (run >= widest_run) {
            widest_run = run;
            widest = (MwPoint){tile.x - run + 1, tile.y};
        }
    }
    if (widest_run)
        name_element(painter, element->item.name, widest, widest_run, color);
}

/* Enlarges by a whole number while the picture stays small enough to open. */
static void
choose_cell(Painter *painter)
{
    const MwTileset *tileset = painter->sheet->tileset;
    int side = MIN(tileset->tile_width, tileset->tile_height);

    painter->cell_width = painter->cell_height = SMALL_CELL;
    for (gint64 zoom = (ROOMY_CELL + side - 1) / side; zoom * side >= SMALL_CELL; zoom--) {
        if (!mw_image_check_size(RULER_WIDTH + zoom * tileset->tile_width * tileset->columns,
                                 RULER_HEIGHT + zoom * tileset->tile_height * painter->sheet->rows,
                                 MOST_PIXELS, NULL))
            continue;
        painter->cell_width = (int)zoom * tileset->tile_width;
        painter->cell_height = (int)zoom * tileset->tile_height;
        break;
    }
    painter->scale = MIN(painter->cell_width, painter->cell_height) >= ROOMY_CELL ? 2 : 1;
}

MwImage *
sheet_annotate(const Sheet *sheet, GError **error)
{
    g_autoptr(MwImage) font = font_new();
    Painter painter = {.sheet = sheet, .font = font};

    choose_cell(&painter);

    MwRect end = cell_of(&painter, (MwPoint){sheet->tileset->columns, sheet->rows});

    painter.picture = mw_image_new(end.x, end.y, error);
    if (!painter.picture)
        return NULL;
    fill(&painter, (MwRect){0, 0, end.x, RULER_HEIGHT}, paper);
    fill(&painter, (MwRect){0, 0, RULER_WIDTH, end.y}, paper);
    for (int y = 0; y < sheet->rows; y++)
        for (int x = 0; x < sheet->tileset->columns; x++)
            draw_tile(&painter, (MwPoint){x, y});
    for (guint i = 0; i < sheet->elements->len; i++)
        outline_element(&painter, sheet->elements->pdata[i],
                        element_colors[i % G_N_ELEMENTS(element_colors)]);
    return painter.picture;
}
