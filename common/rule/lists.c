/*
 * The scalar evaluator's functions for lists, tuples and strings, which are all lists here.
 *
 * Lists never change, and their items lie on a stack, `lists`, that a loop pops after each turn. A
 * slice shares the items of its list. A list that is joined from parts, as the result of a move
 * usually is, is built in one piece on a second stack, `pending`: each part appends its items
 * there, and no list is made for it.
 *
 * After a fault that only halts the machine, any operand may be 0, the empty list.
 */
#include "rule/program.h"

#include <inttypes.h>

enum {
    SHORT_INSERTION = 8,
    STEPS_PER_COMPARISON = 3,
};

bool rule_grow(struct rule_machine *machine, struct rule_numbers *numbers, uint64_t more)
{
    if (more > MOST_LIST_ITEMS - numbers->count)
        return rule_fault(machine, ERROR_LIMIT, "makes lists of more than %d items",
                          MOST_LIST_ITEMS);
    work_charge(machine->work, 4 * (numbers->count + more));
    numbers->items = work_grow(machine->work, numbers->items, &numbers->capacity,
                               numbers->count + more, sizeof *numbers->items);
    numbers->capacity = MIN(numbers->capacity, MOST_LIST_ITEMS);
    return true;
}

/* Room for the items of a new list, or NULL after a fault. */
static inline int64_t *begin_list(struct rule_machine *machine, uint64_t length)
{
    int64_t *items = rule_extend(machine, &machine->lists, length);
    work_charge(machine->work, items ? length : 0);
    return items;
}

/* The list of the items on top of the stack, from this one on. */
static inline int64_t list_from(const struct rule_machine *machine, const int64_t *items)
{
    if (!items)
        return 0;
    const size_t place = (size_t)(items - machine->lists.items);
    return rule_list_at(place, machine->lists.count - place);
}

static int64_t part_of(int64_t list, size_t start, size_t length)
{
    return rule_list_at(((size_t)list >> 32) + start, length) | (list & RULE_CONSTANT_LIST);
}

/* Most lists are too short to be worth a call of memcpy(). */
static inline void copy_items(int64_t *to, const int64_t *from, size_t count)
{
    for (size_t i = 0; to && i < count; i++)
        to[i] = from[i];
}

int64_t rule_list_of(struct rule_machine *machine, const int64_t *items, size_t length)
{
    int64_t *copy = begin_list(machine, length);
    copy_items(copy, items, length);
    return list_from(machine, copy);
}

int64_t rule_index_fault(struct rule_machine *machine, int64_t index, size_t length)
{
    return rule_fault(machine, ERROR_INVALID,
                      "has the index %" PRId64 " in a list of %zu, whose indexes start at 0", index,
                      length);
}

/* Negative, zero or positive, for two lists of a NODE_TYPE in dictionary order. */
static int compare_lists(const struct rule_machine *machine, const struct rule_node *type,
                         int64_t a, int64_t b)
{
    const int64_t *left = rule_list_items(machine, a);
    const int64_t *right = rule_list_items(machine, b);
    const size_t length = MIN(rule_list_length(a), rule_list_length(b));
    const struct rule_node *item = type->a;
    int order = 0;
    size_t i = 0;
    for (; i < length && order == 0; i++) {
        order = item->a ? compare_lists(machine, item, left[i], right[i])
                        : (left[i] > right[i]) - (left[i] < right[i]);
        item = item->next ? item->next : item;
    }
    work_charge(machine->work, STEPS_PER_COMPARISON + i);
    return order ? order : word_compare(rule_list_length(a), rule_list_length(b));
}

/* Shell's sort, which on a short list is an insertion sort. With no type, the items are numbers. */
INLINE void sort(struct work *work, const struct rule_machine *machine,
                 const struct rule_node *type, int64_t *items, size_t count)
{
    size_t gap = 1;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        work_charge(work, STEPS_PER_COMPARISON * count);
        for (size_t i = gap; i < count; i++) {
            const int64_t item = items[i];
            size_t place = i;
            for (;
                 place >= gap && (type ? compare_lists(machine, type, items[place - gap], item) > 0
                                       : items[place - gap] > item);
                 place -= gap)
                items[place] = items[place - gap];
            items[place] = item;
            if (i - place > SHORT_INSERTION * gap)
                work_charge(work, (i - place) / gap);
        }
    }
}

void rule_sort_numbers(struct work *work, int64_t *items, size_t count)
{
    sort(work, NULL, NULL, items, count);
}

static void append(struct rule_machine *machine, const struct rule_node *node);

static void append_items(struct rule_machine *machine, const struct rule_node *item)
{
    for (; item; item = item->next) {
        const int64_t value = rule_evaluate(machine, item);
        copy_items(rule_extend(machine, &machine->pending, 1), &value, 1);
    }
}

static inline void append_list(struct rule_machine *machine, int64_t list)
{
    const size_t length = rule_list_length(list);
    work_charge(machine->work, length);
    copy_items(rule_extend(machine, &machine->pending, length), rule_list_items(machine, list),
               length);
}

static void repeat(struct rule_machine *machine, size_t start, int64_t copies)
{
    struct rule_numbers *pending = &machine->pending;
    const size_t period = pending->count - start;
    const size_t more = period * (size_t)MIN(MAX(copies, 1) - 1, MOST_LIST_ITEMS + 1);
    int64_t *items = rule_extend(machine, pending, more);
    work_charge(machine->work, items ? more : 0);
    copy_items(items, pending->items + start, more);
    if (copies <= 0)
        pending->count = start;
}

static void put(struct rule_machine *machine, const struct rule_node *node, size_t start)
{
    const size_t length = machine->pending.count - start;
    const int64_t index = rule_evaluate(machine, node->b);
    const int64_t item = rule_evaluate(machine, node->c);
    if ((uint64_t)index < length)
        machine->pending.items[start + (size_t)index] = item;
    else
        rule_index_fault(machine, index, length);
}

static void reverse(int64_t *items, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const int64_t item = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = item;
    }
}

/* Appends the first operand, and changes those items in place. */
static void append_changed(struct rule_machine *machine, const struct rule_node *node)
{
    const size_t start = machine->pending.count;
    append(machine, node->a);
    int64_t *items = machine->pending.items + start;
    const size_t count = machine->pending.count - start;
    if (node->function == EXPRESSION_REPEAT)
        repeat(machine, start, rule_evaluate(machine, node->b));
    else if (node->function == EXPRESSION_PUT)
        put(machine, node, start);
    else if (node->function == EXPRESSION_REVERSED)
        reverse(items, count);
    else if (node->d->a->a)
        sort(machine->work, machine, node->d->a, items, count);
    else
        rule_sort_numbers(machine->work, items, count);
}

static rule_function build;

/* Pushes the items of a list on `pending`. */
static void append(struct rule_machine *machine, const struct rule_node *node)
{
    if (node->evaluate != build) {
        append_list(machine, rule_evaluate(machine, node));
    } else if (node->function == EXPRESSION_JOIN) {
        append(machine, node->a);
        append(machine, node->b);
    } else if (node->function == EXPRESSION_ITEMS) {
        append_items(machine, node->a);
    } else if (node->function == EXPRESSION_COMPREHENSION) {
        rule_run_clauses(machine, node->a);
    } else {
        append_changed(machine, node);
    }
}

/* The list of the pending items from this one on, which are pending no longer. */
static int64_t close_list(struct rule_machine *machine, size_t start)
{
    const size_t length = machine->pending.count - start;
    machine->pending.count = start;
    return rule_list_of(machine, machine->pending.items + start, length);
}

static int64_t build(struct rule_machine *machine, const struct rule_node *node)
{
    const size_t start = machine->pending.count;
    append(machine, node);
    return close_list(machine, start);
}

/* The same as a word of a state. */
static inline int64_t close_word(struct rule_machine *machine, size_t start, enum field_kind kind)
{
    int64_t *items = machine->pending.items + start;
    const size_t length = machine->pending.count - start;
    machine->pending.count = start;
    if (kind == FIELD_MULTISET)
        rule_sort_numbers(machine->work, items, length);
    return machine->is_halted ? 0 : rule_intern(&machine->interner, items, length);
}

int64_t rule_evaluate_word(struct rule_machine *machine, const struct rule_node *node)
{
    const size_t start = machine->pending.count;
    append(machine, node->a);
    return close_word(machine, start, (enum field_kind)node->number);
}

int64_t rule_word_of(struct rule_machine *machine, enum field_kind kind, int64_t field)
{
    if (kind == FIELD_NUMBER)
        return field;
    const size_t start = machine->pending.count;
    append_list(machine, field);
    return close_word(machine, start, kind);
}

/* A slice's bound as an index from `least` to `least` + length, or `absent` if it was left out. */
INLINE int64_t clip(struct rule_machine *machine, const struct rule_node *node, int64_t bound,
                    int64_t length, int64_t least, int64_t absent)
{
    if (bound >= 0)
        return MIN(bound, least + length);
    if (!node->is_from_end)
        return rule_fault(
            machine, ERROR_INVALID,
            "has the bound %" PRId64 " in a slice: only a plain number counts from the end", bound);
    return bound == SLICE_NO_BOUND ? absent : MAX(bound + length, least);
}

static int64_t slice(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t list = rule_evaluate(machine, node->a);
    const int64_t length = (int64_t)rule_list_length(list);
    int64_t from = rule_evaluate(machine, node->b);
    int64_t to = rule_evaluate(machine, node->c);
    const int64_t step = rule_evaluate(machine, node->d);
    if (step == 0)
        return rule_fault(machine, ERROR_INVALID, "has a slice with the step 0");
    const int64_t least = step > 0 ? 0 : -1;
    from = clip(machine, node->b, from, length, least, step > 0 ? 0 : length - 1);
    to = clip(machine, node->c, to, length, least, step > 0 ? length : -1);
    if (machine->is_halted)
        return 0;
    if (step == 1)
        return part_of(list, (size_t)from, (size_t)MAX(to - from, 0));
    const uint64_t count = rule_count_turns(machine, from, step > 0 ? to - 1 : to + 1, step);
    int64_t *items = begin_list(machine, count);
    for (size_t i = 0; items && i < count; i++)
        items[i] = rule_list_items(machine, list)[from + (int64_t)i * step];
    return list_from(machine, items);
}

static int64_t flatten(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t lists = rule_evaluate(machine, node->a);
    const size_t start = machine->pending.count;
    work_charge(machine->work, STEPS_PER_COMPARISON * rule_list_length(lists));
    for (size_t i = 0; i < rule_list_length(lists); i++)
        append_list(machine, rule_list_items(machine, lists)[i]);
    return close_list(machine, start);
}

static int64_t groups(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t list = rule_evaluate(machine, node->a);
    const size_t length = rule_list_length(list);
    const size_t size = (size_t)node->b->number;
    if (length % size != 0)
        return rule_fault(machine, ERROR_INVALID, "takes a list of %zu in groups of %zu", length,
                          size);
    int64_t *items = begin_list(machine, length / size);
    for (size_t i = 0; items && i < length / size; i++)
        items[i] = part_of(list, i * size, size);
    return list_from(machine, items);
}

static int64_t compare(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t a = rule_evaluate(machine, node->a);
    const int order = compare_lists(machine, node->d, a, rule_evaluate(machine, node->b));
    unsigned faults = 0;
    return rule_operators[node->op].one(order, 0, &faults);
}

static int64_t fold_items(struct rule_machine *machine, enum rule_op op, const int64_t *items,
                          size_t length)
{
    const bool is_extreme = op == OP_MIN || op == OP_MAX;
    if (is_extreme && length == 0)
        return rule_fault(machine, ERROR_INVALID, "takes the %s of an empty list",
                          op == OP_MIN ? "min" : "max");
    work_charge(machine->work, length * rule_operators[op].steps);
    unsigned faults = 0;
    const int64_t result =
        rule_operators[op].fold(is_extreme ? items[0] : 0, items, length, &faults);
    return faults ? rule_operator_fault(machine, op, faults) : result;
}

static int64_t fold(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t list = rule_evaluate(machine, node->a);
    return fold_items(machine, node->op, rule_list_items(machine, list), rule_list_length(list));
}

int64_t rule_evaluate_fold(struct rule_machine *machine, const struct rule_node *node)
{
    const size_t start = machine->pending.count;
    rule_run_clauses(machine, node->a);
    const size_t length = machine->pending.count - start;
    machine->pending.count = start;
    return fold_items(machine, node->op, machine->pending.items + start, length);
}

static int64_t any_or_all(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t list = rule_evaluate(machine, node->a);
    const int64_t *items = rule_list_items(machine, list);
    const bool is_any = node->function == EXPRESSION_ANY;
    size_t i = 0;
    while (i < rule_list_length(list) && (items[i] != 0) != is_any)
        i++;
    work_charge(machine->work, i);
    return (i < rule_list_length(list)) == is_any;
}

/* `in`, count() and index(). The node's `number` says that `wanted` is a substring. */
static int64_t search(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t list = rule_evaluate(machine, node->a);
    const int64_t wanted = rule_evaluate(machine, node->b);
    const int64_t *items = rule_list_items(machine, list);
    const size_t size = node->number ? rule_list_length(wanted) : 1;
    const bool is_number = !node->d->a;
    int64_t count = 0;
    work_charge(machine->work, rule_list_length(list));
    for (size_t i = 0; i + size <= rule_list_length(list); i++) {
        if (is_number
                ? items[i] != wanted
                : compare_lists(machine, node->d, node->number ? part_of(list, i, size) : items[i],
                                wanted) != 0)
            continue;
        if (node->function != EXPRESSION_COUNT)
            return node->function == EXPRESSION_FIND ? (int64_t)i : 1;
        count++;
        i += MAX(size, 1) - 1;
    }
    if (node->function == EXPRESSION_FIND)
        return rule_fault(machine, ERROR_INVALID, "asks index() for an item that is not there");
    return count;
}

rule_function *rule_list_function(enum expression_kind function)
{
    static rule_function *const functions[] = {
        [EXPRESSION_ITEMS] = build,
        [EXPRESSION_COMPREHENSION] = build,
        [EXPRESSION_COMPARE] = compare,
        [EXPRESSION_FOLD] = fold,
        [EXPRESSION_ANY] = any_or_all,
        [EXPRESSION_ALL] = any_or_all,
        [EXPRESSION_CONTAINS] = search,
        [EXPRESSION_COUNT] = search,
        [EXPRESSION_FIND] = search,
        [EXPRESSION_SLICE] = slice,
        [EXPRESSION_JOIN] = build,
        [EXPRESSION_REPEAT] = build,
        [EXPRESSION_PUT] = build,
        [EXPRESSION_SORTED] = build,
        [EXPRESSION_REVERSED] = build,
        [EXPRESSION_FLATTEN] = flatten,
        [EXPRESSION_GROUPS] = groups,
        [EXPRESSION_DIVISORS] = rule_evaluate_divisors,
        [EXPRESSION_PRIME_FACTORS] = rule_evaluate_prime_factors,
        [EXPRESSION_DIGITS] = rule_evaluate_digits,
        [EXPRESSION_ZECKENDORF] = rule_evaluate_zeckendorf,
    };
    return functions[function];
}
