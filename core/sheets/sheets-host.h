/* What the work on sheets asks of whoever runs it. */
#pragma once

#include <mapwright/image.h>

typedef struct {
    gpointer user;
    void (*warn)(gpointer user, const char *text);
    void (*progress)(gpointer user, double fraction, const char *stage);
    /* Returns whether there is a file to read at `path`. */
    gboolean (*finds)(gpointer user, const char *path);
    /* Gives an image its pixels, from its bytes or else its path. */
    gboolean (*decode)(gpointer user, MwImage *image, GError **error);
} SheetsHost;
