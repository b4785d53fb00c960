#include "unit.h"
#include "wire.h"

#include <unistd.h>

START_TEST(lines_come_out_whole_however_they_are_cut)
{
    const char *text = "one\n\nthree and a half\nlast";
    g_autoptr(GString) seen = g_string_new(NULL);
    MwLines lines = {0};
    const char *line;
    gsize length;
    int ends[2];

    ck_assert_int_eq(pipe(ends), 0);
    while (!lines.ended) {
        if (*text)
            text += write(ends[1], text, MIN(strlen(text), (gsize)_i));
        else
            close(ends[1]);
        mw_lines_fill(&lines, ends[0]);
        while (mw_lines_take(&lines, &line, &length) == MW_LINE_READY)
            g_string_append_printf(seen, "<%.*s>", (int)length, line);
    }
    ck_assert_str_eq(seen->str, "<one><><three and a half><last>");
    mw_lines_clear(&lines);
    close(ends[0]);
}
END_TEST

void
add_lines_tests(TCase *tests)
{
    tcase_add_loop_test(tests, lines_come_out_whole_however_they_are_cut, 1, 12);
}
