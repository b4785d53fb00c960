/* A map's rooms and doors, as features. A spot with walls is a room, and so is an interior that has
 * none. Each change point is a door. */
#include "draw.h"

#include <mapwright/recorder.h>

typedef struct {
    const Layout *layout;
    MwRecorder *recorder;
    /* For each cell, the MwMeaning of the topmost layer that gives it one. */
    guint8 *meanings;
} Recording;

static guint8 *
meaning_at(const Recording *recording, MwPoint at)
{
    return &recording->meanings[(gsize)at.y * recording->layout->area.width + at.x];
}

static gboolean
is_crossable(MwPoint at, gpointer user)
{
    return *meaning_at(user, at) != MW_MEANING_WALL;
}

static void
read_meanings(const Recording *recording, const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (!layer->meaning)
            continue;

        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (mw_grid_next(&it))
            if (mw_rect_contains(recording->layout->area, (MwPoint){it.x, it.y}))
                *meaning_at(recording, (MwPoint){it.x, it.y}) = layer->meaning;
    }
}

static void
add_floor(const Recording *recording, guint room, MwPoint at)
{
    if (mw_rect_contains(recording->layout->area, at) && !*meaning_at(recording, at))
        mw_recorder_add_floor(recording->recorder, room, at);
}

/* Returns how many there were. */
static guint
record_spots(const Recording *recording)
{
    const Layout *layout = recording->layout;
    guint count = 0;

    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);
        const Element *element = instance->element;
        const Spot *spot = element->spot;

        if (!spot || !instance->box.width || element->is_zone ||
            !(element->is_cave || spot->surface.inner_key || spot->surface.outer_key))
            continue;

        guint room = mw_recorder_add_room(
            recording->recorder,
            &(MwRoomFields){spot->name, element->is_cave ? "Cave" : "Chamber"});

        MW_FOR_CELLS (at, element->box)
            if (region_kind(element->floor, at) == REGION_FLOOR)
                add_floor(recording, room, point_in(instance->box, at));
        count++;
    }
    return count;
}

static void
record_interior(const Recording *recording)
{
    const Layout *layout = recording->layout;
    guint room = mw_recorder_add_room(
        recording->recorder, &(MwRoomFields){"interior", layout->recipe->room_name, .lit = TRUE});

    MW_FOR_CELLS (at, layout->area)
        if (!(layout_marks(layout, at) & MARK_FRAME))
            add_floor(recording, room, at);
}

/* An element's own door is closed. Stairs, and gaps in the frame, stand open. */
static void
record_doors(const Recording *recording)
{
    const Layout *layout = recording->layout;
    g_autoptr(MwGrid) stairs = mw_grid_new();

    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);

        if (g_str_equal(instance->element->name, STAIRS_UP) ||
            g_str_equal(instance->element->name, STAIRS_DOWN))
            mw_grid_fill(stairs, instance->box, 1);
    }
    MW_FOR_CELLS (at, layout->area)
        if (*meaning_at(recording, at) == MW_MEANING_DOOR)
            mw_recorder_add_door(recording->recorder, at,
                                 !(layout_marks(layout, at) & MARK_BODY) ||
                                     mw_grid_get(stairs, at.x, at.y));
}

void
layout_record(const Layout *layout, MwMap *map)
{
    const Recipe *recipe = layout->recipe;
    g_autoptr(MwRecorder) recorder = mw_recorder_new(map, layout->area, recipe->floor);
    g_autofree guint8 *meanings = g_malloc0_n(layout->area.width, layout->area.height);
    Recording recording = {layout, recorder, meanings};
    int own_number = 0;

    read_meanings(&recording, map);
    if (!record_spots(&recording) && map->setting == MW_SETTING_INDOOR)
        record_interior(&recording);
    record_doors(&recording);

    guint left_out = mw_recorder_finish(recorder, map->start, is_crossable, &recording,
                                        recipe->room_number ? recipe->room_number : &own_number);

    if (left_out)
        mw_job_warn(recipe->job, "%s is too large to key whole: %u rooms and doors are only tiles",
                    recipe->name, left_out);
    /* Reldens' server fails on a layer that has no tiles. */
    if (map->features->len)
        mw_properties_add(map->properties, "featureLayers", NULL, mw_json_bool(FALSE));
}
