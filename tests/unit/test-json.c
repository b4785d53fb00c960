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
    tcase_add_loop_test(tests, nesting_ends_at_the_limit, 0, 2);
    tcase_add_test(tests, a_number_may_be_typed_in_several_ways);
}
