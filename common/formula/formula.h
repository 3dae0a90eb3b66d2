/*
 * Finds a short formula, in the rule language, for the outcomes or the values of a game's starts.
 *
 * The search knows no game. It asks an oracle about starts of its own choice, fits a formula to the
 * smaller ones, and tests that on larger ones. A formula that passes goes to a judge, whose
 * counterexamples are fitted in their turn. Nothing here is trusted: only the judge can prove.
 */
#pragma once

#include "language/tree.h"

enum formula_goal {
    FORMULA_LOSES, /* a truth, which holds where the oracle says 0 */
    FORMULA_VALUE, /* the number that the oracle says */
};

/* What a formula may use. Sums, min, max, abs, and `*`, `/` and `%` by a constant are always in. */
enum formula_vocabulary {
    VOCABULARY_LINEAR = 0,
    VOCABULARY_BINARY = 1,     /* xor, `&`, `|`, popcount and bit_length */
    VOCABULARY_ZECKENDORF = 2, /* the least and the greatest term, and how many there are */
    VOCABULARY_NONLINEAR = 4,  /* all that no automaton can say, such as gcd, primes and a % b */
    VOCABULARY_ALL = 7,
};

/* What the oracle says of a start that it does not answer. */
enum {
    ORACLE_EXCLUDED = -1,     /* it is no start: only(...) leaves it out, say */
    ORACLE_OUT_OF_REACH = -2, /* it costs too much; the oracle may instead fail with ERROR_LIMIT */
};

enum judge_verdict {
    JUDGE_ACCEPTS,
    JUDGE_REFUTES,    /* and has stored a start at which the claim fails */
    JUDGE_CANNOT_SAY, /* the claim is beyond it */
};

/*
 * A start is a value for each field. Its numbers fit 64 bits, and its multisets are sorted.
 * Both callbacks charge the work, and may fail it.
 */
struct formula_problem {
    enum formula_goal goal;
    const struct field *fields; /* that the formula may use; their defaults are ignored */
    size_t width;
    int64_t from;        /* the least number of a start, or item of a list; below 2^20 */
    struct span letters; /* of which strings are made */
    unsigned vocabulary; /* bits of enum formula_vocabulary */
    int32_t period; /* a proved period of a one-number game, which may be too long to see; or 0 */

    void *context;
    /* The start's value, or for FORMULA_LOSES any positive number if it wins; or ORACLE_... */
    int64_t (*oracle)(void *context, const struct value *start);
    /* The claim is a whole word, such as "loses(n%4 == 0)". With no judge, the tests decide. */
    enum judge_verdict (*judge)(void *context, const char *claim, struct value *counterexample);
};

/*
 * The claim, such as "loses(n%4 == 0)" or "value(n%4)", or NULL if none was found. The search
 * counts its own steps and the callbacks', and gives up after about a second's worth.
 */
const char *formula_find(struct work *work, const struct formula_problem *problem);

/* The claim "loses(EXPR == 0)", from the claim "value(EXPR)". */
const char *formula_loses_of(struct work *work, const char *value_claim);
