/* Reads data/art/terrain.json. */
#include "paints.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    JsonObject *source;
    GArray *grounds, *surfaces, *stones;
} Paints;

/* Returns the place of a member's value among some names; 0 if it is absent. */
static int
read_choice(JsonObject *entry, const char *member, const char *const *names)
{
    const char *name = mw_json_peek_string(entry, member);

    for (int i = 0; name && names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    g_return_val_if_fail(name == NULL, 0);
    return 0;
}

static MwColor
read_color(JsonObject *entry, const char *member)
{
    const char *text = mw_json_peek_string(entry, member);
    MwColor color = {0};

    if (text)
        mw_color_parse(text, &color);
    color.a = (guint8)lround(color.a * mw_json_peek_number(entry, "opacity", 1));
    return color;
}

static Coat
read_coat(JsonObject *entry)
{
    double from = mw_json_peek_number(entry, "from", 0);

    return (Coat){read_color(entry, "color"),
                  from,
                  mw_json_peek_number(entry, "to", from),
                  (int)mw_json_peek_int(entry, "steps", 1),
                  mw_json_peek_number(entry, "rough", 0),
                  mw_json_peek_number(entry, "uneven", 0),
                  read_choice(entry, "noise", NAMES("grain", "blotch", "broad", "waves")),
                  mw_json_peek_bool(entry, "below", FALSE)};
}

static Mark
read_mark(JsonObject *entry, guint question)
{
    return (Mark){
        read_choice(entry, "shape",
                    NAMES("tuft", "dab", "leaf", "pebble", "streak", "crack", "plate", "furrow")),
        read_color(entry, "color"), mw_json_peek_number(entry, "count", 1),
        mw_json_peek_number(entry, "size", 1), question};
}

/* A ground's `dark` and `light` make the slow changes of tone that all grounds have. */
static void
add_tones(GArray *coats, JsonObject *entry)
{
    for (int below = 0; below < 2 && mw_json_member(entry, "dark"); below++) {
        MwColor color = read_color(entry, below ? "dark" : "light");
        double sign = below ? -1 : 1;
        const Coat tones[] = {
            {with_alpha(color, 34), 0.05 * sign, 0.55 * sign, 3, 0.16, 0.3, NOISE_BROAD, below},
            {with_alpha(color, 44), 0.34 * sign, 0, 1, 0.5, 0, NOISE_BLOTCH, below},
        };

        g_array_append_vals(coats, tones, G_N_ELEMENTS(tones));
    }
}

Paint
mw_paint_read(const char *name, JsonObject *entry)
{
    JsonArray *coats = mw_json_peek_array(entry, "coats");
    JsonArray *marks = mw_json_peek_array(entry, "marks");
    Paint paint = {name,
                   read_color(entry, "color"),
                   mw_json_peek_number(entry, "soft", 0.25),
                   mw_json_peek_number(entry, "rough", 0.25),
                   mw_json_peek_number(entry, "wander", 0.25),
                   mw_json_peek_string(entry, "bank"),
                   mw_json_peek_bool(entry, "rutted", FALSE),
                   g_array_new(FALSE, FALSE, sizeof(Coat)),
                   g_array_new(FALSE, FALSE, sizeof(Mark))};

    add_tones(paint.coats, entry);
    for (guint i = 0; i < mw_json_length(coats); i++)
        g_array_append_vals(paint.coats,
                            (Coat[]){read_coat(json_array_get_object_element(coats, i))}, 1);
    for (guint i = 0; i < mw_json_length(marks); i++)
        g_array_append_vals(
            paint.marks,
            (Mark[]){read_mark(json_array_get_object_element(marks, i), g_str_hash(name) + 64 * i)},
            1);
    return paint;
}

static GArray *
read_paints(JsonObject *entries)
{
    g_autoptr(GList) names = json_object_get_members(entries);
    GArray *paints = g_array_new(FALSE, FALSE, sizeof(Paint));

    for (GList *name = names; name; name = name->next)
        g_array_append_vals(
            paints, (Paint[]){mw_paint_read(name->data, mw_json_peek_object(entries, name->data))},
            1);
    return paints;
}

static gpointer
load_paints(gpointer unused G_GNUC_UNUSED)
{
    static Paints paints;

    paints.source = mw_resource_json("art/terrain.json");
    paints.grounds = read_paints(mw_json_peek_object(paints.source, "grounds"));
    paints.surfaces = read_paints(mw_json_peek_object(paints.source, "surfaces"));
    paints.stones = g_array_new(FALSE, FALSE, sizeof(Stone));
    g_assert(paints.grounds->len <= MOST_GROUNDS);

    JsonArray *stones = mw_json_peek_array(paints.source, "stones");

    for (guint i = 0; i < mw_json_length(stones); i++) {
        JsonObject *entry = json_array_get_object_element(stones, i);
        Stone stone = {read_color(entry, "dark"), read_color(entry, "light"),
                       read_color(entry, "top"), read_color(entry, "cover")};

        g_array_append_val(paints.stones, stone);
    }
    g_assert(paints.stones->len == STONES);
    return &paints;
}

static const Paints *
all_paints(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_paints, NULL);
}

const GArray *
mw_ground_paints(void)
{
    return all_paints()->grounds;
}

const Paint *
mw_surface_paint(const char *name)
{
    const Paint *paint = &g_array_index(all_paints()->surfaces, Paint, 0);

    while (!g_str_equal(paint->name, name))
        paint++;
    return paint;
}

int
mw_stone_of(const MwCatalogTile *terrain)
{
    JsonObject *grounds = mw_json_peek_object(all_paints()->source, "grounds");
    JsonObject *ground = mw_json_peek_object(grounds, terrain_name(terrain));

    return ground ? (int)mw_json_peek_int(ground, "stone", 0) : -1;
}

const Stone *
mw_stone_colors(int stone)
{
    return &g_array_index(all_paints()->stones, Stone, stone);
}
