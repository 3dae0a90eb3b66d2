/* Answers the learner's questions about words, by searching the rule. Proofs do not trust it. */
#pragma once

#include "law/check.h"
#include "rule/values.h"

enum {
    TEACHER_MOST_TRACKS = RULE_MOST_WIDTH + 1,
    TEACHER_MOST_PLACES = 48,
};

/* A word, and the output that the law must give it. */
struct sample {
    struct word word;
    uint64_t output;
};

struct teacher {
    struct automata *automata;
    const struct rule_tree *rule;
    struct rule_game *game;
    struct law form; /* of the law that is wanted; its automaton has only tracks and letters */

    struct sample *samples;
    size_t sample_count;

    /* Private. */
    size_t sample_capacity;
    uint64_t states_sampled;
    struct arena arena;
    const struct automaton *numerals;       /* accepts the words whose tracks are all numerals */
    uint8_t (*digits)[TEACHER_MOST_TRACKS]; /* by letter */
    int64_t weights[TEACHER_MOST_PLACES];
    size_t places;
};

/* The teacher searches `game`, which must be the same rule. */
struct teacher teacher_new(struct automata *automata, const struct rule_tree *rule,
                           struct rule_game *game, enum law_kind kind, bool is_misere);

/* What the law must give a state: the number on its value track, or else its output. */
uint64_t teacher_label(struct teacher *teacher, const int64_t *state);

/* The true output of one word followed by another. It fails the work if the kind cannot hold it. */
uint64_t teacher_output(struct teacher *teacher, struct word prefix, struct word suffix);

/* Adds samples for so many more states. They are the smallest that have none. */
void teacher_add_small_states(struct teacher *teacher, size_t count);

/* Adds samples that the guess gets wrong, from around its flaw. False if there are none. */
bool teacher_explain(struct teacher *teacher, const struct automaton *guess,
                     const struct flaw *flaw);
