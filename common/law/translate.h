/* Turns the linear form of a rule or a formula into automata. Proofs trust it. */
#pragma once

#include "automata/automaton.h"
#include "rule/linear.h"

/* Whether the form's guards mean what they should in this numeration. */
bool translate_suits(const struct linear_context *context, struct numeration numeration);

/* Its tracks are free variables of the guard. One that makes no difference may have none. */
const struct automaton *translate_guard(struct automata *automata, const struct guard *guard);

/* Some of a rule's moves. It accepts a state together with what one of its moves leaves. */
struct move_relation {
    const struct automaton *automaton;
    /*
     * The variables of what is left: part_count * width of them. A result that is just a field has
     * that field's variable. Result i has otherwise the variable `variable_count` + i, of the form.
     */
    const uint32_t *results;
    size_t part_count;
};

/* The moves of one piece. With `keeps_keys` its keys keep their tracks, and else only fields do. */
struct move_relation translate_piece(struct automata *automata, const struct linear_rule *rule,
                                     const struct linear_piece *piece, bool keeps_keys);

/* All the moves of a rule, without their order. */
struct move_relations {
    const struct move_relation *items;
    size_t count;
    size_t width;
    size_t free_variable; /* no relation uses this variable, or any later one */
};

/* Fails the work as unsupported if the rule may fault at some state. */
struct move_relations translate_rule(struct automata *automata, const struct linear_rule *rule);
