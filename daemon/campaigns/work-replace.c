/* Generating a node anew: what it was made with, and what of the user's would go. */
#include "node-edits.h"
#include "work.h"

/* How many of the maps inside are named. */
#define NAMED_MAPS 3

static void
add_phrase(JsonArray *phrases, gint64 count, const char *noun, const char *rest)
{
    g_autofree char *phrase =
        g_strdup_printf("%" G_GINT64_FORMAT " %s%s%s", count, noun, count == 1 ? "" : "s", rest);

    if (count)
        json_array_add_string_element(phrases, phrase);
}

/* Returns a new text such as " inside it (Inn, Smithy, Temple, ...)". Children come first. */
static char *
name_maps_inside(const MwNode *node, const GPtrArray *below)
{
    GString *text = g_string_new(" inside it (");
    guint named = 0;

    for (guint i = 0; i < below->len && named < NAMED_MAPS; i++) {
        JsonObject *record = ((const MwSlot *)below->pdata[i])->record;

        if (g_strcmp0(mw_json_peek_string(record, "parent"), node->id) == 0)
            g_string_append_printf(text, "%s%s", named++ ? ", " : "",
                                   mw_json_peek_string(record, "name"));
    }
    return g_string_free(g_string_append(text, named < below->len ? " and more)" : ")"), FALSE);
}

static JsonObject *
describe_losses(const MwNode *node, NodeEdits edits)
{
    g_autoptr(GPtrArray) below = mw_campaign_descendants(node->campaign, node->id);
    g_autofree char *inside = name_maps_inside(node, below);
    JsonObject *losses = json_object_new();

    json_object_set_int_member(losses, "cells", edits.cells);
    json_object_set_int_member(losses, "notes", edits.notes);
    json_object_set_int_member(losses, "features", edits.features);
    json_object_set_boolean_member(losses, "story", edits.story);
    json_object_set_int_member(losses, "links", edits.links);
    json_object_set_int_member(losses, "explored", edits.explored);
    json_object_set_int_member(losses, "maps", below->len);

    JsonArray *phrases = mw_json_add_array(losses, "phrases");

    if (edits.traced)
        add_phrase(phrases, edits.cells, "hand-painted cell", "");
    else
        add_phrase(phrases, edits.cells, "cell", ", with whatever was painted by hand");
    add_phrase(phrases, edits.notes, "note", "");
    add_phrase(phrases, edits.features, edits.traced ? "hand-edited feature" : "feature", "");
    if (edits.story)
        json_array_add_string_element(phrases, "the story");
    add_phrase(phrases, edits.links, "cell", " linked to other maps");
    add_phrase(phrases, edits.explored, "cell", " revealed to the players");
    add_phrase(phrases, below->len, "map", inside);
    return losses;
}

JsonObject *
node_list_losses(Store *store, const MwNode *node)
{
    return describe_losses(node, node_edits_find(store, node));
}

/* Returns a new {archetype, size, depth, options, optionsFile}, with those that the node has. */
static JsonObject *
describe_recipe(const MwNode *node, NodeEdits edits)
{
    static const char *const kept[] = {"archetype", "size", "depth", "optionsFile"};
    JsonObject *origin = mw_json_peek_object(node->record, "origin");
    JsonObject *options = mw_json_clone(mw_json_peek_object(origin, "options"));
    JsonObject *recipe = json_object_new();
    g_autofree char *size = g_strdup_printf("%dx%d", MIN(node->bounds.width, MW_MAX_GENERATED_SIDE),
                                            MIN(node->bounds.height, MW_MAX_GENERATED_SIDE));

    for (guint i = 0; i < G_N_ELEMENTS(kept); i++)
        mw_json_copy_member(recipe, origin, kept[i]);
    if (!origin || edits.resized)
        json_object_set_string_member(recipe, "size", size);
    /* The parent's land is surveyed anew. */
    if (mw_node_parent(node)) {
        json_object_remove_member(options, "guide");
        json_object_remove_member(options, "guideBiomes");
        json_object_remove_member(options, "guideFeatures");
    }
    json_object_set_object_member(recipe, "options", options);
    return recipe;
}

gboolean
work_get_node_edits(Task *task, GError **error)
{
    const MwNode *node =
        mw_campaign_find_node(task->campaign, mw_json_peek_string(task->params, "node"), error);

    if (!node)
        return FALSE;

    NodeEdits edits = node_edits_find(task->store, node);
    g_autoptr(JsonObject) recipe = describe_recipe(node, edits);
    g_autoptr(JsonObject) losses = describe_losses(node, edits);

    mw_json_append_object(task_add(task, "recipe"), recipe);
    mw_json_append_object(task_add(task, "losses"), losses);
    return TRUE;
}

/* Options are taken whole or not at all, since two plans or two configs do not mix. */
void
task_add_own_recipe(Task *task, const MwNode *node)
{
    JsonObject *origin = mw_json_peek_object(node->record, "origin");
    gboolean has_options =
        mw_json_member(task->params, "options") || mw_json_member(task->params, "optionsFile");

    /* A request with a size is a whole recipe. A sub-map gets its own in mw_campaign_survey(). */
    if (mw_json_member(task->params, "size") || mw_json_peek_bool(origin, "nested", FALSE) ||
        g_strcmp0(mw_json_peek_string(origin, "archetype"),
                  mw_json_peek_string(task->params, "archetype")) != 0)
        return;

    g_autoptr(JsonObject) recipe = describe_recipe(node, node_edits_find(task->store, node));

    if (mw_json_member(recipe, "size"))
        mw_json_append(task_add(task, "size"), mw_json_member(recipe, "size"));
    if (!has_options && !mw_json_member(recipe, "optionsFile"))
        mw_json_append(task_add(task, "options"), mw_json_member(recipe, "options"));
}
