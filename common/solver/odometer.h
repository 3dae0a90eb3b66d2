/*
 * Counts through tuples whose fields are small numbers, lists, multisets or strings.
 *
 * Each field is a wheel, and the last wheel turns fastest. A wheel holds *digits*: a digit d stands
 * for the number `from` + d, or for the letter at place d of the range's letters. A list's wheel
 * goes through its lengths, and through each length in dictionary order.
 */
#pragma once

#include "model/shape.h"

struct wheel {
    enum field_kind kind;
    uint64_t *digits;
    size_t length; /* 1 for a number */
};

struct odometer {
    struct work *work;
    struct start_range range;
    struct wheel *wheels;
    size_t count;
    uint64_t largest; /* the largest digit of a number or of an item of a list */
    bool is_shell;    /* it shows only a *shell*: the tuples in which `largest` occurs */
};

/*
 * A new odometer shows the first tuple. The kinds repeat after `width` wheels. The range must not
 * be empty.
 */
struct odometer odometer_new(struct work *work, const struct start_range *range,
                             const enum field_kind *kinds, size_t width, size_t count);

void odometer_rewind(struct odometer *odometer);

/* From now on it shows the tuples whose largest digit is this one, and it starts at the first. */
void odometer_open_shell(struct odometer *odometer, uint64_t largest);

/* False past the last tuple. */
bool odometer_advance(struct odometer *odometer);

/* Shows any tuple. `random_below(state, n)` gives a number below n. */
void odometer_spin(struct odometer *odometer, uint64_t (*random_below)(void *, uint64_t),
                   void *state);

/* How many tuples there are, in all shells together; or UINT64_MAX if there are more. */
uint64_t odometer_size(const struct odometer *odometer);

/* What a wheel shows. */
struct value odometer_value(const struct odometer *odometer, struct arena *arena, size_t wheel);
