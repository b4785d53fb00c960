/* Reads a building's programme from its setting, with the rooms and layouts that it names. */
#include "programme.h"

#include "core/generate/settings/setting.h"
#include "core/map/resource.h"

#include <string.h>

#define USUAL_SIDE 14
#define LONGEST_USUAL_SIDE 64

typedef struct {
    const char *name;
    gsize offset;
    /* A number up to this, a flag if it is 1, or one of `choices`. */
    int most;
    const char *const *choices;
} Member;

static const Member rule_members[] = {
    {"area", offsetof(RoomRule, area), 1000},
    {"access", offsetof(RoomRule, access), 0,
     (const char *const[]){"none", "private", "through", "public", "passage", NULL}},
    {"wing", offsetof(RoomRule, wing), 0, (const char *const[]){"any", "service", "private", NULL}},
    {"opening", offsetof(RoomRule, opening), 0,
     (const char *const[]){"door", "arch", "double", "gate", "wide", "bars", NULL}},
    {"level", offsetof(RoomRule, storey), 0,
     (const char *const[]){"any", "upper", "top", "cellar", NULL}},
    {"windows", offsetof(RoomRule, windows), 20},
    {"chance", offsetof(RoomRule, chance), 100},
    {"locked", offsetof(RoomRule, locked), 100},
    {"secret", offsetof(RoomRule, secret), 100},
    {"frontDoor", offsetof(RoomRule, front_door), 9},
    {"backDoor", offsetof(RoomRule, back_door), 9},
    {"stairs", offsetof(RoomRule, stairs), 9},
    {"cellar", offsetof(RoomRule, cellar), 9},
    {"outdoor", offsetof(RoomRule, outdoor), 1},
    {"masonry", offsetof(RoomRule, masonry), 1},
    {"spiral", offsetof(RoomRule, spiral), 1},
    {"counter", offsetof(RoomRule, counter), 0, (const char *const[]){"none", "bar", "shop", NULL}},
};

static gpointer
load_shared(gpointer name)
{
    return mw_resource_json(name);
}

JsonObject *
mw_shared_rooms(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_shared, "buildings/rooms.json");
}

static JsonObject *
shared_layouts(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_shared, "buildings/layouts.json");
}

static gboolean
read_member(const Member *member, JsonNode *node, int *out, GError **error)
{
    const char *text = mw_json_to_string(node);
    gint64 number;

    for (int i = 0; member->choices && member->choices[i]; i++) {
        *out = i;
        if (g_strcmp0(text, member->choices[i]) == 0)
            return TRUE;
    }
    if (member->most == 1)
        return mw_json_to_bool(node, out) ||
               mw_json_mismatch(error, member->name, node, "true or false");
    if (!member->choices && mw_json_to_int(node, &number) && number >= 0 &&
        number <= member->most) {
        *out = (int)number;
        return TRUE;
    }

    g_autofree char *expected = member->choices
                                    ? g_strjoinv(" or ", (char **)member->choices)
                                    : g_strdup_printf("a whole number from 0 to %d", member->most);

    return mw_json_mismatch(error, member->name, node, expected);
}

static gboolean
read_rule_member(RoomRule *rule, const char *name, JsonNode *node, GError **error)
{
    for (guint i = 0; i < G_N_ELEMENTS(rule_members); i++)
        if (g_str_equal(name, rule_members[i].name))
            return read_member(&rule_members[i], node,
                               G_STRUCT_MEMBER_P(rule, rule_members[i].offset), error);
    if (g_str_equal(name, "off")) {
        rule->off_names = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
        return rule->off_names || mw_json_mismatch(error, name, node, "a list of rooms");
    }

    const char **text = g_str_equal(name, "name")        ? &rule->name
                        : g_str_equal(name, "blueprint") ? &rule->blueprint
                        : g_str_equal(name, "countsAs")  ? &rule->counts_as
                                                         : NULL;

    if (!text)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "a room has no member \"%s\"", name);
    *text = mw_json_to_string(node);
    return mw_json_to_string(node) || mw_json_mismatch(error, name, node, "text");
}

static gboolean
read_rule(RoomRule *rule, JsonObject *source, GError **error)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *node;

    if (!source)
        return TRUE;
    json_object_iter_init(&members, source);
    while (json_object_iter_next(&members, &name, &node)) {
        if (!read_rule_member(rule, name, node, error)) {
            g_prefix_error(error, "room \"%s\": ", rule->id);
            return FALSE;
        }
    }
    return TRUE;
}

const RoomRule *
mw_programme_find_rule(const MwProgramme *programme, const char *id)
{
    for (int i = 0; id && i < programme->rule_count; i++)
        if (g_str_equal(programme->rules[i].id, id))
            return &programme->rules[i];
    return NULL;
}

RoomRule *
mw_programme_add_rule(MwProgramme *programme, const char *id)
{
    id = g_intern_string(id);

    RoomRule *rule = &programme->rules[programme->rule_count];

    *rule = (RoomRule){id,           id,           .index = programme->rule_count++,
                       .area = 12,   .windows = 3, .access = ACCESS_PRIVATE,
                       .chance = 100};
    return rule;
}

/* The setting's own members are read over the built-in ones. */
const RoomRule *
mw_programme_require_rule(MwProgramme *programme, JsonNode *node, GError **error)
{
    JsonObject *source = mw_json_peek_object(programme->setting->source, "building");
    const char *id = mw_json_to_string(node);
    const RoomRule *known = mw_programme_find_rule(programme, id);

    if (known)
        return known;

    JsonObject *shared =
        id ? mw_json_peek_object(mw_json_peek_object(mw_shared_rooms(), "rooms"), id) : NULL;
    JsonObject *own = id ? mw_json_peek_object(mw_json_peek_object(source, "rooms"), id) : NULL;

    if ((!shared && !own) || programme->rule_count >= programme->most_rules) {
        mw_json_set_mismatch(error, "a room", node,
                             shared || own ? "at most " G_STRINGIFY(MOST_RULES) " sorts of room"
                                           : "the name of a built-in room, or of one in \"rooms\"");
        return NULL;
    }

    RoomRule *rule = mw_programme_add_rule(programme, id);

    return read_rule(rule, shared, error) && read_rule(rule, own, error) ? rule : NULL;
}

static RuleList *
find_list(FloorProgramme *floor, const char *name)
{
    if (g_ascii_isalpha(name[0]) && !name[1])
        return &floor->areas[name[0] - 'A'];
    if (g_str_equal(name, "rooms"))
        return &floor->rooms;
    if (g_str_equal(name, "more"))
        return &floor->more;
    return g_str_equal(name, "spare") ? &floor->spare : NULL;
}

gboolean
mw_programme_read_lists(MwProgramme *programme, FloorProgramme *floor, JsonObject *lists,
                        GError **error)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *node;

    if (!lists)
        return TRUE;
    json_object_iter_init_ordered(&members, lists);
    while (json_object_iter_next_ordered(&members, &name, &node)) {
        RuleList *list = find_list(floor, name);
        JsonArray *array = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
        guint count = array ? json_array_get_length(array) : 1;

        if (!list)
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "a floor has no member \"%s\"; expected rooms, more, spare or a letter",
                           name);
        if (count < 1 || count > LONGEST_LIST)
            return mw_json_mismatch(error, name, node, "1 to " G_STRINGIFY(LONGEST_LIST) " rooms");
        for (guint i = 0; i < count && !list->count; i++) {
            list->rules[i] = mw_programme_require_rule(
                programme, array ? json_array_get_element(array, i) : node, error);
            if (!list->rules[i])
                return FALSE;
        }
        list->count = list->count ? list->count : (int)count;
    }
    return TRUE;
}

gboolean
mw_floor_programme_check(const FloorProgramme *floor, const char *name, GError **error)
{
    for (const char *letter = "CM"; *letter; letter++)
        if (area_rules(floor, *letter)->rules[0]->access < ACCESS_THROUGH)
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "%s: %c must be a room to walk through",
                           name, *letter);
    return floor->spare.rules[0]->access >= ACCESS_THROUGH ||
           mw_fail(error, MW_ERROR_INVALID_INPUT, "%s: spare must be a room to walk through", name);
}

static gboolean
read_floor(MwProgramme *programme, JsonObject *source, gboolean upper, GError **error)
{
    const char *name = upper ? "upper" : "ground";
    FloorProgramme *floor = &programme->floors[upper];

    if (!mw_programme_read_lists(programme, floor, mw_json_peek_object(source, name), error) ||
        !mw_programme_read_lists(programme, floor, mw_json_peek_object(mw_shared_rooms(), name),
                                 error))
        return FALSE;
    return mw_floor_programme_check(floor, name, error);
}

/* A name in `off` that the programme does not use is no fault: the rooms are shared. */
static void
resolve_off(MwProgramme *programme, RoomRule *rule)
{
    for (guint i = 0; i < mw_json_length(rule->off_names); i++) {
        const char *name = mw_json_to_string(json_array_get_element(rule->off_names, i));
        const RoomRule *other = g_strcmp0(name, "main") == 0
                                    ? area_rules(&programme->floors[0], 'M')->rules[0]
                                    : mw_programme_find_rule(programme, name);

        if (other && other->index < MOST_RULES)
            rule->off |= G_GUINT64_CONSTANT(1) << other->index;
    }
}

void
mw_programme_resolve(MwProgramme *programme)
{
    for (int i = 0; i < programme->rule_count; i++)
        resolve_off(programme, &programme->rules[i]);
}

static gboolean
check_letters(const MwProgramme *programme, const Layout *layout, GError **error)
{
    const MwRect grid = {0, 0, layout->counts[0], layout->counts[1]};

    for (int upper = 0; upper < 2; upper++) {
        MW_FOR_CELLS (at, grid) {
            char letter = layout->areas[upper][at.y][at.x];

            if (g_ascii_isupper(letter) && !area_rules(&programme->floors[upper], letter)->count)
                return mw_fail(error, MW_ERROR_INVALID_INPUT, "\"%s\" names no room for its %c",
                               upper ? "upper" : "ground", letter);
        }
    }
    return TRUE;
}

static gboolean
read_layouts(MwProgramme *programme, JsonArray *list, gboolean plain, GError **error)
{
    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonNode *node = json_array_get_element(list, i);
        const char *name = mw_json_to_string(node);
        JsonObject *source = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
        Layout layout = {.plain = plain};

        if (name)
            source = mw_json_peek_object(mw_json_peek_object(shared_layouts(), "layouts"), name);
        if (!source)
            return mw_json_mismatch(error, "a layout", node,
                                    "an object, or the name of a built-in layout");
        if (!mw_building_layout_read(&layout, source, error) ||
            !check_letters(programme, &layout, error)) {
            g_prefix_error(error, "layout %u: ", i + 1);
            return FALSE;
        }
        g_array_append_val(programme->layouts, layout);
    }
    return TRUE;
}

static gboolean
read_pair(JsonNode *node, const char *name, int least, int most, int *pair, GError **error)
{
    JsonArray *list = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;

    for (guint i = 0; i < 2; i++) {
        gint64 number = 0;

        if (mw_json_length(list) != 2 ||
            !mw_json_to_int(json_array_get_element(list, i), &number) || number < least ||
            number > most) {
            g_autofree char *expected =
                g_strdup_printf("two whole numbers from %d to %d", least, most);

            return mw_json_mismatch(error, name, node, expected);
        }
        pair[i] = (int)number;
    }
    return TRUE;
}

/* Checks the type of each member, and reads those that are single values. */
static gboolean
read_members(MwProgramme *programme, JsonObject *source, GError **error)
{
    static const Member members[] = {
        {"upperFrom", offsetof(MwProgramme, upper_from), MW_MAX_GENERATED_SIDE},
        {"planned", offsetof(MwProgramme, planned), 1},
        {"round", offsetof(MwProgramme, round), 1},
    };
    JsonObjectIter iter;
    const char *name;
    JsonNode *node;
    gboolean sound = TRUE;

    json_object_iter_init_ordered(&iter, source);
    while (sound && json_object_iter_next_ordered(&iter, &name, &node)) {
        const Member *member =
            &members[g_str_equal(name, members[1].name) + 2 * g_str_equal(name, members[2].name)];

        if (g_str_equal(name, member->name))
            sound = read_member(member, node, G_STRUCT_MEMBER_P(programme, member->offset), error);
        else if (g_str_equal(name, "size"))
            sound = read_pair(node, name, 7, LONGEST_USUAL_SIDE, programme->size, error);
        else if (g_str_equal(name, "levels"))
            sound = read_pair(node, name, 1, MW_MOST_LEVELS, programme->levels, error);
        else if (g_strv_contains((const char *const[]){"layouts", "storeys", "fillers", NULL},
                                 name))
            sound = JSON_NODE_HOLDS_ARRAY(node) || mw_json_mismatch(error, name, node, "a list");
        else if (g_strv_contains(
                     (const char *const[]){"rooms", "ground", "upper", "top", "cellar", NULL},
                     name))
            sound =
                JSON_NODE_HOLDS_OBJECT(node) || mw_json_mismatch(error, name, node, "an object");
        else
            sound =
                mw_fail(error, MW_ERROR_INVALID_INPUT,
                        "there is no member \"%s\"; expected layouts, rooms, ground, upper, "
                        "upperFrom, planned, size, levels, round, storeys, top, cellar or fillers",
                        name);
    }
    programme->levels[1] = MAX(programme->levels[0], programme->levels[1]);
    return sound;
}

MwProgramme *
mw_programme_read(const MwPlanSetting *setting, GError **error)
{
    JsonObject *source = mw_json_peek_object(setting->source, "building");
    g_autoptr(MwProgramme) programme = g_atomic_rc_box_new0(MwProgramme);

    programme->setting = setting;
    programme->most_rules = MOST_RULES;
    programme->size[0] = programme->size[1] = USUAL_SIDE;
    programme->layouts = g_array_new(FALSE, FALSE, sizeof(Layout));
    if (!source)
        return mw_fail_null(
            error, MW_ERROR_INVALID_INPUT,
            "setting \"%s\" is not that of a building: it has no member \"building\"",
            setting->name);
    if (!read_members(programme, source, error) || !read_floor(programme, source, FALSE, error) ||
        !read_floor(programme, source, TRUE, error) ||
        !read_layouts(programme, mw_json_peek_array(source, "layouts"), FALSE, error) ||
        !read_layouts(programme, mw_json_peek_array(shared_layouts(), "plain"), TRUE, error)) {
        g_prefix_error(error, "setting \"%s\": building: ", setting->name);
        return NULL;
    }
    mw_programme_resolve(programme);
    programme->filled = mw_programme_fill_layouts(programme);
    programme->most_rules = RULE_SPACE - MW_MOST_ROOM_REQUESTS;
    return g_steal_pointer(&programme);
}

/* A built-in setting lasts as long as the process, so its programme is read once. */
MwProgramme *
mw_programme_get(const MwPlanSetting *setting, GError **error)
{
    static GMutex lock;
    static GHashTable *kept;

    if (setting != mw_plan_setting_built_in(setting->name, NULL))
        return mw_programme_read(setting, error);

    g_mutex_lock(&lock);
    if (!kept)
        kept = g_hash_table_new(NULL, NULL);

    MwProgramme *programme = g_hash_table_lookup(kept, setting);

    if (!programme && (programme = mw_programme_read(setting, error)))
        g_hash_table_insert(kept, (gpointer)setting, programme);
    g_mutex_unlock(&lock);
    return programme ? g_atomic_rc_box_acquire(programme) : NULL;
}

static void
programme_clear(gpointer programme)
{
    g_array_unref(((MwProgramme *)programme)->layouts);
    g_free(((MwProgramme *)programme)->filled);
}

void
mw_programme_unref(MwProgramme *programme)
{
    g_atomic_rc_box_release_full(programme, programme_clear);
}

void
mw_programme_usual_size(const MwProgramme *programme, int *size)
{
    memcpy(size, programme->size, sizeof programme->size);
}

gboolean
mw_programme_has_levels(const MwProgramme *programme)
{
    return programme->levels[0] || programme->round;
}
