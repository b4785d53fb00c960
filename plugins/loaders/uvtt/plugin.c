#include "formats.h"

#include <mapwright/art.h>
#include <mapwright/draw.h>

/* Universal VTT takes all but the first. */
static const MwOption options[] = {
    {"folder", .help = "Where in Foundry's Data folder the picture will lie, such as "
                       "worlds/vale/maps; by default in Data itself"},
    MW_STYLE_OPTION,
    {"scale", MW_OPTION_INT, .min = 1, .max = 1024,
     .help = "Pixels to a square, raised to 20 if fewer; by default a picture's own, or else 64, "
             "or fewer if a side would pass 8192"},
    {"renderer", .choices = (const char *const[]){"art-png", "tile-png", "glyph-png", NULL},
     .help = "What draws the picture; by default tile-png if every tile has art of its own"},
    MW_SKIN_OPTION,
    {0},
};

static const MwPlugin uvtt = {
    .kind = MW_PLUGIN_LOADER,
    .id = "uvtt",
    .version = 1,
    .summary = "Universal VTT: a picture with its walls, doors and lights",
    .flags = MW_PLUGIN_SHOWN_TO_PLAYERS,
    .options = options + 1,
    .extensions = (const char *const[]){"dd2vtt", "df2vtt", "uvtt", NULL},
    .recognise = uvtt_recognise,
    .read = uvtt_read,
    .write = uvtt_write,
};

/* A .json file is Tiled's unless this format is named. */
static int
foundry_rate(const MwMap *map G_GNUC_UNUSED)
{
    return -1;
}

static const MwPlugin foundry = {
    .kind = MW_PLUGIN_LOADER,
    .id = "foundry",
    .version = 1,
    .summary = "A Foundry VTT scene with its picture beside it, written only",
    .flags = MW_PLUGIN_SHOWN_TO_PLAYERS,
    .options = options,
    .extensions = (const char *const[]){"json", NULL},
    .write = foundry_write,
    .rate = foundry_rate,
};

MW_MODULE(&uvtt, &foundry);
