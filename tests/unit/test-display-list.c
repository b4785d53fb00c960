#include "unit.h"

void
add_display_list_tests(TCase *tests G_GNUC_UNUSED)
{
}
