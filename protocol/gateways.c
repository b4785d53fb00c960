#include "gateways.h"

#include <mapwright/error.h>

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_ADDRESS_BYTES 512

/* Another user who could write there could have invitations sent to a server of their own. */
static gboolean
is_private_folder(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

/* Returns the new address in a record, or NULL. Removes the record of a gateway that has ended. */
static char *
read_record(const char *path)
{
    char text[MAX_ADDRESS_BYTES];
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

    if (fd < 0)
        return NULL;

    /* A gateway locks its record before it writes, so an empty one may be on its way. */
    gssize length = read(fd, text, sizeof text);
    gboolean ended = length > 0 && flock(fd, LOCK_SH | LOCK_NB) == 0;

    if (ended)
        unlink(path);
    close(fd);
    return length > 0 && !ended ? g_strndup(text, length) : NULL;
}

static int
compare_addresses(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv
gateways_list(const char *socket_path)
{
    g_autofree char *folder = g_strconcat(socket_path, ".web", NULL);
    g_autoptr(GDir) records = is_private_folder(folder) ? g_dir_open(folder, 0, NULL) : NULL;
    GPtrArray *addresses = g_ptr_array_new();

    for (const char *name; records && (name = g_dir_read_name(records));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        char *address = read_record(path);

        if (address)
            g_ptr_array_add(addresses, address);
    }
    g_ptr_array_sort(addresses, compare_addresses);
    g_ptr_array_add(addresses, NULL);
    return (GStrv)g_ptr_array_free(addresses, FALSE);
}

gboolean
gateways_add(const char *socket_path, const char *address, GError **error)
{
    g_autofree char *folder = g_strconcat(socket_path, ".web", NULL);
    g_autofree char *path = g_build_filename(folder, "XXXXXX", NULL);

    if (mkdir(folder, 0700) < 0 && errno != EEXIST)
        return mw_fail_errno(error, folder);
    if (!is_private_folder(folder))
        return mw_fail(error, MW_ERROR_FORBIDDEN, "%s is not a folder of this user's alone",
                       folder);
    /* Clears away those that have ended. */
    g_strfreev(gateways_list(socket_path));

    /* It stays open, to hold the lock. */
    int fd = g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, 0600);

    if (fd >= 0 && flock(fd, LOCK_EX) == 0 && write(fd, address, strlen(address)) > 0)
        return TRUE;
    mw_error_set_errno(error, path);
    if (fd >= 0)
        close(fd);
    return FALSE;
}
