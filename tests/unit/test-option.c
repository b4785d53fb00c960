#include "unit.h"

static const MwOption table[] = {
    {"rooms", MW_OPTION_INT, .fallback = "4", .min = 1, .max = 9},
    {"lit", .type = MW_OPTION_BOOL},
    {"mood", .choices = (const char *const[]){"grim", "merry", NULL}},
    {"sheet", .type = MW_OPTION_PATH},
    {"tags", MW_OPTION_LIST, .items = &(const MwOption){.type = MW_OPTION_INT}},
    {0},
};

static const char *const cases[][2] = {
    {"{}", "{\"rooms\":4}"},
    {"{\"rooms\":null}", "{\"rooms\":4}"},
    {"{\"rooms\":\"9\",\"lit\":\"TRUE\"}", "{\"rooms\":9,\"lit\":true}"},
    {"{\"tags\":\"1, 2\"}", "{\"tags\":[1,2],\"rooms\":4}"},
    {"{\"sheet\":\"a.png\"}", "{\"sheet\":\"art/a.png\",\"rooms\":4}"},
    {"{\"rooms\":10}", "rooms is 10; expected 1 to 9"},
    {"{\"rooms\":\"three\"}", "rooms is \"three\"; expected a whole number"},
    {"{\"mood\":\"sad\"}", "mood is \"sad\"; expected one of grim, merry"},
    {"{\"tags\":[1,true]}", "tags[1] is true; expected a whole number"},
    {"{\"roms\":1}", "unknown parameter \"roms\" (did you mean \"rooms\"?)"},
};

START_TEST(options_get_their_declared_types_or_a_reason)
{
    g_autoptr(JsonNode) given = mw_json_parse(cases[_i][0], strlen(cases[_i][0]), NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(JsonObject) checked = mw_options_check(table, json_node_get_object(given),
                                                     &(MwOptionRules){.folder = "art"}, &error);

    if (checked)
        mw_json_append_object(text, checked);
    ck_assert_str_eq(checked ? text->str : error->message, cases[_i][1]);
}
END_TEST

void
add_option_tests(TCase *tests)
{
    tcase_add_loop_test(tests, options_get_their_declared_types_or_a_reason, 0,
                        G_N_ELEMENTS(cases));
}
