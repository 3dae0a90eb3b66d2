/*
 * What a game is. Only its bare rules are required, `moves` and `refuse`: the solver finds all else
 * by search, and each function of a theory carries the game to larger heaps.
 */
#pragma once

#include "math/histogram.h"
#include "model/move.h"
#include "tables/period.h"

enum play {
    PLAY_NORMAL,
    PLAY_MISERE,
    PLAY_COUNT,
};

/* A game as one request named it. `configure` may replace its shape and its theory. */
struct rules {
    const struct game *game;
    struct span name; /* as the request spelled it */
    /* The text of a game that the request or the site wrote out; else empty. */
    struct span definition;
    struct span spelling; /* of the parameter, once any name for it is expanded */
    enum play play;
    const struct shape *shape;
    const struct theory *theory;
    struct period_test period_test; /* what would prove a period in a misere quotient */
    struct number parameter;        /* for a game whose parameter is one number */
    void *detail;                   /* the game's own; pin any number kept in it */
};

/*
 * Heaps under one set of rules. Only the game and its shape know what the numbers mean. A
 * *component* is a part that falls into no smaller games: one heap, if the shape's heaps are
 * independent, and else the whole part.
 */
struct part {
    const struct rules *rules;
    struct number *heaps; /* `width` numbers for each */
    size_t count;
    size_t width;
};

/* The starts whose numbers are all in a range. */
struct start_range {
    struct number from;
    struct number upto; /* if `bounded` */
    bool bounded;
    size_t length;              /* of the longest list or string in a start */
    struct span letters;        /* of its strings: rising, and without repeats */
    const struct formula *only; /* a test that each start must pass, or NULL */
};

struct period {
    struct number preperiod;
    struct number length;
};

/* What can be added up over starts. The verb `total` offers the middle three, in this order. */
enum measure {
    MEASURE_LOSERS,        /* 1 for each that loses */
    MEASURE_LOSING_HEAPS,  /* the numbers of each that loses */
    MEASURE_LEAST_TAKE,    /* the least winning take of each that wins */
    MEASURE_GREATEST_TAKE, /* the greatest winning take of each that wins */
    MEASURE_STARTS,        /* 1 for each */
    MEASURE_COUNT,
};

enum seek_end {
    SEEK_DECLINED, /* there is no shortcut */
    SEEK_FOUND,
    SEEK_PAST_END,
};

/* What is known of a game under one convention. Any function may be NULL. */
struct theory {
    /*
     * A component's normal-play value, or false to have it searched for. In a misere theory, this
     * says that the component acts in every sum as the nim heap of that value.
     */
    bool (*value)(struct work *work, const struct part *component, struct number *value);
    /* Why it has that value, as a clause such as "17 mod 4 = 1"; or NULL if that is plain. */
    const char *(*value_reason)(struct work *work, const struct part *component);
    /* The least preperiod and period of one heap's values, proved. */
    struct period (*period)(struct work *work, const struct rules *rules);
    /* Adds the values of the heaps below `bound` to a histogram. Losers are counted from it. */
    void (*histogram)(struct work *work, const struct rules *rules, struct number bound,
                      struct histogram *histogram);

    /* Whether the player to move loses, in a position of this game alone. It sees all the heaps. */
    bool (*loses)(struct work *work, const struct part *part);
    /*
     * Offers the moves to a value other than the part's own, or returns false to have each legal
     * move tried. Where there is `loses`, it must do so for the value 0: those are the moves that
     * win.
     */
    bool (*moves_to)(struct work *work, const struct part *part, struct number value,
                     struct move_sink *sink);
    /*
     * Writes the proof with reply_step(), and the solver closes it with the first winning move.
     * Without `loses`, it is a preamble to the solver's account of the values.
     */
    void (*explain)(struct work *work, const struct part *part);

    /*
     * Advances `start`, which lies in the range, to the first losing one from there, if any. It
     * need not stop at the range's end.
     */
    bool (*next_loser)(struct work *work, const struct rules *rules,
                       const struct start_range *range, struct number *start);
    /* Each measure's total over the starts that have every number less than `bound`. */
    struct number (*total_below[MEASURE_COUNT])(struct work *work, const struct rules *rules,
                                                struct number bound);

    /* The rest is for a game that finds out only when asked what is known of it, as a rule does. */

    /*
     * A theory for the position that is just this component, or NULL. It has `loses`. In misere
     * play, its `value` is the misere value. With `is_shown`, the reply will tell the method.
     */
    const struct theory *(*alone)(struct work *work, const struct part *component, bool is_shown);
    /* A built-in game whose heaps have the same moves, or NULL. */
    const struct rules *(*twin)(struct work *work, const struct rules *rules);
    /* With a twin: the legal moves in order, but those that take another amount may be left out. */
    void (*moves_taking)(const struct part *component, const struct number *takes, size_t count,
                         struct move_sink *sink);

    /*
     * These two may decline, and the solver then goes through the range start by start. `seek`
     * advances a start past some that fail the range's `only`. With `must_lose` it also passes the
     * starts that win, and stops at a loser.
     */
    enum seek_end (*seek)(struct work *work, const struct rules *rules,
                          const struct start_range *range, bool must_lose, struct number *start);
    bool (*range_total)(struct work *work, const struct rules *rules,
                        const struct start_range *range, enum measure measure,
                        struct number *total);
    bool (*range_histogram)(struct work *work, const struct rules *rules,
                            const struct start_range *range, struct histogram *histogram);
};

struct game {
    const char *name;
    const char *usage;     /* such as "bachet:M HEAP..." */
    const char *summary;   /* the rule, in a sentence */
    const char *move_help; /* how to write a move, with an example */
    const struct shape *shape;
    const struct theory *theory[PLAY_COUNT]; /* NULL where nothing is known */

    /* Reads the text after the colon, whose start is NULL without one. NULL: no parameter. */
    void (*configure)(struct work *work, struct rules *rules, struct span parameter);
    /* Whether two rules of this game are the same. NULL: compare `parameter`. */
    bool (*same_rules)(struct work *work, const struct rules *a, const struct rules *b);

    /* The same game as a rule(...) with the shape's names, for the prover. Either may be NULL. */
    const char *(*as_rule)(struct work *work, const struct rules *rules);

    /* Offers every legal move. */
    void (*moves)(struct work *work, const struct part *component, struct move_sink *sink);
    /*
     * Why a move is illegal, or NULL. The move has already passed the tests of part_refuse(). A
     * game whose shape `leaves` does not need this function.
     */
    const char *(*refuse)(struct work *work, const struct part *component, const struct move *move);
};

/* The theory of a game of which nothing is known. */
extern const struct theory no_theory;

/* Rules that last for the request. `parameter` is as for `configure`. */
const struct rules *rules_new(struct work *work, const struct game *game, struct span name,
                              struct span parameter, enum play play);

bool rules_equal(struct work *work, const struct rules *a, const struct rules *b);

/* The built-in game that has the same moves, if there is one; and else the rules themselves. */
static inline const struct rules *rules_twin(struct work *work, const struct rules *rules)
{
    const struct rules *twin = rules->theory->twin ? rules->theory->twin(work, rules) : NULL;
    return twin ? twin : rules;
}

/* Whether the theory has a period, and proves it within so many steps. */
bool rules_try_period(struct work *work, const struct rules *rules, uint64_t steps,
                      struct period *period);

/*
 * A definition as replies repeat it: in lower case outside its strings, without comments, with
 * single spaces, and with no space before a `;`.
 */
struct span rules_normal_form(struct work *work, struct span definition);

/* For `configure`: the parameter of a game that needs a number from 1. */
struct number rules_read_number(struct work *work, const struct rules *rules,
                                struct span parameter);

/* For `configure`: fails if a game that has no parameter was given one. */
void rules_refuse_parameter(struct work *work, struct rules *rules, struct span parameter);

enum {
    DEFAULT_SEARCH = 40000000, /* a few seconds */
    SEARCH_STEP_COST = 20,     /* the work's steps for each of a search's */
};

/*
 * What a request may spend on trying moves and positions one by one. It is a count, not a time, so
 * that a request gets the same reply on every machine.
 */
struct search_budget {
    uint64_t asked; /* the request's search=, or 0 */
    uint64_t steps;
    uint64_t spent;
    const char *remark; /* for the refusal: what else was tried, or NULL */
};

/* Sets work->search from the request's search=, or from 0 for the default. */
void search_budget_set(struct work *work, uint64_t steps);

noreturn void search_budget_fail(struct work *work);

/* Pays for steps out of any budget. search_budget_spend() uses the request's. */
static inline void search_budget_draw(struct work *work, struct search_budget *budget,
                                      uint64_t steps)
{
    work_charge(work, SEARCH_STEP_COST * steps);
    budget->spent += steps;
    if (budget->spent > budget->steps)
        search_budget_fail(work);
}

static inline void search_budget_spend(struct work *work, uint64_t steps)
{
    search_budget_draw(work, work->search, steps);
}

/* For steps that the work has been charged for already. */
static inline void search_budget_record(struct work *work, uint64_t steps)
{
    work->search->spent += steps;
    search_budget_spend(work, 0);
}

/* Refuses at once a task whose steps are known beforehand, if they are past the budget. */
void search_budget_expect(struct work *work, double steps, const char *task);

/* For one try of a part outside a search: the steps, and more if its heaps are many or long. */
void search_budget_spend_on(struct work *work, uint64_t steps, const struct part *part);
