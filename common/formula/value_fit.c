/*
 * Fits a formula to the Grundy values of the sample. Four forms are tried, and the cheapest wins.
 *
 * Two terms, as in `t+u`, `t-u` or `xor(t, u)`. For each term t, the results that u would need are
 * computed, and u is looked up by their hash.
 *
 * A quotient, as in `n%120/50`. The divisor is a constant, or one of the cheapest terms.
 *
 * A table, as in `n+[-1,0,0,1][n%4]`. The value less a term must depend only on a residue.
 *
 * Two cases, as in `0 if n%2 == 1 else n/2`. On each row one of two terms must give the value, and
 * a decision list tells which.
 */
#include "formula/value_fit.h"

#include "formula/decision_list.h"
#include "formula/wording.h"

enum {
    CHEAP_TERMS = 400, /* that are tried in a table or a case */
    DIVISOR_TERMS = 12,
    CASE_CONSTANTS = 3,
    LONGEST_TABLE = 48,
    CASE_COST = 4,
    ROW_WORDS = MOST_ROWS / 64,
};

struct value_search {
    struct work *work;
    struct arena *arena;
    const struct terms *terms;
    size_t count; /* of the rows */
    int32_t values[MOST_ROWS];
    unsigned vocabulary;
    struct snippet best; /* at first its cost is the bound */
};

static const int32_t zeros[MOST_ROWS];

/* Index 0 gives NULL, which stands for the constant 0. The terms follow from index 1. */
static const struct term *term_or_zero(const struct terms *terms, size_t index)
{
    return index ? &terms->items[index - 1] : NULL;
}

static const int32_t *results_of(const struct term *term)
{
    return term ? term->results : zeros;
}

static int cost_of(const struct term *term)
{
    return !term ? 0 : term->is_truth ? INT16_MAX : term->cost;
}

static struct snippet snippet_of(struct work *work, const struct term *term, int64_t constant)
{
    return snippet_plus(work, term ? term_snippet(work, term) : (struct snippet){0}, constant);
}

static void keep(struct value_search *search, struct snippet snippet)
{
    if (snippet.cost < search->best.cost)
        search->best = snippet;
}

/* The snippet for t+u+c, t-u-c or xor(t, u+c), where t may be NULL. */
static struct snippet combined(struct work *work, enum rule_op op, const struct term *t,
                               const struct term *u, int64_t constant)
{
    if (op == OP_XOR) {
        const struct snippet second = snippet_of(work, u, constant);
        return (struct snippet){
            work_format(work, "xor(%s, %s)", snippet_of(work, t, 0).text, second.text), BINDS_ATOM,
            cost_of(t) + second.cost + 4};
    }
    if (!u || (!t && op == OP_ADD))
        return snippet_of(work, u ? u : t, op == OP_ADD ? constant : -constant);
    const struct snippet first = snippet_of(work, t, op == OP_ADD ? 0 : -constant);
    const struct snippet sum = {
        work_format(
            work, "%s%c%s", snippet_within(work, first, BINDS_SUM), op == OP_ADD ? '+' : '-',
            snippet_within(work, snippet_of(work, u, 0), op == OP_ADD ? BINDS_SUM : BINDS_PRODUCT)),
        BINDS_SUM, first.cost + u->cost + 2};
    return snippet_plus(work, sum, op == OP_ADD ? constant : 0);
}

static void look_up(struct value_search *search, struct term_index *index, enum rule_op op,
                    const struct term *t)
{
    int32_t wanted[MOST_ROWS] = {0};
    const int32_t *results = results_of(t);
    for (size_t i = 0; i < search->count; i++) {
        const uint32_t value = (uint32_t)search->values[i];
        const uint32_t result = (uint32_t)results[i];
        wanted[i] = (int32_t)(op == OP_XOR   ? value ^ result
                              : op == OP_ADD ? value - result
                                             : result - value);
    }
    work_charge(search->work, 60 + 3 * search->count);
    const uint64_t hash = hash_results(wanted, search->count, wanted[0]);
    const struct term *u = hash ? *term_index_at(index, hash) : NULL;
    if ((u || hash == 0) && cost_of(t) + cost_of(u) < search->best.cost)
        keep(search, combined(search->work, op, t, u, (int64_t)wanted[0] - results_of(u)[0]));
}

static void fit_two_terms(struct value_search *search)
{
    const struct terms *terms = search->terms;
    struct term_index index = term_index_new(search->arena, terms->count);
    work_charge(search->work, terms->count * (30 + 2 * search->count));
    for (const struct term *term = terms->items; term < terms->items + terms->count; term++) {
        const struct term **place =
            term_index_at(&index, hash_results(term->results, search->count, term->results[0]));
        if (!*place && !term->is_truth)
            *place = term;
    }
    for (size_t i = 0; i <= terms->count / 4; i++) {
        const struct term *t = term_or_zero(terms, i);
        if (cost_of(t) >= search->best.cost)
            continue;
        look_up(search, &index, OP_ADD, t);
        look_up(search, &index, OP_SUBTRACT, t);
        if (t && t->least >= 0 && (search->vocabulary & VOCABULARY_BINARY))
            look_up(search, &index, OP_XOR, t);
    }
}

/* Each row bounds the constant d for which value = term/d. Returns the greatest, or 0 for none. */
static int64_t constant_divisor(const struct value_search *search, const struct term *term)
{
    int64_t low = 2;
    int64_t high = EXAMPLE_MOST_NUMBER;
    for (size_t i = 0; i < search->count && low <= high; i++) {
        low = greatest(low, term->results[i] / (search->values[i] + 1) + 1, NULL);
        if (search->values[i] > 0)
            high = least(high, term->results[i] / search->values[i], NULL);
    }
    return low <= high && high < EXAMPLE_MOST_NUMBER ? high : 0;
}

static bool is_quotient(const struct value_search *search, const struct term *a,
                        const struct term *b)
{
    size_t i = 0;
    while (i < search->count && a->results[i] / b->results[i] == search->values[i])
        i++;
    return i == search->count;
}

static void keep_quotient(struct value_search *search, const struct term *term,
                          struct snippet divisor)
{
    struct work *work = search->work;
    const char *text =
        work_format(work, "%s//%s", snippet_within(work, term_snippet(work, term), BINDS_PRODUCT),
                    snippet_within(work, divisor, BINDS_ATOM));
    keep(search, (struct snippet){text, BINDS_PRODUCT, term->cost + divisor.cost + 4});
}

static void fit_quotients(struct value_search *search)
{
    const struct term *terms = search->terms->items;
    const size_t divisors = search->vocabulary & VOCABULARY_NONLINEAR ? DIVISOR_TERMS : 0;
    work_charge(search->work, search->terms->count * 10 * (4 + divisors));
    for (size_t i = 0; i < search->terms->count && terms[i].cost < search->best.cost; i++) {
        if (terms[i].least < 0 || terms[i].is_truth)
            continue;
        const int64_t constant = constant_divisor(search, &terms[i]);
        if (constant)
            keep_quotient(search, &terms[i], snippet_of(search->work, NULL, constant));
        for (size_t j = 0; j < divisors && j < i; j++)
            if (terms[j].least > 0 && is_quotient(search, &terms[i], &terms[j]))
                keep_quotient(search, &terms[i], term_snippet(search->work, &terms[j]));
    }
}

static void fit_table(struct value_search *search, const struct term *base,
                      const struct term *residue)
{
    const int32_t length = term_modulus(residue);
    const int cost = cost_of(base) + residue->cost + 4 + length;
    if (length > LONGEST_TABLE || cost >= search->best.cost)
        return;
    int64_t table[LONGEST_TABLE] = {0};
    uint64_t filled = 0;
    for (size_t i = 0; i < search->count; i++) {
        const int64_t entry = (int64_t)search->values[i] - results_of(base)[i];
        const int32_t place = residue->results[i];
        if ((filled >> place & 1) && table[place] != entry)
            return;
        table[place] = entry;
        filled |= UINT64_C(1) << place;
    }
    struct work *work = search->work;
    const char *text =
        base ? work_format(work, "%s+", snippet_within(work, term_snippet(work, base), BINDS_SUM))
             : "";
    for (int32_t i = 0; i < length; i++)
        text =
            work_format(work, "%s%c%s", text, i ? ',' : '[', snippet_of(work, NULL, table[i]).text);
    text = work_format(work, "%s][%s]", text, term_snippet(work, residue).text);
    keep(search, (struct snippet){text, BINDS_SUM, cost});
}

static void fit_tables(struct value_search *search, size_t cheap)
{
    for (size_t i = 0; i < cheap; i++) {
        if (!term_modulus(&search->terms->items[i]))
            continue;
        work_charge(search->work, 40 * cheap);
        for (size_t j = 0; j <= cheap; j++)
            fit_table(search, term_or_zero(search->terms, j), &search->terms->items[i]);
    }
}

/* A term plus a constant, and the rows on which that is not the value. */
struct value_case {
    const struct term *term;
    int32_t constant;
    uint64_t misses[ROW_WORDS];
};

/* Lists the cases that give the value on a fair share of the rows, from the cheapest. */
static size_t list_cases(struct value_search *search, size_t cheap, struct value_case *cases)
{
    size_t count = 0;
    work_charge(search->work, 2 * (CASE_CONSTANTS + cheap) * search->count);
    for (size_t i = 0; i < CASE_CONSTANTS + cheap; i++) {
        struct value_case *next = &cases[count];
        *next = i < CASE_CONSTANTS
                    ? (struct value_case){.constant = (int32_t)i}
                    : (struct value_case){.term = &search->terms->items[i - CASE_CONSTANTS]};
        size_t hits = 0;
        for (size_t row = 0; row < search->count; row++) {
            const bool is_hit = results_of(next->term)[row] + next->constant == search->values[row];
            next->misses[row / 64] |= (uint64_t)!is_hit << row % 64;
            hits += is_hit;
        }
        count += hits > 0 && hits < search->count;
    }
    return count;
}

static bool cover_all(const struct value_case *a, const struct value_case *b)
{
    size_t i = 0;
    while (i < ROW_WORDS && (a->misses[i] & b->misses[i]) == 0)
        i++;
    return i == ROW_WORDS;
}

static void fit_cases(struct value_search *search, size_t cheap)
{
    struct value_case *cases = arena_allocate(search->arena, CASE_CONSTANTS + cheap, sizeof *cases);
    const size_t count = list_cases(search, cheap, cases);
    const struct value_case *pair[2] = {NULL, NULL};
    int cost = search->best.cost;
    work_charge(search->work, 2 * count * count);
    for (const struct value_case *a = cases; a < cases + count; a++)
        for (const struct value_case *b = cases; b < a; b++)
            if (cost_of(a->term) + cost_of(b->term) + CASE_COST < cost && cover_all(a, b)) {
                cost = cost_of(a->term) + cost_of(b->term) + CASE_COST;
                pair[0] = a;
                pair[1] = b;
            }
    if (!pair[0])
        return;
    struct labelled_rows rows = {0};
    for (size_t label = 0; label < 2; label++)
        for (size_t row = 0; row < search->count; row++)
            if (pair[!label]->misses[row / 64] >> row % 64 & 1)
                rows.with[label].items[rows.with[label].count++] = (uint16_t)row;
    struct labelled_rows hard[HARD_PARTS];
    const struct terms tested = {search->terms->items, cheap, search->count};
    const struct snippet test =
        decision_list_fit(search->arena, &tested, &rows, search->best.cost - cost, hard);
    if (!test.text)
        return;
    struct work *work = search->work;
    const char *text = work_format(work, "%s if %s else %s",
                                   snippet_of(work, pair[1]->term, pair[1]->constant).text,
                                   snippet_within(work, test, BINDS_OR),
                                   snippet_of(work, pair[0]->term, pair[0]->constant).text);
    keep(search, (struct snippet){text, BINDS_CHOICE, cost + test.cost});
}

/* `/` is plainer than `//`, but a comparison needs `//` to show that the rounding is meant. */
static const char *with_plain_division(struct work *work, const char *text)
{
    const char *place = strstr(text, "//");
    if (!place || strpbrk(text, "<=>\""))
        return text;
    return work_format(work, "%.*s%s", (int)(place + 1 - text), text,
                       with_plain_division(work, place + 2));
}

struct snippet value_fit(struct grammar *grammar, struct arena *arena, const struct terms *terms,
                         int bound)
{
    struct value_search search = {.work = grammar->work,
                                  .arena = arena,
                                  .terms = terms,
                                  .count = grammar->row_count,
                                  .vocabulary = grammar->problem->vocabulary,
                                  .best.cost = bound};
    for (size_t i = 0; i < search.count; i++)
        search.values[i] = grammar->rows[i].answer;
    const size_t cheap = terms->count < CHEAP_TERMS ? terms->count : CHEAP_TERMS;
    fit_two_terms(&search);
    fit_quotients(&search);
    fit_tables(&search, cheap);
    fit_cases(&search, cheap);
    if (search.best.text)
        search.best.text = with_plain_division(search.work, search.best.text);
    return search.best;
}
