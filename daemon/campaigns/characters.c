#include "characters.h"
#include "campaign/view/seen.h"

static void
character_free(gpointer data)
{
    Character *character = data;

    g_free(character->id);
    g_free(character->text);
    g_free(character->node);
    g_free(character);
}

const Character *
characters_find(GHashTable *characters, const char *word)
{
    static const Character none;
    const Character *found = characters && word ? g_hash_table_lookup(characters, word) : NULL;

    return found ? found : &none;
}

gboolean
characters_is_shown(GHashTable *characters, const char *word)
{
    return characters && word && g_hash_table_contains(characters, word) &&
           !characters_find(characters, word)->id;
}

gboolean
characters_may_change(const MwDelta *delta)
{
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (change->key.table == MW_TABLE_MARKERS &&
            (mw_marker_is(change->before, "character") || mw_marker_is(change->after, "character")))
            return TRUE;
        if (change->key.table == MW_TABLE_NODES && !mw_records_equal(change->before, change->after))
            return TRUE;
    }
    return FALSE;
}

/* Returns a new record of what a hidden character's player may know of its marker. */
static JsonObject *
own_marker(const CampaignThread *thread, const char *id)
{
    return mw_record_pick(mw_campaign_get(thread->store->campaign, MW_KEY(MARKERS, id, "")),
                          NAMES("kind", "name", "text", "disposition", "hidden", "at"));
}

/* Likewise of the node that it stands in; NULL if there is none, or all players know it. */
static JsonObject *
own_node(const CampaignThread *thread, const char *id)
{
    const MwNode *node = mw_campaign_node(thread->store->campaign, id);

    if (!node || mw_view_knows(thread->view, id))
        return NULL;

    JsonObject *record =
        mw_record_pick(node->record, NAMES("name", "kind", "environ", "x", "y", "width", "height"));

    json_object_set_string_member(record, "scale", mw_node_scale(node));
    if (mw_view_knows(thread->view, mw_node_text(node, "parent")))
        mw_json_copy_member(record, node->record, "parent");
    return record;
}

static Character *
hidden_character_new(const CampaignThread *thread, const char *id)
{
    g_autoptr(JsonObject) marker = own_marker(thread, id);
    const char *node = mw_json_peek_string(mw_json_peek_object(marker, "at"), "node");
    JsonObject *map = own_node(thread, node);
    Character *character = g_new(Character, 1);

    json_object_set_string_member(marker, "id", id);
    if (map) {
        json_object_set_string_member(map, "id", node);
        json_object_set_object_member(marker, "map", map);
    }
    *character = (Character){g_strdup(id), mw_json_object_text(marker), g_strdup(node)};
    return character;
}

static gboolean
is_hidden_character(const MwSlot *marker)
{
    return mw_marker_is(marker->record, "character") &&
           mw_json_peek_bool(marker->record, "hidden", FALSE);
}

/* A name that two hidden characters have stands for neither. */
static void
add_hidden_names(const CampaignThread *thread, const GPtrArray *markers)
{
    g_autoptr(GHashTable) met = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < markers->len; i++) {
        const MwSlot *marker = markers->pdata[i];
        const char *name = mw_json_peek_string(marker->record, "name");

        if (!is_hidden_character(marker) || !name)
            continue;
        if (g_hash_table_add(met, (gpointer)name))
            g_hash_table_insert(thread->characters, g_strdup(name),
                                hidden_character_new(thread, marker->key.scope));
        else
            g_hash_table_remove(thread->characters, name);
    }
}

/* Later entries replace earlier ones. So an id wins over a name, and what a word means to the
 * player of a character that is shown never depends on one that is hidden. */
void
characters_update(CampaignThread *thread)
{
    g_autoptr(GPtrArray) all = mw_campaign_list(thread->store->campaign, MW_TABLE_MARKERS, NULL);

    g_clear_pointer(&thread->characters, g_hash_table_unref);
    thread->characters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, character_free);
    add_hidden_names(thread, all);
    for (guint i = 0; i < all->len; i++) {
        const MwSlot *marker = all->pdata[i];

        if (is_hidden_character(marker))
            g_hash_table_insert(thread->characters, g_strdup(marker->key.scope),
                                hidden_character_new(thread, marker->key.scope));
    }
    for (guint i = 0; i < all->len; i++) {
        const MwSlot *marker = all->pdata[i];
        const char *name = mw_json_peek_string(marker->record, "name");

        if (!mw_marker_is(marker->record, "character") || is_hidden_character(marker))
            continue;
        g_hash_table_insert(thread->characters, g_strdup(marker->key.scope), g_new0(Character, 1));
        if (name)
            g_hash_table_insert(thread->characters, g_strdup(name), g_new0(Character, 1));
    }
}

gboolean
task_work_as_character(Task *task, TaskFunc work, GError **error)
{
    const CampaignThread *thread = task->thread;
    const Character *own = characters_find(thread->characters, task->character);

    if (!own->id)
        return work(task, error);

    MwCampaign *known = mw_view_campaign(thread->view);
    JsonObject *node = own_node(thread, own->node);

    mw_campaign_put(known, MW_KEY(MARKERS, own->id, ""), own_marker(thread, own->id));
    if (node)
        mw_campaign_put(known, MW_KEY(NODES, own->node, ""), node);

    gboolean done = work(task, error);

    mw_campaign_roll_back(known);
    return done;
}

void
task_add_own_character(Task *task)
{
    const char *text = characters_find(task->thread->characters, task->character)->text;

    if (text)
        g_string_append(task_add(task, "character"), text);
}

gboolean
task_find_watched(const Task *task, MwTraveller *traveller, GError **error)
{
    const char *named = mw_json_peek_string(task->params, "character");

    return (!named && mw_traveller_find(task->campaign, task->character, traveller, NULL)) ||
           mw_traveller_find(task->campaign, named, traveller, error);
}

gboolean
task_find_mover(const Task *task, MwTrip *trip, GError **error)
{
    const char *named = mw_json_peek_string(task->params, "character");
    MwTraveller own;
    MwTraveller asked;

    if (!trip->seen)
        return mw_traveller_find(task->campaign, named, &trip->traveller, error);
    if (!task->character)
        return mw_fail(error, MW_ERROR_FORBIDDEN,
                       "only the GM moves the party; a player names a character in hello");
    if (!mw_traveller_find(trip->seen, task->character, &own, error) ||
        !mw_traveller_find(trip->seen, named ? named : own.id, &asked, error))
        return FALSE;
    if (!g_str_equal(own.id, asked.id))
        return mw_fail(error, MW_ERROR_FORBIDDEN, "a player moves only their own character");
    return mw_traveller_find(task->campaign, own.id, &trip->traveller, error);
}
