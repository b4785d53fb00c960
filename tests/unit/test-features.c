#include "unit.h"

void
add_features_tests(TCase *tests G_GNUC_UNUSED)
{
}
