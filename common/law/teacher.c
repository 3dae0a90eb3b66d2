/* Between words and states, and from the search's results to a law's outputs. */
#include "law/teacher.h"

#include "language/evaluator.h"

enum {
    STEPS_PER_QUESTION = 20,
    MOST_SAMPLES_PER_FLAW = 4,
};

#define LARGEST_WEIGHT (INT64_C(1) << 48)

static noreturn void fail_too_large(const struct teacher *teacher)
{
    work_fail(teacher->automata->work, ERROR_UNSUPPORTED, "the numbers are too large for this law");
}

struct teacher teacher_new(struct automata *automata, const struct rule_tree *rule,
                           struct rule_game *game, enum law_kind kind, bool is_misere)
{
    const struct numeration numeration = automata->numeration;
    struct teacher teacher = {
        .automata = automata,
        .rule = rule,
        .game = game,
        .form = {.kind = kind,
                 .is_misere = is_misere,
                 .width = rule->width,
                 .numeration = numeration},
        .arena = {.work = automata->work},
        .weights = {1, numeration_second_weight(numeration)},
    };
    int64_t *weights = teacher.weights;
    size_t places = 2;
    for (; places < TEACHER_MOST_PLACES && weights[places - 1] < LARGEST_WEIGHT; places++)
        weights[places] = numeration.multiplier * weights[places - 1] +
                          (numeration.is_second_order ? weights[places - 2] : 0);
    teacher.places = places - 1; /* the last weight only bounds the numbers */

    struct automaton *form = &teacher.form.automaton;
    form->tracks = tracks_below(rule->width + law_has_value_track(&teacher.form));
    teacher.numerals = automaton_constant(automata, form->tracks, 1);
    form->letters = teacher.numerals->letters;
    teacher.digits = work_allocate_zeroed(automata->work, form->letters, sizeof *teacher.digits);
    const unsigned radix = numeration_radix(numeration);
    for (uint32_t letter = 0; letter < form->letters; letter++)
        for (uint32_t rest = letter, track = 0; rest > 0; rest /= radix, track++)
            teacher.digits[letter][track] = (uint8_t)(rest % radix);
    return teacher;
}

uint64_t teacher_label(struct teacher *teacher, const int64_t *state)
{
    const enum law_kind kind = teacher->form.kind;
    enum rule_goal goal = RULE_VALUE;
    if (kind == LAW_OUTCOMES)
        goal = teacher->form.is_misere ? RULE_MISERE_OUTCOME : RULE_OUTCOME;
    const uint32_t result = rule_solve(teacher->game, goal, state);
    if (kind == LAW_VALUE_TRACK)
        return result;
    if (result >= (kind == LAW_WEIGHT_TRACK ? teacher->places : 64))
        fail_too_large(teacher);
    return kind == LAW_WEIGHT_TRACK ? (uint64_t)teacher->weights[result] : UINT64_C(1) << result;
}

static uint64_t output_of(struct teacher *teacher, const int64_t *numbers)
{
    const uint64_t label = teacher_label(teacher, numbers);
    if (!law_has_value_track(&teacher->form))
        return label;
    return label == (uint64_t)numbers[teacher->form.width];
}

uint64_t teacher_output(struct teacher *teacher, struct word prefix, struct word suffix)
{
    const size_t tracks = teacher->form.automaton.tracks.count;
    const size_t length = prefix.length + suffix.length;
    work_charge(teacher->automata->work, STEPS_PER_QUESTION + length * (tracks + 1));
    if (length > teacher->places)
        fail_too_large(teacher);
    int64_t numbers[TEACHER_MOST_TRACKS] = {0};
    uint32_t state = 0;
    for (size_t i = 0; i < length && state != teacher->numerals->dead; i++) {
        const uint32_t letter =
            i < prefix.length ? prefix.letters[i] : suffix.letters[i - prefix.length];
        state = automaton_step(teacher->numerals, state, letter);
        for (size_t track = 0; track < tracks; track++)
            numbers[track] += teacher->digits[letter][track] * teacher->weights[length - 1 - i];
    }
    return teacher->numerals->outputs[state] ? output_of(teacher, numbers) : 0;
}

static struct sample sample_of(struct teacher *teacher, const int64_t *numbers)
{
    const size_t tracks = teacher->form.automaton.tracks.count;
    size_t length = 0;
    for (size_t track = 0; track < tracks; track++) {
        if (numbers[track] >= teacher->weights[teacher->places])
            fail_too_large(teacher);
        while (teacher->weights[length] <= numbers[track])
            length++;
    }
    work_charge(teacher->automata->work, STEPS_PER_QUESTION + 4 * length * tracks);
    uint32_t *letters = arena_allocate(&teacher->arena, length, sizeof *letters);
    memset(letters, 0, length * sizeof *letters);
    uint32_t unit = 1;
    for (size_t track = 0; track < tracks; track++) {
        int64_t rest = numbers[track];
        for (size_t i = 0; i < length; i++)
            for (const int64_t weight = teacher->weights[length - 1 - i]; rest >= weight;
                 rest -= weight)
                letters[i] += unit;
        unit *= numeration_radix(teacher->form.numeration);
    }
    return (struct sample){{letters, length}, output_of(teacher, numbers)};
}

/* `numbers` holds a state, and has room for its value track. */
static struct sample sample_of_state(struct teacher *teacher, int64_t *numbers)
{
    if (law_has_value_track(&teacher->form))
        numbers[teacher->form.width] = (int64_t)teacher_label(teacher, numbers);
    return sample_of(teacher, numbers);
}

static void add_sample(struct teacher *teacher, struct sample sample)
{
    teacher->samples =
        work_grow(teacher->automata->work, teacher->samples, &teacher->sample_capacity,
                  teacher->sample_count + 1, sizeof sample);
    teacher->samples[teacher->sample_count++] = sample;
}

/* The bits of a counter are dealt to the fields in turn, so that the fields grow together. */
void teacher_add_small_states(struct teacher *teacher, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int64_t numbers[TEACHER_MOST_TRACKS] = {0};
        uint64_t bits = teacher->states_sampled++;
        for (unsigned place = 0; bits > 0; place++)
            for (size_t field = 0; field < teacher->form.width; field++, bits /= 2)
                numbers[field] |= (int64_t)(bits % 2) << place;
        add_sample(teacher, sample_of_state(teacher, numbers));
    }
}

struct flaw_inquiry {
    struct teacher *teacher;
    const struct automaton *guess;
    size_t found;
};

static int64_t small_number(const struct teacher *teacher, struct value n)
{
    if (n.big)
        fail_too_large(teacher);
    return n.word;
}

static void add_if_missed(struct flaw_inquiry *inquiry, struct sample sample)
{
    if (inquiry->guess->outputs[automaton_run(inquiry->guess, sample.word)] != sample.output) {
        add_sample(inquiry->teacher, sample);
        inquiry->found++;
    }
}

static bool inquire_of_move(void *context, struct value result)
{
    struct flaw_inquiry *inquiry = context;
    struct teacher *teacher = inquiry->teacher;
    const size_t width = teacher->form.width;
    for (size_t part = 0; part < value_length(result); part++) {
        const struct value *fields = width == 1 ? &result.items[part] : result.items[part].items;
        int64_t numbers[TEACHER_MOST_TRACKS] = {0};
        for (size_t i = 0; i < width; i++)
            numbers[i] = small_number(teacher, fields[i]);
        add_if_missed(inquiry, sample_of_state(teacher, numbers));
    }
    return inquiry->found < MOST_SAMPLES_PER_FLAW;
}

bool teacher_explain(struct teacher *teacher, const struct automaton *guess,
                     const struct flaw *flaw)
{
    const struct rule_tree *rule = teacher->rule;
    struct flaw_inquiry inquiry = {teacher, guess, 0};
    int64_t numbers[TEACHER_MOST_TRACKS] = {0};
    for (size_t i = 0; i < rule->width; i++)
        numbers[i] = small_number(teacher, flaw->state[i]);
    add_if_missed(&inquiry, sample_of_state(teacher, numbers));
    for (size_t i = 0; i < 2 && law_has_value_track(&teacher->form); i++) {
        numbers[rule->width] = small_number(teacher, flaw->values[i]);
        add_if_missed(&inquiry, sample_of(teacher, numbers));
    }
    if (inquiry.found == 0) {
        struct evaluator evaluator = evaluator_new(teacher->automata->work, "the rule",
                                                   rule->fields, rule->width, rule->variable_count);
        memcpy(evaluator.variables, flaw->state, rule->width * sizeof *flaw->state);
        evaluate_moves(&evaluator, rule, inquire_of_move, &inquiry);
    }
    return inquiry.found > 0;
}
