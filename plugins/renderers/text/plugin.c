/* A map as lines of glyphs. */
#include <mapwright/plugin.h>
#include <mapwright/stage.h>

#define MAX_CELLS (1 << 26)
#define DIMMING 0.5
#define PLAIN "\033[0m"

typedef struct {
    /* The escapes that set its colours, in sight and remembered; and its glyph padded to the width
     * of a cell. */
    char *colors, *dimmed, *glyph;
} Look;

static void
look_clear(gpointer data)
{
    g_free(((Look *)data)->colors);
    g_free(((Look *)data)->dimmed);
    g_free(((Look *)data)->glyph);
}

/* Returns 1 or 2; or 0 for a glyph that would upset the grid or the terminal. */
static int
count_columns(const char *glyph)
{
    int columns = 0;

    for (; *glyph; glyph = g_utf8_next_char(glyph)) {
        gunichar letter = g_utf8_get_char(glyph);

        if (!g_unichar_isprint(letter) || g_unichar_type(letter) == G_UNICODE_LINE_SEPARATOR ||
            g_unichar_type(letter) == G_UNICODE_PARAGRAPH_SEPARATOR)
            return 0;
        columns += g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
    }
    return columns <= 2 ? columns : 0;
}

static const char *
glyph_of(const MwTile *tile)
{
    const MwCatalogTile *known = mw_tile_in_catalog(tile);
    const char *glyph = mw_tile_glyph(tile);

    return known && g_str_equal(glyph, known->glyph) ? known->text_glyph : glyph;
}

/* Returns a new escape that sets both colours, moved `share` of the way to that of memory. */
static char *
escape_for(MwTileColors colors, double share)
{
    const MwColor parts[] = {colors.foreground, colors.background};
    const MwColor tint = MW_REMEMBERED;
    GString *escape = g_string_new("\033[");

    for (int i = 0; i < 2; i++)
        g_string_append_printf(escape, "%d;2;%d;%d;%d%c", i ? 48 : 38,
                               parts[i].r + (int)((tint.r - parts[i].r) * share),
                               parts[i].g + (int)((tint.g - parts[i].g) * share),
                               parts[i].b + (int)((tint.b - parts[i].b) * share), i ? 'm' : ';');
    return g_string_free(escape, FALSE);
}

/* Returns a new array with a Look for each palette entry. */
static GArray *
make_looks(const MwMap *flat, const MwTheme *theme)
{
    GArray *looks = g_array_new(FALSE, FALSE, sizeof(Look));
    int cell_columns = 1;

    g_array_set_clear_func(looks, look_clear);
    for (guint i = 1; i < flat->palette->len; i++)
        cell_columns = MAX(cell_columns, count_columns(glyph_of(mw_map_tile(flat, i))));
    for (guint i = 0; i < flat->palette->len; i++) {
        const char *glyph = i ? glyph_of(mw_map_tile(flat, i)) : " ";
        MwTileColors colors = mw_tile_colors(mw_map_tile(flat, i), theme);

        if (!count_columns(glyph))
            glyph = "?";

        Look look = {
            i ? escape_for(colors, 0) : g_strdup(PLAIN),
            i ? escape_for(colors, DIMMING) : g_strdup(PLAIN),
            g_strconcat(glyph, count_columns(glyph) < cell_columns ? " " : "", NULL),
        };

        g_array_append_val(looks, look);
    }
    return looks;
}

static void
write_row(GString *out, const MwCell *row, const MwCell *remembered, int width, const Look *looks,
          gboolean colored)
{
    const char *colors = PLAIN;

    for (int x = 0; x < width; x++) {
        const Look *look = &looks[row[x]];
        const char *wanted = remembered[x] ? look->dimmed : look->colors;

        if (colored && !g_str_equal(wanted, colors)) {
            colors = wanted;
            g_string_append(out, colors);
        }
        g_string_append(out, look->glyph);
    }
    g_string_append(out, g_str_equal(colors, PLAIN) ? "\n" : PLAIN "\n");
}

/* Returns a new flat map. A cell has room for one glyph, so marks do not hide what they are on. */
static MwMap *
flatten(const MwMap *map)
{
    const MwStage *stage = map->stage;
    g_auto(MwStagedMap) staged = *map;

    staged.layers = g_ptr_array_new();
    for (guint i = 0; i < map->layers->len; i++) {
        if (stage && map->layers->pdata[i] == stage->exits)
            g_ptr_array_add(staged.layers, stage->layers[MW_STAGE_FITTINGS]);
        g_ptr_array_add(staged.layers, map->layers->pdata[i]);
    }
    return mw_map_flatten(&staged, MW_FLATTEN_LOOKS);
}

static gboolean
text_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    const MwTheme *theme = mw_job_theme(job, map, error);
    g_autoptr(MwMap) flat = flatten(map);
    MwRect extent = mw_map_extent(flat);

    if (!theme)
        return FALSE;
    if ((gint64)extent.width * extent.height > MAX_CELLS)
        return mw_fail(error, MW_ERROR_LIMIT, "the map spans %dx%d cells; text holds at most %d",
                       extent.width, extent.height, MAX_CELLS);

    g_autoptr(GArray) looks = make_looks(flat, theme);
    g_autofree MwCell *row = g_new(MwCell, extent.width);
    g_autofree MwCell *remembered = g_new0(MwCell, extent.width);
    gboolean colored = mw_job_bool(job, "color");

    for (int y = extent.y; y < extent.y + extent.height; y++) {
        mw_grid_read_row(((const MwLayer *)flat->layers->pdata[0])->cells, extent.x, y,
                         extent.width, row);
        if (map->stage)
            mw_grid_read_row(map->stage->remembered->cells, extent.x, y, extent.width, remembered);
        write_row(mw_sink_buffer(sink), row, remembered, extent.width, (const Look *)looks->data,
                  colored);
    }
    return TRUE;
}

static const MwOption options[] = {
    {"color", MW_OPTION_BOOL, .fallback = "false",
     .help = "Colour it with terminal escapes, as is done unasked on a terminal"},
    MW_THEME_OPTION,
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "text",
    .version = 1,
    .summary = "Lines of glyphs, one to a cell",
    .options = options,
    .extensions = (const char *const[]){"txt", NULL},
    .render = text_render,
    .flags = MW_PLUGIN_GLYPHS_ONLY,
};

MW_MODULE(&plugin);
