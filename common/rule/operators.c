/*
 * The loops that apply an operator to whole columns.
 *
 * A cheap operator first computes all the lanes, live or not, with SIMD instructions. Those cannot
 * branch, and lack 64-bit products and quotients. So that loop is right only for usual operands,
 * and reports a *doubt* about any others. The live lanes are then computed exactly, one at a time.
 */
#include "rule/operators.h"

#include "language/arithmetic.h"

enum {
    MOST_CHEAP_STEPS = 4,
    SIMD_GAIN = 5,   /* so many lanes cost what one does alone */
    EXACT_BITS = 52, /* of the signed numbers that are divided as doubles */
};

/* Adding this to a double rounds it to an integer, which then stands in its low bits. */
#define ROUNDER 0x1.8p52

INLINE double to_double(uint64_t integer)
{
    const union {
        uint64_t bits;
        double real;
    } rounder = {.real = ROUNDER}, sum = {rounder.bits + integer};
    return sum.real - ROUNDER;
}

INLINE uint64_t to_nearest_integer(double real)
{
    const union {
        double real;
        uint64_t bits;
    } rounder = {ROUNDER}, sum = {real + ROUNDER};
    return sum.bits - rounder.bits;
}

/* Not 0 unless the number, as a signed one, fits in so many bits. */
INLINE uint64_t excess(uint64_t number, int bits)
{
    return (number + (UINT64_C(1) << (bits - 1))) >> bits;
}

/* The rounded quotient is within one of the truth, and the remainder's sign tells the rest. */
INLINE uint64_t divide_as_doubles(enum rule_op op, uint64_t a, uint64_t b, uint64_t *doubt)
{
    *doubt |= excess(a, EXACT_BITS) | (b - 1) >> (EXACT_BITS - 2);
    const uint64_t near = to_nearest_integer(to_double(a) * (1 / to_double(b)));
    const uint64_t rest = to_nearest_integer(to_double(a) - to_double(near) * to_double(b));
    const uint64_t is_over = rest >> 63;
    return op == OP_DIVIDE ? near - is_over : rest + (b & -is_over);
}

/* The operator without a branch, in arithmetic that wraps. */
INLINE uint64_t guess(enum rule_op op, operator_function *exact, uint64_t a, uint64_t b,
                      uint64_t *doubt)
{
    switch (op) {
    case OP_ADD:
        *doubt |= (((a + b) ^ a) & ((a + b) ^ b)) >> 63;
        return a + b;
    case OP_SUBTRACT:
        *doubt |= (((a - b) ^ a) & (a ^ b)) >> 63;
        return a - b;
    case OP_MULTIPLY:
        *doubt |= excess(a, 32) | excess(b, 32);
        return a * b;
    case OP_DIVIDE:
    case OP_MODULO:
        return divide_as_doubles(op, a, b, doubt);
    case OP_SHIFT_LEFT:
        *doubt |= b >> 6 | a >> (63 - b % 64);
        return a << b % 64;
    case OP_SHIFT_RIGHT:
        *doubt |= b >> 6 | a >> 63;
        return a >> b % 64;
    case OP_ABS:
        *doubt |= (a & -a) >> 63;
        return magnitude((int64_t)a);
    default: /* the other cheap ones cannot fail */
        return (uint64_t)exact((int64_t)a, (int64_t)b, NULL);
    }
}

INLINE bool guess_lanes(enum rule_op op, operator_function *exact, int64_t *restrict out,
                        struct rule_column a, struct rule_column b, size_t lanes)
{
    uint64_t doubts = 0;
    for (size_t lane = 0; lane < lanes; lane++)
        out[lane] = (int64_t)guess(op, exact, (uint64_t)rule_column_at(a, lane),
                                   (uint64_t)rule_column_at(b, lane), &doubts);
    return doubts == 0;
}

/* The calls in these two are alike, but each becomes a loop that knows the form of its operands. */
INLINE bool guess_with(enum rule_op op, operator_function *exact, int64_t *out,
                       struct rule_column a, const struct rule_column *b, size_t lanes)
{
    if (b->items)
        return guess_lanes(op, exact, out, a, *b, lanes);
    return b->step ? guess_lanes(op, exact, out, a, rule_even(*b), lanes)
                   : guess_lanes(op, exact, out, a, (struct rule_column){.first = b->first}, lanes);
}

INLINE bool guess_columns(enum rule_op op, operator_function *exact, int64_t *out,
                          const struct rule_column *a, const struct rule_column *b, size_t lanes)
{
    if (a->items)
        return guess_with(op, exact, out, *a, b, lanes);
    return a->step ? guess_with(op, exact, out, rule_even(*a), b, lanes)
                   : guess_with(op, exact, out, (struct rule_column){.first = a->first}, b, lanes);
}

INLINE unsigned operate_exactly(operator_function *exact, int64_t *out, struct rule_column a,
                                struct rule_column b, const struct rule_mask *mask)
{
    unsigned faults = 0;
    for (struct rule_cursor at = rule_live(mask); rule_advance(&at);)
        out[at.lane] = exact(rule_column_at(a, at.lane), rule_column_at(b, at.lane), &faults);
    return faults;
}

#define DEFINE_LOOPS(op, function, steps)                                                          \
    SIMD static bool function##_in_all(int64_t *out, const struct rule_column *a,                  \
                                       const struct rule_column *b, size_t lanes)                  \
    {                                                                                              \
        return (steps) <= MOST_CHEAP_STEPS && guess_columns(op, function, out, a, b, lanes);       \
    }                                                                                              \
    static unsigned function##_in_live(int64_t *out, const struct rule_column *a,                  \
                                       const struct rule_column *b, const struct rule_mask *mask)  \
    {                                                                                              \
        return operate_exactly(function, out, *a, *b, mask);                                       \
    }                                                                                              \
    static int64_t function##_fold(int64_t result, const int64_t *items, size_t count,             \
                                   unsigned *faults)                                               \
    {                                                                                              \
        for (size_t i = 0; i < count; i++)                                                         \
            result = function(result, items[i], faults);                                           \
        return result;                                                                             \
    }
RULE_OPERATORS(DEFINE_LOOPS)

#define TABLE_ROW(op, function, steps)                                                             \
    {function, function##_fold, steps, function##_in_all, function##_in_live},
const struct rule_operator rule_operators[OP_COUNT] = {RULE_OPERATORS(TABLE_ROW)};

/* The residues of a progression repeat, and so do its common divisors with a number. */
static OUT_OF_LINE bool repeat_period(struct work *work, enum rule_op op, int64_t *out,
                                      const struct rule_column *a, const struct rule_column *b,
                                      size_t lanes)
{
    if (a->items || !rule_column_is_uniform(*b) || b->first <= 0 || (size_t)b->first >= lanes / 4)
        return false;
    struct rule_mask period;
    rule_mask_fill(&period, (size_t)b->first);
    work_charge(work, lanes / SIMD_GAIN);
    rule_operate(work, op, out, a, b, &period); /* a positive b causes no fault */
    for (size_t done = period.lanes; done < lanes; done *= 2)
        memcpy(out + done, out, MIN(done, lanes - done) * sizeof *out);
    return true;
}

static bool operate_in_all_lanes(struct work *work, enum rule_op op, int64_t *out,
                                 const struct rule_column *a, const struct rule_column *b,
                                 size_t lanes)
{
    static const struct rule_column one = {.first = 1};
    if (op == OP_POWER && rule_column_is_uniform(*a) && a->first == 2) {
        op = OP_SHIFT_LEFT;
        a = &one;
    } else if (op == OP_POWER && rule_column_is_uniform(*b) && b->first == 2) {
        op = OP_MULTIPLY;
        b = a;
    } else if ((op == OP_MODULO || op == OP_GCD) && repeat_period(work, op, out, a, b, lanes)) {
        return true;
    }
    work_charge(work, lanes * MIN(rule_operators[op].steps, MOST_CHEAP_STEPS) / SIMD_GAIN);
    return rule_operators[op].in_all_lanes(out, a, b, lanes);
}

static OUT_OF_LINE bool operate_in_live_lanes(struct work *work, enum rule_op op, int64_t *out,
                                              const struct rule_column *a,
                                              const struct rule_column *b,
                                              const struct rule_mask *mask)
{
    work_charge(work, mask->live * rule_operators[op].steps + mask->lanes / SIMD_GAIN);
    memset(out, 0, mask->lanes * sizeof *out); /* old junk would raise doubts in later operators */
    return rule_operators[op].in_live_lanes(out, a, b, mask) == 0;
}

bool rule_operate(struct work *work, enum rule_op op, int64_t *out, const struct rule_column *a,
                  const struct rule_column *b, const struct rule_mask *mask)
{
    return (3 * SIMD_GAIN * mask->live > mask->lanes &&
            operate_in_all_lanes(work, op, out, a, b, mask->lanes)) ||
           operate_in_live_lanes(work, op, out, a, b, mask);
}

/* Whether equal results in the first lane and in the last mean the same result in all. */
static bool ends_decide(enum rule_op op, struct rule_column a, struct rule_column b, uint64_t lanes)
{
    const int64_t last_a = rule_column_at(a, lanes - 1);
    const int64_t last_b = rule_column_at(b, lanes - 1);
    if (op < OP_EQUAL || (a.step == 0 && b.step == 0))
        return true;
    if (op == OP_EQUAL || op == OP_UNEQUAL)
        return a.first < b.first ? last_a < last_b : a.first > b.first && last_a > last_b;
    return b.step == 0 && (op == OP_DIVIDE || op == OP_SHIFT_RIGHT || op == OP_ISQRT);
}

static bool operate_on_ends(enum rule_op op, struct rule_column *result,
                            const struct rule_column *a, const struct rule_column *b,
                            uint64_t lanes)
{
    operator_function *const one = rule_operators[op].one;
    unsigned faults = 0;
    if (!ends_decide(op, *a, *b, lanes))
        return false;
    const int64_t first = one(a->first, b->first, &faults);
    const int64_t last = one(rule_column_at(*a, lanes - 1), rule_column_at(*b, lanes - 1), &faults);
    if (faults || first != last)
        return false;
    *result = (struct rule_column){.first = first};
    return true;
}

bool rule_operate_on_progressions(enum rule_op op, struct rule_column *result,
                                  const struct rule_column *a, const struct rule_column *b,
                                  uint64_t lanes)
{
    unsigned faults = 0;
    int64_t first = 0;
    int64_t step = 0;
    if (op == OP_ADD) {
        first = add(a->first, b->first, &faults);
        step = add(a->step, b->step, &faults);
    } else if (op == OP_SUBTRACT) {
        first = subtract(a->first, b->first, &faults);
        step = subtract(a->step, b->step, &faults);
    } else if (op == OP_MULTIPLY && (a->step == 0 || b->step == 0)) {
        first = multiply(a->first, b->first, &faults);
        step = multiply(a->step, b->first, &faults) + multiply(a->first, b->step, &faults);
    } else {
        return operate_on_ends(op, result, a, b, lanes);
    }
    if (faults || !rule_progression_fits((struct rule_column){NULL, first, step}, lanes))
        return false;
    *result = (struct rule_column){NULL, first, step};
    return true;
}
