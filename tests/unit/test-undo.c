#include "campaign/ops/revert.h"
#include "campaigns.h"

#define CONFLICT (-1)

/* Makes my change, then another client's, and undoes mine. Returns what that kept, or CONFLICT. */
static gint64
undo_after(MwCampaign *campaign, const char *mine, const char *theirs)
{
    g_autoptr(MwDelta) delta = edit(campaign, mine);
    g_autoptr(MwDelta) later = edit(campaign, theirs);
    g_autoptr(MwClaims) claims = mw_claims_new();
    g_autoptr(GError) error = NULL;
    gint64 kept;

    mw_claims_add(claims, later);
    if (mw_campaign_revert(campaign, delta, claims, FALSE, &kept, &error)) {
        mw_campaign_keep(campaign);
        return kept;
    }
    ck_assert_int_eq(error->code, MW_ERROR_CONFLICT);
    mw_campaign_roll_back(campaign);
    return CONFLICT;
}

static const char *const changes[] = {
    "{'op':'erase','node':'a','x':2,'y':2}",
    "{'op':'room','node':'a','x':0,'y':0,'width':6,'height':6}",
    "{'op':'copy','node':'a','x':4,'y':4,'from':{'node':'a','x':1,'y':1,'width':3,'height':3}}",
    "{'op':'resize','node':'a','width':2,'height':2}",
    "{'op':'feature.set','node':'a','id':'d','kind':'creature'}",
    "{'op':'node.delete','node':'a'}",
};

START_TEST(undo_takes_back_all_of_a_change)
{
    g_autoptr(MwCampaign) campaign = new_campaign();
    g_autoptr(JsonObject) door = json_object_ref(feature(campaign, "d"));

    ck_assert_int_eq(undo_after(campaign, changes[_i], ""), 0);
    ck_assert(mw_records_equal(feature(campaign, "d"), door));
    ck_assert_int_eq(mw_campaign_features(campaign, "a")->count, 1);
    for (int i = 0; i < 64; i++)
        ck_assert_str_eq(tile_at(campaign, i % 8, i / 8), i == 2 * 8 + 2 ? "door" : "floor");
}
END_TEST

START_TEST(undo_leaves_the_cells_and_fields_that_another_has_written)
{
    g_autoptr(MwCampaign) campaign = new_campaign();

    ck_assert_int_eq(undo_after(campaign,
                                "{'op':'rect','node':'a','x':0,'y':0,'width':2,'tile':'wall'},"
                                "{'op':'feature.set','node':'a','id':'d','note':'mine','own':1}",
                                "{'op':'paint','node':'a','x':1,'y':0,'tile':'wall'},"
                                "{'op':'feature.set','node':'a','id':'d','note':'theirs'}"),
                     2);
    ck_assert_str_eq(tile_at(campaign, 0, 0), "floor");
    ck_assert_str_eq(tile_at(campaign, 1, 0), "wall");
    ck_assert_str_eq(mw_json_peek_string(feature(campaign, "d"), "note"), "theirs");
    ck_assert_ptr_null(mw_json_member(feature(campaign, "d"), "own"));
}
END_TEST

START_TEST(undo_never_makes_a_feature_malformed_or_puts_it_outside)
{
    g_autoptr(MwCampaign) campaign = new_campaign();

    ck_assert_int_eq(undo_after(campaign, "{'op':'feature.set','node':'a','id':'d','kind':'mine'}",
                                "{'op':'feature.set','node':'a','id':'d','state':'ajar'}"),
                     1);
    ck_assert_str_eq(mw_json_peek_string(feature(campaign, "d"), "kind"), "mine");
    undo_after(campaign, "{'op':'feature.remove','node':'a','id':'d'}",
               "{'op':'resize','node':'a','width':2,'height':2}");
    ck_assert_ptr_null(feature(campaign, "d"));
}
END_TEST

START_TEST(undo_refuses_to_take_the_door_from_under_anothers_feature)
{
    g_autoptr(MwCampaign) campaign = new_campaign();

    ck_assert_int_eq(
        undo_after(campaign, "{'op':'paint','node':'a','x':5,'y':5,'tile':'door'}",
                   "{'op':'feature.set','node':'a','id':'e','kind':'door','x':5,'y':5}"),
        CONFLICT);
    ck_assert_ptr_nonnull(feature(campaign, "e"));
    ck_assert_str_eq(tile_at(campaign, 5, 5), "door");
}
END_TEST

START_TEST(a_campaign_becomes_its_checkpoint)
{
    g_autoptr(MwCampaign) campaign = new_campaign();
    g_autoptr(MwCampaign) checkpoint = new_campaign();
    g_autoptr(GBytes) before = contents(campaign);

    g_ptr_array_unref(edit(campaign, changes[_i]));
    mw_campaign_become(campaign, checkpoint);
    assert_contents(campaign, before);
}
END_TEST

void
add_undo_tests(TCase *tests)
{
    tcase_add_loop_test(tests, undo_takes_back_all_of_a_change, 0, G_N_ELEMENTS(changes));
    tcase_add_test(tests, undo_leaves_the_cells_and_fields_that_another_has_written);
    tcase_add_test(tests, undo_never_makes_a_feature_malformed_or_puts_it_outside);
    tcase_add_test(tests, undo_refuses_to_take_the_door_from_under_anothers_feature);
    tcase_add_loop_test(tests, a_campaign_becomes_its_checkpoint, 0, G_N_ELEMENTS(changes));
}
