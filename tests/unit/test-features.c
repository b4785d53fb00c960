#include "quoted-json.h"

/* A feature, and what checking makes of it if that is something else. */
static const char *const checks[][2] = {
    {"{'id':'r','kind':'room','rects':[[1,2,3,4]],'number':1,'text':'Dust.','lit':false}"},
    {"{'id':'d','kind':'door','x':12,'y':-7,'state':'locked','key':'k','secret':false}"},
    {"{'id':'d','kind':'door','points':[[1,2.5],[1,3.5]],'type':'window'}"},
    {"{'id':'w','kind':'wall','points':[[0,0],[4,0],[4,0.25]],'note':'Thin'}"},
    {"{'id':'l','kind':'light','x':0,'y':0,'radius':2.5,'color':'#ffad58'}"},
    {"{'id':'m','kind':'music','tracks':[{'file':'a.ogg'}],'state':7}"},
    {"{'id':'c','kind':'creature','x':'3','y':4.0,'count':'2','name':null}",
     "{'id':'c','kind':'creature','x':3,'y':4,'count':2}"},
    {"{'kind':'key','x':1,'y':1}",
     "feature without an id: id is missing; expected one line of 1 to 64 characters"},
    {"{'id':'k','x':1,'y':1}",
     "feature 'k': kind is missing; expected one line of 1 to 64 characters"},
    {"{'id':'k','kind':'key','x':1}", "feature 'k': y is missing; expected a whole number"},
    {"{'id':'k','kind':'key','x':1.5,'y':1}", "feature 'k': x is 1.5; expected a whole number"},
    {"{'id':'d','kind':'door','x':1,'y':1,'state':'ajar'}",
     "feature 'd': state is 'ajar'; expected one of open, closed, locked"},
    {"{'id':'d','kind':'door','points':[[1,1]]}",
     "feature 'd': points is [[1,1]]; expected its two ends, as a list of [x, y]"},
    {"{'id':'r','kind':'room','rects':[]}",
     "feature 'r': rects is []; expected its floor, as a list of [x, y, w, h]"},
    {"{'id':'r','kind':'room','rects':[[0,0,2,2],[1,1,0,1]]}",
     "feature 'r': rects[1] is [1,1,0,1]; expected [x, y, w, h], with sides of at least 1"},
    {"{'id':'r','kind':'room','rects':[null]}", "feature 'r': rects[0] is null; expected a list"},
    {"{'id':'m','kind':'music','points':[[1]]}", "feature 'm': points[0] is [1]; expected [x, y]"},
    {"{'id':'l','kind':'light','x':0,'y':0,'color':'warm'}",
     "feature 'l': color is 'warm'; expected a colour such as #ffad58"},
    {"{'id':'d','kind':'Door','x':1,'y':1}", "feature 'd': the kind 'Door' is written 'door'"},
    {"{'id':'d','kind':'door','x':1,'y':1,'Secret':true}",
     "feature 'd': the field 'Secret' is written 'secret'"},
    {"{'id':'m','kind':'music','node':'a'}", "feature 'm': no field may be called 'node'"},
};

START_TEST(a_feature_is_kept_as_it_is_or_refused_by_name)
{
    g_autoptr(JsonObject) given = parse_quoted(checks[_i][0]);
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) checked = mw_feature_check(given, &error);

    assert_outcome(checked, error, checks[_i][checks[_i][1] != NULL]);
}

START_TEST(a_feature_past_a_limit_is_refused)
{
    g_autoptr(JsonObject) wall = parse_quoted("{'id':'w','kind':'wall'}");
    g_autoptr(JsonObject) key = parse_quoted("{'id':'k','kind':'key','x':0,'y':0}");
    g_autofree char *note = g_strnfill(MW_MAX_FEATURE_BYTES, 'a');
    g_autoptr(GError) error = NULL;

    for (int i = 0; i < MW_MAX_FEATURE_PARTS; i++)
        mw_feature_add_point(wall, (MwVertex){i, i % 2});

    g_autoptr(JsonObject) longest = mw_feature_check(wall, NULL);

    ck_assert_ptr_nonnull(longest);
    mw_feature_add_point(wall, (MwVertex){0, 0});
    ck_assert_ptr_null(mw_feature_check(wall, &error));
    assert_outcome(NULL, error, "feature 'w': it has more than 2000 points");
    g_clear_error(&error);
    json_object_set_string_member(key, "note", note);
    ck_assert_ptr_null(mw_feature_check(key, &error));
    assert_outcome(NULL, error, "feature 'k': it takes more than 64 KiB");
    ck_assert_int_eq(error->code, MW_ERROR_LIMIT);
}

START_TEST(only_listed_fields_are_public)
{
    for (MwFeatureKind kind = 0; kind <= MW_FEATURE_LABEL; kind++)
        for (const char *const *field =
                 (const char *const[]){"id", "note", "secret", "key", "number", "keeper", "rumours",
                                       "mood", NULL};
             *field; field++)
            ck_assert(!mw_feature_field_is_public(kind, *field));
    ck_assert(mw_feature_field_is_public(MW_FEATURE_ROOM, "text"));
    ck_assert(!mw_feature_field_is_public(MW_FEATURE_OTHER, "x"));
}

/* A feature, the same moved by 10,-1, and what is left of it within 0,0 to 4,4. */
static const char *const places[][3] = {
    {"{'x':3,'y':3}", "{'x':13,'y':2}", "{'x':3,'y':3}"},
    {"{'x':4,'y':3}", "{'x':14,'y':2}", "nothing"},
    {"{'rects':[[2,2,5,1],[4,0,1,1]]}", "{'rects':[[12,1,5,1],[14,-1,1,1]]}",
     "{'rects':[[2,2,2,1]]}"},
    {"{'rects':[[4,0,1,1]]}", "{'rects':[[14,-1,1,1]]}", "nothing"},
    {"{'points':[[4,0.5],[4,9]]}", "{'points':[[14,-0.5],[14,8]]}", "{'points':[[4,0.5],[4,9]]}"},
    {"{'points':[[5,0],[5,9]]}", "{'points':[[15,-1],[15,8]]}", "nothing"},
    {"{'kind':'music'}", "{'kind':'music'}", "{'kind':'music'}"},
};

START_TEST(moving_and_cropping_leave_the_original_alone)
{
    g_autoptr(JsonObject) feature = parse_quoted(places[_i][0]);
    g_autoptr(JsonObject) moved = mw_feature_moved(feature, (MwPoint){10, -1});
    g_autoptr(JsonObject) cropped = mw_feature_cropped(feature, (MwRect){0, 0, 4, 4});

    assert_outcome(moved, NULL, places[_i][1]);
    assert_outcome(cropped, NULL, places[_i][2]);
    assert_outcome(feature, NULL, places[_i][0]);
}

START_TEST(rects_cover_each_cell_of_a_floor_once)
{
    MwRng rng = mw_rng(_i, "floor");
    MwRect area = {-5, -5, 20, 20};
    g_autoptr(MwGrid) floor = mw_grid_new();
    g_autoptr(MwGrid) covered = mw_grid_new();
    g_autoptr(JsonObject) room = json_object_new();

    ck_assert(!mw_feature_set_floor(room, floor));
    MW_FOR_CELLS (at, area)
        mw_grid_set(floor, at.x, at.y, mw_rng_chance(&rng, _i + 1, 10));
    ck_assert(mw_feature_set_floor(room, floor));

    g_autoptr(GArray) rects = mw_feature_rects(room);
    MwRect bounds[] = {mw_feature_bounds(room), mw_grid_bounds(floor)};

    for (guint i = 0; i < rects->len; i++)
        MW_FOR_CELLS (at, g_array_index(rects, MwRect, i))
            mw_grid_set(covered, at.x, at.y, mw_grid_get(covered, at.x, at.y) + 1);
    MW_FOR_CELLS (at, mw_rect_grow(area, 1))
        ck_assert_uint_eq(mw_grid_get(covered, at.x, at.y), mw_grid_get(floor, at.x, at.y));
    ck_assert_mem_eq(&bounds[0], &bounds[1], sizeof(MwRect));
    ck_assert(_i < 9 || rects->len == 1);
}

static gboolean
put(MwMap *map, const char *text, GError **error)
{
    g_autoptr(JsonObject) feature = parse_quoted(text);

    return mw_map_put_feature(map, feature, error);
}

START_TEST(ids_on_a_map_are_unique)
{
    g_autoptr(MwMap) map = mw_map_new("map");
    g_autoptr(GError) error = NULL;

    ck_assert(put(map, "{'id':'key-2','kind':'key','x':1,'y':1}", NULL));
    ck_assert_str_eq(mw_feature_id(mw_map_add_feature(map, "key", NULL)), "key-1");
    ck_assert_str_eq(mw_feature_id(mw_map_add_feature(map, "key", NULL)), "key-3");
    ck_assert_str_eq(mw_feature_id(mw_map_add_feature(map, "key", "cellar")), "key-cellar-1");
    ck_assert_ptr_eq(mw_map_find_feature(map, "key-3"), map->features->pdata[2]);
    ck_assert(!put(map, "{'id':'key-3','kind':'trap','x':1,'y':1}", &error));
    assert_outcome(NULL, error, "feature 'key-3': another has the same id");
    g_clear_error(&error);
    ck_assert(!mw_map_check_features(map, &error));
    assert_outcome(NULL, error, "feature 'key-1': x is missing; expected a whole number");
}

START_TEST(the_rooms_of_a_map_cover_a_limited_area)
{
    g_autoptr(MwMap) map = mw_map_new("map");
    g_autoptr(GError) error = NULL;

    ck_assert(put(map, "{'id':'a','kind':'room','rects':[[0,0,8192,8192]]}", NULL));
    ck_assert(!put(map, "{'id':'b','kind':'room','rects':[[0,0,1,1]]}", &error));
    ck_assert_int_eq(error->code, MW_ERROR_LIMIT);
    g_ptr_array_unref(mw_map_take_features(map));
    ck_assert_ptr_null(mw_map_find_feature(map, "a"));
    ck_assert(put(map, "{'id':'b','kind':'room','rects':[[0,0,1,1]]}", NULL));
}

void
add_features_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_feature_is_kept_as_it_is_or_refused_by_name, 0,
                        G_N_ELEMENTS(checks));
    tcase_add_test(tests, a_feature_past_a_limit_is_refused);
    tcase_add_test(tests, only_listed_fields_are_public);
    tcase_add_loop_test(tests, moving_and_cropping_leave_the_original_alone, 0,
                        G_N_ELEMENTS(places));
    tcase_add_loop_test(tests, rects_cover_each_cell_of_a_floor_once, 0, 10);
    tcase_add_test(tests, ids_on_a_map_are_unique);
    tcase_add_test(tests, the_rooms_of_a_map_cover_a_limited_area);
}
