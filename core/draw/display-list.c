/* Holds the items that show in an area, layer by layer. */
#include <mapwright/display-list.h>

#include <math.h>

const char *const mw_draw_layer_names[] = {
    "undercoat", "tiles", "grid",  "regions",     "highlight",
    "points",    "lines", "names", "coordinates", NULL,
};

typedef struct {
    enum {
        ITEM_IMAGE,
        ITEM_PATH,
        ITEM_TEXT,
    } kind;
    union {
        MwImageItem image;
        MwPathItem path;
        /* The whole text, and after it the letters of one that is curved. */
        struct {
            MwText *text;
            guint letters;
        };
    };
} Item;

/* Items are kept in blocks, so that a long list is never copied as it grows. */
#define BLOCK_ITEMS 1024

typedef struct {
    GPtrArray *blocks;
    gsize count;
} Layer;

struct MwDisplayList {
    MwRect area;
    Layer layers[MW_DRAW_LAYERS];
};

static Item *
item_at(const Layer *layer, gsize index)
{
    return (Item *)layer->blocks->pdata[index / BLOCK_ITEMS] + index % BLOCK_ITEMS;
}

static Item *
push_item(Layer *layer)
{
    if (layer->count % BLOCK_ITEMS == 0)
        g_ptr_array_add(layer->blocks, g_new(Item, BLOCK_ITEMS));
    return item_at(layer, layer->count++);
}

MwDisplayList *
mw_display_list_new(MwRect area)
{
    MwDisplayList *list = g_new0(MwDisplayList, 1);

    list->area = area;
    for (int i = 0; i < MW_DRAW_LAYERS; i++)
        list->layers[i].blocks = g_ptr_array_new_with_free_func(g_free);
    return list;
}

void
mw_display_list_free(MwDisplayList *list)
{
    for (Layer *layer = list->layers; layer < list->layers + MW_DRAW_LAYERS; layer++) {
        for (gsize i = 0; i < layer->count; i++) {
            Item *item = item_at(layer, i);

            if (item->kind == ITEM_PATH) {
                g_array_unref(item->path.path);
            } else if (item->kind == ITEM_TEXT) {
                for (guint j = 0; j <= item->letters; j++)
                    g_free(item->text[j].words);
                g_free(item->text);
            }
        }
        g_ptr_array_unref(layer->blocks);
    }
    g_free(list);
}

MwRect
mw_display_list_area(const MwDisplayList *list)
{
    return list->area;
}

/* Returns whether the area has any of what lies within `across` and `down` of a point. */
static gboolean
is_near(MwRect area, MwPointF at, double across, double down)
{
    return at.x + across > area.x && at.x - across < area.x + area.width && at.y + down > area.y &&
           at.y - down < area.y + area.height;
}

void
mw_display_list_add_image(MwDisplayList *list, MwDrawLayer layer, const MwImageItem *image)
{
    MwRectF box = image->box;
    MwPointF middle = {box.x + box.width / 2, box.y + box.height / 2};
    MwPointF half = {box.width / 2, box.height / 2};

    if (image->angle != 0) {
        double sine = fabs(sin(image->angle * G_PI / 180));
        double cosine = fabs(cos(image->angle * G_PI / 180));

        half = (MwPointF){half.x * cosine + half.y * sine, half.x * sine + half.y * cosine};
    }
    if (box.width > 0 && box.height > 0 && is_near(list->area, middle, half.x, half.y))
        *push_item(&list->layers[layer]) = (Item){ITEM_IMAGE, .image = *image};
}

/* The outcodes of Cohen and Sutherland: a bit for each side of the area that a point is beyond. */
static guint
outcode(MwRect area, double reach, MwPointF at)
{
    return (at.x < area.x - reach) | (at.x > area.x + area.width + reach) << 1 |
           (at.y < area.y - reach) << 2 | (at.y > area.y + area.height + reach) << 3;
}

/* Copies the figure that begins at step `first`, and returns the step after it. Each stretch that
 * keeps beyond one side of the area becomes a straight line, which changes nothing inside. */
static guint
copy_figure(MwRect area, double reach, const GArray *path, guint first, GArray *copy)
{
    const MwPathStep *steps = (const MwPathStep *)path->data;
    guint before = copy->len;
    guint last = outcode(area, reach, steps[first].points[0]);
    /* The sides that the whole figure keeps beyond, and those that the stretch so far does. */
    guint figure = last;
    guint stretch = 0;
    guint i = first + 1;

    g_array_append_val(copy, steps[first]);
    for (; i < path->len && steps[i].verb != 'M'; i++) {
        int count = mw_step_points(&steps[i]);
        guint sides = count ? last : 0;

        for (int j = 0; j < count; j++) {
            last = outcode(area, reach, steps[i].points[j]);
            sides &= last;
            figure &= last;
        }
        if (stretch & sides) {
            g_array_index(copy, MwPathStep, copy->len - 1).points[0] = steps[i].points[count - 1];
            sides &= stretch;
        } else if (sides) {
            mw_path_line(copy, steps[i].points[count - 1]);
        } else {
            g_array_append_val(copy, steps[i]);
        }
        stretch = sides;
    }
    if (figure)
        g_array_set_size(copy, before);
    return i;
}

void
mw_display_list_add_path(MwDisplayList *list, MwDrawLayer layer, const MwPathItem *path)
{
    g_autoptr(GArray) copy = mw_path_new();

    for (guint i = 0; i < path->path->len;)
        i = copy_figure(list->area, path->stroke.a ? path->width : 0, path->path, i, copy);
    if (copy->len)
        *push_item(&list->layers[layer]) = (Item){
            ITEM_PATH, .path = {g_steal_pointer(&copy), path->fill, path->stroke, path->width}};
}

static gboolean
shows_text(const MwDisplayList *list, const MwText *text)
{
    /* No letter is as wide as two sizes, or reaches that far from the baseline. */
    double down = text->size * 2;
    double across = down + (double)g_utf8_strlen(text->words, -1) *
                               (down + text->size * fabs(text->font.spacing));

    return is_near(list->area, text->at, across, text->angle != 0 ? across : down);
}

void
mw_display_list_add_curved_text(MwDisplayList *list, MwDrawLayer layer, const MwText *whole,
                                const MwText *letters, guint count)
{
    gboolean shows = !count && shows_text(list, whole);

    for (guint i = 0; i < count && !shows; i++)
        shows = shows_text(list, &letters[i]);
    if (!shows)
        return;

    MwText *copy = g_new(MwText, count + 1);

    for (guint i = 0; i <= count; i++) {
        copy[i] = i ? letters[i - 1] : *whole;
        copy[i].words = mw_text_one_line(copy[i].words);
    }
    *push_item(&list->layers[layer]) = (Item){ITEM_TEXT, .text = copy, .letters = count};
}

void
mw_display_list_add_text(MwDisplayList *list, MwDrawLayer layer, const MwText *text)
{
    mw_display_list_add_curved_text(list, layer, text, NULL, 0);
}

void
mw_display_list_add_list(MwDisplayList *list, const MwDisplayList *other)
{
    for (MwDrawLayer layer = 0; layer < MW_DRAW_LAYERS; layer++)
        for (gsize i = 0; i < other->layers[layer].count; i++) {
            const Item *item = item_at(&other->layers[layer], i);

            if (item->kind == ITEM_IMAGE)
                mw_display_list_add_image(list, layer, &item->image);
            else if (item->kind == ITEM_PATH)
                mw_display_list_add_path(list, layer, &item->path);
            else
                mw_display_list_add_curved_text(list, layer, item->text, item->text + 1,
                                                item->letters);
        }
}

static void
play_text(const Item *item, MwPen *pen)
{
    if (item->letters && pen->curved_text)
        pen->curved_text(pen, item->text, item->text + 1, item->letters);
    else
        for (guint i = item->letters > 0; i <= item->letters; i++)
            pen->text(pen, &item->text[i]);
}

void
mw_display_list_play(const MwDisplayList *list, MwPen *pen)
{
    for (pen->layer = 0; pen->layer < MW_DRAW_LAYERS; pen->layer++) {
        const Layer *layer = &list->layers[pen->layer];

        for (gsize i = 0; i < layer->count; i++) {
            const Item *item = item_at(layer, i);

            if (item->kind == ITEM_IMAGE)
                pen->image(pen, &item->image);
            else if (item->kind == ITEM_PATH)
                pen->path(pen, &item->path);
            else
                play_text(item, pen);
        }
    }
}
