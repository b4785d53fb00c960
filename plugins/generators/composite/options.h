#pragma once

#include <mapwright/option.h>

extern const MwOption composite_options[];
