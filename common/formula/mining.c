/*
 * Finds costly comparisons of two terms, by a meet-in-the-middle search.
 *
 * On a few dozen rows, far more terms can be enumerated than on the whole sample. Subtract each
 * term's first result from its other results, and hash those on the rows of one label. Two terms
 * then have the same hash if they differ by a constant on those rows. So one pass over the terms
 * finds `t == u+c` among all pairs. There is no such trick for `t <= u+c`, so that is tried only
 * where u is cheap. Most of those tries fail within a few rows.
 */
#include "formula/mining.h"

#include "formula/wording.h"

enum {
    ROWS_OF_LABEL = 32,
    MINED_TERMS = 30000,
    BOUNDED_TERMS = 10000, /* the terms t that are tried in `t <= u+c` with every cheap u */
    BOUNDING_TERMS = 140,
    MOST_CONSTANT = 8,
    MOST_FINDS = 16,
    ERROR_COST = 3, /* for each row of the other label on which an equality holds */
};

struct find {
    struct literal literal;
    const struct term *other; /* NULL for 0 */
    int cost;
    int demerit;
};

struct mine {
    struct work *work;
    struct terms terms;
    size_t firsts[3]; /* where the rows of each label begin, and where they end */
    struct find finds[MOST_FINDS];
};

static int64_t difference(const struct term *term, const struct term *other, size_t row)
{
    return (int64_t)term->results[row] - (other ? other->results[row] : 0);
}

/* Puts the comparison in place of the worst find, if it is better. */
static void keep(struct mine *mine, const struct term *term, enum test_kind kind,
                 const struct term *other, int64_t constant, int errors)
{
    if (magnitude(constant) > MOST_CONSTANT)
        return;
    const int cost = 2 * constant_cost(constant) + (kind == TEST_AT_MOST) +
                     (other ? term_nested_cost(term) + term_nested_cost(other) +
                                  term_overlap_cost(term, other) + 2
                            : term->cost);
    const int demerit = cost + ERROR_COST * errors;
    struct find *worst = mine->finds;
    for (struct find *find = mine->finds; find < mine->finds + MOST_FINDS; find++)
        if (find->demerit > worst->demerit)
            worst = find;
    if (demerit < worst->demerit)
        *worst = (struct find){{term, kind, (int32_t)constant, 0, false}, other, cost, demerit};
}

static bool is_comparable(const struct term *term)
{
    return !term->is_truth && !term_has(term, TRAIT_DIFFERENCE);
}

static void mine_equalities(struct mine *mine, struct arena *arena, size_t label)
{
    const size_t first = mine->firsts[label];
    const size_t count = mine->firsts[label + 1] - first;
    const size_t other_count = mine->terms.row_count - count;
    struct term_index index = term_index_new(arena, mine->terms.count);
    work_charge(mine->work, mine->terms.count * (40 + 2 * mine->terms.row_count));
    for (const struct term *term = mine->terms.items; term < mine->terms.items + mine->terms.count;
         term++) {
        if (!is_comparable(term))
            continue;
        const uint64_t hash = hash_results(term->results + first, count, term->results[first]);
        const struct term **other = term_index_at(&index, hash);
        if (hash != 0 && !*other) {
            *other = term;
            continue;
        }
        const int64_t constant = difference(term, *other, first);
        size_t errors = 0;
        for (size_t i = 0; i < other_count; i++)
            errors += difference(term, *other, mine->firsts[!label] + i) == constant;
        if (2 * errors <= other_count)
            keep(mine, term, TEST_EQUAL, *other, constant, (int)errors);
    }
}

static void mine_bound(struct mine *mine, const struct term *term, const struct term *other)
{
    int64_t low[2] = {INT64_MAX, INT64_MAX};
    int64_t high[2] = {INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < 2 * ROWS_OF_LABEL; i++) {
        const size_t label = i % 2;
        const size_t row = mine->firsts[label] + i / 2;
        if (row >= mine->firsts[label + 1])
            continue;
        low[label] = least(low[label], difference(term, other, row), NULL);
        high[label] = greatest(high[label], difference(term, other, row), NULL);
        if (high[0] >= low[1] && high[1] >= low[0])
            return;
    }
    const size_t lower = high[1] < low[0];
    const int64_t nearest_zero = greatest(high[lower], least(low[!lower] - 1, 0, NULL), NULL);
    keep(mine, term, TEST_AT_MOST, other, nearest_zero, 0);
}

static void mine_bounds(struct mine *mine)
{
    const struct term *terms = mine->terms.items;
    for (size_t i = 0; i < mine->terms.count; i++) {
        const size_t others = i < BOUNDING_TERMS  ? i
                              : i < BOUNDED_TERMS ? BOUNDING_TERMS
                                                  : BOUNDING_TERMS / 10;
        if (!is_comparable(&terms[i]))
            continue;
        work_charge(mine->work, 25 * (1 + others));
        mine_bound(mine, &terms[i], NULL);
        for (size_t j = 0; j < others; j++)
            if (is_comparable(&terms[j]))
                mine_bound(mine, &terms[i], &terms[j]);
    }
}

void mine_comparisons(struct grammar *grammar, struct arena *arena,
                      const struct labelled_rows *rows, int bound)
{
    struct mine mine = {.work = grammar->work};
    struct row_set few = {.count = 0};
    for (size_t label = 0; label < 2; label++) {
        const struct row_set *part = &rows->with[label];
        const size_t count = part->count < ROWS_OF_LABEL ? part->count : ROWS_OF_LABEL;
        if (count < ROWS_OF_LABEL / 4)
            return;
        /* The first rows are the smallest starts, among which a game has its exceptions. */
        const size_t skipped = (part->count - count) / 2;
        for (size_t i = 0; i < count; i++)
            few.items[few.count++] = part->items[skipped + i * (part->count - skipped) / count];
        mine.firsts[label + 1] = few.count;
    }
    for (size_t i = 0; i < MOST_FINDS; i++)
        mine.finds[i].demerit = bound;
    const struct arena_mark mark = arena_mark(arena);
    mine.terms = terms_enumerate(grammar, arena, &few, MINED_TERMS, bound);
    mine_equalities(&mine, arena, 0);
    mine_equalities(&mine, arena, 1);
    mine_bounds(&mine);

    struct feature features[MOST_FINDS];
    size_t count = 0;
    for (struct find *find = mine.finds; find < mine.finds + MOST_FINDS; find++) {
        if (!find->literal.term)
            continue;
        const char *text = comparison_text(mine.work, find->literal, find->other);
        find->literal.is_negated = true;
        features[count++] =
            (struct feature){.snippet = {text, BINDS_TEST, find->cost},
                             .is_mined = true,
                             .negation = comparison_text(mine.work, find->literal, find->other)};
    }
    arena_release(arena, mark);
    for (size_t i = 0; i < count; i++)
        grammar_add_feature(grammar, features[i]);
}
