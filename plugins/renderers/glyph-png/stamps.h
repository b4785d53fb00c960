/* The picture of each tile, drawn once. */
#pragma once

#include <mapwright/plugin.h>

typedef struct {
    /* In pixels. */
    int side;
    /* Black comes first. */
    MwColorTable *colors;
    /* For each palette entry, a square of indexes into `colors`. Entries that look alike share. */
    guint8 **squares;
    GHashTable *by_look;
} Stamps;

/* Returns new stamps for the tiles of a flattened map, at `scale` pixels to a cell. */
Stamps *stamps_new(MwJob *job, const MwMap *flat, const MwTheme *theme, double scale);
void stamps_free(Stamps *stamps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stamps, stamps_free)
