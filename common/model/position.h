/* A position: a sum of parts under one convention. Moves are judged and made here. */
#pragma once

#include "model/sizes.h"

struct position {
    enum play play;
    struct part *parts;
    size_t count;
    struct number *numbers; /* of all the parts, which point here in order */
    size_t number_count;

    /* For a position that grows. Such a position starts zeroed, and can be used again and again. */
    size_t part_capacity;
    size_t number_capacity;
};

/* The position of this one part, for as long as the part lasts. */
static inline struct position position_of(struct part *part)
{
    return (struct position){.play = part->rules->play,
                             .parts = part,
                             .count = 1,
                             .numbers = part->heaps,
                             .number_count = part->count * part->width};
}

/* Some of a part's heaps. */
static inline struct part part_slice(const struct part *part, size_t first, size_t count)
{
    return (struct part){part->rules, part->heaps + first * part->width, count, part->width};
}

/* Whether two parts of one game have the same heaps, in the same order. */
bool part_equals(struct work *work, const struct part *a, const struct part *b);

/* A lower bound on the length of one of the part's numbers, as a reply writes it. */
static inline size_t part_least_digits(const struct part *part, struct number n)
{
    return part->rules->shape->intern ? 1 : number_digits_at_least(n);
}

/* A component, and where it lies: in which part, and from which of that part's heaps. */
struct component {
    struct part heaps;
    size_t part;
    size_t first;
};

/* Visits a position's components in order: start with a zeroed one, and loop while this is true. */
static inline bool component_next(const struct position *position, struct component *component)
{
    component->first += component->heaps.count;
    for (; component->part < position->count; component->part++, component->first = 0) {
        const struct part *part = &position->parts[component->part];
        if (component->first < part->count) {
            component->heaps = part_slice(part, component->first,
                                          part->rules->shape->independent ? 1 : part->count);
            return true;
        }
    }
    return false;
}

/* Points each part at its numbers, once the parts and their counts are all there. */
void position_link(struct position *position);

/*
 * Why a move in this part is illegal, or NULL. The move's takes must be sorted by heap, and those
 * heaps must exist; all else is checked here. The heaps are counted from the part's first. If the
 * move is legal, `first` is set to the place of its component.
 */
const char *part_refuse(struct work *work, const struct part *part, struct move *move);

/* What a legal move leaves, built in `room`, which is returned. */
struct position *position_after(struct work *work, const struct position *position,
                                const struct move *move, struct position *room);

/* The same for one part, wherever the move says that the part is. */
struct position *part_after(struct work *work, const struct part *part, const struct move *move,
                            struct position *room);
