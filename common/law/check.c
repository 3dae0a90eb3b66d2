/*
 * Checks a guessed law against the rule's moves, at all states at once. Proofs trust it.
 *
 * The guess must give every state a value. No move may keep that value, and every lower value must
 * be left by some move. For outcomes, P counts as 0 and N as 1, but a move may join two N states.
 * Each condition is that some automaton accepts nothing, and else its shortest word is a flaw.
 */
#include "law/check.h"

#include "automata/arithmetic.h"

/* A value track is read under these variables, counted from the first that the moves leave free. */
enum {
    VALUE = 0, /* law_of_sum() also uses the next two */
    HIGHER_VALUE = 3,
};

struct check {
    struct automata *automata;
    const struct move_relations *moves;
    const struct law *guess;
    const struct automaton *states;  /* accepts them all */
    const struct automaton *claimed; /* the guess, with its value track under VALUE */
    bool is_flawed;
    struct example flaw; /* the shortest so far */
};

static void note_flaw(struct check *check, struct example flaw)
{
    if (!check->is_flawed || flaw.word.length < check->flaw.word.length)
        check->flaw = flaw;
    check->is_flawed = true;
}

static void require_empty(struct check *check, const struct automaton *a)
{
    struct example flaw;
    if (automaton_example(check->automata, a, &flaw))
        note_flaw(check, flaw);
}

static void require_covered(struct check *check, const struct automaton *wanted,
                            const struct automaton *const *others, size_t count)
{
    struct example flaw;
    if (automaton_uncovered(check->automata, wanted, others, count, &flaw))
        note_flaw(check, flaw);
}

static uint64_t has_several_bits(uint64_t output)
{
    return (output & (output - 1)) != 0;
}

static uint64_t lower_bits(uint64_t output)
{
    return output - 1;
}

/* Requires one value for each state. Returns the automaton of the values that are lower. */
static const struct automaton *check_outputs(struct check *check)
{
    static const uint64_t allowed[] = {
        [LAW_OUTCOMES] = OUTPUT_P | OUTPUT_N,
        [LAW_SMALL_VALUES] = UINT64_MAX,
    };
    struct automata *automata = check->automata;
    const struct automaton *given =
        automaton_select(automata, check->claimed, allowed[check->guess->kind]);
    require_empty(check, automaton_minus(automata, check->states, given));
    require_empty(check, automaton_map(automata, check->claimed, has_several_bits));
    return automaton_map(automata, check->claimed, lower_bits);
}

/* The same, for a guess with a value track. */
static const struct automaton *check_value_track(struct check *check)
{
    struct automata *automata = check->automata;
    const size_t value = check->moves->free_variable + VALUE;
    const size_t higher = check->moves->free_variable + HIGHER_VALUE;
    require_empty(check, automaton_select(automata, check->claimed, ~UINT64_C(1)));
    require_covered(check, check->states, &check->claimed, 1);

    const struct automaton *lower = automaton_less(automata, value, higher);
    if (check->guess->kind == LAW_WEIGHT_TRACK) {
        const struct automaton *weights =
            automaton_of_digits(automata, (struct digit_test){DIGITS_WEIGHT, value, .number = 1});
        require_empty(check, automaton_minus(automata, check->claimed, weights));
        lower = automaton_and(automata, weights, lower);
    }
    lower = automaton_and(automata, lower,
                          law_at(automata, check->guess, check->states->tracks.variables, higher));
    require_empty(check, automaton_and(automata, lower, check->claimed));
    return check->is_flawed ? NULL : automaton_project(automata, lower, check->claimed->tracks);
}

static uint64_t unless_n(uint64_t outcome)
{
    return outcome == OUTPUT_N ? 0 : outcome;
}

static uint64_t is_p(uint64_t claimed, uint64_t option UNUSED)
{
    return claimed == OUTPUT_P;
}

static uint64_t is_kept(uint64_t claimed, uint64_t option)
{
    return claimed == option;
}

/* Gives each move the value of what it leaves. For outcomes, it drops the moves to an N. */
static const struct automaton *options_of(struct check *check, const struct move_relation *move)
{
    const struct automaton *left =
        law_of_sum(check->automata, check->guess, move->results, move->part_count,
                   check->moves->free_variable + VALUE);
    if (check->guess->kind == LAW_OUTCOMES)
        left = automaton_map(check->automata, left, unless_n);
    return automaton_and(check->automata, move->automaton, left);
}

/* In misere play, a state with no move is won, just as if it had a move to a P. */
static const struct automaton *misere_options(struct check *check)
{
    const struct automaton *ends = check->states;
    for (size_t i = 0; i < check->moves->count; i++) {
        const struct automaton *movers =
            automaton_project(check->automata, check->moves->items[i].automaton, ends->tracks);
        ends = automaton_minus(check->automata, ends, movers);
    }
    return ends;
}

static void check_moves(struct check *check, const struct automaton *lower)
{
    struct automata *automata = check->automata;
    size_t count = check->moves->count;
    const struct automaton **options = arena_allocate(&automata->arena, count + 1, sizeof *options);
    for (size_t i = 0; i < count; i++)
        options[i] = options_of(check, &check->moves->items[i]);
    if (check->guess->is_misere)
        options[count++] = misere_options(check);

    for (size_t i = 0; i < count; i++)
        require_empty(check,
                      automaton_combine(automata, check->claimed, options[i],
                                        check->guess->kind == LAW_OUTCOMES ? is_p : is_kept));
    require_covered(check, lower, options, count);
}

bool check_law(struct automata *automata, const struct move_relations *moves,
               const struct law *guess, struct flaw *flaw)
{
    const struct tracks fields = tracks_below(moves->width);
    struct check check = {
        .automata = automata,
        .moves = moves,
        .guess = guess,
        .states = automaton_constant(automata, fields, 1),
        .claimed = law_at(automata, guess, fields.variables, moves->free_variable + VALUE),
    };
    const struct automaton *lower =
        law_has_value_track(guess) ? check_value_track(&check) : check_outputs(&check);
    if (!check.is_flawed)
        check_moves(&check, lower);
    if (!check.is_flawed)
        return true;

    for (size_t i = 0; i < moves->width; i++)
        flaw->state[i] = example_number(automata, &check.flaw, i);
    flaw->values[0] = example_number(automata, &check.flaw, moves->free_variable + VALUE);
    flaw->values[1] = example_number(automata, &check.flaw, moves->free_variable + HIGHER_VALUE);
    return false;
}
