/* A town's key: numbered badges on the map, and a legend of their names. */
#include "furniture.h"

/* In ems. */
#define BADGE_RADIUS 0.62
#define LEGEND_SIZE 0.98
/* As shares of the legend's size. */
#define ROW 1.42
#define WIDEST_ENTRY 14
#define MOST_COLUMNS 4
#define MOST_LISTED 120

static void
paint_badge(Sheet *sheet, MwPointF middle, double radius, gint64 number)
{
    const Inks *inks = sheet->inks;
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, number);
    double size = radius * (number < 10    ? 1.5
                            : number < 100 ? 1.3
                                           : 3.1 / ceil(log10(number + 1.0)));

    mw_sheet_box(sheet, box_around(middle, 2 * radius, 2 * radius), radius, inks->paper, inks->ink,
                 fmax(1, radius * 0.11));
    mw_sheet_write(sheet, &(MwText){digits,
                                    {MW_LETTERING_BOLD, 0, inks->accent},
                                    size,
                                    {middle.x, middle.y + size * 0.31}});
}

/* A badge stands on a roof, or at the corner of a marker, and steps aside from another. */
static gboolean
add_badge(Sheet *sheet, Name *name)
{
    double radius = fmax(BADGE_RADIUS * sheet->em, 7.5);
    MwRectF own = name->symbol;

    for (int i = own.width > 0 && sheet->scene->options.largest_name == 0; i <= 16; i++) {
        double away = i ? own.width / 2 + radius * (i <= 8 ? 0.7 : 1.4) : 0;
        MwPointF middle = point_from(box_middle(own), (i - 2) * G_PI / 4, away, 0);
        MwRectF box = box_around(middle, 2.1 * radius, 2.1 * radius);

        if (!box_holds(sheet->inside, box) || mw_obstacles_meet(sheet->symbols, box, &own))
            continue;
        paint_badge(sheet, middle, radius, name->number);
        mw_obstacles_add(sheet->symbols, box);
        name->symbol = box;
        return TRUE;
    }
    return FALSE;
}

void
mw_badges_add(Sheet *sheet, GArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        Name *name = &g_array_index(names, Name, i);

        if (name->number && !add_badge(sheet, name))
            name->number = 0;
    }
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
    gint64 p = (*(const Name *const *)a)->number;
    gint64 q = (*(const Name *const *)b)->number;

    return (p > q) - (p < q);
}

typedef struct {
    /* Of Name, by number; and the width of each, as a share of the size. */
    GPtrArray *entries;
    double *widths;
    guint rows;
    double size;
} Legend;

static MwText
entry_text(const Sheet *sheet, const Name *name, double size)
{
    return (MwText){
        name->words, {MW_LETTERING_ROMAN, 0.01, sheet->inks->ink}, size, .anchor = MW_ANCHOR_START};
}

/* Returns the width of the column that begins with an entry. */
static double
column_width(const Legend *legend, guint first)
{
    double widest = 0;

    for (guint i = first; i < MIN(first + legend->rows, legend->entries->len); i++)
        widest = fmax(widest, fmin(legend->widths[i], WIDEST_ENTRY));
    return (widest + 2.4) * legend->size;
}

static void
paint_legend(Sheet *sheet, const Legend *legend, MwRectF box)
{
    double size = legend->size;
    double left = box.x + 1.3 * size;

    mw_plate_add(sheet, box, size);
    for (guint i = 0; i < legend->entries->len; i++) {
        const Name *name = legend->entries->pdata[i];
        double y = box.y + size * (1.15 + ROW * (i % legend->rows + 0.5));
        MwText text = entry_text(sheet, name, size * fmin(1, WIDEST_ENTRY / legend->widths[i]));

        if (i && i % legend->rows == 0)
            left += column_width(legend, i - legend->rows);
        paint_badge(sheet, (MwPointF){left + 0.6 * size, y}, 0.6 * size, name->number);
        text.at = (MwPointF){left + 1.6 * size, y + 0.3 * size};
        mw_sheet_write(sheet, &text);
    }
}

/* Takes the fewest columns that hide little enough. */
static gboolean
try_legend(Sheet *sheet, const GArray *names, Legend *legend, double most_cost)
{
    for (guint columns = 1; columns <= MOST_COLUMNS; columns++) {
        Wanted wanted = {1.8 * legend->size, .home = {1, 0}, .most_cost = most_cost};
        MwRectF box;

        legend->rows = (legend->entries->len + columns - 1) / columns;
        wanted.height = round(legend->size * (2.3 + ROW * legend->rows));
        for (guint first = 0; first < legend->entries->len; first += legend->rows)
            wanted.width += round(column_width(legend, first));
        if (mw_furniture_claim(sheet, names, wanted, &box)) {
            paint_legend(sheet, legend, box);
            return TRUE;
        }
    }
    return FALSE;
}

gboolean
mw_legend_add(Sheet *sheet, const GArray *names)
{
    static const struct {
        double share, most_cost;
    } tries[] = {{1, 0.6}, {0.85, 0.65}, {0.85, 0.95}, {0.72, 1}, {0.72, 1.6}, {0.72, 3}};
    g_autoptr(GPtrArray) entries = g_ptr_array_new();

    for (guint i = 0; i < names->len; i++)
        if (g_array_index(names, Name, i).number)
            g_ptr_array_add(entries, &g_array_index(names, Name, i));
    if (!entries->len || entries->len > MOST_LISTED)
        return FALSE;
    g_ptr_array_sort(entries, compare_numbers);

    double widths[MOST_LISTED];
    Legend legend = {entries, widths};

    for (guint i = 0; i < entries->len; i++) {
        MwText text = entry_text(sheet, entries->pdata[i], 100);

        widths[i] = fmax(scene_text_width(sheet->scene, &text) / 100, 1);
    }
    for (guint i = 0; i < G_N_ELEMENTS(tries); i++) {
        legend.size = fmax(LEGEND_SIZE * sheet->em * tries[i].share, SMALLEST_TYPE);
        if (try_legend(sheet, names, &legend, tries[i].most_cost))
            return TRUE;
    }
    return FALSE;
}
