#include "level.h"

#include <string.h>

gboolean
level_begin(Level *level, MwJob *job, MwMap *map, int least_side, GError **error)
{
    if (!mw_job_size(job, &level->width, &level->height) && !level->width)
        level->width = level->height = mw_preset_side("medium");
    if (MIN(level->width, level->height) < least_side)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "%dx%d is too small: one room and its walls need at least %dx%d cells",
                       level->width, level->height, least_side, least_side);
    level->job = job;
    level->map = map;
    level->codes = g_malloc0_n(level->width, level->height);
    level->things = g_malloc0_n(level->width, level->height);
    level->rooms = g_array_new(FALSE, FALSE, sizeof(Room));
    level->layout = mw_rng(mw_job_seed(job), "layout 0");
    level->looks = mw_rng(mw_job_seed(job), "looks 0");
    return TRUE;
}

void
level_clear(Level *level)
{
    g_free(level->codes);
    g_free(level->things);
    g_clear_pointer(&level->rooms, g_array_unref);
}

void
level_fill(Level *level, MwRect area, Code code)
{
    for (MwPoint at = {area.x, area.y}; at.y < area.y + area.height; at.y++)
        memset(&level->codes[level_index(level, at)], code, area.width);
}

void
level_dig(Level *level, MwPoint from, MwPoint to)
{
    MwRect line = mw_rect_union((MwRect){from.x, from.y, 1, 1}, (MwRect){to.x, to.y, 1, 1});

    MW_FOR_CELLS (at, line)
        if (level_at(level, at) == CODE_VOID)
            level_put(level, at, CODE_CORRIDOR);
}

void
level_wrap_walls(Level *level)
{
    const MwRect inside = level_inside(level);

    MW_FOR_CELLS (at, inside) {
        guint8 *cell = &level->codes[level_index(level, at)];

        for (int down = -1; down <= 1 && *cell > CODE_DOOR; down++)
            for (int across = -1; across <= 1; across++)
                if (cell[down * level->width + across] == CODE_VOID)
                    cell[down * level->width + across] = CODE_WALL;
    }
}

void
level_add_room(Level *level, MwRect floor, Role role)
{
    g_array_append_vals(level->rooms, &(Room){floor, role}, 1);
}
