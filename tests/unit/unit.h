#pragma once

#include <check.h>
#include <mapwright/plugin.h>

#include <string.h>

#define assert_holds(text, part)                                                                   \
    ck_assert_msg(strstr(text, part), "\"%s\" does not hold \"%s\"", text, part)

/* Each adds the tests of one file. */
void add_blake3_tests(TCase *tests);
void add_codec_tests(TCase *tests);
void add_display_list_tests(TCase *tests);
void add_features_tests(TCase *tests);
void add_grid_tests(TCase *tests);
void add_image_tests(TCase *tests);
void add_joining_tests(TCase *tests);
void add_journal_tests(TCase *tests);
void add_json_tests(TCase *tests);
void add_lines_tests(TCase *tests);
void add_map_tests(TCase *tests);
void add_names_tests(TCase *tests);
void add_option_tests(TCase *tests);
void add_paths_tests(TCase *tests);
void add_projection_tests(TCase *tests);
void add_rng_tests(TCase *tests);
void add_rules_tests(TCase *tests);
void add_search_tests(TCase *tests);
void add_shadowcast_tests(TCase *tests);
void add_traits_tests(TCase *tests);
void add_undo_tests(TCase *tests);
void add_wang_tests(TCase *tests);
