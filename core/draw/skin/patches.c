/* Lays the ground that no terrain shows: a pond in a desert skin, or a wall that is too thin for a
 * corner set. */
#include "brushes.h"

/* Of a thin wall, in sixteenths of a cell. */
#define THIN_INSET 3
/* How far a deck is followed to see which way it runs. */
#define MAX_RUN 16

/* The bits that say if a cell is in a patch: as it is, and as it is seen from outside the secret
 * rooms, to which those are void. */
enum {
    MEMBER,
    MEMBER_TO_ALL,
};

/* One kind's patches. */
typedef struct {
    Skinning *skinning;
    const SkinKind *kind;
    Brush brush;
    /* The cells that have been made, by a code of their look and meaning. */
    GHashTable *pieces;
    guint8 *members;
    MwLayer *layer;
    /* The neighbourhoods that have turned out to leave a cell bare. */
    guint8 is_blank[512];
} Patches;

static gboolean
is_member(const Patches *patches, int x, int y)
{
    return patches->members[skin_cell(patches->skinning, x, y) - patches->skinning->cells] >>
               MEMBER &
           1;
}

/* Rock goes on into the void. */
static gboolean
is_void_member(const SkinKind *kind)
{
    return kind->role == ROLE_WALL && kind->patch.level;
}

static guint
members_around(const Patches *patches, MwPoint at)
{
    MwRect area = patches->skinning->area;
    gsize index = skin_index(patches->skinning, at);
    int shift = patches->skinning->cells[index].flags & CELL_SECRET ? MEMBER : MEMBER_TO_ALL;
    const gssize across[] = {-(at.x > area.x), 0, at.x + 1 < area.x + area.width};
    const gssize down[] = {at.y > area.y ? -area.width : 0, 0,
                           at.y + 1 < area.y + area.height ? area.width : 0};
    guint neighbours = 0;

    for (int i = 0; i < 9; i++)
        neighbours |=
            (guint)(patches->members[(gssize)index + down[i / 3] + across[i % 3]] >> shift & 1)
            << i;
    return neighbours;
}

static void
lay_piece(Patches *patches, MwPoint at, guint neighbours, MwMeaning meaning)
{
    const Brush *brush = &patches->brush;
    gboolean varies = neighbours == 0777 && brush->style.pattern <= PATTERN_RIPPLES;
    guint variant =
        varies && !brush->is_shadow && !patches->skinning->matches[patches->kind->number].terrain
            ? mw_variant_at(at.x, at.y, 4)
            : 0;
    guint code = (((neighbours << 5 | meaning) << 2 | variant) << 1) | (guint)brush->turned;
    MwCell cell = GPOINTER_TO_UINT(g_hash_table_lookup(patches->pieces, GUINT_TO_POINTER(code)));

    if (!cell) {
        MwImage *picture = mw_patch_paint(brush, neighbours, variant);

        if (!picture) {
            patches->is_blank[neighbours] = TRUE;
            return;
        }
        cell = mw_made_add(patches->skinning, NULL, picture,
                           patches->kind->role == ROLE_WALL ? POSE_TALL : POSE_FLAT,
                           &(MwTile){.meaning = meaning});
        g_hash_table_insert(patches->pieces, GUINT_TO_POINTER(code), GUINT_TO_POINTER(cell));
    }
    mw_skin_put(patches->skinning, &patches->layer,
                brush->is_shadow ? "depths" : patches->kind->name, at, cell);
}

/* A patch reaches into the cells beside it where it rounds a corner, or is grown. */
static gboolean
spills(const Brush *brush, guint neighbours)
{
    static const guint corners[] = {012, 042, 0210, 0240};

    for (guint i = 0; i < G_N_ELEMENTS(corners) && brush->style.level; i++)
        if ((neighbours & corners[i]) == corners[i])
            return TRUE;
    /* A straight edge lies on the cells' own only at a level of a half. */
    return neighbours &&
           (brush->style.inset < 0 || (brush->style.level && brush->style.level < 58));
}

static int
run_length(const Patches *patches, MwPoint at, MwDirection along)
{
    int length = 0;

    for (int way = -1; way <= 1; way += 2) {
        for (int steps = 1; steps <= MAX_RUN; steps++, length++) {
            MwPoint next = mw_point_step(at, along, way * steps);

            if (!is_member(patches, next.x, next.y))
                break;
        }
    }
    return length;
}

static void
lay_members(Patches *patches)
{
    MW_FOR_CELLS (at, patches->skinning->area) {
        guint neighbours = members_around(patches, at);

        if (!neighbours)
            continue;

        const SkinCell *cell = skin_cell(patches->skinning, at.x, at.y);
        const SkinKind *own = mw_skin_kind(cell->kinds[patches->kind->role]);
        gboolean is_inside = (neighbours & patch_bit(0, 0)) != 0;

        if (!(cell->flags & CELL_FILLED) || patches->is_blank[neighbours] ||
            !(is_inside || spills(&patches->brush, neighbours)))
            continue;
        /* Planks lie across the way over them. */
        patches->brush.turned =
            patches->kind->role == ROLE_DECK &&
            run_length(patches, at, MW_EAST) > run_length(patches, at, MW_SOUTH);
        lay_piece(patches, at, neighbours, is_inside && own ? own->meaning : MW_MEANING_NONE);
    }
}

static gboolean
needs_patch(const Skinning *skinning, const SkinKind *kind, const SkinCell *cell)
{
    const SkinKind *own = mw_skin_kind(cell->kinds[kind->role]);

    if (!own || (own != kind && !(own->is_water && kind->is_water)) ||
        (kind->role == ROLE_DECK && cell->flags & CELL_CROSSING))
        return FALSE;
    if (kind->role >= ROLE_LIQUID)
        return !(cell->shown & 1 << kind->role);
    if (kind->role == ROLE_WAY)
        return !cell->kinds[ROLE_LIQUID] && !cell->way_corners &&
               !(skinning->matches[kind->number].terrain && cell->shown & 1 << ROLE_WAY);
    /* Land yields to what a terrain shows on it. */
    return skinning->matches[kind->number].reason == MATCH_DRAWN && !cell->kinds[ROLE_WAY] &&
           !(cell->shown & 1 << ROLE_WAY) && !(cell->kinds[ROLE_LIQUID] && cell->shown >> ROLE_WAY);
}

/* Water that cannot be waded is darker than the shallows, if they would look the same. */
static gboolean
needs_shadow(const Skinning *skinning, const SkinKind *shallows, const SkinCell *cell)
{
    const SkinKind *own = mw_skin_kind(cell->kinds[ROLE_LIQUID]);

    return own && own->is_water && own != shallows &&
           skinning->matches[own->number].terrain == skinning->matches[shallows->number].terrain;
}

static void
lay_kind(Skinning *skinning, const SkinKind *kind, gboolean is_shadow)
{
    gsize count = (gsize)skinning->area.width * skinning->area.height;
    g_autofree guint8 *members = g_malloc0(count);
    g_autoptr(GHashTable) pieces = g_hash_table_new(NULL, NULL);
    Patches patches = {skinning, kind, mw_skin_brush(skinning, &kind->patch), pieces, members};
    gboolean any = FALSE;

    patches.brush.is_shadow = is_shadow;
    for (gsize i = 0; i < count; i++) {
        const SkinCell *cell = &skinning->cells[i];

        members[i] = cell->kinds[kind->role] &&
                     (is_shadow ? needs_shadow : needs_patch)(skinning, kind, cell);
        any |= members[i];
        members[i] |= is_void_member(kind) && !(cell->flags & CELL_FILLED);
        members[i] |= (cell->flags & CELL_SECRET ? is_void_member(kind) : members[i])
                      << MEMBER_TO_ALL;
    }
    if (!any)
        return;

    const Match *match = &skinning->matches[kind->number];
    /* Planks lie either way. */
    g_autoptr(MwImage) texture G_GNUC_UNUSED =
        kind->role == ROLE_DECK
            ? NULL
            : mw_skin_brush_texture(skinning, &patches.brush,
                                    match->reason == MATCH_DRAWN || is_shadow ? NULL
                                                                              : match->terrain);

    lay_members(&patches);
}

static gboolean
is_wall_or_door(const SkinCell *cell)
{
    return cell->kinds[ROLE_WALL] || cell->flags & CELL_DOOR;
}

/* Returns the walls and doors that a wall must reach out to, since its tile does not. */
static guint
find_arms(const Skinning *skinning, MwPoint at)
{
    const SkinCell *cell = skin_cell(skinning, at.x, at.y);
    guint arms = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);
        guint corners = 1U << side | 1U << (side + 3) % 4;

        if (!(cell->wall_corners & corners) && mw_rect_contains(skinning->area, next) &&
            is_wall_or_door(skin_cell(skinning, next.x, next.y)))
            arms |= patch_bit(next.x - at.x, next.y - at.y);
    }
    return arms;
}

static void
lay_thin_walls(Skinning *skinning, const SkinKind *kind, const Terrain *terrain)
{
    g_autoptr(GHashTable) pieces = g_hash_table_new(NULL, NULL);
    Patches patches = {skinning, kind, mw_skin_brush(skinning, &kind->patch), pieces};
    g_autoptr(MwImage) texture G_GNUC_UNUSED =
        mw_skin_brush_texture(skinning, &patches.brush, terrain);

    patches.brush.style.level = 0;
    patches.brush.style.inset = THIN_INSET;
    MW_FOR_CELLS (at, skinning->area) {
        const SkinCell *cell = skin_cell(skinning, at.x, at.y);
        guint arms = cell->kinds[ROLE_WALL] == kind->number ? find_arms(skinning, at) : 0;

        if (arms || (cell->kinds[ROLE_WALL] == kind->number && !cell->wall_corners))
            lay_piece(&patches, at, arms | patch_bit(0, 0), kind->meaning);
    }
}

void
mw_skin_lay_patches(Skinning *skinning)
{
    gboolean has_water = FALSE;

    for (const SkinKind *kind = mw_skin_kind(1); kind; kind = mw_skin_kind(kind->number + 1)) {
        const Terrain *terrain = skinning->matches[kind->number].terrain;

        /* The shallowest water draws all of it. */
        if (!skinning->counts[kind->number] || !kind->patch.pattern ||
            (kind->is_water && has_water))
            continue;
        has_water |= kind->is_water;
        if (kind->role == ROLE_WAY && terrain)
            mw_skin_mend_way(skinning, kind);
        if (kind->role == ROLE_WALL && terrain)
            lay_thin_walls(skinning, kind, terrain);
        else
            lay_kind(skinning, kind, FALSE);
        if (kind->meaning == MW_MEANING_SHALLOWS)
            lay_kind(skinning, kind, TRUE);
    }
    mw_skin_lay_bridges(skinning);
}
