#include "unit.h"

#include <stdlib.h>

int
main(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *tests);
    } files[] = {
        {"blake3", add_blake3_tests},
        {"display-list", add_display_list_tests},
        {"features", add_features_tests},
        {"grid", add_grid_tests},
        {"codec", add_codec_tests},
        {"image", add_image_tests},
        {"joining", add_joining_tests},
        {"journal", add_journal_tests},
        {"json", add_json_tests},
        {"lines", add_lines_tests},
        {"map", add_map_tests},
        {"names", add_names_tests},
        {"option", add_option_tests},
        {"paths", add_paths_tests},
        {"projection", add_projection_tests},
        {"rng", add_rng_tests},
        {"rules", add_rules_tests},
        {"search", add_search_tests},
        {"shadowcast", add_shadowcast_tests},
        {"traits", add_traits_tests},
        {"undo", add_undo_tests},
        {"wang", add_wang_tests},
    };
    Suite *suite = suite_create("mapwright");

    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        TCase *tests = tcase_create(files[i].name);

        tcase_set_timeout(tests, 120);
        files[i].add(tests);
        suite_add_tcase(suite, tests);
    }

    SRunner *runner = srunner_create(suite);

    srunner_run_all(runner, CK_ENV);

    int failed = srunner_ntests_failed(runner);

    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
