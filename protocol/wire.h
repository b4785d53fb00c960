/* What both ends of a socket share: lines, messages and addresses. Not installed. */
#pragma once

#include <mapwright/error.h>
#include <mapwright/json.h>

#include <sys/un.h>

#define MW_MAX_LINE_MEGABYTES 64

/* lines.c: cuts a stream of bytes into lines. Starts as all zeroes. */

typedef struct {
    char *bytes;
    gsize capacity, length;
    /* Where the next line starts, and up to where it is known not to end. */
    gsize start, searched;
    /* Within a line that was too long. */
    gboolean skipping;
    gboolean ended;
} MwLines;

typedef enum {
    MW_LINE_NONE,
    MW_LINE_READY,
    MW_LINE_TOO_LONG,
} MwLineState;

/* Reads from `fd` once. Sets `ended` at the end of the stream or on a fault. */
void mw_lines_fill(MwLines *lines, int fd);

/* Says what mw_lines_take() would give. */
MwLineState mw_lines_peek(MwLines *lines);

/* Takes the next line, which is valid until the next call on `lines`. */
MwLineState mw_lines_take(MwLines *lines, const char **line, gsize *length);

void mw_lines_clear(MwLines *lines);

/* message.c: each returns a new message, and takes its own references. */

/* With no `id` it is a notification. `params` may be NULL. */
JsonObject *mw_message_request(JsonNode *id, const char *method, JsonObject *params);
JsonObject *mw_message_result(JsonNode *id, JsonObject *result);
/* `id` and `plugin` may be NULL. */
JsonObject *mw_message_error(JsonNode *id, const GError *error, const char *plugin);

/* Returns a new reference to the result of a reply, or NULL with the error that it carries. */
JsonObject *mw_message_open_reply(JsonObject *reply, GError **error);

/* Blocking: sends one message, and returns the next as a new object or NULL. */
gboolean mw_message_send(int fd, JsonObject *message, GError **error);
JsonObject *mw_message_receive(int fd, MwLines *lines, GError **error);

/* socket.c */

gboolean mw_socket_address(const char *path, struct sockaddr_un *address, GError **error);

/* Returns a connected descriptor, or -1; with MW_ERROR_UNAVAILABLE if nothing listens there. */
int mw_socket_connect(const char *path, GError **error);

/* Returns the new path of another of Mapwright's programs: beside this one if it is installed, and
 * else in that `folder` of the build. */
char *mw_program_path(const char *name, const char *folder);

/* Returns whether the process at the other end belongs to this user. */
gboolean mw_socket_peer_is_us(int fd);
