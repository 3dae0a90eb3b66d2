/*
 * Ranges of starts of any size. The ends of a range have tracks of their own, so one small
 * automaton serves every range. A total is a count too: the sum of f(x) over some starts x is the
 * number of pairs (x, z) with z < f(x).
 */
#include "automata/arithmetic.h"
#include "law/claim.h"
#include "law/options.h"

enum {
    /* Far past any variable of a linear form. */
    VARIABLE_FROM = 1 << 30,
    VARIABLE_UPTO,
    VARIABLE_TALLY, /* z */

    LARGEST_FOLDED_FROM = 16, /* a `from` up to this is built into the automaton */
    MOST_HISTOGRAM_VALUES = 1024,
    LAYER_BITS = 20, /* so that the counts of so many values add up within a layer's 31 bits */
};

struct start_set {
    struct law_reader *reader;
    struct automata *automata;
    const struct start_range *range;
    const struct automaton *states; /* of the starts, with their defaults */
    struct tracks tracks;           /* of a start's numbers and of the range's ends */
    struct digits from;
    struct digits upto;
    struct solutions solutions;
};

static struct start_set *open_range(struct law_reader *reader, const struct law *law,
                                    const struct start_range *range)
{
    struct work *work = reader->work;
    const struct rule_tree *rule = reader_tree(reader);
    struct start_set *set = work_allocate_zeroed(work, 1, sizeof *set);
    const struct linear_context context =
        !law && range->only ? linear_truth_of(work, range->only, rule->width).context
                            : (struct linear_context){0};
    struct automata *automata = reader_automata(reader, law, &context);
    const bool is_folded = range->from.word <= LARGEST_FOLDED_FROM;
    const struct claim_scope scope = {.rule = rule,
                                      .from =
                                          value_of_word(is_folded ? (int64_t)range->from.word : 0),
                                      .only = range->only};
    const struct automaton *states = claim_states(automata, &scope);
    for (size_t i = 0; i < rule->start; i++) {
        if (!is_folded)
            states = automaton_and(automata, states, automaton_at_most(automata, VARIABLE_FROM, i));
        if (range->bounded)
            states = automaton_and(automata, states, automaton_at_most(automata, i, VARIABLE_UPTO));
    }
    *set = (struct start_set){reader, automata, range, states, .tracks = tracks_below(rule->start)};
    set->tracks = tracks_with(work, tracks_with(work, set->tracks, VARIABLE_FROM), VARIABLE_UPTO);
    digits_write(work, automata->numeration, range->from, &set->from);
    digits_write(work, automata->numeration, range->bounded ? range->upto : number_of(0),
                 &set->upto);
    return set;
}

/* The starts whose states pass a test, with one more variable if it is not SIZE_MAX. */
static struct equation equation_for(const struct start_set *set, const struct automaton *test,
                                    size_t variable)
{
    struct automata *automata = set->automata;
    const struct tracks kept =
        variable == SIZE_MAX ? set->tracks : tracks_with(automata->work, set->tracks, variable);
    struct equation equation = {
        automaton_project(automata, automaton_and(automata, set->states, test), kept),
        automata->numeration,
        UINT64_MAX,
        {0}};
    equation_give(&equation, VARIABLE_FROM, &set->from);
    equation_give(&equation, VARIABLE_UPTO, &set->upto);
    return equation;
}

static struct number count_of(const struct start_set *set, const struct automaton *test)
{
    const struct equation equation = equation_for(set, test, VARIABLE_TALLY);
    /* By pumping, no z is longer than the range's end by more digits than there are states. */
    return equation_count(set->reader->work, &equation, equation.automaton->states);
}

struct start_set *law_starts(struct law_reader *reader, const struct law *law,
                             const struct start_range *range)
{
    struct start_set *set = open_range(reader, law, range);
    struct solutions *solutions = &set->solutions;
    solutions->equation =
        equation_for(set, law ? law_losers(set->automata, law) : set->states, SIZE_MAX);
    for (; solutions->count < reader_tree(reader)->start; solutions->count++)
        solutions->variables[solutions->count] = (uint32_t)solutions->count;
    return set;
}

bool start_set_seek(struct start_set *set, struct number *start)
{
    struct work *work = set->reader->work;
    struct solutions *solutions = &set->solutions;
    const struct numeration numeration = set->automata->numeration;
    for (size_t i = 0; i < solutions->count; i++)
        digits_write(work, numeration, start[i], &solutions->numbers[i]);
    if (!solutions_advance(reader_finder(set->reader), solutions, solutions->count, false))
        return false;
    for (size_t i = 0; i < solutions->count; i++)
        start[i] = digits_read(work, numeration, &solutions->numbers[i]);
    return true;
}

/* The set's moves to a loss, on the tracks of the state and the results. */
static const struct automaton *winning_moves(struct automata *automata, const struct law *law,
                                             const struct option_sets *sets,
                                             const struct option_set *set)
{
    const struct automaton *moves = &set->automaton;
    if (law_has_value_track(law))
        moves = automaton_and(automata, moves, law_value_is_zero(automata, law, sets->label));
    else
        moves = automaton_select(automata, moves, OUTPUT_P);
    struct tracks kept = tracks_below(sets->width);
    for (size_t i = 0; i < set->part_count * sets->width; i++)
        kept = tracks_with(automata->work, kept, set->results[i]);
    return automaton_project(automata, moves, kept);
}

/* Sets of states, gathered from the winning moves. */
struct take_survey {
    struct automata *automata;
    size_t width;
    bool is_greatest;
    /* The states with a move that may or may not win, or with one that wins and has no take. */
    const struct automaton *doubtful;
    const struct automaton *winners;
    /* Each state with each z below its greatest take; or with each z from its least take on. */
    const struct automaton *pairs;
};

static void add_states(const struct take_survey *survey, const struct automaton **states,
                       const struct automaton *moves)
{
    struct automata *automata = survey->automata;
    const struct tracks kept =
        tracks_with(automata->work, tracks_below(survey->width), VARIABLE_TALLY);
    *states = automaton_or(automata, *states, automaton_project(automata, moves, kept));
}

/* The moves with sum + sign * take <= 0, where the take is the drop in one field. */
static const struct automaton *with_take(const struct take_survey *survey,
                                         const struct option_set *set, size_t field,
                                         struct track_sum sum, int64_t sign)
{
    track_sum_add(survey->automata->work, &sum, field, sign);
    for (size_t i = 0; i < set->part_count; i++)
        track_sum_add(survey->automata->work, &sum, set->results[i * survey->width + field], -sign);
    return automaton_at_most_zero(survey->automata, &sum);
}

static void add_takes(struct take_survey *survey, const struct option_set *set, size_t field,
                      const struct automaton *moves)
{
    struct automata *automata = survey->automata;
    const int64_t sign = survey->is_greatest ? -1 : 1;
    const struct track_sum one = {.constant = value_of_word(1)};
    const struct track_sum tally = {
        1, {VARIABLE_TALLY}, {-sign}, value_of_word(survey->is_greatest)};
    if (automaton_is_empty(moves))
        return;
    add_states(survey, &survey->doubtful,
               automaton_and(automata, moves, with_take(survey, set, field, one, 1)));
    add_states(survey, &survey->pairs,
               automaton_and(automata, moves, with_take(survey, set, field, tally, sign)));
}

/* As in model/sizes.h, a move takes from the first field that it lowers, or else from field 0. */
static void survey_moves(struct take_survey *survey, const struct option_set *set,
                         const struct automaton *moves)
{
    struct automata *automata = survey->automata;
    add_states(survey, &survey->winners, moves);
    for (size_t field = 0; field < survey->width; field++) {
        const struct automaton *lowering = moves;
        for (size_t i = 0; i < set->part_count; i++)
            lowering = automaton_and(
                automata, lowering,
                automaton_less(automata, set->results[i * survey->width + field], field));
        add_takes(survey, set, field, lowering);
        moves = automaton_minus(automata, moves, lowering);
    }
    add_takes(survey, set, 0, moves);
}

static bool total_takes(const struct start_set *range, const struct law *law, bool is_greatest,
                        struct number *total)
{
    struct automata *automata = range->automata;
    const struct option_sets *sets =
        law_option_sets(range->reader, (struct option_query){.law = law});
    const struct automaton *none = automaton_truth(automata, false);
    struct take_survey survey = {automata, sets->width, is_greatest, none, none, none};
    for (const struct option_set *set = sets->items; set < sets->items + sets->count; set++) {
        if (law->kind == LAW_OUTCOMES)
            add_states(&survey, &survey.doubtful,
                       automaton_select(automata, &set->automaton, OUTPUT_UNKNOWN));
        survey_moves(&survey, set, winning_moves(automata, law, sets, set));
    }
    if (!number_is(count_of(range, survey.doubtful), 0))
        return false;
    *total = count_of(range, is_greatest ? survey.pairs
                                         : automaton_minus(automata, survey.winners, survey.pairs));
    return true;
}

bool law_total(struct law_reader *reader, const struct law *law, const struct start_range *range,
               enum measure measure, struct number *total)
{
    const struct start_set *set = open_range(reader, law, range);
    struct automata *automata = set->automata;
    if (measure == MEASURE_LEAST_TAKE || measure == MEASURE_GREATEST_TAKE)
        return total_takes(set, law, measure == MEASURE_GREATEST_TAKE, total);
    const struct automaton *test = law ? law_losers(automata, law) : set->states;
    if (measure == MEASURE_LOSING_HEAPS) {
        struct track_sum below = {1, {VARIABLE_TALLY}, {1}, value_of_word(1)};
        for (size_t i = 0; i < reader_tree(reader)->start; i++)
            track_sum_add(reader->work, &below, i, -1);
        test = automaton_and(automata, test, automaton_at_most_zero(automata, &below));
    }
    *total = count_of(set, test);
    return true;
}

/* A layer holds LAYER_BITS of every count. */
static void fill_layers(struct histogram *histogram, struct number *counts, size_t values,
                        size_t layers)
{
    struct work *work = histogram->work;
    const struct number radix = number_of(1 << LAYER_BITS);
    struct number weight = number_of(1);
    for (size_t i = 0; i < layers; i++, weight = number_multiply(work, weight, radix)) {
        struct histogram_layer *layer = histogram_add_list(histogram, weight);
        while (layer->size < values)
            histogram_widen(work, layer, 2 * layer->size);
        for (size_t value = 0; value < values; value++) {
            layer->counts[value] = (int32_t)number_residue(work, counts[value], radix.word);
            layer->end.word += (uint64_t)layer->counts[value];
            counts[value] = number_divide(work, counts[value], radix);
        }
    }
}

bool law_histogram(struct law_reader *reader, const struct law *law,
                   const struct start_range *range, struct histogram *histogram)
{
    struct work *work = reader->work;
    const struct start_set *set = open_range(reader, law, range);
    struct equation equation = equation_for(set, &law->automaton, law->width);
    struct number *counts = work_allocate(work, MOST_HISTOGRAM_VALUES, sizeof *counts);
    struct number left = count_of(set, set->states);
    const size_t layers = number_bits(work, left) / LAYER_BITS + 1;
    size_t values = 0;
    for (; !number_is(left, 0); values++) {
        if (values == MOST_HISTOGRAM_VALUES)
            return false;
        reader_give_value(reader, law, number_of(values), law->width, &reader->value, &equation);
        counts[values] = equation_count(work, &equation, 0);
        left = number_subtract(work, left, counts[values]);
    }
    if (values > HISTOGRAM_MOST_LAYERS && layers > HISTOGRAM_MOST_LAYERS)
        return false;
    if (values > HISTOGRAM_MOST_LAYERS)
        fill_layers(histogram, counts, values, layers);
    for (size_t value = 0; values <= HISTOGRAM_MOST_LAYERS && value < values; value++)
        histogram_note(work, histogram_add_list(histogram, counts[value]), (uint32_t)value);
    return true;
}
