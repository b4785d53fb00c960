#pragma once

#include <mapwright/room-key.h>

/* Makes `sections` and `labels` from the key's features. */
void mw_room_key_sort_names(MwRoomKey *key);
