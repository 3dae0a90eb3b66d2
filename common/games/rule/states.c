/* Converts a rule's states between the solver's form and the engine's. */
#include "games/rule/states.h"

#include <stdlib.h>

#include "language/evaluator.h"
#include "model/fields.h"
#include "model/position.h"

enum {
    STEPS_PER_SORTED_ITEM = 50,
    STEPS_PER_SEARCH_STEP = 25,
};

static bool words_fit(const struct number *heap, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (heap[i].word > INT64_MAX)
            return false;
    return true;
}

bool rule_heap_fits(const struct rules *rules, const struct number *heap)
{
    return words_fit(heap, rules->shape->width);
}

void rule_state_of_heap(const struct rules *rules, const struct number *heap, int64_t *state)
{
    struct work *work = ((const struct rule_game *)rules->detail)->work;
    for (size_t i = 0; i < rules->shape->width; i++) {
        if (heap[i].word > INT64_MAX)
            work_fail(work, ERROR_LIMIT,
                      "this needs a search of the rule, whose numbers go up to 2^63-1, and %s is "
                      "past that",
                      number_brief(work, heap[i]));
        state[i] = (int64_t)heap[i].word;
    }
}

/* A heap that lacks the fields after the first `given`. */
struct completion {
    const struct rules *rules;
    struct number *heap;
    size_t given;
};

static void complete_in_words(struct work *work UNUSED, void *argument)
{
    const struct completion *task = argument;
    int64_t state[RULE_MOST_WIDTH] = {0};
    for (size_t i = 0; i < task->given; i++)
        state[i] = (int64_t)task->heap[i].word;
    rule_fill_defaults(task->rules->detail, state, task->given);
    for (size_t i = task->given; i < task->rules->shape->width; i++)
        task->heap[i] = number_of((uint64_t)state[i]);
}

static void complete_exactly(struct work *work, void *argument)
{
    const struct completion *task = argument;
    struct rule_game *game = task->rules->detail;
    if (!game->exact) {
        const struct rule_tree *tree = language_read_rule(work, game->source);
        game->exact = work_allocate(work, 1, sizeof *game->exact);
        *game->exact =
            evaluator_new(work, "the rule", tree->fields, tree->width, tree->variable_count);
    }
    struct evaluator *exact = game->exact;
    const struct arena_mark mark = arena_mark(&exact->arena);
    for (size_t i = 0; i < task->given; i++)
        exact->variables[i] = field_value(&exact->arena, task->rules, i, task->heap[i]);
    evaluate_defaults(exact, task->given);
    for (size_t i = task->given; i < exact->width; i++)
        task->heap[i] = value_number(work, exact->variables[i]);
    arena_release(&exact->arena, mark);
}

/* The machine is much faster, but it fails with a limit where a number passes 64 bits. */
static void complete(struct work *work, const struct rules *rules, struct number *heap,
                     size_t given)
{
    struct completion task = {rules, heap, given};
    if (given == rules->shape->width)
        return;
    if (words_fit(heap, given)) {
        if (work_try(work, UINT64_MAX, complete_in_words, &task) == TRY_DONE)
            return;
        if (work->error != ERROR_LIMIT)
            work_fail_again(work);
    }
    const uint64_t steps =
        word_min(work->search->steps, UINT64_MAX / STEPS_PER_SEARCH_STEP) * STEPS_PER_SEARCH_STEP;
    const enum try_end end = work_try(work, steps, complete_exactly, &task);
    if (end == TRY_SPENT)
        work_fail(work, ERROR_LIMIT, "the rule's defaults take too long: search= allows more");
    if (end == TRY_FAILED)
        work_fail_again(work);
}

/* Heaps are shown exactly: a state of zeros may have moves, so none is left out as empty. */
static const char *mismatch(struct work *work, const struct part *part, const struct part *shown)
{
    return part_equals(work, part, shown) ? NULL : NO_SUCH_HEAPS;
}

const struct shape rule_shape = {
    .noun = "heap",
    .width = 1,
    .start = 1,
    .names = "n",
    .independent = true,
    .leaves = true,
    .mismatch = mismatch,
    .guess = rule_guess,
    .complete = complete,
};

static int compare_items(const void *a, const void *b)
{
    return word_compare((uint64_t) * (const int64_t *)a, (uint64_t) * (const int64_t *)b);
}

static struct number intern(const struct rules *rules, size_t field, int64_t *items, size_t count)
{
    struct rule_game *game = rules->detail;
    if (game->shape.kinds[field] == FIELD_MULTISET && count > 1) {
        work_charge(game->work, STEPS_PER_SORTED_ITEM * count);
        qsort(items, count, sizeof *items, compare_items);
    }
    return number_of((uint64_t)rule_intern(&game->interner, items, count));
}

static const int64_t *items_of(const struct rules *rules, struct number sequence, size_t *count)
{
    struct rule_game *game = rules->detail;
    return rule_interned_items(&game->interner, (int64_t)sequence.word, count);
}

static bool has_sequences(const struct rule_program *program)
{
    for (size_t i = 0; i < program->width; i++)
        if (program->kinds[i] != FIELD_NUMBER)
            return true;
    return false;
}

struct rule_game *rule_open_shaped(struct work *work, struct span text)
{
    struct rule_game *game = rule_open(work, text);
    const bool interns = has_sequences(&game->shared->program);
    /* Two spellings of one rule must share a table, or a list would have two numbers. */
    if (interns && !span_equals(game->source, game->text))
        game = rule_open(work, game->text);
    const struct rule_program *program = &game->shared->program;
    struct shape *shape = &game->shape;
    *shape = rule_shape;
    shape->width = program->width;
    shape->start = program->start;
    shape->names = program->names;
    if (interns) {
        memcpy(shape->kinds, program->kinds, sizeof shape->kinds);
        shape->intern = intern;
        shape->items = items_of;
    }
    return game;
}
