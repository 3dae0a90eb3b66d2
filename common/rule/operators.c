/* The loops that apply an operator to whole columns. */
#include "rule/operators.h"

#include <sys/param.h>

#include "language/arithmetic.h"

static inline __attribute__((always_inline)) unsigned run_lanes(operator_function *one,
                                                                int64_t *out, struct rule_column a,
                                                                struct rule_column b, size_t lanes)
{
    unsigned faults = 0;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < lanes; lane++)
        out[lane] = one(rule_column_at(a, lane), rule_column_at(b, lane), &faults);
    return faults;
}

/* The calls are alike, but each becomes a loop that knows the form of its operands. */
static inline __attribute__((always_inline)) unsigned run_block(operator_function *one,
                                                                int64_t *out, struct rule_column a,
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

#define DEFINE_BLOCK(constant, function, trend, steps)                                             \
    static unsigned function##_block(int64_t *out, struct rule_column a, struct rule_column b,     \
                                     size_t lanes)                                                 \
    {                                                                                              \
        return run_block(function, out, a, b, lanes);                                              \
    }
RULE_OPERATORS(DEFINE_BLOCK)

#define TABLE_ROW(constant, function, trend, steps) {function, function##_block, trend, steps},
const struct rule_operator rule_operators[OP_COUNT] = {RULE_OPERATORS(TABLE_ROW)};

unsigned rule_operate(enum rule_op op, int64_t *out, struct rule_column a, struct rule_column b,
                      size_t lanes)
{
    const int64_t divisor =
        (op == OP_DIVIDE || op == OP_MODULO) && rule_column_is_uniform(b) ? b.first : 0;
    if (op == OP_MODULO && divisor > 0 && !a.items && (size_t)divisor < lanes) {
        /* The residues of a progression repeat. */
        modulo_block(out, a, b, (size_t)divisor);
        for (size_t done = (size_t)divisor; done < lanes; done *= 2)
            memcpy(out + done, out, MIN(done, lanes - done) * sizeof *out);
        return 0;
    }
    if (divisor > 0 && (divisor & (divisor - 1)) == 0) {
        b.first = op == OP_MODULO ? divisor - 1 : __builtin_ctzll((uint64_t)divisor);
        op = op == OP_MODULO ? OP_AND : OP_SHIFT_RIGHT;
    }
    return rule_operators[op].block(out, a, b, lanes);
}
