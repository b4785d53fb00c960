/* Tells the objects that stand for features from a map's own, and takes them out of it. */
#include "feature-layers.h"

/* What a layer says of its objects. */
typedef struct {
    /* It has our property, so any class is a kind. */
    gboolean marked;
    /* It was added to a map that had features, so the known classes are kinds. */
    gboolean added;
    /* That of an object without a class. */
    MwFeatureKind kind;
} LayerRole;

static const char *
find_mark(const MwLayer *layer)
{
    const char *mark = mw_json_to_string(mw_properties_get(layer->properties, TILED_NOTES));

    return mark && (tiled_kind_named(mark) || g_ascii_strcasecmp(mark, TILED_ANY_FEATURES) == 0)
               ? mark
               : NULL;
}

static LayerRole
role_of(const MwLayer *layer, JsonObject *ids)
{
    const char *mark = find_mark(layer);
    gboolean added = ids && (!layer->id || layer->id >= mw_json_peek_int(ids, "firstLayer", 0));
    MwFeatureKind kind = tiled_kind_named(mark);

    return (LayerRole){mark != NULL, added,
                       !kind && (mark || added) ? tiled_kind_named(layer->name) : kind};
}

/* Returns the kind, which is static or the entry's own, of an object; NULL if it is no feature. */
static const char *
kind_of(const MwObject *object, JsonObject *entry, LayerRole role, JsonObject *ids)
{
    const char *class = mw_json_peek_string(entry, "type");
    gint64 id = mw_json_peek_int(entry, "id", -1);
    /* One of ours may have been moved to any layer. */
    gboolean ours =
        role.marked || (id >= mw_json_peek_int(ids, "firstObject", G_MAXINT64) &&
                        id <= mw_json_peek_int(ids, "lastObject", 0) && tiled_find_id(entry));

    if (mw_json_member(entry, "text") || !(ours || role.added))
        return NULL;
    if (tiled_kind_named(class))
        return mw_feature_kind_name(tiled_kind_named(class));
    if (class && *class)
        return ours && !object->cell ? class : NULL;
    return mw_feature_kind_name(role.kind);
}

/* Returns a new set of the groups that hold tiles. Their offsets move the map as a whole. */
static GHashTable *
find_tile_groups(const MwMap *map)
{
    GHashTable *groups = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < map->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];

        for (MwLayer *group = layer->parent; layer->kind == MW_LAYER_TILES && group;
             group = group->parent)
            g_hash_table_add(groups, group);
    }
    return groups;
}

static MwVertex
offset_from_tiles(const Projection *projection, const MwLayer *layer, GHashTable *tile_groups)
{
    MwVertex sum = {0};

    for (; layer && !g_hash_table_contains(tile_groups, layer); layer = layer->parent) {
        MwVertex offset = tiled_layer_offset(projection, layer);

        sum = (MwVertex){sum.x + offset.x, sum.y + offset.y};
    }
    return sum;
}

static void
feature_object_free(gpointer data)
{
    FeatureObject *each = data;

    g_free(each->kind);
    g_clear_pointer(&each->feature, json_object_unref);
    g_clear_pointer(&each->references, json_object_unref);
    g_free(each);
}

GPtrArray *
tiled_find_features(const MwMap *map, const Projection *projection, JsonObject *ids)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(feature_object_free);
    g_autoptr(GHashTable) tile_groups = find_tile_groups(map);

    for (guint i = 0; i < map->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];
        LayerRole role = role_of(layer, ids);
        MwVertex offset = offset_from_tiles(projection, layer, tile_groups);

        for (guint j = 0; j < layer->objects->len; j++) {
            MwObject *object = layer->objects->pdata[j];
            JsonObject *entry = mw_json_peek_object(object->carried, TILED_FAMILY);
            const char *kind = kind_of(object, entry, role, ids);
            gint64 id = mw_json_peek_int(entry, "id", 0);
            FeatureObject each = {object, layer,         entry, id > 0 ? id : G_MAXINT64,
                                  offset, g_strdup(kind)};

            if (kind)
                g_ptr_array_add(found, g_memdup2(&each, sizeof each));
        }
    }
    return found;
}

/* A tile object is art as well, so it stays, without what made it a feature. */
static void
keep_art(const FeatureObject *each)
{
    g_clear_pointer(&each->object->stated, json_object_unref);
    if (!each->entry)
        return;
    json_object_set_string_member(each->entry, "type", "");
    json_object_remove_member(each->entry, "properties");
    json_object_remove_member(each->entry, "template");
}

/* Removes the items that are in `doomed`, in linear time. */
static void
remove_all(GPtrArray *items, GHashTable *doomed)
{
    guint kept = 0;

    for (guint i = 0; i < items->len; i++) {
        gpointer item = items->pdata[i];

        if (g_hash_table_contains(doomed, item))
            continue;
        items->pdata[i] = items->pdata[kept];
        items->pdata[kept++] = item;
    }
    g_ptr_array_set_size(items, (int)kept);
}

void
tiled_remove_features(MwMap *map, const GPtrArray *found)
{
    g_autoptr(GHashTable) doomed = g_hash_table_new(NULL, NULL);
    /* The layers that lose something, and the groups that keep something. */
    g_autoptr(GHashTable) thinned = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < found->len; i++) {
        const FeatureObject *each = found->pdata[i];

        if (each->object->cell)
            keep_art(each);
        else
            g_hash_table_add(doomed, each->object);
        g_hash_table_add(thinned, each->layer);
    }
    /* Backwards, since a group's layers follow it. */
    for (guint i = map->layers->len; i-- > 0;) {
        MwLayer *layer = map->layers->pdata[i];
        gboolean marked =
            (layer->kind == MW_LAYER_OBJECTS || layer->kind == MW_LAYER_GROUP) && find_mark(layer);

        remove_all(layer->objects, doomed);
        if (marked)
            mw_properties_remove(layer->properties, TILED_NOTES);

        gboolean goes = (marked || g_hash_table_contains(thinned, layer)) && !layer->objects->len &&
                        !layer->properties->len && !g_hash_table_contains(needed, layer);

        g_hash_table_add(goes ? thinned : needed, layer->parent);
        if (goes)
            g_hash_table_add(doomed, layer);
    }
    remove_all(map->layers, doomed);
}
