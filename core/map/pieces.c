#include "pieces.h"

#include "catalog-files.h"

#include <mapwright/autotile.h>
#include <mapwright/json.h>
#include <mapwright/rng.h>

#include <string.h>

typedef struct {
    GArray *families;
    /* By a piece's name: 1 + its family's index * 16 + its arms. */
    GHashTable *pieces;
} Families;

static const char *
find_piece(const char *family, const char *suffix)
{
    g_autofree char *name = g_strconcat(family, "-", suffix, NULL);
    const MwCatalogTile *tile = mw_catalog_find(name);

    return tile ? tile->name : NULL;
}

/* A family of one tile, which runs across, is turned to run down. */
static MwPiece
choose_straight(const char *family, guint arms)
{
    gboolean down = (arms & MW_ARMS_ACROSS) != MW_ARMS_ACROSS &&
                    ((arms & MW_ARMS_DOWN) == MW_ARMS_DOWN || (arms && !(arms & MW_ARMS_ACROSS)));
    const char *name = find_piece(family, down ? "v" : "h");

    return name ? (MwPiece){name} : (MwPiece){family, down ? MW_CELL_FLIP_DIAGONAL : 0};
}

static void
add_pieces(Families *all, MwFamily *family)
{
    /* The last to name a piece stays, so the straight ones end with both their arms. */
    static const guint8 order[16] = {0, 1, 2, 3, 4, 6, 7, 8, 9, 11, 12, 13, 14, 15, 5, 10};

    for (guint i = 0; i < 16; i++) {
        guint arms = order[i];
        const char *name = find_piece(family->name, arms ? mw_autotile_path(arms) : "post");

        family->pieces[arms] = name ? (MwPiece){name} : choose_straight(family->name, arms);
        g_hash_table_insert(all->pieces, (gpointer)family->pieces[arms].name,
                            GUINT_TO_POINTER(1 + all->families->len * 16 + arms));
    }
}

static gpointer
load_families(gpointer unused G_GNUC_UNUSED)
{
    JsonObject *source = mw_catalog_files()->families;
    g_autoptr(GList) names = json_object_get_members(source);
    Families *all = g_new(Families, 1);

    all->families = g_array_new(FALSE, FALSE, sizeof(MwFamily));
    all->pieces = g_hash_table_new(g_str_hash, g_str_equal);
    for (GList *name = names; name; name = name->next) {
        JsonObject *entry = mw_json_peek_object(source, name->data);
        MwFamily family = {.name = g_intern_string(name->data),
                           .network = mw_network_parse(mw_json_peek_string(entry, "joins")),
                           .crosses = mw_network_parse(mw_json_peek_string(entry, "crosses")),
                           .ground = g_intern_string(mw_json_peek_string(entry, "ground")),
                           .roof = mw_json_peek_bool(entry, "roof", FALSE),
                           .separate = mw_json_peek_bool(entry, "separate", FALSE)};

        gboolean has_pieces = mw_json_peek_bool(entry, "pieces", FALSE);

        if (has_pieces)
            add_pieces(all, &family);
        if (has_pieces || family.ground)
            g_array_append_val(all->families, family);
    }
    return all;
}

static const Families *
all_families(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_families, NULL);
}

static const MwFamily *
family_at(guint index)
{
    return &g_array_index(mw_families(), MwFamily, index);
}

const GArray *
mw_families(void)
{
    return all_families()->families;
}

const MwFamily *
mw_family_find(const char *name)
{
    for (guint i = 0; i < mw_families()->len; i++)
        if (g_str_equal(family_at(i)->name, name))
            return family_at(i);
    return NULL;
}

const MwFamily *
mw_family_for(MwNetwork network, MwNetwork crosses)
{
    for (guint i = 0; i < mw_families()->len; i++)
        if (family_at(i)->network == network && family_at(i)->crosses == crosses)
            return family_at(i);
    return NULL;
}

static guint
swap_arms(guint arms, MwDirection a, MwDirection b)
{
    return (arms >> a ^ arms >> b) & 1 ? arms ^ (1U << a | 1U << b) : arms;
}

static guint
flip_arms(guint arms, MwCell flips)
{
    if (flips & MW_CELL_FLIP_DIAGONAL)
        arms = swap_arms(swap_arms(arms, MW_NORTH, MW_WEST), MW_EAST, MW_SOUTH);
    if (flips & MW_CELL_FLIP_X)
        arms = swap_arms(arms, MW_EAST, MW_WEST);
    return flips & MW_CELL_FLIP_Y ? swap_arms(arms, MW_NORTH, MW_SOUTH) : arms;
}

const MwFamily *
mw_family_of(MwPiece piece, guint *arms)
{
    guint code = GPOINTER_TO_UINT(g_hash_table_lookup(all_families()->pieces, piece.name));

    if (code && arms)
        *arms = flip_arms((code - 1) % 16, piece.flips);
    return code ? family_at((code - 1) / 16) : NULL;
}

guint
mw_catalog_arms(const MwCatalogTile *tile)
{
    const char *piece = tile->name + strlen(tile->family);

    for (guint arms = 15; arms && *piece; arms--)
        if (g_str_equal(mw_autotile_path(arms), piece + 1))
            return arms;
    return 0;
}

/* The glyph maps' `grass` and `water` have the names of families too. */
gboolean
mw_tile_is_land(const MwCatalogTile *tile)
{
    return g_strcmp0(mw_json_to_string(mw_catalog_fact(tile, "group")), "land") == 0 &&
           !g_str_equal(tile->name, tile->family);
}

gboolean
mw_tile_is_shore(const char *name)
{
    return mw_catalog_flag(mw_catalog_find(name), "shore");
}

/* Returns the length of a built-in tile's name up to its number, or 0 if it has none. */
static gsize
measure_stem(const char *name)
{
    const char *dash = mw_catalog_find(name) ? strrchr(name, '-') : NULL;

    return dash && g_ascii_isdigit(dash[1]) ? dash + 1 - name : 0;
}

gboolean
mw_tiles_are_variants(const char *a, const char *b)
{
    gsize stem = measure_stem(a);

    return stem && stem == measure_stem(b) && strncmp(a, b, stem) == 0;
}

const char *
mw_tile_variant_at(const char *name, MwPoint at)
{
    gsize stem = measure_stem(name);
    const MwCatalogTile *variants[9];
    guint count = 0;
    char other[64];

    g_strlcpy(other, name, sizeof other);
    for (; stem && count < G_N_ELEMENTS(variants); count++) {
        other[stem] = (char)('1' + count);
        if (!(variants[count] = mw_catalog_find(other)))
            break;
    }
    return count ? variants[mw_variant_at(at.x, at.y, count)]->name : name;
}
