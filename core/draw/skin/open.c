/* Finds a skin's terrains and the shape of its cells, and reads the user's matches. */
#include "pixels.h"
#include "skinning.h"

#include <mapwright/text.h>

#include <string.h>

#define MAX_LISTED 40
#define MAX_CELL_SIDE 512

gboolean
mw_map_has_terrains(const MwMap *map)
{
    for (guint i = 0; i < map->tilesets->len; i++) {
        const GPtrArray *terrains = ((const MwTileset *)map->tilesets->pdata[i])->terrains;

        for (guint j = 0; j < terrains->len; j++)
            if (((const MwTerrain *)terrains->pdata[j])->tiles->len)
                return TRUE;
    }
    return FALSE;
}

static void
terrain_free(gpointer data)
{
    Terrain *terrain = data;

    g_free(terrain->label);
    g_clear_pointer(&terrain->plants, g_array_unref);
    g_clear_pointer(&terrain->rocks, g_array_unref);
    g_free(terrain);
}

void
mw_terrain_skin_free(MwTerrainSkin *skin)
{
    g_ptr_array_unref(skin->terrains);
    g_ptr_array_unref(skin->sets);
    g_hash_table_unref(skin->chosen_tiles);
    g_array_unref(skin->matches);
    g_ptr_array_unref(skin->redrawn);
    g_ptr_array_unref(skin->left_out);
    g_free(skin->palette);
    mw_skin_free(skin->named);
    mw_map_free(skin->source);
    g_free(skin);
}

/* Returns which colours some tile has, since a set may list others. */
static void
find_used_colors(const MwTerrain *terrain, gboolean *used)
{
    for (guint i = 0; i < terrain->tiles->len; i++)
        for (int slot = 0; slot < MW_WANG_SLOTS; slot++)
            used[g_array_index(terrain->tiles, MwTerrainTile, i).colors[slot]] = TRUE;
}

static void
add_terrains(MwTerrainSkin *skin, const MwTileset *tileset, const MwTerrain *source)
{
    MwWangSet *set = mw_wang_set_new(tileset, source);
    gboolean used[MW_WANG_COLORS] = {0};

    g_ptr_array_add(skin->sets, set);
    find_used_colors(source, used);
    for (int color = 1; color <= set->color_count; color++) {
        Terrain terrain = {.tileset = tileset, .set = set, .color = color};

        if (!used[color])
            continue;
        terrain.kind = mw_skin_kind_of_words(set->colors[color].name, &terrain.fit);
        if (!terrain.kind && set->color_count == 1 && source->name)
            terrain.kind = mw_skin_kind_of_words(source->name, &terrain.fit);
        g_ptr_array_add(skin->terrains, g_memdup2(&terrain, sizeof terrain));
    }
}

static const char *
plain_name(const Terrain *terrain)
{
    return terrain->set->colors[terrain->color].name;
}

/* A label is "COLOUR", or "SET/COLOUR" if that is needed to tell it, or else has a number too. */
static void
label_terrains(MwTerrainSkin *skin)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < skin->terrains->len; i++) {
        gpointer name = (gpointer)plain_name(skin->terrains->pdata[i]);

        g_hash_table_insert(uses, name, GINT_TO_POINTER(g_hash_table_contains(uses, name)));
    }
    for (guint i = 0; i < skin->terrains->len; i++) {
        Terrain *terrain = skin->terrains->pdata[i];
        const char *name = plain_name(terrain);
        const char *set = terrain->set->terrain->name;
        g_autofree char *label = g_hash_table_lookup(uses, name) && set && !g_str_equal(set, name)
                                     ? g_strconcat(set, "/", name, NULL)
                                     : g_strdup(*name ? name : "unnamed");

        terrain->label = g_hash_table_contains(taken, label)
                             ? g_strdup_printf("%s %u", label, i + 1)
                             : g_strdup(label);
        g_hash_table_add(taken, terrain->label);
    }
}

/* Returns the new list of the terrains, for a message. */
static char *
list_terrains(const MwTerrainSkin *skin)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < MIN(skin->terrains->len, MAX_LISTED); i++)
        g_string_append_printf(text, "%s\"%s\"", i ? ", " : "",
                               ((const Terrain *)skin->terrains->pdata[i])->label);
    if (skin->terrains->len > MAX_LISTED)
        g_string_append(text, ", ...");
    return g_string_free(text, FALSE);
}

static char *
list_kinds(void)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (int i = 1; mw_skin_kind(i); i++)
        g_ptr_array_add(names, (gpointer)mw_skin_kind(i)->name);
    return mw_text_join(names);
}

gboolean
mw_terrain_skin_check(const MwTerrainSkin *skin, GError **error)
{
    for (guint i = 0; i < skin->terrains->len; i++)
        if (((const Terrain *)skin->terrains->pdata[i])->kind)
            return TRUE;

    g_autofree char *terrains = list_terrains(skin);
    g_autofree char *kinds = list_kinds();

    return mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "no terrain has a name that says what it is. Its terrains are %s. Say which is "
                   "which, as in --match \"grass=%s\". The kinds are %s",
                   terrains, ((const Terrain *)skin->terrains->pdata[0])->label, kinds);
}

static Terrain *
find_terrain(const MwTerrainSkin *skin, const char *name)
{
    g_autofree char *wanted = g_utf8_casefold(name, -1);

    for (int plain = FALSE; plain <= TRUE; plain++) {
        for (guint i = 0; i < skin->terrains->len; i++) {
            Terrain *terrain = skin->terrains->pdata[i];
            g_autofree char *own =
                g_utf8_casefold(plain ? plain_name(terrain) : terrain->label, -1);

            if (g_str_equal(own, wanted))
                return terrain;
        }
    }
    return NULL;
}

/* A thing is a meaning such as "tree", or the last words of a built-in family, such as "oak". */
static gboolean
is_thing(const char *name)
{
    g_autoptr(GPtrArray) names = mw_catalog_names();
    g_autofree char *ending = g_strconcat("-", name, NULL);

    for (guint i = 0; i < names->len; i++) {
        const char *family = mw_catalog_find(names->pdata[i])->family;

        if (g_str_equal(family, name) || g_str_has_suffix(family, ending))
            return TRUE;
    }
    return mw_meaning_parse(name) != MW_MEANING_NONE;
}

/* `choice` is "#ID" or "TILESET#ID". */
static gboolean
choose_tile(MwTerrainSkin *skin, const char *thing, const char *choice, GError **error)
{
    const char *mark = strrchr(choice, '#');
    guint64 id = 0;

    if (!is_thing(thing) || (mw_skin_kind_named(thing) && !g_str_equal(thing, "rock")))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "match: \"%s\" is no thing that one tile can show, such as tree or chest",
                       thing);
    g_ascii_string_to_unsigned(mark + 1, 10, 0, MW_MAX_TILE_ID, &id, NULL);
    for (guint i = 0; i < skin->source->tilesets->len; i++) {
        MwArt art = {skin->source->tilesets->pdata[i], (int)id};
        g_autofree char *full = g_strconcat(art.tileset->name, mark, NULL);

        if ((mark == choice || g_str_equal(full, choice)) &&
            mw_tileset_locate(art.tileset, art.id, &(MwBlit){0})) {
            g_hash_table_insert(skin->chosen_tiles, g_strdup(thing), g_memdup2(&art, sizeof art));
            return TRUE;
        }
    }
    return mw_fail(error, MW_ERROR_INVALID_PARAMS, "match: there is no tile %s", choice);
}

static gboolean
choose(MwTerrainSkin *skin, const char *left, const char *right, GError **error)
{
    const SkinKind *kind = mw_skin_kind_named(left);
    Terrain *terrain = find_terrain(skin, right);
    gboolean is_none = !terrain && g_ascii_strcasecmp(right, "none") == 0;

    if (!terrain && g_regex_match_simple("#[0-9]{1,8}$", right, 0, 0))
        return choose_tile(skin, left, right, error);
    /* "Brick=wall" can mean only one thing. */
    if (!(kind && terrain) && mw_skin_kind_named(right) && find_terrain(skin, left)) {
        kind = mw_skin_kind_named(right);
        terrain = find_terrain(skin, left);
    }
    if (!kind || (!terrain && !is_none)) {
        g_autofree char *known = kind ? list_terrains(skin) : list_kinds();

        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "match: there is no %s \"%s\"; there are %s",
                       kind ? "terrain" : "kind of ground", kind ? right : left, known);
    }
    skin->is_chosen[kind->number] = TRUE;
    skin->chosen[kind->number] = terrain;
    if (terrain &&
        (!terrain->kind || (terrain->kind->role >= ROLE_LIQUID) != (kind->role >= ROLE_LIQUID))) {
        terrain->kind = kind;
        terrain->fit = G_MAXINT / 2;
    }
    return TRUE;
}

/* A map gives the shape of its cells. A tileset alone has a grid, or else the size of its tiles. */
static gboolean
find_projection(MwTerrainSkin *skin, GError **error)
{
    const MwTileset *tileset = ((const Terrain *)skin->terrains->pdata[0])->tileset;
    JsonObject *grid = mw_json_peek_object(mw_json_peek_object(tileset->carried, "tiled"), "grid");
    MwProjection own = mw_map_projection(skin->source);
    gboolean slants = own.kind != MW_PROJECTION_SQUARE;
    gint64 width = tileset->tile_width;
    gint64 height = tileset->tile_height;

    if (own.kind == MW_PROJECTION_HEX)
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "its tiles are hexes, and a skin must be square or isometric");
    if (own.tile_width > 1) {
        width = own.tile_width;
        height = own.tile_height;
    } else if (g_strcmp0(mw_json_peek_string(grid, "orientation"), "isometric") == 0) {
        slants = TRUE;
        width = mw_json_peek_int(grid, "width", width);
        height = mw_json_peek_int(grid, "height", height);
    }
    if (MIN(width, height) < 4 || MAX(width, height) > MAX_CELL_SIDE)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "its cells are %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
                       " pixels; a skin's must have sides from 4 to %d",
                       width, height, MAX_CELL_SIDE);
    skin->projection = (MwProjection){slants ? MW_PROJECTION_ISOMETRIC : MW_PROJECTION_SQUARE,
                                      (int)width, (int)height};
    skin->width = (int)(slants ? width * 3 / 4 : width);
    skin->height = slants ? skin->width : (int)height;
    return TRUE;
}

MwTerrainSkin *
mw_terrain_skin_new(MwMap *source, JsonObject *match, GError **error)
{
    g_autoptr(MwTerrainSkin) skin = g_new(MwTerrainSkin, 1);
    g_autoptr(GList) names = match ? json_object_get_members(match) : NULL;

    *skin = (MwTerrainSkin){
        .source = source,
        .named = mw_skin_new(source, NULL),
        .sets = g_ptr_array_new_with_free_func((GDestroyNotify)mw_wang_set_free),
        .terrains = g_ptr_array_new_with_free_func(terrain_free),
        .chosen_tiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .palette = mw_skin_palette_new(source),
        .matches = g_array_new(FALSE, FALSE, sizeof(Match)),
        .redrawn = g_ptr_array_new_with_free_func(g_free),
        .left_out = g_ptr_array_new_with_free_func(g_free),
    };
    for (guint i = 0; i < source->tilesets->len; i++) {
        const MwTileset *tileset = source->tilesets->pdata[i];

        for (guint j = 0; j < tileset->terrains->len; j++)
            add_terrains(skin, tileset, tileset->terrains->pdata[j]);
    }
    if (!skin->terrains->len)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "no tile is marked with a terrain");
    label_terrains(skin);
    for (GList *name = names; name; name = name->next)
        if (!choose(skin, name->data, json_object_get_string_member(match, name->data), error))
            return NULL;
    return find_projection(skin, error) ? g_steal_pointer(&skin) : NULL;
}

guint
mw_terrain_skin_count_named(const MwTerrainSkin *skin, const MwMap *map, guint *unnamed)
{
    g_autofree gboolean *used = mw_map_used_tiles(map);
    guint named = 0;

    *unnamed = 0;
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        MwArt art = mw_skin_find(skin->named, &(MwTile){.name = mw_map_tile(map, cell)->name});

        *(art.tileset ? &named : unnamed) += used[cell] != 0;
    }
    return named;
}
