/* Lays several sheets side by side as one. Each keeps its arrangement, so elements stay whole. */
#include "stages.h"

typedef struct {
    const GPtrArray *sheets;
    /* Where each of them lies, and all of them, in tiles. */
    MwRect *places;
    MwRect all;
    /* The new sheet's state. */
    JsonObject *raw;
} Merger;

/* Returns FALSE for a tile of a sheet that is not merged. */
static gboolean
move_tile(const Merger *merger, Tile tile, MwPoint *out)
{
    guint i;

    if (!g_ptr_array_find((GPtrArray *)merger->sheets, tile.sheet, &i))
        return FALSE;
    *out = (MwPoint){merger->places[i].x + tile.at.x, merger->places[i].y + tile.at.y};
    return TRUE;
}

static int
move_index(Tile tile, const char **file, gpointer user)
{
    const Merger *merger = user;
    MwPoint at;

    if (!move_tile(merger, tile, &at))
        return -1;
    if (file)
        *file = mw_json_peek_string(merger->raw, "filename");
    return at.y * merger->all.width + at.x;
}

static JsonNode *
write_index(Tile tile, gpointer user)
{
    return tile.sheet ? mw_json_int(move_index(tile, NULL, user)) : json_node_new(JSON_NODE_NULL);
}

static void
move_pairs(const Merger *merger, Sheet *sheet, JsonArray *pairs, JsonArray *into)
{
    for (guint i = 0; i < mw_json_length(pairs); i++) {
        MwPoint at;

        if (state_read_pair(sheet, json_array_get_element(pairs, i), &at) &&
            move_tile(merger, (Tile){sheet, at}, &at))
            state_add_pair(into, at);
    }
}

static void
move_element(const Merger *merger, const Element *element)
{
    JsonArray *layers = mw_json_peek_array(element->item.raw, "layers");

    for (guint i = 0; i < mw_json_length(layers); i++) {
        JsonObject *layer = json_array_get_object_element(layers, i);
        JsonArray *tiles = json_array_new();

        move_pairs(merger, element->item.sheet, mw_json_peek_array(layer, "tiles"), tiles);
        json_object_set_array_member(layer, "tiles", tiles);
    }
}

/* The sheets' default durations differ, so every frame gets its own. */
static void
move_animation(Merger *merger, const Animation *animation)
{
    g_autoptr(GArray) frames = animation_frames(animation);

    json_object_set_member(animation->raw, "baseTile", write_index(animation->base, merger));
    json_object_set_null_member(animation->raw, "defaultDuration");

    JsonArray *list = mw_json_add_array(animation->raw, "frames");

    for (guint i = 0; i < frames->len; i++) {
        const Frame *frame = &g_array_index(frames, Frame, i);
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_member(entry, "tile", write_index(frame->tile, merger));
        json_object_set_int_member(entry, "duration", frame->milliseconds);
    }
}

static void
keep_item(const Merger *merger, const char *list, const Item *item)
{
    if (item->is_renumbered)
        json_object_set_string_member(item->raw, "name", item->key);
    json_array_add_object_element(mw_json_peek_array(merger->raw, list),
                                  json_object_ref(item->raw));
}

static void
move_contents(Merger *merger, Sheet *sheet)
{
    static const char *const firsts[] = {"mapName", "mapTitle", "generatorType",
                                         "associationsProperties"};

    for (guint i = 0; i < G_N_ELEMENTS(firsts); i++)
        if (!mw_json_member(merger->raw, firsts[i]))
            mw_json_copy_member(merger->raw, sheet->raw, firsts[i]);
    move_pairs(merger, sheet, mw_json_peek_array(sheet->raw, "filteredTiles"),
               mw_json_peek_array(merger->raw, "filteredTiles"));
    for (guint i = 0; i < sheet->elements->len; i++) {
        move_element(merger, sheet->elements->pdata[i]);
        keep_item(merger, "elements", sheet->elements->pdata[i]);
    }
    for (guint i = 0; i < sheet->spots->len; i++) {
        const Spot *spot = sheet->spots->pdata[i];

        picks_write(&spot->picks, spot->item.raw, write_index, merger);
        keep_item(merger, "spots", &spot->item);
    }
    for (guint i = 0; i < sheet->animations->len; i++) {
        const Animation *animation = sheet->animations->pdata[i];

        move_animation(merger, animation);
        json_array_add_object_element(mw_json_peek_array(merger->raw, "tileAnimations"),
                                      json_object_ref(animation->raw));
    }
}

static void
describe_contents(Merger *merger, const Session *old)
{
    static const char *const lists[] = {"spots", "tileAnimations", "filteredTiles", "elements"};
    g_auto(Picks) picks;

    picks_init(&picks);
    picks_gather(&picks, old, merger->sheets);
    picks_write(&picks, mw_json_add_object(merger->raw, "tileOptions"), write_index, merger);
    json_object_set_int_member(merger->raw, "animationsDefaultDuration", USUAL_MILLISECONDS);
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        mw_json_add_array(merger->raw, lists[i]);
    names_assign_keys(old, merger->sheets);
    for (guint i = 0; i < merger->sheets->len; i++)
        move_contents(merger, merger->sheets->pdata[i]);
}

/* Returns a new picture with its PNG bytes, or NULL. Gutters and background colours are left out.
 */
static MwImage *
draw_sheets(const Merger *merger, SheetsHost host, JsonObject *figures, GError **error)
{
    int width = (int)mw_json_peek_int(figures, "tileWidth", 1);
    int height = (int)mw_json_peek_int(figures, "tileHeight", 1);
    g_autoptr(MwImage) image = grid_check_size(merger->all.width, merger->all.height, error)
                                   ? mw_image_new((gint64)merger->all.width * width,
                                                  (gint64)merger->all.height * height, error)
                                   : NULL;

    for (guint i = 0; image && i < merger->sheets->len; i++) {
        const Sheet *sheet = merger->sheets->pdata[i];
        MwRect place = merger->places[i];

        host.progress(host.user, (double)i / merger->sheets->len, "merging");
        grid_draw_all(sheet->tileset, image,
                      (MwRect){place.x * width, place.y * height, width, height});
    }
    return image && mw_image_encode(image, error) ? g_steal_pointer(&image) : NULL;
}

Session *
session_merge(const Session *old, const GPtrArray *sheets, const char *name, JsonObject *figures,
              GError **error)
{
    g_autofree MwRect *places = g_new0(MwRect, sheets->len);
    g_autoptr(JsonObject) raw = json_object_new();

    for (guint i = 0; i < sheets->len; i++) {
        const Sheet *sheet = sheets->pdata[i];

        places[i] = (MwRect){0, 0, sheet->tileset->columns, sheet->rows};
    }

    Merger merger = {sheets, places, shelf_pack(places, sheets->len, 0), raw};
    g_autoptr(MwImage) image = draw_sheets(&merger, old->host, figures, error);
    g_autoptr(MwTileset) tileset = image ? grid_new(image, figures, error) : NULL;
    g_autoptr(Session) next = session_new_after(old->host, old, NULL);

    if (!tileset) {
        g_prefix_error(error, "the merged sheet: ");
        return NULL;
    }
    image->path = g_str_has_suffix(name, ".png") ? g_strdup(name) : g_strconcat(name, ".png", NULL);
    for (guint i = 0; i < old->sheets->len; i++) {
        Sheet *sheet = old->sheets->pdata[i];

        if (sheet == sheets->pdata[0])
            session_put_sheet(next, raw, image->path, image);
        else if (!g_ptr_array_find((GPtrArray *)sheets, sheet, NULL))
            session_keep_sheet(next, sheet);
    }
    grid_describe(tileset, raw);
    describe_contents(&merger, old);
    session_keep_globals(next, old, move_index, &merger);
    return session_read(next, next->raw, error) ? g_steal_pointer(&next) : NULL;
}
