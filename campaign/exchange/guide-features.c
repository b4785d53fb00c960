#include "guide-features.h"
#include "campaign/model/doors.h"
#include "campaign/model/features.h"

#include <mapwright/plugin.h>
#include <math.h>

#define MOST_PLACES 1000
#define MOST_FEATURES 1200
#define MOST_POINTS 9
#define MOST_SAMPLES 400
/* A label is taken over if so many of its samples, which are about a cell apart, lie in a row. */
#define LEAST_SAMPLES 2

static void
copy_members(JsonObject *into, JsonObject *from, const char *const *names)
{
    for (; *names; names++)
        mw_json_copy_member(into, from, *names);
}

/* The marker tiles say what stands there, so one that was painted comes along, without a name. */
static void
add_places(JsonArray *list, const MwBlock *block, const MwNodeLayer *layer)
{
    int stride = mw_guide_stride(block->box);
    g_auto(MwGridIter) it = mw_grid_iter(layer->paint->cells);

    while (mw_grid_next(&it) && json_array_get_length(list) < MOST_PLACES) {
        MwPoint at = {it.x, it.y};

        if (!mw_rect_contains(block->box, at) || !mw_block_has(block, at))
            continue;

        const MwCatalogTile *tile =
            mw_catalog_find(mw_campaign_name(block->parent->campaign, it.cell));

        if (g_strcmp0(mw_json_to_string(mw_catalog_fact(tile, "group")), "places") != 0)
            continue;

        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "kind", "place");
        json_object_set_string_member(entry, "type", tile->name);
        mw_json_set_point(
            entry, (MwPoint){(at.x - block->box.x) / stride, (at.y - block->box.y) / stride});
        copy_members(entry, mw_node_feature_at(block->parent, at, MW_FEATURE_PLACE),
                     (const char *const[]){"name", "text", "realm", "capital", "secret", NULL});
    }
}

/* Returns new points along a label's line, about a cell apart. */
static GArray *
sample_line(JsonObject *label)
{
    g_autoptr(GArray) points = mw_feature_points(label);
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(MwVertex));

    for (guint i = 0; i + 1 < points->len; i++) {
        MwVertex from = g_array_index(points, MwVertex, i);
        MwVertex to = g_array_index(points, MwVertex, i + 1);
        double length = MAX(fabs(to.x - from.x), fabs(to.y - from.y));
        int steps = 1 + (int)MIN(length, (double)MOST_SAMPLES / points->len);

        for (int k = i ? 1 : 0; k <= steps; k++) {
            MwVertex at = {from.x + (to.x - from.x) * k / steps,
                           from.y + (to.y - from.y) * k / steps};

            g_array_append_val(samples, at);
        }
    }
    return samples;
}

/* Adds the longest stretch of a label that lies in the block, if any does. */
static void
add_cropped(JsonArray *list, const MwBlock *block, JsonObject *label, gboolean with_text)
{
    g_autoptr(GArray) samples = sample_line(label);
    const MwVertex *all = (const MwVertex *)samples->data;
    int stride = mw_guide_stride(block->box);
    guint longest = 0;
    guint end = 0;

    for (guint i = 0, run = 0; i < samples->len; i++) {
        MwPoint at = {(int)floor(all[i].x), (int)floor(all[i].y)};

        run = mw_rect_contains(block->box, at) && mw_block_has(block, at) ? run + 1 : 0;
        end = run > longest ? i + 1 : end;
        longest = MAX(longest, run);
    }
    if (longest < LEAST_SAMPLES)
        return;

    JsonObject *entry = mw_json_push_object(list);
    guint count = MIN(longest, MOST_POINTS);

    copy_members(entry, label,
                 (const char *const[]){"kind", "type", "name", with_text ? "text" : NULL, NULL});
    for (guint i = 0; i < count; i++) {
        MwVertex at = all[end - longest + i * (longest - 1) / (count - 1)];

        mw_feature_add_point(entry, (MwVertex){floor(16 * (at.x - block->box.x) / stride) / 16,
                                               floor(16 * (at.y - block->box.y) / stride) / 16});
    }
}

static guint
count_words(const char *row)
{
    guint count = 1;

    for (; row && *row; row++)
        count += *row == ' ';
    return count;
}

static gboolean
have_same_size(JsonArray *a, JsonArray *b)
{
    return mw_json_length(a) && mw_json_length(a) == mw_json_length(b) &&
           count_words(mw_json_to_string(json_array_get_element(a, 0))) ==
               count_words(mw_json_to_string(json_array_get_element(b, 0)));
}

/* Returns the entry of `list`, which may be NULL, that has the label's name and a line; or NULL. */
static JsonObject *
find_namesake(JsonArray *list, JsonObject *label)
{
    for (guint i = 0; i < MIN(mw_json_length(list), MOST_FEATURES); i++) {
        JsonNode *node = json_array_get_element(list, i);
        JsonObject *entry = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;

        if (mw_json_member(entry, "points") &&
            mw_feature_says(entry, "name", mw_json_peek_string(label, "name")))
            return entry;
    }
    return NULL;
}

void
mw_block_add_guide_features(const MwBlock *block, JsonObject *before, JsonObject *place)
{
    const MwNode *node = block->parent;
    g_autoptr(GPtrArray) features = mw_campaign_list_features(node->campaign, node->id);
    JsonArray *list = mw_json_add_array(place, "guideFeatures");
    /* The world knew how far each forest and sea reached, and a label's line does not say. */
    JsonArray *known =
        have_same_size(mw_json_peek_array(before, "guide"), mw_json_peek_array(place, "guide"))
            ? mw_json_peek_array(before, "guideFeatures")
            : NULL;

    for (guint i = 1; i < node->layers->len; i++)
        if (mw_node_layer(node, i)->shown)
            add_places(list, block, mw_node_layer(node, i));
    for (guint i = 0; i < features->len && json_array_get_length(list) < MOST_FEATURES; i++) {
        JsonObject *label = features->pdata[i];

        if (mw_feature_kind(label) != MW_FEATURE_LABEL || !mw_json_peek_string(label, "name") ||
            !mw_json_peek_string(label, "type") || mw_json_peek_bool(label, "secret", FALSE))
            continue;

        JsonObject *namesake = find_namesake(known, label);

        if (namesake)
            json_array_add_object_element(list, json_object_ref(namesake));
        else
            add_cropped(list, block, label, before != NULL);
    }
}
