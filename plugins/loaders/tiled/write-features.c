/* Writes features as a group of object layers. The group is hidden, so that neither a game nor a
 * picture shows the map's secrets. */
#include "feature-layers.h"

/* Objects count twice, and their properties and points once. A file with more could pass the
 * limits on what is read. */
#define MAX_WEIGHT 400000

typedef struct {
    Projection projection;
    gint64 next_id;
} ObjectWriter;

static JsonObject *
add_object(ObjectWriter *writer, JsonArray *objects, JsonObject *feature, MwVertex at, MwPoint size)
{
    MwVertex pitch = writer->projection.pitch;

    return tiled_add_object(objects, writer->next_id++, mw_json_peek_string(feature, "kind"),
                            tiled_to_pixels(&writer->projection, at),
                            (MwVertex){size.x * pitch.x, size.y * pitch.y});
}

/* Returns the object for the fields: the largest rect, which is the easiest to find and click. */
static JsonObject *
add_rects(ObjectWriter *writer, JsonArray *objects, JsonObject *feature, const GArray *list)
{
    const MwRect *rects = (const MwRect *)list->data;
    gint64 first_id = writer->next_id;
    JsonObject *whole = NULL;
    guint largest = 0;

    for (guint i = 1; i < list->len; i++)
        if ((gint64)rects[i].width * rects[i].height >
            (gint64)rects[largest].width * rects[largest].height)
            largest = i;
    for (guint i = 0; i < list->len; i++) {
        JsonObject *entry = add_object(writer, objects, feature, (MwVertex){rects[i].x, rects[i].y},
                                       (MwPoint){rects[i].width, rects[i].height});

        if (i == largest)
            whole = entry;
        else
            tiled_add_property(entry, TILED_PART_OF, "object", mw_json_int(first_id + largest));
    }
    return whole;
}

static gboolean
reads_back(const Projection *projection, MwVertex point, MwVertex from, MwVertex step)
{
    MwVertex ours = tiled_to_cells(projection, (MwVertex){from.x + step.x, from.y + step.y});
    MwVertex saved =
        tiled_to_cells(projection, (MwVertex){tiled_as_saved(from.x) + tiled_as_saved(step.x),
                                              tiled_as_saved(from.y) + tiled_as_saved(step.y)});

    return ours.x == point.x && ours.y == point.y && saved.x == point.x && saved.y == point.y;
}

static JsonObject *
add_line(ObjectWriter *writer, JsonArray *objects, JsonObject *feature, const GArray *list)
{
    const MwVertex *points = (const MwVertex *)list->data;
    JsonObject *entry = add_object(writer, objects, feature, points[0], (MwPoint){0});
    JsonArray *line = mw_json_add_array(entry, "polyline");
    MwVertex from = tiled_to_pixels(&writer->projection, points[0]);
    gboolean exact = TRUE;

    for (guint i = 0; i < list->len; i++) {
        MwVertex to = tiled_to_pixels(&writer->projection, points[i]);
        MwVertex step = {to.x - from.x, to.y - from.y};
        JsonObject *point = mw_json_push_object(line);

        json_object_set_double_member(point, "x", step.x);
        json_object_set_double_member(point, "y", step.y);
        exact = exact && reads_back(&writer->projection, points[i], from, step);
    }
    if (!exact) {
        g_autofree char *text = mw_json_text(mw_json_member(feature, "points"));

        tiled_add_property(entry, TILED_EXACT_POINTS, "string", mw_json_string(text));
    }
    return entry;
}

/* A cell is a square, which snaps to the grid. A plugin's square would be read as a rect, so its
 * cell is a point. */
static JsonObject *
add_cell(ObjectWriter *writer, JsonArray *objects, JsonObject *feature, MwPoint at)
{
    if (tiled_kind_of(feature) != MW_FEATURE_OTHER)
        return add_object(writer, objects, feature, (MwVertex){at.x, at.y}, (MwPoint){1, 1});

    JsonObject *entry =
        add_object(writer, objects, feature, (MwVertex){at.x + 0.5, at.y + 0.5}, (MwPoint){0});

    json_object_set_boolean_member(entry, "point", TRUE);
    return entry;
}

/* A feature with several places has one as its shape, and the rest as properties. */
static void
add_feature(ObjectWriter *writer, JsonArray *objects, JsonObject *feature)
{
    MwFeatureKind kind = tiled_kind_of(feature);
    g_autoptr(JsonObject) fields = mw_json_clone(feature);
    g_autoptr(GArray) rects = mw_feature_rects(feature);
    g_autoptr(GArray) points = mw_feature_points(feature);
    gboolean any_shape = kind == MW_FEATURE_OTHER;
    MwPoint at = {0};
    JsonObject *entry;

    if (rects->len && (any_shape || kind == MW_FEATURE_ROOM)) {
        entry = add_rects(writer, objects, feature, rects);
        json_object_remove_member(fields, "rects");
    } else if (points->len > 1 &&
               (any_shape || kind == MW_FEATURE_WALL || kind == MW_FEATURE_DOOR)) {
        entry = add_line(writer, objects, feature, points);
        json_object_remove_member(fields, "points");
    } else {
        gboolean placed = mw_feature_cell(feature, &at);

        entry = add_cell(writer, objects, feature, at);
        if (!placed)
            tiled_add_property(entry, TILED_NO_PLACE, "bool", mw_json_bool(TRUE));
        json_object_remove_member(fields, "x");
        json_object_remove_member(fields, "y");
    }
    tiled_write_fields(entry, fields);
}

static JsonObject *
add_layer(JsonObject *header, JsonObject *parent, MwLayerKind kind, const char *name,
          const char *mark)
{
    JsonObject *entry = tiled_add_layer(header, parent, kind, name);

    tiled_add_property(entry, TILED_NOTES, "string",
                       mw_json_string(mark ? mark : TILED_ANY_FEATURES));
    return entry;
}

/* Stores the list of objects for each kind. Empty layers are there for people to add to. */
static void
add_layers(JsonObject *header, gboolean has_others, JsonArray **objects)
{
    JsonObject *group = add_layer(header, header, MW_LAYER_GROUP, "Features", NULL);

    for (guint i = 0; i < TILED_FEATURE_LAYERS; i++) {
        const FeatureLayer *layer = &tiled_feature_layers[i];

        if (layer->kind == MW_FEATURE_OTHER && !has_others)
            continue;

        JsonObject *entry = add_layer(header, group, MW_LAYER_OBJECTS, layer->name,
                                      mw_feature_kind_name(layer->kind));

        json_object_set_string_member(entry, "color", layer->color);
        objects[layer->kind] = mw_json_peek_array(entry, "objects");
    }
}

void
tiled_write_features(const Writer *writer, JsonObject *header, JsonObject *notes)
{
    const GPtrArray *features = writer->map->features;
    ObjectWriter object_writer = {tiled_projection(writer->map, header),
                                  CLAMP(mw_json_peek_int(header, "nextobjectid", 1), 1, G_MAXINT)};
    JsonArray *objects[TILED_FEATURE_LAYERS];
    gboolean has_others = FALSE;
    gint64 weight = 0;

    /* Players' features have nothing to edit, and the names of the layers would speak of traps. */
    if (!features->len || mw_job_is_for_players(writer->job) ||
        !tiled_allows_object_layers(writer->map))
        return;
    for (guint i = 0; i < features->len; i++) {
        JsonObject *feature = features->pdata[i];

        has_others |= tiled_kind_of(feature) == MW_FEATURE_OTHER;
        weight += json_object_get_size(feature) +
                  3 * mw_json_length(mw_json_peek_array(feature, "rects")) +
                  mw_json_length(mw_json_peek_array(feature, "points"));
    }
    if (weight > MAX_WEIGHT) {
        mw_job_warn(writer->job, "there are too many features for object layers, so they are kept "
                                 "in the map's property " TILED_NOTES);
        return;
    }

    JsonObject *ids = mw_json_add_object(notes, TILED_FEATURE_IDS);

    json_object_remove_member(notes, "features");
    json_object_set_int_member(ids, "firstLayer", mw_json_peek_int(header, "nextlayerid", 1));
    json_object_set_int_member(ids, "firstObject", object_writer.next_id);
    add_layers(header, has_others, objects);
    for (guint i = 0; i < features->len; i++)
        add_feature(&object_writer, objects[tiled_kind_of(features->pdata[i])], features->pdata[i]);
    json_object_set_int_member(ids, "lastObject", object_writer.next_id - 1);
    json_object_set_int_member(header, "nextobjectid", object_writer.next_id);
}
