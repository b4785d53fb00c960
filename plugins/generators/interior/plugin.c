/* Every interior. They share a mask of cells, the stairs and the furnishing. */
#include "level.h"

MW_MODULE(&dungeon_plugin, &cave_plugin, &cellar_plugin, &castle_plugin, &upper_floor_plugin,
          &building_plugin);
