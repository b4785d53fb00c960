/* Turns a state into a session. */
#include "session.h"

#include <mapwright/file-version.h>

#include <string.h>

#define MAX_MILLISECONDS 3600000
#define MAX_LAYERS 64

gboolean
state_read_pair(const Sheet *sheet, JsonNode *node, MwPoint *out)
{
    JsonArray *pair = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    gint64 row;
    gint64 column;

    if (mw_json_length(pair) != 2 || !mw_json_to_int(json_array_get_element(pair, 0), &row) ||
        !mw_json_to_int(json_array_get_element(pair, 1), &column))
        return FALSE;
    *out = (MwPoint){(int)column, (int)row};
    return row >= 0 && column >= 0 && row < sheet->rows && column < sheet->tileset->columns;
}

/* Two layers of one type would have one name, so they are one layer. */
static ElementLayer *
layer_of_type(Element *element, const char *type)
{
    for (guint i = 0; i < element->layers->len; i++)
        if (g_str_equal(((ElementLayer *)element->layers->pdata[i])->type, type))
            return element->layers->pdata[i];
    return element_add_layer(element, type);
}

static gboolean
check_properties(JsonObject *properties, GError **error)
{
    g_autoptr(GList) names = properties ? json_object_get_members(properties) : NULL;

    for (GList *name = names; name; name = name->next) {
        JsonNode *value = json_object_get_member(properties, name->data);
        g_autofree char *place = g_strconcat("properties.", name->data, NULL);

        if (!JSON_NODE_HOLDS_VALUE(value))
            return mw_json_mismatch(error, place, value, "text, a number, true or false");
    }
    return TRUE;
}

static gboolean
read_layer(Element *element, JsonObject *values, GError **error)
{
    const Sheet *sheet = element->item.sheet;
    g_autofree char *type = g_strstrip(g_strdup(mw_json_peek_string(values, "type")));
    JsonArray *tiles = mw_json_peek_array(values, "tiles");

    if (!*type)
        return mw_json_mismatch(error, "type", mw_json_member(values, "type"), "a word");
    if (!tiles && mw_json_member(values, "tiles"))
        return mw_json_mismatch(error, "tiles", mw_json_member(values, "tiles"), "a list");
    if (!check_properties(mw_json_peek_object(values, "properties"), error))
        return FALSE;

    ElementLayer *layer = mw_json_length(tiles) ? layer_of_type(element, type) : NULL;

    for (guint i = 0; layer && i < mw_json_length(tiles); i++) {
        MwPoint at;

        if (!state_read_pair(sheet, json_array_get_element(tiles, i), &at)) {
            g_autofree char *name = g_strdup_printf("tiles[%u]", i);
            g_autofree char *expected =
                g_strdup_printf("[row, column], from [0,0] to [%d,%d]", sheet->rows - 1,
                                sheet->tileset->columns - 1);

            return mw_json_mismatch(error, name, json_array_get_element(tiles, i), expected);
        }
        mw_grid_set(layer->tiles, at.x, at.y, 1);
        element->box = mw_rect_union(element->box, (MwRect){at.x, at.y, 1, 1});
    }
    if (layer)
        mw_json_merge(layer->properties, mw_json_peek_object(values, "properties"));
    return TRUE;
}

static gboolean
check_name(const Item *item, GError **error)
{
    return *item->name || mw_json_mismatch(error, "name", mw_json_member(item->values, "name"),
                                           "a name such as tree-001");
}

static gboolean
read_element(Session *session G_GNUC_UNUSED, Sheet *sheet, JsonObject *raw, JsonObject *values,
             GError **error)
{
    Element *element = sheet_add_element(sheet, raw, values);
    JsonArray *layers = mw_json_peek_array(values, "layers");

    if (mw_json_length(layers) > MAX_LAYERS)
        return mw_fail(error, MW_ERROR_LIMIT, "layers: the most is %d", MAX_LAYERS);
    for (guint i = 0; i < mw_json_length(layers); i++)
        if (!read_layer(element, json_array_get_object_element(layers, i), error))
            return mw_fail_in(error, "layers[%u].", i);
    return check_name(&element->item, error);
}

static gboolean
read_spot(Session *session, Sheet *sheet, JsonObject *raw, JsonObject *values, GError **error)
{
    Spot *spot = sheet_add_spot(sheet, raw, values);
    JsonNode *depth = mw_json_member(values, "depth");
    gboolean truth;

    if (depth && !mw_json_to_bool(depth, &truth) && !mw_json_to_string(depth))
        return mw_json_mismatch(error, "depth", depth, "true, false or the name of a layer");
    return check_name(&spot->item, error) &&
           picks_read(&spot->picks, session, sheet, values, error);
}

/* Null, 0 and "" leave `*out` as it is. */
static gboolean
read_duration(JsonObject *values, const char *name, int *out, GError **error)
{
    JsonNode *node = mw_json_member(values, name);
    double milliseconds = 0;

    if (node && g_strcmp0(mw_json_to_string(node), "") != 0 &&
        !(mw_json_to_number(node, &milliseconds) && milliseconds >= 0 &&
          milliseconds <= MAX_MILLISECONDS))
        return mw_json_mismatch(error, name, node, "milliseconds, up to an hour");
    if (milliseconds > 0)
        *out = MAX(1, (int)(milliseconds + 0.5));
    return TRUE;
}

/* As in the editor, a slot that holds no number has yet to be filled. */
static gboolean
read_animated(Session *session, Sheet *sheet, JsonObject *animation, const char *name,
              JsonNode *node, Tile *out, GError **error)
{
    const char *label = mw_json_peek_string(animation, "name");
    gint64 index;

    if (node && mw_json_to_int(node, &index))
        return tile_read(sheet, name, node, out, error);

    g_autofree char *value = mw_json_excerpt(node);

    session_warn(session, sheet, "animation \"%s\": %s is %s and not a number, so it is left out",
                 label ? label : "", name, value);
    return TRUE;
}

static gboolean
read_animation(Session *session, Sheet *sheet, JsonObject *raw, JsonObject *values, GError **error)
{
    Animation *animation = sheet_add_animation(sheet, raw);
    JsonArray *frames = mw_json_peek_array(values, "frames");

    animation->milliseconds = (int)mw_json_peek_int(sheet->values, "animationsDefaultDuration", 0);
    if (!read_duration(values, "defaultDuration", &animation->milliseconds, error) ||
        !read_animated(session, sheet, values, "baseTile", mw_json_member(values, "baseTile"),
                       &animation->base, error))
        return FALSE;
    for (guint i = 0; i < mw_json_length(frames); i++) {
        JsonObject *given = json_array_get_object_element(frames, i);
        g_autofree char *name = g_strdup_printf("frames[%u].tile", i);
        Frame frame = {.milliseconds = animation->milliseconds};

        if (!read_duration(given, "duration", &frame.milliseconds, error))
            return mw_fail_in(error, "frames[%u].", i);
        if (!read_animated(session, sheet, values, name, mw_json_member(given, "tile"), &frame.tile,
                           error))
            return FALSE;
        if (frame.tile.sheet)
            g_array_append_val(animation->frames, frame);
    }
    return TRUE;
}

static gboolean
read_parts(Session *session, Sheet *sheet, GError **error)
{
    static const struct {
        const char *name;
        gboolean (*read)(Session *, Sheet *, JsonObject *, JsonObject *, GError **);
    } lists[] = {
        {"elements", read_element}, {"spots", read_spot}, {"tileAnimations", read_animation}};
    int milliseconds = USUAL_MILLISECONDS;

    if (!read_duration(sheet->values, "animationsDefaultDuration", &milliseconds, error))
        return FALSE;
    json_object_set_int_member(sheet->values, "animationsDefaultDuration", milliseconds);
    if (!picks_read(&sheet->picks, session, sheet,
                    mw_json_peek_object(sheet->values, "tileOptions"), error))
        return mw_fail_in(error, "tileOptions.");
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
        JsonArray *raw = mw_json_peek_array(sheet->raw, lists[i].name);
        JsonArray *values = mw_json_peek_array(sheet->values, lists[i].name);

        for (guint j = 0; j < mw_json_length(values); j++)
            if (!lists[i].read(session, sheet, json_array_get_object_element(raw, j),
                               json_array_get_object_element(values, j), error))
                return mw_fail_in(error, "%s[%u].", lists[i].name, j);
    }
    return TRUE;
}

static gboolean
open_sheet(Session *session, Sheet *sheet, GError **error)
{
    g_autoptr(MwImage) image = picture_find(session, sheet->values, error);
    MwTileset *tileset = sheet->tileset = image ? grid_new(image, sheet->values, error) : NULL;

    if (!tileset)
        return FALSE;

    const char *color = mw_json_peek_string(sheet->values, "bgColor");
    gint64 width = mw_json_peek_int(sheet->values, "imageWidth", image->width);
    gint64 height = mw_json_peek_int(sheet->values, "imageHeight", image->height);

    sheet->rows = tileset->tile_count / tileset->columns;
    sheet->columns = (int)mw_json_peek_int(sheet->values, "tilesetColumns", tileset->columns);
    if (width != image->width || height != image->height)
        session_warn(session, sheet,
                     "the picture is %dx%d pixels, not the %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
                     " of imageWidth and imageHeight; tiles keep their rows and columns",
                     image->width, image->height, width, height);
    tileset->has_color_key = color && *color;
    return !tileset->has_color_key || grid_parse_color(color, &tileset->color_key) ||
           mw_json_mismatch(error, "bgColor", mw_json_member(sheet->values, "bgColor"),
                            "a colour such as #ff00ff");
}

/* A background that is the ground's own colour must not become a hole in the ground. */
static void
spare_ground(const Picks *picks)
{
    for (Pick pick = PICK_GROUND; pick <= PICK_GROUNDS; pick++) {
        for (guint i = 0; i < picks->of[pick]->len; i++) {
            Tile tile = picks_get(picks, pick, i);
            MwTileset *tileset = tile.sheet ? tile.sheet->tileset : NULL;
            MwRect area = tileset ? grid_area(tileset, tile.at) : (MwRect){0};

            for (int y = 0; tileset && tileset->has_color_key && y < area.height; y++)
                for (int x = 0; x < area.width; x++)
                    tileset->has_color_key &=
                        memcmp(&tileset->color_key,
                               &tileset->image->pixels[(gsize)(area.y + y) * tileset->image_width +
                                                       area.x + x],
                               sizeof(MwColor)) != 0;
        }
    }
}

static gboolean
check_counts(JsonArray *sheets, GError **error)
{
    static const struct {
        const char *name;
        guint most;
    } limits[] = {{"elements", MAX_ELEMENTS}, {"spots", MAX_SPOTS}};

    if (mw_json_length(sheets) > MAX_SHEETS)
        return mw_fail(error, MW_ERROR_LIMIT, "there are %u sheets; the most is %d",
                       mw_json_length(sheets), MAX_SHEETS);
    for (guint i = 0; i < G_N_ELEMENTS(limits); i++) {
        guint count = 0;

        for (guint j = 0; j < mw_json_length(sheets); j++)
            if (JSON_NODE_HOLDS_OBJECT(json_array_get_element(sheets, j)))
                count += mw_json_length(
                    mw_json_peek_array(json_array_get_object_element(sheets, j), limits[i].name));
        if (count > limits[i].most)
            return mw_fail(error, MW_ERROR_LIMIT, "there are %u %s; the most is %u", count,
                           limits[i].name, limits[i].most);
    }
    return TRUE;
}

/* Returns a new object, or NULL. */
static JsonObject *
check_state(Session *session, JsonObject *state, GError **error)
{
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);

    if (mw_json_member(state, "layers") && mw_json_member(state, "tilewidth"))
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "this is a Tiled map; expected an editor state, " STATE_FILE);
    if (!mw_file_version_check(mw_json_peek_object(state, "mapwright"), error)) {
        g_prefix_error(error, "mapwright: ");
        return NULL;
    }
    if (!check_counts(mw_json_peek_array(state, "tilesets"), error))
        return NULL;

    JsonObject *values =
        mw_options_check(state_fields, state, &(MwOptionRules){.warnings = unknown}, error);

    if (!values)
        (*error)->code = MW_ERROR_INVALID_INPUT;
    for (guint i = 0; i < unknown->len; i++)
        session_warn(session, NULL, "%s", (const char *)unknown->pdata[i]);
    return values;
}

gboolean
session_read(Session *session, JsonObject *state, GError **error)
{
    g_autoptr(JsonObject) values = check_state(session, state, error);
    JsonArray *sheets = mw_json_peek_array(values, "tilesets");

    if (!values)
        return FALSE;
    if (!session->raw)
        session->raw = json_object_ref(state);
    if (mw_json_length(sheets) == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "tilesets is empty; expected a sheet");
    for (guint i = 0; i < mw_json_length(sheets); i++) {
        Sheet *sheet = session_add_sheet(
            session, json_array_get_object_element(mw_json_peek_array(state, "tilesets"), i),
            json_array_get_object_element(sheets, i));

        session->host.progress(session->host.user, (double)i / mw_json_length(sheets), "reading");
        if (!open_sheet(session, sheet, error))
            return mw_fail_in(error, "sheet \"%s\": ", sheet->name);
        if (!read_parts(session, sheet, error))
            return mw_fail_in(error, "tilesets[%u].", i);
        spare_ground(&sheet->picks);
    }
    if (!picks_read(&session->picks, session, NULL,
                    mw_json_peek_object(values, "globalTileOptions"), error))
        return mw_fail_in(error, "globalTileOptions.");
    spare_ground(&session->picks);
    return TRUE;
}
