/* Applies the words that describe a room or the map. */
#include "bind.h"

void
bind_map_token(Binder *binder, Phrase *phrase, Token *token)
{
    binder->failed = binder->failed || !reading_take(binder->reading, phrase, token, binder->error);
}

void
bind_trait(Binder *binder, Phrase *phrase, Token *token, Group *room)
{
    Reading *reading = binder->reading;
    const char *feature = token_feature(token);
    gboolean ruled_out = (token->class == W_LACKING) != (phrase->negation != NULL);

    if (!feature || (token->class == W_LACKING && phrase->negation))
        return;

    Constraint *constraint =
        constraint_new(reading, phrase, feature, ruled_out ? NULL : token->amount, 0);

    constraint->room = room;
    constraint->lenient = binder->lenient;
    token->used = TRUE;
}

static void
contradict(Binder *binder, const Phrase *one, const Phrase *other)
{
    binder->failed = binder->failed ||
                     !reading_contradict(phrase_words(binder->reading, one),
                                         phrase_words(binder->reading, other), "", binder->error);
}

void
place_room(Binder *binder, Group *room, Phrase *phrase, Token *token)
{
    const char *label = group_label(binder->reading, room);

    if (room == binder->reading->every || room->existing)
        return;
    if (token->class == W_ON_LEVEL) {
        if (room->level && room->level != token->low)
            contradict(binder, phrase, room->phrase);
        room->level = MIN(token->low, G_MAXINT);
        phrase_means(phrase, token, "the level of %s", label);
        room->particular = room->particular || room->level != EACH_LEVEL;
        return;
    }
    room->particular = TRUE;
    if (token->class == W_SIDE) {
        if (room->side && room->side != token->value)
            contradict(binder, phrase, room->phrase);
        room->side = token->value;
        phrase_means(phrase, token, "%s in the %s", label, token->value);
    } else if (token->class == W_FAR) {
        room->farthest = TRUE;
        phrase_means(phrase, token, "%s farthest from the entrance", label);
    } else {
        room->entrance = TRUE;
        phrase_means(phrase, token, "%s as the entrance", label);
    }
}

void
bind_description(Binder *binder, Phrase *phrase, Group *room)
{
    for (Token *token = phrase->first; token < phrase->end; token++) {
        if (token->class == W_TRAIT || token->class == W_LACKING) {
            bind_trait(binder, phrase, token, room);
        } else if (phrase->negation) {
            continue;
        } else if (token->class == W_MOOD) {
            g_ptr_array_add(binder->reading->moods,
                            g_memdup2(&(Mood){token, phrase, room}, sizeof(Mood)));
        } else if (room && (token->class == W_SIZE || token->class == W_SIDES)) {
            room->size = token;
            phrase_means(phrase, token, "the size of %s", group_label(binder->reading, room));
        } else if (room && token->class == W_EMPTY) {
            room->empty = TRUE;
            phrase_means(phrase, token, "unfurnished");
        } else if (room && (ONE(token->class) & POSITIONS)) {
            place_room(binder, room, phrase, token);
        } else {
            bind_map_token(binder, phrase, token);
        }
    }
}
