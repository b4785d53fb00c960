/* The options, defaults and limits are those of GlyphWeave's convert API. */
#include "picture.h"

#include <string.h>

#define USUAL_WIDTH 160
#define MAX_SIDE 512
#define MAX_CELLS 131072
#define MAX_CHOICES 4096
#define TILE_SIZE 24
/* Pictures of glyphs have a margin of so many pixels, some number of times. */
#define PADDING_UNIT 24
#define MAX_PADDING 64

static gboolean
picture_recognise(GBytes *bytes)
{
    return g_bytes_get_size(bytes) >= 4 && memcmp(g_bytes_get_data(bytes, NULL), "\x89PNG", 4) == 0;
}

/* Returns a new array of the tiles that the theme has colours for, or NULL. */
static GArray *
list_choices(const MwTheme *theme, GError **error)
{
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    const GPtrArray *names = mw_theme_tiles(theme);

    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        Choice choice = {g_str_equal(name, "void") ? NULL : name, mw_theme_colors(theme, name)};

        g_array_append_val(choices, choice);
    }
    if (!choices->len || choices->len > MAX_CHOICES)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "the theme colours %u tiles; expected 1 to %d", choices->len,
                            MAX_CHOICES);
    return g_steal_pointer(&choices);
}

static int
in_proportion(int cells, int pixels, int other_pixels)
{
    return MAX(1, (2 * cells * other_pixels + pixels) / (2 * pixels));
}

/* Sizes the grid for the picture less a margin. Returns whether it is within the limits. */
static gboolean
fit_grid(MwJob *job, Reading *reading, int margin)
{
    int across = reading->image->width - 2 * margin;
    int down = reading->image->height - 2 * margin;

    reading->width = mw_job_int(job, "width");
    reading->height = mw_job_int(job, "height");
    if (!reading->width)
        reading->width =
            reading->height ? in_proportion(reading->height, down, across) : USUAL_WIDTH;
    if (!reading->height)
        reading->height = in_proportion(reading->width, across, down);
    return MAX(reading->width, reading->height) <= MAX_SIDE &&
           reading->width * reading->height <= MAX_CELLS;
}

/* Tries each margin that the picture's black border could hold. The widest goes first, as a picture
 * is framed by its tiles. */
static gboolean
try_drawn(MwJob *job, Reading *reading)
{
    const MwImage *image = reading->image;
    int border = MIN(measure_border(image), (MIN(image->width, image->height) - 1) / 2);
    MwRect inside = mw_rect_grow((MwRect){0, 0, image->width, image->height}, -border);

    for (int padding = MIN(border / PADDING_UNIT, MAX_PADDING); padding >= 0; padding--)
        if (fit_grid(job, reading, padding * PADDING_UNIT) &&
            read_drawn(reading, padding * PADDING_UNIT, inside))
            return TRUE;
    return FALSE;
}

static void
fill_map(MwMap *map, const Reading *reading)
{
    MwGrid *cells = mw_map_add_layer(map, MW_LAYER_TILES, "Tiles")->cells;
    MwRect grid = {0, 0, reading->width, reading->height};
    const char **tile = reading->tiles;

    map->width = grid.width;
    map->height = grid.height;
    map->tile_width = map->tile_height = TILE_SIZE;
    MW_FOR_CELLS (at, grid) {
        if (*tile)
            mw_grid_set(cells, at.x, at.y, mw_map_named_cell(map, *tile));
        tile++;
    }
}

/* A custom theme goes with the map, or its tiles would lose the picture's colours. */
static void
keep_theme(MwMap *map, const MwTheme *theme, const char *id)
{
    g_autoptr(JsonObject) carried = json_object_new();

    mw_set_string(&map->theme, id && mw_theme_source(theme) ? id : mw_theme_id(theme));
    if (mw_theme_source(theme))
        json_object_set_object_member(carried, "theme", json_object_ref(mw_theme_source(theme)));
    mw_carry(&map->carried, "gemap", carried);
}

static gboolean
picture_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    const char *id = mw_job_string(job, "themeId");
    const MwTheme *theme = id && !mw_json_member(mw_job_options(job), "theme")
                               ? mw_theme_find(id, error)
                               : mw_job_theme(job, map, error);
    g_autoptr(GArray) choices = theme ? list_choices(theme, error) : NULL;
    g_autoptr(MwImage) image = choices ? mw_image_new_from_png(bytes, error) : NULL;

    if (!image)
        return FALSE;

    g_autofree const char **tiles = g_new(const char *, MAX_CELLS);
    Reading reading = {image, theme, choices, .tiles = tiles};

    if (!try_drawn(job, &reading)) {
        if (!fit_grid(job, &reading, 0))
            return mw_fail(error, MW_ERROR_LIMIT,
                           "the map would be %dx%d cells, and the limit is %d a side and %d in "
                           "all; set a smaller width or height",
                           reading.width, reading.height, MAX_SIDE, MAX_CELLS);
        read_nearest(&reading, mw_job_number(job, "alphaThreshold"));
    }
    fill_map(map, &reading);
    keep_theme(map, theme, id);
    mw_set_string(&map->title, mw_job_string(job, "worldName"));
    return TRUE;
}

static const MwOption options[] = {
    {"width", MW_OPTION_INT, .min = 1, .max = MAX_SIDE,
     .help = "Cells across; by default 160, or in proportion to the height"},
    {"height", MW_OPTION_INT, .min = 1, .max = MAX_SIDE,
     .help = "Cells down; by default in proportion to the width"},
    MW_THEME_OPTION,
    {"themeId", .help = "A built-in theme if there is no `theme`; else the id to give your own"},
    {"alphaThreshold", MW_OPTION_NUMBER, .fallback = "16", .max = 255,
     .help = "A cell whose alpha is no more than this stays empty"},
    {"worldName", .fallback = "converted-image", .help = "The map's title"},
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_LOADER,
    .id = "picture",
    .version = 1,
    .summary = "A PNG as a glyph map, by the nearest colours of a theme",
    .options = options,
    .extensions = (const char *const[]){"png", NULL},
    .recognise = picture_recognise,
    .read = picture_read,
};

MW_MODULE(&plugin);
