/* `mapwright --manual` prints the commands of the man page, from the table that parses them. */
#include "cli.h"

static void
print_roff(const char *before, const char *text, const char *after)
{
    g_autoptr(GString) escaped = g_string_new(text);

    g_string_replace(escaped, "-", "\\-", 0);
    printf("%s%s%s", before, escaped->str, after);
}

static void
print_flag(const Flag *flag)
{
    if (g_strv_contains((const char *const[]){"json", "help", NULL}, flag->name))
        return;
    printf(".TP\n");
    if (flag->letter)
        printf("\\fB\\-%c\\fR, ", flag->letter);
    print_roff("\\fB\\-\\-", flag->name, "\\fR");
    print_roff(" \\fI", flag->value ? flag->value : "", "\\fR\n");
    print_roff("\\&", flag->help, "\n");
}

void
manual_print_commands(void)
{
    for (const Command *command = commands; command->name; command++) {
        print_roff(".SS \"", command->name, " ");
        print_roff("", command->usage, "\"\n");
        print_roff("", command->summary, ".\n");
        arguments_each_flag(command, print_flag);
    }
}
