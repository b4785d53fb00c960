/* The grounds, water and lava of a battle map. */
#include "terrain.h"

#define SHORE_LINE 0.06
#define VERGE_LINE 0.035
#define FURROW_SPACING (1.0 / 3)
#define RUT_INSET 0.62

/* The `bits` are those of grounds. */
static gboolean
has_ground(gconstpointer user, MwPoint at)
{
    const Kinds *grounds = user;

    return (grounds->bits & 1U << terrain_cell(grounds->terrain, at)->ground) != 0;
}

/* A patch of a cell or two, as at a gate, is no way. */
static gboolean
is_way(gconstpointer user, MwPoint at)
{
    MwRect near = mw_rect_grow((MwRect){at.x, at.y, 1, 1}, has_ground(user, at) ? 2 : 0);
    int count = 0;

    MW_FOR_CELLS (each, near)
        count += has_ground(user, each);
    return count > 2;
}

static gboolean
is_paved(gconstpointer user, MwPoint at)
{
    return terrain_cell(((const Kinds *)user)->terrain, at)->built;
}

static Field *
measure_grounds(const Terrain *terrain, guint bits, CellTest holds)
{
    return mw_terrain_shape(terrain, (Shape){.holds = holds,
                                             .is_built = is_paved,
                                             .user = &(Kinds){terrain, bits},
                                             .wander = 0.12,
                                             .range = 1});
}

/* Ground is lent to the cells under floors and rock, where it must not show. */
static gboolean
is_in_the_open(gconstpointer user, MwPoint at)
{
    const Interior *interior = ((const Terrain *)user)->interior;
    const InteriorCell *cell = interior_cell(interior, mw_rect_clamp(interior->window, at));

    return cell->kind > CELL_DOOR || cell->kind == CELL_VOID || cell->outdoor.deck;
}

static gboolean
is_any_cell(gconstpointer user G_GNUC_UNUSED, MwPoint at G_GNUC_UNUSED)
{
    return TRUE;
}

void
mw_ink_marks_add(const Terrain *terrain, const char *name, const Field *where)
{
    const Surface *surface = mw_ink_surface("grounds", name);
    const Interior *interior = terrain->interior;
    g_autoptr(GArray) path = mw_path_new();
    Terrain traced = *terrain;
    LineWork work;

    mw_ink_strew(interior, surface, where, 0);
    if (surface->furrowed && interior->detailed)
        mw_ink_rule(interior, path, where, 0.2, (MwPointF){1, 0}, FURROW_SPACING);
    ink_stroke(interior, path, INK_GRID);
    if (!surface->paint.marks->len)
        return;
    traced.interior = mw_line_work_begin(&work, interior);
    mw_marks_add(&traced, &surface->paint, where, NULL);
    mw_line_work_end(&work);
}

static Border
border_of(guint ground)
{
    return mw_ink_surface("grounds", ground_paint(ground)->name)->border;
}

static gboolean
is_difficult(guint ground)
{
    g_autofree char *name = g_strdup_printf("outdoor-%s-1", ground_paint(ground)->name);

    return mw_catalog_find(name)->traits.cost > 1;
}

static void
add_difficult_ground(const Terrain *terrain, guint bits, const Field *open)
{
    g_autofree Field *shape = measure_grounds(terrain, bits, has_ground);
    g_autoptr(GArray) path = mw_path_new();

    mw_ink_contour(terrain->interior, path, shape, 0, 0.5, open);
    mw_field_intersect(shape, open, 0);
    mw_field_fill(terrain->interior, shape, 0, INK_PALE);
    ink_stroke(terrain->interior, path, INK_GRID);
}

/* One broken line runs round all roads and trails. */
static void
add_verges(const Terrain *terrain, guint bits, const Field *open)
{
    g_autofree Field *shape = measure_grounds(terrain, bits, is_way);
    g_autoptr(GArray) path = mw_path_new();

    mw_ink_contour(terrain->interior, path, shape, 0, 0.12, open);
    ink_stroke(terrain->interior, path, VERGE_LINE);
}

static void
add_ground(const Terrain *terrain, guint ground, const Field *open)
{
    g_autofree Field *shape = measure_grounds(terrain, 1U << ground, has_ground);
    g_autoptr(GArray) path = mw_path_new();

    if (border_of(ground) == BORDER_KERB)
        mw_ink_contour(terrain->interior, path, shape, 0, 0, open);
    if (ground_paint(ground)->rutted && terrain->interior->detailed)
        mw_ink_contour(terrain->interior, path, shape, RUT_INSET, 0.5, open);
    ink_stroke(terrain->interior, path, INK_GRID);
    mw_field_intersect(shape, open, 0);
    mw_ink_marks_add(terrain, ground_paint(ground)->name, shape);
}

void
mw_ink_grounds_add(const Terrain *terrain)
{
    g_autofree Field *open = mw_terrain_shape(
        terrain,
        (Shape){.holds = is_in_the_open, .is_built = is_any_cell, .user = terrain, .range = 1});
    guint ways = 0;
    guint difficult = 0;

    for (guint ground = 1; ground <= mw_ground_paints()->len; ground++) {
        ways |= (guint)(border_of(ground) == BORDER_VERGE) << ground;
        difficult |= (guint)is_difficult(ground) << ground;
    }
    if (difficult & terrain->grounds)
        add_difficult_ground(terrain, difficult, open);
    if (ways & terrain->grounds)
        add_verges(terrain, ways, open);
    for (guint ground = 1; ground <= mw_ground_paints()->len; ground++)
        if (terrain->grounds & 1U << ground)
            add_ground(terrain, ground, open);
}

static Field *
measure_kinds(const Terrain *terrain, guint bits)
{
    return mw_terrain_shape(terrain, mw_shape_of_kinds(&(Kinds){terrain, bits}, 0.3, 1));
}

static void
add_water_marks(const Terrain *terrain, guint kind, const char *name, const Field *shore)
{
    if (!(terrain->kinds & kind))
        return;

    g_autofree Field *shape = measure_kinds(terrain, kind);

    mw_field_lower(shape, -0.1);
    mw_field_intersect(shape, shore, 0.15);
    mw_ink_marks_add(terrain, name, shape);
}

/* Water is pale. What must be swum has waves, and a grey band round it. */
void
mw_ink_waters_add(const Terrain *terrain)
{
    const Interior *interior = terrain->interior;
    g_autofree Field *shore = mw_shore_measure(terrain);
    g_autofree Field *swum = measure_kinds(terrain, KIND(WATER) | KIND(DEEP_WATER));
    g_autoptr(GArray) path = mw_path_new();

    mw_field_fill(interior, shore, 0, INK_PALE);
    mw_field_intersect(swum, shore, 0);
    mw_field_fill(interior, swum, 0, INK_GREY);
    mw_field_fill(interior, swum, 0.55, INK_PALE);
    mw_field_lower(shore, 0.3);
    mw_ink_contour(interior, path, swum, 0, 0.25, shore);
    mw_field_lower(shore, -0.3);
    if (interior->detailed)
        mw_ink_contour(interior, path, shore, 0.17, 0.3, NULL);
    ink_stroke(interior, path, INK_GRID);
    add_water_marks(terrain, KIND(SHALLOWS), "shallows", shore);
    add_water_marks(terrain, KIND(BOG), "bog", shore);
    add_water_marks(terrain, KIND(WATER), "water", shore);
    add_water_marks(terrain, KIND(DEEP_WATER), "deep-water", shore);
    mw_ink_contour(interior, path, shore, 0, 0, NULL);
    ink_stroke(interior, path, SHORE_LINE);
}

/* Black plates of crust float on it. */
void
mw_ink_lava_add(const Terrain *terrain)
{
    g_autofree Field *shore = measure_kinds(terrain, KIND(LAVA));
    g_autoptr(GArray) path = mw_path_new();

    mw_field_fill(terrain->interior, shore, 0, INK_GREY);
    mw_ink_marks_add(terrain, "lava", shore);
    mw_ink_contour(terrain->interior, path, shore, 0, 0, NULL);
    ink_stroke(terrain->interior, path, INK_WALL);
}
