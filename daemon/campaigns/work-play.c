/* The methods of play. */
#include "campaign/exchange/insert-nodes.h"
#include "campaign/ops/invariants.h"
#include "characters.h"
#include "work.h"

/* Takes over `object`. */
static void
add_members(Task *task, JsonObject *object)
{
    mw_json_append_members(g_string_append_c(task->result, ','), object);
    json_object_unref(object);
}

/* Takes over `list`. */
static void
add_list(Task *task, const char *name, JsonArray *list)
{
    g_autoptr(JsonNode) node = mw_json_take_array(list);

    mw_json_append(task_add(task, name), node);
}

static gboolean
is_blind(const Task *task)
{
    return task->audience == AUDIENCE_PLAYERS;
}

gboolean
work_get_party(Task *task, GError **error)
{
    MwTraveller traveller;

    if (!task_find_watched(task, &traveller, error))
        return FALSE;
    add_members(task, mw_traveller_to_json(&traveller));
    add_list(task, "cues", mw_cues_to_json(task->campaign, NULL));
    task_add_own_character(task);
    return TRUE;
}

gboolean
work_get_exits(Task *task, GError **error)
{
    MwTraveller traveller;

    if (!task_find_watched(task, &traveller, error))
        return FALSE;
    add_list(task, "exits", mw_exits_to_json(&traveller, is_blind(task)));
    return TRUE;
}

gboolean
work_get_warnings(Task *task, GError **error G_GNUC_UNUSED)
{
    add_list(task, "warnings", mw_campaign_warnings(task->campaign));
    return TRUE;
}

gboolean
work_stage(Task *task, GError **error)
{
    const char *word = mw_json_peek_string(task->params, "node");
    MwTraveller traveller = {0};
    MwNode *node = word ? mw_campaign_find_node(task->campaign, word, error) : NULL;

    if (word ? !node : !task_find_watched(task, &traveller, error))
        return FALSE;
    node = node ? node : traveller.place.node;

    g_autoptr(JsonObject) stage = json_object_new();

    json_object_set_boolean_member(stage, "blind", is_blind(task));
    json_object_set_array_member(stage, "tokens", mw_tokens_to_json(node, is_blind(task)));
    mw_json_append_object(task_add(task, "stage"), stage);
    return work_extract_nodes(task, node, mw_json_peek_int(task->params, "depth", 0), error);
}

/* The result is then for the main loop, which has the site generated and starts the task again. */
static gboolean
ask_for_site(Task *task, const MwSlot *site, GError **error)
{
    g_autoptr(JsonObject) place = mw_site_new_place(site);

    if (task->bundle)
        return mw_fail(error, MW_ERROR_CONFLICT, "the map has changed meanwhile; try again");
    task_skip_revision(task);
    task->wants_site = TRUE;
    mw_json_append_object(task_add(task, "place"), place);
    mw_json_append_string(g_string_append(task_add(task, "expand"), "{\"parent\":"),
                          site->key.scope);
    mw_json_append_string(g_string_append(task->result, ",\"site\":"), site->key.name);
    g_string_append_c(task->result, '}');
    return TRUE;
}

/* Unless another has walked into it meanwhile. */
static gboolean
insert_site(Task *task, GError **error)
{
    JsonObject *expand = mw_json_peek_object(task->params, "expand");

    if (!mw_campaign_get(task->campaign, MW_KEY(SITES, mw_json_peek_string(expand, "parent"),
                                                mw_json_peek_string(expand, "site"))))
        return TRUE;

    g_autoptr(MwBundle) bundle = mw_bundle_decode(task->bundle, error);

    if (!bundle ||
        !mw_campaign_insert_nodes(task->campaign, &(MwImport){bundle->campaign}, expand, NULL))
        return bundle && mw_fail(error, MW_ERROR_FAILED, MW_NO_MAP_FOR_PLAYERS);
    store_add_assets(task->store, bundle->assets);
    return TRUE;
}

static gboolean
travel(Task *task, const char *verb, gboolean (*rule)(MwTrip *trip, GError **error), GError **error)
{
    g_auto(MwTrip) trip = {.params = task->params};
    gboolean preview = mw_json_peek_bool(task->params, "preview", FALSE);

    trip.seen = is_blind(task) ? mw_view_campaign(task->thread->view) : NULL;
    if ((task->bundle && !insert_site(task, error)) || !task_find_mover(task, &trip, error) ||
        !rule(&trip, error))
        return FALSE;
    if (trip.site && !trip.questions && !preview)
        return ask_for_site(task, trip.site, error);
    if (trip.questions || preview)
        task_skip_revision(task);
    mw_campaign_restore_invariants(task->campaign);

    const char *name = mw_traveller_name(&trip.traveller);

    task->label = g_strconcat(verb, " ", name ? name : MW_PARTY, NULL);
    add_members(task, mw_trip_to_json(&trip, !task->idle));
    task->for_gm = task->idle ? NULL : mw_trip_news_for_gm(&trip);
    return TRUE;
}

#define TRAVEL(verb)                                                                               \
    gboolean work_##verb(Task *task, GError **error)                                               \
    {                                                                                              \
        return travel(task, #verb, mw_trip_##verb, error);                                         \
    }

TRAVEL(move)
TRAVEL(leave)
TRAVEL(teleport)
TRAVEL(split)
TRAVEL(regroup)
