/* From a floor plan's rooms, doors and finds to the features of a map. */
#include <mapwright/json.h>
#include <mapwright/recorder.h>
#include <mapwright/room-maker.h>

typedef struct {
    const MwFloorPlan *plan;
    /* The cells of secret doors and of locked short cuts. */
    MwGrid *shut;
} Numbering;

/* Furniture always leaves a way round, so only walls and doors decide which room comes first. */
static gboolean
is_crossable(MwPoint at, gpointer user)
{
    const Numbering *numbering = user;
    MwCellUse use = mw_plan_cell(numbering->plan, at)->use;

    return use > MW_USE_DOOR || (use == MW_USE_DOOR && !mw_grid_get(numbering->shut, at.x, at.y));
}

static void
add_room(const MwFloorPlan *plan, MwRecorder *recorder, MwPlanRoom *room)
{
    guint handle = mw_recorder_add_room(
        recorder, &(MwRoomFields){room->type, room->name, room->text, room->note, room->lit});

    mw_recorder_keep(recorder, &room->feature);
    if (room == plan->goal)
        mw_recorder_insist(recorder);
    MW_FOR_CELLS (at, room->box)
        if (mw_plan_cell(plan, at)->room == room->index + 1)
            mw_recorder_add_floor(recorder, handle, at);
}

static void
finish_door(const MwPlanDoor *door)
{
    const MwPlanFind *key = door->locked && door->link ? door->link->key : NULL;

    if (door->kind == MW_DOOR_PORTCULLIS || door->kind == MW_DOOR_WINDOW)
        json_object_set_string_member(door->feature, "type",
                                      door->kind == MW_DOOR_WINDOW ? "window" : "portcullis");
    if (door->kind == MW_DOOR_SECRET)
        json_object_set_boolean_member(door->feature, "secret", TRUE);
    if (door->locked)
        json_object_set_string_member(door->feature, "state", "locked");
    if (key && key->feature)
        json_object_set_string_member(door->feature, "key", mw_feature_id(key->feature));
}

static void
finish_find(const MwPlanFind *find)
{
    if (find->count)
        json_object_set_int_member(find->feature, "count", find->count);
    if (find->radius)
        json_object_set_int_member(find->feature, "radius", find->radius);
    if (find->color)
        json_object_set_string_member(find->feature, "color", find->color);
    if (find->note)
        json_object_set_string_member(find->feature, "note", find->note);
}

static void
finish_features(const MwFloorPlan *plan)
{
    for (guint i = 0; i < plan->rooms->len; i++) {
        MwPlanRoom *room = mw_plan_room(plan, i);

        room->number = (int)mw_json_peek_int(room->feature, "number", 0);
    }
    for (guint i = 0; i < plan->doors->len; i++)
        if (((const MwPlanDoor *)plan->doors->pdata[i])->feature)
            finish_door(plan->doors->pdata[i]);
    for (guint i = 0; i < plan->finds->len; i++)
        if (((const MwPlanFind *)plan->finds->pdata[i])->feature)
            finish_find(plan->finds->pdata[i]);
}

guint
mw_plan_record(MwFloorPlan *plan, MwMap *map, const char *floor, int *number)
{
    g_autoptr(MwRecorder) recorder = mw_recorder_new(map, mw_plan_area(plan), floor);
    g_autoptr(MwGrid) shut = mw_grid_new();

    for (guint i = 0; i < plan->rooms->len; i++)
        if (mw_plan_room(plan, i)->placed && mw_plan_room(plan, i)->role != MW_ROLE_PASSAGE)
            add_room(plan, recorder, mw_plan_room(plan, i));
    for (guint i = 0; i < plan->doors->len; i++) {
        MwPlanDoor *door = plan->doors->pdata[i];

        if (door->kind == MW_DOOR_ARCH)
            continue;
        /* A gate stands raised, so that a party can leave as it came. */
        mw_recorder_add_door(recorder, door->at,
                             door->kind == MW_DOOR_OPEN ||
                                 (door->kind == MW_DOOR_PORTCULLIS && !door->link));
        mw_recorder_keep(recorder, &door->feature);
        if (door->locked)
            mw_recorder_insist(recorder);
        if (door->kind == MW_DOOR_SECRET || (door->locked && door->link && door->link->short_cut))
            mw_grid_set(shut, door->at.x, door->at.y, 1);
    }
    for (guint i = 0; i < plan->finds->len; i++) {
        MwPlanFind *find = plan->finds->pdata[i];

        mw_recorder_add_find(recorder, find->kind, find->at, find->name);
        mw_recorder_keep(recorder, &find->feature);
        if (find->kind == MW_FEATURE_KEY || (find->room && find->room == plan->goal))
            mw_recorder_insist(recorder);
    }

    guint left_out =
        mw_recorder_finish(recorder, plan->start, is_crossable, &(Numbering){plan, shut}, number);

    finish_features(plan);
    return left_out;
}
