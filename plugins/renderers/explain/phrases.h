/* Parts of sentences, each said from an entry of the report. */
#pragma once

#include "explain.h"

static inline int
number(JsonObject *object, const char *name)
{
    return (int)mw_json_peek_int(object, name, 0);
}

static inline guint
length_of(JsonObject *object, const char *name)
{
    return mw_json_length(mw_json_peek_array(object, name));
}

static inline JsonObject *
item_of(JsonObject *object, const char *name, guint index)
{
    return index < length_of(object, name)
               ? json_array_get_object_element(mw_json_peek_array(object, name), index)
               : NULL;
}

void say_count(GString *out, int count, const char *noun);
void say_point(GString *out, const char *lead, JsonObject *point);
void say_spot(GString *out, JsonObject *spot);
void say_place(GString *out, JsonObject *entry);
void say_list(GString *out, JsonArray *items);
void say_rest(GString *out, JsonObject *report, const char *list, const char *total);
void say_features(GString *out, const char *lead, JsonObject *owner);
void say_text(GString *out, const char *lead, JsonObject *owner, const char *name);
void say_contents(GString *out, const char *lead, JsonObject *owner);
void say_door(GString *out, JsonObject *door, const char *plain);
void say_ends(GString *out, JsonObject *entry);
