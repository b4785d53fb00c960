/* Where a picture's grid comes from: the options, its name, its pixels, or a guess. */
#include "picture.h"

#include <math.h>
#include <string.h>

/* Columns and rows fit a picture if its cells are square within this share. */
#define SQUARENESS 0.02
/* What a name must leave for it to be a grid. */
#define MIN_NAMED_CELL 8
#define MIN_NAMED_CELLS 3
/* Along the longer side of a picture of which nothing is known. */
#define USUAL_CELLS 30

/* Returns how many numbers the text is, up to two with `x`, `×` or a comma between; or 0. */
static int
parse_numbers(const char *text, double numbers[2])
{
    g_autoptr(GRegex) form = g_regex_new(
        "^\\s*(-?[0-9]{1,9}(?:\\.[0-9]+)?)\\s*(?:[x×,]\\s*(-?[0-9]{1,9}(?:\\.[0-9]+)?))?\\s*$",
        G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int count = g_regex_match(form, text, 0, &match) ? g_match_info_get_match_count(match) - 1 : 0;

    for (int i = 0; i < count; i++) {
        g_autofree char *number = g_match_info_fetch(match, i + 1);

        numbers[i] = g_ascii_strtod(number, NULL);
    }
    return count;
}

/* Likewise for a number, a text or a list of two numbers. */
static int
read_numbers(JsonNode *node, double numbers[2])
{
    JsonArray *list = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;

    if (mw_json_to_string(node))
        return parse_numbers(mw_json_to_string(node), numbers);
    if (!list)
        return mw_json_to_number(node, numbers);
    return json_array_get_length(list) == 2 &&
                   mw_json_to_number(json_array_get_element(list, 0), &numbers[0]) &&
                   mw_json_to_number(json_array_get_element(list, 1), &numbers[1])
               ? 2
               : 0;
}

static gboolean
refuse(const char *name, JsonNode *node, const char *expected, GError **error)
{
    g_autofree char *text = mw_json_text(node);

    return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s is %s; expected %s", name, text, expected);
}

static gboolean
is_count(double number)
{
    return number >= 1 && number <= MW_IMAGE_MAX_SIDE && number == floor(number);
}

gboolean
read_grid_option(MwJob *job, MwPoint *counts, GError **error)
{
    JsonNode *node = mw_json_member(mw_job_options(job), "grid");
    double numbers[2] = {0};
    gboolean draws_lines;

    *counts = (MwPoint){0, 0};
    /* Renderers have an option of this name, which a request shares with its loader. */
    if (!node || mw_json_to_bool(node, &draws_lines))
        return TRUE;
    if (read_numbers(node, numbers) != 2 || !is_count(numbers[0]) || !is_count(numbers[1]))
        return refuse("grid", node, "columns and rows, such as 30x20", error);
    *counts = (MwPoint){(int)numbers[0], (int)numbers[1]};
    return TRUE;
}

static MwPictureGrid
divide(const MwImageInfo *info, MwPoint counts)
{
    return (MwPictureGrid){(double)info->width / counts.x, (double)info->height / counts.y};
}

static gboolean
fits(const MwImageInfo *info, MwPoint counts)
{
    MwPictureGrid grid = divide(info, counts);

    return fabs(grid.cell_width / grid.cell_height - 1) <= SQUARENESS;
}

static MwPoint
swapped(MwPoint counts)
{
    return (MwPoint){counts.y, counts.x};
}

static void
warn_of_stretch(MwJob *job, const MwImageInfo *info, MwPoint counts)
{
    MwPictureGrid grid = divide(info, counts);
    int rows = (int)MAX(1, lround(info->height / grid.cell_width));
    MwPoint better = fits(info, swapped(counts)) ? swapped(counts) : (MwPoint){counts.x, rows};

    mw_job_warn(job,
                "a grid of %dx%d makes cells of %.0fx%.0f pixels, so the picture is stretched; "
                "%dx%d has its proportions",
                counts.x, counts.y, grid.cell_width, grid.cell_height, better.x, better.y);
}

/* Leaves the cell at 0 if no option gives it. */
static gboolean
grid_from_options(MwJob *job, const MwImageInfo *info, MwPictureGrid *grid, GError **error)
{
    JsonNode *cell = mw_json_member(mw_job_options(job), "cell");
    double sides[2] = {0};
    MwPoint counts;

    if (!read_grid_option(job, &counts, error))
        return FALSE;
    if (cell && counts.x)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "grid and cell both set the size of a cell; give one of them");
    if (counts.x) {
        *grid = divide(info, counts);
        if (!fits(info, counts))
            warn_of_stretch(job, info, counts);
    }
    if (!cell)
        return TRUE;
    if (read_numbers(cell, sides) == 1)
        sides[1] = sides[0];
    /* A decimal comma would read as two sides. */
    if (MIN(sides[0], sides[1]) < 1 ||
        (mw_json_to_string(cell) && strchr(mw_json_to_string(cell), ',')))
        return refuse("cell", cell, "the pixels to a cell, such as 70 or 68.27", error);
    *grid = (MwPictureGrid){sides[0], sides[1]};
    return TRUE;
}

/* Some makers put the rows first. */
static gboolean
grid_from_counts(const MwImageInfo *info, const GArray *pairs, MwPictureGrid *grid)
{
    for (int swaps = 0; swaps < 2; swaps++)
        for (guint i = 0; i < pairs->len; i++) {
            MwPoint pair = g_array_index(pairs, MwPoint, i);
            MwPoint counts = swaps ? swapped(pair) : pair;

            if (fits(info, counts) && info->width >= counts.x * MIN_NAMED_CELL) {
                *grid = divide(info, counts);
                return TRUE;
            }
        }
    return FALSE;
}

static gboolean
divides_evenly(const MwImageInfo *info, double cell)
{
    return fabs(remainder(info->width, cell)) <= 1 && fabs(remainder(info->height, cell)) <= 1;
}

/* Prefers the cell sizes of virtual tabletops, and then one that divides both sides. */
static double
guess_cell(const MwImageInfo *info)
{
    static const int usual[] = {140, 100, 70, 150, 200, 256, 300, 72, 128, 120, 64, 50};
    int longer = MAX(info->width, info->height);

    for (guint i = 0; i < G_N_ELEMENTS(usual); i++)
        if (divides_evenly(info, usual[i]) && longer / usual[i] >= USUAL_CELLS / 2 &&
            longer / usual[i] <= USUAL_CELLS * 3)
            return usual[i];
    return MAX(MIN_NAMED_CELL, round((double)longer / USUAL_CELLS));
}

static GridSource
find_grid(MwJob *job, GBytes *bytes, const MwImageInfo *info, const NameHints *hints,
          MwPictureGrid *grid)
{
    gboolean has_cell =
        hints->cell > 0 && MIN(info->width, info->height) >= hints->cell * MIN_NAMED_CELLS;

    if (grid_from_counts(info, hints->counts, grid))
        return GRID_FROM_NAME;
    *grid = (MwPictureGrid){hints->cell, hints->cell};
    if (has_cell && divides_evenly(info, hints->cell))
        return GRID_FROM_NAME;

    MwPoint counts = hints->counts->len ? g_array_index(hints->counts, MwPoint, 0) : (MwPoint){0};

    if (counts.x && !fits(info, counts) && !fits(info, swapped(counts)))
        mw_job_warn(job, "the %dx%d in its name does not fit its %dx%d pixels, and was not used",
                    counts.x, counts.y, info->width, info->height);
    /* A picture that its stated cell does not divide has been cropped, scaled or scanned. */
    if (detect_grid(bytes, info, grid))
        return GRID_DETECTED;
    if (has_cell)
        return GRID_FROM_NAME;
    grid->cell_width = grid->cell_height = guess_cell(info);
    return GRID_GUESSED;
}

gboolean
choose_grid(MwJob *job, GBytes *bytes, const MwImageInfo *info, const NameHints *hints,
            MwPictureGrid *grid, GridSource *source, GError **error)
{
    JsonNode *offset = mw_json_member(mw_job_options(job), "offset");
    double at[2] = {0};

    *grid = (MwPictureGrid){0};
    if (offset && read_numbers(offset, at) != 2)
        return refuse("offset", offset, "a pixel where two grid lines cross, such as 12,30", error);
    if (!grid_from_options(job, info, grid, error))
        return FALSE;
    *source = grid->cell_width > 0 ? GRID_FROM_OPTION : find_grid(job, bytes, info, hints, grid);
    if (offset) {
        grid->offset_x = at[0];
        grid->offset_y = at[1];
    }
    grid->offset_x -= floor(grid->offset_x / grid->cell_width) * grid->cell_width;
    grid->offset_y -= floor(grid->offset_y / grid->cell_height) * grid->cell_height;
    return TRUE;
}
