#include "unit.h"

void
add_rules_tests(TCase *tests G_GNUC_UNUSED)
{
}
