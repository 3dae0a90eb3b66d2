/*
 * A value is fitted in one of three forms, and the cheapest wins.
 *
 * Two terms: for each t, the term u with value = t+u, t-u or xor(t, u) is looked up by its hash.
 * A table, as in `n+[-1,0,0,1][n%4]`: the value less a term depends only on a residue.
 * Two cases, as in `0 if n%2 == 1 else n/2`: two terms cover the rows between them, and a decision
 * list tells which applies.
 */
#include "formula/value_fit.h"

#include "formula/decision_list.h"
#include "formula/wording.h"

enum {
    CHEAP_TERMS = 400, /* that are tried in a table or a case */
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
    bool has_xor;       /* in the vocabulary */
    struct phrase best; /* at first its cost is the bound */
};

static const int32_t zeros[MOST_ROWS];

/* The terms that are numbers, after NULL for 0. */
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

static struct phrase phrase_of(struct work *work, const struct term *term, int64_t constant)
{
    return phrase_plus(work, term ? term_phrase(work, term) : (struct phrase){0}, constant);
}

static void keep(struct value_search *search, struct phrase phrase)
{
    if (phrase.cost < search->best.cost)
        search->best = phrase;
}

/* The phrase for t+u+c, t-u-c or xor(t, u+c), where t may be NULL. */
static struct phrase combined(struct work *work, enum rule_op op, const struct term *t,
                              const struct term *u, int64_t constant)
{
    if (op == OP_XOR) {
        const struct phrase second = phrase_of(work, u, constant);
        return (struct phrase){
            work_format(work, "xor(%s, %s)", phrase_of(work, t, 0).text, second.text), BINDS_ATOM,
            cost_of(t) + second.cost + 4};
    }
    if (!u || (!t && op == OP_ADD))
        return phrase_of(work, u ? u : t, op == OP_ADD ? constant : -constant);
    const struct phrase first = phrase_of(work, t, op == OP_ADD ? 0 : -constant);
    const struct phrase sum = {work_format(work, "%s%c%s", phrase_within(work, first, BINDS_SUM),
                                           op == OP_ADD ? '+' : '-',
                                           phrase_within(work, phrase_of(work, u, 0),
                                                         op == OP_ADD ? BINDS_SUM : BINDS_PRODUCT)),
                               BINDS_SUM, first.cost + u->cost + 2};
    return phrase_plus(work, sum, op == OP_ADD ? constant : 0);
}

static void look_up(struct value_search *search, const struct term_index *index, enum rule_op op,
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
    const struct term *u = hash ? term_index_find(index, hash) : NULL;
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
        if (t && t->least >= 0 && search->has_xor)
            look_up(search, &index, OP_XOR, t);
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
        base ? work_format(work, "%s+", phrase_within(work, term_phrase(work, base), BINDS_SUM))
             : "";
    for (int32_t i = 0; i < length; i++)
        text =
            work_format(work, "%s%c%s", text, i ? ',' : '[', phrase_of(work, NULL, table[i]).text);
    text = work_format(work, "%s][%s]", text, term_phrase(work, residue).text);
    keep(search, (struct phrase){text, BINDS_SUM, cost});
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
    const struct terms tested = {search->terms->items, cheap, search->count};
    const struct phrase test =
        decision_list_fit(search->arena, &tested, &rows, search->best.cost - cost, NULL);
    if (!test.text)
        return;
    struct work *work = search->work;
    const char *text = work_format(work, "%s if %s else %s",
                                   phrase_of(work, pair[1]->term, pair[1]->constant).text,
                                   phrase_within(work, test, BINDS_OR),
                                   phrase_of(work, pair[0]->term, pair[0]->constant).text);
    keep(search, (struct phrase){text, BINDS_CHOICE, cost + test.cost});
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

struct phrase value_fit(struct grammar *grammar, struct arena *arena, const struct terms *terms,
                        int bound)
{
    struct value_search search = {.work = grammar->work,
                                  .arena = arena,
                                  .terms = terms,
                                  .count = grammar->row_count,
                                  .has_xor = grammar->problem->vocabulary & VOCABULARY_BINARY,
                                  .best.cost = bound};
    for (size_t i = 0; i < search.count; i++)
        search.values[i] = grammar->rows[i].answer;
    const size_t cheap = terms->count < CHEAP_TERMS ? terms->count : CHEAP_TERMS;
    fit_two_terms(&search);
    fit_tables(&search, cheap);
    fit_cases(&search, cheap);
    if (search.best.text)
        search.best.text = with_plain_division(search.work, search.best.text);
    return search.best;
}
