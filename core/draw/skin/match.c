/* Gives each kind of ground in a map a terrain: the user's, its own, or that of a like kind. */
#include "skinning.h"

static gboolean
is_solid(const Terrain *terrain)
{
    return terrain->set->colors[terrain->color].solid;
}

/* Returns whether a terrain is worn by a kind of a role from `first` to `last`. */
static gboolean
is_worn(const Skinning *skinning, const Terrain *terrain, SkinRole first, SkinRole last)
{
    for (int i = 1; mw_skin_kind(i); i++)
        if (skinning->matches[i].terrain == terrain && mw_skin_kind(i)->role >= first &&
            mw_skin_kind(i)->role <= last)
            return TRUE;
    return FALSE;
}

static gsize
count_land(const Skinning *skinning, const Terrain *terrain)
{
    gsize count = 0;

    for (int i = 1; mw_skin_kind(i); i++)
        if (skinning->matches[i].terrain == terrain && mw_skin_kind(i)->role == ROLE_LAND)
            count += skinning->counts[i];
    return count;
}

/* What blocks never looks like what does not, and a road stands out from the land if it can. */
static gboolean
suits(const Skinning *skinning, const SkinKind *kind, const Terrain *terrain, gboolean is_choosy)
{
    const Terrain *base = skinning->base ? skinning->matches[skinning->base->number].terrain : NULL;
    gboolean has_corners = (terrain->set->slots & MW_WANG_CORNERS) != 0;

    switch (kind->role) {
    case ROLE_LAND:
        return is_solid(terrain) && (has_corners || !is_choosy) &&
               !is_worn(skinning, terrain, ROLE_LIQUID, ROLE_WALL);
    case ROLE_WAY:
        return terrain != base && !is_worn(skinning, terrain, ROLE_LIQUID, ROLE_WALL) &&
               !(is_choosy && 2 * count_land(skinning, terrain) > skinning->counts[kind->number]);
    case ROLE_FENCE:
        return (terrain->set->slots & MW_WANG_EDGES) != 0;
    default:
        return terrain != base;
    }
}

/* Returns the best terrain called `called` for `kind`, by choice in the base's set; or NULL. */
static Terrain *
find_called(const Skinning *skinning, const SkinKind *kind, const SkinKind *called,
            gboolean is_choosy)
{
    const MwTerrainSkin *skin = skinning->skin;
    const Terrain *base = skinning->base ? skinning->matches[skinning->base->number].terrain : NULL;
    Terrain *best = NULL;
    int best_fit = G_MININT;

    for (guint i = 0; i < skin->terrains->len; i++) {
        Terrain *terrain = skin->terrains->pdata[i];
        int fit = terrain->fit + (base && terrain->set == base->set ? 100 : 0);

        if (skin->is_chosen[called->number] ? terrain != skin->chosen[called->number]
                                            : terrain->kind != called)
            continue;
        if (fit > best_fit && suits(skinning, kind, terrain, is_choosy)) {
            best = terrain;
            best_fit = fit;
        }
    }
    return best;
}

static Match
find_match(const Skinning *skinning, const SkinKind *kind)
{
    Terrain *terrain = skinning->skin->chosen[kind->number];

    if (skinning->skin->is_chosen[kind->number])
        return (Match){kind, terrain, terrain ? MATCH_OPTION : MATCH_DRAWN};
    if ((terrain = find_called(skinning, kind, kind, TRUE)) ||
        (terrain = find_called(skinning, kind, kind, FALSE)))
        return (Match){kind, terrain, MATCH_NAME};
    for (int is_choosy = TRUE; is_choosy >= FALSE; is_choosy--)
        for (guint i = 0; mw_skin_kind_like(kind, i); i++)
            if ((terrain = find_called(skinning, kind, mw_skin_kind_like(kind, i), is_choosy)))
                return (Match){kind, terrain, MATCH_STAND_IN};
    return (Match){kind, NULL, MATCH_DRAWN};
}

/* Returns the terrain that is likeliest to be plain ground, or NULL. */
static Terrain *
find_any_ground(const MwTerrainSkin *skin)
{
    Terrain *best = NULL;
    int best_rating = 0;

    for (guint i = 0; i < skin->terrains->len; i++) {
        Terrain *terrain = skin->terrains->pdata[i];
        SkinRole role = terrain->kind ? terrain->kind->role : ROLE_WAY;
        int rating = 1 + (terrain->color == terrain->set->base) + 2 * (role == ROLE_LAND);

        if (is_solid(terrain) && role <= ROLE_WAY && rating > best_rating) {
            best = terrain;
            best_rating = rating;
        }
    }
    return best;
}

static gboolean
match_base(Skinning *skinning, GError **error)
{
    const SkinKind *base = mw_skin_kind_named(skinning->indoors ? "floor" : "grass");

    for (int i = 1; mw_skin_kind(i); i++)
        if (mw_skin_kind(i)->role == ROLE_LAND &&
            skinning->counts[i] > skinning->counts[base->number])
            base = mw_skin_kind(i);

    Match match = find_match(skinning, base);

    /* A floor is then drawn over it. */
    if (!match.terrain)
        match = (Match){base, find_any_ground(skinning->skin),
                        base->patch.pattern ? MATCH_DRAWN : MATCH_STAND_IN};
    if (!match.terrain || !is_solid(match.terrain))
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "no terrain can be the ground, which needs a tile that is all of it. Name "
                       "one with --match %s=TERRAIN",
                       base->name);
    skinning->base = base;
    skinning->matches[base->number] = match;
    return TRUE;
}

static void
record(MwTerrainSkin *skin, Match match)
{
    match.terrain = match.reason == MATCH_DRAWN ? NULL : match.terrain;
    for (guint i = 0; i < skin->matches->len; i++)
        if (g_array_index(skin->matches, Match, i).kind == match.kind &&
            g_array_index(skin->matches, Match, i).terrain == match.terrain)
            return;
    g_array_append_val(skin->matches, match);
}

/* A land that has only borrowed the road's terrain gives it back, so that the road shows. */
static void
clear_roads(Skinning *skinning)
{
    for (const SkinKind *kind = mw_skin_kind(1); kind; kind = mw_skin_kind(kind->number + 1)) {
        Match *match = &skinning->matches[kind->number];

        if (kind->role == ROLE_LAND && match->terrain && match->reason == MATCH_STAND_IN &&
            is_worn(skinning, match->terrain, ROLE_WAY, ROLE_WAY))
            match->terrain = skinning->matches[skinning->base->number].terrain;
    }
}

gboolean
mw_skin_match(Skinning *skinning, GError **error)
{
    static const SkinRole order[] = {ROLE_WALL, ROLE_LIQUID, ROLE_FENCE,
                                     ROLE_DECK, ROLE_LAND,   ROLE_WAY};

    if (!match_base(skinning, error))
        return FALSE;
    record(skinning->skin, skinning->matches[skinning->base->number]);
    for (guint i = 0; i < G_N_ELEMENTS(order); i++) {
        for (const SkinKind *kind = mw_skin_kind(1); kind; kind = mw_skin_kind(kind->number + 1)) {
            Match *match = &skinning->matches[kind->number];

            if (kind->role != order[i] || kind == skinning->base || !skinning->counts[kind->number])
                continue;
            *match = find_match(skinning, kind);
            if (!match->terrain && kind->role == ROLE_LAND && !kind->patch.pattern)
                *match = (Match){kind, skinning->matches[skinning->base->number].terrain,
                                 MATCH_STAND_IN};
        }
    }
    clear_roads(skinning);
    for (int i = 1; mw_skin_kind(i); i++)
        if (skinning->matches[i].kind)
            record(skinning->skin, skinning->matches[i]);
    return TRUE;
}
