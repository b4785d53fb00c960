/* Every interior: the front ends to the room-maker that need only a seed. */
#include "archetypes.h"

MW_MODULE(&dungeon_plugin, &cave_plugin, &cellar_plugin, &castle_plugin, &upper_floor_plugin,
          &building_plugin);
