/* What becomes of a job's maps when they are written for players. */
#pragma once

#include "campaign/exchange/player-maps.h"

/* Starts as all zeroes. */
typedef struct {
    /* The hidden layers that mark walls, which have been taken out of the players' maps. */
    GPtrArray *hidden;
    /* By each of those maps, a GPtrArray of its layers as they were before. */
    GHashTable *layers;
    /* The latest answer of players_map_for_table(): one or the other. */
    MwMap *made, borrowed;
} Players;

void players_clear(Players *players);

/* Each replaces the context's maps by those for players. In the second they are those of the nodes
 * with `ids`, and `view` is of `campaign`. */
gboolean players_take_maps(Players *players, MwRequestContext *context, GError **error);
gboolean players_take_nodes(Players *players, MwRequestContext *context, MwCampaign *campaign,
                            MwView *view, JsonArray *ids, GError **error);

/* The `for_table` of MwOutputs, whose `user` is a Players. */
const MwMap *players_map_for_table(MwRequestContext *context, const MwMap *map, gpointer user,
                                   GError **error);

/* An MwSecretFinder. */
MwGrid *players_find_secrets(const MwMap *map, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Players, players_clear)

/* player-names.c */

/* Gives the context's maps and their sites names that tell no more than their titles, and drops
 * the links that lead to neither. The first map may keep its own name. */
void players_rename(MwRequestContext *context, gboolean keep_first);
