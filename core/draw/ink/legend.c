/* Lists the symbols that a scene shows in ink, and draws each alone. */
#include "plan.h"
#include "symbols.h"

/* A scene is surveyed in bands of about this many cells. */
#define BAND_CELLS (1 << 18)

static const struct {
    const char *name;
    InkDoor door;
    Look pool;
} entries[MW_INK_SYMBOLS] = {
    [MW_INK_DOOR] = {"Door", {MW_INK_DOOR, 1}},
    [MW_INK_DOUBLE_DOOR] = {"Double door", {MW_INK_DOOR, 1.5}},
    [MW_INK_OPEN_DOOR] = {"Open door", {MW_INK_DOOR, 1, .open = TRUE}},
    [MW_INK_LOCKED_DOOR] = {"Locked door", {MW_INK_DOOR, 1, .locked = TRUE}},
    [MW_INK_SECRET_DOOR] = {"Secret door", {MW_INK_DOOR, 1, .secret = TRUE}},
    [MW_INK_PORTCULLIS] = {"Portcullis", {MW_INK_PORTCULLIS, 1}},
    [MW_INK_ARCHWAY] = {"Archway", {MW_INK_ARCHWAY, 1}},
    [MW_INK_WINDOW] = {"Window", {MW_INK_WINDOW, 1, BAND}},
    [MW_INK_STAIRS_UP] = {"Stairs up"},
    [MW_INK_STAIRS_DOWN] = {"Stairs down"},
    [MW_INK_TRAP] = {"Trap"},
    [MW_INK_KEY] = {"Key"},
    [MW_INK_TREASURE] = {"Treasure"},
    [MW_INK_WATER] = {"Shallow water", .pool = LOOK_SHALLOWS},
    [MW_INK_DEEP_WATER] = {"Deep water", .pool = LOOK_DEEP_WATER},
    [MW_INK_LAVA] = {"Lava", .pool = LOOK_LAVA},
    [MW_INK_CHASM] = {"Chasm", .pool = LOOK_CHASM},
};

const char *
mw_ink_symbol_name(MwInkSymbol symbol)
{
    return entries[symbol].name;
}

static guint
symbols_of_door(InkDoor door)
{
    MwInkSymbol symbol = door.length > INK_LONGEST_LEAF ? MW_INK_DOUBLE_DOOR : MW_INK_DOOR;

    if (door.secret || door.kind != MW_INK_DOOR)
        symbol = door.secret ? MW_INK_SECRET_DOOR : door.kind;
    else if (door.locked || door.open)
        symbol = door.locked ? MW_INK_LOCKED_DOOR : MW_INK_OPEN_DOOR;
    return 1U << symbol;
}

static guint
symbols_at(const Interior *interior, MwPoint at)
{
    const InteriorCell *cell = interior_cell(interior, at);
    Look pool = cell->pool == LOOK_WATER ? LOOK_DEEP_WATER : cell->pool;
    guint symbols = mw_ink_marks_at(interior->scene, at) |
                    1U << mw_ink_mark_of(interior_tile(interior, cell->furniture));
    gboolean upright;
    InkDoor door;

    for (MwInkSymbol symbol = MW_INK_WATER; pool && symbol < MW_INK_SYMBOLS; symbol++)
        if (entries[symbol].pool == pool)
            symbols |= 1U << symbol;
    return mw_ink_door_at(interior, at, &door, &upright) ? symbols | symbols_of_door(door)
                                                         : symbols;
}

guint
mw_scene_symbols(MwScene *scene)
{
    MwRect all = scene->extent;
    int rows = MAX(1, BAND_CELLS / all.width);
    guint symbols = 0;

    for (int y = all.y; scene->interior_reach && y < all.y + all.height; y += rows) {
        Area area = {.cells = mw_rect_intersect(all, (MwRect){all.x, y, all.width, rows})};
        g_auto(Interior) interior = mw_interior_of(scene, &area);

        MW_FOR_CELLS (at, area.cells)
            symbols |= symbols_at(&interior, at);
    }
    for (guint i = 0; scene->stage && i < scene->stage->lines->len; i++)
        if (mw_feature_kind(scene->stage->lines->pdata[i]) == MW_FEATURE_DOOR)
            symbols |= symbols_of_door(mw_ink_door_of_line(scene->stage->lines->pdata[i]));
    return symbols & ((1U << MW_INK_SYMBOLS) - 1);
}

/* Draws a pool of 3x2 cells, on a floor that is not shown. */
static void
add_pool(const InkFrame *frame, Look pool)
{
    InteriorCell cells[7 * 6];
    MwScene scene = {.extent = {0, 0, 7, 6}, .options = {frame->scale * 0.48, .ink = TRUE}};
    Area area = {frame->list, .cells = scene.extent};
    Interior interior = {&scene, &area, scene.extent, cells, .detailed = TRUE};

    scene.options.origin = (MwPoint){(int)lround(frame->middle.x - 3.5 * scene.options.scale),
                                     (int)lround(frame->middle.y - 3 * scene.options.scale)};
    MW_FOR_CELLS (at, scene.extent)
        cells[interior_index(&interior, at)] =
            (InteriorCell){.kind = CELL_FLOOR,
                           .pool = mw_rect_contains((MwRect){2, 2, 3, 2}, at) ? pool : LOOK_NONE};
    mw_ink_water_add(&interior);
    mw_ink_hazards_add(&interior);
}

/* A door has a stub of wall on each side. */
static void
add_door(InkFrame frame, InkDoor door, double width)
{
    g_autoptr(GArray) path = mw_path_new();
    double stub = MAX(0, width - door.length * frame.scale) / 2;
    double depth = MAX(door.depth, INK_WALL * 1.5) * frame.scale;

    frame.middle.y -= door.open ? frame.scale * 0.25 : 0;
    for (int i = 0; i < 2 && stub > 0; i++)
        mw_path_box(path,
                    (MwRectF){frame.middle.x + (i ? width / 2 - stub : -width / 2),
                              frame.middle.y - depth / 2, stub, depth},
                    0);
    mw_display_list_add_path(frame.list, frame.layer, &(MwPathItem){path, INK_BLACK});
    mw_ink_door_add(&frame, door);
}

void
mw_ink_symbol_add(MwDisplayList *list, MwInkSymbol symbol, MwRectF box)
{
    InkFrame frame = ink_frame(&(Area){list}, box, (MwPointF){1, 0});

    if (entries[symbol].pool)
        add_pool(&frame, entries[symbol].pool);
    else if (entries[symbol].door.length > 0)
        add_door(frame, entries[symbol].door, box.width);
    else
        mw_ink_mark_add(&frame, symbol);
}
