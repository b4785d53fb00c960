#include "floor-job.h"

#include <mapwright/recorder.h>

#include <string.h>

#define LONGEST_KEEPER 60

int
floor_option(MwJob *job, const char *name, int fallback)
{
    return (int)mw_json_peek_int(mw_job_options(job), name, fallback);
}

guint64
floor_story_seed(MwJob *job)
{
    return mw_json_peek_int(mw_job_options(job), "storySeed", (gint64)mw_job_seed(job));
}

const char *
floor_keeper(MwJob *job)
{
    return mw_json_peek_string(mw_job_options(job), "keeper");
}

/* A find's name ends at its first colon. */
gboolean
floor_check_keeper(MwJob *job, GError **error)
{
    const char *name = floor_keeper(job);

    return !name || (*name && g_utf8_strlen(name, -1) <= LONGEST_KEEPER && !strpbrk(name, ":\n")) ||
           mw_json_mismatch(error, "keeper", mw_json_member(mw_job_options(job), "keeper"),
                            "a name of 1 to " G_STRINGIFY(
                                LONGEST_KEEPER) " characters, on one line and without a colon");
}

static gboolean
parse_coordinate(char *text, int *value)
{
    gint64 number = 0;
    gboolean parsed = g_ascii_string_to_signed(g_strstrip(text), 10, -MW_MAX_COORDINATE,
                                               MW_MAX_COORDINATE, &number, NULL);

    *value = (int)number;
    return parsed;
}

gboolean
floor_read_landing(MwJob *job, MwRect inside, MwPoint *at, GError **error)
{
    const char *text = mw_job_string(job, "landing");
    g_auto(GStrv) parts = text ? g_strsplit(text, ",", 2) : NULL;
    MwPoint asked;

    if (!text)
        return TRUE;
    if (g_strv_length(parts) != 2 || !parse_coordinate(parts[0], &asked.x) ||
        !parse_coordinate(parts[1], &asked.y))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "landing is \"%s\"; expected a cell, such as 12,7", text);
    *at = mw_rect_clamp(inside, asked);
    if (mw_job_approach(job)->way != MW_WAY_IN && !mw_rect_contains(inside, asked))
        mw_job_warn(job,
                    "the stairs back cannot be at %d,%d in a map of this size, and are at %d,%d",
                    asked.x, asked.y, at->x, at->y);
    return TRUE;
}

void
floor_pass_on(const MwFloorPlan *plan, MwPoint at, JsonObject *options)
{
    g_autofree char *landing = g_strdup_printf("%d,%d", at.x, at.y);

    json_object_set_string_member(options, "landing", landing);
    json_object_set_int_member(options, "storySeed", (gint64)plan->story_seed);
    if (plan->keeper)
        json_object_set_string_member(options, "keeper", plan->keeper);
}

void
floor_finish(MwJob *job, MwFloorPlan *plan, MwMap *map)
{
    const MwApproach *approach = mw_job_approach(job);
    g_autofree char *floor = mw_floor_name(approach->way, approach->level, mw_job_seed(job));
    int number = 0;

    mw_plan_draw(plan, map);

    guint left_out = mw_plan_record(plan, map, floor, &number);

    if (left_out)
        mw_job_warn(job,
                    "the map is too large to key whole: the %d rooms nearest to the way in are "
                    "recorded, and %u farther rooms and doors are only tiles",
                    number, left_out);
    mw_plan_write_key(plan, map);
    if (approach->parent && approach->way != MW_WAY_IN)
        mw_map_add_link(map, plan->start, approach->parent);
}
