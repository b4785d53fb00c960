#include "unit.h"

static const char *const rewritten[][2] = {
    {" { \"a\" : [1, 2.5, true, null] } ", "{\"a\":[1,2.5,true,null]}"},
    {"\"\\u001f\\n\\\"\"", "\"\\u001f\\n\\\"\""},
    {"\"\\ud83d\\udc09 地\"", "\"🐉 地\""},
    {"9007199254740993", "9007199254740993"},
    {"0.1", "0.1"},
};

START_TEST(what_is_read_is_written_back)
{
    g_autoptr(JsonNode) node = mw_json_parse(rewritten[_i][0], strlen(rewritten[_i][0]), NULL);
    g_autofree char *text = mw_json_text(node);

    ck_assert_str_eq(text, rewritten[_i][1]);
}
END_TEST

static const char *const refused[][2] = {
    {"010", "not valid JSON"},         {"{} {}", "not valid JSON"},
    {"[1,]", "not valid JSON"},        {"{\"a\":", "ends too early"},
    {"\"a\\u0000b\"", "NUL"},          {"1e999", "too large"},
    {"[\n1,\n  x]", "line 3, column"}, {"/* a comment */ 1", "not valid JSON"},
};

START_TEST(what_is_not_json_is_refused)
{
    g_autoptr(GError) error = NULL;

    ck_assert_ptr_null(mw_json_parse(refused[_i][0], strlen(refused[_i][0]), &error));
    assert_holds(error->message, refused[_i][1]);
}
END_TEST

static const char *const slips[][3] = {
    {"{\"a\": 1,\n}", "line 1, column 8", "trailing comma"},
    {"[1, /* two */ ]", "line 1, column 3", "trailing comma"},
    {"[1,,2]", "line 1, column 4", "second comma"},
    {"{\"a\": 1\r\n \"b\": 2}", "line 1, column 8", "comma is missing"},
    {"[{}\r{} {}]", "line 1, column 4", "comma is missing"},
    {"{\r\n'a': 1}", "line 2, column 1", "single quotes"},
    {"{\"地\": “b”}", "line 1, column 7", "curly quotes"},
    {"{size: 1}", "line 1, column 2", "the key size needs double quotes"},
    {"{\"a\": inn}", "line 1, column 7", "the text inn needs double quotes"},
    {"{\"a\" = 1}", "line 1, column 6", "found =; expected a colon"},
    {"{\"a\"：1}", "line 1, column 5", "found ： (U+FF1A); expected a colon"},
    {"{\"a\":\xc2\xa0"
     "1}",
     "line 1, column 6", "invisible character U+00A0"},
    {"{\"a\": }", "line 1, column 7", "expected a value"},
    {"[True]", "line 1, column 2", "True is written true"},
    {"[null, None]", "line 1, column 8", "None is written null"},
    {"[-0.5e+3, .5]", "line 1, column 11", ".5 is no number"},
    {"[NaN]", "line 1, column 2", "NaN is no number"},
    {"[80x48]", "line 1, column 2", "80x48 is no number"},
    {"[\"a\nb\"]", "line 1, column 2", "not closed on its line"},
    {"[\"a\tb\"]", "line 1, column 4", "raw tab"},
    {"[\"C:\\maps\"]", "line 1, column 5", "lone backslash"},
    {"[\"C:\\users\"]", "line 1, column 5", "lone backslash"},
    {"{\"a\": \"art\\\", \"b\": 1}", "line 1, column 11", "backslash keeps the quote"},
    {"[\"the \"Inn\" door\"]", "line 1, column 7", "this quote ends the string"},
    {"{\"a\": [1, 2}", "line 1, column 7", "[ is not closed before the } at line 1, column 12"},
    {"{\"a\": [1, \"b\": 2}", "line 1, column 7", "[ is not closed before the :"},
    {"{\"a\": {}\n", "line 1, column 1", "this { is never closed"},
    {"[\"a", "line 1, column 2", "string is never closed"},
    {"[1 /* one", "line 1, column 4", "comment is never closed"},
    {"{} }", "line 1, column 4", "closes nothing"},
    {"{}\nEnjoy!", "line 2, column 1", "more text follows"},
    {"# mine\n{}", "line 1, column 1", "begin it with //"},
    {"```json\n{}\n```", "line 1, column 1", "code fence"},
    {"{\"a\": 1,\n \"a\": 2}", "line 2, column 2", "\"a\" is given twice"},
    {"{\"a\": [], \"a\": [1]}", "line 1, column 11", "\"a\" is given twice"},
};

START_TEST(a_slip_is_named_with_its_place)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(slips[_i][0], strlen(slips[_i][0]));
    g_autofree char *place = g_strconcat(slips[_i][1], ": ", NULL);
    g_autoptr(GError) error = NULL;

    ck_assert_ptr_null(mw_json_parse_any_file(bytes, &error));
    assert_holds(error->message, slips[_i][2]);
    ck_assert_msg(g_str_has_prefix(error->message, place), "%s", error->message);
}
END_TEST

START_TEST(a_text_that_is_cut_anywhere_ends_too_early)
{
    const char *text = "{\"a\": [true, -1.5e3, \"\\u00e9\\n\"], \"b\": {\"c\": null}}";

    for (gsize length = 1; length < strlen(text); length++) {
        g_autofree char *start = g_memdup2(text, length);
        g_autoptr(GError) error = NULL;

        ck_assert_ptr_null(mw_json_parse(start, length, &error));
        assert_holds(error->message, "ends too early");
    }
}
END_TEST

START_TEST(a_key_may_repeat_with_its_value_or_in_another_object)
{
    const char *text = "{\"a\": 1, \"b\": {\"a\": 2}, \"a\": 1}";
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(JsonNode) node = mw_json_parse_any_file(bytes, NULL);
    g_autofree char *written = mw_json_text(node);

    ck_assert_str_eq(written, "{\"a\":1,\"b\":{\"a\":2}}");
}
END_TEST

START_TEST(nesting_ends_at_the_limit)
{
    g_autofree char *open = g_strnfill(MW_JSON_MAX_DEPTH + _i, '[');
    g_autofree char *close = g_strnfill(MW_JSON_MAX_DEPTH + _i, ']');
    g_autofree char *text = g_strconcat(open, close, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) node = mw_json_parse(text, strlen(text), &error);

    ck_assert_int_eq(node != NULL, _i == 0);
    ck_assert_int_eq(g_error_matches(error, MW_ERROR, MW_ERROR_LIMIT), _i == 1);
}
END_TEST

START_TEST(a_number_may_be_typed_in_several_ways)
{
    const char *text =
        "\xef\xbb\xbf{\"a\":3,\"b\":3.0,\"c\":\" 3\", // note\r\n\"d\":3.5,\"e\":\"0x3\"}";
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(JsonObject) object = mw_json_parse_file(bytes, NULL, NULL, NULL);

    for (char name[] = "a"; *name <= 'e'; ++*name)
        ck_assert_int_eq(mw_json_peek_int(object, name, -1), *name <= 'c' ? 3 : -1);
}
END_TEST

void
add_json_tests(TCase *tests)
{
    tcase_add_loop_test(tests, what_is_read_is_written_back, 0, G_N_ELEMENTS(rewritten));
    tcase_add_loop_test(tests, what_is_not_json_is_refused, 0, G_N_ELEMENTS(refused));
    tcase_add_loop_test(tests, a_slip_is_named_with_its_place, 0, G_N_ELEMENTS(slips));
    tcase_add_test(tests, a_text_that_is_cut_anywhere_ends_too_early);
    tcase_add_test(tests, a_key_may_repeat_with_its_value_or_in_another_object);
    tcase_add_loop_test(tests, nesting_ends_at_the_limit, 0, 2);
    tcase_add_test(tests, a_number_may_be_typed_in_several_ways);
}
