/* What a law says of one state, and of the sum of several that a move leaves. Proofs trust it. */
#include "law/law.h"

#include "automata/arithmetic.h"
#include "language/tree.h"

enum {
    XOR_TABLE = 6,
};

const struct automaton *law_at(struct automata *automata, const struct law *law,
                               const uint32_t *fields, size_t value)
{
    uint32_t variables[RULE_MOST_WIDTH + 1];
    memcpy(variables, fields, law->width * sizeof *fields);
    variables[law->width] = (uint32_t)value;
    return automaton_rename(automata, &law->automaton, variables);
}

const struct automaton *law_value_is_zero(struct automata *automata, const struct law *law,
                                          size_t value)
{
    return automaton_number(automata, value, number_of(law->kind == LAW_WEIGHT_TRACK));
}

const struct automaton *law_losers(struct automata *automata, const struct law *law)
{
    if (!law_has_value_track(law))
        return automaton_select(automata, &law->automaton, OUTPUT_P);
    const struct automaton *zero = law_value_is_zero(automata, law, law->width);
    return automaton_project(automata, automaton_and(automata, zero, &law->automaton),
                             tracks_below(law->width));
}

static uint64_t add_outcomes(uint64_t a, uint64_t b)
{
    if (a == OUTPUT_P || b == OUTPUT_P)
        return a == OUTPUT_P ? b : a;
    return OUTPUT_UNKNOWN;
}

static uint64_t add_small_values(uint64_t a, uint64_t b)
{
    return UINT64_C(1) << (__builtin_ctzll(a) ^ __builtin_ctzll(b));
}

/* Two equal states are P together, whatever each is alone: the second player copies each move. */
static const struct automaton *with_mirror(struct automata *automata, const struct automaton *sum,
                                           const uint32_t *variables, size_t width)
{
    const struct automaton *equal = automaton_constant(automata, tracks_below(0), OUTPUT_P);
    for (size_t i = 0; i < width; i++)
        equal = automaton_and(automata, equal,
                              automaton_equal(automata, variables[i], variables[width + i]));
    return automaton_or(automata, equal, automaton_minus(automata, sum, equal));
}

static const struct automaton *sum_on_track(struct automata *automata, const struct law *law,
                                            const uint32_t *variables, size_t count, size_t value)
{
    if (count == 1)
        return law_at(automata, law, variables, value);
    if (law->kind != LAW_VALUE_TRACK || !numeration_equals(law->numeration, NUMERATION_BASE(2)))
        work_fail(automata->work, ERROR_UNSUPPORTED, "only values in base 2 can be added");

    /* The sum of all but the last state moves from the value's track to the next one. */
    const struct automaton *sum = sum_on_track(automata, law, variables, count - 1, value);
    const struct digit_test is_xor = {DIGITS_BITWISE, value + 1, value + 2, value, XOR_TABLE, 0};
    sum = automaton_and(automata, automaton_replace(automata, sum, value, value + 1),
                        automaton_of_digits(automata, is_xor));
    const uint32_t *last = variables + (count - 1) * law->width;
    sum = automaton_and(automata, sum, law_at(automata, law, last, value + 2));
    return automaton_project(automata, sum,
                             tracks_without(tracks_without(sum->tracks, value + 1), value + 2));
}

const struct automaton *law_of_sum(struct automata *automata, const struct law *law,
                                   const uint32_t *variables, size_t count, size_t value)
{
    if (law_has_value_track(law))
        return count == 0 ? law_value_is_zero(automata, law, value)
                          : sum_on_track(automata, law, variables, count, value);
    if (count == 0)
        return automaton_constant(automata, tracks_below(0), law->is_misere ? OUTPUT_N : OUTPUT_P);
    if (count > 1 && law->is_misere)
        return automaton_constant(automata, tracks_below(0), OUTPUT_UNKNOWN);

    const bool is_outcomes = law->kind == LAW_OUTCOMES;
    const struct automaton *sum = law_at(automata, law, variables, value);
    for (size_t i = 1; i < count; i++)
        sum = automaton_combine(automata, sum,
                                law_at(automata, law, variables + i * law->width, value),
                                is_outcomes ? add_outcomes : add_small_values);
    return is_outcomes && count == 2 ? with_mirror(automata, sum, variables, law->width) : sum;
}
