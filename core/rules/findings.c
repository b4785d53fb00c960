#include "findings.h"

#include <mapwright/json.h>

static void
finding_free(gpointer data)
{
    g_free(((MwFinding *)data)->message);
    g_free(((MwFinding *)data)->feature);
    g_free(data);
}

MwReport *
mw_report_new(void)
{
    MwReport *report = g_new0(MwReport, 1);

    report->findings = g_ptr_array_new_with_free_func(finding_free);
    return report;
}

void
mw_report_free(MwReport *report)
{
    g_ptr_array_unref(report->findings);
    g_clear_pointer(&report->collisions, json_object_unref);
    g_free(report);
}

/* Counts a finding, and returns it without a message; or NULL if enough are listed. */
static MwFinding *
add_finding(MwReport *report, gboolean is_error, const char *rule, MwPoint at)
{
    gsize *count = is_error ? &report->errors : &report->warnings;

    if (++*count > MW_MAX_FINDINGS)
        return NULL;

    MwFinding *finding = g_new(MwFinding, 1);

    *finding = (MwFinding){rule, is_error, at};
    g_ptr_array_insert(report->findings, is_error ? (int)*count - 1 : -1, finding);
    return finding;
}

void
mw_report_add(MwReport *report, gboolean is_error, const char *rule, MwPoint at, const char *format,
              ...)
{
    MwFinding *finding = add_finding(report, is_error, rule, at);
    va_list args;

    if (!finding)
        return;
    va_start(args, format);
    finding->message = g_strdup_vprintf(format, args);
    va_end(args);
}

void
mw_report_feature(MwSubject subject, gboolean is_error, const char *rule, const char *format, ...)
{
    MwRect box = mw_feature_bounds(subject.feature);
    MwFinding *finding = add_finding(subject.report, is_error, rule, (MwPoint){box.x, box.y});
    va_list args;

    if (!finding)
        return;
    va_start(args, format);
    g_autofree char *fault = g_strdup_vprintf(format, args);
    va_end(args);

    finding->floor = subject.floor;
    finding->feature = g_strdup(mw_feature_id(subject.feature));
    finding->message = g_strdup_printf("%s \"%s\" %s", mw_json_peek_string(subject.feature, "kind"),
                                       finding->feature, fault);
}
