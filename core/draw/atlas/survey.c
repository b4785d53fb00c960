/* Reads the cells round an area, and makes the fields and lines that several stages need. */
#include "page.h"

/* Terrain runs on so many cells under blank ones, so that no coast or border follows their edge. */
#define BORROWED 4
/* Room is measured up to so far from what takes it. */
#define MOST_ROOM 1.1

static void
read_cells(Page *page)
{
    const MwScene *scene = page->canvas.scene;
    MwRect all = scene->extent;

    MW_FOR_CELLS (at, page->window) {
        MwPoint inside = {CLAMP(at.x, all.x, all.x + all.width - 1),
                          CLAMP(at.y, all.y, all.y + all.height - 1)};
        AtlasCell cell = mw_atlas_cell_read(scene, scene->atlas, inside);

        if (!mw_rect_contains(all, at))
            cell = (AtlasCell){.terrain = cell.terrain, .is_drawn = cell.is_drawn};
        *page_cell(page, at) = cell;
    }
}

/* Gives each cell without a terrain that of a neighbour. Returns whether there was any. */
static gboolean
borrow_terrain(Page *page)
{
    g_autofree guint8 *found = g_malloc0((gsize)page->window.width * page->window.height);
    gboolean any = FALSE;

    MW_FOR_CELLS (at, page->window) {
        guint8 *terrain = &found[page_cell(page, at) - page->cells];

        for (MwDirection side = MW_NORTH;
             side <= MW_WEST && !page_cell(page, at)->terrain && !*terrain; side++)
            *terrain = page_cell(page, mw_point_step(at, side, 1))->terrain;
    }
    for (gsize i = 0; i < (gsize)page->window.width * page->window.height; i++) {
        if (!found[i])
            continue;
        page->cells[i].terrain = found[i];
        page->cells[i].is_borrowed = any = TRUE;
    }
    return any;
}

/* By 1, 2, 1 along rows or columns, whose samples lie `step` apart. */
static void
blur(Field *field, gsize step)
{
    g_autofree Field *before = mw_field_copy(field);

    for (gsize i = step; i + step < field_size(field); i++)
        field->values[i] =
            (before->values[i - step] + before->values[i + step] + 2 * before->values[i]) / 4;
}

Field *
mw_page_spread(const Page *page, const float *values, int blurs)
{
    Field *field = mw_field_new(page->window, 1);

    for (gsize i = 0; i < field_size(field); i++)
        field->values[i] = values[page->cells[i].terrain];
    for (int i = 0; i < 2 * blurs; i++)
        blur(field, i % 2 ? (gsize)field->width : 1);
    return field;
}

void
mw_page_survey(Page *page)
{
    float heights[MOST_TERRAINS] = {0};

    page->cells = g_new0(AtlasCell, (gsize)page->window.width * page->window.height);
    read_cells(page);
    for (int i = 0; i < BORROWED && borrow_terrain(page); i++)
        continue;
    MW_FOR_CELLS (at, page_near(page, SYMBOL_REACH + 1))
        page->terrains |= 1U << page_cell(page, at)->terrain;
    for (guint i = 0; i < page->legend->terrain_count; i++)
        heights[i] = (float)page->legend->terrains[i].height;
    page->height = mw_page_spread(page, heights, 3);
    page->room = mw_field_new(page_near(page, SYMBOL_REACH + 2), page->detail < 10 ? 2 : 4);
    mw_field_lower(page->room, -MOST_ROOM);
}

void
mw_page_keep_clear(Page *page, MwPointF at, double radius)
{
    MwRect samples = field_around(page->room, at, radius + MOST_ROOM);

    MW_FOR_CELLS (sample, samples) {
        MwPointF gap = point_add(field_place(page->room, sample), at, -1);
        float *room = &page->room->values[field_index(page->room, sample)];

        *room = MIN(*room, (float)(sqrt(point_dot(gap, gap)) - radius));
    }
}

static void
carry_on(const Page *page, LinePoint *end)
{
    const AtlasCell *cell = page_cell(page, end->cell);
    gboolean is_open = cell->is_borrowed || terrain_is_water(page_terrain(page, end->cell)) ||
                       !mw_rect_contains(page->canvas.scene->extent, end->cell);

    if (is_open && !cell->river && !cell->road) {
        end->at = cell_middle(end->cell);
        end->way = point_add(end->way, end->way, 1);
    }
}

GPtrArray *
mw_page_trace(const Page *page, Network network, double bend)
{
    network.window = page_near(page, SYMBOL_REACH + 6 + network.passes);
    network.user = page;

    GPtrArray *lines = mw_lines_trace(&network);

    for (guint i = 0; i < lines->len; i++) {
        GArray *line = lines->pdata[i];

        for (guint j = 0; j < line->len; j++) {
            LinePoint *point = line_point(line, j);
            const AtlasCell *cell = page_cell(page, point->cell);
            MwPointF ahead = warp(point_add(point->at, point->way, 0.5), 2.6, bend, 100);
            MwPointF behind = warp(point_add(point->at, point->way, -0.5), 2.6, bend, 100);

            if (!cell->river && !cell->road) {
                carry_on(page, point);
            } else if (!network.is_fixed || !network.is_fixed(page, point->cell)) {
                point->at = warp(point->at, 2.6, bend, 100);
                point->way = point_add(ahead, behind, -1);
            }
        }
    }
    return lines;
}
