#include "survey.h"
#include "campaign/ops/ops.h"
#include "campaign/play/play.h"
#include "guide-features.h"
#include "surroundings.h"

#include <mapwright/plugin.h>

#define FEET_A_MILE 5280
#define MOST_MILES 1000

/* Returns the built-in tile at the bottom of a cell, or NULL. */
static const MwCatalogTile *
ground_at(const MwNode *node, MwPoint at)
{
    MwCell cell = node->layers->len ? mw_plane_get(mw_node_layer(node, 0)->paint, at) : 0;

    return mw_catalog_find(mw_campaign_name(node->campaign, cell));
}

/* Appends a word of a guide, as docs/worlds.md describes it. */
static void
append_cell(GString *row, const MwBlock *block, MwPoint at, gboolean overlays)
{
    const MwNode *node = block->parent;

    g_string_append(row, mw_block_has(block, at) ? " " : " -");
    g_string_append(row, ground_at(node, at) ? ground_at(node, at)->name : "grass");
    for (guint i = 1; overlays && i < node->layers->len; i++) {
        const MwCatalogTile *tile = mw_catalog_find(
            mw_campaign_name(node->campaign, mw_plane_get(mw_node_layer(node, i)->paint, at)));

        if (tile && mw_node_layer(node, i)->shown)
            g_string_append(g_string_append_c(row, '+'), tile->name);
    }
}

static void
add_guide(JsonObject *place, const MwBlock *block)
{
    MwRect box = block->box;
    int stride = mw_guide_stride(box);
    JsonArray *rows = mw_json_add_array(place, "guide");

    for (gint64 y = 0; y < box.height; y += stride) {
        g_autoptr(GString) row = g_string_new(NULL);

        for (gint64 x = 0; x < box.width; x += stride)
            append_cell(row, block, (MwPoint){box.x + (int)x, box.y + (int)y}, stride == 1);
        json_array_add_string_element(rows, row->str + 1);
    }
    json_object_set_double_member(
        place, "guideMiles", MIN(stride * mw_node_feet(block->parent) / FEET_A_MILE, MOST_MILES));
}

static MwWay
way_into(const MwBlock *block)
{
    return block->box.width ? mw_node_way_at(block->parent, block->cell) : MW_WAY_IN;
}

static int
count_levels(MwBlock block)
{
    int level = 1;

    for (MwWay way; (way = way_into(&block)) != MW_WAY_IN;) {
        MwNode *above = mw_node_parent(block.parent);

        level += way == MW_WAY_DOWN;
        block = above ? mw_block_find(above, block.parent->id) : (MwBlock){0};
    }
    return level;
}

/* A node that was generated as a sub-map keeps what its parent told it. */
static void
inherit_recipe(MwSite *site, const MwNode *old)
{
    JsonObject *origin = mw_json_peek_object(old->record, "origin");
    const char *size = mw_json_peek_string(origin, "size");

    site->title = (char *)mw_node_text(old, "name");
    if (!mw_json_peek_bool(origin, "nested", FALSE) || !mw_json_peek_string(origin, "archetype"))
        return;
    site->archetype = (char *)mw_json_peek_string(origin, "archetype");
    site->options = mw_json_peek_object(origin, "options");
    if (size && mw_preset_side(size))
        site->size_name = g_intern_string(size);
    site->width = MIN(old->bounds.width, MW_MAX_GENERATED_SIDE);
    site->height = MIN(old->bounds.height, MW_MAX_GENERATED_SIDE);
}

JsonObject *
mw_campaign_survey(MwCampaign *campaign, JsonObject *params, GError **error)
{
    const char *word = mw_json_peek_string(params, "node");
    const MwNode *old = word ? mw_campaign_find_node(campaign, word, error) : NULL;
    const char *above = old ? mw_node_text(old, "parent") : mw_json_peek_string(params, "parent");
    MwEdit edit = {campaign, .op = mw_json_peek_object(params, "at")};
    /* A site without an archetype would lose its stairs when written. */
    MwSite site = {"", .archetype = ""};
    MwBlock block = {0};

    if ((word && !old) || !mw_campaign_find_parent(campaign, above, 1, &edit.node, error))
        return NULL;
    if (edit.node && edit.op) {
        if (!mw_edit_area(&edit, &block.box, error)) {
            g_prefix_error(error, "at: ");
            return NULL;
        }
        block = (MwBlock){edit.node, 0, block.box, {block.box.x, block.box.y}};
    } else if (edit.node && old) {
        block = mw_block_find(edit.node, old->id);
    }
    if (old)
        inherit_recipe(&site, old);
    site.way = way_into(&block);
    site.level = count_levels(block);

    JsonObject *place = json_object_new();

    if (edit.node)
        json_object_set_string_member(place, "parent", edit.node->id);
    json_object_set_object_member(place, "site", mw_site_write(&site));
    if (edit.node && block.box.width && mw_node_is_outdoors(edit.node) &&
        ground_at(edit.node, block.cell)) {
        add_guide(place, &block);
        mw_block_add_guide_features(&block, edit.op ? NULL : site.options, place);
    }

    MwPoint middle = {block.box.x + block.box.width / 2, block.box.y + block.box.height / 2};
    JsonArray *around = block.box.width ? mw_node_surroundings(edit.node, middle) : NULL;

    if (around)
        json_object_set_array_member(place, "around", around);
    return place;
}

static gboolean
is_dry_land(const MwCatalogTile *tile)
{
    return tile && tile->meaning == MW_MEANING_GROUND;
}

void
mw_node_repaint_block(MwNode *child)
{
    MwNode *parent = mw_node_parent(child);
    MwBlock block = parent ? mw_block_find(parent, child->id) : (MwBlock){0};

    MW_FOR_CELLS (at, block.box) {
        const MwCatalogTile *tile = ground_at(child, mw_rect_project(block.box, child->bounds, at));

        if (mw_block_has(&block, at) && is_dry_land(tile) && is_dry_land(ground_at(parent, at)) &&
            !mw_node_layer(parent, 0)->locked)
            mw_plane_set(mw_node_layer(parent, 0)->paint, at,
                         mw_campaign_symbol(child->campaign, tile->name));
    }
}

JsonObject *
mw_node_new_beginning(MwNode *top, const GPtrArray *ids)
{
    for (guint i = 0; i < ids->len && mw_node_is_outdoors(top); i++) {
        const MwNode *town = mw_campaign_node(top->campaign, ids->pdata[i]);
        MwNode *region = mw_node_parent(town);

        if (!region || !mw_node_is_outdoors(town) || !mw_node_is_outdoors(region) ||
            g_strcmp0(mw_node_text(region, "parent"), top->id) != 0)
            continue;

        MwPoint marker = mw_block_find(region, town->id).cell;

        for (int turn = 0; turn < 4; turn++) {
            MwPoint at = mw_point_step(marker, (MW_SOUTH + turn) % 4, 1);

            if (mw_node_meaning(region, at) == MW_MEANING_GROUND &&
                !mw_plane_get(region->links, at))
                return mw_record_new_place(region->id, at);
        }
    }
    return mw_record_new_place(top->id, mw_node_start(top));
}
