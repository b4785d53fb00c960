/* Refusing an HTTP request. */
#include "web.h"

#include <string.h>

void
http_refuse(SoupServerMessage *message, guint status, const char *text)
{
    char *line = g_strconcat(text, "\n", NULL);

    soup_server_message_set_status(message, status, NULL);
    soup_message_body_truncate(soup_server_message_get_response_body(message));
    soup_server_message_set_response(message, "text/plain; charset=utf-8", SOUP_MEMORY_TAKE, line,
                                     strlen(line));
}

static void
refuse_body(SoupServerMessage *message, gsize limit)
{
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *text = g_strdup_printf("the body is over %s", size);

    soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
    if (!soup_server_message_get_status(message))
        http_refuse(message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE, text);
}

static void
on_chunk(SoupServerMessage *message, GBytes *chunk G_GNUC_UNUSED, gpointer limit)
{
    if ((gsize)soup_server_message_get_request_body(message)->length > GPOINTER_TO_SIZE(limit))
        refuse_body(message, GPOINTER_TO_SIZE(limit));
}

void
http_limit_body(SoupServerMessage *message, gsize limit)
{
    SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);

    if ((gsize)soup_message_headers_get_content_length(headers) > limit)
        refuse_body(message, limit);
    else
        g_signal_connect(message, "got-chunk", G_CALLBACK(on_chunk), GSIZE_TO_POINTER(limit));
}
