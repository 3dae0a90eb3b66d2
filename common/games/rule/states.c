/* Converts a rule's states between the solver's form and the engine's. */
#include "games/rule/states.h"

#include <stdlib.h>

enum {
    STEPS_PER_SORTED_ITEM = 50,
};

bool rule_heap_fits(const struct rules *rules, const struct number *heap)
{
    for (size_t i = 0; i < rules->shape->width; i++)
        if (heap[i].word > INT64_MAX)
            return false;
    return true;
}

static void read_words(struct work *work, const struct number *heap, size_t count, int64_t *state)
{
    for (size_t i = 0; i < count; i++) {
        if (heap[i].word > INT64_MAX)
            work_fail(work, ERROR_LIMIT, "a rule's numbers go up to 2^63-1, and %s is past that",
                      number_brief(work, heap[i]));
        state[i] = (int64_t)heap[i].word;
    }
}

void rule_state_of_heap(const struct rules *rules, const struct number *heap, int64_t *state)
{
    const struct rule_game *game = rules->detail;
    read_words(game->work, heap, rules->shape->width, state);
}

static void complete(struct work *work, const struct rules *rules, struct number *heap,
                     size_t given)
{
    if (given == rules->shape->width)
        return;
    int64_t state[RULE_MOST_WIDTH] = {0};
    read_words(work, heap, given, state);
    rule_fill_defaults(rules->detail, state, given);
    for (size_t i = given; i < rules->shape->width; i++)
        heap[i] = number_of((uint64_t)state[i]);
}

/* Heaps are shown exactly: a state of zeros may have moves, so none is left out as empty. */
static const char *mismatch(struct work *work, const struct part *part, const struct part *shown)
{
    bool is_same = part->count == shown->count;
    for (size_t i = 0; is_same && i < part->count * part->width; i++)
        is_same = number_equal(work, part->heaps[i], shown->heaps[i]);
    return is_same ? NULL : NO_SUCH_HEAPS;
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
