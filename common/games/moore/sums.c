/* Moore's nim in a sum: values by a formula for few heaps, and else from a table. */
#include "games/moore/moore.h"
#include "math/nim_sum.h"

enum {
    STEPS_PER_HEAP = 20,
};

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
    const size_t count = moore_most_heaps(part) + 1;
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
    const size_t most = moore_most_heaps(part);
    if (most == 1)
        *value = nim_sum_of(work, part->heaps, part->count, 1, false).total;
    else if (count_nonempty(work, part) <= most + 1)
        *value = value_of_few(work, part);
    else if (moore_box_fits(work, most, part->heaps, part->count))
        *value = number_of(
            moore_value(work, &moore_space_of(part)->box, most, part->heaps, part->count));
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
        .takes = work_allocate(work, moore_most_heaps(part), sizeof *spread.takes),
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
    if (moore_most_heaps(part) == 1)
        offer_as_nim(work, part, value, sink);
    else if (count_nonempty(work, part) <= moore_most_heaps(part))
        offer_as_one(work, part, value, sink);
    else
        return false;
    return true;
}
