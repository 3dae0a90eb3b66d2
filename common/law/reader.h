/* Answers from a proved law: outcomes and values, and whole ranges of starts. */
#pragma once

#include "law/keep.h"
#include "law/law.h"
#include "law/solutions.h"
#include "model/game.h"
#include "rule/linear.h"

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
    const struct option_sets *option_sets[2]; /* the latest without a law, and with one */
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

/*
 * Takes the work done since the step `since` out of the request's search budget. A loop on numbers
 * of any size must count in this way, since the cost of one round grows with their length.
 */
void reader_count_work(struct law_reader *reader, uint64_t since);

bool law_loses(struct law_reader *reader, const struct law *law, const struct number *heap);

/* It needs a law of the values. */
struct number law_value(struct law_reader *reader, const struct law *law,
                        const struct number *heap);

/* Something that is worked out once from a rule, and is then shared among requests. */
struct derivation {
    uint32_t name; /* different for each thing that is derived from one rule */
    /* It runs in memory that is then freed, so it returns a copy that it has kept in the table. */
    const void *(*derive)(struct law_reader *reader, struct table *table, const void *argument);
    const void *argument;
};

enum {
    DERIVED_THEOREM,
    DERIVED_MOVES,
    DERIVED_TAKES,
    /* The moves under each law have a higher name. */
};

/* NULL if no request has derived it yet, and `derive` is NULL. */
const void *reader_derive(struct law_reader *reader, struct derivation derivation);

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
