/* Lays all that stands on the ground. A thing has the skin's tile of its name, or the one that the
 * user chose, or else its own art redrawn. Litter is left to the skin's own variants. */
#include "brushes.h"

#include <string.h>

/* From this width of a cell, a place is an icon and not a building. */
#define LAND_CELL_FEET 300

typedef enum {
    THING_UNKNOWN,
    THING_NONE,
    THING_PLANT,
    THING_DOOR,
    /* A terrain shows it, unless it is a lone post. */
    THING_FENCE,
    THING_SHOWN,
} ThingKind;

typedef struct {
    ThingKind kind;
    /* The skin's tile for it, if any. */
    MwArt art;
    /* 0 until it is made. */
    MwCell cell;
    /* Unless NULL, it is drawn larger than its cell. */
    const Standing *standing;
} Thing;

/* The user may name "outdoor-fruit-tree", "fruit-tree" or "tree", or a meaning. */
static MwArt
find_art(const MwTerrainSkin *skin, const MwTile *tile, const MwCatalogTile *known)
{
    const MwArt *chosen = NULL;

    for (const char *name = known ? known->family : tile->name; name && !chosen;
         name = strchr(name, '-') ? strchr(name, '-') + 1 : NULL)
        chosen = g_hash_table_lookup(skin->chosen_tiles, name);
    if (chosen)
        return *chosen;

    MwArt art = mw_skin_find(skin->named, &(MwTile){.name = tile->name});

    if (!art.tileset && known)
        art = mw_skin_find(skin->named, &(MwTile){.name = (char *)known->family});
    chosen = g_hash_table_lookup(skin->chosen_tiles, mw_meaning_name(tile->meaning));
    return !art.tileset && chosen ? *chosen : art;
}

static Thing
classify(Skinning *skinning, const MwLayer *layer, MwCell cell)
{
    const MwTile *tile = mw_map_tile(skinning->source, cell);
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    const SkinKind *ground = mw_skin_ground_of(skinning, layer, cell);
    const Match *match = ground ? &skinning->matches[ground->number] : NULL;
    MwArt art = find_art(skinning->skin, tile, known);

    if (match && match->terrain && ground->role == ROLE_FENCE)
        return (Thing){THING_FENCE, art};
    if (match && match->reason < MATCH_STAND_IN)
        return (Thing){THING_NONE};
    if (art.tileset)
        return (Thing){THING_SHOWN, art};
    if ((ground && ground->role != ROLE_FENCE) || mw_catalog_flag(known, "shore"))
        return (Thing){THING_NONE};
    if (mw_skin_lists("leftOut", known)) {
        if (mw_catalog_flag(known, "litter"))
            mw_skin_note(skinning->skin->left_out, tile);
        return (Thing){THING_NONE};
    }
    if (tile->meaning == MW_MEANING_DOOR)
        return (Thing){THING_DOOR};
    return (Thing){mw_skin_lists("plants", known) ? THING_PLANT : THING_SHOWN};
}

static gboolean
is_in_group(const MwCatalogTile *known, const char *group)
{
    return g_strcmp0(mw_json_to_string(mw_catalog_fact(known, "group")), group) == 0;
}

static Pose
pose_of(const MwTile *tile, const MwCatalogTile *known)
{

    if (mw_catalog_flag(known, "roof"))
        return POSE_TALL;
    if (!mw_catalog_fact(known, "size") && !mw_catalog_flag(known, "pieces") &&
        (tile->meaning == MW_MEANING_TREE || !tile->meaning || is_in_group(known, "places") ||
         is_in_group(known, "plants")))
        return POSE_UPRIGHT;
    return mw_tile_traits(tile).walkable ? POSE_FLAT : POSE_LOW;
}

/* Takes over a picture, and returns a new one that is flipped and of a cell's size. */
static MwImage *
fit(const MwTerrainSkin *skin, MwImage *picture, MwCell flips)
{
    MwRect from = {0, 0, picture->width, picture->height};
    MwImage *fitted = mw_image_new(skin->width, skin->height, NULL);

    mw_image_blit(
        fitted,
        &(MwBlit){picture, from, {0, 0, skin->width, skin->height}, flips, .replace = TRUE});
    mw_image_unref(picture);
    return fitted;
}

/* Returns a new picture, or NULL if there is nothing to draw it from. */
static MwImage *
draw(const MwTerrainSkin *skin, const MwTile *tile)
{
    MwImage *own = tile->tileset && !mw_catalog_find(tile->name)
                       ? mw_art_cut((MwArt){tile->tileset, tile->art})
                       : NULL;
    const MwCatalogTile *known = mw_catalog_find(tile->name);

    mw_skin_note(skin->redrawn, tile);
    known = known ? known : mw_tile_in_catalog(tile);
    return own || !known ? own : mw_skin_redraw(skin->palette, known, skin->width, skin->height);
}

static MwCell
make_thing(Skinning *skinning, MwCell source)
{
    const MwTile *tile = mw_map_tile(skinning->source, source);
    /* A slanted picture cannot be flipped afterwards. */
    MwCell flips = skinning->skin->projection.kind ? source & MW_CELL_FLAGS : 0;
    g_autofree char *key = g_strdup_printf("thing %u", MW_CELL_INDEX(source) | flips);
    MwCell cell = mw_made_find(skinning, key);

    if (!cell) {
        MwImage *picture = draw(skinning->skin, tile);

        if (picture && (flips || picture->width != skinning->skin->width ||
                        picture->height != skinning->skin->height))
            picture = fit(skinning->skin, picture, flips);
        cell =
            mw_made_add(skinning, key, picture, pose_of(tile, mw_catalog_find(tile->name)), tile);
    }
    return cell;
}

/* The built-in door has its floor and jambs with it, so a plain leaf is drawn. */
static MwCell
make_door(Skinning *skinning, const MwTile *tile, MwPoint at)
{
    const MwTerrainSkin *skin = skinning->skin;
    gboolean runs_east = skin_cell(skinning, at.x - 1, at.y)->kinds[ROLE_WALL] ||
                         skin_cell(skinning, at.x + 1, at.y)->kinds[ROLE_WALL];
    g_autofree char *key = g_strdup_printf("door %d %p", runs_east, (const void *)tile);
    MwCell cell = mw_made_find(skinning, key);
    Brush brush = mw_skin_brush(skinning, mw_skin_door_style());

    if (cell)
        return cell;
    brush.turned = runs_east;
    mw_skin_note(skin->redrawn, tile);
    return mw_made_add(
        skinning, key,
        mw_patch_paint_box(&brush, runs_east ? (MwRect){0, 4, 16, 8} : (MwRect){4, 0, 8, 16}),
        POSE_TALL, tile);
}

/* Returns NULL for a thing that keeps to its cell. On a map of a whole land, a place is drawn
 * larger, to be read at the skin's size. */
static const Standing *
make_standing(Skinning *skinning, MwCell source)
{
    const MwTerrainSkin *skin = skinning->skin;
    const MwTile *tile = mw_map_tile(skinning->source, source);
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    g_autofree char *key = g_strdup_printf("thing %u standing", MW_CELL_INDEX(source));
    const Standing *standing = g_hash_table_lookup(skinning->standing, key);
    int quarters = skin->projection.kind ? 5 : 8;
    MwImage *picture = NULL;

    if (standing)
        return standing;
    if (mw_figure_of(known))
        picture = mw_figure_draw(skin->palette, mw_figure_of(known), skin->width, skin->height);
    else if (is_in_group(known, "places") && mw_map_cell_feet(skinning->source) >= LAND_CELL_FEET)
        picture = mw_skin_redraw(skin->palette, known, skin->width * quarters / 4,
                                 skin->height * quarters / 4);
    if (picture)
        mw_skin_note(skin->redrawn, tile);
    return picture ? mw_standing_add(skinning, key, picture, tile) : NULL;
}

static MwCell
cell_for(Skinning *skinning, Thing *thing, MwCell source, MwPoint at)
{
    gboolean slants = skinning->skin->projection.kind != MW_PROJECTION_SQUARE;

    if (thing->kind == THING_NONE ||
        (thing->kind == THING_FENCE && skin_cell(skinning, at.x, at.y)->shown & 1 << ROLE_FENCE) ||
        (thing->kind == THING_PLANT && mw_skin_strew_own(skinning, at, "plant")))
        return 0;
    if (thing->kind == THING_DOOR)
        return make_door(skinning, mw_map_tile(skinning->source, source), at);
    if (!thing->art.tileset && !thing->cell && !thing->standing)
        thing->standing = make_standing(skinning, source);
    if (thing->standing)
        return mw_standing_lay(skinning, thing->standing, at);
    if (thing->art.tileset)
        thing->cell = mw_map_art_cell(skinning->map, mw_skin_tileset(skinning, thing->art.tileset),
                                      thing->art.id);
    else if (!thing->cell || slants)
        thing->cell = make_thing(skinning, source);
    return thing->cell | (slants ? 0 : source & MW_CELL_FLAGS);
}

static void
lay_layer(Skinning *skinning, const MwLayer *source)
{
    g_autofree Thing *things = g_new0(Thing, skinning->source->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(source->cells);
    const char *name = source == skinning->source->layers->pdata[0] ? "things" : source->name;
    MwLayer *layer = NULL;

    while (mw_grid_next(&it)) {
        Thing *thing = &things[MW_CELL_INDEX(it.cell)];

        if (!thing->kind)
            *thing = classify(skinning, source, it.cell);

        MwCell cell = cell_for(skinning, thing, it.cell, (MwPoint){it.x, it.y});

        if (cell)
            mw_skin_put(skinning, &layer, name, (MwPoint){it.x, it.y}, cell);
    }
}

void
mw_skin_lay_things(Skinning *skinning)
{

    for (guint i = 0; i < skinning->source->layers->len; i++)
        if (mw_layer_is_shown(skinning->source->layers->pdata[i]))
            lay_layer(skinning, skinning->source->layers->pdata[i]);
}
