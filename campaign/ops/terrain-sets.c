#include "terrain-sets.h"

/* A lookup of 254 colours takes half a megabyte, so a node's are limited. */
#define MAX_SETS 256
#define MAX_LISTED 24

typedef struct {
    GPtrArray *tilesets, *sets;
    /* Of MwNodeTerrain. */
    GArray *terrains;
    /* The node's `tilesets` that they were read from, or NULL. */
    JsonNode *assets;
} Terrains;

static Terrains *
terrains_new(void)
{
    Terrains *all = g_new0(Terrains, 1);

    all->tilesets = g_ptr_array_new_with_free_func((GDestroyNotify)mw_tileset_free);
    all->sets = g_ptr_array_new_with_free_func((GDestroyNotify)mw_wang_set_free);
    all->terrains = g_array_new(FALSE, FALSE, sizeof(MwNodeTerrain));
    return all;
}

static void
terrains_free(Terrains *all)
{
    g_array_unref(all->terrains);
    g_ptr_array_unref(all->sets);
    g_ptr_array_unref(all->tilesets);
    g_clear_pointer(&all->assets, json_node_unref);
    g_free(all);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terrains, terrains_free)

/* Leaves out the colours that no tile has, and the sets that cannot cover an area. */
static void
add_sets(Terrains *all, guint sheet, const MwTileset *tileset)
{
    for (guint i = 0; i < tileset->terrains->len && all->sets->len < MAX_SETS; i++) {
        MwWangSet *set = mw_wang_set_new(tileset, tileset->terrains->pdata[i]);

        g_ptr_array_add(all->sets, set);
        for (int number = 1; set->base >= 0 && number <= set->color_count + 1; number++) {
            MwNodeTerrain terrain = {sheet, set, number % (set->color_count + 1)};

            if (terrain.color ? set->colors[terrain.color].slots != 0 : set->colors[0].solid)
                g_array_append_val(all->terrains, terrain);
        }
    }
}

static const char *
name_of(const MwNodeTerrain *terrain)
{
    return terrain->set->colors[terrain->color].name;
}

static char *
full_name_of(const MwNodeTerrain *terrain)
{
    return g_strconcat(terrain->set->terrain->name, "/", name_of(terrain), NULL);
}

static const Terrains *
terrains_of(const MwEdit *edit, GError **error)
{
    MwNode *node = edit->node;
    JsonArray *assets = mw_json_peek_array(node->record, "tilesets");
    Terrains *known = g_datalist_get_data(&node->caches, "terrains");

    if (known && mw_values_equal(known->assets, mw_json_member(node->record, "tilesets")))
        return known;

    g_autoptr(Terrains) all = terrains_new();

    for (guint i = 0; i < mw_json_length(assets); i++) {
        MwTileset *tileset = edit->tilesets->read(json_array_get_string_element(assets, i),
                                                  edit->tilesets->user, error);

        if (!tileset)
            return NULL;
        g_ptr_array_add(all->tilesets, tileset);
        add_sets(all, i, tileset);
    }
    all->assets = assets ? mw_json_take_array(json_array_ref(assets)) : NULL;
    g_datalist_set_data_full(&node->caches, "terrains", all, (GDestroyNotify)terrains_free);
    return g_steal_pointer(&all);
}

static gboolean
goes_by(const MwNodeTerrain *terrain, const char *name)
{
    g_autofree char *full = full_name_of(terrain);

    return g_ascii_strcasecmp(name, full) == 0 ||
           (terrain->color && g_ascii_strcasecmp(name, name_of(terrain)) == 0);
}

static char *
id_of(guint index)
{
    return g_strdup_printf("#%u", index + 1);
}

/* Returns a new text that lists the terrains that go by `name`, or all of them. */
static char *
list_names(const GArray *terrains, const char *name)
{
    GString *text = g_string_new("");

    for (guint i = 0, count = 0; i < terrains->len && count <= MAX_LISTED; i++) {
        const MwNodeTerrain *terrain = &g_array_index(terrains, MwNodeTerrain, i);
        g_autofree char *full = full_name_of(terrain);
        g_autofree char *id = id_of(i);

        if (name && !goes_by(terrain, name))
            continue;
        if (count++ == MAX_LISTED)
            g_string_append(text, " and more");
        else
            g_string_append_printf(text, "%s%s (%s)", text->len ? ", " : "", full, id);
    }
    return g_string_free(text, FALSE);
}

gboolean
mw_edit_find_terrain(const MwEdit *edit, const char *name, MwNodeTerrain *terrain, GError **error)
{
    const Terrains *all = terrains_of(edit, error);
    guint64 number;
    guint found = 0;

    if (!all)
        return FALSE;
    if (!all->terrains->len)
        return mw_fail(error, MW_ERROR_NOT_FOUND,
                       "the node has no terrains; import a map, or use a skin, whose tileset has "
                       "terrain sets from Tiled");
    if (*name == '#' &&
        g_ascii_string_to_unsigned(name + 1, 10, 1, all->terrains->len, &number, NULL)) {
        *terrain = g_array_index(all->terrains, MwNodeTerrain, number - 1);
        return TRUE;
    }
    for (guint i = 0; i < all->terrains->len; i++)
        if (goes_by(&g_array_index(all->terrains, MwNodeTerrain, i), name) && !found++)
            *terrain = g_array_index(all->terrains, MwNodeTerrain, i);
    if (found == 1)
        return TRUE;

    g_autofree char *names = list_names(all->terrains, found ? name : NULL);

    if (found)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "terrain \"%.80s\" could be any of %s", name,
                       names);
    return mw_fail(error, MW_ERROR_NOT_FOUND, "there is no terrain \"%.80s\"; the node has %s",
                   name, names);
}

JsonArray *
mw_list_terrains(const GPtrArray *tilesets)
{
    g_autoptr(Terrains) all = terrains_new();
    JsonArray *list = json_array_new();

    for (guint i = 0; i < tilesets->len; i++)
        add_sets(all, i, tilesets->pdata[i]);
    for (guint i = 0; i < all->terrains->len; i++) {
        const MwNodeTerrain *terrain = &g_array_index(all->terrains, MwNodeTerrain, i);
        const MwWangColor *color = &terrain->set->colors[terrain->color];
        g_autofree char *id = id_of(i);
        g_autofree char *icon = g_strdup_printf("%u:%d", terrain->sheet, color->icon);
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "id", id);
        json_object_set_string_member(entry, "set", terrain->set->terrain->name);
        json_object_set_string_member(entry, "type",
                                      color->slots == MW_WANG_CORNERS ? "corner"
                                      : color->slots == MW_WANG_EDGES ? "edge"
                                                                      : "mixed");
        if (!terrain->color)
            continue;
        json_object_set_string_member(entry, "name", color->name);
        json_object_set_string_member(entry, "icon", icon);
    }
    return list;
}
