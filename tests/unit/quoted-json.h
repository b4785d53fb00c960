/* JSON for tables of cases, with ' for each ". */
#pragma once

#include "unit.h"

static inline JsonObject *
parse_quoted(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    JsonObject *object = mw_json_parse_own(json, strlen(json), NULL);

    ck_assert_msg(object, "%s is no JSON object", text);
    return object;
}

/* Compares `object`, or if that is NULL the message of `error`; with neither, "nothing". */
static inline void
assert_outcome(JsonObject *object, const GError *error, const char *expected)
{
    g_autofree char *text =
        object ? mw_json_object_text(object) : g_strdup(error ? error->message : "nothing");

    ck_assert_str_eq(g_strdelimit(text, "\"", '\''), expected);
}
