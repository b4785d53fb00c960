#include "uvtt.h"

#include <mapwright/art.h>

#define USUAL_SCALE 64
/* What the graphics cards of most players can show as one texture. */
#define USUAL_LIMIT 8192
/* A multiple of three, so that base64 pads only the last. */
#define BLOCK (3 << 14)

static void
write_base64(MwSink *sink, GBytes *bytes)
{
    gsize length;
    const guchar *data = g_bytes_get_data(bytes, &length);

    for (gsize done = 0; done < length; done += BLOCK) {
        g_autofree char *text = g_base64_encode(data + done, MIN(length - done, BLOCK));

        mw_sink_puts(sink, text);
    }
}

static gboolean
uvtt_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    static const struct {
        const char *name;
        void (*write)(const UvttPlan *plan, UvttList *list);
    } lists[] = {
        {"line_of_sight", uvtt_write_walls},
        {"objects_line_of_sight", uvtt_write_objects},
        {"portals", uvtt_write_portals},
        {"lights", uvtt_write_lights},
    };
    g_autoptr(UvttPlan) plan = uvtt_plan_new(job, map, error);
    int scale = mw_job_int(job, "scale");

    if (!plan)
        return FALSE;
    if (!scale)
        scale = CLAMP(USUAL_LIMIT / MAX(plan->extent.width, plan->extent.height), 1, USUAL_SCALE);

    g_autoptr(GBytes) picture = uvtt_draw(job, map, plan, scale, error);

    if (!picture)
        return FALSE;
    mw_sink_printf(sink,
                   "{\"format\":0.3,\n\"resolution\":{\"map_origin\":{\"x\":0,\"y\":0},"
                   "\"map_size\":{\"x\":%d,\"y\":%d},\"pixels_per_grid\":%d},\n",
                   plan->extent.width, plan->extent.height, scale);
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
        mw_sink_printf(sink, "\"%s\":[", lists[i].name);
        lists[i].write(plan, &(UvttList){sink});
        mw_sink_puts(sink, "],\n");
    }
    mw_sink_puts(sink,
                 "\"environment\":{\"baked_lighting\":false,\"ambient_light\":\"ffffffff\"},\n"
                 "\"image\":\"");
    write_base64(sink, picture);
    mw_sink_puts(sink, "\"}\n");
    return TRUE;
}

static const MwOption options[] = {
    {"scale", MW_OPTION_INT, .min = 1, .max = 1024,
     .help = "Pixels to a square; by default 64, or fewer if the picture would pass 8192"},
    {"renderer", .choices = (const char *const[]){"art-png", "tile-png", "glyph-png", NULL},
     .help = "What draws the picture; by default tile-png if every tile has art of its own"},
    MW_SKIN_OPTION,
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_LOADER,
    .id = "uvtt",
    .version = 1,
    .summary = "Universal VTT, written only: a picture with its walls, doors and lights",
    .flags = MW_PLUGIN_SHOWN_TO_PLAYERS,
    .options = options,
    .extensions = (const char *const[]){"dd2vtt", "df2vtt", "uvtt", NULL},
    .write = uvtt_write,
};

MW_MODULE(&plugin);
