/* BLAKE3's plain hash, which names the chunks of version 3. Debian has no library for it. */
#pragma once

#include <glib.h>

#define BLAKE3_HEX_SIZE 65

/* Stores the 256-bit hash as lower-case hex digits, with a NUL after them. */
void blake3_hex(const guint8 *input, gsize length, char hex[BLAKE3_HEX_SIZE]);
