/* Warnings and errors that name a session's file and sheets. */
#include "session.h"

G_GNUC_PRINTF(4, 0)
static void
warn(const Session *session, const Sheet *sheet, const char *remedy, const char *format,
     va_list args)
{
    g_autoptr(GString) text = g_string_new(NULL);

    if (!session->name)
        return;
    if (session->folder)
        g_string_append_printf(text, "%s: ", session->name);
    if (sheet)
        g_string_append_printf(text, "sheet \"%s\": ", sheet->name);
    g_string_append_vprintf(text, format, args);
    if (session->folder && remedy)
        g_string_append_printf(text, ": %s", remedy);
    session->host.warn(session->host.user, text->str);
}

void
session_warn(const Session *session, const Sheet *sheet, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    warn(session, sheet, NULL, format, args);
    va_end(args);
}

void
session_advise(const Session *session, const Sheet *sheet, const char *remedy, const char *format,
               ...)
{
    va_list args;

    va_start(args, format);
    warn(session, sheet, remedy, format, args);
    va_end(args);
}

Sheet *
session_find_sheet(const Session *session, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < session->sheets->len; i++) {
        Sheet *sheet = session->sheets->pdata[i];

        if (g_str_equal(sheet->name, name))
            return sheet;
        g_ptr_array_add(names, (gpointer)sheet->name);
    }

    g_autofree char *known = mw_text_join(names);

    return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "there is no sheet \"%s\"; there are: %s",
                        name, known);
}
