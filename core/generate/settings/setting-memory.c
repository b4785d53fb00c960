/* The memory of a setting, which is freed with it. */
#include "setting.h"

#include <string.h>

gpointer
mw_setting_alloc(MwSettingData *setting, gsize count, gsize size)
{
    gpointer block = g_malloc0_n(count, size);

    setting->size += count * size;
    g_ptr_array_add(setting->blocks, block);
    return block;
}

gpointer
mw_setting_copy(MwSettingData *setting, gconstpointer data, gsize size)
{
    gpointer block = g_memdup2(data, size);

    setting->size += size;
    g_ptr_array_add(setting->blocks, block);
    return block;
}

const char *
mw_setting_keep(MwSettingData *setting, const char *text)
{
    return text ? mw_setting_copy(setting, text, strlen(text) + 1) : NULL;
}
