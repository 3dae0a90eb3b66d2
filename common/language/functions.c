/* The plain evaluator's functions on sequences, and those that make a list of a number. */
#include <stdlib.h>

#include "language/evaluator.h"

enum {
    STEPS_PER_ITEM = 3,
};

static struct work *work_of(const struct evaluator *evaluator)
{
    return evaluator->arena.work;
}

struct value *evaluator_new_items(struct evaluator *evaluator, size_t length)
{
    if (length > MOST_LIST_ITEMS)
        evaluator_fail(evaluator, ERROR_LIMIT, "makes lists of more than %d items",
                       MOST_LIST_ITEMS);
    work_charge(work_of(evaluator), STEPS_PER_ITEM * length);
    return arena_allocate(&evaluator->arena, length, sizeof(struct value));
}

/* An integer as a length or an index: one that is too large for either is still too large. */
static int64_t saturated(struct value integer)
{
    return integer.big ? integer.word * INT64_MAX : integer.word;
}

static struct value fold(struct evaluator *evaluator, enum rule_op op, struct value list)
{
    const bool is_extreme = op == OP_MIN || op == OP_MAX;
    if (is_extreme && value_length(list) == 0)
        evaluator_fail(evaluator, ERROR_INVALID, "takes the %s of an empty list",
                       op == OP_MIN ? "min" : "max");
    struct value result = is_extreme ? list.items[0] : value_of_word(0);
    work_charge(work_of(evaluator), STEPS_PER_ITEM * value_length(list));
    for (size_t i = 0; i < value_length(list); i++)
        result = evaluator_operate(evaluator, op, result, list.items[i]);
    return result;
}

static size_t checked_index(const struct evaluator *evaluator, struct value list,
                            struct value index)
{
    if ((uint64_t)saturated(index) >= value_length(list))
        evaluator_fail(evaluator, ERROR_INVALID,
                       "has the index %s in a list of %zu, whose indexes start at 0",
                       value_brief(work_of(evaluator), index), value_length(list));
    return (size_t)index.word;
}

/* `in`, count() and index(). They look for a run of items: a substring, or else a single item. */
static struct value look_for(struct evaluator *evaluator, const struct expression *call,
                             const struct value *operands)
{
    const struct value list = operands[0];
    const bool is_substring = call->operands[0]->type->kind == TYPE_STRING && operands[1].items;
    const struct value run = is_substring ? operands[1] : value_of_items(&operands[1], 1);
    const size_t length = value_length(run);
    int64_t count = 0;
    for (size_t i = 0; i + length <= value_length(list); i++) {
        work_charge(work_of(evaluator), STEPS_PER_ITEM);
        if (value_compare(work_of(evaluator), value_of_items(list.items + i, length), run) != 0)
            continue;
        if (call->kind != EXPRESSION_COUNT)
            return value_of_word(call->kind == EXPRESSION_FIND ? (int64_t)i : 1);
        count++;
        i += length ? length - 1 : 0;
    }
    if (call->kind == EXPRESSION_FIND)
        evaluator_fail(evaluator, ERROR_INVALID, "asks index() for an item that is not there");
    return value_of_word(count);
}

/* Where a slice starts or stops, clipped to `low`..`low + length`. */
static int64_t slice_bound(const struct evaluator *evaluator, const struct expression *operand,
                           struct value bound, int64_t length, int64_t low, int64_t absent)
{
    int64_t place = saturated(bound);
    if (operand->is_from_end && place == SLICE_NO_BOUND)
        return absent;
    if (place < 0 && !operand->is_from_end)
        evaluator_fail(evaluator, ERROR_INVALID,
                       "has the bound %s in a slice: only a plain number counts from the end",
                       value_brief(work_of(evaluator), bound));
    place += place < 0 ? length : 0;
    if (place < low)
        return low;
    return place > low + length ? low + length : place;
}

static struct value slice(struct evaluator *evaluator, const struct expression *call,
                          const struct value *operands)
{
    const struct value list = operands[0];
    const int64_t step = saturated(operands[3]);
    if (step == 0)
        evaluator_fail(evaluator, ERROR_INVALID, "has a slice with the step 0");
    const int64_t low = step > 0 ? 0 : -1;
    const int64_t from = slice_bound(evaluator, call->operands[1], operands[1], list.word, low,
                                     step > 0 ? 0 : list.word - 1);
    const int64_t to = slice_bound(evaluator, call->operands[2], operands[2], list.word, low,
                                   step > 0 ? list.word : -1);
    const bool is_empty = step > 0 ? to <= from : from <= to;
    const int64_t length = is_empty ? 0 : (to - from + (step > 0 ? -1 : 1)) / step + 1;
    struct value *items = evaluator_new_items(evaluator, (size_t)length);
    for (int64_t i = 0; i < length; i++)
        items[i] = list.items[from + i * step];
    return value_of_items(items, (size_t)length);
}

static struct value flatten(struct evaluator *evaluator, struct value lists)
{
    size_t length = 0;
    work_charge(work_of(evaluator), STEPS_PER_ITEM * value_length(lists));
    for (size_t i = 0; i < value_length(lists); i++)
        length += value_length(lists.items[i]);
    struct value *items = evaluator_new_items(evaluator, length);
    for (size_t i = 0, done = 0; i < value_length(lists); done += value_length(lists.items[i++]))
        memcpy(items + done, lists.items[i].items, value_length(lists.items[i]) * sizeof *items);
    return value_of_items(items, length);
}

static struct value repeat(struct evaluator *evaluator, struct value list, struct value times)
{
    const size_t copies =
        times.word < 0 ? 0 : word_min((uint64_t)saturated(times), MOST_LIST_ITEMS + 1);
    const size_t length = value_length(list) * copies;
    struct value *items = evaluator_new_items(evaluator, length);
    for (size_t i = 0; i < length; i++)
        items[i] = list.items[i % value_length(list)];
    return value_of_items(items, length);
}

static struct value *copy_items(struct evaluator *evaluator, struct value list)
{
    return memcpy(evaluator_new_items(evaluator, value_length(list)), list.items,
                  value_length(list) * sizeof *list.items);
}

static struct value put(struct evaluator *evaluator, const struct value *operands)
{
    struct value *items = copy_items(evaluator, operands[0]);
    items[checked_index(evaluator, operands[0], operands[1])] = operands[2];
    return value_of_items(items, value_length(operands[0]));
}

/* Merge sort. A comparison charges the work and so may jump away, which qsort() would not bear. */
static void sort_items(struct work *work, struct value *items, struct value *spare, size_t length)
{
    if (length < 2)
        return;
    const size_t half = length / 2;
    sort_items(work, items, spare, half);
    sort_items(work, items + half, spare, length - half);
    work_charge(work, 3 * STEPS_PER_ITEM * length);
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, done = 0; left < half; done++) {
        const bool is_right = right < length && value_compare(work, items[right], spare[left]) < 0;
        items[done] = is_right ? items[right++] : spare[left++];
    }
}

struct value evaluator_sorted(struct evaluator *evaluator, struct value sequence)
{
    const size_t length = value_length(sequence);
    struct value *items = copy_items(evaluator, sequence);
    sort_items(work_of(evaluator), items, evaluator_new_items(evaluator, length / 2), length);
    return value_of_items(items, length);
}

static struct value reversed(struct evaluator *evaluator, struct value list)
{
    const size_t length = value_length(list);
    struct value *items = evaluator_new_items(evaluator, length);
    for (size_t i = 0; i < length; i++)
        items[i] = list.items[length - 1 - i];
    return value_of_items(items, length);
}

static struct value groups(struct evaluator *evaluator, struct value list, size_t size)
{
    if (value_length(list) % size != 0)
        evaluator_fail(evaluator, ERROR_INVALID, "takes a list of %zu in groups of %zu",
                       value_length(list), size);
    const size_t count = value_length(list) / size;
    struct value *items = evaluator_new_items(evaluator, count);
    for (size_t i = 0; i < count; i++)
        items[i] = value_of_items(list.items + i * size, size);
    return value_of_items(items, count);
}

/* A counting sort of the pairs by their first number. */
static struct value adjacency(struct evaluator *evaluator, struct value list)
{
    const struct value pairs = groups(evaluator, list, 2);
    if (value_length(pairs) == 0)
        return pairs;
    if (fold(evaluator, OP_MIN, list).word < 0)
        evaluator_fail(evaluator, ERROR_INVALID, "gives adjacency() a negative number");
    const size_t count = (size_t)saturated(fold(evaluator, OP_MAX, list)) + 1;
    struct value *rows = memset(evaluator_new_items(evaluator, count), 0, count * sizeof *rows);
    struct value *targets = evaluator_new_items(evaluator, value_length(pairs));
    for (size_t i = 0; i < value_length(pairs); i++)
        rows[list.items[2 * i].word].word++;
    for (size_t u = 0, done = 0; u < count; u++) {
        const size_t degree = value_length(rows[u]);
        rows[u] = value_of_items(targets + done, 0);
        done += degree;
    }
    for (size_t i = 0; i < value_length(pairs); i++) {
        struct value *row = &rows[list.items[2 * i].word];
        targets[row->items - targets + row->word++] = list.items[2 * i + 1];
    }
    return value_of_items(rows, count);
}

static int64_t factorable(const struct evaluator *evaluator, struct value n)
{
    if (n.big && n.word > 0)
        evaluator_fail(evaluator, ERROR_LIMIT,
                       "asks for the factors of %s: they are found up to 2^63-1",
                       value_brief(work_of(evaluator), n));
    return n.word;
}

static struct value factors(struct evaluator *evaluator, enum expression_kind kind, int64_t n)
{
    int64_t primes[RULE_MOST_FACTORS];
    const size_t count = n ? rule_factorise(work_of(evaluator), &evaluator->factors, n, primes) : 0;
    const int64_t *found = primes;
    size_t found_count = count;
    if (kind == EXPRESSION_DIVISORS && n > 0) {
        found_count = rule_count_divisors(primes, count);
        int64_t *divisors = arena_allocate(&evaluator->arena, 2 * found_count, sizeof *divisors);
        rule_list_divisors(primes, count, divisors);
        found = divisors;
    }
    struct value *items = evaluator_new_items(evaluator, found_count);
    size_t length = 0;
    for (size_t i = 0; i < found_count; i++)
        if (i == 0 || found[i] != found[i - 1])
            items[length++] = value_of_word(found[i]);
    return value_of_items(items, length);
}

static struct value digits(struct evaluator *evaluator, struct value n)
{
    struct work *work = work_of(evaluator);
    char room[24];
    struct number_view view;
    const struct span text = n.big ? number_decimal(work, value_number(work, n))
                                   : span_of(mpz_get_str(room, 10, value_integer(n, &view)));
    struct value *items = evaluator_new_items(evaluator, text.length);
    for (size_t i = 0; i < text.length; i++)
        items[i] = value_of_word(text.start[i] - '0');
    return value_of_items(items, text.length);
}

/* Climbs the Fibonacci numbers past n, and takes each one that fits on the way down. */
static struct value zeckendorf(struct evaluator *evaluator, struct value n)
{
    struct work *work = work_of(evaluator);
    struct value term = value_of_word(1);
    struct value above = value_of_word(2);
    size_t count = 1;
    for (; value_compare(work, above, n) <= 0; count++) {
        const struct value next = evaluator_operate(evaluator, OP_ADD, term, above);
        term = above;
        above = next;
    }
    struct value *items = evaluator_new_items(evaluator, count);
    size_t length = 0;
    while (n.word > 0) {
        if (value_compare(work, term, n) <= 0) {
            items[length++] = term;
            n = evaluator_operate(evaluator, OP_SUBTRACT, n, term);
        }
        const struct value below = evaluator_operate(evaluator, OP_SUBTRACT, above, term);
        above = term;
        term = below;
    }
    return value_of_items(items, length);
}

static struct value list_of_number(struct evaluator *evaluator, enum expression_kind kind,
                                   struct value n)
{
    const bool are_factors = kind == EXPRESSION_DIVISORS || kind == EXPRESSION_PRIME_FACTORS;
    if (n.word < 0)
        evaluator_fail(evaluator, ERROR_INVALID, "asks for the %s of %s, which is negative",
                       are_factors ? "factors" : "digits", value_brief(work_of(evaluator), n));
    if (are_factors)
        return factors(evaluator, kind, factorable(evaluator, n));
    return kind == EXPRESSION_DIGITS ? digits(evaluator, n) : zeckendorf(evaluator, n);
}

struct value evaluator_call(struct evaluator *evaluator, const struct expression *call,
                            const struct value *operands)
{
    struct work *work = work_of(evaluator);
    const struct value first = operands[0];
    switch (call->kind) {
    case EXPRESSION_COMPARE:
        return evaluator_operate(evaluator, call->op,
                                 value_of_word(value_compare(work, first, operands[1])),
                                 value_of_word(0));
    case EXPRESSION_FOLD:
        return fold(evaluator, call->op, first);
    case EXPRESSION_IS_PRIME:
        return value_of_word(
            rule_is_prime(work, &evaluator->factors, factorable(evaluator, first)));
    case EXPRESSION_LENGTH:
        return value_of_word(first.word);
    case EXPRESSION_CONTAINS:
    case EXPRESSION_COUNT:
    case EXPRESSION_FIND:
        return look_for(evaluator, call, operands);
    case EXPRESSION_INDEX:
        return first.items[checked_index(evaluator, first, operands[1])];
    case EXPRESSION_SLICE:
        return slice(evaluator, call, operands);
    case EXPRESSION_JOIN:
        return flatten(evaluator, value_of_items(operands, 2));
    case EXPRESSION_REPEAT:
        return repeat(evaluator, first, operands[1]);
    case EXPRESSION_PUT:
        return put(evaluator, operands);
    case EXPRESSION_SORTED:
        return evaluator_sorted(evaluator, first);
    case EXPRESSION_REVERSED:
        return reversed(evaluator, first);
    case EXPRESSION_FLATTEN:
        return flatten(evaluator, first);
    case EXPRESSION_GROUPS:
        return groups(evaluator, first, (size_t)operands[1].word);
    case EXPRESSION_ADJACENCY:
        return adjacency(evaluator, first);
    default:
        return list_of_number(evaluator, call->kind, first);
    }
}
