#include "picture.h"

/* A format that is not read is claimed too, so that the error names it. */
static gboolean
picture_recognise(GBytes *bytes)
{
    return mw_image_format(bytes) || mw_image_unread_format(bytes);
}

static gboolean
wants_glyphs(MwJob *job)
{
    static const char *const of_glyphs[] = {"width", "height", "theme", "themeId",
                                            "alphaThreshold"};

    if (mw_job_string(job, "as"))
        return g_str_equal(mw_job_string(job, "as"), "glyphs");
    for (guint i = 0; i < G_N_ELEMENTS(of_glyphs); i++)
        if (mw_json_member(mw_job_options(job), of_glyphs[i]))
            return TRUE;
    return mw_job_bool(job, "forGlyphs");
}

static gboolean
read_as_glyphs(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    MwPoint asked = {mw_job_int(job, "width"), mw_job_int(job, "height")};

    if (mw_json_member(mw_job_options(job), "cell") ||
        mw_json_member(mw_job_options(job), "offset"))
        mw_job_warn(job, "cell and offset do not apply to glyphs; set width or height");
    return (asked.x || asked.y || read_grid_option(job, &asked, error)) &&
           read_glyphs(job, bytes, asked, map, error);
}

static void
report_grid(MwJob *job, const MwMap *map, const MwImageInfo *info, const MwPictureGrid *grid,
            GridSource source)
{
    static const char *const sources[] = {"option", "name", "detected", "guess"};
    JsonObject *report = mw_json_add_object(mw_job_report(job), "picture");

    json_object_set_string_member(report, "format", mw_image_format_extension(info->format));
    json_object_set_int_member(report, "width", info->width);
    json_object_set_int_member(report, "height", info->height);
    json_object_set_int_member(report, "orientation", info->orientation);
    json_object_set_int_member(report, "columns", map->width);
    json_object_set_int_member(report, "rows", map->height);
    json_object_set_double_member(report, "cellWidth", grid->cell_width);
    json_object_set_double_member(report, "cellHeight", grid->cell_height);
    json_object_set_double_member(report, "offsetX", grid->offset_x);
    json_object_set_double_member(report, "offsetY", grid->offset_y);
    json_object_set_string_member(report, "source", sources[source]);
}

static void
tell_grid(MwJob *job, const MwMap *map, const MwImageInfo *info, const MwPictureGrid *grid,
          GridSource source)
{
    static const char *const sources[] = {"as given", "from its name", "from its grid lines"};
    char cell[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *offset =
        grid->offset_x >= 0.5 || grid->offset_y >= 0.5
            ? g_strdup_printf(" at offset %.0f,%.0f", grid->offset_x, grid->offset_y)
            : g_strdup("");
    g_autofree char *text =
        g_strdup_printf("%dx%d cells of %s pixels%s", map->width, map->height,
                        g_ascii_formatd(cell, sizeof cell, "%.5g", grid->cell_width), offset);

    if (source == GRID_GUESSED)
        mw_job_warn(job,
                    "no grid was found, so %s is a guess; set --grid COLUMNSxROWS or --cell "
                    "PIXELS, or line it up in the editor",
                    text);
    else
        mw_job_tell(job, "a picture of %dx%d pixels: %s, %s", info->width, info->height, text,
                    sources[source]);
}

static gboolean
read_as_map(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    g_auto(NameHints) hints = name_hints(map->name);
    const char *title = mw_job_string(job, "worldName");
    MwImageInfo info;
    MwPictureGrid grid;
    GridSource source;

    if (!mw_image_probe(bytes, &info, error) ||
        !choose_grid(job, bytes, &info, &hints, &grid, &source, error) ||
        !mw_map_set_picture(map, bytes, NULL, &grid, error))
        return FALSE;
    if (title || g_strcmp0(hints.title, map->name) != 0)
        mw_set_string(&map->title, title ? title : hints.title);
    report_grid(job, map, &info, &grid, source);
    tell_grid(job, map, &info, &grid, source);
    return TRUE;
}

static gboolean
picture_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    return (wants_glyphs(job) ? read_as_glyphs : read_as_map)(job, bytes, map, error);
}

static const MwOption options[] = {
    {"grid", MW_OPTION_ANY,
     .help = "Columns and rows, such as 30x20; by default from the file's name or its grid lines"},
    {"cell", MW_OPTION_ANY, .help = "Pixels to a cell, such as 70 or 68.27, in place of `grid`"},
    {"offset", MW_OPTION_ANY, .help = "A pixel where two grid lines cross, such as 12,30"},
    {"as", .choices = (const char *const[]){"map", "glyphs", NULL},
     .help = "By default glyphs for a glyph format or with an option for glyphs, and else a map"},
    {"width", MW_OPTION_INT, .min = 1, .max = MAX_GLYPH_SIDE,
     .help = "Glyphs across; by default 160, or in proportion to the height"},
    {"height", MW_OPTION_INT, .min = 1, .max = MAX_GLYPH_SIDE,
     .help = "Glyphs down; by default in proportion to the width"},
    MW_THEME_OPTION,
    {"themeId", .help = "A built-in theme if there is no `theme`; else the id to give your own"},
    {"alphaThreshold", MW_OPTION_NUMBER, .max = 255,
     .help = "A glyph's cell stays empty if its alpha is no more than this; by default 16"},
    {"worldName",
     .help = "The map's title; by default from the name, or converted-image for glyphs"},
    {"forGlyphs", MW_OPTION_BOOL, .flags = MW_OPTION_INTERNAL,
     .help = "An output holds only glyphs"},
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_LOADER,
    .id = "picture",
    .version = 2,
    .summary = "A PNG, JPEG or WebP as a map under a grid, or as glyphs",
    .options = options,
    .extensions = (const char *const[]){"png", "jpg", "jpeg", "webp", NULL},
    .recognise = picture_recognise,
    .read = picture_read,
};

MW_MODULE(&plugin);
