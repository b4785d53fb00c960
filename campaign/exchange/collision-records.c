#include "collision-records.h"
#include "core/map/collision-words.h"

#include <mapwright/scenery.h>

#include <string.h>

#define OBJECTS_LAYER "blocked"
#define FLIP_COMBINATIONS 16

/* Takes over `value`. */
static void
set_field(MwCampaign *campaign, MwKey key, const char *field, JsonNode *value)
{
    JsonObject *record = mw_json_clone(mw_campaign_get(campaign, key));

    json_object_set_member(record, field, value);
    mw_campaign_put(campaign, key, record);
}

/* `collisions` may be NULL. */
static void
pack_layers(MwCampaign *campaign, const char *id, const MwMap *map, const MwCollisions *collisions)
{
    static const char *const words[] = {[MW_COLLIDES_BY_TILE] = "tiles",
                                        [MW_COLLIDES_ALWAYS] = "blocks",
                                        [MW_COLLIDES_NEVER] = "none"};

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_autofree char *name = g_strdup_printf("%u", i + 1);

        if (layer->kind != MW_LAYER_TILES || layer->meaning)
            continue;

        MwLayerCollides collides =
            collisions ? mw_collisions_layer(collisions, layer) : MW_COLLIDES_BY_TILE;

        if (collides != MW_COLLIDES_BY_TILE || mw_name_says(layer->name))
            set_field(campaign, MW_KEY(LAYERS, id, name), "collisions",
                      mw_json_string(words[collides]));
    }
}

static gboolean
are_same_marks(const GArray *a, const GArray *b)
{
    return a && b ? a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(MwTileMark)) == 0
                  : a == b;
}

static void
append_marks(JsonArray *numbers, int flips, const GArray *marks)
{
    for (guint i = 0; marks && i < marks->len; i++) {
        MwTileMark mark = g_array_index(marks, MwTileMark, i);
        const gint64 each[MW_MARK_NUMBERS] = {flips, mark.offset.x, mark.offset.y, mark.marks};

        for (guint j = 0; j < MW_MARK_NUMBERS; j++)
            json_array_add_int_element(numbers, each[j]);
    }
}

/* Returns a new list for a tile's `collides`, or NULL. The lowest flip is for hexes alone. */
static JsonArray *
list_marks(MwCollisions *collisions, MwCell cell)
{
    guint step = collisions->projection.kind == MW_PROJECTION_HEX ? 1 : 2;
    const GArray *plain = mw_collisions_tile(collisions, cell);
    gboolean differ = FALSE;

    if (!plain)
        return NULL;

    JsonArray *numbers = json_array_new();

    for (guint flips = step; flips < FLIP_COMBINATIONS; flips += step)
        differ |=
            !are_same_marks(plain, mw_collisions_tile(collisions, cell | flips << MW_FLIPS_SHIFT));
    for (guint flips = 0; flips < (differ ? FLIP_COMBINATIONS : 1); flips += step)
        append_marks(numbers, differ ? (int)flips : -1,
                     mw_collisions_tile(collisions, cell | flips << MW_FLIPS_SHIFT));
    return numbers;
}

static void
pack_tiles(MwCampaign *campaign, const char *id, MwCollisions *collisions, const MwCell *cells)
{
    for (MwCell cell = 1; cell < collisions->map->palette->len; cell++) {
        MwKey key = MW_KEY(TILES, id, mw_campaign_name(campaign, cells[cell]));
        JsonArray *numbers = list_marks(collisions, cell);

        if (numbers)
            set_field(campaign, key, "collides", mw_json_take_array(numbers));
        if (cell == collisions->open_tile)
            set_field(campaign, key, "marker", mw_json_int(0));
    }
}

/* Returns the symbol of the tile that stands for a cell's marks, such as "fence-ne". */
static MwCell
pack_marker(MwCampaign *campaign, const char *id, guint marks)
{
    if (marks & MW_COLLISION_BLOCKED)
        return mw_campaign_symbol(campaign, mw_meaning_tile(MW_MEANING_WALL));

    g_autoptr(GString) name = g_string_new("fence-");

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (marks & 1U << side)
            g_string_append_c(name, *mw_side_names[side]);
    if (!mw_campaign_get(campaign, MW_KEY(TILES, id, name->str))) {
        set_field(campaign, MW_KEY(TILES, id, name->str), "marker", mw_json_int(marks));
        set_field(campaign, MW_KEY(TILES, id, name->str), "glyph",
                  mw_json_string(marks & (1U << MW_EAST | 1U << MW_WEST) ? "|" : "-"));
    }
    return mw_campaign_symbol(campaign, name->str);
}

static void
pack_objects(MwCampaign *campaign, const char *id, const MwCollisions *collisions)
{
    JsonObject *record = json_object_new();
    MwSlot *plane = mw_campaign_plane(campaign, MW_KEY(PAINT, id, OBJECTS_LAYER));
    g_auto(MwGridIter) it = mw_grid_iter(collisions->object_cells);
    MwCell symbols[2 * MW_COLLISION_BLOCKED] = {0};

    json_object_set_string_member(record, "name", "Blocked cells");
    json_object_set_int_member(record, "order", collisions->map->layers->len);
    json_object_set_boolean_member(record, "visible", FALSE);
    json_object_set_string_member(record, "collisions", "objects");
    mw_campaign_put(campaign, MW_KEY(LAYERS, id, OBJECTS_LAYER), record);
    while (mw_grid_next(&it)) {
        if (!symbols[it.cell])
            symbols[it.cell] = pack_marker(campaign, id, it.cell);
        mw_grid_set(plane->cells, it.x, it.y, symbols[it.cell]);
    }
}

static gboolean
has_object_habit(const MwCollisions *collisions)
{
    for (guint i = 0; i < mw_json_length(collisions->sources); i++)
        if (mw_feature_says(json_array_get_object_element(collisions->sources, i), "habit",
                            "objects"))
            return TRUE;
    return mw_grid_count(collisions->object_cells) > 0;
}

gboolean
mw_campaign_pack_collisions(MwCampaign *campaign, const char *id, JsonObject *record,
                            const MwMap *map, const MwCell *cells, GError **error)
{
    g_autoptr(MwCollisions) collisions = mw_map_collisions(map);
    g_autoptr(JsonObject) report = collisions ? mw_collisions_report(collisions) : NULL;

    pack_layers(campaign, id, map, collisions);
    if (!collisions || !mw_collisions_check_report(report, error))
        return !collisions;
    json_object_set_string_member(record, "collisions", mw_json_peek_string(report, "text"));
    pack_tiles(campaign, id, collisions, cells);
    if (has_object_habit(collisions))
        pack_objects(campaign, id, collisions);
    return TRUE;
}

JsonObject *
mw_details_guess_start(JsonObject *rest, const MwMap *map)
{
    g_autoptr(MwCollisions) collisions = map->has_start ? NULL : mw_map_collisions(map);
    g_autoptr(MwWalkMap) walk =
        collisions && !collisions->has_meanings ? mw_walk_map_new(map, NULL) : NULL;
    MwPoint spawn;

    return walk && mw_walk_find_spawn(walk, &spawn)
               ? mw_json_set_point(mw_json_add_object(rest, "guessedStart"), spawn)
               : NULL;
}

/* Returns a new grid of the marks on a layer where any tile blocks. */
static MwGrid *
read_marks(const MwNode *node, const MwNodeLayer *layer)
{
    MwGrid *marks = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(layer->paint->cells);

    while (mw_grid_next(&it))
        mw_grid_set(marks, it.x, it.y, mw_node_marker(node, it.cell));
    return marks;
}

/* Returns whether it has changed any object. */
static gboolean
cut_unwanted(MwMap *map, MwCollisions *collisions, const MwGrid *wanted)
{
    g_auto(MwGridIter) it = mw_grid_iter(collisions->object_cells);
    gboolean changed = FALSE;

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (mw_grid_get(wanted, at.x, at.y) & MW_COLLISION_BLOCKED)
            continue;
        if (it.cell & MW_COLLISION_BLOCKED)
            changed |= mw_collisions_cut_cell(collisions, map, at);
        for (int side = 0; side < 4; side++)
            if (it.cell & 1U << side && !(mw_grid_get(wanted, at.x, at.y) & 1U << side) &&
                !mw_marks_have_fence(wanted, at, side))
                changed |= mw_collisions_cut_fence(collisions, map, at, side);
    }
    return changed;
}

static void
add_missing(MwMap *map, MwCollisions *collisions, MwGrid *wanted)
{
    g_auto(MwGridIter) it = mw_grid_iter(wanted);

    while (mw_grid_next(&it))
        mw_grid_set(wanted, it.x, it.y,
                    it.cell & ~mw_grid_get(collisions->object_cells, it.x, it.y));
    mw_collisions_add_objects(collisions, map, wanted);
}

/* What a cut leaves of a shape may be a fence, which a second round takes away. */
static void
follow_marks(MwMap *map, MwGrid *wanted)
{
    enum {
        ROUNDS = 3
    };

    for (int round = 1; round <= ROUNDS; round++) {
        g_autoptr(MwCollisions) collisions = mw_map_collisions(map);

        if (!collisions)
            return;
        if (round < ROUNDS && cut_unwanted(map, collisions, wanted))
            continue;
        add_missing(map, collisions, wanted);
        return;
    }
}

/* A collision layer that the GM has renamed still blocks. */
static void
keep_walls(MwMap *map, const MwNode *node)
{
    g_autoptr(MwCollisions) collisions = mw_map_collisions(map);

    for (guint i = 0; i < node->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];

        if (mw_node_layer(node, i)->collides == MW_COLLIDES_ALWAYS &&
            !(collisions && mw_collisions_layer(collisions, layer) == MW_COLLIDES_ALWAYS))
            layer->meaning = MW_MEANING_WALL;
    }
}

void
mw_map_unpack_collisions(MwMap *map, const MwNode *node)
{
    g_autoptr(MwGrid) wanted = NULL;

    if (node->collisions)
        keep_walls(map, node);
    for (guint i = node->layers->len; i-- > 0;) {
        if (!mw_layer_stands_for_objects(mw_node_layer(node, i)->record))
            continue;
        g_ptr_array_remove_index(map->layers, i);
        if (!wanted)
            wanted = read_marks(node, mw_node_layer(node, i));
    }
    if (wanted)
        follow_marks(map, wanted);
}
