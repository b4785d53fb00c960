/* A three-way merge of features: the campaign's, the file's, and those that the file began with.
 * A file does not say where it began, so that is taken to be the known version most like it. */
#include "campaign/model/features.h"
#include "campaign/ops/edit.h"
#include "revise.h"

typedef struct {
    MwCampaign *campaign;
    const char *node;
    JsonArray *warnings;
    /* Features by id. */
    GHashTable *base, *file;
} FeatureMerge;

static GHashTable *
index_version(JsonObject *version)
{
    JsonArray *list = mw_json_peek_array(version, "features");
    GHashTable *by_id = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonObject *feature = json_array_get_object_element(list, i);

        if (mw_feature_id(feature))
            g_hash_table_insert(by_id, (gpointer)mw_feature_id(feature), feature);
    }
    return by_id;
}

/* Returns how many edits would make the file of a version. */
static guint
measure_distance(JsonObject *version, const GPtrArray *file, JsonObject *record)
{
    g_autoptr(GHashTable) base = index_version(version);
    guint distance = !mw_members_equal(version, record, "story");

    for (guint i = 0; i < file->len; i++) {
        const MwSlot *slot = file->pdata[i];

        distance += !mw_records_equal(g_hash_table_lookup(base, slot->key.name), slot->record);
        g_hash_table_remove(base, slot->key.name);
    }
    return distance + g_hash_table_size(base);
}

/* Of two that are as near, the one with fewer features removes fewer. Returns NULL for none. */
static JsonObject *
find_base(const GPtrArray *versions, const GPtrArray *file, JsonObject *record)
{
    JsonObject *base = NULL;
    guint64 least = G_MAXUINT64;

    for (guint i = 0; i < versions->len; i++) {
        guint64 rank = (guint64)measure_distance(versions->pdata[i], file, record) << 32 |
                       mw_json_length(mw_json_peek_array(versions->pdata[i], "features"));

        if (rank < least) {
            least = rank;
            base = versions->pdata[i];
        }
    }
    return base;
}

/* If both sides have changed a field, the file wins; but a text keeps both. */
static void
merge_field(const FeatureMerge *merge, JsonObject *into, JsonObject *base, JsonObject *file,
            const char *field, const char *subject)
{
    if (mw_members_equal(base, file, field))
        return;

    gboolean is_text =
        g_str_equal(field, "text") || g_str_equal(field, "note") || g_str_equal(field, "story");
    g_autofree char *both =
        is_text ? mw_merge_text(mw_json_peek_string(into, field), mw_json_peek_string(base, field),
                                mw_json_peek_string(file, field), field, subject, merge->warnings)
                : NULL;

    if (both)
        json_object_set_string_member(into, field, both);
    else if (mw_json_member(file, field))
        mw_json_copy_member(into, file, field);
    else
        json_object_remove_member(into, field);
}

static void
warn(const FeatureMerge *merge, const char *id, guint count, const char *what)
{
    g_autofree char *more = count > 1 ? g_strdup_printf(" and %u more", count - 1) : NULL;
    g_autofree char *text = g_strdup_printf("feature \"%s\"%s: %s", id, more ? more : "", what);

    if (count)
        json_array_add_string_element(merge->warnings, text);
}

static void
take_feature(const FeatureMerge *merge, JsonObject *file)
{
    const char *id = mw_feature_id(file);
    JsonObject *base = g_hash_table_lookup(merge->base, id);

    if (mw_records_equal(base, file))
        return;

    g_autoptr(JsonObject) current = mw_campaign_get_feature(merge->campaign, merge->node, id);

    if (base && !current) {
        warn(merge, id, 1, "changed in the file, but gone from this map since, and stays so");
        return;
    }

    g_autofree char *subject = g_strdup_printf("feature \"%s\"", id);
    g_autoptr(JsonObject) merged = mw_json_clone(current);
    g_autoptr(GList) given = json_object_get_members(file);
    g_autoptr(GList) former = base ? json_object_get_members(base) : NULL;

    for (GList *field = given; field; field = field->next)
        merge_field(merge, merged, base, file, field->data, subject);
    for (GList *field = former; field; field = field->next)
        if (!mw_json_member(file, field->data))
            merge_field(merge, merged, base, file, field->data, subject);

    g_autoptr(JsonObject) checked = mw_feature_check(merged, NULL);

    if (!checked)
        warn(merge, id, 1, "its two versions cannot be merged, so the file's was taken");
    if (!mw_records_equal(checked ? checked : file, current))
        mw_campaign_put_feature(merge->campaign, merge->node, checked ? checked : file);
}

/* A file with no features at all may have been through a format that has no place for them. */
static void
remove_deleted(const FeatureMerge *merge)
{
    g_autoptr(GPtrArray) features = mw_campaign_list_features(merge->campaign, merge->node);
    const char *first = "";
    guint kept = 0;

    for (guint i = 0; i < features->len; i++) {
        const char *id = mw_feature_id(features->pdata[i]);

        if (g_hash_table_contains(merge->file, id))
            continue;
        if (g_hash_table_size(merge->file) &&
            mw_records_equal(g_hash_table_lookup(merge->base, id), features->pdata[i]))
            mw_campaign_remove_feature(merge->campaign, merge->node, id);
        else if (!kept++)
            first = id;
    }
    warn(merge, first, kept,
         g_hash_table_size(merge->file)
             ? "not in the file, but kept, as added or changed in the campaign"
             : "kept, as the file has no features at all");
}

static void
merge_story(const FeatureMerge *merge, JsonObject *base, JsonObject *file)
{
    MwKey key = MW_KEY(NODES, merge->node, "");
    JsonObject *record = mw_json_clone(mw_campaign_get(merge->campaign, key));

    if (mw_json_member(file, "story") || g_hash_table_size(merge->file))
        merge_field(merge, record, base, file, "story", "the map");
    mw_campaign_put(merge->campaign, key, record);
}

void
mw_revision_merge_features(const MwRevision *revision)
{
    const MwImport *import = revision->import;
    JsonObject *record = mw_campaign_get(import->nodes, MW_KEY(NODES, revision->source_id, ""));
    g_autoptr(GPtrArray) slots =
        mw_campaign_list(import->nodes, MW_TABLE_FEATURES, revision->source_id);
    JsonObject *version = find_base(import->versions, slots, record);
    g_autoptr(GHashTable) base = index_version(version);
    g_autoptr(GHashTable) file = g_hash_table_new(g_str_hash, g_str_equal);
    FeatureMerge merge = {revision->node->campaign, revision->node->id, import->warnings, base,
                          file};

    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];

        g_hash_table_insert(file, (gpointer)slot->key.name, slot->record);
        take_feature(&merge, slot->record);
    }
    remove_deleted(&merge);
    merge_story(&merge, version, record);
}
