/* Explains a position of Fibonacci nim, with its own numbers. */
#include <math.h>

#include "games/fibonacci/fibonacci.h"
#include "math/fibonacci_numbers.h"
#include "number/reply.h"

enum {
    MOST_TERMS_SHOWN = 8,
    LEADING_TERMS_SHOWN = 2, /* of a longer sum */
    MOST_DIGITS_SHOWN = 20,
};

/* A game of normal play for `tokens`, in which the player to move may take `limit`. */
struct proof {
    struct work *work;
    const struct rules *rules;
    struct factor_numeration *numeration;
    struct number tokens;
    struct number limit;
};

static const char *brief(const struct proof *proof, struct number n)
{
    return number_brief(proof->work, n);
}

/* A long Fibonacci number goes by its index, as a request may write it. */
static bool goes_by_index(const struct proof *proof, struct number term)
{
    return numeration_is_zeckendorf(proof->numeration) && number_log10(term) >= MOST_DIGITS_SHOWN;
}

static const char *term_name(const struct proof *proof, struct number term)
{
    if (goes_by_index(proof, term))
        return work_format(proof->work, "F%ld", lround(fibonacci_level(term)));
    return brief(proof, term);
}

/* K as a multiplier, to go before a noun. */
static const char *times(const struct proof *proof)
{
    const struct factor *k = &proof->numeration->factor;
    if (!number_is(k->denominator, 1))
        return work_format(proof->work, "%s/%s times ", brief(proof, k->numerator),
                           brief(proof, k->denominator));
    if (k->numerator.word <= 2)
        return number_is(k->numerator, 2) ? "twice " : "";
    return work_format(proof->work, "%s times ", brief(proof, k->numerator));
}

static struct number largest_term(const struct proof *proof, struct number n)
{
    return numeration_locate(proof->work, proof->numeration, n).term;
}

static struct number term_before(const struct proof *proof, struct number term)
{
    return largest_term(proof, number_previous(proof->work, term));
}

static const char *limit_after(const struct proof *proof, struct number take)
{
    return brief(proof, fibonacci_limit_after(proof->work, proof->rules, take));
}

/* The smallest term of a number, and the one above it. */
struct ending {
    struct number smallest;
    struct number rest;  /* the number less its smallest term */
    struct number above; /* the smallest term of the rest, if that is not 0 */
};

static struct ending ending_of(const struct proof *proof)
{
    struct work *work = proof->work;
    struct ending ending = {.smallest =
                                numeration_smallest(work, proof->numeration, proof->tokens)};
    ending.rest = number_subtract(work, proof->tokens, ending.smallest);
    if (!number_is(ending.rest, 0))
        ending.above = numeration_smallest(work, proof->numeration, ending.rest);
    return ending;
}

/* The terms of ending->rest, which is not 0: all of a short sum, or both ends of a long one. */
static const char *terms_of_rest(const struct proof *proof, const struct ending *ending)
{
    struct work *work = proof->work;
    const char *leading = "";
    const char *terms = "";
    struct number left = number_subtract(work, ending->rest, ending->above);
    for (size_t shown = 0; !number_is(left, 0); shown++) {
        if (shown == LEADING_TERMS_SHOWN)
            leading = terms;
        if (shown + 2 == MOST_TERMS_SHOWN ||
            (shown >= LEADING_TERMS_SHOWN && !number_is_word(left))) {
            terms = work_format(work, "%s... + ", leading);
            break;
        }
        const struct number term = largest_term(proof, left);
        terms = work_format(work, "%s%s + ", terms, term_name(proof, term));
        left = number_subtract(work, left, term);
    }
    return work_format(work, "%s%s", terms, term_name(proof, ending->above));
}

static void define_terms(const struct proof *proof)
{
    struct work *work = proof->work;
    struct number term = number_of(1);
    reply_step(work, "the terms of this game are ");
    for (size_t shown = 0; shown < MOST_TERMS_SHOWN; shown++) {
        reply_format(work, "%s, ", brief(proof, term));
        term = numeration_locate(work, proof->numeration, term).next;
    }
    reply_format(work,
                 "...: after a term H comes H + S, where S is the least term such that %sS is at "
                 "least H",
                 times(proof));
}

static void state_rule(const struct proof *proof)
{
    const bool zeckendorf = numeration_is_zeckendorf(proof->numeration);
    if (!zeckendorf)
        define_terms(proof);
    reply_step(proof->work,
               "write the heap as a sum of %s, always using the largest that fits: the player to "
               "move wins exactly when the smallest term is within the limit",
               zeckendorf ? "Fibonacci numbers" : "terms");
}

static void show_sum(const struct proof *proof, const struct ending *ending)
{
    struct work *work = proof->work;
    reply_step(work, "%s ", brief(proof, proof->tokens));
    if (!number_is(ending->rest, 0))
        reply_format(
            work, "= %s + %s, the only such sum in which each term is more than %sthe next",
            terms_of_rest(proof, ending), term_name(proof, ending->smallest), times(proof));
    else if (goes_by_index(proof, proof->tokens))
        reply_format(work, "is %s, so it is its own smallest term",
                     term_name(proof, proof->tokens));
    else
        reply_format(work, "is a %s, so it is its own smallest term",
                     numeration_is_zeckendorf(proof->numeration) ? "Fibonacci number" : "term");
    if (goes_by_index(proof, proof->tokens))
        reply_string(work, " (Fn is the nth Fibonacci number)");
}

static void explain_win(const struct proof *proof, const struct ending *ending)
{
    struct work *work = proof->work;
    const char *smallest = term_name(proof, ending->smallest);
    reply_step(work, "the smallest term, %s, is within the limit of %s", smallest,
               brief(proof, proof->limit));
    if (number_is(ending->rest, 0)) {
        reply_step(work, "that is the whole heap, so it can be taken at once");
        return;
    }
    const char *limit = limit_after(proof, ending->smallest);
    const char *above = term_name(proof, ending->above);
    reply_step(work, "taking %s leaves a limit of %s, and %s cannot reach the %s", smallest, limit,
               limit, above);
    reply_step(work,
               "so the opponent takes only a part of the %s, and the smallest term of what is left "
               "is at most %sthat take: otherwise the two together would be a second such sum for "
               "%s",
               above, times(proof), above);
    reply_step(work, "so the smallest term is within the limit again, at every turn, down to the "
                     "last token");
}

/* The strategy ends each term with a take of at most the term before it. */
static void pass_on(const struct proof *proof, struct number won, struct number next)
{
    const struct number last_take = term_before(proof, won);
    reply_step(proof->work,
               "the last take from the %s is at most the term before it, %s, and leaves a limit of "
               "at most %s, too small to reach the %s",
               term_name(proof, won), term_name(proof, last_take), limit_after(proof, last_take),
               term_name(proof, next));
}

/* Why the second player gets the last token of a term that cannot be taken at once. */
static void explain_term(const struct proof *proof, struct number term)
{
    struct work *work = proof->work;
    const struct number larger = term_before(proof, term);
    const struct number smaller = number_subtract(work, term, larger);
    const char *first = term_name(proof, smaller);
    const char *second = term_name(proof, larger);
    reply_step(work, "%s is %s + %s", term_name(proof, term), second, first);
    if (!number_less(work, proof->limit, smaller))
        reply_step(work,
                   "a take of %s or more leaves a limit of at least %s, and the second player "
                   "takes the rest of the %s, which is at most %s",
                   first, limit_after(proof, smaller), term_name(proof, term), second);
    if (number_is(smaller, 1))
        return;
    reply_step(work,
               "after a take of less than %s, the second player wins the %s as a smaller game of "
               "this kind, and so gets its last token",
               first, first);
    pass_on(proof, smaller, larger);
    reply_step(work, "so the second player wins the %s in the same way", second);
}

static void explain_loss(const struct proof *proof, const struct ending *ending)
{
    reply_step(proof->work, "the limit of %s cannot reach the %s", brief(proof, proof->limit),
               term_name(proof, ending->smallest));
    explain_term(proof, ending->smallest);
    if (!number_is(ending->rest, 0)) {
        pass_on(proof, ending->smallest, ending->above);
        reply_step(proof->work, "so the second player wins each larger term in the same way");
    }
}

static void explain_tokens(struct work *work, const struct part *part, struct number tokens)
{
    const struct proof proof = {work, part->rules, fibonacci_numeration(part->rules), tokens,
                                fibonacci_is_opening(part) ? fibonacci_most(work, part)
                                                           : fibonacci_limit(part)};
    const struct ending ending = ending_of(&proof);
    state_rule(&proof);
    show_sum(&proof, &ending);
    if (fibonacci_is_opening(part) && number_equal(work, ending.smallest, part->heaps[0]))
        reply_step(work, "the first move may not take the whole heap");
    if (number_less(work, proof.limit, ending.smallest))
        explain_loss(&proof, &ending);
    else
        explain_win(&proof, &ending);
}

void fibonacci_explain(struct work *work, const struct part *part)
{
    explain_tokens(work, part, part->heaps[0]);
}

void fibonacci_explain_misere(struct work *work, const struct part *part)
{
    const struct number tokens = number_previous(work, part->heaps[0]);
    if (number_is(tokens, 0)) {
        reply_step(work, "the only move takes the last token, which in misere play loses");
        return;
    }
    reply_step(work,
               "in misere play whoever takes the last token loses, so set it aside: the rest is a "
               "normal game with a heap of %s",
               number_brief(work, tokens));
    explain_tokens(work, part, tokens);
}
