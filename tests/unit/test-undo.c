#include "unit.h"

void
add_undo_tests(TCase *tests G_GNUC_UNUSED)
{
}
