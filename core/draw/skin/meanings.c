/* Keeps a skinned map's rules: on the terrains' own tiles where they can say it, so that what is
 * painted with them later has the rules too, and otherwise on a layer of blank tiles. */
#include "skinning.h"

#include <string.h>

static const SkinKind *
kind_of_color(const Skinning *skinning, const MwWangSet *set, int color)
{
    for (guint i = 0; i < skinning->coats->len; i++) {
        const Coat *coat = skinning->coats->pdata[i];

        if (coat->terrain->set == set && coat->kinds[color])
            return coat->kinds[color];
    }
    for (int i = 1; mw_skin_kind(i); i++) {
        const Terrain *worn = skinning->matches[i].terrain;

        if (worn && worn->set == set && worn->color == color)
            return mw_skin_kind(i);
    }
    for (guint i = 0; i < skinning->skin->terrains->len; i++) {
        const Terrain *terrain = skinning->skin->terrains->pdata[i];

        if (terrain->set == set && terrain->color == color)
            return terrain->kind;
    }
    return NULL;
}

/* A tile is a wall if any of it is, and a liquid if half of it is. */
static MwMeaning
meaning_of(const Skinning *skinning, const MwWangSet *set, const SkinKind *const *kinds,
           MwWangId id)
{
    const SkinKind *top = NULL;
    int balance = 0;

    for (int slot = 0; slot < MW_WANG_SLOTS; slot++) {
        const SkinKind *kind = kinds[mw_wang_id_color(id, slot)];

        if (!mw_wang_id_color(set->slots, slot))
            continue;
        balance += kind && kind->role == ROLE_LIQUID ? 1 : -1;
        if (kind && kind->meaning &&
            (!top || kind->role > top->role || (kind->role == top->role && kind < top)))
            top = kind;
    }
    if (top && (top->role != ROLE_LIQUID || balance >= 0 || set->slots & MW_WANG_EDGES))
        return top->meaning;
    return skinning->indoors ? MW_MEANING_FLOOR : MW_MEANING_GROUND;
}

/* Returns a new set of the ids that lie on dry cells. A stream that is one cell wide does so. */
static GHashTable *
find_dry_ids(const Skinning *skinning, const MwWangSet *set)
{
    GHashTable *ids = g_hash_table_new(g_int64_hash, g_int64_equal);

    for (guint i = 0; i < skinning->coats->len; i++) {
        const Coat *coat = skinning->coats->pdata[i];
        gsize count = (gsize)skinning->area.width * skinning->area.height;

        for (gsize j = 0; coat->terrain->set == set && j < count; j++)
            if (skinning->cells[j].shown & 1 << ROLE_LIQUID &&
                !skinning->cells[j].kinds[ROLE_LIQUID])
                g_hash_table_add(ids, &coat->ids[j]);
    }
    return ids;
}

static void
give_set_meanings(Skinning *skinning, const MwWangSet *set, MwTileset *tileset)
{
    const SkinKind *kinds[MW_WANG_COLORS] = {0};
    g_autoptr(GHashTable) dry = find_dry_ids(skinning, set);

    for (int color = 0; color <= set->color_count; color++)
        kinds[color] = kind_of_color(skinning, set, color);
    for (guint i = 0; i < set->terrain->tiles->len; i++) {
        int tile = g_array_index(set->terrain->tiles, MwTerrainTile, i).tile;
        GPtrArray *properties = mw_tileset_info(tileset, tile)->properties;
        MwWangId id;

        if (mw_properties_get(properties, "meaning") ||
            mw_catalog_find(mw_json_to_string(mw_properties_get(properties, "name"))) ||
            !mw_wang_tile_id(set, (MwWangTile){tile}, &id))
            continue;

        MwMeaning meaning = meaning_of(skinning, set, kinds, id);

        if (g_hash_table_contains(dry, &id) && mw_traits_liquid(mw_meaning_traits(meaning)))
            meaning = MW_MEANING_GROUND;
        mw_properties_add(properties, "meaning", NULL, mw_json_string(mw_meaning_name(meaning)));
    }
}

static gboolean
is_laid(const Skinning *skinning, const MwWangSet *set)
{
    for (int i = 1; mw_skin_kind(i); i++)
        if (skinning->matches[i].terrain && skinning->matches[i].terrain->set == set)
            return TRUE;
    return FALSE;
}

void
mw_skin_give_meanings(Skinning *skinning)
{
    const GPtrArray *terrains = skinning->skin->terrains;

    /* A tile that is in several sets goes by one that is laid. */
    for (int laid = TRUE; laid >= FALSE; laid--) {
        const MwWangSet *last = NULL;

        for (guint i = 0; i < terrains->len; i++) {
            const Terrain *terrain = terrains->pdata[i];

            if (terrain->set == last || is_laid(skinning, terrain->set) != laid ||
                !(laid || terrain->kind))
                continue;
            last = terrain->set;
            give_set_meanings(skinning, last, mw_skin_tileset(skinning, terrain->tileset));
        }
    }
}

static MwMeaning
plain_meaning(const MwTile *tile)
{
    return tile->meaning == MW_MEANING_FLOOR ? MW_MEANING_GROUND : tile->meaning;
}

static gboolean
act_alike(const MwTile *a, MwTraits p, const MwTile *b, MwTraits q)
{
    p.joins = q.joins;
    return plain_meaning(a) == plain_meaning(b) && memcmp(&p, &q, sizeof p) == 0;
}

/* Returns a blank tile with the meaning of `tile`, and the traits in which it differs from that. */
static MwCell
make_marker(Skinning *skinning, const MwTile *tile, const MwTraits *traits)
{
    g_autoptr(JsonObject) own = mw_traits_to_json(traits);
    g_autoptr(JsonObject) usual = mw_traits_to_json(mw_meaning_traits(tile->meaning));

    for (const MwOption *trait = mw_trait_fields; trait->name; trait++)
        if (g_str_equal(trait->name, "joins") ||
            json_node_equal(mw_json_member(own, trait->name), mw_json_member(usual, trait->name)))
            json_object_remove_member(own, trait->name);
    /* It would otherwise follow from the crossing. */
    if (mw_json_member(own, "crossing"))
        json_object_set_boolean_member(own, "walkable", traits->walkable);

    g_autofree char *text = mw_json_object_text(own);
    g_autofree char *key = g_strdup_printf("marker %d %s", tile->meaning, text);
    MwCell cell = mw_made_find(skinning, key);

    return cell ? cell
                : mw_made_add(skinning, key, NULL, POSE_FLAT,
                              &(MwTile){.meaning = tile->meaning, .traits = own});
}

void
mw_skin_mark_meanings(Skinning *skinning)
{
    const MwMap *wanted = skinning->rules;
    g_autoptr(MwMap) shown = mw_map_flatten(skinning->map, MW_FLATTEN_MEANINGS);
    const MwGrid *shown_cells = ((const MwLayer *)shown->layers->pdata[0])->cells;
    g_autofree MwTraits *wanted_traits = mw_map_palette_traits(wanted);
    g_autofree MwTraits *shown_traits = mw_map_palette_traits(shown);
    g_autofree MwCell *markers = g_new0(MwCell, wanted->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)wanted->layers->pdata[0])->cells);
    MwLayer *layer = NULL;

    while (mw_grid_next(&it)) {
        const MwTile *tile = mw_map_tile(wanted, it.cell);
        MwCell there = mw_grid_get(shown_cells, it.x, it.y);

        if (!tile->meaning ||
            act_alike(tile, wanted_traits[it.cell], mw_map_tile(shown, there), shown_traits[there]))
            continue;
        if (!markers[it.cell])
            markers[it.cell] = make_marker(skinning, tile, &wanted_traits[it.cell]);
        mw_skin_put(skinning, &layer, "meanings", (MwPoint){it.x, it.y}, markers[it.cell]);
    }
}
