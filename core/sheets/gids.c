/* How a group's composite numbers the tiles of its sheets. */
#include "stages.h"

static guint
sheet_number(const Group *group, const Sheet *sheet)
{
    guint number = 0;

    g_ptr_array_find(group->sheets, sheet, &number);
    return number;
}

MwTileset *
group_tileset(const Group *group, Tile tile)
{
    return group->map->tilesets->pdata[sheet_number(group, tile.sheet)];
}

int
group_gid(const Group *group, Tile tile)
{
    int first = 1;

    for (guint i = 0; i < sheet_number(group, tile.sheet); i++)
        first += ((const Sheet *)group->sheets->pdata[i])->tileset->tile_count;
    return first + tile_id(tile);
}
