/* Keeps features' ids unique among the floors of a place, so that a door can name a key on any of
 * them. Whatever was there before the change keeps its id. */
#include "campaign/model/features.h"
#include "invariants.h"

/* Leaves room for a dash and a number. */
#define STEM_CHARACTERS (MW_MAX_FEATURE_NAME - 8)

typedef struct {
    const char *floor;
    JsonObject *feature;
    gboolean is_newcomer;
} PlacedFeature;

typedef struct {
    MwCampaign *campaign;
    /* Of PlacedFeature. */
    GArray *features;
    /* By id: the PlacedFeature that keeps it. */
    GHashTable *holders;
    /* The new id for "FLOOR\tID", and for the plain id if a newcomer's key could mean no other. */
    GHashTable *new_ids;
} Place;

/* Returns whether the change has made a node, moved it or changed its kind. */
static gboolean
has_moved(const MwCampaign *campaign, const char *id)
{
    JsonObject *before = mw_campaign_get_before(campaign, MW_KEY(NODES, id, ""));
    JsonObject *after = mw_campaign_get(campaign, MW_KEY(NODES, id, ""));

    return after &&
           (!mw_members_equal(before, after, "parent") || !mw_members_equal(before, after, "kind"));
}

/* Returns a new set of the ids of those of a node's creatures that are older than the change. */
static GHashTable *
find_old_creatures(MwCampaign *campaign, const char *node)
{
    g_autoptr(GList) markers = g_hash_table_get_keys(mw_campaign_features(campaign, node)->markers);
    GHashTable *ids = g_hash_table_new(g_str_hash, g_str_equal);

    for (GList *marker = markers; marker; marker = marker->next) {
        JsonObject *before = mw_campaign_get_before(campaign, MW_KEY(MARKERS, marker->data, ""));

        if (mw_marker_feature_node(before))
            g_hash_table_add(ids, (gpointer)mw_feature_id(mw_json_peek_object(before, "feature")));
    }
    return ids;
}

static void
add_floor(const Place *place, const char *floor, const char *top)
{
    MwCampaign *campaign = place->campaign;
    g_autoptr(GPtrArray) features = mw_campaign_list_features(campaign, floor);
    g_autoptr(GHashTable) creatures = find_old_creatures(campaign, floor);
    gboolean moved = FALSE;

    for (const char *id = floor; !g_str_equal(id, top); id = mw_campaign_parent(campaign, id))
        moved |= has_moved(campaign, id);
    for (guint i = 0; i < features->len; i++) {
        const char *id = mw_feature_id(features->pdata[i]);
        gboolean was_there = g_hash_table_contains(creatures, id) ||
                             mw_campaign_get_before(campaign, MW_KEY(FEATURES, floor, id));
        PlacedFeature placed = {floor, json_object_ref(features->pdata[i]), moved || !was_there};

        g_array_append_val(place->features, placed);
    }
}

static void
rename_feature(const Place *place, const PlacedFeature *placed, const PlacedFeature *holder)
{
    const char *id = mw_feature_id(placed->feature);
    g_autofree char *stem = g_utf8_substring(id, 0, MIN(g_utf8_strlen(id, -1), STEM_CHARACTERS));
    char *new_id = NULL;

    for (guint number = 2; !new_id || g_hash_table_contains(place->holders, new_id); number++) {
        g_free(new_id);
        new_id = g_strdup_printf("%s-%u", stem, number);
    }
    mw_campaign_rename_feature(place->campaign, placed->floor, id, new_id);
    g_hash_table_insert(place->holders, new_id, (gpointer)placed);
    g_hash_table_insert(place->new_ids, g_strjoin("\t", placed->floor, id, NULL), new_id);
    if (placed->is_newcomer && !holder->is_newcomer && !g_hash_table_contains(place->new_ids, id))
        g_hash_table_insert(place->new_ids, g_strdup(id), new_id);
}

/* Returns the id that a feature of a floor has been given, or NULL. */
static const char *
find_new_id(const Place *place, const char *floor, const char *id)
{
    g_autofree char *key = g_strjoin("\t", floor, id, NULL);

    return g_hash_table_lookup(place->new_ids, key);
}

/* A door means the key on its own floor, or else the one that it came with. */
static void
follow_key(const Place *place, const PlacedFeature *door)
{
    const char *key = mw_json_peek_string(door->feature, "key");
    const PlacedFeature *holder = key ? g_hash_table_lookup(place->holders, key) : NULL;

    if (!holder || mw_feature_kind(door->feature) != MW_FEATURE_DOOR ||
        holder->floor == door->floor)
        return;

    const char *id = mw_feature_id(door->feature);
    const char *new_id = find_new_id(place, door->floor, id);
    const char *new_key = find_new_id(place, door->floor, key);

    if (!new_key && door->is_newcomer)
        new_key = g_hash_table_lookup(place->new_ids, key);
    if (new_key)
        mw_campaign_put_member(place->campaign, MW_KEY(FEATURES, door->floor, new_id ? new_id : id),
                               "key", mw_json_string(new_key));
}

static void
placed_feature_clear(gpointer data)
{
    json_object_unref(((PlacedFeature *)data)->feature);
}

static void
warn(const Place *place, const PlacedFeature *first, guint count, JsonArray *warnings)
{
    const char *id = mw_feature_id(first->feature);
    g_autofree char *more =
        count > 1 ? g_strdup_printf(", and %u more were renamed", count - 1) : NULL;
    g_autofree char *text =
        g_strdup_printf("another floor has a feature \"%s\", so that of \"%s\" is now \"%s\"%s", id,
                        mw_node_text(mw_campaign_node(place->campaign, first->floor), "name"),
                        find_new_id(place, first->floor, id), more ? more : "");

    json_array_add_string_element(warnings, text);
}

static void
separate_ids(MwCampaign *campaign, const GPtrArray *floors, JsonArray *warnings)
{
    g_autoptr(GArray) features = g_array_new(FALSE, FALSE, sizeof(PlacedFeature));
    g_autoptr(GHashTable) holders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) new_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) clashing = g_ptr_array_new();
    Place place = {campaign, features, holders, new_ids};

    g_array_set_clear_func(features, placed_feature_clear);
    for (guint i = 0; i < floors->len; i++)
        add_floor(&place, floors->pdata[i], floors->pdata[0]);
    for (gboolean newcomers = FALSE; newcomers <= TRUE; newcomers++) {
        for (guint i = 0; i < features->len; i++) {
            PlacedFeature *placed = &g_array_index(features, PlacedFeature, i);

            if (placed->is_newcomer != newcomers)
                continue;
            if (g_hash_table_contains(holders, mw_feature_id(placed->feature)))
                g_ptr_array_add(clashing, placed);
            else
                g_hash_table_insert(holders, g_strdup(mw_feature_id(placed->feature)), placed);
        }
    }
    for (guint i = 0; i < clashing->len; i++) {
        const PlacedFeature *placed = clashing->pdata[i];

        rename_feature(&place, placed,
                       g_hash_table_lookup(holders, mw_feature_id(placed->feature)));
    }
    for (guint i = 0; clashing->len && i < features->len; i++)
        follow_key(&place, &g_array_index(features, PlacedFeature, i));
    if (clashing->len && warnings)
        warn(&place, clashing->pdata[0], clashing->len, warnings);
}

static gboolean
is_on_another_floor(MwCampaign *campaign, const char *node, const char *id)
{
    const GPtrArray *floors = mw_campaign_floors(campaign, node);

    for (guint i = 0; i < floors->len; i++) {
        g_autoptr(JsonObject) other = g_str_equal(floors->pdata[i], node)
                                          ? NULL
                                          : mw_campaign_get_feature(campaign, floors->pdata[i], id);

        if (other)
            return TRUE;
    }
    return FALSE;
}

/* Returns the id of the node whose feature or creature a slot holds, or NULL. */
static const char *
find_owner(const MwSlot *slot)
{
    if (slot->key.table == MW_TABLE_MARKERS)
        return mw_marker_feature_node(slot->record);
    return slot->key.table == MW_TABLE_FEATURES && slot->record ? slot->key.scope : NULL;
}

static gboolean
may_clash(const MwSlot *slot)
{
    const char *node = find_owner(slot);
    JsonObject *feature = slot->key.table == MW_TABLE_MARKERS
                              ? mw_json_peek_object(slot->record, "feature")
                              : slot->record;

    return node ? is_on_another_floor(slot->campaign, node, mw_feature_id(feature))
                : has_moved(slot->campaign, slot->key.scope);
}

gboolean
mw_campaign_finish_change(MwCampaign *campaign, JsonArray *warnings, GError **error)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);

    for (guint i = 0, count = campaign->touched->len; i < count; i++) {
        const MwSlot *slot = campaign->touched->pdata[i];
        const char *node = slot->key.table == MW_TABLE_NODES ? slot->key.scope : find_owner(slot);
        const GPtrArray *floors = node ? mw_campaign_floors(campaign, node) : NULL;

        if (!floors)
            continue;
        if (!mw_campaign_check_feature_limits(campaign, node, error))
            return FALSE;
        if (floors->len > 1 && !g_hash_table_contains(done, floors) && may_clash(slot)) {
            g_hash_table_add(done, (gpointer)floors);
            separate_ids(campaign, floors, warnings);
        }
    }
    return TRUE;
}
