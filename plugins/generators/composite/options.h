/* Each map has options of its own: the job's, with what its door and its strategy add. */
#pragma once

#include <mapwright/plugin.h>

#define MAX_SIDE 4096
#define MAX_INSTANCES 20000
#define MAX_GAP 1000

extern const MwOption composite_options[];
/* The properties by which a door asks for an interior. */
extern const MwOption door_options[];

/* The options that name tiles of one composite or shape its kit, ending in NULL. */
extern const char *const kit_option_names[];
/* The tables that override each element's figures, beside the layer properties they override. */
#define FIGURES 4
extern const char *const figure_names[FIGURES][2];

static inline int
option_int(JsonObject *options, const char *name)
{
    return (int)mw_json_peek_int(options, name, 0);
}

static inline double
option_number(JsonObject *options, const char *name)
{
    return mw_json_peek_number(options, name, 0);
}

static inline gboolean
option_flag(JsonObject *options, const char *name)
{
    return mw_json_peek_bool(options, name, FALSE);
}

/* Returns NULL for empty text too. */
static inline const char *
option_text(JsonObject *options, const char *name)
{
    const char *text = mw_json_peek_string(options, name);

    return text && *text ? text : NULL;
}

static inline gboolean
option_is(JsonObject *options, const char *name, const char *value)
{
    return g_strcmp0(mw_json_peek_string(options, name), value) == 0;
}

/* For an option that is true, false or a name, which counts as true. */
static inline gboolean
option_is_set(JsonObject *options, const char *name)
{
    JsonNode *value = mw_json_member(options, name);
    gboolean truth = FALSE;

    return value && (mw_json_to_bool(value, &truth) ? truth : option_text(options, name) != NULL);
}
