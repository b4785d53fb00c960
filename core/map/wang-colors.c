/* What a set's tiles say of its colours: which can cover an area, and which lead to which. */
#include "wang-index.h"

#include <mapwright/json.h>

#include <string.h>

static void
read_colors(MwWangSet *set)
{
    const MwTerrain *terrain = set->terrain;
    JsonArray *list = mw_json_peek_array(mw_json_peek_object(terrain->carried, "tiled"), "colors");

    set->colors = g_new0(MwWangColor, set->color_count + 1);
    set->colors[0] = (MwWangColor){.name = "", .icon = -1, .slots = set->slots};
    for (guint i = 0; i < (guint)set->color_count; i++) {
        JsonObject *entry =
            i < mw_json_length(list) ? json_array_get_object_element(list, i) : NULL;
        const char *name = mw_json_peek_string(entry, "name");

        set->colors[i + 1] = (MwWangColor){
            .name = name && *name ? name : terrain->name,
            .probability = mw_json_peek_number(entry, "probability", 1),
            .icon =
                i < terrain->color_icons->len ? g_array_index(terrain->color_icons, int, i) : -1,
        };
    }
}

static int
count_slots(const MwWangSet *set, MwWangId id, int color)
{
    int count = 0;

    WANG_FOR_SLOTS (slot, set->slots)
        count += mw_wang_id_color(id, slot) == color;
    return count;
}

/* Fills in each colour's slots, in how many patterns it is, and which pairs share one. */
static void
count_uses(MwWangSet *set, guint *uses, guint8 *touching)
{
    for (guint i = 0; i < set->index->pattern_count; i++) {
        MwWangId id = set->index->patterns[i].id;

        WANG_FOR_SLOTS (slot, set->slots) {
            int color = mw_wang_id_color(id, slot);
            gboolean is_first = TRUE;

            set->colors[color].slots |= slot % 2 ? MW_WANG_CORNERS : MW_WANG_EDGES;
            WANG_FOR_SLOTS (other, set->slots) {
                touching[wang_pair(set, color, mw_wang_id_color(id, other))] = TRUE;
                is_first &= other >= slot || mw_wang_id_color(id, other) != color;
            }
            uses[color] += is_first;
        }
    }
}

/* A tile can cover an area if its corners are of one colour, and so are its edges. */
static void
find_fills(MwWangSet *set, const guint *uses)
{
    guint best[MW_WANG_COLORS] = {0};

    for (guint i = 0; i < set->index->pattern_count; i++) {
        MwWangId id = set->index->patterns[i].id;

        if (id != (id << 16 | id >> 48))
            continue;
        for (int slot = 0; slot < 2; slot++) {
            int number = mw_wang_id_color(id, slot);
            MwWangColor *color = &set->colors[number];
            guint score = 1 + uses[mw_wang_id_color(id, !slot)];

            if (color->slots && !((id ^ mw_wang_id_all(number)) & color->slots) &&
                score > best[number]) {
                best[number] = score;
                color->solid = TRUE;
                color->fill = id;
            }
        }
    }
    set->base = -1;
    for (int i = 0; i <= set->color_count; i++)
        if (!set->colors[i].solid)
            set->colors[i].fill = mw_wang_id_all(i) & set->slots;
        else if (set->base < 0 || uses[i] > uses[set->base])
            set->base = i;
}

static void
find_icons(MwWangSet *set)
{
    int most[MW_WANG_COLORS] = {0};

    for (int i = 1; i <= set->color_count; i++)
        most[i] = set->colors[i].icon < 0 ? 0 : MW_WANG_SLOTS;
    for (guint i = 0; i < set->index->pattern_count; i++) {
        const WangPattern *pattern = &set->index->patterns[i];

        WANG_FOR_SLOTS (slot, set->slots) {
            int color = mw_wang_id_color(pattern->id, slot);
            int count = count_slots(set, pattern->id, color);

            if (color && count > most[color]) {
                most[color] = count;
                set->colors[color].icon = mw_wang_likeliest(set, pattern->id).tile;
            }
        }
    }
}

/* Searches breadth first from `goal`, and goes on from colour 0 only when all else is done. Of two
 * ways of one length, that through the likelier colour is taken. */
static void
find_ways_to(MwWangSet *set, int goal, const guint8 *neighbours, const int *counts)
{
    gint16 *distances = set->index->distances + wang_pair(set, goal, 0);
    guint8 *steps = set->index->steps + wang_pair(set, goal, 0);
    int queue[MW_WANG_COLORS] = {goal}, length = 1;
    gboolean empty_waits = FALSE;

    distances[goal] = 0;
    steps[goal] = (guint8)goal;
    for (int head = 0; head < length; head++) {
        int from = queue[head];

        for (int i = 0; i < counts[from]; i++) {
            int to = neighbours[wang_pair(set, from, i)];

            if (distances[to] < 0) {
                distances[to] = (gint16)(distances[from] + 1);
                steps[to] = (guint8)from;
                if (to)
                    queue[length++] = to;
                else
                    empty_waits = TRUE;
            } else if (distances[to] == distances[from] + 1 &&
                       set->colors[from].probability > set->colors[steps[to]].probability) {
                steps[to] = (guint8)from;
            }
        }
        if (head + 1 == length && empty_waits) {
            queue[length++] = 0;
            empty_waits = FALSE;
        }
    }
}

void
mw_wang_survey_colors(MwWangSet *set)
{
    guint pairs = wang_pair(set, set->color_count + 1, 0), uses[MW_WANG_COLORS] = {0};
    g_autofree guint8 *touching = g_new0(guint8, pairs);
    int counts[MW_WANG_COLORS] = {0};

    read_colors(set);
    count_uses(set, uses, touching);
    find_fills(set, uses);
    find_icons(set);
    /* Each row of the table becomes a list. */
    for (int from = 0; from <= set->color_count; from++)
        for (int to = 0; to <= set->color_count; to++)
            if (touching[wang_pair(set, from, to)])
                touching[wang_pair(set, from, counts[from]++)] = (guint8)to;
    set->index->distances = memset(g_new(gint16, pairs), 0xff, pairs * sizeof(gint16));
    set->index->steps = g_new0(guint8, pairs);
    for (int goal = 0; goal <= set->color_count; goal++)
        find_ways_to(set, goal, touching, counts);
}

int
mw_wang_distance(const MwWangSet *set, int from, int to)
{
    if (MIN(from, to) < 0 || MAX(from, to) > set->color_count)
        return -1;
    return set->index->distances[wang_pair(set, to, from)];
}

int
mw_wang_find_color(const MwWangSet *set, const char *name)
{
    g_autofree char *wanted = g_utf8_casefold(name, -1);

    for (int i = 1; i <= set->color_count; i++) {
        g_autofree char *own = g_utf8_casefold(set->colors[i].name, -1);

        if (g_str_equal(own, wanted))
            return i;
    }
    return 0;
}

int
mw_wang_main_color(const MwWangSet *set, MwWangId id)
{
    int best = 0, most = 0;

    WANG_FOR_SLOTS (slot, set->slots) {
        int color = mw_wang_id_color(id, slot);
        int score = 2 * count_slots(set, id, color) + (color != set->base);

        if (score > most || (score == most && color > best)) {
            best = color;
            most = score;
        }
    }
    return best;
}

int
mw_wang_ground_of(const MwWangSet *set, int color)
{
    if (mw_wang_distance(set, color, set->base) >= 0)
        return set->base;
    for (int i = 0; i <= set->color_count; i++)
        if (set->colors[i].solid && mw_wang_distance(set, color, i) >= 0)
            return i;
    return -1;
}

gboolean
mw_wang_spreads_into(const MwWangSet *set, int color, int other)
{
    return set->slots == G_MAXUINT64 &&
           mw_wang_has(set, wang_id_with(mw_wang_id_all(other), 1, color)) &&
           !mw_wang_has(set, wang_id_with(mw_wang_id_all(color), 1, other));
}
