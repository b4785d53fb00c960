/* What belongs to no one node: the party, the clock, the markers and the entry memory. */
#include "builder.h"

typedef struct {
    const char *list, *kind;
    /* The members that hold its name, and what players and the GM may read; or NULL. */
    const char *name, *text, *note;
} MarkerList;

static const MarkerList marker_lists[] = {
    {"characters", "character", "name"},
    {"creatures", "creature", "name", .note = "notes"},
    {"handouts", "handout", "title", .text = "body"},
};

/* Returns a new {node, x, y} for the nodeId and tileId of `rest`, which it takes; or NULL. */
static JsonObject *
take_place(Builder *builder, JsonObject *rest)
{
    const MwNode *node = mw_campaign_node(builder->campaign, mw_json_peek_string(rest, "nodeId"));
    const char *tile = mw_json_peek_string(rest, "tileId");
    MwPoint at;

    if (!node || !tile || !mw_cell_parse(tile, &at) || !mw_rect_contains(node->bounds, at))
        return NULL;
    json_object_remove_member(rest, "nodeId");
    json_object_remove_member(rest, "tileId");
    return mw_record_new_place(node->id, at);
}

static void
read_party(Builder *builder, JsonObject *root)
{
    JsonObject *given = mw_json_peek_object(root, "party");
    JsonObject *place = take_place(builder, given);
    MwNode *node = mw_campaign_node(builder->campaign, mw_json_peek_string(given, "nodeId"));

    if (!place && given)
        builder_warn(builder, "the party's place is not there, so it was given another");
    if (!place && given && !node)
        place = mw_record_new_place(builder->first_root, (MwPoint){0, 0});
    if (!place) {
        node = node ? node : mw_campaign_node(builder->campaign, builder->first_root);
        place = mw_record_new_place(node->id, mw_node_start(node));
    }
    mw_campaign_put(builder->campaign, MW_KEY(PARTY, "", ""), place);
    mw_campaign_put_member(builder->campaign, MW_KEY(CAMPAIGN, "", ""), "splitParty",
                           mw_json_bool(builder_take_flag(root, "splitParty")));
    builder_prune(root, "party");
}

static void
read_clock(Builder *builder, JsonObject *root)
{
    JsonObject *given = mw_json_peek_object(root, "clock");
    JsonObject *clock = json_object_new();

    for (const MwOption *field = mw_tables[MW_TABLE_CLOCK].fields; field->name; field++)
        json_object_set_int_member(clock, field->name,
                                   builder_take_int(given, field->name, (int)field->min,
                                                    (int)field->max, (int)field->min));
    mw_campaign_put(builder->campaign, MW_KEY(CLOCK, "", ""), clock);
    builder_prune(root, "clock");
}

/* Returns a new id. The three lists have their ids to themselves, and markers share theirs. */
static char *
take_marker_id(Builder *builder, const MarkerList *list, JsonObject *rest)
{
    const char *given = mw_json_peek_string(rest, "id");
    gboolean usable = given && mw_check_name("id", given, NULL) && !g_str_equal(given, "party") &&
                      !mw_campaign_get(builder->campaign, MW_KEY(MARKERS, given, ""));
    g_autofree char *traveller = g_strconcat("c:", given, NULL);
    char *id = usable ? builder_take_text(rest, "id", BUILDER_MAX_NAME)
                      : mw_campaign_new_id(builder->campaign, 'm');

    mw_campaign_symbol(builder->campaign, id);
    if (list == marker_lists && !g_hash_table_contains(builder->travellers, traveller))
        g_hash_table_insert(builder->travellers, g_steal_pointer(&traveller), g_strdup(id));
    return id;
}

static void
read_marker(Builder *builder, const MarkerList *list, JsonNode *entry)
{
    JsonObject *rest = json_node_get_object(entry);
    JsonObject *record = json_object_new();
    gboolean is_handout = list->text != NULL;
    g_autofree char *id = take_marker_id(builder, list, rest);
    JsonObject *place =
        take_place(builder, is_handout ? rest : mw_json_peek_object(rest, "location"));

    json_object_set_string_member(record, "kind", list->kind);
    json_object_set_string_member(record, "name", list->kind);
    builder_move_text(record, "name", rest, list->name, BUILDER_MAX_NAME);
    if (place)
        json_object_set_object_member(record, "at", place);
    /* The format does not say who may read a handout, so that is left to the GM. */
    if (is_handout || mw_json_peek_bool(rest, "hidden", FALSE))
        json_object_set_boolean_member(record, "hidden", TRUE);
    if (list->text)
        builder_move_text(record, "text", rest, list->text, BUILDER_MAX_TEXT);
    if (list->note) {
        builder_move_text(record, "note", rest, list->note, BUILDER_MAX_TEXT);
        builder_move_text(record, "disposition", rest, "disposition", BUILDER_MAX_NAME);
    }
    builder_prune(rest, "location");
    if (!place && mw_json_member(rest, "location"))
        builder_warn(builder, "the place of %s \"%s\" is not there", list->kind, id);
    if (json_object_get_size(rest))
        json_object_set_member(record, "data", builder_fit(builder, entry));
    mw_campaign_put(builder->campaign, MW_KEY(MARKERS, id, ""), record);
}

static void
read_markers(Builder *builder, const MarkerList *list, JsonObject *root)
{
    JsonArray *entries = mw_json_peek_array(root, list->list);
    g_autoptr(JsonArray) left = json_array_new();

    for (guint i = 0; i < mw_json_length(entries); i++) {
        if (builder_object(json_array_get_element(entries, i)))
            read_marker(builder, list, json_array_get_element(entries, i));
        else
            json_array_add_element(left, json_array_dup_element(entries, i));
    }
    if (entries)
        json_object_set_array_member(root, list->list, g_steal_pointer(&left));
    builder_prune(root, list->list);
}

/* An entry is taken only if its cell of the parent does lead to the node. */
static void
read_entries(MwCampaign *campaign, const char *traveller, JsonObject *rest)
{
    g_autoptr(GList) ids = json_object_get_members(rest);

    for (GList *id = ids; id; id = id->next) {
        const MwNode *parent = mw_campaign_node(campaign, mw_campaign_parent(campaign, id->data));
        const char *tile = mw_json_peek_string(rest, id->data);
        MwPoint at;

        if (!parent || !tile || !mw_cell_parse(tile, &at) ||
            mw_plane_get(parent->links, at) != mw_campaign_symbol(campaign, id->data))
            continue;
        mw_campaign_put(campaign, MW_KEY(ENTRIES, id->data, traveller),
                        mw_json_set_point(json_object_new(), at));
        json_object_remove_member(rest, id->data);
    }
}

static void
read_entry_memory(Builder *builder, JsonObject *root)
{
    JsonObject *memory = mw_json_peek_object(root, "entryTiles");
    g_autoptr(GList) names = memory ? json_object_get_members(memory) : NULL;

    for (GList *name = names; name; name = name->next) {
        const char *traveller = g_str_equal(name->data, "party")
                                    ? "party"
                                    : g_hash_table_lookup(builder->travellers, name->data);

        if (traveller && mw_json_peek_object(memory, name->data))
            read_entries(builder->campaign, traveller, mw_json_peek_object(memory, name->data));
        builder_prune(memory, name->data);
    }
    builder_prune(root, "entryTiles");
}

void
builder_read_play(Builder *builder, JsonObject *root)
{
    read_party(builder, root);
    read_clock(builder, root);
    for (guint i = 0; i < G_N_ELEMENTS(marker_lists); i++)
        read_markers(builder, &marker_lists[i], root);
    read_entry_memory(builder, root);
}
