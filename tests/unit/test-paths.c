#include "paths.h"
#include "unit.h"

#include <limits.h>
#include <string.h>

START_TEST(a_name_cannot_leave_its_folder_or_drive_a_terminal)
{
    g_autofree char *name = mw_text_file_name("../..\\x/\n");
    g_autofree char *shown = mw_text_printable("a\033[2Jb");

    ck_assert_ptr_null(strpbrk(name, "/\\\n"));
    ck_assert_int_ne(*name, '.');
    ck_assert_ptr_null(strchr(shown, '\033'));
    assert_holds(shown, "[2Jb");
}
END_TEST

START_TEST(a_name_of_any_length_fits_a_file_and_stays_its_own)
{
    static const char *const letters[] = {"a", "é", "龙", "🐉"};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) name = g_string_new(NULL);

    while (g_string_append(name, letters[_i])->len < 400) {
        char *file = mw_text_file_name_ending(name->str, "-2.json");

        ck_assert_uint_le(strlen(file), NAME_MAX);
        ck_assert(g_utf8_validate(file, -1, NULL) && g_str_has_suffix(file, "-2.json"));
        ck_assert_int_eq(g_str_has_prefix(file, name->str),
                         name->len + strlen("-2.json") <= NAME_MAX);
        ck_assert(g_hash_table_add(seen, file));
    }
}
END_TEST

static const char *const ways[][3] = {
    {"/a/b", "/a/b/c.png", "c.png"},        {"/a/b", "/a/c.png", "../c.png"},
    {"/a/b", "/a/bc/d.png", "../bc/d.png"}, {"/a/bc", "/a/b/d.png", "../b/d.png"},
    {"/", "/a/c.png", "a/c.png"},           {"/a/b", "/c.png", "../../c.png"},
};

START_TEST(a_relative_path_leads_from_the_folder_to_the_file)
{
    g_autofree char *way = mw_relative_path(ways[_i][0], ways[_i][1]);

    ck_assert_str_eq(way, ways[_i][2]);
}
END_TEST

void
add_paths_tests(TCase *tests)
{
    tcase_add_test(tests, a_name_cannot_leave_its_folder_or_drive_a_terminal);
    tcase_add_loop_test(tests, a_name_of_any_length_fits_a_file_and_stays_its_own, 0, 4);
    tcase_add_loop_test(tests, a_relative_path_leads_from_the_folder_to_the_file, 0,
                        G_N_ELEMENTS(ways));
}
