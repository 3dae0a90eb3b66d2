/*
 * Sparse space: a division of values into common and rare, such that two common pieces always make
 * a rare value. Any such division gives exact tables; one with few rare heaps gives fast ones.
 */
#pragma once

#include "games/octal/split_values.h"

struct sparse_space {
    unsigned mask;       /* a value is common if it has an odd number of these bits; 0: none is */
    unsigned alternates; /* 1 if that is reversed at every other heap, ... */
    unsigned take;       /* ... namely those an odd distance from this take of every split */
};

static inline bool sparse_is_common(struct sparse_space space, size_t heap, unsigned value)
{
    return ((unsigned)__builtin_parity(value & space.mask) ^
            (space.alternates & (unsigned)(heap ^ space.take))) != 0;
}

/*
 * Within its class a value is known without the mask's lowest bit. What is left is its code, which
 * rises with the value, and the code of an xor is the xor of the codes.
 */
static inline unsigned sparse_code(struct sparse_space space, unsigned value)
{
    const unsigned below = (space.mask & -space.mask) - 1;
    return (value & below) | (value >> 1 & ~below);
}

static inline unsigned sparse_value(struct sparse_space space, size_t heap, bool common,
                                    unsigned code)
{
    const unsigned dropped = space.mask & -space.mask;
    const unsigned value = (code & (dropped - 1)) | (code & -dropped) << 1;
    return sparse_is_common(space, heap, value) == common ? value : value | dropped;
}

/*
 * The division with the fewest rare heaps among the first `length`, or the one with no common value
 * if even that has too many. Every value is less than `ceiling`, a power of two.
 */
struct sparse_space sparse_space_choose(struct work *work, const struct split_rule *rule,
                                        const uint16_t *values, size_t length, size_t ceiling);
