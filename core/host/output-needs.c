#include "output-needs.h"

const char *
mw_output_style(const MwOutputs *outputs, JsonObject *output)
{
    JsonObject *own = mw_json_peek_object(output, "options");

    return mw_json_peek_string(mw_json_member(own, "style") ? own : outputs->options, "style");
}

static gboolean
is_in_ink(const MwOutputs *outputs, JsonObject *output)
{
    return g_strcmp0(mw_output_style(outputs, output), "ink") == 0;
}

static gboolean
any_writer(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output,
           gboolean (*suits)(const MwPlugin *plugin))
{
    g_autoptr(GPtrArray) writers = mw_context_find_writers(context, outputs, output, NULL);

    for (guint i = 0; writers && i < writers->len; i++) {
        const MwPlugin *plugin = mw_context_open(context, writers->pdata[i], NULL);

        if (plugin && suits(plugin))
            return TRUE;
    }
    return FALSE;
}

static gboolean
draws_art(const MwPlugin *plugin)
{
    return mw_options_find(plugin->options, "skin") || g_str_has_prefix(plugin->id, "tile-");
}

static gboolean
has_styles(const MwPlugin *plugin)
{
    return mw_options_find(plugin->options, "style") != NULL;
}

gboolean
mw_output_shows_art(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output)
{
    return !is_in_ink(outputs, output) && any_writer(context, outputs, output, draws_art);
}

gboolean
mw_output_is_glyphs(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output)
{
    g_autoptr(GPtrArray) writers = mw_context_find_writers(context, outputs, output, NULL);
    gboolean all = writers && !mw_json_member(output, "report");

    for (guint i = 0; all && i < writers->len; i++) {
        const MwPlugin *writer = mw_context_open(context, writers->pdata[i], NULL);

        all = writer && writer->flags & MW_PLUGIN_GLYPHS_ONLY;
    }
    return all;
}

gboolean
mw_output_wants_plans(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output)
{
    /* A writer of glyphs finds a game's walls itself, except in a map that play has changed. */
    if (mw_output_is_glyphs(context, outputs, output))
        return context->for_players ||
               (context->maps->len && ((MwMap *)context->maps->pdata[0])->stage);
    return is_in_ink(outputs, output) && any_writer(context, outputs, output, has_styles);
}
