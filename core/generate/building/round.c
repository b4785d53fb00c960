/* A floor of a round tower: a circle, of which straight walls cut off one or two bands of rooms. */
#include "brief.h"

/* The most rooms for one band, where there could be two. */
#define ONE_BAND 2
#define NARROWEST_MAIN 5

/* The circle, as seen with a band at the top. */
typedef struct {
    Draft *draft;
    MwPlanRoom circle;
    MwDirection top;
    int across, along;
} View;

static View
view_from(Draft *draft, MwRect frame, MwDirection top)
{
    MwRect box = mw_rect_grow(frame, -1);

    return (View){draft,
                  {.shape = draft->footprint ? MW_SHAPE_RECTANGLE : MW_SHAPE_ROUND, .box = box},
                  top,
                  top % 2 ? box.height : box.width,
                  top % 2 ? box.width : box.height};
}

static MwPoint
cell_of(const View *view, int x, int y)
{
    const MwRect box = view->circle.box;

    if (view->top == MW_SOUTH || view->top == MW_EAST)
        y = view->along - 1 - y;
    return view->top % 2 ? (MwPoint){box.x + y, box.y + x} : (MwPoint){box.x + x, box.y + y};
}

/* Returns how many cells of the circle the room got. */
static int
add_room(const View *view, const RoomRule *rule, MwRect area)
{
    guint32 id = mw_draft_add_room(view->draft, rule);

    MW_FOR_CELLS (own, area) {
        MwPoint at = cell_of(view, own.x, own.y);

        if (mw_room_covers(&view->circle, at))
            mw_draft_paint(view->draft, id, (MwRect){at.x, at.y, 1, 1});
    }
    draft_room(view->draft, id)->shape = view->circle.shape;
    return draft_room(view->draft, id)->cells;
}

/* The walls between its rooms part the band's outermost rows evenly, so that no room is a sliver.
 */
static gboolean
add_band(const View *view, const RoomRule *const *rules, int count, int depth)
{
    int inset = 0;

    while (!mw_room_covers(&view->circle, cell_of(view, inset, 1)))
        inset++;
    for (int i = 0, from = 0; i < count; i++) {
        int span = view->across - 2 * inset + 1;
        int to = i + 1 < count ? inset + ((i + 1) * span + count / 2) / count - 1 : view->across;

        if (to - from < 2 || add_room(view, rules[i], (MwRect){from, 0, to - from, depth}) < 4)
            return FALSE;
        from = to + 1;
    }
    return TRUE;
}

gboolean
mw_draft_divide_round(Draft *draft, MwRect frame, gboolean has_front_door)
{
    const RuleList *list = &draft->programme->rooms;
    const RoomRule *rules[LONGEST_LIST];
    int count = 0;

    for (int i = 0; i < list->count; i++)
        if (draft->wanted >> i & 1 && (list->rules[i]->demand || count < ONE_BAND))
            rules[count++] = list->rules[i];
    if (MIN(frame.width, frame.height) < NARROWEST_MAIN + 5)
        count = 0;

    int bands = (count > 0) + (count > ONE_BAND && !(has_front_door && has_exact_door(draft)));
    MwDirection top =
        has_front_door ? (MwDirection)(bands > 1) : (MwDirection)mw_rng_range(&draft->rng, 0, 3);
    const View view = view_from(draft, frame, top);
    const View opposite = view_from(draft, frame, (top + 2) % 4);
    int depth = bands > 1 ? MIN((view.along - NARROWEST_MAIN - 2) / 2, view.along / 3)
                          : (view.along - (count < ONE_BAND)) / 3;
    int first = bands > 1 ? (count + 1) / 2 : count;
    int from = bands ? depth + 1 : 0;

    if (bands && depth < 2)
        return FALSE;
    add_room(&view, area_rules(draft->programme, 'M')->rules[0],
             (MwRect){0, from, view.across, view.along - from * bands});
    draft->round = draft_room(draft, draft->rooms->len)->fixed = TRUE;
    return (!bands || add_band(&view, rules, first, depth)) &&
           (bands < 2 || add_band(&opposite, rules + first, count - first, depth));
}
