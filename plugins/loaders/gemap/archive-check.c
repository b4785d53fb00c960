/* libzip takes ZIP64 and odd names, and compares no flags. Its strict mode would not do either: it
 * refuses headers whose times differ, and local sizes beside a data descriptor. */
#include "archive.h"

#include <string.h>
#include <zip.h>

#define LOCAL_SIZE 30
#define CENTRAL_SIZE 46
#define END_SIZE 22
#define ZIP64_LOCATOR_SIZE 20
#define ZIP64_EXTRA 1
#define FLAGS_ENCRYPTED 0x2041
#define FLAG_DESCRIPTOR 8
#define UNIX_TYPE 0170000
#define UNIX_LINK 0120000

#define refuse(error, ...) mw_fail(error, MW_ERROR_INVALID_INPUT, __VA_ARGS__)
#define NO_ZIP64 "it uses ZIP64, which a .gemap may not"
#define NO_VOLUMES "it is one of several volumes; a .gemap is a single file"

const GemapLimits gemap_default_limits = {4096, 64, 512, 1000, 0, 0};
const GemapLimits gemap_http_limits = {1024, 16, 64, 100, 16, 2};

/* What a local header and a central one both hold. */
typedef struct {
    guint flags, method;
    guint32 crc, packed, size;
    gsize name_length, extra_length;
    const guint8 *name;
} Header;

typedef struct {
    const guint8 *start;
    /* Offsets of the central directory, its next header, and its end. */
    gsize directory, next, end;
    const GemapLimits *limits;
    guint64 total;
    GHashTable *names;
} Walk;

static guint
u16(const guint8 *at)
{
    return at[0] | at[1] << 8;
}

static guint32
u32(const guint8 *at)
{
    return u16(at) | (guint32)u16(at + 2) << 16;
}

static Header
read_header(const guint8 *flags, const guint8 *name)
{
    return (Header){u16(flags),      u16(flags + 2),  u32(flags + 8),  u32(flags + 12),
                    u32(flags + 16), u16(flags + 20), u16(flags + 22), name};
}

gboolean
gemap_is_archive(GBytes *bytes)
{
    return g_bytes_get_size(bytes) >= 2 && memcmp(g_bytes_get_data(bytes, NULL), "PK", 2) == 0;
}

gboolean
gemap_path_is_plain(const char *path)
{
    g_autofree char *framed = g_strconcat("/", path, "/", NULL);

    return !strstr(framed, "//") && !strstr(framed, "/./") && !strstr(framed, "/../");
}

static gboolean
uses_zip64(const Header *header)
{
    const guint8 *extra = header->name + header->name_length;

    for (gsize at = 0; at + 4 <= header->extra_length; at += 4 + u16(extra + at + 2))
        if (u16(extra + at) == ZIP64_EXTRA)
            return TRUE;
    return FALSE;
}

static gboolean
check_name(Walk *walk, const Header *header, const char *name, GError **error)
{
    if (!g_utf8_validate_len((const char *)header->name, header->name_length, NULL))
        return refuse(error, "its name is not UTF-8, or holds a NUL");
    if (g_str_has_suffix(name, "/"))
        return refuse(error, "it is a folder; a .gemap lists only files, as zip -D makes it");
    if (!gemap_path_is_plain(name) || strchr(name, '\\') ||
        (g_ascii_isalpha(name[0]) && name[1] == ':'))
        return refuse(error, "its name is not a plain relative path");
    return g_hash_table_add(walk->names, g_strdup(name)) ||
           refuse(error, "an earlier entry has this name too");
}

static gboolean
check_kind(const guint8 *record, const Header *header, const char *name, GError **error)
{
    if (uses_zip64(header) || header->packed == G_MAXUINT32 || header->size == G_MAXUINT32 ||
        u32(record + 42) == G_MAXUINT32)
        return refuse(error, NO_ZIP64);
    if (u16(record + 34))
        return refuse(error, NO_VOLUMES);
    if (header->flags & FLAGS_ENCRYPTED)
        return refuse(error, "it is encrypted");
    if ((u16(record + 40) & UNIX_TYPE) == UNIX_LINK)
        return refuse(error, "it is a symbolic link");
    if (header->method != ZIP_CM_STORE && header->method != ZIP_CM_DEFLATE)
        return refuse(error, "its compression method is %u; expected stored (0) or deflate (8)",
                      header->method);
    if (header->method != ZIP_CM_DEFLATE && g_str_has_suffix(name, ".json"))
        return refuse(error, "it is stored; a .json entry must be deflated");
    return TRUE;
}

static gboolean
check_sizes(Walk *walk, const Header *header, GError **error)
{
    const GemapLimits *limits = walk->limits;

    walk->total += header->size;
    if (header->size > limits->entry_megabytes << 20)
        return mw_fail(error, MW_ERROR_LIMIT, "it unpacks to more than %u MiB",
                       limits->entry_megabytes);
    if (walk->total > limits->total_megabytes << 20)
        return mw_fail(error, MW_ERROR_LIMIT, "with it, the archive unpacks to more than %u MiB",
                       limits->total_megabytes);
    if (header->size > (guint64)header->packed * limits->ratio)
        return mw_fail(error, MW_ERROR_LIMIT, "its compression ratio is over %u", limits->ratio);
    return TRUE;
}

static gboolean
check_local(const Walk *walk, const Header *central, gsize offset, GError **error)
{
    if (offset + LOCAL_SIZE > walk->directory || memcmp(walk->start + offset, "PK\3\4", 4) != 0)
        return refuse(error, "its local header is missing");

    Header local = read_header(walk->start + offset + 6, walk->start + offset + LOCAL_SIZE);
    const char *differs = NULL;

    if (offset + LOCAL_SIZE + local.name_length + local.extra_length + central->packed >
        walk->directory)
        return refuse(error, "its size runs past the archive's data");
    if (uses_zip64(&local))
        return refuse(error, NO_ZIP64);
    if (local.name_length != central->name_length ||
        memcmp(local.name, central->name, local.name_length) != 0)
        differs = "name";
    else if (local.flags != central->flags)
        differs = "flags";
    else if (local.method != central->method)
        differs = "method";
    else if (!(local.flags & FLAG_DESCRIPTOR) &&
             (local.crc != central->crc || local.packed != central->packed ||
              local.size != central->size))
        differs = "CRC-32 or size";
    return !differs || refuse(error, "its local and central headers differ in %s", differs);
}

static gboolean
check_entry(Walk *walk, GError **error)
{
    const guint8 *record = walk->start + walk->next;

    if (walk->next + CENTRAL_SIZE > walk->end || memcmp(record, "PK\1\2", 4) != 0)
        return refuse(error, "its ZIP directory is damaged");

    Header header = read_header(record + 8, record + CENTRAL_SIZE);

    walk->next += CENTRAL_SIZE + header.name_length + header.extra_length + u16(record + 32);
    if (walk->next > walk->end)
        return refuse(error, "its ZIP directory is damaged");

    g_autofree char *name =
        g_utf8_make_valid((const char *)header.name, (gssize)header.name_length);

    return (check_name(walk, &header, name, error) && check_kind(record, &header, name, error) &&
            check_sizes(walk, &header, error) &&
            check_local(walk, &header, u32(record + 42), error)) ||
           mw_fail_in(error, "entry \"%.200s\": ", name);
}

/* A comment may hold the signature too, so the record is the one that ends with the file. */
static gboolean
find_end(const guint8 *start, gsize length, gsize *end, GError **error)
{
    gboolean followed = FALSE;

    for (gsize after = 0; after + END_SIZE <= length && after <= G_MAXUINT16; after++) {
        *end = length - END_SIZE - after;
        if (memcmp(start + *end, "PK\5\6", 4) != 0)
            continue;
        if (u16(start + *end + 20) == after)
            return TRUE;
        followed |= u16(start + *end + 20) < after;
    }
    return refuse(error, followed ? "there are bytes after the end of the ZIP archive"
                                  : "it has no ZIP end record, so it is cut short or no archive");
}

gboolean
gemap_check_archive(GBytes *bytes, const GemapLimits *limits, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gsize length;
    Walk walk = {.start = g_bytes_get_data(bytes, &length), .limits = limits, .names = names};

    if (limits->archive_megabytes && length > limits->archive_megabytes << 20)
        return mw_fail(error, MW_ERROR_LIMIT, "larger than %u MiB", limits->archive_megabytes);
    if (!find_end(walk.start, length, &walk.end, error))
        return FALSE;

    const guint8 *end = walk.start + walk.end;
    guint count = u16(end + 10);

    walk.directory = walk.next = u32(end + 16);
    if (count == G_MAXUINT16 || walk.directory == G_MAXUINT32 ||
        (walk.end >= ZIP64_LOCATOR_SIZE && memcmp(end - ZIP64_LOCATOR_SIZE, "PK\6\7", 4) == 0))
        return refuse(error, NO_ZIP64);
    if (u16(end + 4) || u16(end + 6) || u16(end + 8) != count)
        return refuse(error, NO_VOLUMES);
    if (count > limits->entries)
        return mw_fail(error, MW_ERROR_LIMIT, "it has %u entries; the limit is %u", count,
                       limits->entries);
    if (walk.directory + u32(end + 12) != walk.end)
        return refuse(error, "its ZIP directory is damaged");
    for (guint i = 0; i < count; i++)
        if (!check_entry(&walk, error))
            return FALSE;
    return walk.next == walk.end || refuse(error, "its ZIP directory is damaged");
}
