/* Spaces the name of an area out on an arc near its baseline. */
#include "labels.h"

#define MOST_BEND 0.75
/* A name takes this share of its baseline, and is made smaller if it needs over the second. */
#define FILL 0.82
#define MOST_FILL 1.1
/* How many steps it may move to each side, and along. */
#define STEPS_ASIDE 5
#define STEPS_ALONG 3
/* After this many arcs on one map, names stay on their baselines. */
#define MOST_ARCS 60000

#define COST_ASIDE 0.1
#define COST_ALONG 0.08
#define COST_BREAKING 0.45
#define COST_OVERFLOW 2.5

typedef struct {
    MwPointF middle;
    /* The heading at the middle, and how much it turns in a pixel. */
    double angle, curvature;
} Arc;

static Piece
along_arc(double distance, gconstpointer user)
{
    const Arc *arc = user;
    double turn = distance * arc->curvature;
    double chord = fabs(turn) > 1e-6 ? 2 * sin(turn / 2) / arc->curvature : distance;

    return (Piece){point_from(arc->middle, arc->angle + turn / 2, chord, 0), arc->angle + turn};
}

/* Returns the arc through a baseline's ends and middle, heading east. */
static Arc
fit_arc(const Name *name, double length)
{
    MwPointF from = mw_baseline_point(name->baseline, 0);
    MwPointF to = mw_baseline_point(name->baseline, length);
    MwPointF middle = mw_baseline_point(name->baseline, length / 2);
    double angle = to.x == from.x ? -G_PI / 2 : atan((to.y - from.y) / (to.x - from.x));
    double sag = (middle.y - from.y) * cos(angle) - (middle.x - from.x) * sin(angle);
    double bend = -8 * sag / length;

    if (fabs(bend) < name->style->arch)
        bend = copysign(name->style->arch, fabs(bend) < 0.05 ? 1 : bend);
    return (Arc){middle, angle, CLAMP(bend, -MOST_BEND, MOST_BEND) / length};
}

typedef struct {
    Sheet *sheet;
    const Name *name;
    Choice choice;
    /* Of the baseline; and of a step to its side. */
    double length, step;
    /* What is being tried. */
    const Phrase *phrases;
    int count;
    double size, spacing;
    /* The first of two lines has this share of the size. */
    double first_share;
} Search;

static void
try_arc(Search *search, Arc arc, double cost)
{
    MwRectF middle = box_around(arc.middle, 1, 1);
    Label label;

    /* Most arcs that have no room show it here, before their letters are set. */
    if (!box_holds(search->sheet->inside, middle) ||
        mw_obstacles_meet(search->sheet->labels, middle, NULL))
        return;
    search->sheet->arcs_tried++;
    label.count = 0;
    for (int i = 0; i < search->count; i++) {
        double share = i + 1 < search->count ? search->first_share : 1;
        double apart = (search->count - 1) * 0.62 * (1 + search->first_share) * search->size;
        Arc own = arc;

        label.size = fmax(search->size * share, SMALLEST_TYPE);
        label.spacing = share < 1 ? fmin(search->spacing + 0.08, 0.4) : search->spacing;
        own.middle =
            point_from(arc.middle, arc.angle, 0, (i - 1 / (1 + search->first_share)) * apart);
        mw_label_add_curved(&label, &search->phrases[i], along_arc, &own);
    }
    mw_choice_consider(&search->choice, search->sheet, search->name, &label, cost);
}

/* 0, 1, -1, 2, -2 and so on. */
static int
outwards(int index)
{
    return index % 2 ? (index + 1) / 2 : -index / 2;
}

static void
try_near(Search *search, Arc arc, double cost)
{
    int roams = search->sheet->arcs_tried < MOST_ARCS;

    for (int i = 0; i <= 2 * STEPS_ASIDE * roams; i++)
        for (int j = 0; j <= 2 * STEPS_ALONG * roams; j++) {
            double own = cost + ABS(outwards(i)) * COST_ASIDE + ABS(outwards(j)) * COST_ALONG;
            Arc moved = arc;

            if (own >= search->choice.cost)
                break;
            moved.middle = point_from(arc.middle, arc.angle, outwards(j) * search->length / 14,
                                      outwards(i) * search->step);
            try_arc(search, moved, own);
        }
}

/* Tries the search's phrases and size on the baseline's arc, and on flatter ones. */
static void
try_setting(Search *search, Arc arc, double fill, double cost)
{
    const NameStyle *style = search->name->style;
    const Phrase *longest = &search->phrases[0];

    if (search->count > 1 && search->phrases[1].width > longest->width * search->first_share)
        longest = &search->phrases[1];

    double spare = search->length * fill / search->size - longest->width;

    search->spacing = CLAMP(spare / MAX(longest->count - 1, 1), style->font.spacing, style->spread);

    double width = phrase_width(longest, search->size, search->spacing);
    double steepness = fabs(arc.angle);

    cost += COST_OVERFLOW * fmin(fmax(width / search->length - MOST_FILL, 0), 0.8);
    arc.curvature = CLAMP(arc.curvature, -MOST_BEND / width, MOST_BEND / width);
    /* A name that is longer than its thing has no shape to follow. */
    if (width > 1.6 * search->length) {
        try_near(search, (Arc){arc.middle}, cost);
        return;
    }
    try_near(search, arc, cost + (style->arch > 0 ? 1.2 * fmax(steepness - 0.45, 0) : 0));
    if (steepness > 0.2)
        try_near(search, (Arc){arc.middle, arc.angle * 0.45, arc.curvature},
                 cost + 0.3 * steepness);
    if (style->arch > 0)
        try_near(search, (Arc){arc.middle, 0, arc.curvature}, cost + 0.1 + 0.3 * steepness);
}

gboolean
mw_name_set_across(Sheet *sheet, const Name *name)
{
    static const double shares[] = {1, 0.86, 0.73, 0.61, 0.5};
    g_auto(Wording) wording;
    Search search = {sheet, name, {.cost = INFINITY}, fmax(mw_baseline_length(name->baseline), 1)};
    Arc arc = fit_arc(name, search.length);
    double breadth = name->territory
                         ? sqrt((double)name->territory->count) * sheet->scene->options.scale
                         : search.length / 3;
    double least = fmin(sheet->em * 0.72, mw_sheet_type_size(sheet, name->style, 1));

    mw_wording_init(&wording, sheet, name);
    search.first_share = wording.has_overline ? name->style->overline : 1;
    for (guint i = 0; i < G_N_ELEMENTS(shares); i++) {
        double size = mw_sheet_type_size(sheet, name->style, shares[i]);

        if (size < least || size == search.size)
            break;
        search.size = size;
        search.step = fmax(size * 0.4, breadth / (2.6 * STEPS_ASIDE));
        for (search.count = 1; search.count <= 1 + wording.can_break; search.count++) {
            double cost = 2.2 * (1 - shares[i]) + (wording.has_overline
                                                       ? 2 * COST_BREAKING * (search.count == 1)
                                                       : COST_BREAKING * (search.count - 1));

            search.phrases = search.count == 1 ? &wording.whole : wording.halves;
            try_setting(&search, arc, search.count == 1 ? FILL : FILL * 0.75, cost);
            if (search.spacing > name->style->font.spacing + 0.1)
                try_setting(&search, arc, 0, cost + 0.4);
        }
    }
    return mw_choice_write(&search.choice, sheet, name);
}
