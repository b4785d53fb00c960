/* The JSON lists of points that all geometry is written as. */
#include "uvtt.h"

void
uvtt_list_next(UvttList *list)
{
    mw_sink_puts(list->sink, list->begun ? ",\n" : "\n");
    list->begun = TRUE;
}

void
uvtt_write_point(MwSink *sink, gint64 x, gint64 y)
{
    char across[G_ASCII_DTOSTR_BUF_SIZE];
    char down[G_ASCII_DTOSTR_BUF_SIZE];

    mw_sink_printf(sink, "{\"x\":%s,\"y\":%s}",
                   g_ascii_formatd(across, sizeof across, "%.12g", (double)x / 100),
                   g_ascii_formatd(down, sizeof down, "%.12g", (double)y / 100));
}

void
uvtt_write_outline(UvttList *list, MwPoint at, int radius, int cut)
{
    const int near = radius - cut;
    const MwPoint corners[] = {{-near, -radius}, {near, -radius}, {radius, -near},
                               {radius, near},   {near, radius},  {-near, radius},
                               {-radius, near},  {-radius, -near}};

    uvtt_list_next(list);
    for (guint i = 0; i <= G_N_ELEMENTS(corners); i += cut ? 1 : 2) {
        MwPoint corner = corners[i % G_N_ELEMENTS(corners)];

        mw_sink_puts(list->sink, i ? "," : "[");
        uvtt_write_point(list->sink, (gint64)at.x * SQUARE + SQUARE / 2 + corner.x,
                         (gint64)at.y * SQUARE + SQUARE / 2 + corner.y);
    }
    mw_sink_puts(list->sink, "]");
}
