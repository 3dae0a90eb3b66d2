/*
 * A guard is a formula of first-order logic, and each of its connectives is one operation on
 * automata: `and` and `or` are products, `not` is a complement, and `exists` is a projection.
 */
#include "law/translate.h"

#include "automata/arithmetic.h"

bool translate_suits(const struct linear_context *context, struct numeration numeration)
{
    if (context->base == LINEAR_ANY_BASE)
        return true;
    return numeration_equals(numeration, context->base == LINEAR_ZECKENDORF
                                             ? NUMERATION_ZECKENDORF
                                             : NUMERATION_BASE(context->base));
}

static struct track_sum track_sum_of(struct work *work, const struct linear_sum *sum)
{
    struct track_sum tracks = {.constant = sum->constant};
    for (size_t i = 0; i < sum->count; i++)
        track_sum_add(work, &tracks, sum->terms[i].variable, sum->terms[i].coefficient);
    return tracks;
}

static const struct automaton *translate_connective(struct automata *automata,
                                                    const struct guard *guard)
{
    const struct automaton *left = translate_guard(automata, guard->left);
    if (guard->kind == GUARD_NOT)
        return automaton_not(automata, left);
    if (guard->kind == GUARD_EXISTS)
        return automaton_exists(automata, left, guard->x);
    if (guard->kind == GUARD_OR)
        return automaton_or(automata, left, translate_guard(automata, guard->right));
    if (automaton_is_empty(left))
        return left;
    return automaton_and(automata, left, translate_guard(automata, guard->right));
}

const struct automaton *translate_guard(struct automata *automata, const struct guard *guard)
{
    if (guard->left)
        return translate_connective(automata, guard);
    if (guard->kind == GUARD_DIGITS)
        return automaton_of_digits(automata, guard->digits);
    if (guard->kind == GUARD_TRUE || guard->kind == GUARD_FALSE)
        return automaton_truth(automata, guard->kind == GUARD_TRUE);
    const struct track_sum sum = track_sum_of(automata->work, &guard->sum);
    return guard->kind == GUARD_EQUAL ? automaton_zero(automata, &sum)
                                      : automaton_at_most_zero(automata, &sum);
}

/* A piece whose results get their tracks one by one. */
struct piece_in_hand {
    const struct linear_rule *rule;
    const struct linear_piece *piece;
    bool keeps_keys;
    size_t done; /* the results that have theirs */
};

static bool is_needed(const struct piece_in_hand *hand, size_t variable)
{
    const struct linear_piece *piece = hand->piece;
    const size_t width = hand->rule->width;
    return variable < width || variable >= hand->rule->context.variable_count ||
           linear_sums_use(piece->results + hand->done, piece->part_count * width - hand->done,
                           variable) ||
           (hand->keeps_keys && linear_sums_use(piece->keys, piece->key_count, variable));
}

/* Each track multiplies the letters, so a piece's own variables are dropped as soon as may be. */
static const struct automaton *drop_unneeded(struct automata *automata, const struct automaton *a,
                                             const struct piece_in_hand *hand)
{
    struct tracks kept = a->tracks;
    for (size_t track = 0; track < a->tracks.count; track++)
        if (!is_needed(hand, a->tracks.variables[track]))
            kept = tracks_without(kept, a->tracks.variables[track]);
    return automaton_project(automata, a, kept);
}

/* Gives the next result the track of `variable`. */
static const struct automaton *add_result(struct automata *automata, const struct automaton *a,
                                          struct piece_in_hand *hand, uint32_t variable)
{
    const struct linear_sum *result = &hand->piece->results[hand->done++];
    if (linear_sum_is_variable(result) && !is_needed(hand, result->terms->variable))
        return automaton_replace(automata, a, result->terms->variable, variable);
    struct track_sum difference = track_sum_of(automata->work, result);
    track_sum_add(automata->work, &difference, variable, -1);
    return drop_unneeded(automata,
                         automaton_and(automata, a, automaton_zero(automata, &difference)), hand);
}

struct move_relation translate_piece(struct automata *automata, const struct linear_rule *rule,
                                     const struct linear_piece *piece, bool keeps_keys)
{
    const size_t count = piece->part_count * rule->width;
    uint32_t *results = arena_allocate(&automata->arena, count, sizeof *results);
    struct piece_in_hand hand = {rule, piece, keeps_keys, 0};
    const struct automaton *a =
        drop_unneeded(automata, translate_guard(automata, piece->guard), &hand);
    for (size_t i = 0; i < count; i++) {
        const struct linear_sum *result = &piece->results[i];
        const bool is_field =
            linear_sum_is_variable(result) && result->terms->variable < rule->width;
        results[i] =
            (uint32_t)(is_field ? result->terms->variable : rule->context.variable_count + i);
        if (is_field || automaton_is_empty(a))
            hand.done++;
        else
            a = add_result(automata, a, &hand, results[i]);
    }
    return (struct move_relation){a, results, piece->part_count};
}

/* The first relation that leaves the same variables, or `count`. */
static size_t find_alike(const struct move_relation *items, size_t count,
                         const struct move_relation *relation, size_t width)
{
    const size_t bytes = relation->part_count * width * sizeof *relation->results;
    size_t i = 0;
    while (i < count && (items[i].part_count != relation->part_count ||
                         memcmp(items[i].results, relation->results, bytes) != 0))
        i++;
    return i;
}

struct move_relations translate_rule(struct automata *automata, const struct linear_rule *rule)
{
    if (!automaton_is_empty(translate_guard(automata, rule->context.hazard)))
        work_fail(automata->work, ERROR_UNSUPPORTED,
                  "the rule may fault, or have endless moves, at some state");
    struct move_relation *items =
        arena_allocate(&automata->arena, rule->piece_count, sizeof *items);
    size_t count = 0;
    size_t most_parts = 0;
    for (size_t i = 0; i < rule->piece_count; i++) {
        const struct move_relation added = translate_piece(automata, rule, &rule->pieces[i], false);
        if (automaton_is_empty(added.automaton))
            continue;
        const size_t place = find_alike(items, count, &added, rule->width);
        if (place == count)
            items[count++] = added;
        else
            items[place].automaton =
                automaton_or(automata, items[place].automaton, added.automaton);
        most_parts = added.part_count > most_parts ? added.part_count : most_parts;
    }
    return (struct move_relations){items, count, rule->width,
                                   rule->context.variable_count + most_parts * rule->width};
}
