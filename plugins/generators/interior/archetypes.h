/* The archetypes of this plugin. */
#pragma once

#include <mapwright/plugin.h>

extern const MwPlugin dungeon_plugin, cave_plugin, cellar_plugin;
extern const MwPlugin castle_plugin, upper_floor_plugin, building_plugin;
