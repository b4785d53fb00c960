#pragma once

#include <mapwright/feature.h>

/* Like mw_feature_check(), but changes the feature itself. */
gboolean mw_feature_check_in_place(JsonObject *feature, GError **error);
