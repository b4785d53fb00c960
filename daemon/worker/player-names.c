/* A generated map is named after its seed, from which its secrets can be made again, and a sub-map
 * is numbered among its twins, hidden ones too. */
#include "players.h"

#include <string.h>

/* Removes the "-7" of a name that begins like "dungeon-7". Returns whether there was one. */
static gboolean
remove_seed(MwRequestContext *context, char *name)
{
    for (char *dash = strchr(name, '-'); dash; dash = strchr(dash + 1, '-')) {
        gsize digits = strspn(dash + 1, G_CSET_DIGITS);
        g_autofree char *id = g_strndup(name, dash - name);

        if (digits && (g_str_equal(id, "random-map") ||
                       mw_context_find(context, MW_PLUGIN_GENERATOR, id, NULL))) {
            memmove(dash, dash + 1 + digits, strlen(dash + 1 + digits) + 1);
            return TRUE;
        }
    }
    return FALSE;
}

typedef struct {
    MwRequestContext *context;
    /* The new name of each old one, and how often each has been wanted. */
    GHashTable *names, *uses;
} Namer;

/* Returns a new name: the words of a title, in lower case, between hyphens. */
static char *
hyphenate(const char *title)
{
    g_autofree char *lower = g_utf8_strdown(title, -1);
    GString *name = g_string_new(NULL);
    gboolean gap = FALSE;

    for (const char *at = lower; *at; at = g_utf8_next_char(at)) {
        gboolean in_word = g_unichar_isalnum(g_utf8_get_char(at));

        if (in_word)
            g_string_append_unichar(g_string_append(name, gap && name->len ? "-" : ""),
                                    g_utf8_get_char(at));
        gap = !in_word && *at != '\'';
    }
    return g_string_free(name->len ? name : g_string_append(name, "map"), FALSE);
}

/* Takes over `wanted`. */
static void
assign(const Namer *namer, const char *old, char *wanted)
{
    g_autofree char *plain = wanted;
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(namer->uses, plain)) + 1;

    if (g_hash_table_contains(namer->names, old))
        return;
    g_hash_table_insert(namer->names, g_strdup(old),
                        count > 1 ? g_strdup_printf("%s_%u", plain, count) : g_strdup(plain));
    g_hash_table_replace(namer->uses, g_steal_pointer(&plain), GUINT_TO_POINTER(count));
}

static void
name_by_title(const Namer *namer, const char *old, char **title)
{
    if (!*title)
        *title = g_strdup("Map");
    remove_seed(namer->context, *title);
    assign(namer, old, hyphenate(*title));
}

void
players_rename(MwRequestContext *context, gboolean keep_first)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const MwMap *first = context->maps->pdata[0];
    g_autofree char *own = g_strdup(first->name);
    Namer namer = {context, names, uses};

    if (keep_first && !(remove_seed(context, own) && first->title))
        assign(&namer, first->name, g_steal_pointer(&own));
    for (guint i = 0; i < context->maps->len; i++) {
        MwMap *map = context->maps->pdata[i];

        name_by_title(&namer, map->name, &map->title);
    }
    for (guint i = 0; i < context->maps->len; i++) {
        MwMap *map = context->maps->pdata[i];

        for (guint j = 0; j < map->sites->len; j++) {
            MwSite *site = map->sites->pdata[j];

            name_by_title(&namer, site->name, &site->title);
        }
        for (guint j = map->links->len; j-- > 0;)
            if (!g_hash_table_contains(names, ((const MwLink *)map->links->pdata[j])->target))
                g_ptr_array_remove_index(map->links, j);
    }
    mw_context_rename(context, names);
}
