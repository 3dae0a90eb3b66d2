/* Turns the wheels of a start, and shows it as a position. */
#include "solver/starts.h"

enum {
    STEPS_PER_ITEM = 4,
    STEPS_PER_HEAP = 4, /* of the search's budget */
};

static size_t longest(const struct starts *starts, const struct wheel *wheel)
{
    return wheel->kind == FIELD_NUMBER ? 1 : starts->range.length;
}

static struct number least_item(const struct starts *starts, const struct wheel *wheel)
{
    return wheel->kind == FIELD_STRING ? number_of(0) : starts->range.from;
}

/* Whether the item can rise no further. Where numbers rise, each is bounded by the next. */
static bool is_last_item(const struct starts *starts, const struct wheel *wheel, struct number item)
{
    if (wheel->kind == FIELD_STRING)
        return item.word + 1 == starts->range.letters.length;
    if (starts->rules->shape->rising && !starts->in_dictionary_order && wheel == starts->wheels)
        return !number_less(starts->work, item, wheel[1].items[0]);
    return starts->range.bounded && !number_less(starts->work, item, starts->range.upto);
}

static struct number intern_wheel(struct starts *starts, const struct wheel *wheel)
{
    work_charge(starts->work, STEPS_PER_ITEM * wheel->length);
    for (size_t i = 0; i < wheel->length; i++)
        starts->words[i] = wheel->kind == FIELD_STRING
                               ? starts->range.letters.start[wheel->items[i].word]
                               : shape_item(starts->work, wheel->items[i]);
    return starts->rules->shape->intern(starts->rules, wheel->field, starts->words, wheel->length);
}

void starts_read_wheels(struct starts *starts)
{
    const struct shape *shape = starts->rules->shape;
    starts->is_past_end = false;
    for (size_t i = 0; shape->intern && i < starts->count; i++)
        if (starts->wheels[i].kind != FIELD_NUMBER)
            starts->numbers[i] = intern_wheel(starts, &starts->wheels[i]);
    if (!shape->intern && starts->wheels->kind == FIELD_LIST)
        starts->count = starts->wheels->length;
}

static void rewind_wheel(const struct starts *starts, struct wheel *wheel)
{
    wheel->length = 1;
    wheel->items[0] = least_item(starts, wheel);
}

/* Where range.upto does not occur, the next start of the shell has it in the last place. */
static void enter_shell(struct starts *starts)
{
    struct number *last = NULL;
    for (const struct wheel *wheel = starts->wheels; wheel < starts->wheels + starts->wheel_count;
         wheel++)
        for (size_t i = 0; wheel->kind != FIELD_STRING && i < wheel->length; i++) {
            last = &wheel->items[i];
            if (number_equal(starts->work, *last, starts->range.upto))
                return;
        }
    if (last)
        *last = starts->range.upto;
}

void starts_rewind(struct starts *starts)
{
    const struct start_range *range = &starts->range;
    for (size_t i = 0; i < starts->wheel_count; i++)
        rewind_wheel(starts, &starts->wheels[i]);
    starts->numbers[starts->wheel_count - 1] = starts->first;
    if (starts->is_shell)
        enter_shell(starts);
    starts_read_wheels(starts);
    starts->is_past_end = range->bounded && number_less(starts->work, range->upto, starts->first);
}

void starts_open_shell(struct starts *starts, struct number largest)
{
    starts->range.upto = largest;
    starts->range.bounded = starts->is_shell = true;
    starts_rewind(starts);
}

/* False if the wheel has come round to its first setting. The items of a multiset never fall. */
static bool turn(const struct starts *starts, struct wheel *wheel)
{
    size_t kept = wheel->length;
    while (kept > 0 && is_last_item(starts, wheel, wheel->items[kept - 1]))
        kept--;
    if (kept == 0 && wheel->length == longest(starts, wheel)) {
        rewind_wheel(starts, wheel);
        return false;
    }
    if (kept > 0)
        wheel->items[kept - 1] = number_next(starts->work, wheel->items[kept - 1]);
    else
        wheel->length++;
    for (size_t i = kept; i < wheel->length; i++)
        wheel->items[i] = wheel->kind == FIELD_MULTISET && i > 0 ? wheel->items[i - 1]
                                                                 : least_item(starts, wheel);
    return true;
}

bool starts_advance(struct starts *starts)
{
    const size_t count = starts->wheel_count;
    bool has_turned = false;
    for (size_t i = 0; !has_turned && i < count; i++)
        has_turned = turn(starts, &starts->wheels[starts->in_dictionary_order ? count - 1 - i : i]);
    if (starts->is_shell)
        enter_shell(starts);
    starts_read_wheels(starts);
    starts->is_past_end = !has_turned;
    return has_turned;
}

/* A wheel turns its number in place, unless the shape has to intern its items first. */
static void add_wheel(struct starts *starts, size_t field, enum field_kind kind)
{
    struct wheel *wheel = &starts->wheels[starts->wheel_count];
    *wheel = (struct wheel){field, kind, &starts->numbers[starts->wheel_count++], 1};
    if (shape_interns(starts->rules->shape, field))
        wheel->items = work_allocate(starts->work, starts->range.length, sizeof *wheel->items);
}

/* Each heap has a wheel for each of the `fields`. With `as_list`, one wheel holds all the heaps. */
static struct starts starts_new(struct solver *solver, const struct rules *rules, size_t heaps,
                                unsigned fields, bool as_list, struct start_range range)
{
    struct work *work = solver->work;
    const struct shape *shape = rules->shape;
    const size_t given = (size_t)__builtin_popcount(fields);
    const size_t width = shape->complete ? shape->width : given;
    const size_t count = heaps * given;
    struct starts starts = {
        .work = work,
        .solver = solver,
        .rules = rules,
        .range = range,
        .filter = state_formula_new(work, shape, range.only),
        .first = range.from,
        .in_dictionary_order = shape->intern != NULL,
        .numbers = work_allocate(work, as_list ? range.length : count, sizeof(struct number)),
        .count = count,
        .wheels = work_allocate(work, count, sizeof(struct wheel)),
        .words = shape->intern ? work_allocate(work, range.length, sizeof(int64_t)) : NULL,
    };
    starts.position = (struct part){rules, starts.numbers, heaps, width};
    if (shape->complete)
        starts.position.heaps = work_allocate(work, heaps * width, sizeof(struct number));
    for (size_t heap = 0; heap < heaps; heap++)
        for (size_t field = 0; field < width; field++)
            if (fields >> field & 1)
                add_wheel(&starts, field,
                          shape->intern || as_list ? shape->kinds[field] : FIELD_NUMBER);
    starts_rewind(&starts);
    return starts;
}

struct starts starts_of(struct solver *solver, const struct rules *rules, size_t heaps,
                        struct start_range range)
{
    const size_t given = rules->shape->complete ? rules->shape->start : 1;
    return starts_new(solver, rules, heaps, (1U << given) - 1, false, range);
}

struct starts starts_of_states(struct solver *solver, const struct rules *rules, unsigned fields,
                               struct start_range range)
{
    const struct shape *shape = rules->shape;
    const bool as_list = shape_heaps_are_one_list(shape);
    struct starts starts = shape->heaps > 1 ? starts_of(solver, rules, shape->heaps, range)
                                            : starts_new(solver, rules, 1, fields, as_list, range);
    starts.in_dictionary_order = true;
    return starts;
}

struct starts starts_all(struct solver *solver, const struct rules *rules, struct start_range range)
{
    const struct shape *shape = rules->shape;
    if (shape->intern && !range.bounded)
        work_fail(solver->work, ERROR_SYNTAX, "give upto=, the largest number of a start");
    if (shape->start > 1 && !range.bounded)
        work_fail(solver->work, ERROR_SYNTAX,
                  "a start of this game has %zu numbers, so give upto=", shape->start);
    struct starts starts = starts_of(solver, rules, shape->heaps ? shape->heaps : 1, range);
    starts.in_dictionary_order = true;
    return starts;
}

struct starts starts_listed(struct solver *solver, const struct rules *rules,
                            struct start_range range)
{
    if (!rules->shape->rising)
        return starts_all(solver, rules, range);
    struct starts starts = starts_of(solver, rules, rules->shape->start, range);
    starts.range.from = number_of(0);
    starts_rewind(&starts);
    return starts;
}

/* There are r^k lists of k items that each have r choices, and (r + k - 1 choose k) multisets. */
static struct number count_settings(const struct starts *starts, const struct wheel *wheel,
                                    struct number numbers)
{
    struct work *work = starts->work;
    const struct number choices =
        wheel->kind == FIELD_STRING ? number_of(starts->range.letters.length) : numbers;
    struct number all = number_of(0);
    struct number of_length = number_of(1);
    for (size_t length = 1; length <= longest(starts, wheel) && number_is_word(all); length++) {
        const size_t k = wheel->kind == FIELD_MULTISET ? length : 1;
        of_length = number_multiply(work, of_length, number_add(work, choices, number_of(k - 1)));
        of_length = number_divide(work, of_length, number_of(k));
        all = number_add(work, all, of_length);
    }
    return all;
}

struct number starts_count(const struct starts *starts)
{
    struct work *work = starts->work;
    const struct number end = number_next(work, starts->range.upto);
    if (number_less(work, starts->range.upto, starts->first))
        return number_of(0);
    if (starts->rules->shape->rising && !starts->in_dictionary_order)
        return number_subtract(work, number_triangle(work, end),
                               number_triangle(work, starts->first));
    const struct number side = number_subtract(work, end, starts->first);
    struct number count = number_of(1);
    for (size_t i = 0; i < starts->wheel_count; i++)
        count = number_multiply(work, count, count_settings(starts, &starts->wheels[i], side));
    return count;
}

/* The shape fills in the fields that have no wheel. One of those may lie before a wheel's. */
static void complete_heaps(struct starts *starts)
{
    const struct shape *shape = starts->rules->shape;
    struct number *heap = starts->position.heaps;
    for (size_t i = 0; i < starts->count; i++) {
        const size_t field = starts->wheels[i].field;
        if (i > 0 && field == 0)
            heap += shape->width;
        heap[field] = starts->numbers[i];
        if (i + 1 == starts->count || starts->wheels[i + 1].field != field + 1)
            shape->complete(starts->work, starts->rules, heap, field + 1);
    }
}

struct position starts_position(struct starts *starts)
{
    if (starts->rules->shape->complete)
        complete_heaps(starts);
    else if (starts->position.width == 1)
        starts->position.count = starts->count;
    return position_of(&starts->position);
}

bool starts_is_valid(struct starts *starts)
{
    const bool is_valid =
        (!starts->filter && !starts->rules->shape->fault) ||
        state_is_admitted(starts->work, starts->filter, starts_position(starts).parts);
    starts->misses = is_valid ? 0 : starts->misses + 1;
    return is_valid;
}

bool starts_loses(struct starts *starts)
{
    const struct number_mark mark = number_mark(starts->work);
    const struct position position = starts_position(starts);
    const bool loses = solver_loses(starts->solver, &position);
    number_release(starts->work, mark, NULL, 0);
    return loses;
}

void starts_spend_try(const struct starts *starts)
{
    const struct part numbers = {starts->rules, starts->numbers, starts->count, 1};
    search_budget_spend_on(starts->work, STEPS_PER_HEAP * starts->count, &numbers);
}

bool range_holds(struct work *work, const struct start_range *range, const struct number *numbers,
                 size_t count)
{
    work_charge(work, count);
    for (size_t i = 0; i < count; i++)
        if (number_less(work, numbers[i], range->from) ||
            (range->bounded && number_less(work, range->upto, numbers[i])))
            return false;
    return true;
}

bool starts_is_within(const struct starts *starts, const struct start_range *range)
{
    return !starts->is_past_end &&
           (starts->rules->shape->intern ||
            range_holds(starts->work, range, starts->numbers, starts->count));
}
