/* Keeps both texts when two clients have changed one from the same start. */
#include "edit.h"

#include <string.h>

#define SEPARATOR "\n\n"

/* Returns a new text with both. An earlier merge has left `base` at the end, if the client went on
 * writing before it heard of that; it then gives way. */
static char *
join_texts(const char *current, const char *base, const char *wanted)
{
    g_autofree char *tail = g_strconcat(SEPARATOR, base, NULL);
    gsize length = strlen(current) - (*base && g_str_has_suffix(current, tail) ? strlen(tail) : 0);

    return g_strdup_printf("%.*s%s%s", (int)length, current, *wanted ? SEPARATOR : "", wanted);
}

char *
mw_merge_text(const char *current, const char *base, const char *wanted, const char *field,
              const char *subject, JsonArray *warnings)
{
    base = base ? base : "";
    wanted = wanted ? wanted : "";
    if (!current || !*current || g_str_equal(current, base) || g_str_equal(current, wanted))
        return NULL;
    if (g_str_equal(wanted, base))
        return g_strdup(current);

    g_autofree char *warning =
        g_strdup_printf("the %s of %s was also changed elsewhere, so %s", field, subject,
                        *wanted ? "both versions were kept" : "it was not removed");

    json_array_add_string_element(warnings, warning);
    return join_texts(current, base, wanted);
}

void
mw_edit_merge_text(MwEdit *edit, MwKey key, const char *field, const char *base_field,
                   const char *subject)
{
    const char *base = mw_json_peek_string(edit->op, base_field);
    gboolean is_set = mw_json_member(edit->op, field) || json_object_has_member(edit->given, field);
    g_autofree char *merged =
        base && is_set
            ? mw_merge_text(mw_json_peek_string(mw_campaign_get(edit->campaign, key), field), base,
                            mw_json_peek_string(edit->op, field), field, subject, edit->warnings)
            : NULL;

    if (merged)
        json_object_set_string_member(edit->op, field, merged);
}
