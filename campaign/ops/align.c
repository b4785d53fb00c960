/* Lays another grid over a node's picture. All that is in the node stays on its pixels. */
#include "campaign/model/doors.h"
#include "campaign/play/play.h"
#include "invariants.h"
#include "ops.h"

#include <mapwright/codec.h>
#include <mapwright/picture.h>

#include <math.h>

/* Places are kept to this part of a cell, so that one on a grid line is exactly on it. */
#define PRECISION 1e6
#define SLACK 1e-4

/* Takes a place among the old cells to the same among the new: `zoom` times it, plus `shift`. */
typedef struct {
    MwVertex zoom, shift;
    MwRect before, after;
} Regrid;

static double
tidy(double value)
{
    return round(value * PRECISION) / PRECISION + 0.0;
}

static MwVertex
forth(const Regrid *regrid, MwVertex old)
{
    return (MwVertex){tidy(old.x * regrid->zoom.x + regrid->shift.x),
                      tidy(old.y * regrid->zoom.y + regrid->shift.y)};
}

static MwVertex
back(const Regrid *regrid, MwVertex new)
{
    return (MwVertex){(new.x - regrid->shift.x) / regrid->zoom.x,
                      (new.y - regrid->shift.y) / regrid->zoom.y};
}

static int
whole(double value)
{
    return (int)CLAMP(floor(value), -MW_MAX_COORDINATE, MW_MAX_COORDINATE);
}

static MwPoint
cell_under(MwVertex place)
{
    return (MwPoint){whole(place.x), whole(place.y)};
}

static MwPoint
move_cell(const Regrid *regrid, MwPoint old)
{
    return mw_rect_clamp(regrid->after,
                         cell_under(forth(regrid, (MwVertex){old.x + 0.5, old.y + 0.5})));
}

/* Returns a new copy of a record that has an x and a y. */
static JsonObject *
move_place(const Regrid *regrid, JsonObject *place)
{
    return mw_json_set_point(mw_json_clone(place), move_cell(regrid, mw_record_point(place)));
}

static MwRect
move_rect(const Regrid *regrid, MwRect old)
{
    MwVertex from = forth(regrid, (MwVertex){old.x, old.y});
    MwVertex to = forth(regrid, (MwVertex){old.x + old.width, old.y + old.height});
    MwPoint first =
        mw_rect_clamp(regrid->after, (MwPoint){whole(from.x + 0.5), whole(from.y + 0.5)});

    return (MwRect){first.x, first.y, MAX(1, whole(to.x + 0.5) - first.x),
                    MAX(1, whole(to.y + 0.5) - first.y)};
}

static void
set_offset(JsonObject *light, const char *field, double offset)
{
    offset = tidy(CLAMP(offset, -0.5, 0.5));
    if (offset != 0)
        json_object_set_double_member(light, field, offset);
    else
        json_object_remove_member(light, field);
}

/* A light keeps its exact place, as its offset from the middle of its cell, and its reach. */
static void
move_light(const Regrid *regrid, JsonObject *light, MwPoint at)
{
    MwVertex place =
        forth(regrid, (MwVertex){at.x + 0.5 + mw_json_peek_number(light, "offsetX", 0),
                                 at.y + 0.5 + mw_json_peek_number(light, "offsetY", 0)});
    MwPoint cell = mw_rect_clamp(regrid->after, cell_under(place));

    mw_json_set_point(light, cell);
    set_offset(light, "offsetX", place.x - cell.x - 0.5);
    set_offset(light, "offsetY", place.y - cell.y - 0.5);
    if (mw_json_member(light, "radius"))
        json_object_set_double_member(
            light, "radius",
            tidy(mw_json_peek_number(light, "radius", 0) * sqrt(regrid->zoom.x * regrid->zoom.y)));
}

/* Returns a new feature, or NULL. */
static JsonObject *
move_feature(const Regrid *regrid, JsonObject *old, GError **error)
{
    g_autoptr(JsonObject) moved = mw_json_clone(old);
    g_autoptr(GArray) points = mw_feature_points(old);
    g_autoptr(GArray) rects = mw_feature_rects(old);
    MwPoint at;

    if (points->len)
        json_object_remove_member(moved, "points");
    for (guint i = 0; i < points->len; i++)
        mw_feature_add_point(moved, forth(regrid, g_array_index(points, MwVertex, i)));
    if (rects->len)
        json_object_remove_member(moved, "rects");
    for (guint i = 0; i < rects->len; i++)
        mw_feature_add_rect(moved, move_rect(regrid, g_array_index(rects, MwRect, i)));
    if (mw_feature_cell(old, &at) && mw_feature_kind(old) == MW_FEATURE_LIGHT)
        move_light(regrid, moved, at);
    else if (mw_feature_cell(old, &at))
        mw_json_set_point(moved, move_cell(regrid, at));
    return mw_feature_check(moved, error);
}

/* Empties a table of the node. Returns a new object with its records by name. */
static JsonObject *
take_records(const MwNode *node, MwTable table)
{
    g_autoptr(GPtrArray) slots = mw_campaign_list(node->campaign, table, node->id);
    JsonObject *records = json_object_new();

    for (guint i = 0; i < slots->len; i++) {
        MwSlot *slot = slots->pdata[i];

        json_object_set_object_member(records, slot->key.name, json_object_ref(slot->record));
        mw_slot_clear(slot);
    }
    return records;
}

/* Puts records that go by a cell's name back. Of two on one cell, both notes are kept. */
static void
move_cell_records(const Regrid *regrid, const MwNode *node, MwTable table, JsonObject *records)
{
    g_autoptr(GList) names = json_object_get_members(records);
    MwPoint at;

    for (GList *each = names; each; each = each->next) {
        if (!mw_cell_parse(each->data, &at))
            continue;

        g_autofree char *name = mw_cell_name(move_cell(regrid, at));
        MwKey key = {table, node->id, name};
        JsonObject *given = mw_json_peek_object(records, each->data);
        JsonObject *there = mw_campaign_get(node->campaign, key);
        const char *notes[] = {mw_json_peek_string(there, "note"),
                               mw_json_peek_string(given, "note"), NULL};
        g_autofree char *both = notes[0] && notes[1] ? g_strjoinv("\n\n", (char **)notes) : NULL;
        JsonObject *record = mw_json_clone(there);

        mw_json_merge(record, given);
        if (both)
            json_object_set_string_member(record, "note", both);
        mw_campaign_put(node->campaign, key, record);
    }
}

/* A door is remembered by its place, so that moves with it. */
static gboolean
move_features(const Regrid *regrid, const MwNode *node, GError **error)
{
    MwCampaign *campaign = node->campaign;
    g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, MW_TABLE_FEATURES, node->id);
    g_autoptr(JsonObject) remembered = take_records(node, MW_TABLE_REMEMBERED);

    move_cell_records(regrid, node, MW_TABLE_REMEMBERED, remembered);
    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];
        JsonObject *moved = move_feature(regrid, slot->record, error);

        if (!moved)
            return FALSE;
        if (mw_feature_is_line(moved)) {
            g_autofree char *was = mw_door_place_name(slot->record, (MwPoint){0});
            g_autofree char *is = mw_door_place_name(moved, (MwPoint){0});
            JsonObject *memory = mw_json_peek_object(remembered, was);

            if (memory)
                mw_campaign_put(campaign, MW_KEY(REMEMBERED, node->id, is),
                                json_object_ref(memory));
        }
        mw_campaign_put(campaign, slot->key, moved);
    }
    return TRUE;
}

/* Returns how much it matters that a plane's cell is kept. `layer` is NULL for links. */
static int
rank_of(MwNode *node, const MwNodeLayer *layer, MwCell cell)
{
    if (!cell || !layer)
        return cell != 0;
    if (mw_node_tile_meaning(node, cell) == MW_MEANING_DOOR)
        return 3;
    return mw_node_tile_traits(node, layer, cell)->walkable ? 1 : 2;
}

/* Each new cell takes what was under its middle, unless something falls on it that matters more. So
 * a coarser grid loses no lone link or tile, and opens no gap in a wall. */
static void
move_plane(const Regrid *regrid, MwNode *node, const MwNodeLayer *layer)
{
    MwSlot *plane = layer ? layer->paint : node->links;
    MwRect filled = mw_grid_count(plane->cells) ? regrid->after : (MwRect){0};
    MwGrid *moved = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(plane->cells);

    MW_FOR_CELLS (at, filled)
        mw_grid_set(
            moved, at.x, at.y,
            mw_plane_get(plane, cell_under(back(regrid, (MwVertex){at.x + 0.5, at.y + 0.5}))));
    while (mw_grid_next(&it)) {
        MwPoint at = move_cell(regrid, (MwPoint){it.x, it.y});

        if (rank_of(node, layer, it.cell) > rank_of(node, layer, mw_grid_get(moved, at.x, at.y)))
            mw_grid_set(moved, at.x, at.y, it.cell);
    }
    mw_plane_assign(plane, moved);
}

/* A new cell is revealed only if all that it covers was. */
static gboolean
was_revealed(const Regrid *regrid, const MwNode *node, MwPoint at)
{
    MwPoint first = cell_under(back(regrid, (MwVertex){at.x + SLACK, at.y + SLACK}));
    MwPoint last = cell_under(back(regrid, (MwVertex){at.x + 1 - SLACK, at.y + 1 - SLACK}));
    MwRect covered = mw_rect_intersect(
        regrid->before, (MwRect){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1});

    MW_FOR_CELLS (old, covered)
        if (!mw_plane_get(node->revealed, old))
            return FALSE;
    return covered.width > 0;
}

static void
move_planes(const Regrid *regrid, MwNode *node)
{
    MwGrid *revealed = mw_grid_new();

    for (guint i = 0; i < node->layers->len; i++)
        move_plane(regrid, node, mw_node_layer(node, i));
    move_plane(regrid, node, NULL);
    MW_FOR_CELLS (at, regrid->after)
        mw_grid_set(revealed, at.x, at.y, was_revealed(regrid, node, at));
    mw_plane_assign(node->revealed, revealed);
}

/* The party, markers, and the cells by which travellers have entered the node's children. */
static void
move_places(const Regrid *regrid, const MwNode *node)
{
    MwCampaign *campaign = node->campaign;
    g_autoptr(GPtrArray) markers = mw_campaign_list(campaign, MW_TABLE_MARKERS, NULL);
    g_autoptr(GPtrArray) entries = mw_campaign_list(campaign, MW_TABLE_ENTRIES, NULL);
    JsonObject *party = mw_campaign_get(campaign, MW_KEY(PARTY, "", ""));

    if (mw_place_is_in(party, node->id))
        mw_campaign_put(campaign, MW_KEY(PARTY, "", ""), move_place(regrid, party));
    for (guint i = 0; i < markers->len; i++) {
        const MwSlot *marker = markers->pdata[i];
        JsonObject *place = mw_json_peek_object(marker->record, "at");

        if (mw_place_is_in(place, node->id))
            mw_campaign_put_member(campaign, marker->key, "at",
                                   mw_json_take_object(move_place(regrid, place)));
    }
    for (guint i = 0; i < entries->len; i++) {
        const MwSlot *entry = entries->pdata[i];

        if (g_strcmp0(mw_campaign_parent(campaign, entry->key.scope), node->id) == 0)
            mw_campaign_put(campaign, entry->key, move_place(regrid, entry->record));
    }
}

static void
move_pictures(const Regrid *regrid, const MwNode *node)
{
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwPicture picture;

        if (!mw_picture_read(&picture, mw_json_peek_object(layer->record, "picture")))
            continue;
        picture.corner = (MwPointF){picture.corner.x * regrid->zoom.x + regrid->shift.x,
                                    picture.corner.y * regrid->zoom.y + regrid->shift.y};
        picture.cell = (MwPointF){picture.cell.x / regrid->zoom.x, picture.cell.y / regrid->zoom.y};

        JsonObject *moved = mw_picture_write(&picture);

        mw_json_copy_member(moved, mw_json_peek_object(layer->record, "picture"), "asset");
        mw_campaign_put_member(node->campaign, MW_KEY(LAYERS, node->id, layer->id), "picture",
                               mw_json_take_object(moved));
    }
}

/* Players' clients learn from the count that the pixels have moved. */
static void
move_bounds(const Regrid *regrid, const MwNode *node)
{
    JsonObject *record = mw_json_clone(node->record);
    JsonObject *start = mw_json_peek_object(node->record, "start");

    mw_json_set_rect(record, regrid->after);
    json_object_set_int_member(record, "aligned", mw_json_peek_int(record, "aligned", 0) + 1);
    if (start)
        json_object_set_object_member(record, "start", move_place(regrid, start));
    mw_campaign_put(node->campaign, MW_KEY(NODES, node->id, ""), record);
}

static gboolean
find_picture(const MwEdit *edit, MwPicture *picture, GError **error)
{
    const MwNode *node = edit->node;
    const char *word = mw_json_peek_string(edit->op, "layer");
    const MwNodeLayer *named = word ? mw_node_find_layer(node, word, error) : NULL;

    if (word && !named)
        return FALSE;
    for (guint i = 0; i < node->layers->len; i++)
        if ((!named || named == mw_node_layer(node, i)) &&
            mw_picture_read(picture,
                            mw_json_peek_object(mw_node_layer(node, i)->record, "picture")))
            return TRUE;
    return mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "\"%s\" has no picture to line the grid up with: that takes an image layer that "
                   "does not repeat, imported by this version",
                   word ? word : mw_node_text(node, "name"));
}

static gboolean
plan_regrid(MwEdit *edit, Regrid *regrid, GError **error)
{
    double across = mw_json_peek_number(edit->op, "cellWidth", 1);
    MwPictureGrid grid = {across, mw_json_peek_number(edit->op, "cellHeight", across),
                          mw_json_peek_number(edit->op, "offsetX", 0),
                          mw_json_peek_number(edit->op, "offsetY", 0)};
    MwPictureLayout layout;
    MwPicture was;

    if (!find_picture(edit, &was, error) ||
        !mw_picture_lay_out(was.width, was.height, &grid, &layout, error))
        return FALSE;

    MwPicture is = {
        .corner = {layout.offset_x / layout.tile_side, layout.offset_y / layout.tile_side},
        .cell = {grid.cell_width, grid.cell_height}};

    regrid->before = edit->node->bounds;
    regrid->after = (MwRect){0, 0, layout.columns, layout.rows};
    regrid->zoom = (MwVertex){was.cell.x / is.cell.x, was.cell.y / is.cell.y};
    regrid->shift = (MwVertex){is.corner.x - was.corner.x * regrid->zoom.x,
                               is.corner.y - was.corner.y * regrid->zoom.y};
    return mw_edit_spend_area(edit, regrid->after, error);
}

gboolean
mw_op_grid_align(MwEdit *edit, GError **error)
{
    MwNode *node = edit->node;
    MwTraveller party;
    gboolean in_play = mw_traveller_find(edit->campaign, NULL, &party, NULL) &&
                       party.place.node == node && mw_plane_get(node->revealed, party.place.at);
    Regrid regrid;

    if (node->projection.kind != MW_PROJECTION_SQUARE)
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "only a grid of squares can be lined up with a picture");
    if (!plan_regrid(edit, &regrid, error))
        return FALSE;

    g_autoptr(JsonObject) notes = take_records(node, MW_TABLE_CELLS);

    move_cell_records(&regrid, node, MW_TABLE_CELLS, notes);
    move_planes(&regrid, node);
    /* A door's tile moves with it. */
    g_array_set_size(edit->campaign->repainted_doors, 0);
    if (!move_features(&regrid, node, error))
        return FALSE;
    move_places(&regrid, node);
    move_pictures(&regrid, node);
    move_bounds(&regrid, node);
    node = mw_campaign_node(edit->campaign, node->id);
    if (in_play)
        mw_fog_set_cell(node, move_cell(&regrid, party.place.at), TRUE);
    return TRUE;
}
