/* Converts a rule's states between the solver's form and the engine's. */
#include "games/rule/states.h"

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

void rule_complete(struct work *work, const struct rules *rules, struct number *heap, size_t given)
{
    if (given == rules->shape->width)
        return;
    int64_t state[RULE_MOST_WIDTH] = {0};
    read_words(work, heap, given, state);
    rule_fill_defaults(rules->detail, state, given);
    for (size_t i = given; i < rules->shape->width; i++)
        heap[i] = number_of((uint64_t)state[i]);
}
