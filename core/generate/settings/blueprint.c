/* Reads the blueprint of a kind of room, and its arrangements. */
#include "setting.h"

#include <mapwright/json.h>
#include <mapwright/text.h>

#include <string.h>

#define MOST_ARRANGEMENTS 200
#define MOST_LIKES 16
#define LONGEST_NAME 60
#define MOST_CELLS 10000

/* In the order of MwPlacing, MwRoomRole and MwRoomShape. */
static const char *const placings[] = {"wall",    "far-wall", "axis",  "corner",  "centre", "rows",
                                       "columns", "ring",     "sides", "alcoves", "doors",  "along",
                                       "scatter", "heap",     "patch", "beside",  "floor",  "aisle",
                                       "tracks",  "channel",  "pool",  "center",  NULL};
static const char *const roles[] = {"chamber",     "entrance", "hall",   "gallery", "cell",
                                    "antechamber", "goal",     "stairs", "secret",  NULL};
static const char *const shapes[] = {"rectangle", "round", "octagon", "cross", "apse", "alcoves",
                                     "l",         "t",     "cavern",  "any",   NULL};
/* In the order of the side that the back is then on. */
static const char *const facings[] = {"entrance", "left", "far-wall", "right", NULL};

static const MwOption arrangement_fields[] = {
    {"put", MW_OPTION_ANY},
    {"rows", MW_OPTION_ANY},
    {"legend", MW_OPTION_ANY},
    {"on", MW_OPTION_ANY},
    {"longest", MW_OPTION_ANY},
    {"at", .choices = placings},
    {"count", MW_OPTION_ANY},
    {"per", MW_OPTION_INT, .min = 1, .max = MOST_CELLS},
    {"chance", MW_OPTION_INT, .max = 100},
    {"from", MW_OPTION_INT, .max = MOST_CELLS},
    {"gap", MW_OPTION_INT, .max = MW_GROUP_SIDE},
    {"margin", MW_OPTION_INT, .max = MW_GROUP_SIDE},
    {"facing", .choices = facings},
    {"lit", MW_OPTION_BOOL},
    {"oneOf", MW_OPTION_ANY},
    {"then", MW_OPTION_ANY},
    {"else", MW_OPTION_ANY},
    {0},
};

static const MwOption blueprint_fields[] = {
    {"like"},
    {"type"},
    {"name"},
    {"names", MW_OPTION_LIST, .items = &(const MwOption){.type = MW_OPTION_STRING}},
    {"roles", MW_OPTION_LIST, .items = &(const MwOption){.choices = roles}},
    {"shapes", MW_OPTION_LIST, .items = &(const MwOption){.choices = shapes}},
    {"size", MW_OPTION_ANY},
    {"doors", MW_OPTION_INT, .min = 1, .max = MOST_CELLS},
    {"most", MW_OPTION_INT, .max = MOST_CELLS},
    {"floor"},
    {"lit", MW_OPTION_INT, .max = 100},
    {"light"},
    {"formal", MW_OPTION_BOOL},
    {"track", MW_OPTION_BOOL},
    {"bare", MW_OPTION_INT, .min = 10, .max = 100},
    {"furniture", MW_OPTION_ANY},
    {"more", MW_OPTION_ANY},
    {0},
};

typedef struct {
    MwSettingData *setting;
    JsonObject *home;
    guint arrangements;
} Reader;

static int
index_of(const char *const *names, const char *name, int fallback)
{
    for (int i = 0; name && names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    return fallback;
}

MwPlacing
mw_placing_parse(const char *at)
{
    int index = index_of(placings, at, MW_AT_WALL);

    return index > MW_AT_POOL ? MW_AT_CENTRE : index;
}

gboolean
mw_setting_read_floor(const char *name, const char **family, GError **error)
{
    if (!name)
        return TRUE;

    const char *stem = g_str_has_prefix(name, "interior-") ? name + strlen("interior-") : name;
    g_autofree char *first =
        g_strconcat("interior-", g_str_equal(stem, "flagstones") ? "floor" : stem, "-1", NULL);
    const MwCatalogTile *tile = mw_catalog_find(first);

    if (!tile || tile->meaning != MW_MEANING_FLOOR)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "floor is \"%s\"; expected flagstones, marble, slate, bricks, cobbles, "
                       "boards, earth or cave-floor",
                       name);
    *strrchr(first, '-') = '\0';
    *family = g_intern_string(first);
    return TRUE;
}

/* Reads N or [LOW, HIGH]. For N it stores `*high` only if `is_exact`. */
static gboolean
read_range(JsonObject *fields, const char *name, gboolean is_exact, int *low, int *high,
           GError **error)
{
    JsonNode *node = mw_json_member(fields, name);
    JsonArray *pair = mw_json_peek_array(fields, name);
    gboolean is_pair = mw_json_length(pair) == 2;
    gint64 from = 0;
    gint64 to = 0;

    if (!node)
        return TRUE;
    if (!mw_json_to_int(is_pair ? json_array_get_element(pair, 0) : node, &from) ||
        !mw_json_to_int(is_pair ? json_array_get_element(pair, 1) : node, &to) || from < 0 ||
        to < MAX(from, 1) || to > MOST_CELLS)
        return mw_json_mismatch(
            error, name, node,
            "a whole number from 1 to " G_STRINGIFY(MOST_CELLS) ", or a range such as [2, 5]");
    *low = (int)from;
    if (is_pair || is_exact)
        *high = (int)to;
    return TRUE;
}

static gboolean
read_drawn(const Reader *reader, JsonObject *fields, MwChoice *choice, GError **error)
{
    static const char *const members[] = {"rows", "legend", "on", "longest"};
    g_autoptr(JsonObject) group = json_object_new();

    for (guint i = 0; i < G_N_ELEMENTS(members); i++)
        mw_json_copy_member(group, fields, members[i]);
    return mw_choice_draw(reader->setting, group, choice, error);
}

static gboolean
read_covering(JsonNode *put, MwArrangement *item, GError **error)
{
    if (!mw_json_to_string(put))
        return mw_json_mismatch(error, "put", put, "the name of a covering, such as rug");
    if (!mw_carpet_read(mw_json_to_string(put), &item->carpet, error))
        return mw_fail_in(error, "put: ");
    if (item->carpet.middle->blocks && (item->at == MW_AT_AISLE || item->at == MW_AT_TRACKS))
        return mw_json_mismatch(error, "put", put, "something to walk on, such as runner or rails");
    return TRUE;
}

static gboolean
read_what_is_put(const Reader *reader, JsonObject *fields, MwArrangement *item, GError **error)
{
    JsonNode *put = mw_json_member(fields, "put");
    gboolean is_drawn = mw_json_member(fields, "rows") != NULL;

    if ((put != NULL) + is_drawn + (item->one_of.count > 0) != 1)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "it needs just one of put, rows and oneOf");
    if (!is_drawn && (mw_json_member(fields, "legend") || mw_json_member(fields, "on") ||
                      mw_json_member(fields, "longest")))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "legend, on and longest go only with rows");
    if (item->one_of.count)
        return TRUE;
    if (item->at >= MW_AT_FLOOR)
        return read_covering(put, item, error);
    if (is_drawn)
        return read_drawn(reader, fields, &item->put, error);
    if (!mw_choice_read(reader->setting, reader->home, put, &item->put, error))
        return mw_fail_in(error, "put: ");
    return TRUE;
}

static gboolean read_list(Reader *reader, JsonObject *fields, const char *name,
                          MwArrangements *list, GError **error);

static gboolean
read_arrangement(Reader *reader, JsonNode *node, MwArrangement *item, GError **error)
{
    g_autoptr(JsonObject) given = NULL;

    if (++reader->arrangements > MOST_ARRANGEMENTS)
        return mw_fail(error, MW_ERROR_LIMIT, "there are more than %d arrangements",
                       MOST_ARRANGEMENTS);
    if (JSON_NODE_HOLDS_OBJECT(node))
        given = json_node_dup_object(node);
    else if (mw_json_to_string(node))
        json_object_set_string_member(given = json_object_new(), "put", mw_json_to_string(node));
    else
        return mw_json_mismatch(error, "it", node, "an arrangement, such as {\"put\": \"barrel\"}");

    g_autoptr(JsonObject) fields =
        mw_options_check(arrangement_fields, given, &(MwOptionRules){0}, error);

    if (!fields)
        return FALSE;

    *item = (MwArrangement){
        .at = mw_placing_parse(mw_json_peek_string(fields, "at")),
        .per = (int)mw_json_peek_int(fields, "per", 0),
        .chance = (int)mw_json_peek_int(fields, "chance", 100),
        .from = (int)mw_json_peek_int(fields, "from", 0),
        .gap = (int)mw_json_peek_int(fields, "gap", -1),
        .margin = (int)mw_json_peek_int(fields, "margin", -1),
        .back = index_of(facings, mw_json_peek_string(fields, "facing"), -1),
        .only_lit = mw_json_peek_bool(fields, "lit", FALSE),
    };
    return read_range(fields, "count", TRUE, &item->fewest, &item->most, error) &&
           read_list(reader, fields, "oneOf", &item->one_of, error) &&
           read_what_is_put(reader, fields, item, error) &&
           read_list(reader, fields, "then", &item->then, error) &&
           read_list(reader, fields, "else", &item->otherwise, error);
}

/* Adds to `list`. One arrangement will do for a list of one. */
static gboolean
read_list(Reader *reader, JsonObject *fields, const char *name, MwArrangements *list,
          GError **error)
{
    JsonNode *node = mw_json_member(fields, name);
    JsonArray *array = mw_json_peek_array(fields, name);
    guint count = array ? mw_json_length(array) : node != NULL;

    if (!count)
        return TRUE;

    MwArrangement *items = mw_setting_alloc(
        reader->setting, list->count + MIN(count, MOST_ARRANGEMENTS + 1), sizeof *items);

    for (guint i = 0; i < list->count; i++)
        items[i] = list->items[i];
    list->items = items;
    for (guint i = 0; i < count; i++)
        if (!read_arrangement(reader, array ? json_array_get_element(array, i) : node,
                              &items[list->count++], error))
            return mw_fail_in(error, "%s[%u]: ", name, i);
    return TRUE;
}

gboolean
mw_arrangements_read(MwSettingData *setting, JsonObject *home, JsonObject *fields, const char *name,
                     MwArrangements *list, GError **error)
{
    return read_list(&(Reader){setting, home}, fields, name, list, error);
}

static gboolean
has_columns(const MwArrangements *list)
{
    for (guint i = 0; i < list->count; i++) {
        const MwArrangement *item = &list->items[i];

        if (item->at == MW_AT_COLUMNS || item->at == MW_AT_RING || item->at == MW_AT_ROWS ||
            has_columns(&item->one_of))
            return TRUE;
    }
    return FALSE;
}

static guint
read_bits(JsonArray *list, const char *const *names, guint fallback)
{
    guint bits = 0;

    for (guint i = 0; i < mw_json_length(list); i++)
        bits |= 1U << index_of(names, json_array_get_string_element(list, i), 0);
    return bits ? bits : fallback;
}

static gboolean
read_names(MwSettingData *setting, JsonObject *fields, MwRoomKind *kind, GError **error)
{
    JsonArray *names = mw_json_peek_array(fields, "names");
    const char *name = mw_json_peek_string(fields, "name");

    if (!name && !mw_json_length(names))
        return TRUE;
    kind->names = mw_setting_alloc(setting, mw_json_length(names) + 1, sizeof(gpointer));
    kind->name_count = 0;
    if (name)
        kind->names[kind->name_count++] = mw_setting_keep(setting, name);
    for (guint i = 0; i < mw_json_length(names); i++)
        kind->names[kind->name_count++] =
            mw_setting_keep(setting, json_array_get_string_element(names, i));
    for (guint i = 0; i < kind->name_count; i++)
        if (!kind->names[i] || !*kind->names[i] || g_utf8_strlen(kind->names[i], -1) > LONGEST_NAME)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "names: each takes 1 to %d characters",
                           LONGEST_NAME);
    return TRUE;
}

/* "throne-room" is a "Throne room". */
static void
name_after_kind(MwSettingData *setting, MwRoomKind *kind, const char *name)
{
    char *words = g_strdelimit((char *)mw_setting_keep(setting, name), "-", ' ');

    words[0] = g_ascii_toupper(words[0]);
    kind->names = mw_setting_copy(setting, &words, sizeof words);
    kind->name_count = 1;
}

/* Changes only what `fields` states. */
static gboolean
read_fields(Reader *reader, JsonObject *fields, MwRoomKind *kind, GError **error)
{
    JsonNode *light = mw_json_member(fields, "light");
    const char *type = mw_json_peek_string(fields, "type");

    if (type && (!*type || g_utf8_strlen(type, -1) > LONGEST_NAME))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "type takes 1 to %d characters",
                       LONGEST_NAME);
    if (type)
        kind->base.kind = mw_setting_keep(reader->setting, type);
    kind->roles = read_bits(mw_json_peek_array(fields, "roles"), roles, kind->roles);
    kind->shapes = read_bits(mw_json_peek_array(fields, "shapes"), shapes, kind->shapes);
    if (kind->shapes >> MW_SHAPES)
        kind->shapes = (1U << MW_SHAPES) - 1;
    kind->doors = (int)mw_json_peek_int(fields, "doors", kind->doors);
    kind->most = (int)mw_json_peek_int(fields, "most", kind->most);
    kind->lit = (int)mw_json_peek_int(fields, "lit", kind->lit);
    kind->bare = (int)mw_json_peek_int(fields, "bare", kind->bare);
    kind->takes_track = mw_json_peek_bool(fields, "track", kind->takes_track);
    kind->formal = mw_json_peek_bool(fields, "formal", kind->formal);
    if (mw_json_member(fields, "furniture"))
        kind->furniture.count = 0;
    if (mw_json_member(fields, "size"))
        kind->widest = G_MAXINT;
    if (light && !mw_choice_read(reader->setting, reader->home, light, &kind->light, error))
        return mw_fail_in(error, "light: ");
    return read_names(reader->setting, fields, kind, error) &&
           read_range(fields, "size", FALSE, &kind->base.narrowest, &kind->widest, error) &&
           mw_setting_read_floor(mw_json_peek_string(fields, "floor"), &kind->floor, error) &&
           read_list(reader, fields, "furniture", &kind->furniture, error) &&
           read_list(reader, fields, "more", &kind->furniture, error);
}

static gboolean
refuse_kind(const MwSettingData *setting, const char *name, const GPtrArray *passed, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    mw_library_add_names(setting, "blueprints", names);
    if (passed->len && g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "\"%s\" is like itself", name);

    g_autofree char *hint = mw_text_suggest(name, names);

    return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%sthere is no blueprint \"%s\"%s",
                   passed->len ? "like: " : "rooms: ", name, hint);
}

/* `passed` holds the entries that are like this one. */
static gboolean
read_kind(Reader *reader, const char *name, GPtrArray *passed, MwRoomKind *kind, GError **error)
{
    JsonObject *home = reader->home;
    JsonNode *entry = mw_library_find(reader->setting, "blueprints", name, passed, &home);

    if (!entry)
        return refuse_kind(reader->setting, name, passed, error);
    if (passed->len >= MOST_LIKES)
        return mw_fail(error, MW_ERROR_LIMIT, "like leads through over %d kinds", MOST_LIKES);
    if (!JSON_NODE_HOLDS_OBJECT(entry)) {
        mw_json_set_mismatch(error, name, entry, "a blueprint, such as {\"furniture\": [...]}");
        return mw_fail_in(error, "blueprints.");
    }
    g_ptr_array_add(passed, entry);

    g_autoptr(JsonObject) fields =
        mw_options_check(blueprint_fields, json_node_get_object(entry), &(MwOptionRules){0}, error);
    const char *like = mw_json_peek_string(fields, "like");

    reader->home = home;
    if (!fields || (like && !read_kind(reader, like, passed, kind, error)))
        return mw_fail_in(error, "blueprints.%s: ", name);
    if (g_strcmp0(like, name) != 0) {
        name_after_kind(reader->setting, kind, name);
        kind->base.kind = mw_setting_keep(reader->setting, name);
        if (!kind->base.like)
            kind->base.like = mw_setting_keep(reader->setting, like);
    }
    reader->home = home;
    if (!read_fields(reader, fields, kind, error))
        return mw_fail_in(error, "blueprints.%s: ", name);
    return TRUE;
}

const MwRoomKind *
mw_room_kind_read(MwSettingData *setting, const char *name, GError **error)
{
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    MwRoomKind kind = {
        .roles = 1U << MW_ROLE_CHAMBER,
        .shapes = (1U << MW_SHAPE_CAVERN) - 1,
        .widest = G_MAXINT,
        .doors = G_MAXINT,
        .lit = setting->lit,
        .bare = 35,
        .takes_track = TRUE,
        .light = setting->light,
    };

    if (!*name || g_utf8_strlen(name, -1) > LONGEST_NAME)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "blueprints: the name of a kind takes 1 to %d characters",
                            LONGEST_NAME);
    if (!read_kind(&(Reader){setting}, name, passed, &kind, error) || !kind.names)
        return NULL;
    kind.base.name = kind.names[0];
    kind.has_columns = has_columns(&kind.furniture);

    MwRoomKind *kept = mw_setting_copy(setting, &kind, sizeof kind);

    g_hash_table_insert(setting->kinds, (gpointer)mw_setting_keep(setting, name), kept);
    return kept;
}
