/* Lays all that stands on the ground. A thing has the skin's tile of its name, or the one that the
 * user chose, or else its own art redrawn. Litter is left to the skin's own variants. */
#include "pixels.h"
#include "skinning.h"

#include <string.h>

typedef enum {
    THING_UNKNOWN,
    THING_NONE,
    THING_PLANT,
    THING_DOOR,
    THING_SHOWN,
} ThingKind;

typedef struct {
    ThingKind kind;
    /* The skin's tile for it, if any. */
    MwArt art;
    /* 0 until it is made. */
    MwCell cell;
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

    if (match && match->reason < MATCH_STAND_IN)
        return (Thing){THING_NONE};
    if (art.tileset)
        return (Thing){THING_SHOWN, art};
    if ((ground && (ground->role != ROLE_FENCE || match->terrain)) || mw_catalog_flag(known, "shore"))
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

static Pose
pose_of(const MwTile *tile, const MwCatalogTile *known)
{
    const char *group = mw_json_to_string(mw_catalog_fact(known, "group"));

    if (mw_catalog_flag(known, "roof"))
        return POSE_TALL;
    if (!mw_catalog_fact(known, "size") && !mw_catalog_flag(known, "pieces") &&
        (tile->meaning == MW_MEANING_TREE || !tile->meaning || g_strcmp0(group, "places") == 0 ||
         g_strcmp0(group, "plants") == 0))
        return POSE_UPRIGHT;
    return mw_tile_traits(tile).walkable ? POSE_FLAT : POSE_LOW;
}

/* Takes over a picture, and returns a new one of its part `from`, flipped and of a cell's size. */
static MwImage *
fit(const MwTerrainSkin *skin, MwImage *picture, MwRect from, MwCell flips)
{
    MwImage *fitted = mw_image_new(skin->width, skin->height, NULL);

    mw_image_blit(fitted, &(MwBlit){picture, from, {0, 0, skin->width, skin->height}, flips,
                                    .replace = TRUE});
    mw_image_unref(picture);
    return fitted;
}

/* Returns a new picture, or NULL if there is nothing to draw it from. */
static MwImage *
draw(const MwTerrainSkin *skin, const MwTile *tile, int span)
{
    MwImage *own = tile->tileset && !mw_catalog_find(tile->name)
                       ? mw_art_cut((MwArt){tile->tileset, tile->art})
                       : NULL;
    const MwCatalogTile *known = mw_catalog_find(tile->name);

    mw_skin_note(skin->redrawn, tile);
    known = known ? known : mw_tile_in_catalog(tile);
    return own || !known
               ? own
               : mw_skin_redraw(skin->palette, known, span * skin->width, span * skin->height);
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
        MwImage *picture = draw(skinning->skin, tile, 1);

        if (picture)
            picture =
                fit(skinning->skin, picture, (MwRect){0, 0, picture->width, picture->height}, flips);
        cell = mw_made_add(skinning, key, picture, pose_of(tile, mw_catalog_find(tile->name)), tile);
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
    Brush brush = {*mw_skin_door_style(), .turned = runs_east, .width = skin->width,
                   .height = skin->height};

    if (cell)
        return cell;
    for (int i = 0; i < SHADE_COUNT; i++)
        brush.style.colors[i] = mw_skin_palette_fit(skin->palette, brush.style.colors[i]);
    mw_skin_note(skin->redrawn, tile);
    return mw_made_add(
        skinning, key,
        mw_patch_paint_box(&brush, runs_east ? (MwRect){0, 4, 16, 8} : (MwRect){4, 0, 8, 16}),
        POSE_TALL, tile);
}

static MwCell
cell_for(Skinning *skinning, Thing *thing, MwCell source, MwPoint at)
{
    gboolean slants = skinning->skin->projection.kind != MW_PROJECTION_SQUARE;

    if (thing->kind == THING_NONE ||
        (thing->kind == THING_PLANT && mw_skin_strew_own(skinning, at, "plant")))
        return 0;
    if (thing->kind == THING_DOOR)
        return make_door(skinning, mw_map_tile(skinning->source, source), at);
    if (thing->art.tileset)
        thing->cell = mw_map_art_cell(skinning->map, mw_skin_tileset(skinning, thing->art.tileset),
                                      thing->art.id);
    else if (!thing->cell || slants)
        thing->cell = make_thing(skinning, source);
    return thing->cell | (slants ? 0 : source & MW_CELL_FLAGS);
}

/* Art that spans cells is drawn at that size, and cut. */
static void
lay_span(Skinning *skinning, const MwSpan *span, MwLayer *layer)
{
    const MwTerrainSkin *skin = skinning->skin;
    MwCell source = MW_CELL_INDEX(mw_grid_get(span->layer->cells, span->at.x, span->at.y));
    g_autoptr(MwImage) whole = NULL;

    MW_FOR_CELLS (at, span->area) {
        MwPoint part = {at.x - span->area.x, at.y - span->area.y};
        g_autofree char *key =
            g_strdup_printf("span %u %d %d %d", source, span->area.width, part.x, part.y);
        MwCell cell = mw_made_find(skinning, key);

        if (!cell && !whole &&
            !(whole = draw(skin, mw_map_tile(skinning->source, source), span->area.width)))
            return;
        if (!cell) {
            MwPoint size = {whole->width / span->area.width, whole->height / span->area.width};
            MwRect from = {part.x * size.x, part.y * size.y, size.x, size.y};

            cell = mw_made_add(skinning, key, fit(skin, mw_image_ref(whole), from, 0), POSE_FLAT, NULL);
        }
        mw_grid_set(layer->cells, at.x, at.y, cell);
    }
}

static void
lay_layer(Skinning *skinning, const MwLayer *source, const GArray *spans)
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
    for (guint i = 0; layer && !skinning->skin->projection.kind && i < spans->len; i++) {
        const MwSpan *span = &g_array_index(spans, MwSpan, i);
        const Thing *thing = &things[MW_CELL_INDEX(mw_grid_get(source->cells, span->at.x, span->at.y))];

        if (span->layer == source && thing->kind == THING_SHOWN && !thing->art.tileset &&
            span->area.width <= 8)
            lay_span(skinning, span, layer);
    }
}

void
mw_skin_lay_things(Skinning *skinning)
{
    g_autoptr(GArray) spans = mw_map_spans(skinning->source);

    for (guint i = 0; i < skinning->source->layers->len; i++)
        if (mw_layer_is_shown(skinning->source->layers->pdata[i]))
            lay_layer(skinning, skinning->source->layers->pdata[i], spans);
}
