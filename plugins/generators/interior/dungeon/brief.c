/* From a job's size and options to what its dungeon is to have. */
#include "dungeon.h"

#include <string.h>

#define SMALLEST_SIDE (SMALLEST_ROOM + 2)
#define USUAL_WIDTH 48
#define USUAL_HEIGHT 32
#define CAVE_SPACE 160
#define ROOMS_PER_LOOP 3
#define ROOMS_PER_LOCK 10
#define ROOMS_PER_SECRET 13
#define MOST_USUAL_LOCKS 8
/* The percentage of dungeons without caverns that are formal. */
#define FORMAL 45
#define FEWEST_WITH_LOCK 4

static const struct {
    const char *name;
    int rooms;
} presets[] = {{"small", 6}, {"medium", 12}, {"large", 20}, {"huge", 32}, {"vast", 50}};

static const char *const usual_settings[] = {"crypt", "temple", "prison",       "fortress",
                                             "mine",  "sewer",  "wizard-tower", "lair"};

/* Without the option, a place that has a name already is what it is called. */
static const char *
setting_name(MwJob *job, const char *title)
{
    static const char *const hints[][2] = {
        {"Crypt", "crypt"}, {"Tomb", "crypt"}, {"Barrow", "crypt"}, {"Abbey", "temple"}};
    MwRng rng = mw_rng(floor_story_seed(job), "setting");
    const char *name = mw_job_string(job, "setting");

    for (guint i = 0; !name && title && i < G_N_ELEMENTS(hints); i++)
        if (strstr(title, hints[i][0]))
            name = hints[i][1];
    return name ? name : usual_settings[mw_rng_range(&rng, 0, G_N_ELEMENTS(usual_settings) - 1)];
}

static int
preset_rooms(MwJob *job, const char *preset)
{
    MwRng rng = mw_rng(mw_job_seed(job), "rooms");
    guint i = 0;

    while (i + 1 < G_N_ELEMENTS(presets) && g_ascii_strcasecmp(preset, presets[i].name) != 0)
        i++;
    return presets[i].rooms + mw_rng_range(&rng, -presets[i].rooms / 12, 1 + presets[i].rooms / 20);
}

/* Gives the brief a map of about four by three with space to spare round its rooms. A formal
 * dungeon's is square, since its route may run either way. */
static void
fit_map(Brief *brief, int more_cells)
{
    gint64 cells = ((gint64)brief->rooms * brief->space + SPARE_CELLS + more_cells) * 5 / 4;

    brief->crops = TRUE;
    brief->height = SMALLEST_SIDE;
    while (brief->height < MW_MAX_GENERATED_SIDE && 4LL * brief->height * brief->height < 3 * cells)
        brief->height++;
    brief->width = (int)CLAMP(cells / brief->height, SMALLEST_SIDE, MW_MAX_GENERATED_SIDE);
    if (brief->formal)
        brief->height = brief->width;
}

/* What the fullest level of a request needs. */
typedef struct {
    /* With the entrance and the goal; and of those, the ones that are named. */
    int rooms, named;
    /* Of map, beyond what rooms of the usual size take. */
    int cells;
} Needs;

static Needs
find_needs(const Request *request)
{
    Needs most = {0};

    for (int level = 1; request && level <= request->levels; level++) {
        Needs needs = {2};

        for (guint i = 0; i < request->rooms->len; i++) {
            const Included *room = &g_array_index(request->rooms, Included, i);

            if (room->level != level)
                continue;
            needs.rooms += (room->role != MW_ROLE_GOAL) + room->is_locked;
            needs.named += room->kind != NULL;
            needs.cells += MAX((room->side + 6) * (room->side + 6) - USUAL_SPACE, 0) * 3 / 2;
        }
        most = (Needs){MAX(most.rooms, needs.rooms), MAX(most.named, needs.named),
                       MAX(most.cells, needs.cells)};
    }
    return most;
}

/* A cellar keeps to the part of its map that has the building above it. */
static void
read_part(MwJob *job, Brief *brief)
{
    JsonArray *list = mw_json_peek_array(mw_job_options(job), "under");
    const MwRect map = {0, 0, brief->width, brief->height};
    int sides[4] = {0};

    for (guint i = 0; i < MIN(mw_json_length(list), G_N_ELEMENTS(sides)); i++)
        sides[i] = (int)json_array_get_int_element(list, i);

    MwRect part = mw_rect_intersect(map, (MwRect){sides[0], sides[1], sides[2], sides[3]});

    if (brief->request || MIN(part.width, part.height) < SMALLEST_SIDE)
        return;
    brief->map = (MwRect){-part.x, -part.y, map.width, map.height};
    brief->width = part.width;
    brief->height = part.height;
}

/* A preset stands for a number of rooms, except in a cellar, which lies under its building. */
static gboolean
read_size(MwJob *job, gboolean is_cellar, Brief *brief, GError **error)
{
    gboolean sized = mw_job_size(job, &brief->width, &brief->height);
    const char *preset = sized ? mw_job_size_name(job) : brief->natural ? "medium" : NULL;
    Needs needs = find_needs(brief->request);

    brief->rooms = floor_option(job, "rooms", 0);
    brief->space = floor_option(job, "cellsPerRoom", brief->natural ? CAVE_SPACE : USUAL_SPACE);
    if (brief->rooms && brief->rooms < needs.named)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "include has %d rooms on one level, and rooms is %d", needs.named,
                       brief->rooms);
    /* Without a size, the map grows to hold what is asked for. */
    if (brief->request && !sized && !preset)
        preset = is_cellar ? "small" : "medium";
    if ((!is_cellar || (brief->request && !sized)) && (preset || (!sized && brief->rooms))) {
        int drawn = preset ? preset_rooms(job, preset) : 0;

        brief->rooms = brief->rooms ? brief->rooms : MAX(drawn, needs.rooms);
        fit_map(brief, needs.cells);
        return TRUE;
    }
    if (!sized) {
        brief->width = is_cellar ? mw_preset_side("medium") : USUAL_WIDTH;
        brief->height = is_cellar ? brief->width : USUAL_HEIGHT;
    }
    if (MIN(brief->width, brief->height) < SMALLEST_SIDE)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "%dx%d is too small: one room and its walls need at least %dx%d cells",
                       brief->width, brief->height, SMALLEST_SIDE, SMALLEST_SIDE);
    read_part(job, brief);

    int cells = brief->width * brief->height;

    if (!brief->rooms)
        brief->rooms = MAX(MAX(1, needs.rooms - 1),
                           (cells + MIN(SPARE_CELLS, cells) - needs.cells / 2) / brief->space);
    brief->space = cells / brief->rooms;
    return TRUE;
}

static gboolean
read_landing(MwJob *job, Brief *brief, GError **error)
{
    MwRect inside = {1, 1, brief->width - 2, brief->height - 2};
    MwRng rng = mw_rng(mw_job_seed(job), "landing");

    brief->way = mw_job_approach(job)->way;
    brief->landing.x = mw_rng_range(&rng, 1 + inside.width / 4, inside.width - inside.width / 4);
    brief->landing.y = mw_rng_chance(&rng, 1, 2) ? 1 : inside.height;
    brief->crops = brief->crops && (brief->way == MW_WAY_IN || !mw_job_string(job, "landing"));
    inside.x -= brief->map.x;
    inside.y -= brief->map.y;
    if (!floor_read_landing(job, inside, &brief->landing, error))
        return FALSE;
    if (mw_job_string(job, "landing"))
        brief->landing =
            (MwPoint){brief->landing.x + brief->map.x, brief->landing.y + brief->map.y};
    return TRUE;
}

static gboolean
read_locks(MwJob *job, gboolean is_cellar, Brief *brief, GError **error)
{
    MwRng rng = mw_rng(mw_job_seed(job), "locks");
    int rooms = brief->rooms;
    gboolean usual = brief->doors > 0 && !brief->natural && rooms >= FEWEST_WITH_LOCK;
    int drawn = 1 + (rooms - mw_rng_range(&rng, 0, 4)) / ROOMS_PER_LOCK;
    int locks = MIN(drawn, MOST_USUAL_LOCKS);

    brief->locks = floor_option(job, "locks", usual && !is_cellar ? locks : 0);
    brief->secrets = floor_option(job, "secrets", usual ? 1 + rooms / ROOMS_PER_SECRET : 0);
    if (floor_option(job, "doors", -1) == 0 && (brief->locks || brief->secrets))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s=%d needs doors, and doors=0 leaves none",
                       brief->locks ? "locks" : "secrets",
                       brief->locks ? brief->locks : brief->secrets);
    if (brief->secrets && brief->secrets > rooms - 2)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "secrets=%d needs at least %d rooms, with the entrance and the goal, and "
                       "there are %d",
                       brief->secrets, brief->secrets + 2, rooms);
    return TRUE;
}

gboolean
dungeon_count_guards(MwJob *job, Brief *brief, GError **error)
{
    static const char *const names[] = {"locks", "secrets"};
    int *counts[] = {&brief->locks, &brief->secrets};
    int needed[2] = {0};
    int open = 0;

    for (guint i = 0; i < brief->request->rooms->len; i++) {
        const Included *room = &g_array_index(brief->request->rooms, Included, i);

        needed[0] += room->level == brief->level && room->is_locked;
        needed[1] += room->level == brief->level && room->role == MW_ROLE_SECRET;
        open += room->level == brief->level && room->role != MW_ROLE_SECRET;
    }
    /* The usual secret room gives way to those that must be open. */
    if (!floor_option(job, "secrets", 0))
        brief->secrets = CLAMP(brief->rooms - open - 2, 0, brief->secrets);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        if (needed[i] > floor_option(job, names[i], needed[i]) ||
            (needed[i] && floor_option(job, "doors", -1) == 0))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "include needs %s=%d on level %d, and doors for them", names[i],
                           needed[i], brief->level);
        *counts[i] = MAX(*counts[i], needed[i]);
    }
    return !brief->secrets || brief->secrets <= brief->rooms - 2 ||
           mw_fail(
               error, MW_ERROR_INVALID_PARAMS,
               "include has %d secret rooms, which need %d rooms with the entrance and the goal",
               brief->secrets, brief->secrets + 2);
}

MwDressing
dungeon_dressing(MwJob *job)
{
    return (MwDressing){floor_option(job, "pillars", -1), floor_option(job, "rubble", -1),
                        floor_option(job, "pools", -1)};
}

gboolean
dungeon_read_brief(MwJob *job, const char *archetype, const char *title, Brief *brief,
                   Request *request, GError **error)
{
    gboolean is_cellar = g_str_equal(archetype, "cellar");
    MwRng style = mw_rng(mw_job_seed(job), "style");
    int per_loop = floor_option(job, "roomsPerLoop", -1);

    brief->natural = g_str_equal(archetype, "cave");
    brief->setting = mw_job_plan_setting(
        job, is_cellar || brief->natural ? archetype : setting_name(job, title), error);
    if (!brief->setting)
        return FALSE;
    brief->caverns = brief->natural ? 100 : brief->setting->caverns;
    brief->plain = is_cellar;
    brief->formal = !is_cellar && mw_rng_chance(&style, FORMAL - brief->caverns, 100);
    brief->doors = floor_option(job, "doors", brief->setting->doors);
    brief->round = floor_option(job, "round", brief->setting->round);
    brief->levels = floor_option(job, "levels", 1);
    brief->erosion = (MwErosion){
        floor_option(job, "rock", MW_USUAL_ROCK), floor_option(job, "rounds", MW_USUAL_ROUNDS),
        floor_option(job, "closes", MW_USUAL_CLOSES), floor_option(job, "opens", MW_USUAL_OPENS)};
    brief->seed = mw_job_seed(job);
    if (request_is_made(job)) {
        if (!request_read(job, brief->setting, brief->levels, is_cellar ? 1 : MOST_LEVELS, request,
                          error))
            return FALSE;
        brief->request = request;
        brief->levels = request->levels;
    }
    if (!read_size(job, is_cellar, brief, error))
        return FALSE;
    brief->loops = per_loop > 0 ? brief->rooms / per_loop : 0;
    /* The entrance and the goal are in few loops. */
    if (per_loop < 0)
        brief->loops = MAX(brief->rooms - 2, 0) / (ROOMS_PER_LOOP + (is_cellar || brief->natural));
    return read_landing(job, brief, error) && read_locks(job, is_cellar, brief, error);
}
