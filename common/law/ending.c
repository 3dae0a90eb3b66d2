/*
 * Proves that every play ends, with a list of ranks. Proofs trust it.
 *
 * A *rank* is a function of the state that no move raises. A play can lower it only finitely often
 * before it passes a fixed bound, so an endless play must at last use only the other moves. The
 * moves that lower it are therefore set aside, and the next rank is sought for those that remain.
 * If none remain, no play is endless. A move that leaves several states counts as a move to each.
 */
#include "automata/arithmetic.h"
#include "law/check.h"

enum {
    MOST_RANKS_TRIED = 1024, /* for each choice of factors */
    MOST_DROPS = 4,
    LOWEST_RANK = -(1 << 20),
};

/* A sum of the fields, each times its factor; or else the largest field. */
struct rank {
    bool is_largest;
    int64_t factors[RULE_MOST_WIDTH];
};

struct remaining_moves {
    const struct automaton *relation;
    const uint32_t *result;
};

struct termination {
    struct automata *automata;
    const struct field *fields;
    size_t width;
    struct remaining_moves *steps; /* those that remain; some may be empty */
    size_t count;
    const char *words; /* the ranks so far, or NULL */
};

/* That the rank of the result, plus the gap, is at most that of the state. */
static const struct automaton *falls_by(const struct termination *proof, const struct rank *rank,
                                        const uint32_t *result, int64_t gap)
{
    struct automata *automata = proof->automata;
    if (!rank->is_largest) {
        struct track_sum sum = {.constant = value_of_word(gap)};
        for (size_t i = 0; i < proof->width; i++) {
            track_sum_add(automata->work, &sum, result[i], rank->factors[i]);
            track_sum_add(automata->work, &sum, i, -rank->factors[i]);
        }
        return automaton_at_most_zero(automata, &sum);
    }
    const struct automaton *some = automaton_truth(automata, false);
    for (size_t field = 0; field < proof->width; field++) {
        const struct automaton *all = automaton_truth(automata, true);
        for (size_t i = 0; i < proof->width; i++)
            all = automaton_and(automata, all,
                                gap ? automaton_less(automata, result[i], field)
                                    : automaton_at_most(automata, result[i], field));
        some = automaton_or(automata, some, all);
    }
    return some;
}

/* The states whose rank is at least LOWEST_RANK, or NULL if no rank is negative. */
static const struct automaton *above_bound(const struct termination *proof, const struct rank *rank)
{
    struct track_sum sum = {.constant = value_of_word(LOWEST_RANK)};
    bool may_be_negative = false;
    for (size_t i = 0; i < proof->width; i++) {
        track_sum_add(proof->automata->work, &sum, i, -rank->factors[i]);
        may_be_negative |= rank->factors[i] < 0;
    }
    return may_be_negative ? automaton_at_most_zero(proof->automata, &sum) : NULL;
}

static const char *rank_words(const struct termination *proof, const struct rank *rank)
{
    struct work *work = proof->automata->work;
    if (rank->is_largest)
        return "the largest number";
    const char *words = "";
    for (size_t i = 0; i < proof->width; i++) {
        const int64_t factor = rank->factors[i];
        const char *sign = factor < 0 ? "-" : "";
        if (*words)
            sign = factor < 0 ? " - " : " + ";
        const struct span name = proof->fields[i].name;
        if (factor != 0)
            words = work_format(work, "%s%s%s%.*s", words, sign, factor == 2 ? "2*" : "",
                                (int)name.length, name.start);
    }
    return words;
}

/* Sets aside the moves that lower the rank, if there are some and no move raises it. */
static bool apply_rank(struct termination *proof, const struct rank *rank)
{
    struct automata *automata = proof->automata;
    const struct arena_mark mark = arena_mark(&automata->arena);
    struct remaining_moves *rest = arena_allocate(&automata->arena, proof->count, sizeof *rest);
    size_t count = 0;
    bool is_raised = false;
    bool is_lowered = false;
    for (size_t i = 0; i < proof->count && !is_raised; i++) {
        const struct remaining_moves step = proof->steps[i];
        const struct automaton *lowers = falls_by(proof, rank, step.result, 1);
        const struct automaton *others = automaton_minus(automata, step.relation, lowers);
        is_raised = !automaton_is_empty(others) &&
                    !automaton_implies(automata, others, falls_by(proof, rank, step.result, 0));
        const struct automaton *bound = is_raised ? NULL : above_bound(proof, rank);
        if (bound)
            others =
                automaton_minus(automata, step.relation, automaton_and(automata, bound, lowers));
        is_lowered = is_lowered || automaton_is_empty(others) ||
                     !automaton_implies(automata, step.relation, others);
        if (!automaton_is_empty(others))
            rest[count++] = (struct remaining_moves){others, step.result};
    }
    if (is_raised || !is_lowered) {
        arena_release(&automata->arena, mark);
        return false;
    }
    proof->steps = rest;
    proof->count = count;
    const char *words = rank_words(proof, rank);
    proof->words = proof->words ? work_format(automata->work, "%s, or keeps that and lowers %s",
                                              proof->words, words)
                                : work_format(automata->work, "each move lowers %s", words);
    return true;
}

/* Tries the sums whose factors are among the first `choices` of these. */
static bool apply_some_sum(struct termination *proof, size_t choices)
{
    static const int64_t factors[] = {0, 1, 2, -1};
    for (size_t tried = 1; tried < MOST_RANKS_TRIED; tried++) {
        struct rank rank = {0};
        size_t rest = tried;
        for (size_t i = 0; i < proof->width; i++, rest /= choices)
            rank.factors[i] = factors[rest % choices];
        if (rest > 0)
            break;
        if (apply_rank(proof, &rank))
            return true;
    }
    return false;
}

/*
 * Sets aside the moves after which none of those that remain can follow, if there are some. This
 * ends the proof where a move keeps every rank only in a few odd states, such as those with a 0.
 */
static bool drop_last_moves(struct termination *proof)
{
    struct automata *automata = proof->automata;
    const struct tracks fields = tracks_below(proof->width);
    const struct automaton *movers = automaton_constant(automata, fields, 0);
    for (size_t i = 0; i < proof->count; i++)
        movers = automaton_or(automata, movers,
                              automaton_project(automata, proof->steps[i].relation, fields));
    size_t count = 0;
    bool has_dropped = false;
    for (size_t i = 0; i < proof->count; i++) {
        const struct remaining_moves step = proof->steps[i];
        const struct automaton *goes_on = automaton_rename(automata, movers, step.result);
        has_dropped |= !automaton_implies(automata, step.relation, goes_on);
        const struct automaton *others = automaton_and(automata, goes_on, step.relation);
        if (!automaton_is_empty(others))
            proof->steps[count++] = (struct remaining_moves){others, step.result};
    }
    proof->count = count;
    return has_dropped;
}

const char *check_ending(struct automata *automata, const struct move_relations *moves,
                         const struct field *fields)
{
    struct termination proof = {.automata = automata, .fields = fields, .width = moves->width};
    size_t capacity = 0;
    for (const struct move_relation *move = moves->items; move < moves->items + moves->count;
         move++)
        for (size_t part = 0; part < move->part_count; part++) {
            proof.steps = work_grow(automata->work, proof.steps, &capacity, proof.count + 1,
                                    sizeof *proof.steps);
            proof.steps[proof.count++] =
                (struct remaining_moves){move->automaton, move->results + part * moves->width};
        }
    unsigned drops = 0;
    while (proof.count > 0) {
        if (apply_some_sum(&proof, 2) || apply_rank(&proof, &(struct rank){.is_largest = true}) ||
            apply_some_sum(&proof, 4))
            continue;
        if (++drops > MOST_DROPS || !drop_last_moves(&proof))
            return NULL;
    }
    if (!proof.words)
        return "a play has only a few moves";
    return drops ? work_format(automata->work, "but for a few in a row, %s", proof.words)
                 : proof.words;
}

const char *check_self_loop(struct automata *automata, const struct move_relations *moves)
{
    struct work *work = automata->work;
    for (size_t i = 0; i < moves->count; i++) {
        const struct move_relation *move = &moves->items[i];
        const struct automaton *loops = move->automaton;
        for (size_t field = 0; field < moves->width && move->part_count > 0; field++)
            loops = automaton_and(automata, loops,
                                  automaton_equal(automata, field, move->results[field]));
        struct example example;
        if (move->part_count == 0 || !automaton_example(automata, loops, &example))
            continue;
        const char *state = value_brief(work, example_number(automata, &example, 0));
        for (size_t field = 1; field < moves->width; field++)
            state = work_format(work, "%s/%s", state,
                                value_brief(work, example_number(automata, &example, field)));
        return state;
    }
    return NULL;
}
