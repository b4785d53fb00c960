/* Decides how many floors a building has and which of them each demanded room is on, and changes
 * each floor's programme to suit. */
#include "brief.h"

/* A room of this area is the main one of a tower's floor. */
#define MAIN_AREA 11
/* Places in a programme's list that demands may take. */
#define DEMANDED_PLACES (LONGEST_LIST - 6)

static int
wanted_level(const Demand *demand)
{
    static const int levels[] = {[STOREY_ANY] = MW_LEVEL_ANY,
                                 [STOREY_UPPER] = MW_LEVEL_ANY,
                                 [STOREY_TOP] = MW_LEVEL_TOP,
                                 [STOREY_CELLAR] = MW_LEVEL_CELLAR};

    return demand->request->level != MW_LEVEL_ANY ? demand->request->level
                                                  : levels[demand->rule->storey];
}

static int
count_of(const Demand *demand)
{
    return demand->request->count < 0 ? 1 : demand->request->count;
}

static gboolean
takes_whole_floor(const Brief *brief, const Demand *demand)
{
    return brief->programme->round && demand->rule->access >= ACCESS_THROUGH &&
           demand->rule->area >= MAIN_AREA;
}

static gboolean
count_floors(Brief *brief, GError **error)
{
    const MwStoreysRequest *request = brief->request;
    const MwProgramme *programme = brief->programme;
    int side = MIN(request->building.width, request->building.height);
    MwRng rng = mw_rng(request->building.story_seed, "levels");
    int levels = programme->levels[0]
                     ? mw_rng_range(&rng, programme->levels[0], programme->levels[1])
                 : programme->upper_from && (!side || side >= programme->upper_from) ? 2
                                                                                     : 1;
    gboolean has_cellar = request->cellar;
    int whole_floors = 1;

    for (guint i = 0; i < brief->demand_count; i++) {
        const Demand *demand = &brief->demands[i];
        int level = count_of(demand) ? wanted_level(demand) : MW_LEVEL_ANY;

        if (request->levels && level > request->levels)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "rooms[%u]: %s is on level %d, but levels is %d", i,
                           demand->request->kind, level, request->levels);
        has_cellar |= level == MW_LEVEL_CELLAR;
        levels = MAX(levels, level == MW_LEVEL_TOP ? 2 : level);
        if (takes_whole_floor(brief, demand) && level != MW_LEVEL_CELLAR && level != 1)
            whole_floors += count_of(demand);
    }
    brief->levels =
        request->levels ? request->levels : MIN(MAX(levels, whole_floors), MW_MOST_LEVELS);
    brief->floor_count = brief->levels + has_cellar;
    return TRUE;
}

static gboolean
read_floors(Brief *brief, GError **error)
{
    MwProgramme *programme = brief->programme;

    brief->floors[0] = programme->floors[0];
    for (int floor = 0; floor < brief->floor_count; floor++) {
        FloorKind kind = is_cellar(brief, floor)      ? FLOOR_CELLAR
                         : !floor                     ? FLOOR_GROUND
                         : floor == brief->levels - 1 ? FLOOR_TOP
                                                      : FLOOR_UPPER;

        if ((floor &&
             !mw_programme_read_storey(programme, kind, floor - 1, &brief->floors[floor], error)) ||
            !mw_programme_read_fillers(programme, kind, &brief->fillers[floor], error))
            return FALSE;
    }
    return TRUE;
}

static int
count_in_list(const RuleList *list, const gboolean *among)
{
    int count = 0;

    for (int i = 0; i < list->count; i++)
        count += among[list->rules[i]->index];
    return count;
}

/* Returns how much a floor's programme has of some sorts of room. */
static int
count_in_floor(const FloorProgramme *floor, const gboolean *among)
{
    int count = count_in_list(&floor->rooms, among) + count_in_list(&floor->more, among);

    for (guint i = 0; i < G_N_ELEMENTS(floor->areas); i++)
        count += 2 * count_in_list(&floor->areas[i], among);
    return count;
}

static gboolean
has_main_room_demanded(const Brief *brief, int floor)
{
    return area_rules(&brief->floors[floor], 'M')->rules[0]->demand != NULL;
}

/* Returns how well a floor suits one more room for a demand that names no level. */
static int
rate_floor(const Brief *brief, const Demand *demand, int floor)
{
    const FloorProgramme *programme = &brief->floors[floor];
    gboolean is_upper = floor && !is_cellar(brief, floor);
    int usual =
        count_in_floor(programme, demand->request->behind ? demand->hosts : demand->matches);
    int score = 40 * MIN(usual, 3) + (usual ? 200 : 0) - (is_cellar(brief, floor) ? 150 : 0);

    if (demand->request->behind)
        return (usual ? 200 : 0) - floor;
    if (takes_whole_floor(brief, demand))
        score += has_main_room_demanded(brief, floor)
                     ? -1000
                     : is_upper * (floor + 1 < brief->levels ? 60 : 40);
    else if (is_upper)
        score += demand->rule->storey == STOREY_UPPER ? 30 : -20;
    for (guint i = 0; i < brief->demand_count; i++)
        score -= brief->demands[i].counts[floor] * (brief->programme->round ? 60 : 4);
    return score;
}

static void
add_to_floor(Brief *brief, Demand *demand, int floor)
{
    RuleList *main = &brief->floors[floor].areas['M' - 'A'];

    demand->counts[floor]++;
    if (takes_whole_floor(brief, demand) && !has_main_room_demanded(brief, floor))
        *main = (RuleList){1, {demand->rule}};
}

/* Those that name a level come first. */
static void
assign_floors(Brief *brief)
{
    for (int any = FALSE; any <= TRUE; any++)
        for (Demand *demand = brief->demands; demand < brief->demands + brief->demand_count;
             demand++) {
            int level = wanted_level(demand);

            for (int i = 0; i < count_of(demand) && (level == MW_LEVEL_ANY) == any; i++) {
                int best = level == MW_LEVEL_CELLAR ? brief->levels
                           : level == MW_LEVEL_TOP  ? brief->levels - 1
                                                    : MAX(level - 1, 0);

                for (int floor = 1; any && floor < brief->floor_count; floor++)
                    best = rate_floor(brief, demand, floor) > rate_floor(brief, demand, best)
                               ? floor
                               : best;
                add_to_floor(brief, demand, best);
            }
        }
}

/* A count is the total. A level without a count leaves that floor as it is, and the others with
 * none. A secret or a lock that is asked for is the only one. */
static void
mark_counted(Brief *brief, int floor)
{
    const MwProgramme *programme = brief->programme;

    for (int i = 0; i < programme->rule_count; i++) {
        gboolean is_open = FALSE;

        for (guint j = 0; j < brief->demand_count; j++) {
            const Demand *demand = &brief->demands[j];
            const MwRoomRequest *request = demand->request;
            gboolean is_placed = request->count < 0 && request->level != MW_LEVEL_ANY;

            is_open |= demand->matches[i] && is_placed && demand->counts[floor];
            brief->counted[floor][i] |=
                (demand->matches[i] && (request->count >= 0 || is_placed)) ||
                (request->secret && programme->rules[i].secret) ||
                (request->locked && programme->rules[i].locked);
        }
        brief->counted[floor][i] &= !is_open;
    }
}

static void
append(RuleList *list, const RoomRule *rule)
{
    if (list->count < LONGEST_LIST)
        list->rules[list->count++] = rule;
}

static RuleList
without_counted(const RuleList *list, const gboolean *counted)
{
    RuleList kept = {0};

    for (int i = 0; i < list->count; i++)
        if (list->rules[i] && !counted[list->rules[i]->index])
            append(&kept, list->rules[i]);
    return kept;
}

/* The programme's own rooms of the kind serve first, so that four bedrooms are not all alike. They
 * are struck from `own`. Returns how many found no place in the list. */
static int
list_demand(const Brief *brief, const Demand *demand, int floor, RuleList *own, RuleList *rooms)
{
    const FloorProgramme *programme = &brief->floors[floor];
    int left = demand->counts[floor];

    if (!brief->programme->round && demand->request->behind)
        return 0;
    left -= MIN(left, area_rules(programme, 'M')->rules[0] == demand->rule ||
                          (!is_special(demand) && !has_main_room_demanded(brief, floor) &&
                           count_in_list(area_rules(programme, 'M'), demand->matches)));
    for (int i = 0; i < own->count && left && !is_special(demand); i++) {
        const RoomRule *rule = own->rules[i];

        if (!rule || !demand->matches[rule->index])
            continue;
        append(rooms, rule->chance == 100 && !brief->programme->round &&
                              3 * rule->area >= 2 * demand->rule->area
                          ? rule
                          : demand->rule);
        own->rules[i] = NULL;
        left--;
    }
    /* A layout may have an area for it, as a castle's has for its chapel. */
    for (char letter = 'A'; letter <= 'Z' && left == 1 && !is_special(demand); letter++)
        left -= letter != 'M' && !brief->programme->round &&
                count_in_list(area_rules(programme, letter), demand->matches);
    /* Or a suite of nothing else, as a jail's has for its cells. */
    for (char letter = 'a'; letter <= 'z' && !is_special(demand); letter++)
        if (area_rules(programme, letter)->count == 1 &&
            count_in_list(area_rules(programme, letter), demand->matches))
            return 0;
    for (; left && rooms->count < DEMANDED_PLACES; left--)
        append(rooms, demand->rule);
    return left;
}

/* A tower's floor whose main room may not be there takes another floor's, or a filler. */
static void
replace_main_room(Brief *brief, int floor)
{
    RuleList *main = &brief->floors[floor].areas['M' - 'A'];
    const RuleList *fillers = &brief->fillers[floor];
    gboolean is_repeated = FALSE;

    for (guint i = 0; i < brief->demand_count; i++)
        is_repeated |= brief->demands[i].matches[main->rules[0]->index] &&
                       takes_whole_floor(brief, &brief->demands[i]);
    if (has_main_room_demanded(brief, floor) || !is_repeated)
        return;
    for (int i = 0; i < fillers->count; i++)
        if (fillers->rules[(i + floor) % fillers->count]->access >= ACCESS_THROUGH) {
            *main = (RuleList){1, {fillers->rules[(i + floor) % fillers->count]}};
            return;
        }
}

static void
rewrite_programme(Brief *brief, int floor)
{
    FloorProgramme *programme = &brief->floors[floor];
    const gboolean *counted = brief->counted[floor];
    RuleList own = programme->rooms;
    RuleList rooms = {0};
    RuleList overflow = {0};

    mark_counted(brief, floor);
    brief->fillers[floor] = without_counted(&brief->fillers[floor], counted);
    brief->may_shrink |= !is_cellar(brief, floor) &&
                         (2 * count_in_list(&programme->more, counted) > programme->more.count ||
                          count_in_list(area_rules(programme, 'r'), counted));
    replace_main_room(brief, floor);
    /* What the trade needs most keeps its place. */
    if (own.count && !floor && !brief->programme->round && !counted[own.rules[0]->index] &&
        own.rules[0]->wing == WING_SERVICE) {
        gboolean is_demanded = FALSE;

        for (guint i = 0; i < brief->demand_count; i++)
            is_demanded |= brief->demands[i].matches[own.rules[0]->index];
        if (!is_demanded)
            append(&rooms, g_steal_pointer(&own.rules[0]));
    }
    for (guint i = 0; i < brief->demand_count; i++)
        if (list_demand(brief, &brief->demands[i], floor, &own, &rooms))
            append(&overflow, brief->demands[i].rule);
    own = without_counted(&own, counted);
    for (int i = 0; i < own.count; i++)
        append(&rooms, own.rules[i]);
    programme->rooms = rooms;
    own = without_counted(&programme->more, counted);
    if (overflow.count)
        programme->more = overflow;
    else if (own.count < programme->more.count && brief->fillers[floor].count)
        programme->more = brief->fillers[floor];
    own = without_counted(&programme->spare, counted);
    if (own.count && own.rules[0]->access >= ACCESS_THROUGH)
        programme->spare = own;
}

/* The first room on the ground floor that is behind something may be built on behind that. */
static void
add_annex(Brief *brief)
{
    for (guint i = 0; i < brief->demand_count && !brief->has_annex; i++) {
        const Demand *demand = &brief->demands[i];

        if (!demand->request->behind || !demand->counts[0] || brief->programme->round ||
            brief->request->building.footprint)
            continue;
        brief->floors[0].areas[ANNEX - 'A'] = (RuleList){1, {demand->rule}};
        brief->has_annex = mw_programme_add_annexes(brief->programme, demand->hosts,
                                                    !brief->request->building.width);
    }
}

Brief *
mw_brief_new(MwProgramme *programme, const MwStoreysRequest *request, GError **error)
{
    g_autofree Brief *brief = g_new0(Brief, 1);

    brief->programme = programme;
    brief->request = request;
    if (!mw_brief_read_demands(brief, error) || !count_floors(brief, error) ||
        !read_floors(brief, error))
        return NULL;
    mw_programme_resolve(programme);
    for (guint i = 0; i < brief->demand_count; i++)
        programme->demanded[i].off = programme->rules[programme->demanded[i].index].off;
    mw_brief_match_rules(brief);
    assign_floors(brief);
    for (int floor = 0; floor < brief->floor_count; floor++)
        rewrite_programme(brief, floor);
    add_annex(brief);
    return g_steal_pointer(&brief);
}
