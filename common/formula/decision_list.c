/*
 * A beam search for the cheapest decision list.
 *
 * A *literal* is one test of a term, such as `n%3 == 1`. A *decision list* is a sequence of steps,
 * each of which decides some of the rows that are still open. A step is a conjunction of up to
 * three literals that holds only on rows of one label, so a list reads `A or (not B and ...)`. In a
 * second kind of step, the last literal gives the label wherever the others hold. That reads `B if
 * A else ...`.
 *
 * To find the next step of a list, the search makes a histogram of each term on the open rows. The
 * histogram shows every constant and every set that is worth a test. The few literals with the most
 * information gain then become *guards*, the first literals of a longer step, and the rows under
 * each guard are scanned in the same way. The lists are grouped into bands by cost, and each band
 * keeps only those that leave the least entropy.
 */
#include "formula/decision_list.h"

#include "formula/wording.h"

enum {
    MOST_GUARDS = 4,
    BAND_WIDTH = 4, /* less than any step costs, so a list's successors lie in later bands */
    BANDS = 40,
    BEAM = 2,
    JOIN_COST = 2,
    SHORT_LIST_COST = 23,
    WIDEST_WINDOW = 2048,
};

struct list {
    const struct list *before; /* NULL in the empty list */
    struct decision step;
    int cost;
    size_t open[2]; /* the rows of each label that it leaves */
    int64_t entropy;
};

/* The results of a term that are worth a test. */
struct window {
    int32_t low;
    int32_t high;
};

struct fit {
    struct work *work;
    const struct terms *terms;
    struct window *windows;
    int64_t n_log_n[MOST_ROWS + 1];
    struct list bands[BANDS][BEAM]; /* the best first; one with no `before` is vacant */
    struct list best;               /* the cheapest complete list; at first its cost is the bound */
    uint16_t histogram[WIDEST_WINDOW + 3][2];
};

struct ranked_guard {
    struct literal literal;
    int cost;
    int64_t merit;
};

/* The search for a list's next step, under the guards that `next.step` has so far. */
struct scan {
    struct fit *fit;
    struct list next;
    size_t total[2];               /* of the open rows under the guards */
    int64_t entropy;               /* of those */
    struct ranked_guard candidate; /* the best guard from the current term */
    struct ranked_guard guards[MOST_GUARDS];
};

static int64_t entropy_of(const struct fit *fit, size_t a, size_t b)
{
    return fit->n_log_n[a + b] - fit->n_log_n[a] - fit->n_log_n[b];
}

static bool holds(struct literal literal, size_t row)
{
    const int64_t excess = (int64_t)literal.term->results[row] - literal.constant;
    if (literal.kind == TEST_IN)
        return (excess >= 0 && excess < 64 && (literal.set >> excess & 1)) != literal.is_negated;
    return (literal.kind == TEST_EQUAL ? excess == 0 : excess <= 0) != literal.is_negated;
}

/* Keeps the rows on which the conjunction has this truth. */
static void filter(struct labelled_rows *rows, const struct literal *literals, size_t count,
                   bool truth)
{
    for (struct row_set *part = rows->with; part < rows->with + 2; part++) {
        size_t kept = 0;
        for (size_t i = 0; i < part->count; i++) {
            size_t passed = 0;
            while (passed < count && holds(literals[passed], part->items[i]))
                passed++;
            if ((passed == count) == truth)
                part->items[kept++] = part->items[i];
        }
        part->count = kept;
    }
}

static void drop_decided(struct labelled_rows *rows, const struct list *list)
{
    for (; list->before; list = list->before)
        filter(rows, list->step.literals, list->step.count - list->step.is_choice, false);
}

static bool is_better(int64_t entropy, int cost, const struct list *other)
{
    return !other->before || entropy < other->entropy ||
           (entropy == other->entropy && cost < other->cost);
}

/* Offers the list whose next step ends in this literal, and decides so many rows of each label. */
static void offer_step(struct scan *scan, struct literal literal, int cost, bool label,
                       const size_t decided[2])
{
    struct fit *fit = scan->fit;
    cost += scan->next.cost;
    if (cost >= fit->best.cost)
        return;
    const size_t *open = scan->next.open;
    const int64_t entropy = entropy_of(fit, open[0] - decided[0], open[1] - decided[1]);
    struct list *beam = fit->bands[cost / BAND_WIDTH];
    struct list *place = &fit->best;
    if (entropy > 0) {
        place = beam;
        while (place < beam + BEAM - 1 && place->before && place->entropy < entropy)
            place++;
        if (!is_better(entropy, cost, place))
            return;
        if (place->entropy != entropy)
            memmove(place + 1, place, (size_t)(beam + BEAM - 1 - place) * sizeof *place);
    }
    *place = scan->next;
    place->step.literals[place->step.count++] = literal;
    place->step.label = label;
    place->step.is_choice = decided[!label] > 0;
    place->cost = cost;
    place->open[0] -= decided[0];
    place->open[1] -= decided[1];
    place->entropy = entropy;
}

/* Considers a literal that holds on so many rows of each label, as a step and as a guard. */
static inline void consider(struct scan *scan, struct literal literal, int cost, size_t in0,
                            size_t in1)
{
    const size_t out0 = scan->total[0] - in0;
    const size_t out1 = scan->total[1] - in1;
    if (in0 + in1 == 0 || out0 + out1 == 0)
        return;
    const int64_t left = entropy_of(scan->fit, in0, in1) + entropy_of(scan->fit, out0, out1);
    const int64_t gain = scan->entropy - left;
    if (gain > scan->candidate.merit * cost)
        scan->candidate = (struct ranked_guard){literal, cost, gain / cost};
    if (in0 == 0 || in1 == 0)
        offer_step(scan, literal, cost, in1 > 0, (size_t[]){in0, in1});
    literal.is_negated = true;
    if (out0 == 0 || out1 == 0)
        offer_step(scan, literal, cost, out1 > 0, (size_t[]){out0, out1});
    literal.is_negated = in1 == 0;
    if (left == 0 && scan->next.step.count > 0)
        offer_step(scan, literal, cost + JOIN_COST, true, scan->total);
}

static void consider_set(struct scan *scan, const struct term *term, int32_t low, uint64_t set)
{
    if ((set & (set - 1)) == 0)
        return;
    int cost = term->cost + 3;
    size_t in[2] = {0, 0};
    for (uint64_t rest = set; rest; rest &= rest - 1) {
        const int place = __builtin_ctzll(rest);
        in[0] += scan->fit->histogram[place + 1][0];
        in[1] += scan->fit->histogram[place + 1][1];
        if (!is_range(set) || rest == set || (rest & (rest - 1)) == 0)
            cost += term_modulus(term) ? 2 : 3 + constant_cost(low + place) / 2;
    }
    consider(scan, (struct literal){term, TEST_IN, low, set, false}, cost, in[0], in[1]);
}

/*
 * The histogram has an entry for each result in the window, one for all lower results, and one for
 * all higher ones. Returns the index of that last entry.
 */
static int32_t fill_histogram(struct fit *fit, const struct term *term, struct window window,
                              const struct labelled_rows *rows)
{
    const int32_t last = window.high - window.low + 2;
    memset(fit->histogram, 0, (size_t)(last + 1) * sizeof *fit->histogram);
    for (size_t label = 0; label < 2; label++)
        for (size_t i = 0; i < rows->with[label].count; i++) {
            const int32_t place = term->results[rows->with[label].items[i]] - (window.low - 1);
            fit->histogram[place < 0 ? 0 : place > last ? last : place][label]++;
        }
    return last;
}

static void scan_term(struct scan *scan, const struct term *term, struct window window,
                      const struct labelled_rows *rows)
{
    const int32_t last = fill_histogram(scan->fit, term, window, rows);
    uint16_t(*histogram)[2] = scan->fit->histogram;
    size_t below[2] = {histogram[0][0], histogram[0][1]};
    uint64_t seen[2] = {0, 0};
    size_t tests = 0;
    for (int32_t place = 1; place < last; place++) {
        const uint16_t *in = histogram[place];
        if (in[0] + in[1] == 0)
            continue;
        const int32_t constant = window.low + place - 1;
        const int cost = term->cost + 2 + (term->is_truth ? 0 : constant_cost(constant));
        consider(scan, (struct literal){term, TEST_EQUAL, constant, 0, false}, cost, in[0], in[1]);
        below[0] += in[0];
        below[1] += in[1];
        if (below[0] + below[1] > (size_t)in[0] + in[1] && !term->is_truth)
            consider(scan, (struct literal){term, TEST_AT_MOST, constant, 0, false}, cost, below[0],
                     below[1]);
        for (size_t label = 0; label < 2 && place <= 64; label++)
            seen[label] |= (uint64_t)(in[label] > 0) << (place - 1);
        tests++;
    }
    for (size_t label = 0; label < 2; label++) {
        consider_set(scan, term, window.low, seen[label] & ~seen[!label]);
        if (seen[0] & seen[1])
            consider_set(scan, term, window.low, seen[label]);
    }
    work_charge(scan->fit->work,
                60 + 2 * (scan->total[0] + scan->total[1]) + (size_t)last + 30 * tests);
}

static void keep_guard(struct scan *scan)
{
    size_t place = 0;
    while (place < MOST_GUARDS && scan->guards[place].merit > scan->candidate.merit)
        place++;
    if (place == MOST_GUARDS || scan->guards[place].merit == scan->candidate.merit)
        return;
    memmove(&scan->guards[place + 1], &scan->guards[place],
            (MOST_GUARDS - 1 - place) * sizeof *scan->guards);
    scan->guards[place] = scan->candidate;
}

/* Offers each step that begins with the guards of `next.step`. The rows are those under them. */
static void extend(struct fit *fit, const struct list *next, const struct labelled_rows *rows)
{
    static const size_t guards_at_depth[MOST_LITERALS] = {MOST_GUARDS, 1, 0};
    const size_t depth = next->step.count;
    struct scan scan = {
        .fit = fit, .next = *next, .total = {rows->with[0].count, rows->with[1].count}};
    scan.entropy = entropy_of(fit, scan.total[0], scan.total[1]);
    const size_t count = fit->terms->count / (1 + 3 * depth * depth) + 50;
    for (size_t i = 0; i < count && i < fit->terms->count && scan.entropy > 0; i++) {
        const struct term *term = &fit->terms->items[i];
        if (next->cost + term->cost + 2 >= fit->best.cost || term_has(term, TRAIT_INJECTIVE) ||
            fit->windows[i].low > fit->windows[i].high)
            continue;
        scan.candidate.merit = 0;
        scan_term(&scan, term, fit->windows[i], rows);
        keep_guard(&scan);
    }
    for (size_t i = 0; i < 2 * guards_at_depth[depth] && scan.guards[i / 2].merit > 0; i++) {
        struct list guarded = *next;
        struct literal *guard = &guarded.step.literals[guarded.step.count++];
        *guard = scan.guards[i / 2].literal;
        guard->is_negated = i % 2;
        guarded.cost += scan.guards[i / 2].cost + JOIN_COST;
        struct labelled_rows under = *rows;
        work_charge(fit->work, 500 + 5 * (scan.total[0] + scan.total[1]));
        filter(&under, guard, 1, true);
        extend(fit, &guarded, &under);
    }
}

static void extend_list(struct fit *fit, const struct list *list, const struct labelled_rows *all)
{
    struct labelled_rows open = *all;
    drop_decided(&open, list);
    const struct list next = {.before = list,
                              .cost = list->before ? list->cost + JOIN_COST : 0,
                              .open = {list->open[0], list->open[1]}};
    extend(fit, &next, &open);
}

/*
 * A costly term compared with a large constant is likely to be a coincidence, so it gets a narrow
 * window.
 */
static struct window window_of(const struct term *term, size_t count)
{
    int64_t low = INT32_MAX;
    int64_t high = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        low = least(low, term->results[i], NULL);
        high = greatest(high, term->results[i], NULL);
    }
    int64_t limit = term->cost <= 8 || term_modulus(term) ? 40 : 6;
    if (term->cost <= (term_modulus(term) ? 10 : 3))
        limit = WIDEST_WINDOW / 2;
    return (struct window){(int32_t)greatest(low, -limit, NULL), (int32_t)least(high, limit, NULL)};
}

/* A last step is never a choice, since the plain step that would do in its place costs less. */
static struct snippet list_snippet(struct work *work, const struct list *list)
{
    struct snippet snippet = {0};
    for (const struct list *part = list; part->before; part = part->before)
        snippet = step_snippet(work, &part->step, snippet);
    snippet.cost = list->cost;
    return snippet;
}

static struct fit *fit_new(struct arena *arena, const struct terms *terms, int bound)
{
    struct fit *fit = arena_allocate(arena, 1, sizeof *fit);
    *fit = (struct fit){.work = arena->work, .terms = terms};
    fit->best.cost = bound < BANDS * BAND_WIDTH ? bound : BANDS * BAND_WIDTH;
    work_charge(fit->work, (terms->count + 20) * terms->row_count);
    for (size_t n = 2; n <= terms->row_count; n++)
        fit->n_log_n[n] = llround(256 * (double)n * log2((double)n));
    fit->windows = arena_allocate(arena, terms->count, sizeof *fit->windows);
    for (size_t i = 0; i < terms->count; i++)
        fit->windows[i] = window_of(&terms->items[i], terms->row_count);
    return fit;
}

struct snippet decision_list_fit(struct arena *arena, const struct terms *terms,
                                 const struct labelled_rows *rows, int bound,
                                 struct labelled_rows hard[HARD_PARTS])
{
    if (rows->with[0].count == 0 || rows->with[1].count == 0)
        return (struct snippet){rows->with[0].count ? "0" : "1", BINDS_ATOM, 0};
    struct fit *fit = fit_new(arena, terms, bound);
    const struct list empty = {.open = {rows->with[0].count, rows->with[1].count},
                               .entropy = INT64_MAX};
    const struct list *beginnings[HARD_PARTS] = {&empty, &empty};
    /* For each band, the least entropy at least two bands below it. */
    int64_t least_entropy[BANDS + 2] = {INT64_MAX, INT64_MAX};
    extend_list(fit, &empty, rows);
    for (size_t band = 0; band < BANDS; band++) {
        least_entropy[band + 2] = least_entropy[band + 1];
        for (const struct list *list = fit->bands[band];
             list < fit->bands[band] + BEAM && list->before; list++) {
            if (list->entropy >= least_entropy[band])
                continue;
            least_entropy[band + 2] = least(least_entropy[band + 2], list->entropy, NULL);
            for (int i = list->cost / SHORT_LIST_COST; i < HARD_PARTS; i++)
                if (list->entropy < beginnings[i]->entropy)
                    beginnings[i] = list;
            extend_list(fit, list, rows);
        }
    }
    for (size_t i = 0; i < HARD_PARTS; i++) {
        hard[i] = *rows;
        drop_decided(&hard[i], beginnings[i]);
    }
    return list_snippet(fit->work, &fit->best);
}
