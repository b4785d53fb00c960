#pragma once

#include <mapwright/plugin.h>

extern const MwPlugin pdf_plugin;
