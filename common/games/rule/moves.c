/* A rule's states and results as the solver's heaps and moves: to list, to check and to explain. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "games/rule/states.h"
#include "math/interner.h"

enum {
    SHOWN_MOVES = 12,
    SHOWN_PIECES = 4,
    STEPS_PER_LOOKUP = 4,
};

#define ANY_VALUE UINT64_MAX

/* Walks the distinct results of one state. A sink may start another walk, so they are pooled. */
struct rule_lister {
    struct rule_sink sink;
    struct rule_lister *next_idle;
    struct rule_game *game;
    struct rule_machine *machine;
    struct move_sink *offers;
    uint64_t wanted; /* the value of the results that are offered */
    struct interner offered;
    struct cell_list key;
    struct number *pieces;
    size_t piece_capacity;
};

static struct rule_lister *borrow_lister(struct rule_game *game)
{
    struct rule_lister *lister = game->idle;
    if (lister) {
        game->idle = lister->next_idle;
    } else {
        lister = work_allocate(game->work, 1, sizeof *lister);
        *lister = (struct rule_lister){
            .game = game, .machine = rule_machine_new(&game->shared->program, game->interner)};
    }
    return lister;
}

static uint32_t value_of(const struct rules *rules, const struct number *heap)
{
    int64_t state[RULE_MOST_WIDTH];
    rule_state_of_heap(rules, heap, state);
    return rule_value(rules->detail, state);
}

bool rule_component_value(struct work *work UNUSED, const struct part *component,
                          struct number *value)
{
    *value = number_of(value_of(component->rules, component->heaps));
    return true;
}

static bool offer_lane(struct rule_lister *lister, const struct rule_batch *batch, size_t lane)
{
    struct work *work = lister->game->work;
    const size_t width = lister->game->shape.width;
    if (batch->pieces > work->limits->heaps / batch->copies)
        work_fail_limit(work, &work->limits->heaps, "a move of the rule leaves more heaps than");
    const size_t period = batch->pieces * width;
    const size_t numbers = period * batch->copies;
    lister->pieces =
        work_grow(work, lister->pieces, &lister->piece_capacity, numbers, sizeof *lister->pieces);
    lister->key.count = 0;
    for (size_t i = 0; i < numbers; i++) {
        const uint64_t number = (uint64_t)rule_column_at(batch->columns[i % period], lane);
        lister->pieces[i] = number_of(number);
        cell_list_add_word(work, &lister->key, number);
    }
    const size_t known = lister->offered.count;
    return interner_add(work, &lister->offered, cell_list_span(&lister->key)) < known ||
           offer_move(lister->offers, &(struct move){.pieces = lister->pieces,
                                                     .piece_count = numbers / width,
                                                     .rank = RANK_AS_OFFERED});
}

static bool take(struct rule_sink *sink, const struct rule_batch *batch)
{
    struct rule_lister *lister = (struct rule_lister *)sink;
    uint32_t cells[RULE_BLOCK];
    work_charge(lister->game->work, STEPS_PER_LOOKUP * batch->lanes * (1 + batch->pieces));
    rule_known_batch(lister->game, RULE_VALUE, batch, cells);
    for (size_t lane = 0; lane < batch->lanes; lane++)
        if (cells[lane] != CELL_NO_MOVE &&
            (lister->wanted == ANY_VALUE || lister->wanted == (cells[lane] & CELL_VALUE)) &&
            !offer_lane(lister, batch, lane))
            return false;
    return true;
}

/* The state is solved first, in misere play too: so a search never meets a loop or a fault. */
static void list_moves(const struct part *component, uint64_t wanted, struct move_sink *sink)
{
    struct rule_game *game = component->rules->detail;
    int64_t state[RULE_MOST_WIDTH];
    rule_state_of_heap(component->rules, component->heaps, state);
    rule_value(game, state);
    struct rule_lister *lister = borrow_lister(game);
    lister->sink.take = take;
    lister->offers = sink;
    lister->wanted = wanted;
    interner_clear(&lister->offered);
    rule_run_moves(lister->machine, state, &lister->sink);
    lister->next_idle = game->idle;
    game->idle = lister;
}

void rule_moves(struct work *work UNUSED, const struct part *component, struct move_sink *sink)
{
    list_moves(component, ANY_VALUE, sink);
}

bool rule_moves_to(struct work *work UNUSED, const struct part *component, struct number value,
                   struct move_sink *sink)
{
    list_moves(component, MIN(value.word, CELL_KNOWN), sink);
    return true;
}

/* Looks for a move that leaves some heaps: in their order if there is one, and else in any. */
struct rule_match {
    struct move_sink sink;
    struct part shown;
    const int64_t *sorted;
    int64_t *scratch;
    struct number *found; /* the pieces, in the rule's order */
    bool is_found;
};

static int compare_states(const void *a, const void *b)
{
    return memcmp(a, b, RULE_MOST_WIDTH * sizeof(int64_t));
}

/* `states` is zeroed, and has RULE_MOST_WIDTH numbers for each heap. */
static void sort_states(struct work *work, struct part heaps, int64_t *states)
{
    work_charge(work, 200 * heaps.count);
    for (size_t i = 0; i < heaps.count; i++)
        rule_state_of_heap(heaps.rules, heaps.heaps + i * heaps.width,
                           states + i * RULE_MOST_WIDTH);
    qsort(states, heaps.count, RULE_MOST_WIDTH * sizeof *states, compare_states);
}

static bool match_move(struct move_sink *sink, const struct move *move)
{
    struct rule_match *match = (struct rule_match *)sink;
    const struct part *shown = &match->shown;
    if (move->piece_count != shown->count)
        return true;
    bool is_same = true;
    for (size_t i = 0; i < shown->count * shown->width; i++) {
        is_same &= move->pieces[i].word == shown->heaps[i].word;
        if (!match->is_found)
            match->found[i] = move->pieces[i];
    }
    if (is_same) {
        match->found = shown->heaps;
        match->is_found = true;
    } else if (!match->is_found && shown->count > 1) {
        sort_states(sink->work,
                    (struct part){shown->rules, match->found, shown->count, shown->width},
                    match->scratch);
        match->is_found = memcmp(match->scratch, match->sorted,
                                 shown->count * RULE_MOST_WIDTH * sizeof(int64_t)) == 0;
    }
    return !is_same;
}

/* The value of a move to these heaps, if there is one: they are then solved. */
static uint64_t solved_value(const struct part *heaps)
{
    struct rule_game *game = heaps->rules->detail;
    uint32_t sum = 0;
    for (size_t i = 0; i < heaps->count; i++) {
        int64_t state[RULE_MOST_WIDTH];
        rule_state_of_heap(heaps->rules, heaps->heaps + i * heaps->width, state);
        uint32_t value = 0;
        rule_known(game, RULE_VALUE, state, &value);
        sum ^= value;
    }
    return sum;
}

bool rule_guess(struct guess *guess)
{
    struct work *work = guess->work;
    const struct part shown = guess->shown;
    int64_t *states = work_allocate_zeroed(work, 2 * shown.count, RULE_MOST_WIDTH * sizeof *states);
    struct rule_match match = {
        .sink = {.offer = match_move, .work = work},
        .shown = shown,
        .sorted = states,
        .scratch = states + shown.count * RULE_MOST_WIDTH,
        .found = work_allocate(work, shown.count * shown.width, sizeof *match.found),
    };
    sort_states(work, shown, states);
    value_of(guess->component.rules, guess->component.heaps);
    list_moves(&guess->component, solved_value(&shown), &match.sink);
    guess->move =
        (struct move){.pieces = match.found, .piece_count = shown.count, .rank = RANK_AS_OFFERED};
    return match.is_found || guess_reject(guess, "the rule has no move that leaves that");
}

struct rule_account {
    struct move_sink sink;
    const struct rules *rules;
    const char *text;
    size_t moves;
};

static bool account_for_move(struct move_sink *sink, const struct move *move)
{
    struct rule_account *account = (struct rule_account *)sink;
    struct work *work = sink->work;
    const size_t width = account->rules->shape->width;
    if (account->moves++ == SHOWN_MOVES) {
        account->text = work_format(work, "%s and more", account->text);
        return false;
    }
    const char *pieces = move->piece_count ? "" : "none";
    for (size_t i = 0; i < MIN(move->piece_count, SHOWN_PIECES) * width; i++) {
        const char *mark = i % width ? "/" : ",";
        pieces = work_format(work, "%s%s%" PRIu64, pieces, i ? mark : "", move->pieces[i].word);
    }
    uint32_t value = 0;
    for (size_t i = 0; i < move->piece_count; i++)
        value ^= value_of(account->rules, move->pieces + i * width);
    account->text = work_format(work, "%s%s %s%s (value %" PRIu32 ")", account->text,
                                account->moves > 1 ? "," : "", pieces,
                                move->piece_count > SHOWN_PIECES ? ",..." : "", value);
    return true;
}

const char *rule_value_reason(struct work *work, const struct part *component)
{
    struct rule_account account = {
        {.offer = account_for_move, .work = work}, component->rules, "its moves leave", 0};
    list_moves(component, ANY_VALUE, &account.sink);
    if (account.moves == 0)
        return "it has no move";
    return work_format(work, "%s, and their mex, the least value that none has, is %" PRIu32,
                       account.text, value_of(component->rules, component->heaps));
}
