/*
 * Totals over the openings of Fibonacci nim. Write an opening as T + r, where T is its largest term
 * and r > 0. Its least winning take is the smallest term of r. Its greatest winning take is r if
 * that tail is clear, and otherwise the greatest winning take of the opening r. So a total below T
 * + r follows from the total below T and from totals below r. The total below each term is kept in
 * a table, the *ladder*, whose rows are its *rungs*.
 */
#include "games/fibonacci/fibonacci.h"

enum {
    STEPS_PER_RUNG = 8,
    PRODUCT_STEPS_PER_STEP = 20,
};

struct rung {
    struct number term;
    struct number total;         /* over the openings below the term */
    struct number unclear;       /* the least tail that is not clear beside the term */
    struct number total_unclear; /* the total over the openings below `unclear` */
};

struct ladder {
    struct work *work;
    /* Whether it adds up greatest takes, or else the smallest terms of all openings. */
    bool greatest;
    struct rung *rungs;
    size_t count;
    struct number terms; /* the sum of the rungs' terms */
};

/* The last rung whose term is at most n > 0. */
static const struct rung *rung_of(const struct ladder *ladder, struct number n)
{
    size_t low = 0;
    for (size_t high = ladder->count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (number_less(ladder->work, n, ladder->rungs[middle].term))
            high = middle;
        else
            low = middle;
    }
    return &ladder->rungs[low];
}

/* The ladder has every term below the bound. */
static struct number total_below(const struct ladder *ladder, struct number bound)
{
    struct work *work = ladder->work;
    const struct number_mark mark = number_mark(work);
    struct number added = number_of(0);
    struct number removed = number_of(0);
    while (bound.word > 1) {
        search_budget_spend(work, 1);
        const struct rung *rung = rung_of(ladder, bound);
        added = number_add(work, added, rung->total);
        bound = number_subtract(work, bound, rung->term);
        if (number_is(bound, 0))
            break;
        if (ladder->greatest) {
            const struct number clear = number_min(work, bound, rung->unclear);
            added = number_add(work, added, number_triangle(work, number_previous(work, clear)));
            if (number_equal(work, bound, clear))
                break;
            removed = number_add(work, removed, rung->total_unclear);
        } else {
            added = number_add(work, added, rung->term);
        }
        number_release(work, mark, (const struct number[]){added, removed, bound}, 3);
    }
    return number_subtract(work, added, removed);
}

static struct rung rung_for(const struct ladder *ladder, const struct factor *factor,
                            struct number term)
{
    struct work *work = ladder->work;
    struct rung rung = {term, .total = total_below(ladder, term)};
    if (ladder->greatest) {
        const struct number most =
            number_previous(work, number_multiply(work, term, factor->denominator));
        rung.unclear = number_next(work, number_divide(work, most, factor->numerator));
        rung.total_unclear = total_below(ladder, rung.unclear);
    }
    number_pin(rung.term);
    number_pin(rung.total);
    number_pin(rung.unclear);
    number_pin(rung.total_unclear);
    return rung;
}

static struct ladder climb(struct work *work, const struct rules *rules, struct number bound,
                           bool greatest)
{
    struct factor_numeration *numeration = fibonacci_numeration(rules);
    struct ladder ladder = {work, .greatest = greatest};
    if (bound.word <= 1)
        return ladder;
    const size_t count =
        numeration_locate(work, numeration, number_previous(work, bound)).rank.word;
    const size_t steps =
        STEPS_PER_RUNG + number_product_steps(number_bits(work, bound)) / PRODUCT_STEPS_PER_STEP;
    search_budget_expect(work, (double)count * (double)steps, "a total over so many terms");

    ladder.rungs = work_allocate(work, count, sizeof *ladder.rungs);
    const struct number_mark mark = number_mark(work);
    for (struct number term = number_of(1); ladder.count < count; ladder.count++) {
        ladder.rungs[ladder.count] = rung_for(&ladder, &numeration->factor, term);
        ladder.terms = number_add(work, ladder.terms, term);
        if (ladder.count + 1 < count)
            term = numeration_locate(work, numeration, term).next;
        number_release(work, mark, (const struct number[]){term, ladder.terms}, 2);
    }
    return ladder;
}

struct number fibonacci_total_losing(struct work *work, const struct rules *rules,
                                     struct number bound)
{
    return climb(work, rules, bound, false).terms;
}

struct number fibonacci_total_least(struct work *work, const struct rules *rules,
                                    struct number bound)
{
    const struct ladder ladder = climb(work, rules, bound, false);
    return number_subtract(work, total_below(&ladder, bound), ladder.terms);
}

struct number fibonacci_total_greatest(struct work *work, const struct rules *rules,
                                       struct number bound)
{
    const struct ladder ladder = climb(work, rules, bound, true);
    return total_below(&ladder, bound);
}

/* In misere play the winning takes of an opening n are the clear tails of n - 1, and all of it. */
struct number fibonacci_total_least_misere(struct work *work, const struct rules *rules,
                                           struct number bound)
{
    const struct number less = number_is(bound, 0) ? bound : number_previous(work, bound);
    const struct ladder ladder = climb(work, rules, less, false);
    return total_below(&ladder, less);
}

struct number fibonacci_total_greatest_misere(struct work *work, const struct rules *rules UNUSED,
                                              struct number bound)
{
    if (bound.word < 2)
        return number_of(0);
    return number_triangle(work, number_subtract(work, bound, number_of(2)));
}
