/* How the rules add to a report. */
#pragma once

#include <mapwright/validate.h>

/* Returns a new empty report. */
MwReport *mw_report_new(void);

void mw_report_add(MwReport *report, gboolean is_error, const char *rule, MwPoint at,
                   const char *format, ...) G_GNUC_PRINTF(5, 6);

/* What a finding is about: a feature on one of the floors that are being checked. */
typedef struct {
    MwReport *report;
    guint floor;
    JsonObject *feature;
} MwSubject;

/* The message goes on from the feature's kind and id. */
void mw_report_feature(MwSubject subject, gboolean is_error, const char *rule, const char *format,
                       ...) G_GNUC_PRINTF(4, 5);
