/*
 * Guesses a law that is periodic in each field, from some point on. Proofs do not trust it.
 *
 * The learner would find such a law too, but to tell the residues of a period p apart it must
 * search up to about p^2. Here a box of a few periods is enough. The guess reads each field in a
 * base and keeps only its place in the period.
 */
#include "law/learner.h"

enum {
    FIRST_SIDE = 4,
    MOST_CELLS = 1 << 26,
    MOST_TRANSITIONS = 1 << 22,
    STEPS_PER_CELL = 10,
};

/* One field's side of the box. */
struct box_side {
    size_t length;
    size_t start;  /* of the periodic part */
    size_t period; /* 0 if the box shows none */
};

struct box {
    struct teacher *teacher;
    size_t width;
    struct box_side sides[RULE_MOST_WIDTH];
};

static noreturn void give_up(const struct box *box)
{
    work_fail(box->teacher->automata->work, ERROR_UNSUPPORTED, "the rule shows no period");
}

/*
 * The shortest start and period that the sequence holds twice over. The last n items have the
 * period n - border[n], where a border is a start that is also an end, as in Knuth, Morris and
 * Pratt's search.
 */
static void find_period(struct arena *arena, struct box_side *side, const uint64_t *sequence)
{
    const size_t length = side->length;
    const uint64_t *last = sequence + length - 1;
    work_charge(arena->work, 4 * length);
    size_t *borders = arena_allocate(arena, length + 1, sizeof *borders);
    size_t longest = length / 2;
    borders[1] = side->period = 0;
    for (size_t n = 2, border = 0; n <= length; n++) {
        const uint64_t item = sequence[length - n];
        while (border > 0 && *(last - border) != item)
            border = borders[border];
        border += *(last - border) == item;
        borders[n] = border;
        if (length - border <= longest) {
            *side = (struct box_side){length, length - n, n - border};
            longest = length - border - 1;
        }
    }
}

/* The box is periodic along a side if its slices are. Each slice is summed up by a hash. */
static void find_periods(struct box *box)
{
    struct automata *automata = box->teacher->automata;
    uint64_t *hashes[RULE_MOST_WIDTH];
    size_t cells = 1;
    for (size_t i = 0; i < box->width; i++) {
        cells *= box->sides[i].length;
        if (cells > MOST_CELLS)
            give_up(box);
        hashes[i] = arena_allocate(&automata->arena, box->sides[i].length, sizeof **hashes);
        memset(hashes[i], 0, box->sides[i].length * sizeof **hashes);
    }
    int64_t state[RULE_MOST_WIDTH] = {0};
    for (size_t cell = 0; cell < cells; cell++) {
        work_charge(automata->work, STEPS_PER_CELL);
        const uint64_t output = teacher_label(box->teacher, state);
        for (size_t i = 0; i < box->width; i++) {
            uint64_t *hash = &hashes[i][state[i]];
            *hash = (*hash ^ *hash >> 29 ^ output) * UINT64_C(0x9e3779b97f4a7c15);
        }
        for (size_t i = box->width; i-- > 0 && ++state[i] == (int64_t)box->sides[i].length;)
            state[i] = 0;
    }
    for (size_t i = 0; i < box->width; i++)
        find_period(&automata->arena, &box->sides[i], hashes[i]);
}

/* A state's number has a digit for each field, which is below that side's start plus its period. */
static uint32_t next_state(const struct box *box, const int64_t *fields, uint32_t letter)
{
    const unsigned base = box->teacher->form.numeration.multiplier;
    size_t state = 0;
    size_t unit = 1;
    for (size_t i = 0; i < box->width; i++, letter /= base) {
        const struct box_side *side = &box->sides[i];
        const size_t n = (size_t)fields[i] * base + letter % base;
        state += unit * (n < side->start ? n : side->start + (n - side->start) % side->period);
        unit *= side->start + side->period;
    }
    return (uint32_t)state;
}

static const struct automaton *guess_from_periods(const struct box *box)
{
    struct automata *automata = box->teacher->automata;
    struct automaton table = box->teacher->form.automaton;
    size_t states = 1;
    for (size_t i = 0; i < box->width; i++)
        states *= box->sides[i].start + box->sides[i].period;
    if (states * table.letters > MOST_TRANSITIONS)
        give_up(box);
    uint32_t *next = arena_allocate(&automata->arena, states * table.letters, sizeof *next);
    uint64_t *outputs = arena_allocate(&automata->arena, states, sizeof *outputs);
    table.states = (uint32_t)states;
    table.next = next;
    table.outputs = outputs;
    for (size_t state = 0; state < states; state++) {
        work_charge(automata->work, 8 * box->width * table.letters);
        int64_t fields[RULE_MOST_WIDTH];
        for (size_t i = 0, rest = state; i < box->width; i++) {
            const size_t count = box->sides[i].start + box->sides[i].period;
            fields[i] = (int64_t)(rest % count);
            rest /= count;
        }
        outputs[state] = teacher_label(box->teacher, fields);
        for (uint32_t letter = 0; letter < table.letters; letter++)
            *next++ = next_state(box, fields, letter);
    }
    return automaton_of_table(automata, &table);
}

/* Doubles the sides that show no period; or with a flaw, those that it does not lie well within. */
static bool grow(struct box *box, const struct flaw *flaw)
{
    bool has_grown = false;
    for (size_t i = 0; i < box->width; i++) {
        struct box_side *side = &box->sides[i];
        if (flaw ? flaw->state[i].big || (size_t)flaw->state[i].word >= side->length / 2
                 : side->period == 0) {
            side->length *= 2;
            has_grown = true;
        }
    }
    return has_grown;
}

struct law law_from_periods(struct teacher *teacher, const struct move_relations *moves)
{
    struct automata *automata = teacher->automata;
    struct box box = {.teacher = teacher, .width = teacher->form.width};
    for (size_t i = 0; i < box.width; i++)
        box.sides[i].length = FIRST_SIDE;
    const struct arena_mark mark = arena_mark(&automata->arena);
    for (;; arena_release(&automata->arena, mark)) {
        find_periods(&box);
        if (grow(&box, NULL))
            continue;
        struct law law = teacher->form;
        law.automaton = *guess_from_periods(&box);
        struct flaw flaw;
        if (check_law(automata, moves, &law, &flaw))
            return law;
        if (!grow(&box, &flaw))
            give_up(&box);
    }
}
