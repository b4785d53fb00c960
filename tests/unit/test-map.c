#include "unit.h"

void
add_map_tests(TCase *tests G_GNUC_UNUSED)
{
}
