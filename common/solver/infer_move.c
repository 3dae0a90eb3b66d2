/*
 * Works out the move between two positions, for `check POSITION to TARGET`.
 *
 * A move changes one item of a list: one part of the sum, and within it one independent heap. That
 * item is found by matching the lists from both ends, as a diff does, where the target may omit
 * empty items. The shape then finds a move from the item to what stands in its place.
 */
#include "solver/solver.h"

enum {
    STEPS_PER_ITEM = 10,
};

/* A list of parts or of heaps, each item seen as a part. */
struct item_list {
    const struct part *parts;
    size_t count;
    bool of_heaps; /* the items are the heaps of the one part */
};

static struct part item_at(const struct item_list *list, size_t index)
{
    return list->of_heaps ? part_slice(list->parts, index, 1) : list->parts[index];
}

static bool is_shown(struct work *work, struct part part, struct part shown)
{
    return rules_equal(work, part.rules, shown.rules) &&
           !part.rules->shape->mismatch(work, &part, &shown);
}

static bool is_empty(struct work *work, struct part part)
{
    return is_shown(work, part, part_slice(&part, 0, 0));
}

/* How much of what is shown the items from one end account for. */
struct overlap {
    bool matches;
    size_t most;  /* with every empty item that could be matched */
    size_t least; /* up to the last item that is not empty */
};

/* An empty item is matched whenever it can be, since a later empty one can always be skipped. */
static struct overlap extend(struct work *work, struct overlap overlap, struct part item,
                             const struct item_list *shown, size_t index)
{
    work_charge(work, STEPS_PER_ITEM);
    if (!overlap.matches)
        return overlap;
    const bool same = overlap.most < shown->count && is_shown(work, item, item_at(shown, index));
    overlap.most += same;
    if (!is_empty(work, item)) {
        overlap.matches = same;
        overlap.least = overlap.most;
    }
    return overlap;
}

static bool is_unchanged(struct work *work, const struct item_list *items,
                         const struct item_list *shown)
{
    struct overlap overlap = {.matches = true};
    for (size_t i = 0; i < items->count && overlap.matches; i++)
        overlap = extend(work, overlap, item_at(items, i), shown, overlap.most);
    return overlap.matches && overlap.most == shown->count;
}

/* Tries an item, which would have become the `count` shown items from `first` on. */
typedef bool try_item(struct guess *guess, struct part item, const struct item_list *shown,
                      size_t first, size_t count);

/* Tries each item that could be the only one changed. Returns the first that is, or their count. */
static size_t find_change(struct guess *guess, const struct item_list *items,
                          const struct item_list *shown, try_item *try)
{
    struct work *work = guess->work;
    struct overlap *tails = work_allocate(work, items->count, sizeof *tails);
    struct overlap overlap = {.matches = true};
    for (size_t i = items->count; i-- > 0;) {
        tails[i] = overlap;
        overlap = extend(work, overlap, item_at(items, i), shown, shown->count - 1 - overlap.most);
    }

    overlap = (struct overlap){.matches = true};
    for (size_t i = 0; i < items->count && overlap.matches; i++) {
        const struct part item = item_at(items, i);
        const size_t known = word_min(overlap.most + tails[i].most, shown->count);
        if (tails[i].matches && overlap.least + tails[i].least <= shown->count &&
            !is_empty(work, item) && try(guess, item, shown, overlap.most, shown->count - known))
            return i;
        overlap = extend(work, overlap, item, shown, overlap.most);
    }
    return items->count;
}

static bool try_component(struct guess *guess, struct part component, const struct item_list *shown,
                          size_t first, size_t count)
{
    guess->component = component;
    guess->shown = part_slice(shown->parts, first, count);
    return component.rules->shape->guess(guess);
}

static bool try_part(struct guess *guess, struct part part, const struct item_list *parts,
                     size_t first, size_t count)
{
    const struct part shown = count > 0 ? item_at(parts, first) : part_slice(&part, 0, 0);
    if (count > 1)
        return guess_reject(guess, "no move adds a part");
    if (!rules_equal(guess->work, part.rules, shown.rules))
        return guess_reject(guess, "no move changes the game");
    const struct item_list heaps = {&part, part.count, true};
    const struct item_list shown_heaps = {&shown, shown.count, true};
    if (!part.rules->shape->independent)
        return try_component(guess, part, &shown_heaps, 0, shown.count);
    const size_t heap = find_change(guess, &heaps, &shown_heaps, try_component);
    guess->move.first = heap;
    return heap < part.count ||
           guess_reject(guess, "a move changes one heap, and leaves the others in place");
}

const char *solver_infer_move(struct work *work, const struct position *position,
                              const struct position *target, struct move *move)
{
    const struct item_list parts = {position->parts, position->count, false};
    const struct item_list shown = {target->parts, target->count, false};
    struct guess guess = {.work = work};
    if (position->play != target->play)
        return "either both positions are misere, or neither is";
    const size_t part = find_change(&guess, &parts, &shown, try_part);
    if (part < position->count) {
        *move = guess.move;
        move->part = part;
        return NULL;
    }
    if (is_unchanged(work, &parts, &shown))
        return "the move changes nothing";
    if (guess.reason)
        return guess.reason;
    return position->count > 1 ? "a move changes one part, and leaves the others in place"
                               : "the game is over";
}
