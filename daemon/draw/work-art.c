/* node.art, as far as the campaign's thread takes it. For a part of a picture, the worker gets no
 * bundle but the picture's file, and for players what they have seen of that part. */
#include "daemon/campaigns/work.h"
#include "layer-offsets.h"
#include "picture-files.h"
#include "work-draw.h"

#include <string.h>

#define LARGEST_PART_PIXELS (1 << 22)
/* A pixel is made from those up to so many cells away. */
#define PART_MARGIN 3

static void
node_art_free(gpointer art)
{
    node_art_clear(art);
    g_free(art);
}

/* Returns the art of the GM's node, which the node owns; or NULL. */
static const NodeArt *
find_art(Store *store, MwNode *truth, GError **error)
{
    NodeArt *art = g_datalist_get_data(&truth->caches, "art");
    gboolean changed;

    if (!art)
        g_datalist_set_data_full(&truth->caches, "art", art = g_new0(NodeArt, 1), node_art_free);
    return node_art_update(art, store, truth->id, &changed, error) ? art : NULL;
}

static gboolean
add_offsets(Task *task, MwNode *truth, GError **error)
{
    const NodeArt *art = find_art(task->thread->store, truth, error);
    g_autoptr(JsonObject) offsets = art ? layer_offsets_write(art, truth) : NULL;

    if (offsets && json_object_get_size(offsets))
        mw_json_append_object(task_add(task, "offsets"), offsets);
    return art != NULL;
}

/* Returns the picture of the GM's node that has a name, which the node owns; or NULL. */
static const MwNodePicture *
find_picture(Store *store, MwNode *truth, const char *name, GError **error)
{
    const NodeArt *art = find_art(store, truth, error);
    guint64 number;

    if (!art || !art->pictures || !art->pictures->len || !g_str_has_prefix(name, MW_PICTURE_TILE) ||
        !g_ascii_string_to_unsigned(name + strlen(MW_PICTURE_TILE), 10, 0, art->pictures->len - 1,
                                    &number, NULL))
        return NULL;
    return &g_array_index(art->pictures, MwNodePicture, number);
}

/* Returns a new object, as daemon/worker/picture-part.c reads it. */
static JsonObject *
describe_picture(const MwPicture *picture, gsize length)
{
    JsonObject *about = mw_picture_write(picture);
    MwColor key = picture->key;
    g_autofree char *color = g_strdup_printf("#%02x%02x%02x", key.r, key.g, key.b);

    json_object_set_int_member(about, "length", (gint64)length);
    json_object_set_double_member(about, "opacity", picture->opacity);
    json_object_set_boolean_member(about, "repeatsAcross", picture->repeats_across);
    json_object_set_boolean_member(about, "repeatsDown", picture->repeats_down);
    if (picture->has_key)
        json_object_set_string_member(about, "key", color);
    return about;
}

/* A picture that is not there is blank, so players cannot count them. */
static gboolean
extract_part(Task *task, const MwNode *node, JsonObject *wanted, GError **error)
{
    Store *store = task->thread->store;
    MwNode *truth = mw_campaign_node(store->campaign, node->id);
    MwRect area = mw_record_rect(wanted);
    gint64 side = mw_json_peek_int(wanted, "scale", MW_ART_SIDE);
    g_autoptr(GError) fault = NULL;
    gsize length;

    if (!mw_image_check_size(area.width * side, area.height * side, LARGEST_PART_PIXELS, error))
        return FALSE;

    const MwNodePicture *picture =
        find_picture(store, truth, mw_json_peek_string(wanted, "name"), &fault);

    if (fault) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
    if (!picture || !picture->asset)
        return TRUE;
    task->file = picture_file_open(store, task->service->folder, picture, &length, error);
    if (task->file < 0)
        return FALSE;

    g_autoptr(JsonObject) source = describe_picture(&picture->picture, length);

    area = mw_rect_grow(area, PART_MARGIN);
    if (task->audience == AUDIENCE_PLAYERS) {
        json_object_set_object_member(source, "seen", mw_node_write_seen_ground(truth, area));
        mw_json_set_rect(mw_json_add_object(source, "seenArea"), area);
    }
    mw_json_append_object(task_add(task, "source"), source);
    return TRUE;
}

gboolean
work_extract_art(Task *task, GError **error)
{
    MwNode *node =
        mw_campaign_find_node(task->campaign, mw_json_peek_string(task->params, "node"), error);
    JsonObject *wanted = mw_json_peek_object(task->params, "picture");

    if (node && wanted)
        return extract_part(task, node, wanted, error);
    if (node && node->projection.kind != MW_PROJECTION_SQUARE && task->audience == AUDIENCE_GM &&
        !add_offsets(task, node, error))
        return FALSE;
    g_string_append(task_add(task, "unusedToo"), task->audience == AUDIENCE_GM ? "true" : "false");
    return node && work_extract_nodes(task, node, 0, error);
}
