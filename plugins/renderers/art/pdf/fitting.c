/* Chooses a document's design. Each is tried with an estimate of its lines, and only the likeliest
 * are set in type. */
#include "document.h"

/* In ems. */
#define SHORTEST_MEASURE 19.0
#define LONGEST_MEASURE 34.0
#define MOST_COLUMNS 6
/* In points to a cell. A map gains less from cells past the roomy, and suffers under the cramped.
 */
#define LARGEST_TRIED 60.0
#define SMALLEST_TRIED 5.0
#define CELL_STEP 1.04
#define ROOMY_CELL 18.0
#define CRAMPED_CELL 10.0
#define BOOKLET_CELL 10.0
#define BOOKLET_TYPE 8.5
/* What a design loses by more pages and gains by larger type, beside a larger map. */
#define PAGES_WEIGHT 2.6
#define TYPE_WEIGHT 1.8
#define LANDSCAPE_COST 0.1
/* For a floor whose key runs over on to the next one's page. */
#define SPILL_COST 0.5
#define MOST_SET_DESIGNS 3

typedef struct {
    Design design;
    double cell, score;
    int pages;
} Trial;

static void
make_galleys(const Document *document, const Design *design, gboolean is_estimate)
{
    for (guint i = 0; i < document->articles->len; i++) {
        Article *article = document->articles->pdata[i];

        g_clear_pointer(&article->galley, galley_free);
        article->galley =
            galley_new(article->paragraphs, design_column_width(design) / design->type_size,
                       is_estimate ? NULL : document->canvas);
    }
}

/* Rates the document as it has just been placed. */
static double
score(const Document *document, const Design *design, int pages)
{
    double maps = 0;

    for (guint i = 0; i < document->articles->len; i++) {
        const Article *article = document->articles->pdata[i];
        double cell = article->cell;

        if (i && article->top > TOP_MARGIN &&
            article->page > ((const Article *)document->articles->pdata[i - 1])->page)
            maps -= SPILL_COST;

        maps += log(cell) - log(MAX(1, cell / ROOMY_CELL)) / 2 - log(MAX(1, CRAMPED_CELL / cell));
    }
    return maps / document->articles->len + TYPE_WEIGHT * log(design->type_size) -
           PAGES_WEIGHT * log(pages) -
           LANDSCAPE_COST * (design->paper.width > design->paper.height);
}

static Trial
try_design(const Document *document, const Design *design, gboolean is_estimate)
{
    Trial best = {.score = -INFINITY};

    make_galleys(document, design, is_estimate);
    for (int step = 0; LARGEST_TRIED / pow(CELL_STEP, step) > SMALLEST_TRIED; step++) {
        double cell = LARGEST_TRIED / pow(CELL_STEP, step);
        int pages = document_place(document, design, cell, FALSE);
        Trial trial = {*design, cell, score(document, design, pages), pages};

        if (trial.score > best.score)
            best = trial;
    }
    return best;
}

static int
compare_trials(gconstpointer a, gconstpointer b)
{
    double lead = ((const Trial *)b)->score - ((const Trial *)a)->score;

    return (lead > 0) - (lead < 0);
}

/* Returns a new array of Trial, the best first. */
static GArray *
estimate_designs(const Document *document)
{
    static const double sizes[] = {10.5, 10, 9.5, 9, 8.5, 8};
    GArray *trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    Paper papers[2];
    int count = canvas_papers(document->canvas, papers);

    for (int paper = 0; paper < count; paper++) {
        for (guint i = 0; i < G_N_ELEMENTS(sizes) * MOST_COLUMNS; i++) {
            Design design = {papers[paper], (int)(i % MOST_COLUMNS) + 1, sizes[i / MOST_COLUMNS]};
            double measure = design_column_width(&design) / design.type_size;

            if (measure < SHORTEST_MEASURE || measure > LONGEST_MEASURE)
                continue;

            Trial trial = try_design(document, &design, TRUE);

            g_array_append_val(trials, trial);
        }
    }
    g_array_sort(trials, compare_trials);
    return trials;
}

/* Leaves the galleys set for the design that it returns. */
static Trial
choose_design(const Document *document)
{
    g_autoptr(GArray) estimates = estimate_designs(document);
    Trial best = {.score = -INFINITY};
    gboolean is_set = FALSE;

    for (guint i = 0; i < MIN(estimates->len, MOST_SET_DESIGNS); i++) {
        const Trial *estimate = &g_array_index(estimates, Trial, i);
        Trial trial = try_design(document, &estimate->design, FALSE);

        is_set = trial.score > best.score;
        if (is_set)
            best = trial;
        if (best.pages <= estimate->pages)
            break;
    }
    if (!is_set)
        make_galleys(document, &best.design, FALSE);
    return best;
}

/* A booklet has one design whatever it holds, with as many columns as the paper takes. */
static Trial
booklet_design(const Document *document)
{
    Paper papers[2];

    canvas_papers(document->canvas, papers);

    int columns = (int)((papers->width - 2 * SIDE_MARGIN + GUTTER) /
                        (SHORTEST_MEASURE * BOOKLET_TYPE + GUTTER));
    Trial trial = {{*papers, columns, BOOKLET_TYPE}, BOOKLET_CELL};

    make_galleys(document, &trial.design, FALSE);
    return trial;
}

void
document_fit(Document *document)
{
    Trial best = document->is_booklet ? booklet_design(document) : choose_design(document);

    document->paper = best.design.paper;
    document->type_size = best.design.type_size;
    document->pages = document_place(document, &best.design, best.cell, TRUE);
}
