#include "cultures.h"

#include "core/map/resource.h"
#include "names.h"

#include <mapwright/names.h>

const char *const mw_culture_ids[] = {"english", "norse",  "celtic", "latin",   "slavic", "desert",
                                      "steppe",  "island", "elven",  "dwarven", NULL};

#define CULTURES (G_N_ELEMENTS(mw_culture_ids) - 1)

typedef struct {
    JsonObject *source;
    MwWords *words;
    GHashTable *compiled;
} Culture;

static Culture cultures[CULTURES];

const char *const *
mw_cultures(void)
{
    return mw_culture_ids;
}

int
mw_culture_index(const char *id)
{
    for (int i = 0; id && mw_culture_ids[i]; i++)
        if (g_str_equal(mw_culture_ids[i], id))
            return i;
    return -1;
}

static JsonObject *
read_file(const char *name)
{
    g_autofree char *path = g_strconcat("cultures/", name, ".json", NULL);

    return mw_resource_json(path);
}

static MwWords *
lay_over(const MwWords *base, JsonObject *source)
{
    MwWords *words = mw_words_new();
    g_autoptr(GError) error = NULL;

    mw_words_include(words, base);
    if (!mw_words_add(words, mw_json_peek_object(source, "lists"), &error))
        g_error("cultures: %s", error->message);
    return words;
}

static gpointer
load_common(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(JsonObject) source = read_file("common");

    return lay_over(mw_place_words(), source);
}

static Culture *
load_culture(int index)
{
    Culture *culture = &cultures[index];

    if (g_once_init_enter(&culture->source))
        g_once_init_leave(&culture->source, read_file(mw_culture_ids[index]));
    return culture;
}

const GArray *
mw_culture_forms(int index, const char *kind)
{
    static GOnce common = G_ONCE_INIT;
    static GMutex mutex;
    Culture *culture = load_culture(index);

    g_mutex_lock(&mutex);
    if (!culture->words) {
        culture->words = lay_over(g_once(&common, load_common, NULL), culture->source);
        culture->compiled = g_hash_table_new(g_str_hash, g_str_equal);
    }

    const GArray *forms =
        *kind == '|' ? NULL : mw_name_forms(culture->words, kind, culture->compiled);

    g_mutex_unlock(&mutex);
    return forms;
}

int
mw_culture_affinity(const char *culture, const char *ground)
{
    int index = mw_culture_index(culture);

    if (index < 0 || !ground)
        return 0;
    return (int)mw_json_peek_int(mw_json_peek_object(load_culture(index)->source, "suits"), ground,
                                 0);
}

const char *
mw_culture_choose(const char *ground, MwRng *rng)
{
    const char *chosen = NULL;
    int total = 0;

    /* The square, so that a culture is rare outside its own lands. */
    for (const char *const *id = mw_culture_ids; *id; id++) {
        int affinity = mw_culture_affinity(*id, ground);

        total += affinity * affinity;
        if (affinity && mw_rng_chance(rng, affinity * affinity, total))
            chosen = *id;
    }
    return chosen ? chosen : mw_culture_choose("grass", rng);
}
