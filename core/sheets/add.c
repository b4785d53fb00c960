/* Adds pictures to a session as sheets, with the elements that are found on them. */
#include "stages.h"

/* The elements of the session so far. */
typedef struct {
    guint count, last_number;
    /* The names of those that were there before. */
    GHashTable *names;
} Census;

/* Returns a new name that no element has. */
static char *
next_name(Census *census)
{
    char *name = NULL;

    do {
        g_free(name);
        name = g_strdup_printf("element-%03u", ++census->last_number);
    } while (g_hash_table_contains(census->names, name));
    census->count++;
    return name;
}

static void
describe_layers(const Find *find, const Footing *footings, JsonArray *layers)
{
    static const char *const types[FOOTINGS] = {"base", "collisions", "over-player"};

    for (Footing footing = 0; footing < FOOTINGS; footing++) {
        g_autoptr(JsonArray) tiles = json_array_new();

        for (guint i = 0; i < find->tiles->len; i++)
            if (footings[i] == footing)
                state_add_pair(tiles, g_array_index(find->tiles, MwPoint, i));
        if (!mw_json_length(tiles))
            continue;

        JsonObject *layer = mw_json_push_object(layers);

        json_object_set_string_member(layer, "type", types[footing]);
        json_object_set_array_member(layer, "tiles", g_steal_pointer(&tiles));
    }
}

static void
describe_find(const Find *find, const Footing *footings, const char *name, JsonObject *element)
{
    json_object_set_string_member(element, "name", name);
    json_object_set_string_member(element, "type", find->is_cluster ? "cluster" : "element");
    json_object_set_int_member(element, "quantity", 1);
    json_object_set_int_member(element, "freeSpaceAround", 1);
    json_object_set_boolean_member(element, "allowPathsInFreeSpace", FALSE);
    json_object_set_int_member(element, "mapCentered", 0);
    describe_layers(find, footings, mw_json_add_array(element, "layers"));
}

G_GNUC_PRINTF(2, 3)
static void
warn(SheetsHost host, const char *format, ...)
{
    va_list args;

    va_start(args, format);

    g_autofree char *text = g_strdup_vprintf(format, args);

    va_end(args);
    host.warn(host.user, text);
}

static void
warn_of_doubts(SheetsHost host, const MwTileset *tileset, const GArray *finds)
{
    const char *name = tileset->image->path;
    MwRect last = grid_area(
        tileset, (MwPoint){tileset->columns - 1, tileset->tile_count / tileset->columns - 1});
    int right = tileset->image_width - last.x - last.width;
    int below = tileset->image_height - last.y - last.height;

    if (MAX(right, below) > MAX(tileset->margin, tileset->spacing))
        warn(host,
             "%s: %d pixels on the right and %d at the bottom belong to no tile; check the "
             "tile size, margin and spacing",
             name, right, below);
    if (finds->len == 0)
        warn(host, "%s: nothing is drawn on it", name);
    if (finds->len == 1 && tileset->tile_count > 1 &&
        (int)g_array_index(finds, Find, 0).tiles->len == tileset->tile_count)
        warn(host,
             "%s: all of its tiles are joined; if it is drawn on a plain colour, give that "
             "as the background",
             name);
}

static void
describe_map(const MwImage *picture, JsonObject *figures, JsonObject *sheet)
{
    const char *given = mw_json_peek_string(figures, "mapName");
    g_autofree char *name = given ? g_strdup(given) : names_map_name(picture->path);
    g_autofree char *title = names_map_title(name);

    json_object_set_string_member(sheet, "mapName", name);
    json_object_set_string_member(sheet, "mapTitle", title);
    json_object_set_string_member(sheet, "generatorType", "elements-composite-loader");
    json_object_set_null_member(sheet, "associationsProperties");

    /* The picks that every map wants are there to be filled in. */
    JsonObject *options = mw_json_add_object(sheet, "tileOptions");

    json_object_set_null_member(options, "groundTile");
    mw_json_add_array(options, "randomGroundTiles");
    json_object_set_null_member(options, "pathTile");
    mw_json_add_object(options, "surroundingTiles");
    mw_json_add_object(options, "corners");
    mw_json_add_array(sheet, "spots");
    json_object_set_int_member(sheet, "animationsDefaultDuration", USUAL_MILLISECONDS);
    mw_json_add_array(sheet, "tileAnimations");
    mw_json_add_array(sheet, "filteredTiles");
}

static gboolean
add_picture(Session *next, MwImage *picture, JsonObject *figures, Census *census, GError **error)
{
    const char *color = mw_json_peek_string(figures, "bgColor");
    g_autoptr(MwTileset) tileset = grid_new(picture, figures, error);
    g_autoptr(JsonObject) sheet = json_object_new();
    MwColor parsed;
    const MwColor *background = color && grid_parse_color(color, &parsed) ? &parsed : NULL;

    if (!tileset)
        return FALSE;

    g_autoptr(GArray) finds = detect_elements(tileset, background);

    if (census->count + finds->len > MAX_ELEMENTS)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "that makes %u elements, and the most in a session is %d; is the tile size "
                       "right?",
                       census->count + finds->len, MAX_ELEMENTS);
    warn_of_doubts(next->host, tileset, finds);
    session_put_sheet(next, sheet, picture->path, picture);
    grid_describe(tileset, sheet);
    json_object_set_string_member(sheet, "bgColor", color);
    describe_map(picture, figures, sheet);

    JsonArray *elements = mw_json_add_array(sheet, "elements");

    for (gboolean clusters = FALSE; clusters <= TRUE; clusters++) {
        for (guint i = 0; i < finds->len; i++) {
            const Find *find = &g_array_index(finds, Find, i);

            if (find->is_cluster != clusters)
                continue;

            g_autofree Footing *footings = blocking_guess(tileset, background, find->tiles);
            g_autofree char *name = next_name(census);

            describe_find(find, footings, name, mw_json_push_object(elements));
        }
    }
    return TRUE;
}

static gboolean
check_is_new(const Session *old, const MwImage *picture, GError **error)
{
    for (guint i = 0; old && i < old->sheets->len; i++) {
        const Sheet *sheet = old->sheets->pdata[i];

        if (g_bytes_equal(sheet->tileset->image->bytes, picture->bytes))
            return mw_fail(error, MW_ERROR_CONFLICT, "%s has this picture already, as \"%s\"",
                           old->name, sheet->name);
    }
    return TRUE;
}

Session *
session_add_pictures(SheetsHost host, const Session *old, const GPtrArray *pictures,
                     JsonObject *figures, GError **error)
{
    g_autofree char *first_name = names_map_name(((const MwImage *)pictures->pdata[0])->path);
    g_autoptr(Session) next = session_new_after(host, old, first_name);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    Census census = {.names = names};

    for (guint i = 0; old && i < old->sheets->len; i++) {
        const Sheet *sheet = old->sheets->pdata[i];

        session_keep_sheet(next, sheet);
        census.last_number = census.count += sheet->elements->len;
        for (guint j = 0; j < sheet->elements->len; j++)
            g_hash_table_add(names, ((Item *)sheet->elements->pdata[j])->name);
    }
    if (old)
        session_keep_globals(next, old, NULL, NULL);
    for (guint i = 0; i < pictures->len; i++) {
        MwImage *picture = pictures->pdata[i];

        host.progress(host.user, (double)i / pictures->len, "detecting");
        if (!check_is_new(old, picture, error) ||
            !add_picture(next, picture, figures, &census, error)) {
            g_prefix_error(error, "%s: ", picture->path);
            return NULL;
        }
    }
    return session_read(next, next->raw, error) ? g_steal_pointer(&next) : NULL;
}
