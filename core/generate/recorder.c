#include <mapwright/json.h>
#include <mapwright/recorder.h>
#include <mapwright/rng.h>
#include <mapwright/search.h>

/* A generated map leaves room for what its GM adds, and its file must stay within the number of
 * JSON values that a reader takes. */
#define MOST_FEATURES (MW_MAX_FEATURES / 2)
#define MOST_RECTS 100000
#define UNREACHED G_MAXUINT

typedef struct {
    MwFeatureKind kind;
    /* Its place in the list, from 1. */
    guint handle;
    /* How many cells the walk took before it came here. */
    guint reached;
    /* The corners of a room's bounds. Anything else lies at the first. */
    MwPoint least, most;
    gint64 cells;
    const char *type, *name, *text, *note;
    gboolean lit, open, essential;
    /* Where to store its feature, or NULL. */
    JsonObject **kept;
} Entry;

struct MwRecorder {
    MwMap *map;
    MwRect area;
    char *floor;
    GArray *entries;
    /* The handle of each cell's room, row after row. */
    guint *rooms;
};

typedef struct {
    MwRecorder *recorder;
    MwCrossableFunc is_crossable;
    gpointer user;
    /* For each cell, its place in the walk from 1; or 0. */
    guint *order;
    guint count;
} EntranceFlood;

char *
mw_floor_name(MwWay way, int level, guint64 seed)
{
    /* Two staircases may lead to one level, so the seed tells their floors apart. */
    MwRng rng = mw_rng(seed, "floor");
    guint tag = mw_rng_next(&rng) & 0xffff;

    if (way == MW_WAY_IN)
        return NULL;
    return way == MW_WAY_UP ? g_strdup_printf("upper-%04x", tag)
                            : g_strdup_printf("level%d-%04x", level, tag);
}

MwRecorder *
mw_recorder_new(MwMap *map, MwRect area, const char *floor)
{
    MwRecorder *recorder = g_new(MwRecorder, 1);

    *recorder = (MwRecorder){map, area, g_strdup(floor), g_array_new(FALSE, FALSE, sizeof(Entry)),
                             g_new0(guint, (gsize)area.width * area.height)};
    return recorder;
}

void
mw_recorder_free(MwRecorder *recorder)
{
    g_free(recorder->floor);
    g_array_unref(recorder->entries);
    g_free(recorder->rooms);
    g_free(recorder);
}

static gsize
cell_index(const MwRecorder *recorder, MwPoint at)
{
    return (gsize)(at.y - recorder->area.y) * recorder->area.width + (at.x - recorder->area.x);
}

static Entry *
find_entry(const MwRecorder *recorder, guint handle)
{
    return &g_array_index(recorder->entries, Entry, handle - 1);
}

static guint
add_entry(MwRecorder *recorder, Entry entry)
{
    entry.handle = recorder->entries->len + 1;
    entry.reached = UNREACHED;
    g_array_append_val(recorder->entries, entry);
    return entry.handle;
}

guint
mw_recorder_add_room(MwRecorder *recorder, const MwRoomFields *fields)
{
    return add_entry(recorder, (Entry){MW_FEATURE_ROOM, .least = {G_MAXINT, G_MAXINT},
                                       .most = {G_MININT, G_MININT}, .type = fields->type,
                                       .name = fields->name, .text = fields->text,
                                       .note = fields->note, .lit = fields->lit});
}

void
mw_recorder_add_floor(MwRecorder *recorder, guint room, MwPoint at)
{
    Entry *entry = find_entry(recorder, room);

    if (!mw_rect_contains(recorder->area, at) || recorder->rooms[cell_index(recorder, at)])
        return;
    recorder->rooms[cell_index(recorder, at)] = room;
    entry->least = (MwPoint){MIN(entry->least.x, at.x), MIN(entry->least.y, at.y)};
    entry->most = (MwPoint){MAX(entry->most.x, at.x), MAX(entry->most.y, at.y)};
    entry->cells++;
}

void
mw_recorder_add_door(MwRecorder *recorder, MwPoint at, gboolean open)
{
    add_entry(recorder,
              (Entry){MW_FEATURE_DOOR, .least = at, .cells = 1, .type = "door", .open = open});
}

void
mw_recorder_add_find(MwRecorder *recorder, MwFeatureKind kind, MwPoint at, const char *name)
{
    add_entry(recorder, (Entry){kind, .least = at, .cells = 1, .name = name});
}

void
mw_recorder_keep(MwRecorder *recorder, JsonObject **feature)
{
    find_entry(recorder, recorder->entries->len)->kept = feature;
}

void
mw_recorder_insist(MwRecorder *recorder)
{
    find_entry(recorder, recorder->entries->len)->essential = TRUE;
}

static gboolean
step_onto(MwPoint at, int distance, gpointer user)
{
    EntranceFlood *flood = user;
    const MwRecorder *recorder = flood->recorder;

    if (!mw_rect_contains(recorder->area, at))
        return FALSE;

    gsize index = cell_index(recorder, at);

    if (flood->order[index] || (distance > 0 && !flood->is_crossable(at, flood->user)))
        return FALSE;
    flood->order[index] = ++flood->count;
    if (recorder->rooms[index]) {
        Entry *room = find_entry(recorder, recorder->rooms[index]);

        room->reached = MIN(room->reached, flood->count);
    }
    return TRUE;
}

static int
compare_entries(gconstpointer a, gconstpointer b)
{
    guint first = ((const Entry *)a)->reached;
    guint second = ((const Entry *)b)->reached;

    return (first > second) - (first < second);
}

/* GLib's sort is stable, so what cannot be reached stays in the order that it was added. */
static void
sort_by_walk(MwRecorder *recorder, MwPoint entrance, MwCrossableFunc is_crossable, gpointer user)
{
    g_autofree guint *order = g_new0(guint, (gsize)recorder->area.width * recorder->area.height);

    mw_flood(entrance, step_onto, &(EntranceFlood){recorder, is_crossable, user, order}, NULL);
    for (guint handle = 1; handle <= recorder->entries->len; handle++) {
        Entry *entry = find_entry(recorder, handle);

        if (entry->kind != MW_FEATURE_ROOM && mw_rect_contains(recorder->area, entry->least) &&
            order[cell_index(recorder, entry->least)])
            entry->reached = order[cell_index(recorder, entry->least)];
    }
    g_array_sort(recorder->entries, compare_entries);
}

/* Sets the `rects` of `shape`. Returns FALSE if the floor is too ragged for them. */
static gboolean
outline_room(const MwRecorder *recorder, const Entry *room, JsonObject *shape)
{
    MwRect bounds = {room->least.x, room->least.y, room->most.x - room->least.x + 1,
                     room->most.y - room->least.y + 1};

    if (room->cells == (gint64)bounds.width * bounds.height) {
        mw_feature_add_rect(shape, bounds);
        return TRUE;
    }

    g_autoptr(MwGrid) floor = mw_grid_new();

    MW_FOR_CELLS (at, bounds)
        if (recorder->rooms[cell_index(recorder, at)] == room->handle)
            mw_grid_set(floor, at.x, at.y, 1);
    return mw_feature_set_floor(shape, floor);
}

static void
set_text(JsonObject *feature, const char *field, const char *text)
{
    if (text)
        json_object_set_string_member(feature, field, text);
}

/* Returns how many rects it took; 0 if it was left out. */
static guint
write_room(const MwRecorder *recorder, const Entry *room, int *number)
{
    g_autoptr(JsonObject) shape = json_object_new();

    if (!outline_room(recorder, room, shape))
        return 0;

    JsonObject *feature = mw_map_add_feature(recorder->map, "room", recorder->floor);

    json_object_set_int_member(feature, "number", ++*number);
    set_text(feature, "name", room->name);
    set_text(feature, "type", room->type);
    set_text(feature, "text", room->text);
    set_text(feature, "note", room->note);
    json_object_set_boolean_member(feature, "lit", room->lit);
    mw_json_copy_member(feature, shape, "rects");
    return mw_json_length(mw_json_peek_array(shape, "rects"));
}

static void
write_cell_feature(const MwRecorder *recorder, const Entry *entry)
{
    JsonObject *feature =
        mw_map_add_feature(recorder->map, mw_feature_kind_name(entry->kind), recorder->floor);

    mw_json_set_point(feature, entry->least);
    if (entry->kind == MW_FEATURE_DOOR)
        set_text(feature, "state", entry->open ? "open" : "closed");
    set_text(feature, "type", entry->type);
    set_text(feature, "name", entry->name);
}

guint
mw_recorder_finish(MwRecorder *recorder, MwPoint entrance, MwCrossableFunc is_crossable,
                   gpointer user, int *number)
{
    const GPtrArray *features = recorder->map->features;
    guint limit = MIN(features->len + MOST_FEATURES, MW_MAX_FEATURES);
    guint rects = 0;
    guint left_out = 0;

    sort_by_walk(recorder, entrance, is_crossable, user);
    for (guint i = 0; i < recorder->entries->len; i++) {
        const Entry *entry = &g_array_index(recorder->entries, Entry, i);
        guint before = features->len;

        if (!entry->cells)
            continue;
        if (entry->essential ? before < MW_MAX_FEATURES : before < limit && rects < MOST_RECTS) {
            if (entry->kind == MW_FEATURE_ROOM)
                rects += write_room(recorder, entry, number);
            else
                write_cell_feature(recorder, entry);
        }
        left_out += features->len == before;
        if (entry->kept && features->len > before)
            *entry->kept = features->pdata[before];
    }
    return left_out;
}
