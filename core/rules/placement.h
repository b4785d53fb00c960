#pragma once

#include "findings.h"

#include <mapwright/walking.h>

/* Adds a finding for each feature that lies where it cannot. */
void mw_check_placement(MwReport *report, const MwWalkMap *walk);
