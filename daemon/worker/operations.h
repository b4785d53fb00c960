/* The methods that run in a worker. */
#pragma once

#include "campaign/exchange/maps.h"
#include "core/host/host.h"
#include "core/sheets/session.h"
#include "players.h"

/* Runs a method whose parameters the daemon has checked, and fills in its result. */
gboolean operation_run(MwRequestContext *context, const char *method, JsonObject *params,
                       JsonObject *result, GError **error);

/* outputs.c */

/* Writes the context's maps as they are, and lists them and the files in `result`. */
gboolean write_maps(MwRequestContext *context, const MwOutputs *outputs, Players *players,
                    JsonObject *result, GError **error);

/* Replaces the context's maps by those laid with the terrains of the `skin` in `options`, and
 * stores whether there is such a skin. */
gboolean wear_skin(MwRequestContext *context, JsonObject *options, gboolean *worn, GError **error);

/* Like write_maps(), but first leaves out the secrets if the outputs are for players. */
gboolean write_outputs(MwRequestContext *context, const MwOutputs *outputs, JsonObject *result,
                       GError **error);

/* Returns whether the plugin that writes an output puts many maps into one file. */
gboolean output_binds_maps(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output);

/* art.c */

gboolean art_of_catalog(MwRequestContext *context, JsonObject *params, JsonObject *result,
                        GError **error);
gboolean art_of_node(MwRequestContext *context, JsonObject *params, JsonObject *result,
                     GError **error);

/* features.c */

gboolean features_of_input(MwRequestContext *context, JsonObject *params, JsonObject *result,
                           GError **error);
gboolean features_of_node(MwRequestContext *context, JsonObject *params, JsonObject *result,
                          GError **error);
gboolean features_annotate(MwRequestContext *context, JsonObject *params, JsonObject *result,
                           GError **error);

/* hexes.c */

/* Replaces the context's first map by its hex map, and any other that is overland. `players` may be
 * NULL. */
gboolean hexes_take_maps(MwRequestContext *context, JsonObject *params, Players *players,
                         GError **error);

/* input.c */

/* The map that a request's `input` names. Starts as all zeroes. */
typedef struct {
    MwRequestContext *context;
    JsonObject *params;
    GBytes *bytes;
    const MwPlugin *loader;
    /* The context owns it. */
    MwMap *map;
    /* All the levels of its file, once they are needed. */
    MwMap *whole;
} Input;

/* Returns what messages call the request's `input`. */
const char *map_name(JsonObject *params);

gboolean input_load(Input *input, MwRequestContext *context, JsonObject *params, GError **error);
void input_clear(Input *input);

/* Returns whether other files can lie beside it. */
gboolean input_has_folder(const Input *input);

/* Returns whether one of the request's outputs is the input's own file. */
gboolean input_is_an_output(const Input *input);

/* Has outputs without a format follow the input's. If the map is `updated`, rather than converted,
 * they keep its file's version, and the levels that were not read. */
gboolean input_aim(Input *input, MwOutputs *outputs, gboolean updated, GError **error);

/* Adds the maps that lie beside the input, and that its links lead on to, to the context. */
gboolean input_load_linked(const Input *input, GError **error);

/* Returns the new map that a link of the file at `path` leads to; or NULL, with an error only if
 * its file is there. */
MwMap *load_beside(MwRequestContext *context, const char *path, const char *target, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Input, input_clear)

/* nodes.c */

/* Makes the request's nodes the context's maps. Returns the new bundle that they came in, or NULL.
 */
MwBundle *nodes_unpack(MwRequestContext *context, JsonObject *params, JsonObject *result,
                       GError **error);

gboolean nodes_generate(MwRequestContext *context, JsonObject *params, JsonObject *result,
                        GError **error);
gboolean nodes_import(MwRequestContext *context, JsonObject *params, JsonObject *result,
                      GError **error);
gboolean nodes_import_campaign(MwRequestContext *context, JsonObject *params, JsonObject *result,
                               GError **error);
gboolean nodes_export(MwRequestContext *context, JsonObject *params, JsonObject *result,
                      GError **error);
gboolean nodes_render(MwRequestContext *context, JsonObject *params, JsonObject *result,
                      GError **error);

/* params.c */

/* Checks the request's paths, and moves to its `cwd` or seals the context with its `files`. Paths
 * stay as the client wrote them, in messages too. */
gboolean prepare_files(MwRequestContext *context, JsonObject *params, GError **error);

/* Returns what messages call an input: its path, or else the name of its parameter. */
const char *input_name(JsonObject *input, const char *parameter);

/* Returns the new bytes of a {path} or {data}, or NULL. */
GBytes *input_read(MwRequestContext *context, JsonObject *input, const char *parameter,
                   gboolean is_subject, GError **error);

/* Reads "WxH". Returns FALSE unless both are at least 1. */
gboolean parse_sides(const char *text, guint64 *width, guint64 *height);

/* Returns a new object: a plugin's `options` laid over those of the `optionsFile`; or NULL. */
JsonObject *options_gather(MwRequestContext *context, const MwPlugin *plugin, JsonObject *params,
                           GError **error);

/* Returns whether the request asks for a hex map. */
gboolean hexes_are_wanted(JsonObject *params);

MwOutputs outputs_of(JsonObject *params);

/* recipe.c */

/* Runs the generator that the request asks for, in its `place` if it has one. Completes the request
 * with what that gives, and puts the seed and the version in `result`. */
gboolean recipe_run(MwRequestContext *context, JsonObject *params, JsonObject *result,
                    GError **error);

/* Gives the request the `place` of the map's site that its `site` names. */
gboolean recipe_aim(JsonObject *params, const MwMap *parent, GError **error);

/* tileset.c */

/* Returns the new session of a {path} or {data}, or NULL. `may_replace` lets an output take the
 * state's place. */
Session *tileset_read_state(MwRequestContext *context, JsonObject *input, gboolean may_replace,
                            GError **error);

/* Returns a new object of the request's options, which the generator will take; or NULL. */
JsonObject *tileset_read_options(MwRequestContext *context, JsonObject *params, GError **error);

gboolean tileset_detect(MwRequestContext *context, JsonObject *params, JsonObject *result,
                        GError **error);
gboolean tileset_build(MwRequestContext *context, JsonObject *params, JsonObject *result,
                       GError **error);
gboolean tileset_open(MwRequestContext *context, JsonObject *params, JsonObject *result,
                      GError **error);
gboolean tileset_merge(MwRequestContext *context, JsonObject *params, JsonObject *result,
                       GError **error);

/* validate.c */

gboolean validate_input(MwRequestContext *context, JsonObject *params, JsonObject *result,
                        GError **error);
