/* Keeps both texts when two clients have changed one from the same start. */
#include "edit.h"

#include <string.h>

#define SEPARATOR "\n\n"

static const char *
text_of(JsonObject *object, const char *field)
{
    const char *text = mw_json_peek_string(object, field);

    return text ? text : "";
}

/* Returns a new text with both. An earlier merge has left `base` at the end, if the client went on
 * writing before it heard of that; it then gives way. */
static char *
join_texts(const char *current, const char *base, const char *wanted)
{
    g_autofree char *tail = g_strconcat(SEPARATOR, base, NULL);
    gsize length = strlen(current) - (*base && g_str_has_suffix(current, tail) ? strlen(tail) : 0);

    return g_strdup_printf("%.*s%s%s", (int)length, current, *wanted ? SEPARATOR : "", wanted);
}

void
mw_edit_merge_text(MwEdit *edit, MwKey key, const char *field, const char *base_field,
                   const char *subject)
{
    const char *base = mw_json_peek_string(edit->op, base_field);
    const char *current = text_of(mw_campaign_get(edit->campaign, key), field);
    const char *wanted = text_of(edit->op, field);
    gboolean is_set = mw_json_member(edit->op, field) || json_object_has_member(edit->given, field);

    if (!base || !is_set || !*current || g_str_equal(current, base) || g_str_equal(current, wanted))
        return;
    if (g_str_equal(wanted, base)) {
        json_object_set_string_member(edit->op, field, current);
        return;
    }

    g_autofree char *joined = join_texts(current, base, wanted);
    g_autofree char *warning =
        g_strdup_printf("the %s of %s was also changed elsewhere, so %s", field, subject,
                        *wanted ? "both versions were kept" : "it was not removed");

    json_array_add_string_element(edit->warnings, warning);
    json_object_set_string_member(edit->op, field, joined);
}
