/* A town's key: its notable places, with their keepers and rumours, and its story. */
#pragma once

#include "register.h"

#include <mapwright/names.h>

extern const MwOption town_nearby_site;

#define TOWN_KEY_OPTIONS                                                                           \
    {                                                                                              \
        "nearby", MW_OPTION_LIST, .items = &town_nearby_site, .flags = MW_OPTION_INTERNAL,         \
                                  .help = "The sites round it, which its rumours are about"        \
    }

/* Adds the `place` features and the story, and gives the buildings that it lists a title and
 * perhaps a keeper. The map must have its title, its tiles and its labels. */
void town_write_key(MwJob *job, MwMap *map, MwNamer *namer, GArray *buildings,
                    const GArray *districts);
