#include "ascii.h"

#include <string.h>

#define MAX_SIDE 8192
#define MAX_MEGABYTES 256
#define MAX_BLOCKS 1000
/* How much of a file is looked at to recognise it. */
#define SAMPLE_BYTES 65536

/* JSON and XML are full of commas, quotes, zeroes and angle brackets, which are all glyphs. */
static gboolean
is_json_or_xml(Scan scan)
{
    gunichar first = scan_next(&scan) ? scan.letter : 0;
    gunichar second = scan_next(&scan) ? scan.letter : 0;

    return first == '{' || first == '[' ||
           (first == '<' && (second == '?' || second == '!' || g_unichar_islower(second)));
}

/* It is a grid if it has some wall or floor, and `ratio` known characters for each stray, which
 * reading then points out. */
static gboolean
seems_grid(Scan scan, JsonObject *legend, gsize ratio)
{
    if (is_json_or_xml(scan))
        return FALSE;
    spreadsheet_detect(&scan, NULL, legend);

    gboolean outdoor = alphabet_seems_outdoor(scan);
    gboolean built = outdoor || legend;
    g_autoptr(GHashTable) alphabet = alphabet_new(outdoor);
    gsize known = 0;
    gsize strays = 0;

    alphabet_add_legend(alphabet, legend);
    while (scan_next(&scan)) {
        ++*(g_hash_table_contains(alphabet, GUINT_TO_POINTER(scan.letter)) ? &known : &strays);
        built |= scan.letter >= 128 || strchr("#.~WFw", (int)scan.letter);
    }
    return built && known && known >= ratio * strays;
}

static gboolean
ascii_recognise(GBytes *bytes)
{
    gsize length;
    const char *text = g_bytes_get_data(bytes, &length);
    const char *end;

    if (length == 0 || (!g_utf8_validate_len(text, MIN(length, SAMPLE_BYTES), &end) &&
                        end < text + SAMPLE_BYTES - 4))
        return FALSE;

    Scan all = scan_begin(text, end - text);
    Scan block = all;

    for (Scan rest = all; blocks_next(&rest, &block);)
        if (seems_grid(block, NULL, 3))
            return TRUE;
    return block.next == all.next && seems_grid(all, NULL, 3);
}

/* Narrows the scan to the code block that holds the grid, if the text has blocks. Others may hold
 * its legend, or a command. */
static gboolean
choose_block(MwJob *job, Scan *scan, GError **error)
{
    JsonObject *legend = mw_json_peek_object(mw_job_options(job), "legend");
    int asked = mw_job_int(job, "block");
    int count = 0;
    int found = 0;
    Scan block;

    for (Scan rest = *scan; blocks_next(&rest, &block);) {
        if (++count > MAX_BLOCKS)
            return mw_fail(error, MW_ERROR_LIMIT, "more than %d code blocks", MAX_BLOCKS);

        gboolean wanted = asked ? count == asked : seems_grid(block, legend, 1);

        if (wanted && found)
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "lines %d and %d each begin a code block with a grid; --set block=%d or "
                           "block=%d says which to read",
                           scan->line, block.line, found, count);
        if (wanted || count == 1)
            *scan = block;
        found = wanted ? count : found;
    }
    return asked <= MAX(count, 1) || mw_fail(error, MW_ERROR_INVALID_PARAMS,
                                             "block is %d, and the file has %d", asked, count);
}

static gboolean
check_text(const char *text, gsize length, GError **error)
{
    const char *end;

    if (length == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "the file is empty");
    if (length > MAX_MEGABYTES << 20)
        return mw_fail(error, MW_ERROR_LIMIT, "larger than %d MiB", MAX_MEGABYTES);
    if (g_utf8_validate_len(text, length, &end))
        return TRUE;

    Scan scan = scan_begin(text, end - text);

    while (scan_next(&scan))
        continue;
    return mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "line %d, column %d: not UTF-8 text; save the file as UTF-8", scan.line,
                   scan.column + 1);
}

/* Returns whether two more letters follow the one that the scan is at. */
static gboolean
is_in_word(const Scan *scan)
{
    return scan->end - scan->next >= 2 && g_unichar_isalpha(scan->letter) &&
           g_ascii_islower(scan->next[0]) && g_ascii_islower(scan->next[1]);
}

static gboolean
check_characters(Scan scan, GHashTable *alphabet, GError **error)
{
    gboolean other_format = is_json_or_xml(scan);

    while (scan_next(&scan)) {
        char letter[8] = {0};

        if (g_hash_table_contains(alphabet, GUINT_TO_POINTER(scan.letter)))
            continue;
        g_unichar_to_utf8(scan.letter, letter);

        g_autofree char *shown = mw_text_printable(letter);

        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "line %d, column %d: \"%s\" (U+%04X) stands for no tile; %s", scan.line,
                       scan.column, shown, scan.letter,
                       other_format        ? "if this is JSON or XML, --from FORMAT finds its fault"
                       : is_in_word(&scan) ? "a grid has one character to a cell, so remove any "
                                             "title or words, or put the grid in a code block"
                                           : "the option legend can give it one");
    }
    return TRUE;
}

static MwCell
cell_of(MwMap *map, GHashTable *alphabet, gunichar letter)
{
    const char *name = g_hash_table_lookup(alphabet, GUINT_TO_POINTER(letter));
    guint count = map->palette->len;
    MwCell cell = g_str_equal(name, "void") ? 0 : mw_map_named_cell(map, name);

    /* A user's own tile is drawn as it was typed. */
    if (cell >= count && !mw_catalog_find(name) && letter != '?')
        mw_map_tile(map, cell)->glyph = g_ucs4_to_utf8(&letter, 1, NULL, NULL, NULL);
    return cell;
}

static gboolean
fill_map(MwMap *map, Scan scan, Layout layout, GHashTable *alphabet, GError **error)
{
    MwGrid *cells = mw_map_add_layer(map, MW_LAYER_TILES, "Tiles")->cells;

    while (scan_next(&scan)) {
        gint64 x = (scan.offset - layout.indent) / layout.pitch;
        int y = scan.line - layout.first_line;

        if (MAX(x, y) >= MAX_SIDE)
            return mw_fail(error, MW_ERROR_LIMIT,
                           "line %d, column %d: a grid has at most %d cells each way", scan.line,
                           scan.column, MAX_SIDE);
        mw_grid_set(cells, (int)x, y, cell_of(map, alphabet, scan.letter));
        map->width = MAX(map->width, (int)x + 1);
        map->height = y + 1;
    }
    return TRUE;
}

static gboolean
choose_outdoor(MwJob *job, Scan scan)
{
    const char *asked = mw_job_string(job, "alphabet");

    if (asked)
        return g_str_equal(asked, "outdoor");
    /* A legend is for the characters that the dungeon's alphabet lacks. */
    if (mw_json_member(mw_job_options(job), "legend") || !alphabet_seems_outdoor(scan))
        return FALSE;
    mw_job_warn(job, "it was read as an outdoor map, in which letters are buildings and places; "
                     "--set alphabet=outdoor or alphabet=dungeon says which");
    return TRUE;
}

static gboolean
ascii_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    gsize length;
    const char *text = g_bytes_get_data(bytes, &length);
    Layout layout = {0};

    if (!check_text(text, length, error))
        return FALSE;

    Scan scan = scan_begin(text, length);

    if (!choose_block(job, &scan, error))
        return FALSE;
    if (!is_json_or_xml(scan) || mw_job_string(job, "form"))
        spreadsheet_detect(&scan, mw_job_string(job, "form"),
                           mw_json_peek_object(mw_job_options(job), "legend"));

    gboolean outdoor = choose_outdoor(job, scan);
    g_autoptr(GHashTable) alphabet = alphabet_new(outdoor);

    if (!alphabet_add_options(alphabet, job, error) || !spreadsheet_check(scan, error) ||
        !check_characters(scan, alphabet, error) ||
        !layout_find(job, scan, outdoor, &layout, error) ||
        !fill_map(map, scan, layout, alphabet, error))
        return FALSE;
    if (outdoor)
        map->setting = MW_SETTING_OPEN_AIR;
    return TRUE;
}

static const MwOption options[] = {
    {"legend", MW_OPTION_OBJECT, .items = &(const MwOption){.type = MW_OPTION_STRING},
     .help = "The tile for each character of your own, as in legend.T=trap"},
    {"tilde", .choices = (const char *const[]){"water", "lava", NULL},
     .help = "What ~ is; by default water"},
    {"alphabet", .choices = (const char *const[]){"dungeon", "outdoor", NULL},
     .help = "Whether to read the glyphs of worlds and towns too; by default as the grid looks"},
    {"form", .choices = (const char *const[]){"glyphs", "spaced", "csv", NULL},
     .help =
         "Whether cells touch, or spaces or separators part them; by default as the grid looks"},
    {"block", MW_OPTION_INT, .min = 1, .max = MAX_BLOCKS,
     .help = "Which Markdown code block to read, from 1; by default the one with a grid"},
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_LOADER,
    .id = "ascii",
    .version = 1,
    .summary = "Text grids of glyphs or the letters W F D _, typed or saved from a spreadsheet",
    .options = options,
    .extensions = (const char *const[]){"txt", "asc", "csv", "tsv", NULL},
    .recognise = ascii_recognise,
    .read = ascii_read,
};

MW_MODULE(&plugin);
