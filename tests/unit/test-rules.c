#include "unit.h"

#include <mapwright/rooms.h>
#include <mapwright/validate.h>

#define ROWS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define THREE_ROOMS                                                                                \
    ROWS("#############", "#...#...#...#", "+...+...+.^.#", "#...#...#...#", "#############")
#define LOCK(id, x, y, key)                                                                        \
    "{'id':'" id "','kind':'door','x':" #x ",'y':" #y ",'state':'locked','key':'" key "'}"
#define ROOM(id, number) "{'id':'" id "','kind':'room','rects':[[1,1,1,1]],'number':" #number "}"
#define KEY(id, x, y) "{'id':'" id "','kind':'key','x':" #x ",'y':" #y "}"

static JsonNode *
parse(const char *quoted)
{
    g_autofree char *text = g_strdelimit(g_strdup(quoted), "'", '"');

    return mw_json_parse(text, strlen(text), NULL);
}

/* `features` are JSON objects with single quotes, between commas. */
static MwMap *
make_map(const char *const *rows, const char *features)
{
    static const char glyphs[] = "#.+<>^~T";
    static const char *const names[] = {"wall",       "floor", "door",  "stairsUp",
                                        "stairsDown", "trap",  "water", "interior-table"};
    MwMap *map = mw_map_new("test");
    MwGrid *cells = mw_map_add_layer(map, MW_LAYER_TILES, "Tiles")->cells;
    g_autofree char *text = g_strconcat("[", features, "]", NULL);
    g_autoptr(JsonNode) list = parse(text);

    for (int y = 0; rows[y]; y++)
        for (int x = 0; rows[y][x]; x++)
            if (rows[y][x] != ' ')
                mw_grid_set(cells, x, y,
                            mw_map_named_cell(map, names[strchr(glyphs, rows[y][x]) - glyphs]));
    ck_assert(mw_map_read_features(map, json_node_get_array(list), NULL));
    return map;
}

/* Each finding is "!RULE:FEATURE " for an error, or "?RULE:FEATURE ". Dead ends are left out. */
static void
assert_findings(MwReport *report, const char *expected)
{
    g_autoptr(MwReport) owned = report;
    g_autoptr(GString) found = g_string_new(NULL);

    for (guint i = 0; i < owned->findings->len; i++) {
        const MwFinding *finding = owned->findings->pdata[i];

        if (finding->feature)
            assert_holds(finding->message, finding->feature);
        if (!g_str_equal(finding->rule, "dead-end"))
            g_string_append_printf(found, "%c%s:%s ", finding->is_error ? '!' : '?', finding->rule,
                                   finding->feature ? finding->feature : "");
    }
    ck_assert_str_eq(g_strchomp(found->str), expected);
}

static void
assert_ids(GPtrArray *features, const char *expected)
{
    g_autoptr(GPtrArray) owned = features;
    g_autoptr(GString) ids = g_string_new(NULL);

    for (guint i = 0; i < owned->len; i++)
        g_string_append_printf(ids, "%s%s ", mw_feature_id(owned->pdata[i]),
                               mw_json_member(owned->pdata[i], MW_INFERRED) ? "*" : "");
    ck_assert_str_eq(g_strchomp(ids->str), expected);
}

START_TEST(rooms_are_found_only_in_a_map_that_has_none)
{
    g_autoptr(MwMap) bare = make_map(THREE_ROOMS, "");
    g_autoptr(MwMap) keyed = make_map(
        THREE_ROOMS, "{'id':'r','kind':'room','rects':[[1,1,3,3]]},"
                     "{'id':'t','kind':'trap','x':10,'y':2}," LOCK("door-at-0-2", 4, 2, "k"));

    bare->has_start = TRUE;
    bare->start = (MwPoint){11, 1};

    g_autoptr(GPtrArray) rooms = mw_map_rooms(bare, NULL);
    g_autofree char *first = mw_json_object_text(rooms->pdata[0]);

    assert_holds(first, "\"number\":1,\"rects\":[[9,1,3,3]]");
    assert_ids(mw_map_effective_features(bare, NULL),
               "room-at-9-1* room-at-5-1* room-at-1-1* door-at-0-2* door-at-4-2* door-at-8-2* "
               "trap-at-10-2*");
    assert_ids(mw_map_rooms(keyed, NULL), "r");
    assert_ids(mw_map_effective_features(keyed, NULL),
               "r t door-at-0-2 door-at-0-2.2* door-at-8-2*");
}
END_TEST

static const struct {
    const char *features, *findings;
} verdicts[] = {
    {LOCK("a", 4, 2, "k") "," KEY("k", 1, 1), ""},
    {LOCK("a", 4, 2, "k") "," KEY("k", 5, 1), "!lock:a"},
    {LOCK("a", 4, 2, "k") "," KEY("k", 4, 2), "!lock:a"},
    {LOCK("a", 4, 2, "k") ",{'id':'k','kind':'key','x':5,'y':1,'found':true}", ""},
    {LOCK("a", 4, 2, "k") "," LOCK("b", 8, 2, "l") "," KEY("k", 1, 1) "," KEY("l", 5, 1), ""},
    {LOCK("a", 4, 2, "k") "," LOCK("b", 8, 2, "l") "," KEY("k", 9, 1) "," KEY("l", 9, 3),
     "!lock:a !lock:b"},
    {LOCK("a", 4, 2, "k") "," KEY("k", 4, 1), "!lock:a ?placement:k"},
    {LOCK("a", 4, 2, "k"), "!lock:a"},
    {LOCK("a", 4, 2, "a"), "!lock:a"},
    {"{'id':'a','kind':'door','x':4,'y':2,'state':'locked'}", "?lock:a"},
    {"{'id':'a','kind':'door','x':4,'y':2,'secret':true}", ""},
    {"{'id':'a','kind':'door','x':4,'y':2,'type':'window'}", "!connectivity:"},
    {"{'id':'a','kind':'door','x':4,'y':1,'type':'window'}", ""},
    {"{'id':'a','kind':'door','x':4,'y':1}", "!door:a"},
    {"{'id':'a','kind':'door','x':4,'y':2},{'id':'b','kind':'door','x':4,'y':2}", "!door:a"},
    {KEY("k", 40, 1), "!placement:k"},
    {"{'id':'r','kind':'room','rects':[[11,1,9,1]]}", "!placement:r"},
    {"{'id':'r','kind':'room','rects':[[0,0,3,3]]}", "?placement:r"},
    {"{'id':'r','kind':'room','number':1,'rects':[[1,1,3,3]]},{'id':'s','kind':'room','number':1,'"
     "rects':[[5,1,3,3]]}",
     "?room-number:s"},
    {"{'id':'w','kind':'wall','points':[[6,1],[6,3]]}", ""},
    {"{'id':'w','kind':'wall','points':[[6,1],[6,4]]}", "!connectivity:"},
    /* Through the very middles of cells. */
    {"{'id':'w','kind':'wall','points':[[5,1],[8,4]]}", "!connectivity:"},
    {"{'id':'w','kind':'wall','points':[[8,1],[5,4]]}", "!connectivity:"},
    {"{'id':'w','kind':'wall','points':[[6,-1000000000],[6,1000000000]]},"
     "{'id':'a','kind':'door','points':[[6,2],[6,3]],'state':'locked','key':'k'}," KEY("k", 5, 1),
     ""},
    {"{'id':'a','kind':'door','points':[[6,2],[6,3]],'state':'locked','key':'k'},"
     "{'id':'w','kind':'wall','points':[[6,1],[6,4]]}," KEY("k", 6, 1),
     "!lock:a"},
};

START_TEST(features_are_judged)
{
    g_autoptr(MwMap) map = make_map(THREE_ROOMS, verdicts[_i].features);

    assert_findings(mw_validate(map, MW_SETTING_UNKNOWN, NULL), verdicts[_i].findings);
}
END_TEST

START_TEST(only_the_lock_that_holds_up_the_others_is_named)
{
    g_autoptr(MwMap) map = make_map(
        ROWS("#######", "#.+.+.#", "###+###"),
        LOCK("a", 2, 1, "k") "," LOCK("b", 4, 1, "l") "," KEY("k", 5, 1) "," KEY("l", 5, 1));
    g_autoptr(MwMap) round = make_map(ROWS("#####", "+.+.#", "#T#.#", "#...#", "#####"),
                                      LOCK("a", 2, 1, "k") "," KEY("k", 1, 2));

    assert_findings(mw_validate(map, MW_SETTING_UNKNOWN, NULL), "!lock:b");
    /* A key on a table is taken from beside it. */
    assert_findings(mw_validate(round, MW_SETTING_UNKNOWN, NULL), "");
}
END_TEST

START_TEST(traits_say_what_is_walked_over)
{
    g_autoptr(MwMap) map = make_map(ROWS("#####", "#.~.#", "#####"), "");
    g_autoptr(JsonNode) wade = parse("{'crossing':'wade'}");

    assert_findings(mw_validate(map, MW_SETTING_UNKNOWN, NULL), "!connectivity:");
    mw_map_tile(map, mw_map_named_cell(map, "water"))->traits = json_node_dup_object(wade);
    assert_findings(mw_validate(map, MW_SETTING_UNKNOWN, NULL), "");
}
END_TEST

START_TEST(a_picture_is_walked_between_its_free_walls)
{
    g_autoptr(MwMap) map = make_map(
        ROWS(""), "{'id':'w','kind':'wall','points':[[2,0],[2,3]]},"
                  "{'id':'a','kind':'door','points':[[2,1],[2,2]],'state':'locked','key':'k'}," KEY(
                      "k", 3, 0));

    map->width = 4;
    map->height = 3;
    assert_findings(mw_validate(map, MW_SETTING_UNKNOWN, NULL), "?lock:a");
    map->has_start = TRUE;
    assert_findings(mw_validate(map, MW_SETTING_UNKNOWN, NULL), "!lock:a");
    map->start.x = 3;
    assert_findings(mw_validate(map, MW_SETTING_UNKNOWN, NULL), "");
}
END_TEST

static const struct {
    const char *upper, *lower, *findings;
} stacks[] = {
    {LOCK("a", 3, 1, "k"), KEY("k", 4, 1), ""},
    {LOCK("a", 3, 1, "k") "," KEY("l", 1, 1), LOCK("b", 3, 1, "l") "," KEY("k", 4, 1), ""},
    {LOCK("a", 3, 1, "k") "," KEY("l", 4, 1), LOCK("b", 3, 1, "l") "," KEY("k", 4, 1), "!lock:a"},
    {LOCK("a", 0, 1, "k"), KEY("k", 1, 1), "!lock:a"},
    {KEY("k", 1, 1), KEY("k", 1, 1), "!feature-id:k"},
    {ROOM("r", 1), ROOM("s", 1), ""},
    {ROOM("q", 1) "," ROOM("r", 2), ROOM("s", 2), "?room-number:s"},
};

START_TEST(keys_are_fetched_from_other_floors)
{
    g_autoptr(MwMap) upper = make_map(ROWS("######", "+.>+.#", "######"), stacks[_i].upper);
    g_autoptr(MwMap) lower = make_map(ROWS("######", "#.<+.#", "######"), stacks[_i].lower);
    g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
    const MwFloor floors[] = {{lower, targets}, {upper, targets}};

    mw_map_add_link(upper, (MwPoint){2, 1}, "lower");
    mw_map_add_link(lower, (MwPoint){2, 1}, "upper");
    g_hash_table_insert(targets, "lower", GUINT_TO_POINTER(1));
    g_hash_table_insert(targets, "upper", GUINT_TO_POINTER(2));

    MwReport *report = mw_validate_floor(lower, MW_SETTING_UNKNOWN, NULL);

    ck_assert(mw_validate_floors(report, floors, 2, NULL));
    assert_findings(report, stacks[_i].findings);
}
END_TEST

void
add_rules_tests(TCase *tests)
{
    tcase_add_test(tests, rooms_are_found_only_in_a_map_that_has_none);
    tcase_add_loop_test(tests, features_are_judged, 0, G_N_ELEMENTS(verdicts));
    tcase_add_test(tests, only_the_lock_that_holds_up_the_others_is_named);
    tcase_add_test(tests, traits_say_what_is_walked_over);
    tcase_add_test(tests, a_picture_is_walked_between_its_free_walls);
    tcase_add_loop_test(tests, keys_are_fetched_from_other_floors, 0, G_N_ELEMENTS(stacks));
}
