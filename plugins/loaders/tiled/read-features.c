/* Makes features of their objects, whatever has been done to those in Tiled. */
#include "feature-layers.h"

#include <string.h>

/* Leaves room in an id for its number. */
#define MAX_STEM (MW_MAX_FEATURE_NAME - 8)

static gboolean
fail_at(const FeatureObject *each, gboolean name_feature, GError **error)
{
    const char *id = mw_feature_id((each->whole ? each->whole : each)->feature);

    if (name_feature && id && *id && strlen(id) <= MW_MAX_FEATURE_NAME)
        g_prefix_error(error, "feature \"%s\": ", id);
    if (each->id != G_MAXINT64)
        g_prefix_error(error, "object %" G_GINT64_FORMAT ": ", each->id);
    return mw_fail_in(error, "layer \"%s\": ", each->layer->name);
}

/* Features are written with rising ids, and Tiled gives a copy or a new object a higher one. */
static int
compare_ids(gconstpointer a, gconstpointer b)
{
    gint64 p = (*(const FeatureObject *const *)a)->id;
    gint64 q = (*(const FeatureObject *const *)b)->id;

    return (p > q) - (p < q);
}

/* Returns the new text of a part's reference, which is an object's id or a feature's; or NULL. */
static char *
find_whole(const FeatureObject *each)
{
    JsonNode *value = tiled_find_property(each->entry, TILED_PART_OF);
    const char *text = mw_json_to_string(value);
    gint64 id;

    if (value && mw_json_to_int(value, &id))
        return id ? g_strdup_printf("%" G_GINT64_FORMAT, id) : NULL;
    return text && *text ? g_strdup(text) : NULL;
}

static void
add_name(GHashTable *by_name, const char *name, FeatureObject *each)
{
    if (name && !g_hash_table_contains(by_name, name))
        g_hash_table_insert(by_name, g_strdup(name), each);
}

/* A part may name another part. This is union-find's search, with path compression. */
static FeatureObject *
root_of(FeatureObject *each)
{
    FeatureObject *root = each;

    while (root->whole)
        root = root->whole;
    while (each != root) {
        FeatureObject *next = each->whole;

        each->whole = root;
        each = next;
    }
    return root;
}

/* Joins parts to their wholes. Returns a new table of the objects by Tiled's ids and by ours. */
static GHashTable *
join_parts(const GPtrArray *found)
{
    GHashTable *by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < found->len; i++) {
        FeatureObject *each = found->pdata[i];
        g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, each->id);

        g_hash_table_insert(by_name, g_steal_pointer(&id), each);
        add_name(by_name, mw_json_to_string(tiled_find_id(each->entry)), each);
    }
    for (guint i = 0; i < found->len; i++) {
        FeatureObject *each = found->pdata[i];
        g_autofree char *name = find_whole(each);

        /* If the whole was deleted, the first of its parts takes its place. */
        add_name(by_name, name, each);

        FeatureObject *whole = name ? root_of(g_hash_table_lookup(by_name, name)) : each;
        MwFeatureKind kind = tiled_kind_named(each->kind);

        if (whole != each && g_str_equal(whole->kind, each->kind) &&
            (kind == MW_FEATURE_ROOM || kind == MW_FEATURE_OTHER))
            each->whole = whole;
    }
    return by_name;
}

/* The id is there from the start, so that an error can name it. */
static void
begin_feature(FeatureObject *whole)
{
    const char *id = mw_json_to_string(tiled_find_id(whole->entry));

    whole->feature = json_object_new();
    whole->references = json_object_new();
    json_object_set_string_member(whole->feature, "id", id ? id : "");
    json_object_set_string_member(whole->feature, "kind", whole->kind);
}

/* What is typed on any rect of a room counts, unless the room says otherwise. */
static gboolean
read_fields(const GPtrArray *found, GError **error)
{
    for (int wholes = 0; wholes < 2; wholes++) {
        for (guint i = 0; i < found->len; i++) {
            FeatureObject *each = found->pdata[i];
            FeatureObject *whole = root_of(each);

            if (!whole->feature)
                begin_feature(whole);
            if ((each == whole) == wholes &&
                !tiled_read_fields(each->entry, whole->feature, whole->references, error))
                return fail_at(each, TRUE, error);
        }
    }
    return TRUE;
}

/* Returns the new "-FLOOR" of the first id of the form "KIND-FLOOR-N". It keeps new ids apart from
 * those of the other floors. */
static char *
find_floor(const GPtrArray *wholes)
{
    for (guint i = 0; i < wholes->len; i++) {
        const FeatureObject *each = wholes->pdata[i];
        const char *id = mw_feature_id(each->feature);
        const char *floor = id && g_str_has_prefix(id, each->kind) ? id + strlen(each->kind) : "";
        const char *number = strrchr(floor, '-');

        if (*floor == '-' && number[1] && !number[1 + strspn(number + 1, "0123456789")])
            return g_strndup(floor, number - floor);
    }
    return g_strdup("");
}

static void
give_free_id(FeatureObject *each, const char *floor, GHashTable *taken, GHashTable *counts)
{
    g_autofree char *usual = g_strconcat(each->kind, floor, NULL);
    const char *stem = strlen(usual) > MAX_STEM ? "feature" : usual;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(counts, stem));
    g_autofree char *id = NULL;

    do {
        g_free(id);
        id = g_strdup_printf("%s-%u", stem, ++number);
    } while (g_hash_table_contains(taken, id));
    g_hash_table_insert(counts, g_strdup(stem), GUINT_TO_POINTER(number));
    json_object_set_string_member(each->feature, "id", id);
    g_hash_table_add(taken, g_steal_pointer(&id));
}

/* New objects and copies get ids of their own, and a copied room gets the next number. */
static void
give_ids(const MwMap *map, const GPtrArray *wholes)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    g_autofree char *floor = find_floor(wholes);
    gint64 last = 0;

    for (guint i = 0; i < map->features->len; i++)
        g_hash_table_add(taken, g_strdup(mw_feature_id(map->features->pdata[i])));
    for (guint i = 0; i < wholes->len; i++) {
        FeatureObject *each = wholes->pdata[i];
        const char *id = mw_feature_id(each->feature);
        gint64 number = CLAMP(mw_json_peek_int(each->feature, "number", 0), 0, G_MAXINT);

        if (mw_feature_kind(each->feature) != MW_FEATURE_ROOM)
            number = 0;
        last = MAX(last, number);
        if (!id || !*id || !g_hash_table_add(taken, g_strdup(id)))
            g_ptr_array_add(lacking, each);
        else if (number)
            g_hash_table_add(numbers, GINT_TO_POINTER(number));
    }
    for (guint i = 0; i < lacking->len; i++) {
        FeatureObject *each = lacking->pdata[i];

        give_free_id(each, floor, taken, counts);
        if (mw_feature_kind(each->feature) == MW_FEATURE_ROOM &&
            g_hash_table_contains(numbers,
                                  GINT_TO_POINTER(mw_json_peek_int(each->feature, "number", 0))))
            json_object_set_int_member(each->feature, "number", ++last);
    }
}

/* A door's key may be picked on the map, as a property of the type "object". */
static gboolean
resolve_references(FeatureObject *each, GHashTable *by_name, GError **error)
{
    g_autoptr(GList) names = json_object_get_members(each->references);

    for (GList *name = names; name; name = name->next) {
        gint64 number = mw_json_peek_int(each->references, name->data, 0);
        g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, number);
        FeatureObject *target = g_hash_table_lookup(by_name, id);

        if (g_str_equal(name->data, "id") || g_str_equal(name->data, "kind"))
            return mw_json_mismatch(error, name->data, mw_json_member(each->references, name->data),
                                    "text, and not an object");
        if (target)
            json_object_set_string_member(each->feature, name->data,
                                          mw_feature_id(root_of(target)->feature));
        else if (number)
            mw_json_copy_member(each->feature, each->references, name->data);
    }
    return TRUE;
}

static gboolean
read_places(const GPtrArray *found, const Projection *projection, GError **error)
{
    ShapeReader shapes = {*projection};

    for (guint i = 0; i < found->len; i++) {
        FeatureObject *each = found->pdata[i];
        JsonObject *feature = root_of(each)->feature;
        JsonNode *no_place = tiled_find_property(each->entry, TILED_NO_PLACE);
        gboolean nowhere = FALSE;

        shapes.offset = each->offset;
        if (no_place)
            mw_json_to_bool(no_place, &nowhere);
        if (!nowhere && !tiled_read_place(&shapes, each->object, feature, error))
            return fail_at(each, TRUE, error);
    }
    return TRUE;
}

void
tiled_release_object_ids(JsonObject *header, gint64 first)
{
    if (first > 1)
        json_object_set_int_member(header, "nextobjectid", MIN(first, G_MAXINT));
    else if (first == 1)
        json_object_remove_member(header, "nextobjectid");
}

gboolean
tiled_read_features(MwMap *map, JsonObject *header, JsonObject *ids, GError **error)
{
    Projection projection = tiled_projection(map, header);
    g_autoptr(GPtrArray) found = tiled_find_features(map, &projection, ids);
    g_autoptr(GPtrArray) wholes = g_ptr_array_new();

    g_ptr_array_sort(found, compare_ids);

    g_autoptr(GHashTable) by_name = join_parts(found);

    for (guint i = 0; i < found->len; i++)
        if (!((const FeatureObject *)found->pdata[i])->whole)
            g_ptr_array_add(wholes, found->pdata[i]);
    if (wholes->len > MW_MAX_FEATURES)
        return mw_fail(error, MW_ERROR_LIMIT, "the map has more than %d features", MW_MAX_FEATURES);
    if (!read_fields(found, error))
        return FALSE;
    give_ids(map, wholes);
    if (!read_places(found, &projection, error))
        return FALSE;
    for (guint i = 0; i < wholes->len; i++) {
        FeatureObject *each = wholes->pdata[i];

        if (!resolve_references(each, by_name, error))
            return fail_at(each, TRUE, error);
        if (!mw_map_put_feature(map, each->feature, error))
            return fail_at(each, FALSE, error);
    }
    tiled_remove_features(map, found);
    tiled_release_object_ids(header, mw_json_peek_int(ids, "firstObject", 0));
    return TRUE;
}
