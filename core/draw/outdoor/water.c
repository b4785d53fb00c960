/* Water, from its wet margin to its depths, and lava. */
#include "terrain.h"

#define SHORE_WANDER 0.33
#define SURF ((MwColor){240, 252, 250, 255})
#define SHORE_RANGE 2
/* Ripples and the colours of deeper water keep this far from the shore. */
#define SHORE_ROOM 0.14

static gboolean
is_quay(gconstpointer user, MwPoint at)
{
    return terrain_cell(((const Kinds *)user)->terrain, at)->built;
}

/* The `bits` are those of grounds. */
static gboolean
has_ground(gconstpointer user, MwPoint at)
{
    const Kinds *grounds = user;

    return (grounds->bits & 1U << terrain_cell(grounds->terrain, at)->ground) != 0;
}

/* Returns a new field of the distance into the grounds that have a bank; or NULL if none shows. */
static Field *
find_bank(const Terrain *terrain, const char *bank)
{
    Kinds grounds = {terrain};

    for (guint ground = 1; ground <= mw_ground_paints()->len; ground++)
        if (g_strcmp0(ground_paint(ground)->bank, bank) == 0)
            grounds.bits |= 1U << ground;
    if (!(grounds.bits & terrain->grounds))
        return NULL;
    return mw_terrain_shape(terrain, (Shape){.holds = has_ground, .user = &grounds, .range = 1.5});
}

/* Wet earth lines the shore, except where that is frozen. */
static void
add_margin(const Terrain *terrain, const Field *shore)
{
    g_autofree Field *frozen = find_bank(terrain, "icy-bank");
    g_autofree Field *field = mw_field_copy(shore);

    for (gsize i = 0; frozen && i < field_size(field); i++)
        field->values[i] -= CLAMP(frozen->values[i] + 0.5F, 0, 1);
    mw_coats_add(terrain, mw_surface_paint("margin"), field, NULL);
}

static void
add_depth(const Terrain *terrain, guint kinds, const char *name, const Field *open)
{
    if (!(terrain->kinds & kinds))
        return;

    g_autofree Field *shape =
        mw_terrain_shape(terrain, mw_shape_of_kinds(&(Kinds){terrain, kinds}, 0.3, SHORE_RANGE));

    mw_coats_add(terrain, mw_surface_paint(name), shape, open);
}

static void
add_bog(const Terrain *terrain, const Field *shore)
{
    g_autofree Field *bog =
        mw_terrain_shape(terrain, mw_shape_of_kinds(&(Kinds){terrain, KIND(BOG)}, SHORE_WANDER, 1));

    mw_field_add(bog, terrain->noises[NOISE_GRAIN], 0.3);
    mw_field_intersect(bog, shore, 0.05);
    mw_coats_add(terrain, mw_surface_paint("bog"), NULL, bog);
    mw_marks_add(terrain, mw_surface_paint("bog"), bog, NULL);
}

/* A rim of ice or of foam, which narrows to nothing where its ground ends. */
static void
add_bank(const Terrain *terrain, const Field *shore, const char *name)
{
    g_autofree Field *bank = find_bank(terrain, name);

    if (!bank)
        return;

    g_autofree Field *field = mw_field_copy(shore);
    g_autofree Field *wet = mw_field_copy(shore);

    for (gsize i = 0; i < field_size(field); i++)
        field->values[i] += 1.5F - MIN(1.5F, bank->values[i] + 0.8F);
    mw_field_add(wet, terrain->noises[NOISE_GRAIN], 0.11);
    mw_field_lower(wet, -0.06);
    mw_coats_add(terrain, mw_surface_paint(name), field, wet);
    mw_field_intersect(bank, shore, 0.45);
    mw_marks_add(terrain, mw_surface_paint(name), bank, shore);
}

/* Broken lines of foam follow the shore. */
static void
add_surf(const Terrain *terrain, const Field *shore)
{
    g_autofree Field *field = mw_field_copy(shore);

    mw_field_add(field, terrain->noises[NOISE_BLOTCH], 0.12);
    mw_field_add(field, terrain->noises[NOISE_GRAIN], 0.06);
    mw_contour_dashes_add(terrain, field, (Dashes){0.24, 0.035, -0.05}, with_alpha(SURF, 150));
    mw_contour_dashes_add(terrain, field, (Dashes){0.5, 0.025, 0.15}, with_alpha(SURF, 90));
    /* Farther out, the swell catches the light. */
    for (gsize i = 0; i < field_size(field); i++)
        field->values[i] =
            MIN(shore->values[i] - 0.8F, terrain->noises[NOISE_BLOTCH]->values[i] - 0.12F +
                                             0.2F * terrain->noises[NOISE_GRAIN]->values[i]);
    mw_contour_dashes_add(terrain, field, (Dashes){0, 0.035, 0}, with_alpha(SURF, 36));
}

Field *
mw_shore_measure(const Terrain *terrain)
{
    Kinds waters = {terrain, WATERS | KIND(FALL)};
    Shape shape = mw_shape_of_kinds(&waters, SHORE_WANDER, SHORE_RANGE);

    shape.is_built = is_quay;
    return mw_terrain_shape(terrain, shape);
}

void
mw_water_add(const Terrain *terrain)
{
    gboolean murky = terrain->interior->scene->murky;
    const Paint *shallows = mw_surface_paint(murky ? "murky-shallows" : "shallows");
    g_autofree Field *shore = mw_shore_measure(terrain);
    g_autofree Field *open = mw_field_copy(shore);
    g_autofree Field *lee = mw_field_moved(shore, point_add((MwPointF){0}, SUNLIGHT, 0.25));

    mw_field_lower(open, SHORE_ROOM);
    add_margin(terrain, shore);
    mw_coats_add(terrain, shallows, shore, NULL);
    mw_marks_add(terrain, shallows, open, shore);
    add_depth(terrain, KIND(WATER) | KIND(DEEP_WATER), murky ? "murky-water" : "water", open);
    add_depth(terrain, KIND(DEEP_WATER), murky ? "murky-deep-water" : "deep-water", open);
    mw_coats_add(terrain, mw_surface_paint("ripples"), NULL, open);
    mw_coats_add(terrain, mw_surface_paint("bank-shadow"), lee, shore);
    mw_marks_add(terrain, mw_surface_paint(murky ? "murky-water" : "ripples"), open, shore);
    if (!murky && terrain->interior->detailed)
        add_surf(terrain, shore);
    if (terrain->kinds & KIND(BOG))
        add_bog(terrain, shore);
    add_bank(terrain, shore, "icy-bank");
    add_bank(terrain, shore, "quay");
    if (!murky)
        add_bank(terrain, shore, "beach");
}

void
mw_lava_add(const Terrain *terrain)
{
    g_autofree Field *shore = mw_terrain_shape(
        terrain, mw_shape_of_kinds(&(Kinds){terrain, KIND(LAVA)}, SHORE_WANDER, SHORE_RANGE));

    mw_coats_add(terrain, mw_surface_paint("lava"), shore, NULL);
    mw_marks_add(terrain, mw_surface_paint("lava"), shore, shore);
}
