/* The ledger is one file in the data directory, so outputs hold no marks and their folders no
 * strangers. An entry is the hash of a file's bytes, its real path, and a NUL. Whatever goes wrong
 * with the ledger errs on the safe side: a file that it does not know is not replaced. */
#include "host.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#define LEDGER_NAME "outputs.ledger"
#define HASH_DIGITS 16
/* Above this, it is pruned each time that it has doubled. */
#define SMALL_LEDGER_BYTES (256 << 10)

void
mw_ledger_add_entry(GString *entries, const char *place, GBytes *contents)
{
    guint64 hash = XXH3_64bits(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));

    g_string_append_printf(entries, "%0*" G_GINT64_MODIFIER "x%s", HASH_DIGITS, hash, place);
    g_string_append_c(entries, '\0');
}

static GBytes *
read_ledger(void)
{
    g_autofree char *path = mw_data_folder(LEDGER_NAME);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);

    return file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
}

/* Keeps the last entry of each file that still exists. The file is replaced, not rewritten, since
 * other workers may have it mapped. */
static void
prune(const char *path)
{
    g_autoptr(GBytes) ledger = read_ledger();
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) kept = g_string_new(NULL);
    gsize size;
    const char *entry = g_bytes_get_data(ledger, &size);
    const char *end = size ? entry + size : entry;

    for (const char *last; entry < end && (last = memchr(entry, 0, end - entry)); entry = last + 1)
        if (last - entry > HASH_DIGITS)
            g_hash_table_insert(latest, (gpointer)(entry + HASH_DIGITS), (gpointer)entry);

    g_autoptr(GList) entries = g_hash_table_get_values(latest);

    for (GList *each = entries; each; each = each->next)
        if (access((const char *)each->data + HASH_DIGITS, F_OK) == 0)
            g_string_append_c(g_string_append(kept, each->data), '\0');
    g_file_set_contents_full(path, kept->str, (gssize)kept->len, G_FILE_SET_CONTENTS_CONSISTENT,
                             0600, NULL);
}

void
mw_ledger_append(const GString *entries)
{
    g_autofree char *path = mw_data_folder(LEDGER_NAME);
    g_autofree char *folder = g_path_get_dirname(path);

    if (entries->len == 0 || g_mkdir_with_parents(folder, 0700) < 0)
        return;

    /* The lock is on the folder, because pruning replaces the file. */
    int lock = open(folder, O_RDONLY | O_CLOEXEC);

    if (lock < 0)
        return;
    flock(lock, LOCK_EX);

    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);

    if (fd >= 0) {
        gsize before = lseek(fd, 0, SEEK_END);
        gsize after = write(fd, entries->str, entries->len) > 0 ? before + entries->len : before;

        close(fd);
        if (after > SMALL_LEDGER_BYTES && g_bit_storage(after) > g_bit_storage(before))
            prune(path);
    }
    close(lock);
}

gboolean
mw_context_wrote(MwRequestContext *context, const char *place)
{
    g_autoptr(GBytes) contents = mw_context_peek(context, place);
    g_autoptr(GString) entry = g_string_new(NULL);

    if (!contents)
        return FALSE;
    if (!context->ledger)
        context->ledger = read_ledger();
    mw_ledger_add_entry(entry, place, contents);
    return g_bytes_get_size(context->ledger) &&
           memmem(g_bytes_get_data(context->ledger, NULL), g_bytes_get_size(context->ledger),
                  entry->str, entry->len);
}
