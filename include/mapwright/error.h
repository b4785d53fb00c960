/* The error domain of every Mapwright library and plugin. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define MW_ERROR (mw_error_quark())

/* Each code travels as the `data.kind` of a protocol error. New codes go at the end. */
typedef enum {
    MW_ERROR_FAILED,
    MW_ERROR_PARSE,
    MW_ERROR_INVALID_REQUEST,
    MW_ERROR_UNKNOWN_METHOD,
    MW_ERROR_INVALID_PARAMS,
    MW_ERROR_FORBIDDEN,
    MW_ERROR_NOT_FOUND,
    MW_ERROR_INVALID_INPUT,
    MW_ERROR_UNSUPPORTED,
    MW_ERROR_LIMIT,
    MW_ERROR_IO,
    MW_ERROR_CANCELLED,
    MW_ERROR_TIMEOUT,
    MW_ERROR_OUT_OF_MEMORY,
    MW_ERROR_PLUGIN_CRASHED,
    MW_ERROR_PLUGIN_REJECTED,
    MW_ERROR_UNAVAILABLE,
    MW_ERROR_CONFLICT,
    MW_ERROR_DAMAGED,
} MwErrorCode;

GQuark mw_error_quark(void);

/* Returns the static name of an error's kind; "failed" for an error of another domain. */
const char *mw_error_kind(const GError *error);

/* Returns the code that a kind names, or MW_ERROR_FAILED. */
MwErrorCode mw_error_code(const char *kind);

/* Sets an MW_ERROR. Use it through mw_fail() or mw_fail_null(). */
void mw_error_set(GError **error, MwErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets an error that reads "WHAT: cause" from errno. */
void mw_error_set_errno(GError **error, const char *what);

/* These set or prefix the error and yield the failing value: `return mw_fail(error, ...);` */
#define mw_fail(error, ...) (mw_error_set(error, __VA_ARGS__), FALSE)
#define mw_fail_null(error, ...) (mw_error_set(error, __VA_ARGS__), NULL)
#define mw_fail_errno(error, what) (mw_error_set_errno(error, what), FALSE)
#define mw_fail_in(error, ...) (g_prefix_error(error, __VA_ARGS__), FALSE)

G_END_DECLS
