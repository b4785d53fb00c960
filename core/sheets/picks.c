/* The tiles that a map or a spot has picked for its ground, rings, borders and walls. */
#include "session.h"

#define SINGLE 0U
#define LIST G_MAXUINT
#define WHOLE ((1U << PLACES) - 1)
#define FRAME (WHOLE & ~(1U << CENTER))
#define CORNERS (1U << TOP_LEFT | 1U << TOP_RIGHT | 1U << BOTTOM_LEFT | 1U << BOTTOM_RIGHT)

const char *const ring_names[PLACES] = {
    "top-left",     "top-center",  "top-right",     "middle-left",  "middle-center",
    "middle-right", "bottom-left", "bottom-center", "bottom-right",
};
const char *const side_names[PLACES] = {
    "top-left", "top",         "top-right", "left",         "center",
    "right",    "bottom-left", "bottom",    "bottom-right",
};
const char *const row_columns[PLACES] = {
    "-1,-1", "-1,0", "-1,1", "0,-1", "0,0", "0,1", "1,-1", "1,0", "1,1",
};

static const struct {
    const char *name;
    /* SINGLE, LIST, or a bit for each place that a grid has. */
    guint shape;
    /* How the editor spells a grid's places. Any of the three spellings is read. */
    const char *const *keys;
} kinds[PICKS] = {
    [PICK_GROUND] = {"groundTile", SINGLE},
    [PICK_GROUNDS] = {"groundTiles", LIST},
    [PICK_PATH] = {"pathTile", SINGLE},
    [PICK_BORDER] = {"borderTile", SINGLE},
    [PICK_GROUND_VARIATIONS] = {"randomGroundTiles", LIST},
    [PICK_BORDER_INNER_CORNERS] = {"borderInnerCornersTiles", CORNERS, side_names},
    [PICK_BORDER_WALLS] = {"mapBorderWallsTiles", WHOLE, row_columns},
    [PICK_RING] = {"surroundingTiles", WHOLE, row_columns},
    [PICK_RING_CORNERS] = {"corners", CORNERS, row_columns},
    [PICK_BORDER_SIDES] = {"bordersTiles", FRAME, side_names},
    [PICK_BORDER_CORNERS] = {"borderCornersTiles", CORNERS, side_names},
    [PICK_FILL] = {"spotTile", SINGLE},
    [PICK_FILL_VARIATIONS] = {"spotTileVariations", LIST},
    [PICK_INNER_WALLS] = {"innerWallsTiles", WHOLE, row_columns},
    [PICK_INNER_WALL_CORNERS] = {"innerWallsCornerTiles", CORNERS, side_names},
    [PICK_OUTER_WALLS] = {"outerWallsTiles", WHOLE, row_columns},
    [PICK_OUTER_WALL_CORNERS] = {"outerWallsCornerTiles", CORNERS, side_names},
};

Tile
picks_get(const Picks *picks, Pick pick, guint index)
{
    return g_array_index(picks->of[pick], Tile, index);
}

gboolean
picks_has(const Picks *picks, Pick pick)
{
    for (guint i = 0; i < picks->of[pick]->len; i++)
        if (picks_get(picks, pick, i).sheet)
            return TRUE;
    return FALSE;
}

Tile
spot_ring(const Spot *spot, Place place)
{
    /* Older sessions give the ring as borders. */
    static const Pick sources[] = {PICK_RING, PICK_BORDER_SIDES, PICK_BORDER_CORNERS};

    for (guint i = 0; i < G_N_ELEMENTS(sources); i++)
        if (picks_get(&spot->picks, sources[i], place).sheet)
            return picks_get(&spot->picks, sources[i], place);
    return place == CENTER ? picks_get(&spot->picks, PICK_FILL, 0) : (Tile){0};
}

Tile
spot_fill(const Spot *spot)
{
    return picks_has(&spot->picks, PICK_FILL) ? picks_get(&spot->picks, PICK_FILL, 0)
                                              : spot_ring(spot, CENTER);
}

gboolean
tile_read(Sheet *sheet, const char *name, JsonNode *node, Tile *out, GError **error)
{
    gint64 index;

    if (mw_json_to_int(node, &index) && index >= 0 && index / sheet->columns < sheet->rows &&
        index % sheet->columns < sheet->tileset->columns) {
        *out = (Tile){sheet, {(int)(index % sheet->columns), (int)(index / sheet->columns)}};
        return TRUE;
    }

    g_autofree char *expected = g_strdup_printf("the index of a tile of %s, from 0 to %d",
                                                sheet->name, sheet->columns * sheet->rows - 1);

    return mw_json_mismatch(error, name, node, expected);
}

typedef struct {
    const Session *session;
    /* NULL for global picks. */
    Sheet *sheet;
    GError **error;
} Reader;

/* Older sessions give a sheet's number instead of its name. */
static Sheet *
find_sheet(const Reader *reader, JsonObject *entry)
{
    const GPtrArray *sheets = reader->session->sheets;
    const char *key = mw_json_peek_string(entry, "tilesetKey");
    JsonNode *number = mw_json_member(entry, "tilesetIndex");
    Sheet *named =
        key ? session_find_sheet(reader->session, key, number ? NULL : reader->error) : NULL;
    gint64 index = 0;

    if (named || (key && !number))
        return named;
    if (number ? mw_json_to_int(number, &index) && index >= 0 && index < sheets->len
               : sheets->len == 1)
        return sheets->pdata[index];
    mw_json_set_mismatch(reader->error, number ? "tilesetIndex" : "tilesetKey", number,
                         number ? "the number of a sheet, from 0" : "the filename of a sheet");
    return NULL;
}

static gboolean
read_entry(const Reader *reader, const char *name, JsonNode *node, Tile *out)
{
    JsonObject *entry = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;

    if (JSON_NODE_HOLDS_NULL(node))
        return TRUE;
    if (reader->sheet)
        return tile_read(reader->sheet, name, node, out, reader->error);

    Sheet *sheet = find_sheet(reader, entry);

    return (sheet &&
            tile_read(sheet, "flatIndex", entry ? mw_json_member(entry, "flatIndex") : node, out,
                      reader->error)) ||
           mw_fail_in(reader->error, "%s: ", name);
}

static gboolean
read_list(const Reader *reader, Pick pick, JsonNode *node, GArray *tiles)
{
    if (!JSON_NODE_HOLDS_ARRAY(node))
        return mw_json_mismatch(reader->error, kinds[pick].name, node, "a list");
    if (json_array_get_length(json_node_get_array(node)) > MAX_SHEET_TILES)
        return mw_fail(reader->error, MW_ERROR_LIMIT, "%s has over %d tiles", kinds[pick].name,
                       MAX_SHEET_TILES);
    for (guint i = 0; i < json_array_get_length(json_node_get_array(node)); i++) {
        g_autofree char *name = g_strdup_printf("%s[%u]", kinds[pick].name, i);
        Tile tile = {0};

        if (!read_entry(reader, name, json_array_get_element(json_node_get_array(node), i), &tile))
            return FALSE;
        if (tile.sheet)
            g_array_append_val(tiles, tile);
    }
    return TRUE;
}

/* Returns PLACES, with a warning, for a key that the grid does not have. */
static Place
find_place(const Reader *reader, Pick pick, const char *key)
{
    g_auto(GStrv) words = g_strsplit(key, " ", -1);
    g_autofree char *tight = g_strjoinv("", words);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (Place place = 0; place < PLACES; place++) {
        const char *const spellings[] = {row_columns[place], ring_names[place], side_names[place],
                                         NULL};

        if (!(kinds[pick].shape & 1U << place))
            continue;
        if (g_strv_contains(spellings, tight))
            return place;
        g_ptr_array_add(known, (gpointer)kinds[pick].keys[place]);
        g_ptr_array_add(names, (gpointer)ring_names[place]);
        g_ptr_array_add(names, (gpointer)side_names[place]);
    }

    g_ptr_array_add(known, NULL);

    g_autofree char *choices = g_strjoinv("\" \"", (char **)known->pdata);
    g_autofree char *hint = mw_text_suggest(key, names);

    session_warn(reader->session, reader->sheet,
                 "%s has no place \"%s\", so it was ignored%s; the places are \"%s\"",
                 kinds[pick].name, key, hint, choices);
    return PLACES;
}

static gboolean
read_grid(const Reader *reader, Pick pick, JsonNode *node, GArray *tiles)
{
    if (!JSON_NODE_HOLDS_OBJECT(node))
        return mw_json_mismatch(reader->error, kinds[pick].name, node, "an object");

    JsonObject *grid = json_node_get_object(node);
    g_autoptr(GList) keys = json_object_get_members(grid);

    for (GList *key = keys; key; key = key->next) {
        g_autofree char *name =
            g_strdup_printf("%s[\"%s\"]", kinds[pick].name, (const char *)key->data);
        Place place = find_place(reader, pick, key->data);

        if (place < PLACES && !read_entry(reader, name, json_object_get_member(grid, key->data),
                                          &g_array_index(tiles, Tile, place)))
            return FALSE;
    }
    return TRUE;
}

gboolean
picks_read(Picks *picks, const Session *session, Sheet *sheet, JsonObject *values, GError **error)
{
    const Reader reader = {session, sheet, error};
    gboolean done = TRUE;

    for (Pick pick = 0; done && pick < PICKS; pick++) {
        JsonNode *node = mw_json_member(values, kinds[pick].name);
        GArray *tiles = picks->of[pick];

        if (node && kinds[pick].shape == SINGLE)
            done = read_entry(&reader, kinds[pick].name, node, &g_array_index(tiles, Tile, 0));
        else if (node)
            done = (kinds[pick].shape == LIST ? read_list : read_grid)(&reader, pick, node, tiles);
    }
    return done;
}

void
picks_write(const Picks *picks, JsonObject *into, TileWriter write, gpointer user)
{
    for (Pick pick = 0; pick < PICKS; pick++) {
        const char *name = kinds[pick].name;
        JsonArray *list = NULL;
        JsonObject *grid = NULL;

        for (guint i = 0; i < picks->of[pick]->len; i++) {
            Tile tile = picks_get(picks, pick, i);
            JsonNode *node = tile.sheet ? write(tile, user) : NULL;

            if (node && kinds[pick].shape == SINGLE) {
                json_object_set_member(into, name, node);
            } else if (node && kinds[pick].shape == LIST) {
                list = list ? list : mw_json_add_array(into, name);
                json_array_add_element(list, node);
            } else if (node) {
                grid = grid ? grid : mw_json_add_object(into, name);
                json_object_set_member(grid, kinds[pick].keys[i], node);
            }
        }
    }
}

/* Takes the tiles of `from` that lie on `sheets` and have room. Returns whether any had none. */
static gboolean
fill_gaps(Picks *picks, Pick pick, const Picks *from, const GPtrArray *sheets)
{
    gboolean was_empty = picks->of[pick]->len == 0;
    gboolean lost = FALSE;

    for (guint i = 0; i < from->of[pick]->len; i++) {
        Tile tile = picks_get(from, pick, i);

        if (!g_ptr_array_find((GPtrArray *)sheets, tile.sheet, NULL))
            continue;
        if (was_empty)
            g_array_append_val(picks->of[pick], tile);
        else if (kinds[pick].shape != LIST && !picks_get(picks, pick, i).sheet)
            g_array_index(picks->of[pick], Tile, i) = tile;
        else
            lost = TRUE;
    }
    return lost;
}

void
picks_gather(Picks *picks, const Session *session, const GPtrArray *sheets)
{
    for (guint i = 0; i < sheets->len; i++) {
        const Sheet *sheet = sheets->pdata[i];

        for (Pick pick = 0; pick < PICKS; pick++) {
            g_autofree char *remedy = g_strconcat("remove tileOptions.", kinds[pick].name, NULL);

            if (fill_gaps(picks, pick, &sheet->picks, sheets))
                session_advise(session, sheet, remedy, "a role gives way to an earlier sheet's");
        }
    }
}

void
picks_add_global(Picks *picks, const Session *session, const GPtrArray *sheets)
{
    for (Pick pick = 0; pick < PICKS; pick++)
        fill_gaps(picks, pick, &session->picks, sheets);
}

void
picks_init(Picks *picks)
{
    for (Pick pick = 0; pick < PICKS; pick++) {
        picks->of[pick] = g_array_new(FALSE, TRUE, sizeof(Tile));
        if (kinds[pick].shape != LIST)
            g_array_set_size(picks->of[pick], kinds[pick].keys ? PLACES : 1);
    }
}

void
picks_clear(Picks *picks)
{
    for (Pick pick = 0; pick < PICKS; pick++)
        g_clear_pointer(&picks->of[pick], g_array_unref);
}
