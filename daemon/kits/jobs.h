/* The workers' side of the kit methods: whatever reads a user's files or runs a plugin. */
#pragma once

#include "content.h"
#include "daemon/worker/operations.h"

/* A kit as a job has it. Starts as all zeroes. */
typedef struct {
    /* The result of kit.get with its pictures, and the content in that. */
    JsonObject *stored, *content;
    /* What tileset.build makes of it: a list of {name, data}, and the name of the config. */
    JsonArray *built;
    char *config;
} JobKit;

/* job-generate.c */

gboolean job_kit_read(JobKit *kit, JsonObject *params, GError **error);
gboolean job_kit_build(JobKit *kit, MwRequestContext *context, GError **error);
void job_kit_clear(JobKit *kit);

/* Returns the new bytes of some base64. */
GBytes *job_decode(const char *data);

/* Returns a new run without a disk, and so far without files. */
MwRequestContext *job_sealed_run(const MwRequestContext *context);

/* Gives `run` the warnings of `inner`. */
void job_take_warnings(MwRequestContext *context, const MwRequestContext *inner);

gboolean kit_job_generate(MwRequestContext *context, JsonObject *params, JsonObject *result,
                          GError **error);

/* job-files.c */

gboolean kit_job_check_pictures(MwRequestContext *context, JsonObject *params, JsonObject *result,
                                GError **error);
gboolean kit_job_export(MwRequestContext *context, JsonObject *params, JsonObject *result,
                        GError **error);
gboolean kit_job_import(MwRequestContext *context, JsonObject *params, JsonObject *result,
                        GError **error);

/* archive.c */

/* The folder of a kit's ZIP that has what tileset.build makes. */
#define KIT_BUILT_FOLDER "kit/"

/* Returns a new table of GBytes by name. */
GHashTable *archive_files_new(void);

gboolean archive_is_zip(GBytes *bytes);

/* Returns the new bytes of a ZIP, which depend on nothing but the files; or NULL. */
GBytes *archive_write(GHashTable *files, GError **error);

/* Returns a new table of the JSON and picture files in the folder of the ZIP's editor state, by
 * their paths from there and without the built ones; or NULL. */
GHashTable *archive_read(GBytes *bytes, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobKit, job_kit_clear)
