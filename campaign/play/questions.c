/* What a table would ask its GM in a dialog. */
#include "play.h"

const char *
mw_trip_ask(MwTrip *trip, const char *id, const char *const *choices, const char *format, ...)
{
    const char *answer = mw_json_peek_string(mw_json_peek_object(trip->params, "answers"), id);
    va_list args;

    if (answer)
        return answer;
    if (!trip->questions)
        trip->questions = json_array_new();

    JsonObject *question = mw_json_push_object(trip->questions);

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    json_object_set_string_member(question, "id", id);
    json_object_set_string_member(question, "text", text);

    JsonArray *list = mw_json_add_array(question, "choices");

    for (; *choices; choices += 2) {
        JsonObject *choice = mw_json_push_object(list);

        json_object_set_string_member(choice, "answer", choices[0]);
        json_object_set_string_member(choice, "label", choices[1]);
    }
    return NULL;
}
