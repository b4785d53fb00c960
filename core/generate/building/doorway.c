/* Slides the columns of an outline until a room that may have the front door lies behind it. */
#include "draft.h"

/* The columns `first` to before `end` of the front row, which are one room. */
typedef struct {
    int first, end;
    /* Its door belongs on its axis. */
    gboolean axial;
} Frontage;

static int
track_size(const Outline *outline, int column)
{
    return outline->starts[0][column + 1] - outline->starts[0][column] - 1;
}

/* Returns how far to the east a frontage should move for a door in column `x`; for the door to be
 * in its wall at all, or also `well` placed. */
static int
shift_needed(const Outline *outline, Frontage frontage, int x, gboolean well)
{
    int west = outline->starts[0][frontage.first];
    int east = outline->starts[0][frontage.end] - 2;
    int margin = !well ? 0 : frontage.axial ? (east - west) / 2 : MIN(1, (east - west) / 2);

    return x - CLAMP(x, west + margin, east - margin);
}

/* Returns the column from `first` to before `end` that can best give up a cell, or take one; or -1.
 */
static int
find_column(const Outline *outline, int first, int end, gboolean gives)
{
    int best = -1;
    int highest = gives ? 0 : G_MININT;

    for (int i = first; i < end; i++) {
        const Track *track = &outline->layout->tracks[0][i];
        int size = track_size(outline, i);
        int spare = gives ? size - track->least : 2 * track->most - size;

        if (spare > highest && (gives || track->most > 2)) {
            highest = spare;
            best = i;
        }
    }
    return best;
}

/* Moves a frontage one cell, or widens it if it is at the end. Returns FALSE if nothing gives. */
static gboolean
slide(Outline *outline, Frontage frontage, gboolean east)
{
    int count = outline->layout->counts[0];
    int from = find_column(outline, east ? frontage.end : 0, east ? count : frontage.first, TRUE);
    int to = find_column(outline, east ? 0 : frontage.end, east ? frontage.first : count, FALSE);

    if (to < 0)
        to = find_column(outline, frontage.first, frontage.end, FALSE);
    if (from < 0 || to < 0)
        return FALSE;
    for (int i = MIN(from, to) + 1; i <= MAX(from, to); i++)
        outline->starts[0][i] += east ? 1 : -1;
    return TRUE;
}

gboolean
mw_outline_meet_door(Outline *outline, const Draft *draft)
{
    const Layout *layout = outline->layout;
    const char *row = layout->areas[0][layout->counts[1] - 1];
    int door = draft_door(draft).x - outline->frame.x;
    const int xs[] = {door, outline->frame.width - 1 - door};
    gboolean mirrored = outline->mirrored;
    Frontage best = {0};
    int least = G_MAXINT;

    for (int first = 0, end = 1; first < layout->counts[0]; first = end++) {
        while (end < layout->counts[0] && row[end] == row[first])
            end++;

        const RoomRule *rule =
            g_ascii_isupper(row[first]) ? area_rules(draft->programme, row[first])->rules[0] : NULL;

        for (int flip = 0; flip < 2 && rule && takes_front_door(draft, rule); flip++) {
            Frontage frontage = {first, end, rule->opening >= OPENING_DOUBLE};
            int shift = ABS(shift_needed(outline, frontage, xs[mirrored != flip], TRUE));

            if (shift < least) {
                least = shift;
                best = frontage;
                outline->mirrored = mirrored != flip;
            }
        }
    }
    door = xs[outline->mirrored];
    for (int shift; best.end && (shift = shift_needed(outline, best, door, TRUE));)
        if (!slide(outline, best, shift > 0))
            break;
    return best.end && !shift_needed(outline, best, door, FALSE);
}
