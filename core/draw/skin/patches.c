/* Lays the ground that no terrain shows: a pond in a desert skin, or a wall that is too thin for a
 * corner set. */
#include "pixels.h"
#include "skinning.h"

/* Of a thin wall, in sixteenths of a cell. */
#define THIN_INSET 3
/* How far a deck is followed to see which way it runs. */
#define MAX_RUN 16

/* One kind's patches. */
typedef struct {
    Skinning *skinning;
    const SkinKind *kind;
    Brush brush;
    /* Whether a cell is in the patch. */
    guint8 *members;
    MwLayer *layer;
    /* The neighbourhoods that have turned out to leave a cell bare. */
    guint8 is_blank[512];
} Patches;

static Brush
make_brush(const Skinning *skinning, const PatchStyle *style)
{
    Brush brush = {*style, .width = skinning->skin->width, .height = skinning->skin->height};

    for (int i = 0; i < SHADE_COUNT; i++)
        brush.style.colors[i] = mw_skin_palette_fit(skinning->skin->palette, style->colors[i]);
    return brush;
}

/* Gives a brush the look of a terrain, for the cells that its tiles cannot reach. Returns the new
 * image that the brush borrows, or NULL. */
static MwImage *
take_texture(const Skinning *skinning, Brush *brush, const Terrain *terrain)
{
    static const int tenths[SHADE_COUNT] = {4, 7, 10, 12};
    MwImage *texture = terrain && skinning->skin->projection.kind == MW_PROJECTION_SQUARE
                           ? mw_art_cut((MwArt){terrain->tileset, mw_terrain_plain_tile(terrain)})
                           : NULL;
    int count = texture ? texture->width * texture->height : 0;
    gint64 sums[3] = {0};

    for (int i = 0; i < count; i++) {
        sums[0] += texture->pixels[i].r;
        sums[1] += texture->pixels[i].g;
        sums[2] += texture->pixels[i].b;
    }
    for (int i = 0; count && i < SHADE_COUNT; i++)
        brush->style.colors[i] = (MwColor){MIN(255, sums[0] * tenths[i] / 10 / count),
                                           MIN(255, sums[1] * tenths[i] / 10 / count),
                                           MIN(255, sums[2] * tenths[i] / 10 / count), 255};
    brush->texture = texture;
    return texture;
}

static gboolean
is_member(const Patches *patches, int x, int y)
{
    return patches->members[skin_cell(patches->skinning, x, y) - patches->skinning->cells];
}

/* Rock goes on into the void. */
static gboolean
is_void_member(const SkinKind *kind)
{
    return kind->role == ROLE_WALL && kind->patch.level;
}

/* From outside, a secret room is void. */
static guint
members_around(const Patches *patches, MwPoint at)
{
    gboolean is_in_secret = (skin_cell(patches->skinning, at.x, at.y)->flags & CELL_SECRET) != 0;
    guint neighbours = 0;

    for (int i = 0; i < 9; i++) {
        MwPoint near = {at.x + i % 3 - 1, at.y + i / 3 - 1};
        gboolean is_secret =
            !is_in_secret && skin_cell(patches->skinning, near.x, near.y)->flags & CELL_SECRET;

        neighbours |=
            (guint)(is_secret ? is_void_member(patches->kind) : is_member(patches, near.x, near.y))
            << i;
    }
    return neighbours;
}

static void
lay_piece(Patches *patches, MwPoint at, guint neighbours, MwMeaning meaning)
{
    const Brush *brush = &patches->brush;
    gboolean varies = neighbours == 0777 && brush->style.pattern <= PATTERN_RIPPLES;
    guint variant = varies && !brush->is_shadow ? mw_variant_at(at.x, at.y, 4) : 0;
    char key[48];

    g_snprintf(
        key, sizeof key, "patch %x",
        (((((guint)patches->kind->number << 9 | neighbours) << 5 | meaning) << 2 | variant) << 1 |
         (guint)brush->turned)
                << 1 |
            (guint)brush->is_shadow);

    MwCell cell = mw_made_find(patches->skinning, key);

    if (!cell) {
        MwImage *picture = mw_patch_paint(brush, neighbours, variant);

        if (!picture) {
            patches->is_blank[neighbours] = TRUE;
            return;
        }
        cell = mw_made_add(patches->skinning, key, picture,
                           patches->kind->role == ROLE_WALL ? POSE_TALL : POSE_FLAT,
                           &(MwTile){.meaning = meaning});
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
        const SkinCell *cell = skin_cell(patches->skinning, at.x, at.y);
        const SkinKind *own = mw_skin_kind(cell->kinds[patches->kind->role]);
        guint neighbours = members_around(patches, at);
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
        return !cell->kinds[ROLE_LIQUID] &&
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
    Patches patches = {skinning, kind, make_brush(skinning, &kind->patch), members};
    gboolean any = FALSE;

    patches.brush.is_shadow = is_shadow;
    for (gsize i = 0; i < count; i++) {
        const SkinCell *cell = &skinning->cells[i];

        members[i] = (is_shadow ? needs_shadow : needs_patch)(skinning, kind, cell);
        any |= members[i];
        members[i] |= is_void_member(kind) && !(cell->flags & CELL_FILLED);
    }
    if (!any)
        return;

    const Match *match = &skinning->matches[kind->number];
    g_autoptr(MwImage) texture G_GNUC_UNUSED = take_texture(
        skinning, &patches.brush, match->reason == MATCH_DRAWN ? NULL : match->terrain);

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
    Patches patches = {skinning, kind, make_brush(skinning, &kind->patch)};
    g_autoptr(MwImage) texture G_GNUC_UNUSED = take_texture(skinning, &patches.brush, terrain);

    patches.brush.style.level = 0;
    patches.brush.style.inset = THIN_INSET;
    MW_FOR_CELLS (at, skinning->area) {
        const SkinCell *cell = skin_cell(skinning, at.x, at.y);
        guint arms = cell->kinds[ROLE_WALL] == kind->number ? find_arms(skinning, at) : 0;

        if (arms || (cell->kinds[ROLE_WALL] == kind->number && !cell->wall_corners))
            lay_piece(&patches, at, arms | patch_bit(0, 0), kind->meaning);
    }
}

static gboolean
is_crossing(const Skinning *skinning, MwPoint at)
{
    return mw_rect_contains(skinning->area, at) &&
           skin_cell(skinning, at.x, at.y)->flags & CELL_CROSSING;
}

/* Returns whether a corner set shows a cell's road or stream, which then lies half a cell off. */
static gboolean
lies_off(const Skinning *skinning, const SkinCell *cell, SkinRole role)
{
    const Terrain *terrain = skinning->matches[cell->kinds[role]].terrain;

    return terrain && !(terrain->set->slots & MW_WANG_EDGES);
}

/* A bridge lies where its road and its river are seen to cross. */
static void
lay_bridge(Patches *patches, MwPoint at, MwDirection along)
{
    Skinning *skinning = patches->skinning;
    const SkinCell *first = skin_cell(skinning, at.x, at.y);
    int length = 1;

    while (is_crossing(skinning, mw_point_step(at, along, length)))
        length++;

    /* A set seldom has tiles in which a road meets the water, so the road ends short of it. */
    gboolean is_terrain = lies_off(skinning, first, ROLE_LIQUID);
    int reach = is_terrain ? 8 : 2;
    int start = -reach - (length == 1 && is_terrain ? 8 : 0);
    int side = 1 - (lies_off(skinning, first, ROLE_WAY) ? 8 : 0);
    MwRect box = along == MW_EAST ? (MwRect){start, side, 16 * length + 2 * reach, 14}
                                  : (MwRect){side, start, 14, 16 * length + 2 * reach};
    MwRect cells = mw_rect_intersect(
        skinning->area, (MwRect){at.x - 1, at.y - 1, box.width / 16 + 3, box.height / 16 + 3});

    patches->brush.turned = along == MW_EAST;
    MW_FOR_CELLS (cell, cells) {
        MwRect part = {box.x - 16 * (cell.x - at.x), box.y - 16 * (cell.y - at.y), box.width,
                       box.height};
        MwRect seen = mw_rect_intersect(part, (MwRect){-8, -8, 32, 32});
        MwMeaning meaning = is_crossing(skinning, cell) ? MW_MEANING_BRIDGE : MW_MEANING_NONE;
        g_autofree char *key = g_strdup_printf("bridge %d %d %d %d %d %d", seen.x, seen.y,
                                               seen.width, seen.height, along, meaning);
        MwCell made = mw_made_find(skinning, key);
        MwImage *picture = made ? NULL : mw_patch_paint_box(&patches->brush, seen);

        if (picture)
            made = mw_made_add(skinning, key, picture, POSE_FLAT, &(MwTile){.meaning = meaning});
        if (made && skin_cell(skinning, cell.x, cell.y)->flags & CELL_FILLED)
            mw_skin_put(skinning, &patches->layer, "crossings", cell, made);
    }
}

static gboolean
has_way(const Skinning *skinning, MwPoint at, MwDirection side)
{
    MwPoint next = mw_point_step(at, side, 1);

    return is_crossing(skinning, next) || skin_cell(skinning, next.x, next.y)->kinds[ROLE_WAY];
}

static void
lay_bridges(Skinning *skinning)
{
    const SkinKind *kind = mw_skin_kind_named("bridge");
    Patches patches = {skinning, kind, make_brush(skinning, &kind->patch)};

    MW_FOR_CELLS (at, skinning->area) {
        if (!is_crossing(skinning, at))
            continue;

        gboolean runs_east = has_way(skinning, at, MW_EAST) + has_way(skinning, at, MW_WEST) >=
                             has_way(skinning, at, MW_NORTH) + has_way(skinning, at, MW_SOUTH);

        if (!is_crossing(skinning, mw_point_step(at, runs_east ? MW_WEST : MW_NORTH, 1)))
            lay_bridge(&patches, at, runs_east ? MW_EAST : MW_SOUTH);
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
        if (kind->role == ROLE_WALL && terrain)
            lay_thin_walls(skinning, kind, terrain);
        else
            lay_kind(skinning, kind, FALSE);
        if (kind->meaning == MW_MEANING_SHALLOWS)
            lay_kind(skinning, kind, TRUE);
    }
    lay_bridges(skinning);
}
