#include "campaigns.h"

START_TEST(a_change_that_is_rolled_back_leaves_no_trace)
{
    g_autoptr(MwCampaign) campaign = new_campaign();
    g_autoptr(GBytes) before = contents(campaign);
    const MwFeatureIndex *index = mw_campaign_features(campaign, "a");

    ck_assert(!try_ops(campaign, "{'op':'room','node':'a','x':0,'y':0,'width':6,'height':6},"
                                 "{'op':'feature.set','node':'a','kind':'creature','x':1,'y':1},"
                                 "{'op':'node.delete','node':'a'},"
                                 "{'op':'erase','node':'a','x':0,'y':0}"));
    mw_campaign_roll_back(campaign);
    assert_contents(campaign, before);
    ck_assert_int_eq(index->count, 1);
    ck_assert_int_eq(index->room_cells, 0);
    ck_assert_uint_eq(mw_grid_get(index->doors, 2, 2), 1);
    ck_assert_int_eq(mw_feature_index_next_room(index), 1);
}
END_TEST

START_TEST(a_delta_has_the_first_and_the_last_of_what_was_written)
{
    g_autoptr(MwCampaign) campaign = new_campaign();
    g_autoptr(MwDelta) delta =
        edit(campaign, "{'op':'rect','node':'a','x':0,'y':0,'width':3,'tile':'lava'},"
                       "{'op':'rect','node':'a','x':0,'y':0,'width':3,'tile':'wall'},"
                       "{'op':'feature.set','node':'a','id':'d','state':'open'},"
                       "{'op':'feature.set','node':'a','id':'d','state':'locked'},"
                       "{'op':'feature.set','node':'a','id':'k','kind':'key','x':1,'y':1},"
                       "{'op':'feature.remove','node':'a','id':'k'}");

    ck_assert_uint_eq(delta->len, 2);

    const MwChange *door = delta->pdata[0];
    const GArray *runs = ((const MwChange *)delta->pdata[1])->cell_runs;

    ck_assert_ptr_null(mw_json_member(door->before, "state"));
    ck_assert_str_eq(mw_json_peek_string(door->after, "state"), "locked");
    ck_assert_uint_eq(runs->len, 1);

    MwCellRun run = g_array_index(runs, MwCellRun, 0);

    ck_assert_uint_eq(run.length, 3);
    ck_assert_str_eq(mw_campaign_name(campaign, run.before), "floor");
    ck_assert_str_eq(mw_campaign_name(campaign, run.after), "wall");
}
END_TEST

START_TEST(a_stored_delta_rebuilds_the_campaign)
{
    g_autoptr(MwCampaign) campaign = new_campaign();
    g_autoptr(MwCampaign) copy = mw_campaign_new();
    g_autoptr(GBytes) bytes = contents(campaign);
    g_autoptr(MwDelta) delta = mw_delta_decode(campaign, bytes, NULL);

    mw_campaign_write(copy, delta, campaign);
    ck_assert_str_eq(tile_at(copy, 2, 2), "door");
    ck_assert_str_eq(tile_at(copy, 7, 7), "floor");
    ck_assert(mw_records_equal(feature(copy, "d"), feature(campaign, "d")));
}
END_TEST

START_TEST(a_stored_feature_that_is_malformed_is_damage)
{
    static const char *const texts[] = {"{\"id\":\"d\",\"kind\":\"door\"}",
                                        "{\"id\":\"e\",\"kind\":\"door\",\"x\":1,\"y\":1}"};
    g_autoptr(GError) error = NULL;

    ck_assert_ptr_null(mw_record_parse(MW_KEY(FEATURES, "a", "d"), texts[_i], &error));
    ck_assert_int_eq(error->code, MW_ERROR_DAMAGED);
    assert_holds(error->message, "feature \"d\"");
}
END_TEST

START_TEST(a_node_takes_no_more_features_than_a_map)
{
    g_autoptr(MwCampaign) campaign = new_campaign();
    const char *add = "{'op':'feature.set','node':'a','kind':'key','x':1,'y':1}";

    /* As if it had them, since so many take seconds to make. */
    mw_campaign_features(campaign, "a")->count = MW_MAX_FEATURES - 1;
    ck_assert(try_ops(campaign, add));
    ck_assert(try_ops(campaign, "{'op':'feature.set','node':'a','id':'d','secret':true}"));
    ck_assert(!try_ops(campaign, add));
}
END_TEST

void
add_journal_tests(TCase *tests)
{
    tcase_add_test(tests, a_change_that_is_rolled_back_leaves_no_trace);
    tcase_add_test(tests, a_delta_has_the_first_and_the_last_of_what_was_written);
    tcase_add_test(tests, a_stored_delta_rebuilds_the_campaign);
    tcase_add_loop_test(tests, a_stored_feature_that_is_malformed_is_damage, 0, 2);
    tcase_add_test(tests, a_node_takes_no_more_features_than_a_map);
}
