/* Moore's nim in a sum: values by a formula for few heaps, and else from a table. */
#include "games/moore/moore.h"
#include "math/nim_sum.h"
#include "model/helpers.h"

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

static bool has_few_heaps(struct work *work, const struct part *part)
{
    return count_nonempty(work, part) <= moore_reach(part) + 1;
}

bool moore_knows_value(struct work *work, const struct part *part)
{
    return moore_reach(part) == 1 || has_few_heaps(work, part) ||
           moore_box_fits(work, moore_reach(part), part->heaps, part->count);
}

/*
 * Jenkyns and Mayberry's formula for K + 1 heaps, of which the least is m. With fewer, m is 0: the
 * heaps then play as one.
 */
static struct number value_of_few(struct work *work, const struct part *part)
{
    const size_t count = moore_reach(part) + 1;
    const struct number total = number_sum(work, part->heaps, part->count);
    if (count_nonempty(work, part) < count)
        return total;
    struct number least = total;
    for (size_t i = 0; i < part->count; i++)
        if (!number_is(part->heaps[i], 0))
            least = number_min(work, least, part->heaps[i]);

    const struct number excess =
        number_subtract(work, total, number_multiply(work, least, number_of(count)));
    const struct number threshold = triangle_number(work, excess);
    if (!number_less(work, threshold, least))
        return total;
    const struct number beyond = number_previous(work, number_subtract(work, least, threshold));
    return number_add(work, threshold, number_modulo(work, beyond, number_next(work, excess)));
}

struct number moore_part_value(struct work *work, const struct part *part)
{
    const size_t reach = moore_reach(part);
    if (reach == 1)
        return nim_sum_of(work, part->heaps, part->count, 1, false).total;
    if (has_few_heaps(work, part))
        return value_of_few(work, part);
    return number_of(
        moore_value(work, &moore_space_of(part)->box, reach, part->heaps, part->count));
}

bool moore_knows_moves_to(struct work *work, const struct part *part)
{
    return moore_reach(part) == 1 || count_nonempty(work, part) <= moore_reach(part);
}

static void offer_as_nim(struct work *work, const struct part *part, struct number value,
                         struct move_sink *sink)
{
    const struct nim_sum change = {.total = number_xor(work, moore_part_value(work, part), value)};
    for (size_t i = 0; i < part->count; i++) {
        const struct number heap = part->heaps[i];
        if (nim_sum_dwarfs(&change, heap))
            continue;
        const struct number left = nim_sum_target(work, &change, heap);
        if (number_less(work, left, heap) &&
            !offer_take(sink, i, number_subtract(work, heap, left)))
            return;
    }
}

/* The takes of a move, which add up to a given total. */
struct share {
    struct work *work;
    const struct part *part;
    struct take *takes;
    size_t count;
    mpz_ptr owed; /* still to be taken; changed in place, as it may be huge and the heaps many */
};

/* Takes what is owed from the heaps from `first` on, emptying the earlier ones. */
static void take_greedily(struct share *share, size_t first)
{
    struct work *work = share->work;
    for (size_t heap = first; mpz_sgn(share->owed) > 0; heap++) {
        struct number_view view;
        struct number amount = share->part->heaps[heap];
        work_charge(work, STEPS_PER_HEAP);
        if (mpz_cmp(number_integer(work, amount, &view), share->owed) > 0)
            amount = number_from_integer(work, share->owed);
        if (!number_is(amount, 0))
            share->takes[share->count++] = (struct take){heap, amount};
        mpz_sub(share->owed, share->owed, number_integer(work, amount, &view));
    }
}

/* The next way, if any: one token of the latest take that can spare it goes to later heaps. */
static bool share_anew(struct share *share)
{
    struct work *work = share->work;
    bool has_room = false; /* in the heaps passed so far */
    for (size_t heap = share->part->count; share->count > 0 && heap-- > 0;) {
        struct take *take = &share->takes[share->count - 1];
        const struct number size = share->part->heaps[heap];
        work_charge(work, STEPS_PER_HEAP);
        if (take->heap != heap) {
            has_room |= !number_is(size, 0);
        } else if (has_room) {
            take->amount = number_previous(work, take->amount);
            share->count -= number_is(take->amount, 0);
            mpz_add_ui(share->owed, share->owed, 1);
            take_greedily(share, heap + 1);
            return true;
        } else {
            struct number_view view;
            has_room = number_less(work, take->amount, size);
            mpz_add(share->owed, share->owed, number_integer(work, take->amount, &view));
            share->count--;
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
    struct share share = {
        .work = work,
        .part = part,
        .takes = work_allocate(work, moore_reach(part), sizeof *share.takes),
        .owed = number_variable(work, number_bits(work, total)),
    };
    mpz_sub(share.owed, number_integer(work, total, &views[0]),
            number_integer(work, value, &views[1]));
    take_greedily(&share, 0);
    while (offer_move(sink, &(struct move){.takes = share.takes, .count = share.count}) &&
           share_anew(&share))
        continue;
}

void moore_moves_to(struct work *work, const struct part *part, struct number value,
                    struct move_sink *sink)
{
    if (moore_reach(part) == 1)
        offer_as_nim(work, part, value, sink);
    else
        offer_as_one(work, part, value, sink);
}
