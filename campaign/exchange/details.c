/* One table of fields for each structure drives both directions. */
#include "maps.h"

#include <math.h>
#include <string.h>

typedef enum {
    TEXT,
    INT,
    DOUBLE,
    /* A double that is 1 unless it is stated. */
    FACTOR,
    COLOR,
    /* A JsonObject or JsonNode, kept as it is. */
    OBJECT,
    VALUE,
    IMAGE,
    CELL,
    /* GArrays: of doubles; of ints or structures of nothing else; of MwTerrainTile. */
    DOUBLES,
    INTS,
    TERRAIN_TILES,
    /* Other structures. */
    PROPERTIES,
    OBJECTS,
    SHAPES,
    INFOS,
    TERRAINS,
} Type;

typedef struct {
    const char *name;
    Type type;
    glong offset;
} Field;

/* clang-format off */
#define F(name, type, member) {name, type, G_STRUCT_OFFSET(S, member)}

#define S MwProperty
static const Field property_fields[] = {
    F("name", TEXT, name), F("type", TEXT, type), F("value", VALUE, value),
    F("customType", TEXT, custom_type), {0},
};
#undef S
#define S MwObject
static const Field object_fields[] = {
    F("tile", CELL, cell), F("x", DOUBLE, x), F("y", DOUBLE, y), F("width", DOUBLE, width),
    F("height", DOUBLE, height), F("points", DOUBLES, points), F("closed", INT, closed),
    F("carried", OBJECT, carried), {0},
};
#undef S
#define S MwLayer
static const Field layer_fields[] = {
    F("key", TEXT, key), F("id", INT, id), F("offsetX", DOUBLE, offset_x),
    F("offsetY", DOUBLE, offset_y), F("tint", COLOR, tint), F("objects", OBJECTS, objects),
    F("image", IMAGE, image), F("imageScaleX", FACTOR, image_scale_x),
    F("imageScaleY", FACTOR, image_scale_y), F("properties", PROPERTIES, properties),
    F("carried", OBJECT, carried), {0},
};
/* What a node's layer has in its record instead. */
static const Field shape_fields[] = {
    F("name", TEXT, name), F("visible", INT, visible), F("locked", INT, locked),
    F("opacity", DOUBLE, opacity), {0},
};
#undef S
#define S MwTileInfo
static const Field info_fields[] = {
    F("id", INT, id), F("properties", PROPERTIES, properties), F("frames", INTS, frames),
    F("shapes", SHAPES, shapes), F("image", IMAGE, image), F("x", INT, part.x),
    F("y", INT, part.y), F("width", INT, part.width), F("height", INT, part.height),
    F("carried", OBJECT, carried), {0},
};
#undef S
#define S MwTerrain
static const Field terrain_fields[] = {
    F("name", TEXT, name), F("icon", INT, icon), F("colorIcons", INTS, color_icons),
    F("tiles", TERRAIN_TILES, tiles), F("carried", OBJECT, carried), {0},
};
#undef S
#define S MwTileset
static const Field tileset_fields[] = {
    F("name", TEXT, name), F("tileWidth", INT, tile_width), F("tileHeight", INT, tile_height),
    F("image", IMAGE, image), F("margin", INT, margin), F("spacing", INT, spacing),
    F("imageWidth", INT, image_width), F("imageHeight", INT, image_height),
    F("columns", INT, columns), F("tileCount", INT, tile_count),
    F("hasColorKey", INT, has_color_key), F("colorKey", COLOR, color_key),
    F("offsetX", INT, offset.x), F("offsetY", INT, offset.y),
    F("properties", PROPERTIES, properties), F("tiles", INFOS, tiles),
    F("terrains", TERRAINS, terrains), F("carried", OBJECT, carried), {0},
};
#undef S
#define S MwMap
static const Field map_fields[] = {
    F("title", TEXT, title), F("width", INT, width), F("height", INT, height),
    F("tileWidth", INT, tile_width), F("tileHeight", INT, tile_height),
    F("orientation", TEXT, orientation), F("renderOrder", TEXT, render_order),
    F("background", TEXT, background), F("theme", TEXT, theme),
    F("properties", PROPERTIES, properties), F("carried", OBJECT, carried), {0},
};
#undef S
/* clang-format on */

static const Field *const tables[] = {
    [MW_DETAILS_MAP] = map_fields,
    [MW_DETAILS_LAYER] = layer_fields,
    [MW_DETAILS_TILESET] = tileset_fields,
};

static const Field *const item_tables[] = {
    [PROPERTIES] = property_fields,
    [OBJECTS] = object_fields,
    [INFOS] = info_fields,
    [TERRAINS] = terrain_fields,
};

#define TERRAIN_NUMBERS 9

static JsonObject *write_fields(MwDetails *details, const Field *fields, gconstpointer structure,
                                JsonObject *object);
static void read_fields(MwDetails *details, const Field *fields, gpointer structure,
                        JsonObject *object);

static GBytes *
image_bytes(MwDetails *details, MwImage *image)
{
    if (!image->bytes && image->path)
        image->bytes = mw_context_read(details->context, image->path, FALSE, &details->error);
    else if (!image->bytes)
        mw_image_encode(image, &details->error);
    return image->bytes;
}

static JsonNode *
write_image(MwDetails *details, MwImage *image)
{
    if (!image || details->error || !image_bytes(details, image))
        return NULL;

    JsonObject *object = json_object_new();
    const char *id = mw_bundle_add_asset(details->bundle, image->bytes);
    g_autofree char *name = image->path ? g_path_get_basename(image->path) : NULL;

    g_hash_table_add(details->images, (gpointer)id);
    json_object_set_string_member(object, "asset", id);
    if (name)
        json_object_set_string_member(object, "file", name);
    return mw_json_take_object(object);
}

static JsonNode *
write_cell(const MwDetails *details, MwCell cell)
{
    if (!cell)
        return NULL;

    JsonObject *object = json_object_new();

    json_object_set_string_member(
        object, "name",
        mw_campaign_name(details->bundle->campaign, details->cells[MW_CELL_INDEX(cell)]));
    json_object_set_int_member(object, "flags", cell & MW_CELL_FLAGS);
    return mw_json_take_object(object);
}

static JsonNode *
write_numbers(Type type, GArray *numbers)
{
    if (!numbers || (!numbers->len && type != DOUBLES))
        return NULL;

    JsonArray *list = json_array_new();
    gsize ints = numbers->len * (g_array_get_element_size(numbers) / sizeof(int));

    for (guint i = 0; type == DOUBLES && i < numbers->len; i++)
        json_array_add_double_element(list, g_array_index(numbers, double, i));
    for (gsize i = 0; type == INTS && i < ints; i++)
        json_array_add_int_element(list, g_array_index(numbers, int, i));
    for (guint i = 0; type == TERRAIN_TILES && i < numbers->len; i++) {
        const MwTerrainTile *tile = &g_array_index(numbers, MwTerrainTile, i);

        json_array_add_int_element(list, tile->tile);
        for (guint j = 0; j < G_N_ELEMENTS(tile->colors); j++)
            json_array_add_int_element(list, tile->colors[j]);
    }
    return mw_json_take_array(list);
}

static JsonNode *
write_items(MwDetails *details, Type type, const GPtrArray *items)
{
    JsonArray *list = items->len ? json_array_new() : NULL;

    for (guint i = 0; i < items->len; i++)
        write_fields(details, item_tables[type], items->pdata[i], mw_json_push_object(list));
    return list ? mw_json_take_array(list) : NULL;
}

/* Returns a new node, or NULL for a field that holds nothing. */
static JsonNode *
write_pointer(MwDetails *details, Type type, gpointer value, gconstpointer structure)
{
    g_autoptr(GPtrArray) infos = type == INFOS ? mw_tileset_infos(structure) : NULL;

    if (!value)
        return NULL;
    switch (type) {
    case TEXT:
        return mw_json_string(value);
    case OBJECT:
        return mw_json_take_object(json_object_ref(value));
    case VALUE:
        return json_node_copy(value);
    case IMAGE:
        return write_image(details, value);
    case DOUBLES:
    case INTS:
    case TERRAIN_TILES:
        return write_numbers(type, value);
    case SHAPES:
        return mw_json_take_object(write_fields(
            details, shape_fields, value, mw_details_write(details, MW_DETAILS_LAYER, value)));
    default:
        return write_items(details, type, infos ? infos : value);
    }
}

static JsonNode *
write_field(MwDetails *details, const Field *field, gconstpointer structure)
{
    gconstpointer at = G_STRUCT_MEMBER_P(structure, field->offset);
    const MwColor *color = at;
    char text[sizeof "#aarrggbb"];

    switch (field->type) {
    case INT:
        return mw_json_int(*(const int *)at);
    case DOUBLE:
        return isnan(*(const double *)at)
                   ? NULL
                   : json_node_init_double(json_node_alloc(), *(const double *)at);
    case FACTOR:
        return *(const double *)at == 1
                   ? NULL
                   : json_node_init_double(json_node_alloc(), *(const double *)at);
    case COLOR:
        g_snprintf(text, sizeof text, "#%02x%02x%02x%02x", color->a, color->r, color->g, color->b);
        return mw_json_string(text);
    case CELL:
        return write_cell(details, *(const MwCell *)at);
    default:
        return write_pointer(details, field->type, *(gpointer const *)at, structure);
    }
}

static JsonObject *
write_fields(MwDetails *details, const Field *fields, gconstpointer structure, JsonObject *object)
{
    for (; fields->name; fields++) {
        JsonNode *value = write_field(details, fields, structure);

        if (value)
            json_object_set_member(object, fields->name, value);
    }
    return object;
}

JsonObject *
mw_details_write(MwDetails *details, MwDetailsKind kind, gconstpointer structure)
{
    return write_fields(details, tables[kind], structure, json_object_new());
}

static MwImage *
read_image(MwDetails *details, JsonObject *object)
{
    const char *id = mw_json_peek_string(object, "asset");
    const char *file = mw_json_peek_string(object, "file");
    GBytes *bytes = id ? g_hash_table_lookup(details->bundle->assets, id) : NULL;

    if (!bytes && !details->error)
        mw_error_set(&details->error, MW_ERROR_DAMAGED, "an image is missing from the campaign");
    if (!bytes)
        return NULL;

    g_autofree char *key = g_strconcat(id, file, NULL);
    MwImage *image = g_hash_table_lookup(details->images, key);

    if (!image) {
        image = mw_image_new_for_path(file);
        image->bytes = g_bytes_ref(bytes);
        g_hash_table_insert(details->images, g_steal_pointer(&key), image);
    }
    return mw_image_ref(image);
}

static double
number_at(JsonArray *list, guint index)
{
    double number = 0;

    mw_json_to_number(json_array_get_element(list, index), &number);
    return number;
}

static void
read_numbers(Type type, GArray **numbers, JsonArray *list)
{
    if (!*numbers)
        *numbers = g_array_new(FALSE, FALSE, sizeof(double));

    guint each = type == INTS ? g_array_get_element_size(*numbers) / sizeof(int) : 1;
    guint count = mw_json_length(list) / (type == TERRAIN_TILES ? TERRAIN_NUMBERS : each);

    g_array_set_size(*numbers, count);
    for (guint i = 0; type == DOUBLES && i < count; i++)
        g_array_index(*numbers, double, i) = number_at(list, i);
    for (guint i = 0; type == INTS && i < count * each; i++)
        g_array_index(*numbers, int, i) = (int)number_at(list, i);
    for (guint i = 0; type == TERRAIN_TILES && i < count; i++) {
        MwTerrainTile *tile = &g_array_index(*numbers, MwTerrainTile, i);

        tile->tile = (int)number_at(list, i * TERRAIN_NUMBERS);
        for (guint j = 0; j < G_N_ELEMENTS(tile->colors); j++)
            tile->colors[j] = (guint8)number_at(list, i * TERRAIN_NUMBERS + 1 + j);
    }
}

static gpointer
add_item(Type type, gpointer structure, gpointer list, JsonObject *object)
{
    switch (type) {
    case PROPERTIES:
        return mw_properties_add(list, "", "string", mw_json_string(""));
    case OBJECTS:
        return mw_layer_add_object(structure);
    case INFOS:
        return mw_tileset_info(structure, (int)mw_json_peek_int(object, "id", 0));
    default:
        return mw_tileset_add_terrain(structure, "");
    }
}

static void
read_items(MwDetails *details, Type type, gpointer structure, gpointer items, JsonArray *list)
{
    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonObject *object = json_array_get_object_element(list, i);

        read_fields(details, item_tables[type], add_item(type, structure, items, object), object);
    }
}

static void
read_field(MwDetails *details, const Field *field, gpointer structure, JsonObject *owner)
{
    gpointer at = G_STRUCT_MEMBER_P(structure, field->offset);
    JsonObject *object = mw_json_peek_object(owner, field->name);
    JsonArray *list = mw_json_peek_array(owner, field->name);
    const char *text = mw_json_peek_string(object ? object : owner, object ? "name" : field->name);

    switch (field->type) {
    case TEXT:
        mw_set_string(at, text ? text : "");
        break;
    case INT:
        *(int *)at = (int)mw_json_peek_int(owner, field->name, 0);
        break;
    case DOUBLE:
    case FACTOR:
        *(double *)at = mw_json_peek_number(owner, field->name, 0);
        break;
    case COLOR:
        mw_color_parse(text, at);
        break;
    case OBJECT:
        *(JsonObject **)at = object ? json_object_ref(object) : NULL;
        break;
    case VALUE:
        json_node_unref(*(JsonNode **)at);
        *(JsonNode **)at = json_object_dup_member(owner, field->name);
        break;
    case IMAGE:
        *(MwImage **)at = details->bundle ? read_image(details, object) : NULL;
        break;
    case CELL:
        *(MwCell *)at = text && details->find_cell
                            ? details->find_cell(text, details->user) |
                                  (mw_json_peek_int(object, "flags", 0) & MW_CELL_FLAGS)
                            : 0;
        break;
    case DOUBLES:
    case INTS:
    case TERRAIN_TILES:
        read_numbers(field->type, at, list);
        break;
    case SHAPES:
        *(MwLayer **)at = mw_layer_new(MW_LAYER_OBJECTS, "");
        read_fields(details, shape_fields, *(MwLayer **)at, object);
        read_fields(details, layer_fields, *(MwLayer **)at, object);
        break;
    default:
        read_items(details, field->type, structure, *(gpointer *)at, list);
    }
}

static void
read_fields(MwDetails *details, const Field *fields, gpointer structure, JsonObject *object)
{
    for (; fields->name; fields++)
        if (mw_json_member(object, fields->name))
            read_field(details, fields, structure, object);
}

void
mw_details_read(MwDetails *details, MwDetailsKind kind, gpointer structure, JsonObject *object)
{
    read_fields(details, tables[kind], structure, object);
}

MwTileset *
mw_details_parse_tileset(GBytes *asset, GError **error)
{
    g_autoptr(JsonObject) source =
        mw_json_parse_own(g_bytes_get_data(asset, NULL), g_bytes_get_size(asset), error);
    MwTileset *tileset = source ? mw_tileset_new("", 1, 1) : NULL;

    if (source)
        mw_details_read(&(MwDetails){0}, MW_DETAILS_TILESET, tileset, source);
    return tileset;
}
