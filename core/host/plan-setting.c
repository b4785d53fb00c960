#include <mapwright/blueprint.h>

const MwPlanSetting *
mw_job_plan_setting(MwJob *job G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                    GError **error G_GNUC_UNUSED)
{
    static const MwPlanSetting setting = {"crypt", "interior-floor", 70, 8, 15, 0, 15, 5};

    return &setting;
}
