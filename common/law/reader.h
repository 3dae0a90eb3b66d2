/* Answers from a proved law: outcomes, values, moves, and whole ranges of starts. */
#pragma once

#include "language/tree.h"
#include "law/law.h"
#include "law/solutions.h"
#include "math/histogram.h"
#include "model/game.h"
#include "rule/linear.h"
#include "tables/table.h"

/* What one request keeps while it reads the laws of one rule. Only `work` and `text` are set. */
struct law_reader {
    struct work *work;
    struct span text; /* of the rule, which names its tables */

    /* Private. */
    const struct rule_tree *tree;
    struct path_finder *finder;
    struct digits fields[RULE_MOST_WIDTH];
    struct written_number *written; /* by field: the latest long number, to convert it only once */
    struct digits value;
    const struct option_sets *option_sets[2]; /* with no law, and with `options_law` */
    const struct law *options_law;
    struct option_walk *idle_walks;
};

/* In reader.c. A `heap` is the numbers of a state. */

const struct rule_tree *reader_tree(struct law_reader *reader);
struct path_finder *reader_finder(struct law_reader *reader);

/*
 * A place to make automata, in the law's numeration, or with no law in one that suits the linear
 * form. It fails as unsupported if the form is refused, or has a hazard.
 */
struct automata *reader_automata(struct law_reader *reader, const struct law *law,
                                 const struct linear_context *context);

void reader_write_heap(struct law_reader *reader, struct numeration numeration,
                       const struct number *heap, size_t width, struct digits *digits);

/* Makes an equation's solutions those with this value, where the law's value has this variable. */
void reader_give_value(struct law_reader *reader, const struct law *law, struct number value,
                       size_t variable, struct digits *digits, struct equation *equation);

bool law_loses(struct law_reader *reader, const struct law *law, const struct number *heap);

/* It needs a law of the values. */
struct number law_value(struct law_reader *reader, const struct law *law,
                        const struct number *heap);

/*
 * Something that is worked out once from a rule, and shared as one block of memory. `store` fills
 * the block twice: first to measure it, and then in its place.
 */
struct block {
    char *start; /* NULL while it is being measured */
    size_t size;
};

struct derivation {
    const struct table_kind *kind;
    uint32_t variant;
    void (*work_out)(struct law_reader *reader, struct derivation *self);
    void (*store)(struct block *block, struct derivation *self);
};

/* The start of the block. If it is not there yet and not `may_build`, NULL. */
const void *reader_derive(struct law_reader *reader, struct derivation *derivation, bool may_build);

/* These return where the copy lies; or NULL, while the block is being measured. */
void *block_add(struct block *block, const void *bytes, size_t size);
struct automaton block_add_automaton(struct block *block, const struct automaton *a);

/* In options.c. */

/* A key of the rule's order: a variable's number, or else a constant. */
struct order_key {
    bool is_variable;
    uint32_t number;
};

/* The moves of one piece of the linear form, of which no two leave the same. */
struct option_set {
    struct automaton automaton; /* its output is what the law says of the result */
    const struct order_key *keys;
    size_t key_count;
    const uint32_t *results;
    size_t part_count;
    bool last_counter_splits; /* it changes only how the tokens are shared among the parts */
};

struct option_sets {
    const struct option_set *items;
    size_t count;
    size_t width;
    size_t value_variable; /* the variables after it are free */
    struct numeration numeration;
};

/* With no law, they are just the legal moves. It fails as unsupported if the rule is not linear. */
const struct option_sets *law_option_sets(struct law_reader *reader, const struct law *law);

enum option_wish {
    WISH_NO_MORE,
    WISH_MORE,
    WISH_OTHER_TAKES, /* more, but any that take as many tokens may be left out */
};

/* Embed it first in a struct of your own. */
struct option_sink {
    /*
     * A law of the outcomes may not know whether a split wins, and it is then not `is_sure`. The
     * numbers last only for the call.
     */
    enum option_wish (*take)(struct option_sink *self, const struct number *pieces, size_t count,
                             bool is_sure);
};

/*
 * Hands over the moves to a value, in the rule's order; or with no law, all of them. Two pieces of
 * the linear form may give the same result.
 */
void law_list_options(struct law_reader *reader, const struct law *law, const struct number *heap,
                      struct number value, struct option_sink *sink);

/* Whether a move leaves these states. If none does in their order, they are put in the first's. */
bool law_find_option(struct law_reader *reader, const struct number *heap, struct number *pieces,
                     size_t count);

/*
 * Puts some heaps that moves leave into the rule's order, for a state of one number. False unless
 * every move of the rule leaves one heap.
 */
bool law_sort_options(struct law_reader *reader, const struct number *heap, struct number *lefts,
                      size_t count);

/* In ranges.c. These fail as unsupported if a default or the range's `only` has no automaton. */

/* The starts of a range that lose; or with no law, all of them. */
struct start_set *law_starts(struct law_reader *reader, const struct law *law,
                             const struct start_range *range);

/* Advances a start to the first of the set from there, in dictionary order. */
bool start_set_seek(struct start_set *set, struct number *start);

/* False if the law cannot tell which moves win, or if one of them has no take. */
bool law_total(struct law_reader *reader, const struct law *law, const struct start_range *range,
               enum measure measure, struct number *total);

/* It needs a law of the values. False if they are too many for a histogram. */
bool law_histogram(struct law_reader *reader, const struct law *law,
                   const struct start_range *range, struct histogram *histogram);
