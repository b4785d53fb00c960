/* Guides: the words in which a map tells a site what land to show.
 *
 * A guide is rows of words, one for each cell of the block's bounding box. A word is the cell's
 * tiles joined by "+", after a "-" if it lies outside the block. Its frame says where the box lies
 * in the parent, and has the words of the cells round it. */
#include "guide.h"

#include <string.h>

#define LONGEST_WORD sizeof " -snow-mountain+river-corner-ne+road-corner-ne"
#define SEED_BITS 30

MwPoint
guide_size(MwRect box)
{
    int stride = mw_guide_stride(box);
    MwPoint cells = {(box.width - 1) / stride + 1, (box.height - 1) / stride + 1};
    int factor = mw_guided_factor(cells.x, cells.y);

    return (MwPoint){factor * cells.x, factor * cells.y};
}

/* Writes a space and a word. Returns its end. */
static char *
write_word(char *end, const Cell *cell, gboolean in_block, gboolean with_ways)
{
    end = stpcpy(stpcpy(end, in_block ? " " : " -"), biomes[cell->biome].name);
    if (cell->river && with_ways)
        end = stpcpy(stpcpy(end, "+river-"), mw_autotile_path(cell->river));
    if (cell->road && with_ways)
        end = stpcpy(stpcpy(end, "+road-"), mw_autotile_path(cell->road));
    return end;
}

/* Returns the cell of the map that is nearest to `at`. */
static const Cell *
nearest_cell(const Land *land, MwPoint at)
{
    return land_at(land, (MwPoint){CLAMP(at.x, 0, land->bounds.width - 1),
                                   CLAMP(at.y, 0, land->bounds.height - 1)});
}

static void
write_frame(const Land *land, MwRect box, JsonObject *frame)
{
    MwRect outer = mw_rect_grow(box, 1);
    char rim[4 * (MW_LONGEST_GUIDE + 1) * LONGEST_WORD];
    char *end = rim;
    MwRng rng = mw_rng(mw_job_seed(land->job), "detail");

    MW_FOR_CELLS (at, outer)
        if (!mw_rect_contains(box, at))
            end = write_word(end, nearest_cell(land, at), TRUE, land_holds(land, at));
    json_object_set_int_member(frame, "seed", (gint64)(mw_rng_next(&rng) >> (64 - SEED_BITS)));
    mw_json_set_point(frame, (MwPoint){box.x, box.y});
    json_object_set_string_member(frame, "rim", rim + 1);
}

void
guide_describe(const Land *land, MwRect box, const guint *labels, guint label, JsonObject *options)
{
    int stride = mw_guide_stride(box);
    JsonArray *rows = mw_json_add_array(options, "guide");
    char row[MW_LONGEST_GUIDE * LONGEST_WORD];

    for (MwPoint at = {0, box.y}; at.y < box.y + box.height; at.y += stride) {
        char *end = row;

        for (at.x = box.x; at.x < box.x + box.width; at.x += stride)
            end = write_word(end, land_at(land, at), labels[land_index(land, at)] == label,
                             stride == 1);
        json_array_add_string_element(rows, row + 1);
    }
    if (stride == 1)
        write_frame(land, box, mw_json_add_object(options, "guideFrame"));
    else
        json_object_set_double_member(options, "guideMiles", WORLD_MILES * stride);
}

/* Returns the arms of a piece such as "corner-ne", or 0. */
static guint
arms_of(const char *piece)
{
    for (guint arms = 1; arms < 16; arms++)
        if (g_str_equal(piece, mw_autotile_path(arms)))
            return arms;
    return 0;
}

static void
read_tile(Cell *cell, const char *name)
{
    gsize length = strlen(name);

    if (g_str_has_prefix(name, "road-")) {
        cell->road = arms_of(name + strlen("road-"));
    } else if (g_str_has_prefix(name, "river-")) {
        cell->river = arms_of(name + strlen("river-"));
        /* A bridge or a ford is named for its road. */
        if (!cell->river) {
            cell->river = g_str_has_suffix(name, "-h") ? NORTH_SOUTH : EAST_WEST;
            cell->road = cell->river ^ (NORTH_SOUTH | EAST_WEST);
        }
    }
    if (length > 2 && g_ascii_isdigit(name[length - 1]))
        length -= 2;
    for (Biome biome = 0; biome < BIOMES; biome++)
        if (*name == *biomes[biome].name && strncmp(name, biomes[biome].name, length) == 0 &&
            !biomes[biome].name[length])
            cell->biome = biome;
}

/* Returns how many words the row has. A tile that is no biome or river counts as grass. */
static int
read_row(const char *text, GArray *cells)
{
    g_autofree char *row = g_strdup(text);
    char *words = NULL;
    int count = 0;

    for (char *word = strtok_r(row, " ", &words); word; word = strtok_r(NULL, " ", &words)) {
        Cell cell = {GRASS, .blank = *word == '-'};
        char *tiles = NULL;

        for (char *name = strtok_r(word + cell.blank, "+", &tiles); name;
             name = strtok_r(NULL, "+", &tiles))
            read_tile(&cell, name);
        cell.river = is_water(&cell) ? 0 : cell.river;
        g_array_append_val(cells, cell);
        count++;
    }
    return count;
}

static gboolean
read_rows(Land *guide, JsonArray *rows, GError **error)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    int *width = &guide->bounds.width;

    for (guint y = 0; y < json_array_get_length(rows); y++) {
        int count = read_row(json_array_get_string_element(rows, y), cells);

        if (count == 0 || (y && count != *width))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "guide[%u] has %d cells; expected %d", y,
                           count, MAX(*width, 1));
        *width = count;
    }
    guide->bounds.height = (int)json_array_get_length(rows);
    guide->cells = g_array_steal(cells, NULL);
    return TRUE;
}

static gboolean
keep_water(MwPoint at, int distance, gpointer guide)
{
    Cell *cell = land_find(guide, at);

    if (distance && !(is_water(cell) && cell->blank))
        return FALSE;
    cell->blank = FALSE;
    return TRUE;
}

/* A coast keeps its sea, but a lake in a neighbour's land goes with that. */
static void
keep_joined_water(Land *guide)
{
    g_autoptr(GArray) block = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    MW_FOR_CELLS (at, guide->bounds)
        if (!land_at(guide, at)->blank)
            g_array_append_val(block, at);
    mw_flood_from((MwPoint *)block->data, block->len, keep_water, guide, NULL);
}

/* Copies the guide's cells into a grid with one more on each side. Those are the frame's, if it has
 * as many, and otherwise the ground of the cell beside them. */
static void
add_rim(Guide *guide, const char *words)
{
    const Land *box = guide->box;
    MwRect outer = mw_rect_grow(box->bounds, 1);
    g_autoptr(GArray) rim = g_array_new(FALSE, FALSE, sizeof(Cell));
    Cell *cell = guide->cells = g_new(Cell, (gsize)outer.width * outer.height);
    guint next = 0;

    guide->has_rim = words && read_row(words, rim) == 2 * (outer.width + outer.height) - 4;
    MW_FOR_CELLS (at, outer) {
        *cell = *nearest_cell(box, at);
        if (!land_holds(box, at)) {
            Cell bare = {cell->biome};
            gboolean blank = cell->blank;

            *cell = guide->has_rim ? g_array_index(rim, Cell, next++) : bare;
            /* The land of a true rim is a neighbour's. */
            cell->blank = blank || (guide->has_rim && !is_water(cell));
        }
        cell++;
    }
}

gboolean
guide_read(Guide *guide, Land *land, JsonArray *rows, GError **error)
{
    JsonObject *frame = mw_json_peek_object(mw_job_options(land->job), "guideFrame");

    guide->box = land->guide = g_new0(Land, 1);
    if (!read_rows(land->guide, rows, error))
        return FALSE;
    keep_joined_water(land->guide);
    add_rim(guide, mw_json_peek_string(frame, "rim"));
    guide->seed = mw_json_peek_int(frame, "seed", (gint64)mw_job_seed(land->job));
    guide->origin =
        (MwPoint){(int)mw_json_peek_int(frame, "x", 0), (int)mw_json_peek_int(frame, "y", 0)};
    return TRUE;
}
