/* The shapes that several games have, and the guesses that any shape can make. */
#include "model/shape.h"

#include "model/position.h"

int64_t shape_item(struct work *work, struct number n)
{
    if (n.word > INT64_MAX)
        work_fail(work, ERROR_LIMIT, "a list's items go up to 2^63-1, and %s is past that",
                  number_brief(work, n));
    return (int64_t)n.word;
}

struct span shape_field_name(const struct shape *shape, size_t field)
{
    struct span names = span_of(shape->names);
    struct span name;
    for (size_t i = 0; span_cut(names, ',', &name, &names) && i < field; i++)
        continue;
    return name;
}

const char *field_kind_name(enum field_kind kind)
{
    static const char *const names[] = {
        [FIELD_NUMBER] = "number",
        [FIELD_LIST] = "list",
        [FIELD_MULTISET] = "multiset",
        [FIELD_STRING] = "string",
    };
    return names[kind];
}

bool guess_reject(struct guess *guess, const char *reason)
{
    if (!guess->reason)
        guess->reason = reason;
    return false;
}

/* The pieces are copied from what is shown, so only the takes have to be applied and compared. */
bool guess_move(struct guess *guess, struct move move)
{
    struct work *work = guess->work;
    const struct part *component = &guess->component;
    const char *reason = part_refuse(work, component, &move);
    if (!reason && !move_replaces(&move)) {
        struct position room = {0};
        const struct part *after = part_after(work, component, &move, &room)->parts;
        reason = component->rules->shape->mismatch(work, after, &guess->shown);
    }
    guess->move = move;
    return !reason || guess_reject(guess, reason);
}

bool guess_split(struct guess *guess, struct take take, const struct number pieces[2])
{
    struct work *work = guess->work;
    struct take *kept = work_allocate(work, 1, sizeof *kept);
    struct number *rising = work_allocate(work, 2, sizeof *rising);
    *kept = take;
    rising[0] = number_min(work, pieces[0], pieces[1]);
    rising[1] = number_max(work, pieces[0], pieces[1]);
    return guess_move(
        guess, (struct move){.takes = kept, .take_count = 1, .pieces = rising, .piece_count = 2});
}

bool guess_takes(struct guess *guess, const struct number *left, size_t heaps)
{
    struct work *work = guess->work;
    const struct part *part = &guess->component;
    struct take *takes = work_allocate(work, part->count, sizeof *takes);
    size_t count = 0;
    assert(heaps == part->count);
    for (size_t i = 0; i < heaps; i++)
        if (number_less(work, left[i], part->heaps[i]))
            takes[count++] = (struct take){i, number_subtract(work, part->heaps[i], left[i])};
    return count > 0 ? guess_move(guess, (struct move){.takes = takes, .take_count = count})
                     : guess_reject(guess, NO_SUCH_HEAPS);
}

/* An empty heap is matched whenever it can be, since a later empty one can always be skipped. */
const char *shape_heaps_mismatch(struct work *work, const struct part *part,
                                 const struct part *shown)
{
    size_t matched = 0;
    for (size_t i = 0; i < part->count; i++) {
        work_charge(work, 10);
        if (matched < shown->count && number_equal(work, part->heaps[i], shown->heaps[matched]))
            matched++;
        else if (!number_is(part->heaps[i], 0))
            return NO_SUCH_HEAPS;
    }
    return matched == shown->count ? NULL : NO_SUCH_HEAPS;
}

static bool guess_in_heap(struct guess *guess)
{
    struct work *work = guess->work;
    const struct part *shown = &guess->shown;
    if (shown->count > 2)
        return false;
    const struct number heap = guess->component.heaps[0];
    const struct number left = number_sum(work, shown->heaps, shown->count);
    if (number_less(work, heap, left))
        return guess_reject(guess, "no move adds tokens");
    if (shown->count == 2)
        return guess_split(guess, (struct take){0, number_subtract(work, heap, left)},
                           shown->heaps);
    return guess_takes(guess, &left, 1);
}

const struct shape heaps_shape = {
    .noun = "heap",
    .width = 1,
    .start = 1,
    .names = "n",
    .independent = true,
    .shrinks = true,
    .mismatch = shape_heaps_mismatch,
    .guess = guess_in_heap,
};

const struct shape splitting_shape = {
    .noun = "heap",
    .width = 1,
    .start = 1,
    .names = "n",
    .independent = true,
    .shrinks = true,
    .splits = true,
    .mismatch = shape_heaps_mismatch,
    .guess = guess_in_heap,
};

const char *shape_pair_mismatch(struct work *work, const struct part *part,
                                const struct part *shown)
{
    struct number piles[] = {part->heaps[1], part->heaps[0]};
    const struct part swapped = {part->rules, piles, 2, 1};
    return shape_heaps_mismatch(work, part, shown) ? shape_heaps_mismatch(work, &swapped, shown)
                                                   : NULL;
}

bool shape_pair_guess(struct guess *guess)
{
    struct number left[] = {number_of(0), number_of(0)};
    if (guess->shown.count > 2)
        return guess_reject(guess, NO_SUCH_COUNT);
    for (size_t i = 0; i < guess->shown.count; i++)
        left[i] = guess->shown.heaps[i];
    return guess_takes(guess, left, 2) ||
           guess_takes(guess, (const struct number[]){left[1], left[0]}, 2);
}

struct pair shape_piles(struct work *work, const struct part *part)
{
    const bool swapped = number_less(work, part->heaps[1], part->heaps[0]);
    return (struct pair){part->heaps[swapped], part->heaps[!swapped]};
}

void shape_pair_simplify(struct work *work, struct part *component)
{
    const struct pair piles = shape_piles(work, component);
    component->heaps[0] = piles.lower;
    component->heaps[1] = piles.upper;
}

const struct shape pair_shape = {
    .noun = "pile",
    .heaps = 2,
    .width = 1,
    .start = 2,
    .names = "a,b",
    .rising = true,
    .mismatch = shape_pair_mismatch,
    .guess = shape_pair_guess,
    .simplify = shape_pair_simplify,
};
