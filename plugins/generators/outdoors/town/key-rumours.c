/* Rumours: of the sites round a town, and when those have been told, of the town's own places. */
#include "key-parts.h"

#define MOST_SITES 32
#define TELLINGS_OF_A_SITE 2

static gboolean
is_settlement(JsonObject *site)
{
    static const char *const types[] = {"city", "settlement", "port", "village", NULL};

    return g_strv_contains(types, mw_json_peek_string(site, "type"));
}

/* Adventures come first, so that even a hamlet's few rumours lead to one. */
void
key_gather_sites(Key *key)
{
    JsonArray *nearby = mw_json_peek_array(mw_job_options(key->job), "nearby");

    for (int settlements = 0; settlements < 2; settlements++)
        for (guint i = 0; i < MIN(mw_json_length(nearby), MOST_SITES); i++)
            if (is_settlement(json_array_get_object_element(nearby, i)) == settlements)
                g_ptr_array_add(key->sites, json_array_get_object_element(nearby, i));
}

void
key_set_site(const Key *key, JsonObject *site)
{
    key_set_name(key, "site", mw_json_peek_string(site, "name"));
    key_set_number(key, "miles", (int)mw_json_peek_int(site, "miles", 1));
    mw_grammar_set(key->grammar, "direction", mw_json_peek_string(site, "direction"));
}

JsonObject *
key_nearest_settlement(const Key *key)
{
    JsonObject *nearest = NULL;

    for (guint i = 0; i < key->sites->len; i++) {
        JsonObject *site = key->sites->pdata[i];

        if (is_settlement(site) &&
            mw_json_peek_int(site, "miles", 0) < mw_json_peek_int(nearest, "miles", G_MAXINT64))
            nearest = site;
    }
    return nearest;
}

const Building *
key_set_other(const Key *key, const Building *place, guint turn)
{
    /* A prime above the most places, so that each comes once before any comes again. */
    const guint stride = 67;
    guint count = key->places->len;
    guint first = (guint)(mw_job_seed(key->job) % count);
    const Building *other = key->places->pdata[(first + turn * stride) % count];

    if (other == place)
        return NULL;
    key_set_name(key, "other", other->title);
    if (other->keeper)
        mw_grammar_set(key->grammar, "other-keeper", other->keeper);
    return other;
}

static const char *
tell_of_site(Key *key)
{
    JsonObject *site = key->sites->pdata[key->site_rumours++ % key->sites->len];
    const char *setting = mw_json_peek_string(site, "setting");

    key_set_site(key, site);
    return key_say(key, "rumour",
                   mw_grammar_list_for(key->grammar, "rumour", setting)
                       ? setting
                       : mw_json_peek_string(site, "type"));
}

static const char *
tell_of_town(Key *key, const Building *place)
{
    const Building *other = key_set_other(key, place, key->local_rumours++);

    if (!other)
        other = key_set_other(key, place, key->local_rumours++);
    return other ? key_say(key, "gossip", other->tile) : "";
}

/* The list `talkative` names a kind once for each rumour that is heard there. */
void
key_add_rumours(Key *key, const Building *place, JsonObject *feature)
{
    const MwWordList *talkative = mw_words_find(key_words(), "talkative");
    JsonArray *rumours = NULL;

    for (guint i = 0; i < talkative->count; i++) {
        if (!g_str_equal(talkative->entries[i].text, place->tile))
            continue;

        /* A place's first rumour leads out of town if any can, and its others while one is untold.
         */
        guint tellings = rumours ? 1 : TELLINGS_OF_A_SITE;
        guint mark = mw_grammar_mark(key->grammar);
        const char *rumour = key->site_rumours < tellings * key->sites->len
                                 ? tell_of_site(key)
                                 : tell_of_town(key, place);

        mw_grammar_forget(key->grammar, mark);
        if (*rumour && !rumours)
            rumours = mw_json_add_array(feature, "rumours");
        if (*rumour)
            json_array_add_string_element(rumours, rumour);
    }
}
