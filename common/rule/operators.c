/* The loops that apply an operator to whole columns. */
#include "rule/operators.h"

#include <sys/param.h>

#include "language/arithmetic.h"

#define INLINE static inline __attribute__((always_inline))

INLINE unsigned run_lanes(operator_function *one, int64_t *out, struct rule_column a,
                          struct rule_column b, size_t lanes)
{
    unsigned faults = 0;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < lanes; lane++)
        out[lane] = one(rule_column_at(a, lane), rule_column_at(b, lane), &faults);
    return faults;
}

INLINE unsigned run_selection(operator_function *one, int64_t *out, struct rule_column a,
                              struct rule_column b, struct rule_lanes lanes)
{
    unsigned faults = 0;
    for (size_t i = 0; i < lanes.count; i++) {
        const size_t lane = (size_t)lanes.selection[i];
        out[lane] = one(rule_column_at(a, lane), rule_column_at(b, lane), &faults);
    }
    return faults;
}

/* The calls are alike, but each becomes a loop that knows the form of its operands. */
INLINE unsigned run_block(operator_function *one, int64_t *out, struct rule_column a,
                          struct rule_column b, size_t lanes)
{
    const struct rule_column uniform_b = {.first = b.first};
    const struct rule_column even_a = {.first = a.first, .step = a.step};
    const struct rule_column even_b = {.first = b.first, .step = b.step};
    if (rule_column_is_uniform(b))
        return a.items ? run_lanes(one, out, a, uniform_b, lanes)
                       : run_lanes(one, out, even_a, uniform_b, lanes);
    if (!a.items)
        return b.items ? run_lanes(one, out, even_a, b, lanes)
                       : run_lanes(one, out, even_a, even_b, lanes);
    return b.items ? run_lanes(one, out, a, b, lanes) : run_lanes(one, out, a, even_b, lanes);
}

#define DEFINE_LOOPS(constant, function, trend, steps)                                             \
    static unsigned function##_block(int64_t *out, const struct rule_column *a,                    \
                                     const struct rule_column *b, struct rule_lanes lanes)         \
    {                                                                                              \
        return lanes.selection ? run_selection(function, out, *a, *b, lanes)                       \
                               : run_block(function, out, *a, *b, lanes.count);                    \
    }                                                                                              \
    static int64_t function##_fold(int64_t result, const int64_t *items, size_t count,             \
                                   unsigned *faults)                                               \
    {                                                                                              \
        for (size_t i = 0; i < count; i++)                                                         \
            result = function(result, items[i], faults);                                           \
        return result;                                                                             \
    }
RULE_OPERATORS(DEFINE_LOOPS)

#define TABLE_ROW(constant, function, trend, steps)                                                \
    {function, function##_block, function##_fold, trend, steps},
const struct rule_operator rule_operators[OP_COUNT] = {RULE_OPERATORS(TABLE_ROW)};

/*
 * Divides by multiplying with the divisor's reciprocal, rounded up. That is exact for
 * 32-bit numbers, so it says whether they all were. The divisor is not a power of 2.
 */
static bool divide_quickly(enum rule_op op, int64_t *out, struct rule_column a, uint64_t divisor,
                           size_t lanes)
{
    const uint64_t reciprocal = UINT64_MAX / divisor + 1;
    uint64_t bits = divisor;
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint64_t x = (uint64_t)rule_column_at(a, lane);
        const uint64_t quotient = (uint64_t)((__uint128_t)reciprocal * x >> 64);
        out[lane] = (int64_t)(op == OP_DIVIDE ? quotient : x - quotient * divisor);
        bits |= x;
    }
    return bits <= UINT32_MAX;
}

unsigned rule_operate(enum rule_op op, int64_t *out, const struct rule_column *a,
                      const struct rule_column *b, size_t lanes)
{
    const struct rule_lanes all = {.count = lanes};
    const int64_t divisor =
        (op == OP_DIVIDE || op == OP_MODULO) && rule_column_is_uniform(*b) ? b->first : 0;
    if (op == OP_MODULO && divisor > 0 && !a->items && (size_t)divisor < lanes) {
        /* The residues of a progression repeat. */
        modulo_block(out, a, b, (struct rule_lanes){.count = (size_t)divisor});
        for (size_t done = (size_t)divisor; done < lanes; done *= 2)
            memcpy(out + done, out, MIN(done, lanes - done) * sizeof *out);
        return 0;
    }
    if (divisor <= 0)
        return rule_operators[op].block(out, a, b, all);
    if ((divisor & (divisor - 1)) != 0)
        return divide_quickly(op, out, *a, (uint64_t)divisor, lanes)
                   ? 0
                   : rule_operators[op].block(out, a, b, all);
    const struct rule_column bits = {.first = op == OP_MODULO ? divisor - 1
                                                              : __builtin_ctzll((uint64_t)divisor)};
    return (op == OP_MODULO ? bits_and_block : shift_right_block)(out, a, &bits, all);
}

bool rule_operate_on_progressions(enum rule_op op, struct rule_column *a,
                                  const struct rule_column *b, uint64_t lanes)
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
        return false;
    }
    if (faults || !rule_progression_fits((struct rule_column){NULL, first, step}, lanes))
        return false;
    a->first = first;
    a->step = step;
    return true;
}
