/* What each table's records hold. */
#include "fields.h"
#include "state.h"

#include <string.h>

#define ASSETS LIST_OF(.type = MW_OPTION_STRING)
#define PIXELS INTEGER, .max = MW_IMAGE_MAX_SIDE
#define NUMBER MW_OPTION_NUMBER

/* clang-format off */
const MwTableInfo mw_tables[MW_TABLES] = {
    [MW_TABLE_CAMPAIGN] = {"campaign", FIELDS(CAMPAIGN_FIELDS), TRUE},
    [MW_TABLE_PARTY] = {"party", FIELDS(PLACE_FIELDS)},
    [MW_TABLE_CLOCK] = {"clock", FIELDS(CLOCK_FIELDS)},
    [MW_TABLE_MARKERS] = {"markers", FIELDS(MARKER_FIELDS, {"feature", MW_OPTION_ANY}), TRUE},
    [MW_TABLE_DATA] = {"data", FIELDS({"value", MW_OPTION_ANY}, {"shared", BOOLEAN})},
    [MW_TABLE_NODES] = {"nodes",
        FIELDS({"name", REQUIRED}, {"parent"}, NODE_FIELDS, POINT_FIELDS, PROJECTION_FIELD,
               {"width", INTEGER, .min = 1, .max = 2.0 * MW_MAX_COORDINATE + 1, REQUIRED},
               {"height", INTEGER, .min = 1, .max = 2.0 * MW_MAX_COORDINATE + 1, REQUIRED},
               {"origin", MW_OPTION_ANY}, {"file"}, {"aligned", INTEGER},
               {"collisions"}, {"details"}, {"tilesets", ASSETS}, {"images", ASSETS}),
        TRUE},
    [MW_TABLE_LAYERS] = {"layers",
        FIELDS({"name", REQUIRED}, {"order", INTEGER, REQUIRED}, LAYER_FIELDS,
               {"kind", CHOICES("objects", "image", "group")}, {"group"}, LAYER_COLLISIONS,
               {"picture", OBJECT_OF(FIELDS({"width", PIXELS}, {"height", PIXELS}, {"x", NUMBER},
                   {"y", NUMBER}, {"cellWidth", NUMBER}, {"cellHeight", NUMBER}, {"asset"}))}),
        TRUE},
    [MW_TABLE_TILES] = {"tiles", FIELDS(TILE_FIELDS, {"art"}, {"marker", INTEGER, .max = 31},
        {"collides", LIST_OF(.type = MW_OPTION_INT, .min = -128, .max = 128)}), TRUE},
    [MW_TABLE_CELLS] = {"cells", FIELDS(CELL_FIELDS), TRUE},
    [MW_TABLE_SITES] = {"sites",
        FIELDS({"name", REQUIRED}, {"title"}, {"archetype", REQUIRED}, {"seed", INTEGER},
               {"width", INTEGER}, {"height", INTEGER}, {"size"}, {"options", MW_OPTION_ANY},
               {"stairs", CHOICES("up", "down")}, {"level", INTEGER})},
    [MW_TABLE_ENTRIES] = {"entries", FIELDS(POINT_FIELDS)},
    [MW_TABLE_FEATURES] = {"features", NULL, TRUE},
    [MW_TABLE_REMEMBERED] = {"remembered",
        FIELDS({"state", CHOICES("open", "closed", "locked"), REQUIRED})},
    [MW_TABLE_PAINT] = {"paint"},
    [MW_TABLE_LINKS] = {"links"},
    [MW_TABLE_REVEALED] = {"revealed"},
    [MW_TABLE_SIGHT] = {"sight"},
};
/* clang-format on */

MwTable
mw_table_find(const char *name)
{
    MwTable table = 0;

    while (table < MW_TABLES && g_strcmp0(mw_tables[table].name, name) != 0)
        table++;
    return table;
}

static JsonObject *
check_record(MwKey key, JsonObject *given, GError **error)
{
    if (key.table != MW_TABLE_FEATURES)
        return mw_options_check(mw_tables[key.table].fields, given, &(MwOptionRules){0}, error);
    if (g_strcmp0(mw_feature_id(given), key.name) != 0)
        return mw_fail_null(error, MW_ERROR_DAMAGED, "feature \"%.80s\" has another id", key.name);
    return mw_feature_check(given, error);
}

JsonObject *
mw_record_parse(MwKey key, const char *text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(JsonObject) given = mw_json_parse_own(text, strlen(text), &cause);
    JsonObject *record = given ? check_record(key, given, &cause) : NULL;

    if (!record)
        mw_error_set(error, MW_ERROR_DAMAGED, "a record in \"%s\" is damaged: %s",
                     mw_tables[key.table].name, cause->message);
    return record;
}

char *
mw_cell_name(MwPoint at)
{
    return g_strdup_printf("%d,%d", at.x, at.y);
}

MwPoint
mw_record_point(JsonObject *record)
{
    return (MwPoint){(int)mw_json_peek_int(record, "x", 0), (int)mw_json_peek_int(record, "y", 0)};
}

MwRect
mw_record_rect(JsonObject *record)
{
    MwPoint at = mw_record_point(record);

    return (MwRect){at.x, at.y,
                    (int)MIN(mw_json_peek_int(record, "width", 1), MW_MAX_COORDINATE + 1 - at.x),
                    (int)MIN(mw_json_peek_int(record, "height", 1), MW_MAX_COORDINATE + 1 - at.y)};
}

JsonObject *
mw_record_new_place(const char *node, MwPoint at)
{
    JsonObject *place = json_object_new();

    json_object_set_string_member(place, "node", node);
    return mw_json_set_point(place, at);
}

void
mw_record_set_projection(JsonObject *node, MwProjection projection)
{
    if (projection.kind != MW_PROJECTION_SQUARE)
        json_object_set_object_member(node, "projection", mw_projection_to_json(&projection));
}

gboolean
mw_marker_is(JsonObject *marker, const char *kind)
{
    return g_strcmp0(mw_json_peek_string(marker, "kind"), kind) == 0;
}

const char *
mw_marker_feature_node(JsonObject *marker)
{
    return mw_marker_is(marker, "creature") && mw_feature_id(mw_json_peek_object(marker, "feature"))
               ? mw_json_peek_string(mw_json_peek_object(marker, "at"), "node")
               : NULL;
}

gboolean
mw_marker_is_unmet_feature(JsonObject *marker)
{
    return mw_marker_feature_node(marker) && mw_json_peek_bool(marker, "hidden", FALSE);
}

gboolean
mw_cell_is_undiscovered(JsonObject *cell)
{
    return mw_json_peek_bool(cell, "discoverable", FALSE) &&
           !mw_json_peek_bool(cell, "discovered", FALSE);
}

gboolean
mw_place_is_in(JsonObject *place, const char *node)
{
    return g_strcmp0(mw_json_peek_string(place, "node"), node) == 0;
}

void
mw_record_gather_assets(JsonObject *node, GHashTable *ids)
{
    JsonArray *lists[] = {mw_json_peek_array(node, "tilesets"), mw_json_peek_array(node, "images")};

    if (mw_json_member(node, "details"))
        g_hash_table_add(ids, g_strdup(mw_json_peek_string(node, "details")));
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; j < mw_json_length(lists[i]); j++)
            g_hash_table_add(ids, g_strdup(json_array_get_string_element(lists[i], j)));
}
