/* The JSON lists of points that all geometry is written as. */
#include "uvtt.h"

#include <math.h>

void
uvtt_list_next(UvttList *list)
{
    mw_sink_puts(list->sink, list->begun ? ",\n" : "\n");
    list->begun = TRUE;
}

void
uvtt_write_number(MwSink *sink, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    /* To six places. Adding 0 turns a negative zero into a plain one. */
    mw_sink_puts(sink, g_ascii_formatd(text, sizeof text, "%.15g", round(value * 1e6) / 1e6 + 0.0));
}

void
uvtt_write_vertex(MwSink *sink, MwVertex at)
{
    mw_sink_puts(sink, "{\"x\":");
    uvtt_write_number(sink, at.x);
    mw_sink_puts(sink, ",\"y\":");
    uvtt_write_number(sink, at.y);
    mw_sink_puts(sink, "}");
}

void
uvtt_write_portal(UvttList *list, const MwVertex *ends, gboolean closed, gboolean freestanding)
{
    uvtt_list_next(list);
    mw_sink_puts(list->sink, "{\"position\":");
    uvtt_write_vertex(list->sink,
                      (MwVertex){(ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2});
    mw_sink_puts(list->sink, ",\"bounds\":[");
    uvtt_write_vertex(list->sink, ends[0]);
    mw_sink_puts(list->sink, ",");
    uvtt_write_vertex(list->sink, ends[1]);
    mw_sink_puts(list->sink, "],\"rotation\":");
    uvtt_write_number(list->sink, atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x));
    mw_sink_printf(list->sink, ",\"closed\":%s,\"freestanding\":%s}", closed ? "true" : "false",
                   freestanding ? "true" : "false");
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
        uvtt_write_vertex(list->sink,
                          (MwVertex){at.x + 0.5 + corner.x / 100.0, at.y + 0.5 + corner.y / 100.0});
    }
    mw_sink_puts(list->sink, "]");
}
