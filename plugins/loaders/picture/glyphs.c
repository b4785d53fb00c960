/* A picture as glyphs. The options, defaults and limits are those of GlyphWeave's convert API. */
#include "glyphs.h"
#include "picture.h"

#define USUAL_WIDTH 160
#define MAX_CELLS 131072
#define MAX_CHOICES 4096
#define USUAL_ALPHA_THRESHOLD 16
/* A JPEG or WebP is decoded at no more than this. */
#define MAX_DECODED_PIXELS (1 << 24)
#define TILE_SIZE 24
/* Pictures of glyphs have a margin of so many pixels, some number of times. */
#define PADDING_UNIT 24
#define MAX_PADDING 64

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
fit_grid(MwPoint asked, Reading *reading, int margin)
{
    int across = reading->image->width - 2 * margin;
    int down = reading->image->height - 2 * margin;

    reading->width = asked.x;
    reading->height = asked.y;
    if (!reading->width)
        reading->width =
            reading->height ? in_proportion(reading->height, down, across) : USUAL_WIDTH;
    if (!reading->height)
        reading->height = in_proportion(reading->width, across, down);
    return MAX(reading->width, reading->height) <= MAX_GLYPH_SIDE &&
           reading->width * reading->height <= MAX_CELLS;
}

/* Tries each margin that the picture's black border could hold. The widest goes first, as a picture
 * is framed by its tiles. */
static gboolean
try_drawn(MwPoint asked, Reading *reading)
{
    const MwImage *image = reading->image;
    int border = MIN(measure_border(image), (MIN(image->width, image->height) - 1) / 2);
    MwRect inside = mw_rect_grow((MwRect){0, 0, image->width, image->height}, -border);

    for (int padding = MIN(border / PADDING_UNIT, MAX_PADDING); padding >= 0; padding--)
        if (fit_grid(asked, reading, padding * PADDING_UNIT) &&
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

/* Returns a new image, or NULL. A PNG may be a picture of glyphs, whose every pixel counts. */
static MwImage *
decode(GBytes *bytes, GError **error)
{
    MwImageInfo info;
    int shrink = 1;

    if (!mw_image_probe(bytes, &info, error))
        return NULL;
    while (info.format != MW_IMAGE_PNG &&
           info.width / shrink * (info.height / shrink) > MAX_DECODED_PIXELS)
        shrink *= 2;
    return mw_image_decode_region(bytes, (MwRect){0, 0, info.width, info.height}, shrink, error);
}

gboolean
read_glyphs(MwJob *job, GBytes *bytes, MwPoint asked, MwMap *map, GError **error)
{
    const char *id = mw_job_string(job, "themeId");
    const MwTheme *theme = id && !mw_json_member(mw_job_options(job), "theme")
                               ? mw_theme_find(id, error)
                               : mw_job_theme(job, map, error);
    g_autoptr(GArray) choices = theme ? list_choices(theme, error) : NULL;
    g_autoptr(MwImage) image = choices ? decode(bytes, error) : NULL;

    if (!image)
        return FALSE;

    g_autofree const char **tiles = g_new(const char *, MAX_CELLS);
    Reading reading = {image, theme, choices, .tiles = tiles};

    if (!try_drawn(asked, &reading)) {
        if (!fit_grid(asked, &reading, 0))
            return mw_fail(error, MW_ERROR_LIMIT,
                           "the map would be %dx%d cells, and the limit is %d a side and %d in "
                           "all; set a smaller width or height",
                           reading.width, reading.height, MAX_GLYPH_SIDE, MAX_CELLS);
        read_nearest(&reading, mw_json_peek_number(mw_job_options(job), "alphaThreshold",
                                                   USUAL_ALPHA_THRESHOLD));
    }
    fill_map(map, &reading);
    keep_theme(map, theme, id);
    mw_set_string(&map->title, mw_job_string(job, "worldName") ? mw_job_string(job, "worldName")
                                                               : "converted-image");
    return TRUE;
}
