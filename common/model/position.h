/* A position: a sum of parts under one convention, and what a move makes of it. */
#pragma once

#include "model/game.h"

struct term {
    struct part part;
    struct span name; /* the game, as the request spelled it */
};

struct position {
    enum play play;
    struct term *terms;
    size_t count;
    struct number *heaps; /* of all the terms, whose parts point here in order */
    size_t heap_count;
};

/* A move in a position. The heaps of its takes count from heap `first` of the term. */
struct turn {
    size_t term;
    size_t first;
    struct move move;
};

/* A part that falls into no smaller games, and where it lies. */
struct component {
    struct part part;
    size_t term;
    size_t first;
};

/* Visits a position's components in order: start with a zeroed one, and loop while this is true. */
static inline bool component_next(const struct position *position, struct component *component)
{
    if (component->part.rules) {
        component->first += component->part.count;
        if (component->first == position->terms[component->term].part.count) {
            component->term++;
            component->first = 0;
        }
    }
    if (component->term == position->count)
        return false;
    component->part = position->terms[component->term].part;
    if (component->part.rules->game->shape == SHAPE_HEAPS) {
        component->part.heaps += component->first;
        component->part.count = 1;
    }
    return true;
}

/* The turn for a move of one heap, which is numbered among all the position's heaps. */
struct turn position_place(const struct position *position, size_t heap);

/* Points each term at its heaps, once the terms and their counts are all there. */
void position_link(struct position *position);

/* Makes a legal move. `after->heaps` has room for one more heap than the part. */
void part_after(struct work *work, const struct part *part, size_t first, const struct move *move,
                struct part *after);

/* Room for any position that is one move from this one. */
struct position position_room(struct work *work, const struct position *position);
void position_after(struct work *work, const struct position *position, const struct turn *turn,
                    struct position *room);
