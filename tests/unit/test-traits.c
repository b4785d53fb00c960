#include "unit.h"

void
add_traits_tests(TCase *tests G_GNUC_UNUSED)
{
}
