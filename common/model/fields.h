/*
 * A state as expressions see it: named fields, each a number, a list or a string.
 *
 * A state is a component: one heap of nim or of a rule, both piles of wythoff, or all the heaps of
 * moore, which are its one list. Claims and filters reach every game's states through this file.
 */
#pragma once

#include "model/shape.h"
#include "number/reply.h"

/* Gives the fields' names and kinds, and returns their count. No `fallback` is set. */
size_t shape_fields(const struct shape *shape, struct field fields[RULE_MOST_WIDTH]);

/* The fields of a component; or of a rule's start, which lacks those that have defaults. */
void fields_of_state(struct arena *arena, const struct part *state, struct value *fields);

/*
 * The component that has these first `given` fields, at least those of a start, and the defaults
 * of the rest. No number may be negative. Its heaps lie in the arena.
 */
struct part state_of_fields(struct arena *arena, const struct rules *rules,
                            const struct value *fields, size_t given);

/* These write into the reply: 7, [3,1,2] or "abca"; and a heap's fields, joined by `/`. */
void field_write(struct work *work, const struct rules *rules, size_t field, struct number number,
                 enum detail detail);
void heap_write(struct work *work, const struct rules *rules, const struct number *heap,
                size_t width, enum detail detail);

/* The abbreviated heap, as a string. */
const char *heap_brief(struct work *work, const struct rules *rules, const struct number *heap,
                       size_t width);

/* One field of a rule's heap, in each direction. A multiset is sorted on its way in. */
struct value field_value(struct arena *arena, const struct rules *rules, size_t field,
                         struct number number);
struct number field_number(struct arena *arena, const struct rules *rules, size_t field,
                           struct value value);
