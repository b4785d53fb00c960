#include <mapwright/error.h>

#include <errno.h>

static const char *const kinds[] = {
    [MW_ERROR_FAILED] = "failed",
    [MW_ERROR_PARSE] = "parse",
    [MW_ERROR_INVALID_REQUEST] = "invalid-request",
    [MW_ERROR_UNKNOWN_METHOD] = "unknown-method",
    [MW_ERROR_INVALID_PARAMS] = "invalid-params",
    [MW_ERROR_FORBIDDEN] = "forbidden",
    [MW_ERROR_NOT_FOUND] = "not-found",
    [MW_ERROR_INVALID_INPUT] = "invalid-input",
    [MW_ERROR_UNSUPPORTED] = "unsupported",
    [MW_ERROR_LIMIT] = "limit",
    [MW_ERROR_IO] = "io",
    [MW_ERROR_CANCELLED] = "cancelled",
    [MW_ERROR_TIMEOUT] = "timeout",
    [MW_ERROR_OUT_OF_MEMORY] = "out-of-memory",
    [MW_ERROR_PLUGIN_CRASHED] = "plugin-crashed",
    [MW_ERROR_PLUGIN_REJECTED] = "plugin-rejected",
    [MW_ERROR_UNAVAILABLE] = "unavailable",
    [MW_ERROR_CONFLICT] = "conflict",
    [MW_ERROR_DAMAGED] = "damaged",
};

GQuark
mw_error_quark(void)
{
    return g_quark_from_static_string("mapwright-error");
}

const char *
mw_error_kind(const GError *error)
{
    gboolean ours = error->domain == MW_ERROR && (guint)error->code < G_N_ELEMENTS(kinds);

    return kinds[ours ? error->code : MW_ERROR_FAILED];
}

MwErrorCode
mw_error_code(const char *kind)
{
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_strcmp0(kinds[i], kind) == 0)
            return i;
    return MW_ERROR_FAILED;
}

void
mw_error_set(GError **error, MwErrorCode code, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_propagate_error(error, g_error_new_valist(MW_ERROR, (int)code, format, args));
    va_end(args);
}

void
mw_error_set_errno(GError **error, const char *what)
{
    int cause = errno;

    mw_error_set(error, cause == ENOENT ? MW_ERROR_NOT_FOUND : MW_ERROR_IO, "%s: %s", what,
                 g_strerror(cause));
}
