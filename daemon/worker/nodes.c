/* The jobs that take nodes from a campaign, or bring it some, as bundles. */
#include "campaign/exchange/campaign-builder/builder.h"
#include "campaign/exchange/pictures.h"
#include "campaign/play/play.h"
#include "operations.h"

#include <fcntl.h>

static gboolean
hand_over(const MwBundle *bundle, JsonObject *params, GError **error)
{
    g_autoptr(MwDelta) all = mw_campaign_snapshot(bundle->campaign);
    g_autoptr(GBytes) bytes = mw_bundle_encode(bundle->campaign, all, bundle->assets);
    int fd = open(mw_json_peek_string(params, "bundle"), O_WRONLY | O_CLOEXEC);

    if (fd < 0)
        return mw_fail_errno(error, "the way to the daemon");

    g_autoptr(MwSink) sink = mw_sink_new(fd);

    mw_sink_write(sink, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return mw_sink_flush(sink, "the way to the daemon", FALSE, error);
}

/* A node keeps its tiles and no skin, so only one that makes new tiles of them is of use. */
static gboolean
skin_nodes(MwRequestContext *context, JsonObject *params, GError **error)
{
    const char *skin = mw_json_peek_string(params, "skin");
    gboolean worn;

    return wear_skin(context, params, &worn, error) &&
           (worn || !skin ||
            mw_fail(error, MW_ERROR_INVALID_INPUT,
                    "%s has no terrains that a node could be laid with. A skin of named tiles is "
                    "given when a node is written",
                    skin));
}

/* Hands the context's maps to the daemon. `origin` may be NULL. */
static gboolean
send_bundle(MwRequestContext *context, JsonObject *params, JsonObject *origin, GError **error)
{
    MwPacking packing = {mw_json_peek_string(params, "name"), origin,
                         .revises = !origin && mw_json_member(params, "node")};
    g_autoptr(MwBundle) bundle =
        skin_nodes(context, params, error) ? mw_bundle_pack(context, &packing, error) : NULL;

    if (!bundle)
        return FALSE;
    g_ptr_array_set_size(context->maps, 0);
    return hand_over(bundle, params, error);
}

gboolean
nodes_generate(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    static const char *const recipe[] = {"archetype", "size",        "depth",
                                         "options",   "optionsFile", "nested"};
    g_autoptr(JsonObject) origin = json_object_new();

    if (!recipe_run(context, params, result, error) ||
        (hexes_are_wanted(params) && !hexes_take_maps(context, params, NULL, error)))
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(recipe); i++)
        mw_json_copy_member(origin, params, recipe[i]);
    mw_json_merge(origin, result);
    return send_bundle(context, params, origin, error);
}

gboolean
nodes_import(MwRequestContext *context, JsonObject *params, JsonObject *result G_GNUC_UNUSED,
             GError **error)
{
    g_auto(Input) input = {0};

    /* A node whose map is replaced keeps the nodes below it. */
    return input_load(&input, context, params, error) &&
           (mw_json_member(params, "node") || input_load_linked(&input, error)) &&
           (send_bundle(context, params, NULL, error) ||
            mw_fail_in(error, "%s: ", map_name(params)));
}

gboolean
nodes_import_campaign(MwRequestContext *context, JsonObject *params,
                      JsonObject *result G_GNUC_UNUSED, GError **error)
{
    const char *path = mw_json_peek_string(params, "path");
    g_autoptr(GBytes) bytes = mw_context_read(context, path, TRUE, error);
    g_autoptr(JsonObject) root = bytes ? mw_json_parse_file(bytes, NULL, NULL, error) : NULL;
    g_autoptr(MwBundle) bundle = root ? mw_builder_read(context, root, error) : NULL;

    if (!bytes)
        return FALSE;
    /* A sound backup on the disk never gets here, and a name says that an export was meant. */
    if (!root && !context->given && !mw_json_member(params, "name") &&
        (*error)->code == MW_ERROR_INVALID_INPUT &&
        !mw_json_has_key(bytes, (const char *const[]){"nodes", "version", NULL})) {
        (*error)->code = MW_ERROR_DAMAGED;
        return mw_fail_in(
            error, "%s: it is damaged, or neither a backup nor a Campaign Builder export: ", path);
    }
    if (!bundle)
        return mw_fail_in(error, "%s: ", path);
    return hand_over(bundle, params, error);
}

/* Glyphs cannot show through fog, so pictures in play are drawn in art. Returns whether every
 * output can blend. */
static gboolean
prefer_art(const MwOutputs *outputs, const MwMap *map)
{
    const char *family = mw_map_needs_tiled_picture(map) ? "tile-" : "art-";
    gboolean all = TRUE;

    for (guint i = 0; i < mw_json_length(outputs->outputs); i++) {
        JsonObject *output = json_array_get_object_element(outputs->outputs, i);
        const char *path = mw_json_peek_string(output, "path");
        const char *format = mw_json_peek_string(output, "format");

        format = format            ? format
                 : outputs->format ? outputs->format
                                   : mw_text_extension(path ? path : "");

        g_autofree char *lower = g_ascii_strdown(format, -1);
        g_autofree char *renderer = g_strconcat(family, lower, NULL);

        if (g_str_equal(lower, "png") || g_str_equal(lower, "svg"))
            json_object_set_string_member(output, "format", renderer);
        else
            all = all && (g_str_has_prefix(format, "art-") || g_str_has_prefix(format, "tile-"));
    }
    return all && !mw_json_member(outputs->options, "theme");
}

MwBundle *
nodes_unpack(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    /* The daemon has named it, so a sealed context may read it too. */
    g_autoptr(GMappedFile) file =
        g_mapped_file_new(mw_json_peek_string(params, "bundle"), FALSE, error);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    g_autoptr(MwBundle) bundle = bytes ? mw_bundle_decode(bytes, error) : NULL;

    mw_json_copy_member(result, params, "revision");
    if (!bundle || !mw_bundle_unpack(bundle, mw_json_peek_array(params, "nodes"), context, error))
        return NULL;
    return g_steal_pointer(&bundle);
}

/* Fog, tokens and exits are drawn. In a map's file they would be layers that nobody has asked for.
 */
static gboolean
are_all_drawn(MwRequestContext *context, const MwOutputs *outputs)
{
    for (guint i = 0; i < mw_json_length(outputs->outputs); i++) {
        JsonObject *output = json_array_get_object_element(outputs->outputs, i);
        g_autoptr(GPtrArray) writers = mw_context_find_writers(context, outputs, output, NULL);

        if (output_binds_maps(context, outputs, output) ||
            (writers && !mw_json_peek_bool(writers->pdata[0], "renders", FALSE)))
            return FALSE;
    }
    return TRUE;
}

/* `view` may be NULL. */
static gboolean
stage_first(MwRequestContext *context, JsonObject *params, const MwOutputs *outputs,
            MwBundle *bundle, MwView *view, GError **error)
{
    JsonObject *stage = mw_json_peek_object(params, "stage");
    gboolean worn = FALSE;
    MwNode *node =
        mw_campaign_node(view ? mw_view_campaign(view) : bundle->campaign,
                         json_array_get_string_element(mw_json_peek_array(params, "nodes"), 0));
    /* Fog and tokens lie on the cells that the node has. */
    gboolean is_remade = outputs->hexes && !((const MwMap *)context->maps->pdata[0])->orientation;

    if (!stage || !node || is_remade || !are_all_drawn(context, outputs))
        return TRUE;
    /* Fog and tokens go over the terrains. */
    if (g_strcmp0(mw_json_peek_string(outputs->options, "style"), "ink") != 0 &&
        !wear_skin(context, outputs->options, &worn, error))
        return FALSE;
    if (worn)
        json_object_remove_member(outputs->options, "skin");

    MwMap *map = context->maps->pdata[0];

    return (worn || mw_map_restore_pictures(map, bundle, context, error)) &&
           mw_stage_node(map, node, stage, prefer_art(outputs, map), error);
}

gboolean
nodes_export(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);
    g_autoptr(MwBundle) bundle = mw_context_check_outputs(context, &outputs, error)
                                     ? nodes_unpack(context, params, result, error)
                                     : NULL;
    g_autoptr(MwView) view =
        bundle && mw_json_peek_bool(params, "needsView", FALSE) ? mw_bundle_view(bundle) : NULL;
    g_auto(Players) players = {0};
    gboolean without_fog = outputs.for_players && !mw_json_peek_bool(params, "fog", TRUE);

    context->title_of_all = mw_json_peek_string(params, "titleOfAll");
    return bundle &&
           (!view || players_take_nodes(&players, context, bundle->campaign, view,
                                        mw_json_peek_array(params, "nodes"), error)) &&
           (!without_fog || players_take_maps(&players, context, error)) &&
           stage_first(context, params, &outputs, bundle, view, error) &&
           write_maps(context, &outputs, &players, result, error);
}

/* Whoever asks, it writes no file and takes no option that names one. */
gboolean
nodes_render(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    static const char *const passed[] = {"scale", "style", "grid", "coordinates", "color"};
    JsonObject *options = mw_json_add_object(params, "outputOptions");

    mw_json_copy_member(mw_json_push_object(mw_json_add_array(params, "outputs")), params,
                        "format");
    for (guint i = 0; i < G_N_ELEMENTS(passed); i++)
        mw_json_copy_member(options, params, passed[i]);

    gboolean done = nodes_export(context, params, result, error);

    /* They could name the GM's files. */
    g_ptr_array_set_size(context->warnings, 0);
    return done;
}
