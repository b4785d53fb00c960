/* Letters a map: the furniture first, and then each name by importance in its best free spot. */
#include "furniture.h"

#include <string.h>

/* The picture has at most one name for a square of this many ems a side. */
#define ROOM_FOR_A_NAME 5.2
#define ROOM_WHEN_ZOOMING 8.5
#define MOST_NAMES 2000
/* How many names may try for each that there is room for. */
#define TRIES_A_NAME 3
/* A town with more numbered places than this has a legend, even if their names would fit. */
#define MOST_WITHOUT_LEGEND 12
/* In pixels, along the shorter side. */
#define SMALLEST_FURNISHED 360
#define WIDEST_BATTLE_CELL 10

/* Without a scale, only its sites tell a world or a town from a plot of painted ground. */
static gboolean
is_furnished(const Sheet *sheet)
{
    const MwScene *scene = sheet->scene;
    double feet = mw_map_cell_feet(scene->map);

    return scene->options.furniture && !sheet->is_dark &&
           fmin(sheet->map.width, sheet->map.height) >= SMALLEST_FURNISHED &&
           (feet > 0 ? feet > WIDEST_BATTLE_CELL : scene->map->title && scene->map->sites->len);
}

static gboolean
set_name(Sheet *sheet, const Name *name)
{
    if (name->style->manner == SET_BESIDE)
        return mw_name_set_beside(sheet, name);
    return (name->style->manner == SET_ACROSS ? mw_name_set_across : mw_name_set_along)(sheet,
                                                                                        name);
}

/* Returns whether the map needs no legend. */
static gboolean
set_names(Sheet *sheet, const GArray *names, gboolean has_legend)
{
    double side =
        sheet->em * (sheet->scene->options.largest_name > 0 ? ROOM_WHEN_ZOOMING : ROOM_FOR_A_NAME);
    int room = (int)CLAMP(sheet->map.width * sheet->map.height / (side * side), 4, MOST_NAMES);
    int tries = room * TRIES_A_NAME;
    int numbered = 0;
    gboolean complete = TRUE;

    for (guint i = 0; i < names->len; i++) {
        const Name *name = &g_array_index(names, Name, i);
        gboolean listed = has_legend && name->number && !name->style->prominent;
        gboolean is_set =
            !listed && *name->words && room > 0 && tries-- > 0 && set_name(sheet, name);

        room -= is_set;
        numbered += name->number > 0;
        complete &= is_set || !name->number;
    }
    return complete && numbered <= MOST_WITHOUT_LEGEND;
}

/* Returns a new list of the whole map's lettering; or NULL if it needs the legend that it lacks. */
static MwDisplayList *
letter_map(const MwScene *scene, gboolean with_legend)
{
    g_auto(Sheet) sheet;

    mw_sheet_init(&sheet, scene);

    g_autoptr(GArray) names = mw_names_gather(&sheet);
    gboolean furnished = is_furnished(&sheet);
    gboolean has_margin = scene->options.hex_margin && scene_style(scene) == STYLE_HEXES;

    if (furnished && !has_margin)
        mw_frame_add(&sheet);
    mw_badges_add(&sheet, names);

    gboolean has_legend = with_legend && mw_legend_add(&sheet, names);

    if (furnished && !has_margin) {
        mw_cartouche_add(&sheet, names);
        mw_scale_bar_add(&sheet, names);
    }
    if (furnished)
        mw_compass_add(&sheet, names);
    if (!set_names(&sheet, names, has_legend) && furnished && !with_legend)
        return NULL;
    return g_steal_pointer(&sheet.list);
}

static gboolean
are_names_current(const MwScene *scene)
{
    const MwSceneOptions *now = &scene->options;
    const MwSceneOptions *then = &scene->names_options;
    const GArray *clear = scene->names_keep_clear;

    return scene->names && now->scale == then->scale &&
           mw_steps_between(now->origin, then->origin) == 0 &&
           now->name_homes == then->name_homes && now->largest_name == then->largest_name &&
           now->measure == then->measure && now->furniture == then->furniture &&
           now->without_key == then->without_key && now->ink == then->ink &&
           now->hex_margin == then->hex_margin &&
           clear->len == (now->keep_clear ? now->keep_clear->len : 0) &&
           (!clear->len ||
            memcmp(clear->data, now->keep_clear->data, clear->len * sizeof(MwPoint)) == 0);
}

void
mw_labels_add(MwScene *scene, const Area *area)
{
    if (!are_names_current(scene)) {
        const GArray *clear = scene->options.keep_clear;

        g_clear_pointer(&scene->names, mw_display_list_free);
        scene->names_options = scene->options;
        g_array_set_size(scene->names_keep_clear, 0);
        if (clear)
            g_array_append_vals(scene->names_keep_clear, clear->data, clear->len);
        scene->names = letter_map(scene, FALSE);
        if (!scene->names)
            scene->names = letter_map(scene, TRUE);
    }
    mw_display_list_add_list(area->list, scene->names);
}
