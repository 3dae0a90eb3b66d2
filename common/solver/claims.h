/*
 * Settles claims about a game, such as loses(n%3 == 0): by a proof from the law of its rule, or by
 * a test on its small starts.
 */
#pragma once

#include "law/claim.h"
#include "law/hunt.h"
#include "law/theorems.h"
#include "solver/starts.h"

enum {
    CLAIM_KINDS = CLAIM_VALUE + 1,
};

/* What claims are about. */
struct inquiry {
    struct work *work;
    const struct rules *rules;
    const struct rules *bare; /* the same game as a rule(...), or NULL if it has none */
    struct start_range range; /* `upto` and `length` bound only the tests */
    bool lengthens;           /* a test of strings goes on past `length` while its work lasts */
    bool has_sought_period;
    struct period period; /* of length 0 unless it is proved */
};

struct inquiry inquiry_new(struct work *work, const struct rules *rules, struct start_range range);

/* The proved law that can settle a claim of this kind, or why there is none. */
struct hunt_result inquiry_law(const struct inquiry *inquiry, enum claim_kind kind);

/* The proved period of a rule that is a subtraction or an octal game, or NULL. */
const struct period *inquiry_period(struct inquiry *inquiry);

/* The theorem that gives all the game's values. */
enum theorem_kind inquiry_theorem(struct inquiry *inquiry);

/* The Grundy value of a state; or for CLAIM_LOSES, 0 if it loses and 1 if it wins. */
struct number inquiry_truth(struct solver *solver, enum claim_kind kind, struct part state);

struct verdict {
    enum claim_verdict kind; /* CLAIM_UNDECIDED is for a claim that has passed a test */

    /* What was tested. */
    struct number upto;
    size_t length;
    uint64_t checked;

    /* A refutation: of which claim, at which state, and the inquiry_truth() there. */
    enum claim_kind refuted;
    struct part state;
    struct number truth;
};

/* Tests one claim or two, by their kind; the other is NULL. */
struct verdict claims_test(const struct inquiry *inquiry,
                           const struct formula *const claims[CLAIM_KINDS]);

/* Proves or refutes a claim if it can, and else tests it. */
struct verdict claim_settle(struct inquiry *inquiry, enum claim_kind kind,
                            const struct formula *claim);

/* In claim_search.c: a proved claim; or with no law or period, one that fits. Or NULL. */
const char *claim_find(struct inquiry *inquiry, enum claim_kind kind, const struct law *law);

/* What the game's period, or else its law, says of a claim. */
struct claim_decision claim_prove(struct inquiry *inquiry, enum claim_kind kind,
                                  const struct formula *claim);

/* In claim_period.c: what the period alone says of it. */
struct claim_decision claim_prove_by_period(struct inquiry *inquiry, enum claim_kind kind,
                                            const struct formula *claim);
