/*
 * A position has too many moves to try each, so sets of values are carried along the axes of the
 * box. Let A(i, j) hold the values of the position and of all that lie below it in at most j of the
 * first i heaps. Those that lie below it in heap i itself are the union of A(i - 1, j - 1) over the
 * earlier positions on that line: a *trail*, which gains one set at each step. The position's value
 * is the least that is missing from its trails for j = K.
 */
#include "games/moore/values.h"

#include "tables/table.h"
#include "tables/value_set.h"

enum {
    DEFAULT_STEPS = 2000000000,
    STEPS_PER_SET = 4,
};

/* The smallest box that holds the heaps, if they are few and small enough for one. */
static bool box_around(size_t breadth, const struct number *heaps, size_t count,
                       struct moore_box *box)
{
    size_t tokens = 0;
    *box = (struct moore_box){.breadth = breadth};
    for (size_t i = 0; i < count; i++) {
        const size_t heap = heaps[i].word;
        if (heap == 0)
            continue;
        if (box->axes == MOORE_BOX_AXES || heap > UINT16_MAX - tokens)
            return false;
        tokens += heap;
        size_t axis = box->axes++;
        for (; axis > 0 && box->corner[axis - 1] > heap; axis--)
            box->corner[axis] = box->corner[axis - 1];
        box->corner[axis] = heap;
    }
    return true;
}

/* A value is at most the number of tokens. */
static size_t set_words(const struct moore_box *box)
{
    size_t tokens = 0;
    for (size_t axis = 0; axis < box->axes; axis++)
        tokens += box->corner[axis];
    return 1 + tokens / VALUE_SET_WORD;
}

bool moore_box_fits(const struct work *work, size_t breadth, const struct number *heaps,
                    size_t count)
{
    struct moore_box box;
    if (!box_around(breadth, heaps, count, &box))
        return false;
    double positions = 1;
    for (size_t axis = 0; axis < box.axes; axis++)
        positions *= (double)box.corner[axis] + 1;
    const size_t steps = box.axes * breadth * (STEPS_PER_SET + set_words(&box));
    return positions * (double)steps <= DEFAULT_STEPS || positions <= (double)work->tables->scan;
}

struct filler {
    struct moore_box box;
    size_t words;
    size_t place[MOORE_BOX_AXES];
    uint64_t *trails[MOORE_BOX_AXES]; /* for each line along the axis, a set for each j from 1 */
    uint64_t *here[MOORE_BOX_AXES];   /* those of the lines through `place` */
    uint64_t *below;                  /* A(i, j), for each j from 0 */
};

static void unite(uint64_t *restrict set, const uint64_t *restrict other, size_t words)
{
    for (size_t i = 0; i < words; i++)
        set[i] |= other[i];
}

static uint16_t least_missing(const struct filler *filler)
{
    const size_t last_set = (filler->box.breadth - 1) * filler->words;
    for (size_t word = 0;; word++) {
        uint64_t present = 0;
        for (size_t axis = 0; axis < filler->box.axes; axis++)
            present |= filler->here[axis][last_set + word];
        if (~present)
            return (uint16_t)(word * VALUE_SET_WORD + (size_t)__builtin_ctzll(~present));
    }
}

static void extend_trails(const struct filler *filler, uint16_t value)
{
    const size_t words = filler->words;
    const size_t breadth = filler->box.breadth;
    memset(filler->below, 0, breadth * words * sizeof *filler->below);
    for (size_t j = 0; j < breadth; j++)
        filler->below[j * words + value / VALUE_SET_WORD] = UINT64_C(1) << value % VALUE_SET_WORD;
    for (size_t axis = 0; axis < filler->box.axes; axis++) {
        for (size_t j = breadth; j > 0; j--) {
            uint64_t *trail = filler->here[axis] + (j - 1) * words;
            if (j < breadth)
                unite(filler->below + j * words, trail, words);
            unite(trail, filler->below + (j - 1) * words, words);
        }
    }
}

/* The first axis changes fastest. A line's trails are reused by the next line that starts there. */
static void find_trails(struct filler *filler)
{
    const size_t line_words = filler->box.breadth * filler->words;
    size_t line = 0;
    size_t lines = 1;
    for (size_t axis = 0; axis < filler->box.axes; axis++) {
        filler->here[axis] = filler->trails[axis] + line * line_words;
        if (filler->place[axis] == 0)
            memset(filler->here[axis], 0, line_words * sizeof(uint64_t));
        line += filler->place[axis] * lines;
        lines *= filler->box.corner[axis] + 1;
    }
}

static void fill(struct work *work, struct moore_box *box)
{
    struct filler filler = {.box = *box, .words = set_words(box)};
    const size_t line_bytes = box->breadth * filler.words * sizeof(uint64_t);
    size_t positions = 1;
    filler.below = work_allocate(work, 1, line_bytes);
    for (size_t axis = 0; axis < filler.box.axes; axis++) {
        filler.trails[axis] = work_resize(work, NULL, positions, line_bytes);
        positions *= box->corner[axis] + 1;
    }
    box->values = work_resize(work, box->values, positions, sizeof *box->values);

    for (size_t position = 0; position < positions; position++) {
        work_charge(work, box->axes * line_bytes / 2);
        find_trails(&filler);
        box->values[position] = least_missing(&filler);
        extend_trails(&filler, box->values[position]);
        for (size_t axis = 0; axis < box->axes && ++filler.place[axis] > box->corner[axis]; axis++)
            filler.place[axis] = 0;
    }
    for (size_t axis = 0; axis < box->axes; axis++)
        work_resize(work, filler.trails[axis], 0, 1);
}

/* Where the inner box's corner lies in the outer box, or SIZE_MAX. */
static size_t place_in(const struct moore_box *outer, const struct moore_box *inner)
{
    if (!outer->values || outer->breadth != inner->breadth || outer->axes < inner->axes)
        return SIZE_MAX;
    const size_t empty = outer->axes - inner->axes;
    size_t place = 0;
    for (size_t axis = outer->axes; axis-- > 0;) {
        const size_t heap = axis < empty ? 0 : inner->corner[axis - empty];
        if (heap > outer->corner[axis])
            return SIZE_MAX;
        place = place * (outer->corner[axis] + 1) + heap;
    }
    return place;
}

uint64_t moore_value(struct work *work, struct moore_box *box, size_t breadth,
                     const struct number *heaps, size_t count)
{
    struct moore_box wanted;
    box_around(breadth, heaps, count, &wanted);
    if (place_in(box, &wanted) == SIZE_MAX) {
        wanted.values = box->values;
        *box = wanted;
        fill(work, box);
    }
    return box->values[place_in(box, &wanted)];
}
