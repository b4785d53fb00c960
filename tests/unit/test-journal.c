#include "unit.h"

void
add_journal_tests(TCase *tests G_GNUC_UNUSED)
{
}
