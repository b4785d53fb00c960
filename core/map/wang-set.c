/* Builds the index from colours to tiles. Its size follows the number of tiles. */
#include "wang-index.h"

#include <mapwright/json.h>

#define FLIP_X MW_CELL_FLIP_X
#define FLIP_Y MW_CELL_FLIP_Y
#define DIAGONAL MW_CELL_FLIP_DIAGONAL
#define MAX_PROBABILITY 1e9

typedef struct {
    MwWangId id;
    guint pair, order;
    MwWangTile tile;
    double probability;
} Variant;

MwWangId
mw_wang_id_from_corners(guint corners, int inside, int outside)
{
    MwWangId id = 0;

    for (int corner = 0; corner < 4; corner++)
        id = wang_id_with(id, 2 * corner + 1, corners >> corner & 1 ? inside : outside);
    return id;
}

MwWangId
mw_wang_id_flip(MwWangId id, MwCell flips)
{
    MwWangId flipped = 0;

    if (!flips)
        return id;
    for (int slot = 0; slot < MW_WANG_SLOTS; slot++) {
        int to = flips & DIAGONAL ? (14 - slot) % 8 : slot;

        to = flips & FLIP_X ? (8 - to) % 8 : to;
        to = flips & FLIP_Y ? (12 - to) % 8 : to;
        flipped = wang_id_with(flipped, to, mw_wang_id_color(id, slot));
    }
    return flipped;
}

static MwWangId
id_of(const MwTerrainTile *tile)
{
    MwWangId id = 0;

    for (int slot = 0; slot < MW_WANG_SLOTS; slot++)
        id = wang_id_with(id, slot, tile->colors[slot]);
    return id;
}

/* A set that calls itself mixed, but marks only corners, is a corner set. */
static void
find_slots_and_colors(MwWangSet *set)
{
    const MwTerrain *terrain = set->terrain;
    const char *type = mw_json_peek_string(mw_json_peek_object(terrain->carried, "tiled"), "type");
    MwWangId used = 0;

    set->color_count = (int)MIN(terrain->color_icons->len, MW_WANG_COLORS - 1);
    for (guint i = 0; i < terrain->tiles->len; i++) {
        const MwTerrainTile *tile = &g_array_index(terrain->tiles, MwTerrainTile, i);

        used |= id_of(tile);
        for (int slot = 0; slot < MW_WANG_SLOTS; slot++)
            set->color_count = MAX(set->color_count, tile->colors[slot]);
    }
    if (!(used & MW_WANG_EDGES) || (used & MW_WANG_CORNERS && g_strcmp0(type, "corner") == 0))
        set->slots = MW_WANG_CORNERS;
    else if (!(used & MW_WANG_CORNERS) || g_strcmp0(type, "edge") == 0)
        set->slots = MW_WANG_EDGES;
    else
        set->slots = MW_WANG_CORNERS | MW_WANG_EDGES;
}

static void
add_variant(const MwWangSet *set, GArray *variants, Variant variant)
{
    int lowest = MW_WANG_COLORS - 1, highest = 0;

    WANG_FOR_SLOTS (slot, set->slots) {
        lowest = MIN(lowest, mw_wang_id_color(variant.id, slot));
        highest = MAX(highest, mw_wang_id_color(variant.id, slot));
    }
    variant.pair = wang_pair(set, lowest, highest);
    variant.order = variants->len;
    g_array_append_val(variants, variant);
}

static void
add_plain_variants(const MwWangSet *set, const MwTileset *tileset, GArray *variants)
{
    const GArray *tiles = set->terrain->tiles;
    gboolean is_overlay = FALSE;

    for (guint i = 0; i < tiles->len; i++) {
        MwTerrainTile *tile = &g_array_index(tiles, MwTerrainTile, i);
        const MwTileInfo *info = mw_tileset_find_info(tileset, tile->tile);
        JsonObject *rest = info ? mw_json_peek_object(info->carried, "tiled") : NULL;
        double probability = mw_json_peek_number(rest, "probability", 1);
        MwWangId id = id_of(tile) & set->slots;

        /* A sheet that was cut shorter leaves such tiles behind. */
        if (!id || (tileset->columns && tileset->tile_count && tile->tile >= tileset->tile_count))
            continue;
        WANG_FOR_SLOTS (slot, set->slots == MW_WANG_EDGES ? MW_WANG_EDGES : MW_WANG_CORNERS)
            is_overlay |= !mw_wang_id_color(id, slot);
        g_hash_table_insert(set->index->by_tile, GINT_TO_POINTER(tile->tile), tile);
        add_variant(set, variants,
                    (Variant){.id = id,
                              .tile = {tile->tile, 0},
                              .probability = CLAMP(probability, 0, MAX_PROBABILITY)});
    }
    if (is_overlay)
        add_variant(set, variants, (Variant){.tile = {-1, 0}, .probability = 1});
}

static gboolean
allows(JsonObject *transformations, MwCell flips)
{
    gboolean across = mw_json_peek_bool(transformations, "hflip", FALSE);
    gboolean down = mw_json_peek_bool(transformations, "vflip", FALSE);

    /* An even number of flips is a rotation. */
    if (mw_json_peek_bool(transformations, "rotate", FALSE))
        return across || down || !__builtin_parity(flips);
    return !(flips & ~((across ? FLIP_X : 0) | (down ? FLIP_Y : 0)));
}

static void
add_flipped_variants(const MwWangSet *set, JsonObject *transformations, GArray *variants)
{
    guint plain = variants->len;

    for (MwCell flips = DIAGONAL; flips; flips += DIAGONAL) {
        if (!allows(transformations, flips))
            continue;
        for (guint i = 0; i < plain; i++) {
            Variant variant = g_array_index(variants, Variant, i);

            variant.id = mw_wang_id_flip(variant.id, flips);
            variant.tile.flips = flips;
            if (variant.id)
                add_variant(set, variants, variant);
        }
    }
}

static int
compare_variants(gconstpointer first, gconstpointer second)
{
    const Variant *a = first, *b = second;

    if (a->pair != b->pair)
        return a->pair < b->pair ? -1 : 1;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void
index_variants(MwWangSet *set, GArray *variants, gboolean prefer_plain)
{
    WangIndex *index = set->index;
    guint pairs = wang_pair(set, set->color_count + 1, 0), count = 0;
    WangPattern *pattern = NULL;

    g_array_sort(variants, compare_variants);
    index->tiles = g_new(MwWangTile, variants->len + 1);
    index->sums = g_new(double, variants->len + 1);
    index->patterns = g_new(WangPattern, variants->len + 1);
    index->pairs = g_new0(guint, pairs + 1);
    index->bucket_bits = g_bit_storage(variants->len) + 2;
    index->buckets = g_new0(guint, (gsize)1 << index->bucket_bits);
    for (guint i = 0; i < variants->len; i++) {
        const Variant *variant = &g_array_index(variants, Variant, i);

        if (!pattern || pattern->id != variant->id) {
            pattern = &index->patterns[index->pattern_count++];
            *pattern = (WangPattern){variant->id, count, 0};
            *wang_bucket(index, variant->id) = index->pattern_count;
            index->pairs[variant->pair + 1]++;
        } else if (prefer_plain && variant->tile.flips && !index->tiles[pattern->first].flips) {
            continue;
        }
        index->sums[count] = variant->probability + (pattern->count ? index->sums[count - 1] : 0);
        index->tiles[count++] = variant->tile;
        pattern->count++;
    }
    for (guint i = 0; i < pairs; i++)
        index->pairs[i + 1] += index->pairs[i];
}

static MwWangSet *
new_set(const MwTileset *tileset, const MwTerrain *terrain, gboolean by_corners)
{
    JsonObject *transformations =
        mw_json_peek_object(mw_json_peek_object(tileset->carried, "tiled"), "transformations");
    g_autoptr(GArray) variants = g_array_new(FALSE, FALSE, sizeof(Variant));
    MwWangSet *set = g_new0(MwWangSet, 1);

    set->terrain = terrain;
    set->index = g_new0(WangIndex, 1);
    set->index->by_tile = g_hash_table_new(NULL, NULL);
    find_slots_and_colors(set);
    if (by_corners)
        set->slots = MW_WANG_CORNERS;
    add_plain_variants(set, tileset, variants);
    add_flipped_variants(set, transformations, variants);
    index_variants(set, variants, mw_json_peek_bool(transformations, "preferuntransformed", FALSE));
    mw_wang_survey_colors(set);
    return set;
}

MwWangSet *
mw_wang_set_new(const MwTileset *tileset, const MwTerrain *terrain)
{
    return new_set(tileset, terrain, FALSE);
}

MwWangSet *
mw_wang_set_new_by_corners(const MwTileset *tileset, const MwTerrain *terrain)
{
    return new_set(tileset, terrain, TRUE);
}

void
mw_wang_set_free(MwWangSet *set)
{
    WangIndex *index = set->index;

    g_free(index->tiles);
    g_free(index->sums);
    g_free(index->patterns);
    g_free(index->pairs);
    g_free(index->buckets);
    g_hash_table_unref(index->by_tile);
    g_free(index->distances);
    g_free(index->steps);
    g_free(index);
    g_free(set->colors);
    g_free(set);
}

gboolean
mw_wang_tile_id(const MwWangSet *set, MwWangTile tile, MwWangId *id)
{
    const MwTerrainTile *found =
        g_hash_table_lookup(set->index->by_tile, GINT_TO_POINTER(tile.tile));

    *id = found ? mw_wang_id_flip(id_of(found) & set->slots, tile.flips) : 0;
    return found || (tile.tile == -1 && set->colors[0].solid);
}
