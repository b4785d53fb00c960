/* The names of a context's maps when the first goes to a file that the request has named. */
#include "host.h"

static void
rename_one(char **name, GHashTable *names)
{
    const char *other = *name ? g_hash_table_lookup(names, *name) : NULL;

    if (other)
        mw_set_string(name, other);
}

void
mw_context_rename(MwRequestContext *context, GHashTable *names)
{
    for (guint i = 0; i < context->maps->len; i++) {
        MwMap *map = context->maps->pdata[i];

        rename_one(&map->name, names);
        for (guint j = 0; j < map->links->len; j++)
            rename_one(&((MwLink *)map->links->pdata[j])->target, names);
        for (guint j = 0; j < map->sites->len; j++)
            rename_one(&((MwSite *)map->sites->pdata[j])->name, names);
    }
}

/* Returns a new array of the first map and those that stairs join to it, the nearest first. Takes
 * them out of `others`, which has the context's maps by name. */
static GPtrArray *
find_floors(const MwRequestContext *context, GHashTable *others)
{
    GPtrArray *floors = g_ptr_array_new();

    g_ptr_array_add(floors, context->maps->pdata[0]);
    for (guint i = 0; i < floors->len; i++) {
        const MwMap *map = floors->pdata[i];

        for (guint j = 0; j < map->links->len; j++) {
            const MwLink *link = map->links->pdata[j];
            MwMap *next = g_hash_table_lookup(others, link->target);

            if (next && mw_map_link_way(map, link) != MW_WAY_IN) {
                g_hash_table_remove(others, link->target);
                g_ptr_array_add(floors, next);
            }
        }
    }
    return floors;
}

GHashTable *
mw_context_name_floors(MwRequestContext *context, const char *stem)
{
    g_autoptr(GHashTable) others = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) new_names = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *old_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    for (guint i = 1; i < context->maps->len; i++)
        g_hash_table_insert(others, ((MwMap *)context->maps->pdata[i])->name,
                            context->maps->pdata[i]);

    g_autoptr(GPtrArray) floors = find_floors(context, others);

    for (guint i = 0; i < floors->len; i++) {
        char *name = i ? g_strdup_printf("%s-%u", stem, i + 1) : g_strdup(stem);
        char *old = g_strdup(((const MwMap *)floors->pdata[i])->name);

        g_hash_table_insert(old_names, name, old);
        g_hash_table_insert(new_names, old, name);
    }
    mw_context_rename(context, new_names);
    return old_names;
}
