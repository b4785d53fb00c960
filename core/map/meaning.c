/* Meanings and their default traits, from data/catalog/meanings.json, which has MwMeaning's order.
 */
#include "collision-words.h"
#include "resource.h"

#include <mapwright/catalog.h>
#include <mapwright/json.h>

#include <string.h>

#define MEANINGS (MW_MEANING_SHALLOWS + 1)

typedef struct {
    const char *name, *tile;
    MwTraits traits;
} Meaning;

static gpointer
load_meanings(gpointer unused G_GNUC_UNUSED)
{
    static const MwTraits open_floor = {
        .cost = 1, .walkable = TRUE, .light_color = {255, 255, 255, 255}, .joins = MW_NETWORK_NONE};
    g_autoptr(JsonObject) source = mw_resource_json("catalog/meanings.json");
    g_autoptr(GList) names = json_object_get_members(source);
    Meaning *meanings = g_new0(Meaning, MEANINGS);
    guint count = 0;

    for (GList *name = names; name && count < MEANINGS; name = name->next) {
        JsonObject *entry = mw_json_peek_object(source, name->data);

        meanings[count] =
            (Meaning){g_intern_string(name->data),
                      g_intern_string(mw_json_peek_string(entry, "tile")), open_floor};
        mw_traits_apply(&meanings[count++].traits, entry);
    }
    return meanings;
}

static const Meaning *
about(MwMeaning meaning)
{
    static GOnce once = G_ONCE_INIT;

    return (const Meaning *)g_once(&once, load_meanings, NULL) + meaning;
}

const char *
mw_meaning_name(MwMeaning meaning)
{
    return about(meaning)->name;
}

MwMeaning
mw_meaning_parse(const char *name)
{
    for (MwMeaning meaning = 0; name && meaning < MEANINGS; meaning++)
        if (g_str_equal(about(meaning)->name, name))
            return meaning;
    return MW_MEANING_NONE;
}

const char *
mw_meaning_tile(MwMeaning meaning)
{
    return about(meaning)->tile;
}

const MwTraits *
mw_meaning_traits(MwMeaning meaning)
{
    return &about(meaning)->traits;
}

gboolean
mw_meaning_blocks(MwMeaning meaning)
{
    return !about(meaning)->traits.walkable;
}

MwMeaning
mw_meaning_of_traits(JsonObject *stated)
{
    static const MwMeaning by_crossing[] = {
        [MW_CROSSING_WALK] = MW_MEANING_FLOOR,     [MW_CROSSING_WADE] = MW_MEANING_SHALLOWS,
        [MW_CROSSING_CLIMB] = MW_MEANING_OBSTACLE, [MW_CROSSING_SWIM] = MW_MEANING_WATER,
        [MW_CROSSING_FLY] = MW_MEANING_DEEP_WATER, [MW_CROSSING_NONE] = MW_MEANING_WALL,
    };
    MwTraits traits = {0};

    mw_traits_apply(&traits, stated);
    return mw_json_member(stated, "crossing") ? by_crossing[traits.crossing] : MW_MEANING_NONE;
}

MwMeaning
mw_meaning_of_layer(const char *name)
{
    if (strstr(name, "change-points"))
        return MW_MEANING_DOOR;
    return strstr(name, "collisions") && mw_name_says(name) != MW_SAYS_OPEN ? MW_MEANING_WALL
                                                                            : MW_MEANING_NONE;
}
