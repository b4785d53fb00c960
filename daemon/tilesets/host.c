#include "tilesets.h"

static void
warn(gpointer context, const char *text)
{
    mw_context_warn(context, "%s", text);
}

static void
progress(gpointer context, double fraction, const char *stage)
{
    mw_context_progress(context, fraction, stage);
}

static gboolean
finds(gpointer context, const char *path)
{
    return mw_context_finds(context, path);
}

static gboolean
decode(gpointer context, MwImage *image, GError **error)
{
    return mw_job_decode(&(MwJob){.context = context}, image, error);
}

SheetsHost
sheets_host(MwRequestContext *context)
{
    return (SheetsHost){context, warn, progress, finds, decode};
}
