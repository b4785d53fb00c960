#include "log.h"

#include <mapwright/text.h>

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean
goes_to_journal(void)
{
    struct stat status = {0};

    fstat(STDERR_FILENO, &status);

    g_autofree char *ours = g_strdup_printf("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT,
                                            (guint64)status.st_dev, (guint64)status.st_ino);

    return g_strcmp0(g_getenv("JOURNAL_STREAM"), ours) == 0;
}

void
log_line(int priority, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    g_autofree char *printable = mw_text_printable(text);

    if (goes_to_journal())
        fprintf(stderr, "<%d>%s\n", priority, printable);
    else
        fprintf(stderr, "mapwrightd: %s\n", printable);
}
