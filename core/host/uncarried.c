/* Tells the user what a map carries that the format being written cannot take. */
#include <mapwright/collisions.h>
#include <mapwright/plugin.h>

typedef struct {
    const char *family;
    GPtrArray *names;
} Losses;

static void
gather(Losses *losses, JsonObject *carried)
{
    g_autoptr(GList) families = carried ? json_object_get_members(carried) : NULL;

    for (GList *family = families; family; family = family->next) {
        if (g_str_equal(family->data, losses->family) ||
            g_str_equal(family->data, MW_COLLISIONS_FAMILY))
            continue;

        g_autoptr(GList) names =
            json_object_get_members(mw_json_peek_object(carried, family->data));

        for (GList *name = names; name; name = name->next)
            if (!g_ptr_array_find_with_equal_func(losses->names, name->data, g_str_equal, NULL))
                g_ptr_array_add(losses->names, name->data);
    }
}

void
mw_job_warn_uncarried(MwJob *job, const MwMap *map, const char *family)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    Losses losses = {family, names};

    gather(&losses, map->carried);
    for (guint i = 0; i < map->layers->len; i++)
        gather(&losses, ((const MwLayer *)map->layers->pdata[i])->carried);

    g_autofree char *list = mw_text_join(names);

    if (names->len)
        mw_job_warn(job, "this format has no place for these fields: %s", list);
}
