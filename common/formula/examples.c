/*
 * Chooses the starts that the oracle is asked about.
 *
 * The starts come in *levels*. Each level doubles the largest number, and makes lists and strings
 * longer. If a level has few starts, all of them are taken. Otherwise some are drawn at random,
 * with numbers of mixed sizes, since games tend to behave differently where one number is small.
 * The random numbers have a fixed seed, and the oracle has a fixed count of steps. So the examples
 * are the same on every machine.
 */
#include "formula/examples.h"

#include <stdlib.h>

enum {
    LEVEL_STEPS = 400000000, /* for all the levels together */
    LINE_STEPS = 5000000,
    LONE_STEPS = 10000000,
    MOST_IN_BOX = 4096,  /* the starts of a level that is taken whole */
    MOST_DRAWN = 2048,   /* and of one that is drawn */
    LEAST_IN_LEVEL = 64, /* a level that is cut short still counts if it has so many */
    EVERY_NUMBER = -1,
};

struct examples examples_new(struct work *work, const struct formula_problem *problem)
{
    return (struct examples){.problem = problem, .arena.work = work, .steps_left = LEVEL_STEPS};
}

/* A linear congruential generator, of which only the high bits are used. */
static int64_t random_below(struct examples *examples, int64_t bound)
{
    examples->random = examples->random * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)((examples->random >> 32) * (uint64_t)bound >> 32);
}

/* Whether a task ends within its steps. An error in the game's rule still ends the request. */
static bool is_affordable(struct work *work, uint64_t steps, void (*task)(struct work *, void *),
                          void *argument)
{
    const enum try_end end = work_try(work, steps, task, argument);
    if (end == TRY_FAILED && work->error != ERROR_LIMIT)
        work_fail_again(work);
    return end == TRY_DONE;
}

static int compare_words(const void *a, const void *b)
{
    const int64_t x = ((const struct value *)a)->word;
    const int64_t y = ((const struct value *)b)->word;
    return (x > y) - (x < y);
}

static struct value sequence_of(enum field_kind kind, struct value *items, size_t length)
{
    if (kind == FIELD_MULTISET)
        qsort(items, length, sizeof *items, compare_words);
    return value_of_items(items, length);
}

/* The numbers of a start: its plain fields, and the items of its lists. */
static int64_t count_numbers(const struct formula_problem *problem, const struct value *start)
{
    int64_t count = 0;
    for (size_t i = 0; i < problem->width; i++)
        if (problem->fields[i].kind != FIELD_STRING)
            count += start[i].items ? start[i].word : 1;
    return count;
}

static bool move_number(const struct formula_problem *problem, struct value *number,
                        int64_t distance)
{
    if (number->big || number->word > EXAMPLE_MOST_NUMBER)
        return false;
    number->word += distance;
    return number->word >= problem->from;
}

/* A copy in which one number, or EVERY_NUMBER, has moved. NULL if that leaves the range. */
static struct value *moved(struct examples *examples, const struct value *start, int64_t which,
                           int64_t distance)
{
    const struct formula_problem *problem = examples->problem;
    struct value *copy = arena_allocate(&examples->arena, problem->width, sizeof *copy);
    int64_t place = 0;
    for (size_t i = 0; i < problem->width; i++) {
        const enum field_kind kind = problem->fields[i].kind;
        const size_t length = kind == FIELD_NUMBER ? 1 : value_length(start[i]);
        struct value *items = arena_allocate(&examples->arena, length, sizeof *items);
        memcpy(items, kind == FIELD_NUMBER ? &start[i] : start[i].items, length * sizeof *items);
        for (size_t j = 0; j < length && kind != FIELD_STRING; j++, place++) {
            if (!move_number(problem, &items[j],
                             distance * (which == place || which == EVERY_NUMBER)))
                return NULL;
        }
        copy[i] = kind == FIELD_NUMBER ? items[0] : sequence_of(kind, items, length);
    }
    return copy;
}

static struct solved_start example_of(struct examples *examples, const struct value *start)
{
    const struct formula_problem *problem = examples->problem;
    int64_t answer = start ? problem->oracle(problem->context, start) : ORACLE_EXCLUDED;
    if (answer >= 0 && problem->goal == FORMULA_LOSES)
        answer = answer == 0;
    else if (answer > EXAMPLE_MOST_NUMBER)
        answer = ORACLE_OUT_OF_REACH;
    return (struct solved_start){answer < 0 ? NULL : start, (int32_t)answer};
}

struct lone_question {
    struct examples *examples;
    const struct value *start;
    struct solved_start solved;
};

static void ask_alone(struct work *work UNUSED, void *argument)
{
    struct lone_question *question = argument;
    question->solved = example_of(question->examples, question->start);
}

/* A start from outside the levels may be very costly, so its steps are limited. */
static struct solved_start ask_with_care(struct examples *examples, const struct value *start)
{
    struct lone_question question = {.examples = examples, .start = start};
    is_affordable(examples->arena.work, LONE_STEPS, ask_alone, &question);
    return question.solved;
}

struct solved_start examples_ask(struct examples *examples, const struct value *start)
{
    return ask_with_care(examples, moved(examples, start, 0, 0));
}

struct solved_start examples_ask_nearby(struct examples *examples, const struct value *start)
{
    const int64_t which = random_below(examples, count_numbers(examples->problem, start));
    return ask_with_care(examples,
                         moved(examples, start, which, random_below(examples, 2) * 2 - 1));
}

/* How many values a plain number takes in a level. The more fields, the fewer for each. */
static int64_t side_of(const struct examples *examples, size_t level)
{
    const size_t width = examples->problem->width;
    return (width == 1 ? INT64_C(64) : width == 2 ? 12 : width == 3 ? 6 : 4) << level;
}

/* The same for the items of a list. A long list has small items, so that it stays within reach. */
static int64_t item_side_of(size_t level, size_t length)
{
    const size_t volume_bits = 9 + 2 * level;
    const int64_t side = (INT64_C(4) + (int64_t)(4 * (volume_bits % length) / length))
                             << (volume_bits / length) >>
                         2;
    const int64_t most =
        6 + 4 * (int64_t)level + (length <= 2 ? INT64_C(16) << level >> 2 * length : 0);
    return side < most ? side : most;
}

static struct value draw_sequence(struct examples *examples, enum field_kind kind, size_t level)
{
    const struct formula_problem *problem = examples->problem;
    const int64_t longest = kind == FIELD_STRING ? 5 + 2 * (int64_t)level : 4 + (int64_t)level;
    const size_t length = 1 + (size_t)random_below(examples, longest);
    struct value *items = arena_allocate(&examples->arena, length, sizeof *items);
    int64_t side = item_side_of(level, length);
    if (random_below(examples, 2))
        side = 1 + random_below(examples, side);
    for (size_t i = 0; i < length; i++)
        items[i] = value_of_word(
            kind == FIELD_STRING
                ? problem->letters.start[random_below(examples, (int64_t)problem->letters.length)]
                : problem->from + random_below(examples, side));
    return sequence_of(kind, items, length);
}

static struct value *draw_start(struct examples *examples, size_t level, bool has_sequence)
{
    const struct formula_problem *problem = examples->problem;
    struct value *start = arena_allocate(&examples->arena, problem->width, sizeof *start);
    const bool is_mixed = random_below(examples, 2);
    for (size_t i = 0; i < problem->width; i++) {
        int64_t side = has_sequence ? 4 + 2 * (int64_t)level : side_of(examples, level);
        if (is_mixed && random_below(examples, 2))
            side = 1 + random_below(examples, side < 8 ? side : 8);
        start[i] = problem->fields[i].kind == FIELD_NUMBER
                       ? value_of_word(problem->from + random_below(examples, side))
                       : draw_sequence(examples, problem->fields[i].kind, level);
    }
    return start;
}

static struct value *start_in_box(struct examples *examples, int64_t side, int64_t index)
{
    const struct formula_problem *problem = examples->problem;
    struct value *start = arena_allocate(&examples->arena, problem->width, sizeof *start);
    for (size_t i = 0; i < problem->width; i++, index /= side)
        start[i] = value_of_word(problem->from + index % side);
    return start;
}

static bool is_new(struct examples *examples, const struct value *start)
{
    struct work *work = examples->arena.work;
    examples->key.count = 0;
    for (size_t i = 0; i < examples->problem->width; i++) {
        cell_list_add(work, &examples->key, (uint32_t)start[i].word);
        for (size_t j = 0; start[i].items && j < value_length(start[i]); j++)
            cell_list_add(work, &examples->key, (uint32_t)start[i].items[j].word);
    }
    work_charge(work, 40 + 20 * examples->key.count);
    const size_t known = examples->seen.count;
    return interner_add(work, &examples->seen, cell_list_span(&examples->key)) == known;
}

static void draw_level(struct work *work, void *argument)
{
    struct examples *examples = argument;
    const size_t level = examples->levels;
    const int64_t side = side_of(examples, level);
    bool has_sequence = false;
    int64_t volume = 1;
    for (size_t i = 0; i < examples->problem->width; i++) {
        has_sequence |= examples->problem->fields[i].kind != FIELD_NUMBER;
        volume *= volume <= MOST_IN_BOX ? side : 1;
    }
    const bool is_whole = !has_sequence && volume <= MOST_IN_BOX;
    const size_t most = examples->count + (is_whole ? MOST_IN_BOX : MOST_DRAWN);
    for (int64_t i = 0; i < (is_whole ? volume : 2 * MOST_DRAWN) && examples->count < most; i++) {
        const struct arena_mark mark = arena_mark(&examples->arena);
        const struct value *start =
            is_whole ? start_in_box(examples, side, i) : draw_start(examples, level, has_sequence);
        const struct solved_start example =
            example_of(examples, is_new(examples, start) ? start : NULL);
        if (example.answer == ORACLE_OUT_OF_REACH)
            work_fail(work, ERROR_LIMIT, "a start is out of reach");
        if (!example.start) {
            arena_release(&examples->arena, mark);
            continue;
        }
        examples->items = work_grow(work, examples->items, &examples->capacity, examples->count + 1,
                                    sizeof example);
        examples->items[examples->count++] = example;
    }
}

bool examples_reach(struct examples *examples, size_t level)
{
    struct work *work = examples->arena.work;
    while (examples->levels <= level && examples->levels < EXAMPLE_LEVELS && examples->steps_left) {
        const uint64_t last_step = work_steps(work) + examples->steps_left;
        const bool is_complete = is_affordable(work, examples->steps_left, draw_level, examples);
        const uint64_t now = work_steps(work);
        examples->steps_left = is_complete && now < last_step ? last_step - now : 0;
        if (is_complete || examples->count >= examples->firsts[examples->levels] + LEAST_IN_LEVEL)
            examples->firsts[++examples->levels] = examples->count;
    }
    return level < examples->levels;
}

/* The answers at a start, and at those that follow as one of its numbers, or each, goes up. */
struct line {
    struct examples *examples;
    const struct value *origin;
    int64_t which;
    int32_t *answers;
    size_t count;
    size_t most;
};

static void follow_line(struct work *work, void *argument)
{
    struct line *line = argument;
    for (; line->count < line->most; line->count++) {
        work_charge(work, 50);
        const struct value *start =
            moved(line->examples, line->origin, line->which, (int64_t)line->count);
        line->answers[line->count] = example_of(line->examples, start).answer;
        if (line->answers[line->count] == ORACLE_OUT_OF_REACH)
            return;
    }
}

/* The line's first third may be irregular. The rest must show the period twice. */
static int32_t period_of(struct work *work, const int32_t *answers, size_t count)
{
    const size_t first = count / 3;
    for (size_t period = 1; period <= first; period++) {
        const int32_t rise = answers[first + period] - answers[first];
        size_t i = first;
        while (i + period < count && answers[i + period] - answers[i] == rise)
            i++;
        work_charge(work, 2 + i - first);
        if (i + period == count)
            return (int32_t)period;
    }
    return 0;
}

int32_t examples_period(struct examples *examples, size_t line_number, size_t level)
{
    struct work *work = examples->arena.work;
    const struct value *origin =
        examples->items[line_number * line_number / 8 % examples->count].start;
    const int64_t numbers = count_numbers(examples->problem, origin);
    const bool is_plain = !origin[0].items;
    if (numbers == 0 || (numbers == 1 && is_plain && line_number > 0))
        return 0;
    const struct arena_mark mark = arena_mark(&examples->arena);
    const size_t beyond = is_plain ? (size_t)side_of(examples, level + 2) : 0;
    struct line line = {
        .examples = examples, .origin = origin, .most = beyond > 200 ? beyond : 200};
    line.which = (int64_t)line_number % (numbers + 1) < numbers
                     ? (int64_t)line_number % (numbers + 1)
                     : EVERY_NUMBER;
    line.answers = arena_allocate(&examples->arena, line.most, sizeof *line.answers);
    is_affordable(work, LINE_STEPS, follow_line, &line);
    const int32_t period = period_of(work, line.answers, line.count);
    arena_release(&examples->arena, mark);
    return period;
}
