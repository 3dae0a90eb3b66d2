/* Nim: take any amount from one heap. */
#include "model/theory.h"
#include "number/reply.h"

enum {
    SHOWN_HEAPS = 8,
    SHOWN_BITS = 16,
};

static void moves(struct work *work UNUSED, const struct part *part, struct move_sink *sink)
{
    offer_takes_up_to(sink, 0, part->heaps[0]);
}

static const char *refuse(struct work *work UNUSED, const struct part *part UNUSED,
                          const struct move *move UNUSED)
{
    return NULL;
}

static bool value(struct work *work UNUSED, const struct part *part, struct number *value)
{
    *value = part->heaps[0];
    return true;
}

static const char *value_reason(struct work *work UNUSED, const struct part *part UNUSED)
{
    return NULL;
}

static void fill_histogram(struct work *work UNUSED, const struct rules *rules UNUSED,
                           struct number bound, struct histogram *histogram)
{
    histogram_add_flat(histogram, bound, number_of(1));
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    if (number_less(work, target, part->heaps[0]))
        offer_take(sink, 0, number_subtract(work, part->heaps[0], target));
    return true;
}

static void show_in_binary(struct work *work, const struct part *part)
{
    uint64_t all = 1;
    for (size_t i = 0; i < part->count; i++)
        all |= part->heaps[i].word;
    if (part->count < 2 || part->count > SHOWN_HEAPS || all >> SHOWN_BITS)
        return;
    reply_step(work, "in binary, where xor is addition without carries, the heaps are");
    for (size_t i = 0; i < part->count; i++) {
        reply_string(work, i ? ", " : " ");
        for (size_t bit = number_bits(work, number_of(all)); bit-- > 0;)
            reply_string(work, number_bit(work, part->heaps[i], bit) ? "1" : "0");
    }
}

static void explain(struct work *work, const struct part *part)
{
    reply_step(work, "a nim heap can become any smaller heap, so its value is its size");
    show_in_binary(work, part);
}

static const struct theory theory = {
    .value = value,
    .value_reason = value_reason,
    .histogram = fill_histogram,
    .moves_to = moves_to,
    .explain = explain,
    .next_loser = theory_next_as_nim,
};

static const char *as_rule(struct work *work UNUSED, const struct rules *rules UNUSED)
{
    return "rule(n -> n-k for k in 1..n)";
}

const struct game nim_game = {
    .name = "nim",
    .usage = "nim HEAP...",
    .summary = "take any amount from one heap",
    .move_help = "heap=2 take=3 takes 3 tokens from the second heap",
    .shape = &heaps_shape,
    .as_rule = as_rule,
    .moves = moves,
    .refuse = refuse,
    .theory = {&theory, &theory},
};
