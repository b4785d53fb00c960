/* From the cells of roofs to buildings: their poses, wings, doors and colours. */
#include "buildings.h"

#include <mapwright/json.h>

/* A larger building is not turned or moved, since it would reach beyond PATCH_SPILL. */
#define LARGEST_POSED 12

static gboolean
has_roof(const TownCell *cell)
{
    return cell->roof_tile != 0;
}

static gboolean
is_same_building(const TownCell *cell, const TownCell *next, MwDirection side)
{
    return cell->roof_arms & 1U << side && next->roof_arms & 1U << opposite_of(side);
}

/* Returns the place of a name among some, or `count`. */
static guint
find_name(const char *name, const char *const *names, guint count)
{
    guint place = 0;

    while (place < count && g_strcmp0(names[place], name) != 0)
        place++;
    return place;
}

static void
set_pose(const Town *town, Building *building, const MwPoint *door)
{
    MwRect box = building->patch.box;
    Pose pose = {0};

    if (door && MAX(box.width, box.height) <= LARGEST_POSED)
        mw_pose_find(town->scene->map, *door, &pose);

    MwPointF middle = {box.x + box.width / 2.0 + pose.shift.x,
                       box.y + box.height / 2.0 + pose.shift.y};

    building->frame = frame_at_angle(middle, pose.angle);
}

/* Returns a frame on the outer wall that a cell has to one side, with `y` pointing out. */
static Frame
wall_frame(const Building *building, MwPoint at, MwDirection side)
{
    Frame frame = frame_facing(building->frame, side);

    while (patch_has(&building->patch, mw_point_step(at, side, 1)))
        at = mw_point_step(at, side, 1);
    frame.at = building_point(building, edge_middle((Edge){at, side}));
    return frame;
}

/* Returns how much water lies near a place. The nearest counts most. */
static double
wetness(const Town *town, MwPointF at)
{
    MwPoint cell = cell_of(at);
    MwRect around = {cell.x - 2, cell.y - 2, 5, 5};
    double sum = 0;

    MW_FOR_CELLS (next, around)
        if (is_wet(town_cell(town, next)) || town_cell(town, next)->has_river)
            sum += MAX(0, 2.5 - point_distance(at, cell_middle(next)));
    return sum;
}

static Frame
find_waterside(const Town *town, const Building *building, MwPoint door, MwDirection front)
{
    Frame best = wall_frame(building, door, opposite_of(front));
    double most = 0;

    MW_FOR_CELLS (at, building->patch.box) {
        for (MwDirection side = MW_NORTH; side <= MW_WEST && patch_has(&building->patch, at);
             side++) {
            Frame wall = wall_frame(building, at, side);
            double wet = wetness(town, wall.at);

            if (wet > most) {
                most = wet;
                best = wall;
            }
        }
    }
    return best;
}

/* Returns the largest rectangle of a patch's cells. Of two as large, the longer is taken. */
static MwRect
largest_rectangle(const Patch *patch)
{
    MwRect best = {0};
    int most = 0;

    for (int top = 0; top < patch->box.height; top++) {
        guint32 common = patch->rows[top];

        for (int bottom = top; bottom < patch->box.height && (common &= patch->rows[bottom]);
             bottom++) {
            for (int x = 0, width = 0; x < patch->box.width; x++) {
                int height = bottom - top + 1;

                width = common >> x & 1 ? width + 1 : 0;

                int score = width * height * PATCH_SIDE + MAX(width, height);

                if (width && score > most) {
                    most = score;
                    best =
                        (MwRect){patch->box.x + x + 1 - width, patch->box.y + top, width, height};
                }
            }
        }
    }
    return best;
}

/* Returns the earlier rectangle that lies along all of one side of the last; or -1. */
static int
find_parent(const MwRect *rects, guint last, MwDirection side)
{
    MwRect own = rects[last];
    MwPoint step = mw_point_step((MwPoint){0}, side, 1);
    MwRect moved = {own.x + step.x, own.y + step.y, own.width, own.height};

    for (guint i = 0; i < last; i++) {
        MwRect shared = mw_rect_intersect(moved, rects[i]);

        if (shared.width * shared.height == (side % 2 ? own.height : own.width))
            return (int)i;
    }
    return -1;
}

/* A wing's ridge runs into the wing that it stands against, and otherwise the long way. */
static gboolean
runs_down(const Building *building, const MwRect *rects, guint last)
{
    MwRect rect = rects[last];

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (find_parent(rects, last, side) >= 0)
            return side % 2 == 0;
    return rect.width == rect.height ? chance(building->roofing.seed, 10) < 0.5
                                     : rect.height > rect.width;
}

static Wing
shape_wing(const Building *building, const MwRect *rects, guint last, double hip)
{
    MwRect rect = rects[last];
    gboolean down = runs_down(building, rects, last);
    Wing wing = {frame_turned(building->frame, (guint)down),
                 (down ? rect.height : rect.width) / 2.0 - EAVE_INSET,
                 (down ? rect.width : rect.height) / 2.0 - EAVE_INSET};

    wing.frame.at =
        building_point(building, (MwPointF){rect.x + rect.width / 2.0, rect.y + rect.height / 2.0});
    for (int end = 0; end < 2; end++) {
        int index = find_parent(rects, last,
                                down ? (end ? MW_SOUTH : MW_NORTH) : (end ? MW_EAST : MW_WEST));
        const Wing *parent = index < 0 ? NULL : &building->wings[index];

        wing.hips[end] = hip * MIN(wing.half_width, 0.75 * wing.half_length);
        if (!parent)
            continue;
        wing.hips[end] = fabs(point_dot(parent->frame.x, wing.frame.x)) > 0.5
                             ? -0.01
                             : -MIN(wing.half_width, parent->half_width);
        wing.frame = frame_moved(wing.frame, end ? EAVE_INSET : -EAVE_INSET, 0);
        wing.half_length += EAVE_INSET;
    }
    return wing;
}

/* Cuts the footprint into rectangles, the largest first. */
static void
find_wings(Building *building)
{
    double pick = chance(building->roofing.seed, 11);
    double hip = building->roofing.material == MATERIAL_THATCH ? (pick < 0.5 ? 0.9 : 0.55)
                 : pick < 0.28                                 ? 1
                                                               : 0;
    Patch left = building->patch;
    MwRect rects[MOST_WINGS];

    for (guint i = 0; i < MOST_WINGS && (rects[i] = largest_rectangle(&left)).width; i++) {
        MW_FOR_CELLS (at, rects[i])
            left.rows[at.y - left.box.y] &= ~(1U << (at.x - left.box.x));
        building->wings[building->wing_count++] = shape_wing(building, rects, i, hip);
    }
}

/* Each house has weathered in a way of its own. */
static Roofing
choose_roofing(const MwCatalogTile *roof, MwPoint seed)
{
    static const char *const names[] = {"thatch", "tile", "slate", "shingle", "flat"};
    static const char *const stains[] = {"soot", "lichen", "ochre", "ochre"};
    const char *name = roof->family + strlen("town-");
    Tones stain = mw_town_tones(stains[(int)(chance(seed, 12) * G_N_ELEMENTS(stains))]);
    Roofing roofing = {find_name(name, names, MATERIALS), mw_town_tones(name), seed};

    roofing.tones = tones_between(roofing.tones, stain,
                                  (roofing.material == MATERIAL_SLATE  ? 0.22
                                   : roofing.material == MATERIAL_FLAT ? 0.3
                                                                       : 0.42) *
                                      chance(seed, 13));
    return roofing;
}

static void
read_kind(Building *building, JsonObject *kind)
{
    static const char *const forms[] = {"house", "hall", "round", "keep"};
    static const char *const ornaments[] = {"chimneys", "dormers", "sign",   "awning",  "forge",
                                            "hoist",    "wheel",   "cupola", "steeple", "dome",
                                            "turret",   "sails",   "banner"};
    JsonArray *list = mw_json_peek_array(kind, "ornaments");
    const char *roof = mw_json_peek_string(kind, "roof");
    Roofing *roofing = &building->roofing;

    building->form = find_name(mw_json_peek_string(kind, "form"), forms, G_N_ELEMENTS(forms)) %
                     G_N_ELEMENTS(forms);
    building->height = mw_json_peek_number(kind, "height", 0.36);
    building->colors = cloth_tones(roofing->seed);
    for (guint i = 0; i < mw_json_length(list); i++)
        building->ornaments |=
            1U << find_name(json_array_get_string_element(list, i), ornaments, ORNAMENTS);
    if (!roof)
        return;
    building->colors = mw_town_tones(roof);
    if (roofing->material != MATERIAL_THATCH && roofing->material != MATERIAL_FLAT)
        roofing->tones = tones_between(roofing->tones, building->colors, 0.85);
}

static void
read_building(const Town *town, Building *building)
{
    const Patch *patch = &building->patch;
    const char *kind = "house";
    MwPoint door = patch->first;

    MW_FOR_CELLS (at, patch->box) {
        const TownCell *cell = town_cell(town, at);

        if (!patch_has(patch, at))
            continue;
        if (cell->kind_tile)
            kind = interior_tile(town->canvas, cell->kind_tile)->name;
        if (cell->has_door && !building->has_door) {
            building->has_door = TRUE;
            door = at;
        }
    }

    MwDirection front = building->has_door ? town_cell(town, door)->door_side : MW_SOUTH;

    set_pose(town, building, building->has_door ? &door : NULL);
    building->door = wall_frame(building, door, front);
    building->roofing = choose_roofing(
        interior_tile(town->canvas, town_cell(town, patch->first)->roof_tile), patch->first);
    read_kind(building, mw_town_kind(mw_town_kind(kind) ? kind : "house"));
    if (has_ornament(building, ORNAMENT_WHEEL))
        building->waterside = find_waterside(town, building, door, front);
    find_wings(building);
}

GArray *
mw_buildings_find(const Town *town)
{
    g_autoptr(GArray) patches = mw_patches_find(town, has_roof, is_same_building);
    GArray *buildings = g_array_new(FALSE, FALSE, sizeof(Building));

    for (guint i = 0; i < patches->len; i++) {
        Building building = {g_array_index(patches, Patch, i)};
        MwRect box = building.patch.box;

        read_building(town, &building);
        if (town_shows(town, building.frame.at,
                       hypot(box.width, box.height) / 2 + 1 + 2 * building.height))
            g_array_append_val(buildings, building);
    }
    return buildings;
}

GArray *
mw_buildings_doors(const GArray *buildings)
{
    GArray *doors = g_array_new(FALSE, FALSE, sizeof(Frame));

    for (guint i = 0; i < buildings->len; i++)
        if (g_array_index(buildings, Building, i).has_door)
            g_array_append_val(doors, g_array_index(buildings, Building, i).door);
    return doors;
}
