/*
 * Moore's nim in a sum: values by a formula for few heaps, and else from a table of a box.
 *
 * A position has too many moves to try each, so sets of values are carried along the axes of the
 * box. Let A(i, j) hold the values of the position and of all that lie below it in at most j of the
 * first i heaps. Those that lie below it in heap i itself are the union of A(i - 1, j - 1) over the
 * earlier positions on that line: a *trail*, which gains one set at each step. The position's value
 * is the least that is missing from its trails for j = K.
 */
#include "games/moore/moore.h"
#include "math/nim_sum.h"

#include "tables/table.h"
#include "tables/value_set.h"

enum {
    STEPS_PER_HEAP = 20,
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

/* Whether the box of these heaps can be filled in a few seconds, or within scan= positions. */
static bool box_fits(const struct work *work, size_t breadth, const struct number *heaps,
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

/* For heaps that fit. It fills a new box if it must. */
static uint64_t value_in_box(struct work *work, struct moore_box *box, size_t breadth,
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

static size_t count_nonempty(struct work *work, const struct part *part)
{
    size_t count = 0;
    work_charge(work, part->count);
    for (size_t i = 0; i < part->count; i++)
        count += !number_is(part->heaps[i], 0);
    return count;
}

/*
 * Jenkyns and Mayberry's formula for K + 1 heaps, of which the least is m. With fewer, m is 0: the
 * heaps then play as one.
 */
static struct number value_of_few(struct work *work, const struct part *part)
{
    const size_t count = moore_breadth(part) + 1;
    const struct number total = number_sum(work, part->heaps, part->count);
    if (count_nonempty(work, part) < count)
        return total;
    struct number least = total;
    for (size_t i = 0; i < part->count; i++)
        if (!number_is(part->heaps[i], 0))
            least = number_min(work, least, part->heaps[i]);

    const struct number excess =
        number_subtract(work, total, number_multiply(work, least, number_of(count)));
    const struct number threshold = number_triangle(work, excess);
    if (!number_less(work, threshold, least))
        return total;
    const struct number beyond = number_previous(work, number_subtract(work, least, threshold));
    return number_add(work, threshold, number_modulo(work, beyond, number_next(work, excess)));
}

bool moore_part_value(struct work *work, const struct part *part, struct number *value)
{
    const size_t most = moore_breadth(part);
    if (most == 1)
        *value = nim_sum_of(work, part->heaps, part->count, 1, false).total;
    else if (count_nonempty(work, part) <= most + 1)
        *value = value_of_few(work, part);
    else if (box_fits(work, most, part->heaps, part->count))
        *value = number_of(
            value_in_box(work, &moore_space_of(part)->box, most, part->heaps, part->count));
    else
        return false;
    return true;
}

static void offer_as_nim(struct work *work, const struct part *part, struct number value,
                         struct move_sink *sink)
{
    struct nim_sum change = nim_sum_of(work, part->heaps, part->count, 1, false);
    change.total = number_xor(work, change.total, value);
    for (size_t i = 0; i < part->count; i++) {
        const struct number heap = part->heaps[i];
        if (nim_sum_dwarfs(&change, heap))
            continue;
        const struct number left = nim_sum_target(work, &change, heap);
        if (number_less(work, left, heap) &&
            !moore_offer(sink, &(struct take){i, number_subtract(work, heap, left)}, 1))
            return;
    }
}

/* The takes of a move, which add up to a given total. */
struct spread {
    struct work *work;
    const struct part *part;
    struct take *takes;
    size_t count;
    mpz_ptr owed; /* still to be taken; changed in place, as it may be huge and the heaps many */
};

/* Takes what is owed from the heaps from `first` on, emptying the earlier ones. */
static void take_greedily(struct spread *spread, size_t first)
{
    struct work *work = spread->work;
    for (size_t heap = first; mpz_sgn(spread->owed) > 0; heap++) {
        struct number_view view;
        struct number amount = spread->part->heaps[heap];
        work_charge(work, STEPS_PER_HEAP);
        if (mpz_cmp(number_integer(work, amount, &view), spread->owed) > 0)
            amount = number_from_integer(work, spread->owed);
        if (!number_is(amount, 0))
            spread->takes[spread->count++] = (struct take){heap, amount};
        mpz_sub(spread->owed, spread->owed, number_integer(work, amount, &view));
    }
}

/* The next way, if any: one token of the latest take that can spare it goes to later heaps. */
static bool spread_anew(struct spread *spread)
{
    struct work *work = spread->work;
    bool has_room = false; /* in the heaps passed so far */
    for (size_t heap = spread->part->count; spread->count > 0 && heap-- > 0;) {
        struct take *take = &spread->takes[spread->count - 1];
        const struct number size = spread->part->heaps[heap];
        work_charge(work, STEPS_PER_HEAP);
        if (take->heap != heap) {
            has_room |= !number_is(size, 0);
        } else if (has_room) {
            take->amount = number_previous(work, take->amount);
            spread->count -= number_is(take->amount, 0);
            mpz_add_ui(spread->owed, spread->owed, 1);
            take_greedily(spread, heap + 1);
            return true;
        } else {
            struct number_view view;
            has_room = number_less(work, take->amount, size);
            mpz_add(spread->owed, spread->owed, number_integer(work, take->amount, &view));
            spread->count--;
        }
    }
    return false;
}

/* The heaps play as one, so any move that leaves that many tokens will do. */
static void offer_as_one(struct work *work, const struct part *part, struct number value,
                         struct move_sink *sink)
{
    const struct number total = number_sum(work, part->heaps, part->count);
    if (!number_less(work, value, total))
        return;
    struct number_view views[2];
    struct spread spread = {
        .work = work,
        .part = part,
        .takes = work_allocate(work, moore_breadth(part), sizeof *spread.takes),
        .owed = number_variable(work, number_bits(work, total)),
    };
    mpz_sub(spread.owed, number_integer(work, total, &views[0]),
            number_integer(work, value, &views[1]));
    take_greedily(&spread, 0);
    while (moore_offer(sink, spread.takes, spread.count) && spread_anew(&spread))
        continue;
}

bool moore_moves_to(struct work *work, const struct part *part, struct number value,
                    struct move_sink *sink)
{
    if (moore_breadth(part) == 1)
        offer_as_nim(work, part, value, sink);
    else if (count_nonempty(work, part) <= moore_breadth(part))
        offer_as_one(work, part, value, sink);
    else
        return false;
    return true;
}
