/* A draft's cells and rooms, and how good they are. */
#include "draft.h"

#include <string.h>

/* Faults. That for a missing room is less the later it comes in the programme. */
#define MISSING_ROOM 480
#define WORST_ROOM 60
#define DARK_ROOM 6

static gsize
cell_count(const Draft *draft)
{
    return (gsize)(draft->width + 2 * DRAFT_MARGIN) * (draft->height + 2 * DRAFT_MARGIN);
}

void
mw_draft_init(Draft *draft, const FloorProgramme *programme, const MwFootprint *footprint,
              int width, int height, int least_room)
{
    *draft = (Draft){programme,
                     footprint,
                     width,
                     height,
                     least_room,
                     .rooms = g_array_new(FALSE, FALSE, sizeof(DraftRoom)),
                     .walls = g_array_new(FALSE, FALSE, sizeof(DraftWall))};
    draft->cells = g_new(guint32, cell_count(draft));
}

void
mw_draft_clear(Draft *draft)
{
    g_free(draft->cells);
    g_array_unref(draft->rooms);
    g_array_unref(draft->walls);
}

void
mw_draft_choose_rooms(Draft *draft, MwRng *rng)
{
    const RuleList *rooms = &draft->programme->rooms;

    for (int i = 0; i < rooms->count; i++)
        draft->wanted |= (guint32)mw_rng_chance(rng, rooms->rules[i]->chance, 100) << i;
}

void
mw_draft_reset(Draft *draft, MwRng rng)
{
    *draft =
        (Draft){draft->programme, draft->footprint, draft->width, draft->height, draft->least_room,
                draft->cells,     draft->rooms,     draft->walls, rng,           draft->wanted,
                draft->wanted};
    draft->thrift = mw_rng_range(&draft->rng, 40, 150);
    draft->thrift = MIN(draft->thrift, 100);
    memset(draft->cells, 0, cell_count(draft) * sizeof(guint32));
    g_array_set_size(draft->rooms, 0);
    g_array_set_size(draft->walls, 0);
}

guint32
mw_draft_add_room(Draft *draft, const RoomRule *rule)
{
    const RuleList *rooms = &draft->programme->rooms;

    for (int i = 0; i < rooms->count; i++) {
        if (rooms->rules[i] == rule && draft->unplaced >> i & 1) {
            draft->unplaced &= ~(1U << i);
            break;
        }
    }
    g_array_append_vals(draft->rooms, &(DraftRoom){rule}, 1);
    return draft->rooms->len;
}

guint32
mw_draft_add_fixed(Draft *draft, char letter)
{
    const RuleList *list = area_rules(draft->programme, letter);
    guint32 id = mw_draft_add_room(draft, list->rules[draft->taken[letter - 'A']++ % list->count]);

    draft_room(draft, id)->fixed = TRUE;
    return id;
}

void
mw_draft_paint(Draft *draft, guint32 id, MwRect area)
{
    DraftRoom *room = draft_room(draft, id);

    if (area.width < 1 || area.height < 1)
        return;
    room->box = room->cells ? mw_rect_union(room->box, area) : area;
    for (int y = area.y; y < area.y + area.height; y++) {
        guint32 *row = draft_cell(draft, (MwPoint){area.x, y});

        for (int x = 0; x < area.width; x++) {
            room->cells += row[x] != id;
            row[x] = id;
        }
    }
}

static int
room_faults(const DraftRoom *room)
{
    const RoomRule *rule = room->rule;
    int shorter = MIN(room->box.width, room->box.height);
    int longer = MAX(room->box.width, room->box.height);
    int faults = rule->windows && !rule->outdoor && !room->daylit ? DARK_ROOM : 0;

    if (room->branches)
        faults += 4 * MAX(0, CELLS_PER_DOOR * (room->branches + 1) - room->cells);
    if (!rule->area)
        return faults;
    faults += MAX(0, 16 * MAX(rule->area, room->cells) / MIN(rule->area, room->cells) - 24);
    return MIN(faults + MAX(0, 4 * longer / shorter - 8), WORST_ROOM);
}

static int
missing_faults(int place)
{
    return MISSING_ROOM / (3 * place * place / 2 + place + 1);
}

int
mw_draft_count_missing(const Draft *draft)
{
    int faults = 0;

    for (int i = 0; draft->unplaced >> i; i++)
        faults += draft->unplaced >> i & 1 ? missing_faults(i) : 0;
    return faults;
}

gboolean
mw_draft_judge(Draft *draft)
{
    const RuleList *wanted = &draft->programme->rooms;
    int counts[RULE_SPACE] = {0};

    for (guint32 id = 1; id <= draft->rooms->len; id++) {
        const DraftRoom *room = draft_room(draft, id);

        counts[room->rule->index]++;
        if (room->rule->access == ACCESS_PASSAGE || room->rule->access == ACCESS_NONE)
            continue;
        if (MIN(room->box.width, room->box.height) < draft->least_room)
            return FALSE;
        draft->faults += room_faults(room);
    }
    for (int i = 0; i < wanted->count; i++)
        if (draft->wanted >> i & 1 && counts[wanted->rules[i]->index]-- < 1)
            draft->faults += missing_faults(i);
    return TRUE;
}
