/*
 * Recognises a subtraction game, an octal game or maximum nim, however the rule spells it.
 *
 * The moves are sorted by how many heaps they leave that are not empty. For each such number, the
 * takes that ever occur are collected, and the moves are compared with all that those takes allow.
 * These are equalities of automata, so they hold at every size. Large constants make large
 * automata, so the usual spellings are first read straight off the linear form.
 */
#include "law/theorems.h"

#include <sys/param.h>

#include "automata/arithmetic.h"
#include "law/translate.h"

enum {
    MOST_RUNS = 5000,   /* of consecutive takes */
    MOST_PLACES = 1000, /* of an octal code */
    MOST_STEPS = 300000000,
};

/* The variables: a heap, and the two heaps that a move leaves, which may be empty. */
enum {
    HEAP = REACH_HEAP,
    LEFT = REACH_LEAST,
    TAKE = REACH_TAKE,
    RIGHT,
    SPARE
};

struct recognition {
    struct theorem theorem;
    struct law_reader *reader;
    struct automata *automata;
};

/* That the take and what is left add up to the heap. RIGHT counts only if the move `splits`. */
static const struct automaton *adds_up(struct automata *automata, bool splits)
{
    const struct track_sum sum = {
        4, {HEAP, LEFT, TAKE, RIGHT}, {-1, 1, 1, splits}, value_of_word(0)};
    return automaton_zero(automata, &sum);
}

static const struct automaton *is_zero(struct automata *automata, size_t variable)
{
    return automaton_number(automata, variable, number_of(0));
}

/* Accepts what `a` does once the variable has `change` added to it. */
static const struct automaton *shifted(struct automata *automata, const struct automaton *a,
                                       size_t variable, int64_t change)
{
    const struct track_sum sum = {2, {(uint32_t)variable, SPARE}, {1, -1}, value_of_word(change)};
    a = automaton_replace(automata, a, variable, SPARE);
    return automaton_exists(automata, automaton_and(automata, a, automaton_zero(automata, &sum)),
                            SPARE);
}

/* Gives two variables the names LEFT and RIGHT, which they may have already. */
static const struct automaton *named(struct automata *automata, const struct automaton *a,
                                     size_t left, size_t right)
{
    struct tracks tracks = a->tracks;
    for (uint32_t *name = tracks.variables; name < tracks.variables + tracks.count; name++)
        *name = *name == left ? LEFT : *name == right ? RIGHT : *name;
    return automaton_rename(automata, a, tracks.variables);
}

/* All the moves, with their heaps in both orders. NULL if one leaves three, or the heap itself. */
static const struct automaton *all_moves(struct automata *automata, const struct linear_rule *rule)
{
    const struct move_relations relations = translate_rule(automata, rule);
    const struct automaton *all = automaton_truth(automata, false);
    for (size_t i = 0; i < relations.count; i++) {
        const struct move_relation *one = &relations.items[i];
        const size_t left = one->part_count > 0 ? one->results[0] : SIZE_MAX;
        const size_t right = one->part_count > 1 ? one->results[1] : SIZE_MAX;
        if (one->part_count > 2 || left == HEAP || right == HEAP)
            return NULL;
        const struct automaton *moves = named(automata, one->automaton, left, right);
        for (size_t part = one->part_count; part < 2; part++)
            moves = automaton_and(automata, moves, is_zero(automata, part ? RIGHT : LEFT));
        all = automaton_or(automata, all, moves);
    }
    return automaton_or(automata, all, named(automata, all, RIGHT, LEFT));
}

/* The takes of those moves that leave so many heaps. NULL unless each serves wherever it fits. */
static const struct automaton *takes_leaving(struct automata *automata,
                                             const struct automaton *moves, unsigned heaps)
{
    const struct automaton *shape = automaton_truth(automata, true);
    for (unsigned part = 0; part < 2; part++) {
        const struct automaton *is_empty = is_zero(automata, part ? RIGHT : LEFT);
        shape = part < heaps ? automaton_minus(automata, shape, is_empty)
                             : automaton_and(automata, shape, is_empty);
    }
    moves = automaton_and(automata, moves, shape);
    shape = automaton_and(automata, shape, adds_up(automata, true));
    const struct automaton *takes = automaton_project(
        automata, automaton_and(automata, moves, shape), (struct tracks){1, {TAKE}});
    const struct automaton *allowed =
        automaton_exists(automata, automaton_and(automata, takes, shape), TAKE);
    return automaton_implies(automata, moves, allowed) &&
                   automaton_implies(automata, allowed, moves)
               ? takes
               : NULL;
}

/* The least member of a set of takes, from the bound on. */
static bool next_take(const struct recognition *recognition, const struct automaton *takes,
                      struct digits *bound)
{
    const struct equation equation = {takes, recognition->automata->numeration, UINT64_MAX, {0}};
    return equation_least(reader_finder(recognition->reader), &equation, TAKE, bound, false, bound);
}

/* By pumping, a set with a member that is longer than its automaton has no end. */
static bool is_finite(const struct recognition *recognition, const struct automaton *takes)
{
    struct digits bound = {0};
    digits_clear(recognition->reader->work, &bound, takes->states + 1);
    bound.at[takes->states] = 1;
    return !next_take(recognition, takes, &bound);
}

/* The name of a subtraction game, such as "subtract:1-3,7", as it grows. It starts zeroed. */
struct take_list {
    char *text;
    size_t length;
    size_t capacity;
};

static void add_run(struct work *work, struct take_list *list, struct number first,
                    struct number last)
{
    const struct span low = number_decimal(work, first);
    const struct span high =
        number_equal(work, first, last) ? span_of("") : number_decimal(work, last);
    const char *run =
        work_format(work, "%s%.*s%s%.*s", list->text ? "," : "subtract:", (int)low.length,
                    low.start, high.length ? "-" : "", (int)high.length, high.start);
    list->text = work_grow(work, list->text, &list->capacity, list->length + strlen(run) + 1, 1);
    list->length = (size_t)(stpcpy(list->text + list->length, run) - list->text);
}

/* NULL if the runs are too many. */
static const char *subtraction_game(const struct recognition *recognition,
                                    const struct automaton *takes)
{
    struct work *work = recognition->reader->work;
    const struct numeration numeration = recognition->automata->numeration;
    const struct automaton *others = automaton_not(recognition->automata, takes);
    struct take_list list = {0};
    struct digits take = {0};
    for (size_t runs = 0; next_take(recognition, takes, &take); runs++) {
        if (runs == MOST_RUNS)
            return NULL;
        const struct number first = digits_read(work, numeration, &take);
        next_take(recognition, others, &take);
        add_run(work, &list, first, number_previous(work, digits_read(work, numeration, &take)));
    }
    return list.text;
}

/* Such as "octal:0.77"; or NULL if the code would be too long, or a take of 0 does not split. */
static const char *octal_game(const struct recognition *recognition,
                              const struct automaton *const takes[3])
{
    struct work *work = recognition->reader->work;
    const struct numeration numeration = recognition->automata->numeration;
    char code[MOST_PLACES + 1];
    memset(code, '0', sizeof code);
    size_t places = 1;
    for (unsigned heaps = 0; heaps < 3; heaps++) {
        for (struct digits digits = {0}; next_take(recognition, takes[heaps], &digits);) {
            const uint64_t take = digits_read(work, numeration, &digits).word;
            if (take > MOST_PLACES || (take == 0 && heaps < 2))
                return NULL;
            code[take] = (char)(code[take] + (1 << heaps));
            places = take > places ? take : places;
            digits_write(work, numeration, number_of(take + 1), &digits);
        }
    }
    return work_format(work, "octal:%c.%.*s", code[0], (int)places, code + 1);
}

static struct value negated(struct arena *arena, struct value n)
{
    value_operate(arena, OP_SUBTRACT, value_of_word(0), n, &n);
    return n;
}

/* A piece that is plainly `n - c`, or `n - k for k in c..` with some bounds on k - c. */
struct plain_piece {
    struct arena arena;
    const struct linear_sum *result;
    struct value most;              /* a constant bound; negative for none */
    const struct linear_sum *slope; /* the one bound that rises with n, as a constraint; or NULL */
    int64_t floor;                  /* the least that it may leave */
};

static bool read_bounds(struct plain_piece *plain, const struct guard *guard)
{
    if (guard->kind != GUARD_AT_MOST)
        return guard->kind == GUARD_AND && read_bounds(plain, guard->left) &&
               read_bounds(plain, guard->right);
    struct work *work = plain->arena.work;
    const struct linear_sum *sum = &guard->sum;
    const struct linear_sum *result = plain->result;
    bool bounds_result = sum->count == result->count;
    for (size_t i = 0; bounds_result && i < sum->count; i++)
        bounds_result = sum->terms[i].variable == result->terms[i].variable &&
                        sum->terms[i].coefficient == -result->terms[i].coefficient;
    if (bounds_result) {
        struct value floor;
        value_operate(&plain->arena, OP_ADD, result->constant, sum->constant, &floor);
        plain->floor = MAX(plain->floor, floor.word);
        return !floor.big || floor.word < 0;
    }
    const struct value room = negated(&plain->arena, sum->constant);
    const struct linear_term *last = &sum->terms[sum->count - 1];
    if (result->count < 2 || last->variable != result->terms[1].variable || last->coefficient < 0)
        return false;
    if (sum->count == 1) {
        if (plain->most.word < 0 || value_compare(work, room, plain->most) < 0)
            plain->most = room;
        return true;
    }
    const bool is_first = !plain->slope;
    plain->slope = sum;
    return is_first && sum->count == 2 && sum->terms->variable == HEAP;
}

static bool read_piece(struct plain_piece *plain, const struct linear_piece *piece)
{
    const struct linear_sum *result = piece->results;
    size_t counters = 0;
    for (size_t i = 0; i < piece->key_count; i++)
        counters += piece->keys[i].count;
    *plain =
        (struct plain_piece){plain->arena, result, value_of_word(counters > 0 ? -1 : 0), NULL, 0};
    return piece->part_count == 1 && counters == piece->keys[piece->key_count - 1].count &&
           result->count == 1 + counters && result->constant.word < 0 &&
           result->terms->variable == HEAP && result->terms->coefficient == 1 &&
           (counters == 0 || result->terms[1].coefficient == -1) &&
           read_bounds(plain, piece->guard);
}

/* Take 1 to (p n + r) / q, where p < q and r < q. */
static bool find_plain_maximum_nim(struct work *work, const struct linear_rule *rule,
                                   struct theorem *theorem)
{
    struct plain_piece plain = {.arena.work = work};
    if (rule->piece_count != 1 || !read_piece(&plain, rule->pieces) || !plain.slope ||
        plain.floor > 0 || plain.most.word >= 0 || plain.result->constant.big ||
        plain.result->constant.word != -1)
        return false;
    const int64_t rise = -plain.slope->terms[0].coefficient;
    const int64_t run = plain.slope->terms[1].coefficient;
    const struct value excess = plain.slope->constant;
    if (rise <= 0 || rise >= run || excess.big || excess.word <= 0 || excess.word > INT64_MAX / 2)
        return false;
    *theorem = (struct theorem){
        .kind = THEOREM_MAXIMUM_NIM, .rise = rise, .offset = run - excess.word, .run = run};
    return true;
}

static struct theorem plain_subtraction(struct work *work, const struct linear_rule *rule)
{
    struct plain_piece plain = {.arena.work = work};
    struct take_list list = {0};
    struct number latest = number_of(0);
    struct theorem theorem = {THEOREM_SUBTRACT, .leaves_one_heap = true, .is_by_take = true};
    for (size_t i = 0; i < rule->piece_count; i++) {
        if (!read_piece(&plain, &rule->pieces[i]) || plain.slope || plain.most.word < 0 ||
            (i > 0 && (uint64_t)plain.floor != theorem.floor))
            return (struct theorem){.kind = THEOREM_NONE};
        theorem.floor = (uint64_t)plain.floor;
        const struct number first =
            value_number(work, negated(&plain.arena, plain.result->constant));
        const struct number last = number_add(work, first, value_number(work, plain.most));
        add_run(work, &list, first, last);
        theorem.is_by_take &= number_less(work, latest, first);
        latest = last;
    }
    theorem.game = list.text;
    return list.text ? theorem : (struct theorem){.kind = THEOREM_NONE};
}

static bool find_twin(struct recognition *recognition, const struct automaton *moves,
                      bool leaves_one_heap)
{
    struct automata *automata = recognition->automata;
    const struct automaton *takes[3];
    for (unsigned heaps = 0; heaps < 3; heaps++) {
        takes[heaps] = takes_leaving(automata, moves, heaps);
        if (!takes[heaps] || !is_finite(recognition, takes[heaps]))
            return false;
    }
    const bool is_subtraction =
        automaton_is_empty(takes[2]) && automaton_implies(automata, takes[0], takes[1]) &&
        automaton_implies(automata, takes[1], takes[0]) &&
        automaton_is_empty(automaton_and(automata, takes[0], is_zero(automata, TAKE)));
    const char *game =
        is_subtraction ? subtraction_game(recognition, takes[0]) : octal_game(recognition, takes);
    if (game)
        recognition->theorem = (struct theorem){is_subtraction ? THEOREM_SUBTRACT : THEOREM_OCTAL,
                                                game, .leaves_one_heap = leaves_one_heap};
    return game != NULL;
}

/* `moves` is on HEAP and LEFT. A heap counts as being within its own reach. */
static void find_maximum_nim(struct recognition *recognition, const struct automaton *moves)
{
    struct automata *automata = recognition->automata;
    const struct automaton *is_less = automaton_less(automata, LEFT, HEAP);
    const struct automaton *is_same = automaton_equal(automata, HEAP, LEFT);
    const struct automaton *reach = automaton_or(automata, moves, is_same);
    const struct automaton *above = shifted(automata, reach, LEFT, 1);
    const struct automaton *next = shifted(automata, moves, HEAP, 1);
    /* The heaps within reach have no gap, and neither their least nor their number ever falls. */
    if (!automaton_implies(automata, moves, is_less) ||
        !automaton_implies(automata, moves, above) || !automaton_implies(automata, next, reach) ||
        !automaton_implies(automata, moves, shifted(automata, next, LEFT, 1)))
        return;
    reach = automaton_minus(automata, reach, shifted(automata, reach, LEFT, -1));
    reach = automaton_and(automata, reach, adds_up(automata, false));
    /* With a bounded take, the recursion would be as long as the heap is large. */
    if (is_finite(recognition, automaton_project(automata, reach, (struct tracks){1, {TAKE}})))
        return;
    recognition->theorem = (struct theorem){
        .kind = THEOREM_MAXIMUM_NIM, .reach = *reach, .numeration = automata->numeration};
}

static void recognise(struct work *work, void *argument)
{
    struct recognition *recognition = argument;
    const struct rule_tree *tree = reader_tree(recognition->reader);
    if (tree->width != 1)
        return;
    const struct linear_rule rule = linear_rule_of(work, tree);
    struct automata *automata = reader_automata(recognition->reader, NULL, &rule.context);
    recognition->automata = automata;
    const struct theorem plain = plain_subtraction(work, &rule);
    /* A floor of 1 may make an octal game, which is the better twin as its heaps are the same. */
    const bool may_be_octal = plain.floor == 1;
    recognition->theorem = plain;
    if ((plain.game && !may_be_octal) || find_plain_maximum_nim(work, &rule, &recognition->theorem))
        return;
    const struct automaton *moves = all_moves(automata, &rule);
    bool leaves_one_heap = true;
    for (size_t i = 0; i < rule.piece_count; i++)
        leaves_one_heap &= rule.pieces[i].part_count == 1;
    if (!moves || automaton_is_empty(moves) || find_twin(recognition, moves, leaves_one_heap) ||
        plain.game || !leaves_one_heap)
        return;
    moves = automaton_and(automata, moves, is_zero(automata, RIGHT));
    find_maximum_nim(recognition, automaton_exists(automata, moves, RIGHT));
}

/* A rule that is beyond the prover, or too much for it, has no theorem. That is remembered too. */
static const void *derive_theorem(struct law_reader *reader, struct table *table,
                                  const void *argument UNUSED)
{
    struct work *work = reader->work;
    const uint64_t start = work_steps(work);
    struct recognition recognition = {.reader = reader};
    const enum try_end end = work_try(work, MOST_STEPS, recognise, &recognition);
    if (end == TRY_SPENT ? work_steps(work) - start <= MOST_STEPS
                         : end == TRY_FAILED && work->error != ERROR_UNSUPPORTED)
        work_fail_again(work);
    struct theorem theorem = recognition.theorem;
    theorem.game = keep_string(work, table, theorem.game);
    theorem.reach = keep_automaton(work, table, theorem.reach);
    return keep_bytes(work, table, &theorem, sizeof theorem);
}

const struct theorem *theorem_of(struct law_reader *reader, bool may_prove)
{
    return reader_derive(
        reader, (struct derivation){DERIVED_THEOREM, may_prove ? derive_theorem : NULL, NULL});
}
