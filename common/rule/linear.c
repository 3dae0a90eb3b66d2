/*
 * Clauses in linear form, and with them whole rules and formulas.
 *
 * The clauses are run once, on symbols. A range's variable becomes from + step * t for a new
 * counter t. If the body is then not linear, the range is tried in two other ways: as the logarithm
 * of a counter that runs through powers, which makes 2^k linear; and unrolled.
 */
#include "rule/linear_parts.h"

enum {
    MOST_KEYS = 16,
    MOST_ROUNDS = 4096, /* of an unrolled range */
};

struct walk {
    struct translation *t;
    const struct expression *item;
    bool unrolls_all;
    struct branches out;
    struct linear_sum keys[MOST_KEYS];
    size_t key_count;
};

/* A range, for one case of its start. */
struct range {
    const struct clause *clause;
    const struct guard *guard;
    struct symbol from;
    struct value step;
};

static void walk_clauses(struct walk *walk, const struct clause *clause, const struct guard *guard);

/* Goes on to the next clause, where the condition holds as well as the guard. */
static void walk_on(struct walk *walk, const struct clause *clause, const struct guard *guard,
                    const struct guard *condition)
{
    struct translation *t = walk->t;
    const struct guard *path = t->path;
    const size_t next_variable = t->next_variable;
    t->path = guard_and(t, path, condition);
    walk_clauses(walk, clause->next, guard_and(t, guard, condition));
    t->path = path;
    t->next_variable = next_variable;
}

/* The same for one round of a loop, which has a key. */
static void walk_round(struct walk *walk, const struct clause *clause, const struct guard *guard,
                       const struct guard *condition, struct linear_sum key)
{
    if (walk->key_count == MOST_KEYS) {
        linear_refuse(walk->t, "it has too many loops for the prover");
        return;
    }
    walk->keys[walk->key_count++] = key;
    walk_on(walk, clause, guard, condition);
    walk->key_count--;
}

static void bind(struct translation *t, const struct clause *clause, struct symbol value)
{
    if (clause->count == 1)
        t->slots[clause->variable] = value;
    else if (symbol_length(value) != clause->count)
        linear_refuse(t, "it unpacks a list of the wrong length");
    else
        for (size_t i = 0; i < clause->count; i++)
            t->slots[clause->variable + i] = symbol_item(value, i);
}

static const struct guard *is_in_range(struct translation *t, const struct range *range,
                                       struct symbol k)
{
    const enum rule_op op = range->step.word > 0 ? OP_AT_MOST : OP_AT_LEAST;
    return range->clause->to ? linear_compare(t, op, k, range->clause->to) : &guard_true;
}

/* Sets the range's variable by a new counter, which runs through the powers of a radix if not 0. */
static const struct guard *start_counter(struct translation *t, const struct range *range,
                                         unsigned radix, struct linear_sum *counter)
{
    const size_t x = linear_new_variable(t);
    *counter = sum_of_variable(t, x);
    const struct guard *guard = &guard_true;
    struct symbol k = {range->from.sum, MEASURE_LOGARITHM, x, radix, NULL, 0};
    if (radix)
        guard = guard_power(t, x, radix, (unsigned)range->step.word);
    else
        k = (struct symbol){.sum = sum_add(t, symbol_sum(t, range->from), range->step, *counter)};
    guard = guard_and(t, guard, is_in_range(t, range, k));
    bind(t, range->clause, k);
    return guard;
}

/* That the `while` fails in some round: in any, or in one up to the counter `last`. */
static const struct guard *stops(struct translation *t, const struct range *range, unsigned radix,
                                 const struct linear_sum *last)
{
    const size_t first = t->next_variable;
    const struct guard *path = t->path;
    struct linear_sum counter;
    const struct guard *guard = start_counter(t, range, radix, &counter);
    t->path = guard_and(t, path, guard_and(t, range->guard, guard));
    guard = guard_and(t, guard, guard_not(t, linear_truth(t, range->clause->condition)));
    if (last)
        guard = guard_and(t, guard, guard_at_most(t, counter, *last));
    t->path = path;
    t->next_variable = first;
    return guard_exists(t, first, first + 1, guard);
}

static void walk_counted(struct walk *walk, const struct range *range, const struct guard *guard,
                         unsigned radix)
{
    struct translation *t = walk->t;
    const struct clause *clause = range->clause;
    if (!clause->to) {
        const struct guard *ends = clause->condition ? stops(t, range, radix, NULL) : &guard_false;
        linear_add_hazard(t, guard_and(t, range->guard, guard_not(t, ends)));
    }
    struct linear_sum counter;
    const struct guard *passes =
        guard_and(t, range->guard, start_counter(t, range, radix, &counter));
    if (clause->condition) {
        const struct symbol k = t->slots[clause->variable];
        passes = guard_and(t, passes, guard_not(t, stops(t, range, radix, &counter)));
        bind(t, clause, k);
    }
    walk_round(walk, clause, guard, passes, counter);
}

/* False if the range does not plainly end within MOST_ROUNDS. */
static bool walk_unrolled(struct walk *walk, const struct range *range, const struct guard *guard)
{
    struct translation *t = walk->t;
    const struct guard *running = range->guard;
    for (int64_t i = 0; i < MOST_ROUNDS && !linear_is_refused(t); i++) {
        const struct symbol k = {
            .sum = sum_add(t, symbol_sum(t, range->from), range->step, sum_of_word(i))};
        const struct guard *is_inside = is_in_range(t, range, k);
        if (is_inside == &guard_false)
            return true;
        bind(t, range->clause, k);
        if (range->clause->condition)
            running = guard_and(t, running, linear_truth(t, range->clause->condition));
        if (running == &guard_false)
            return true;
        walk_round(walk, range->clause, guard, guard_and(t, running, is_inside), sum_of_word(i));
    }
    return false;
}

/* Unrolling is worth a try only if the range has ended by its last allowed round. */
static bool may_unroll(struct translation *t, const struct range *range)
{
    const struct symbol last = {
        .sum = sum_add(t, range->from.sum, range->step, sum_of_word(MOST_ROUNDS - 1))};
    return range->clause->to ? is_in_range(t, range, last) == &guard_false
                             : symbol_is_constant(range->from);
}

static void walk_range(struct walk *walk, const struct range *range, const struct guard *guard)
{
    struct translation *t = walk->t;
    const struct linear_context before = t->context;
    const size_t count = walk->out.count;
    const size_t next_variable = t->next_variable;
    const char *reason = linear_list_refusal;
    t->wanted_radix = 0;
    for (int attempt = 0; attempt < 2 && !walk->unrolls_all; attempt++) {
        const unsigned radix = t->wanted_radix;
        if (attempt > 0 && (!radix || !symbol_is_constant(range->from) || range->step.big ||
                            range->step.word < 0 || range->step.word > 8))
            break;
        walk_counted(walk, range, guard, radix);
        t->next_variable = next_variable;
        if (!t->context.refusal)
            return;
        reason = attempt == 0 ? t->context.refusal : reason;
        t->context = before;
        walk->out.count = count;
    }
    if (!may_unroll(t, range) || !walk_unrolled(walk, range, guard))
        t->context.refusal = reason;
}

static void walk_ranges(struct walk *walk, const struct clause *clause, const struct guard *guard)
{
    struct translation *t = walk->t;
    const struct branches steps = linear_cases(t, clause->step);
    const struct branches starts = linear_cases(t, clause->from);
    for (size_t i = 0; i < steps.count * starts.count && !linear_is_refused(t); i++) {
        const struct branch *step = &steps.at[i / starts.count];
        const struct branch *from = &starts.at[i % starts.count];
        const struct range range = {clause, guard_and(t, step->guard, from->guard), from->symbol,
                                    step->symbol.sum.constant};
        if (!symbol_is_constant(step->symbol) || range.step.word == 0)
            linear_refuse(t, "a range whose step varies is beyond the prover");
        else
            walk_range(walk, &range, guard);
    }
}

static void walk_values(struct walk *walk, const struct clause *clause, const struct guard *guard)
{
    struct translation *t = walk->t;
    const struct branches cases = linear_cases(t, clause->value);
    for (size_t i = 0; i < cases.count; i++) {
        const struct branch *one = &cases.at[i];
        if (one->symbol.measure && (clause->kind == CLAUSE_EACH || clause->count > 1)) {
            linear_refuse(t, "a loop over Zeckendorf terms is beyond the prover");
        } else if (clause->kind == CLAUSE_LET) {
            bind(t, clause, one->symbol);
            walk_on(walk, clause, guard, one->guard);
        } else {
            for (size_t j = 0; j < symbol_length(one->symbol) && !linear_is_refused(t); j++) {
                bind(t, clause, symbol_item(one->symbol, j));
                walk_round(walk, clause, guard, one->guard, sum_of_word((int64_t)j));
            }
        }
    }
}

static void add_rounds(struct walk *walk, const struct guard *guard)
{
    struct translation *t = walk->t;
    struct linear_sum *keys = work_allocate(t->work, walk->key_count + 1, sizeof *keys);
    memcpy(keys, walk->keys, walk->key_count * sizeof *keys);
    const struct branches cases = linear_cases(t, walk->item);
    const size_t first = walk->out.count;
    for (size_t i = 0; i < cases.count; i++)
        branches_add(t, &walk->out, guard_and(t, guard, cases.at[i].guard), cases.at[i].symbol);
    for (size_t i = first; i < walk->out.count; i++) {
        walk->out.at[i].keys = keys;
        walk->out.at[i].key_count = walk->key_count;
    }
}

static void walk_clauses(struct walk *walk, const struct clause *clause, const struct guard *guard)
{
    if (guard == &guard_false || linear_is_refused(walk->t))
        return;
    if (!clause)
        add_rounds(walk, guard);
    else if (clause->kind == CLAUSE_IF)
        walk_on(walk, clause, guard, linear_truth(walk->t, clause->condition));
    else if (clause->kind == CLAUSE_RANGE)
        walk_ranges(walk, clause, guard);
    else
        walk_values(walk, clause, guard);
}

struct branches linear_rounds(struct translation *t, const struct clause *clauses,
                              const struct expression *item, bool unrolls_all)
{
    const size_t next_variable = t->next_variable;
    struct walk walk = {.t = t, .item = item, .unrolls_all = unrolls_all};
    walk_clauses(&walk, clauses, &guard_true);
    t->next_variable = next_variable;
    return walk.out;
}

static struct translation translation_new(struct work *work, size_t width, size_t slot_count)
{
    struct translation t = {
        .work = work,
        .evaluator = evaluator_new(work, "the rule", NULL, 0, 0),
        .context = {.variable_count = width, .hazard = &guard_false},
        .width = width,
        .slots = work_allocate(work, width + slot_count, sizeof *t.slots),
        .next_variable = width,
        .path = &guard_true,
    };
    for (size_t i = 0; i < width; i++)
        t.slots[i] = (struct symbol){.sum = sum_of_variable(&t, i)};
    return t;
}

bool linear_sums_use(const struct linear_sum *sums, size_t count, size_t variable)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < sums[i].count; j++)
            if (sums[i].terms[j].variable == variable)
                return true;
    return false;
}

static struct linear_piece piece_of(struct translation *t, size_t move, const struct branch *round)
{
    struct linear_piece piece = {.guard = round->guard,
                                 .part_count = symbol_length(round->symbol),
                                 .key_count = round->key_count + 1};
    if (round->symbol.measure)
        linear_refuse(t, "a split into Zeckendorf terms is beyond the prover");
    const size_t count = piece.part_count * t->width;
    struct linear_sum *sums = work_allocate(t->work, count + piece.key_count, sizeof *sums);
    for (size_t i = 0; i < count; i++) {
        const struct symbol state = symbol_item(round->symbol, i / t->width);
        sums[i] = symbol_sum(t, t->width == 1 ? state : symbol_item(state, i % t->width));
        piece.guard = guard_and(t, piece.guard, guard_at_most(t, sum_of_word(0), sums[i]));
    }
    sums[count] = sum_of_word((int64_t)move);
    memcpy(sums + count + 1, round->keys, round->key_count * sizeof *sums);
    for (size_t x = round->variable_end; x-- > t->width;)
        if (!linear_sums_use(sums, count + piece.key_count, x))
            piece.guard = guard_exists(t, x, x + 1, piece.guard);
    piece.results = sums;
    piece.keys = sums + count;
    return piece;
}

struct linear_rule linear_rule_of(struct work *work, const struct rule_tree *rule)
{
    struct translation t = translation_new(work, rule->width, rule->variable_count);
    for (size_t i = 0; i < rule->width; i++)
        if (rule->fields[i].kind != FIELD_NUMBER)
            linear_refuse(&t, "a state with a list or a string is beyond the prover");
    struct linear_piece *pieces = NULL;
    size_t count = 0;
    size_t capacity = 0;
    for (size_t move = 0; move < rule->move_count; move++) {
        const struct move_tree *tree = &rule->moves[move];
        const struct branches rounds = linear_rounds(&t, tree->clauses, tree->result, false);
        pieces = work_grow(work, pieces, &capacity, count + rounds.count, sizeof *pieces);
        for (size_t i = 0; i < rounds.count && !linear_is_refused(&t); i++) {
            pieces[count] = piece_of(&t, move, &rounds.at[i]);
            count += pieces[count].guard != &guard_false;
        }
    }
    return (struct linear_rule){t.context, rule->width, pieces, t.context.refusal ? 0 : count};
}

/* A default below 0 is 0. */
struct linear_test linear_default_of(struct work *work, const struct rule_tree *rule, size_t field)
{
    struct translation t = translation_new(work, rule->width, rule->variable_count);
    const struct symbol x = t.slots[field];
    const struct expression *fallback = rule->fields[field].fallback;
    const struct guard *is_raised = guard_and(&t, guard_equal(&t, x.sum, sum_of_word(0)),
                                              linear_compare(&t, OP_GREATER, x, fallback));
    const struct guard *guard = guard_or(&t, linear_compare(&t, OP_EQUAL, x, fallback), is_raised);
    return (struct linear_test){t.context, guard};
}

struct linear_test linear_truth_of(struct work *work, const struct formula *formula, size_t width)
{
    struct translation t = translation_new(work, width, formula->variable_count);
    const struct guard *guard = linear_truth(&t, formula->root);
    return (struct linear_test){t.context, guard};
}

struct linear_test linear_equation_of(struct work *work, const struct formula *formula,
                                      size_t width, enum linear_side side, unsigned number)
{
    struct translation t = translation_new(work, width, formula->variable_count);
    const size_t x = linear_new_variable(&t);
    const struct guard *guard = &guard_true;
    struct symbol other = symbol_of_word(number);
    if (side == SIDE_VARIABLE)
        other.sum = sum_of_variable(&t, x);
    if (side == SIDE_LOGARITHM) {
        other = (struct symbol){.measure = MEASURE_LOGARITHM, .measured = x, .radix = number};
        guard = guard_power(&t, x, number, 1);
    }
    guard = guard_and(&t, guard, linear_compare(&t, OP_EQUAL, other, formula->root));
    return (struct linear_test){t.context, guard};
}
