/* The notation of positions and moves. */
#include "syntax/notation.h"

#include "model/fields.h"

enum {
    SHOWN_NAME = 40,
};

static void write_place(struct work *work, const struct position *position, const struct move *move,
                        enum detail detail)
{
    if (position->count > 1) {
        reply_string(work, "part=");
        reply_number(work, number_of(move->part + 1));
        reply_string(work, " ");
    }
    if (position->parts[move->part].count > 1) {
        reply_string(work, "heap=");
        if (move->take_count == 0)
            reply_number(work, number_of(move->first + 1));
        for (size_t i = 0; i < move->take_count && reply_begin_member(work, i, ",", detail); i++)
            reply_number(work, number_of(move->first + move->takes[i].heap + 1));
        reply_string(work, " ");
    }
}

static void write_heaps(struct work *work, const struct part *part, const struct number *heaps,
                        size_t count, const char *separator, enum detail detail)
{
    if (count == 0)
        reply_string(work, "none");
    for (size_t i = 0; i < count && reply_begin_member(work, i, separator, detail); i++)
        heap_write(work, part->rules, heaps + i * part->width, part->width, detail);
}

void notation_write_move(struct work *work, const struct position *position,
                         const struct move *move, enum detail detail)
{
    write_place(work, position, move, detail);
    reply_string(work, move->take_count ? "take=" : "leave=");
    for (size_t i = 0; i < move->take_count && reply_begin_member(work, i, ",", detail); i++)
        reply_detailed(work, move->takes[i].amount, detail);
    if (move->take_count > 0 && move->piece_count > 0)
        reply_string(work, " split=");
    if (move_replaces(move))
        write_heaps(work, &position->parts[move->part], move->pieces, move->piece_count, ",",
                    detail);
}

static void write_sizes_of_leave(struct work *work, const struct part *heap,
                                 const struct move *move, enum sizes sizes)
{
    const size_t field = move_lowered_field(work, heap, move);
    struct number take;
    reply_string(work, move_drop(work, heap, move, field, &take) ? " take=" : " take=-");
    reply_number(work, take);
    if (sizes == SIZES_TAKE)
        return;
    reply_string(work, " before=");
    reply_number(work, heap_size(work, heap->rules, heap->heaps, field));
    reply_string(work, move->piece_count > 0 ? "" : " after=0");
    for (size_t i = 0; i < move->piece_count; i++) {
        reply_string(work, i > 0 ? "," : " after=");
        reply_number(work, heap_size(work, heap->rules, move->pieces + i * heap->width, field));
    }
}

/* A heap that is left as two gives both. One that is emptied is 0, whatever else was split. */
static void write_sizes_of_takes(struct work *work, const struct part *heaps,
                                 const struct move *move)
{
    for (size_t i = 0; i < move->take_count; i++) {
        reply_string(work, i > 0 ? "," : " before=");
        reply_number(work, heaps->heaps[move->takes[i].heap * heaps->width]);
    }
    for (size_t i = 0; i < move->take_count; i++) {
        const struct number before = heaps->heaps[move->takes[i].heap * heaps->width];
        const struct number after = number_subtract(work, before, move->takes[i].amount);
        reply_string(work, i > 0 ? "," : " after=");
        if (move->piece_count > 0 && !number_is(after, 0))
            write_heaps(work, heaps, move->pieces, move->piece_count, ",", DETAIL_WHOLE);
        else
            reply_number(work, after);
    }
}

void notation_write_sizes(struct work *work, const struct position *position,
                          const struct move *move, enum sizes sizes)
{
    const struct part *part = &position->parts[move->part];
    const struct part heaps = part_slice(part, move->first, part->count - move->first);
    if (move->take_count == 0)
        write_sizes_of_leave(work, &heaps, move, sizes);
    else if (sizes == SIZES_ALL)
        write_sizes_of_takes(work, &heaps, move);
}

void notation_write_start(struct work *work, const struct rules *rules,
                          const struct number *numbers, size_t count)
{
    for (size_t i = 0; i < count && reply_begin_member(work, i, " ", DETAIL_WHOLE); i++)
        field_write(work, rules, i % rules->shape->start, numbers[i], DETAIL_WHOLE);
}

void notation_write_part(struct work *work, const struct part *part, enum detail detail)
{
    const struct span name = part->rules->name;
    const bool is_cut = detail == DETAIL_ABBREVIATED && name.length > SHOWN_NAME;
    const struct span shown = {name.start, is_cut ? SHOWN_NAME : name.length};
    if (span_is_rule(name))
        reply_span(work, shown); /* it is in its normal form, and a string's case matters */
    else
        reply_lower_case(work, shown);
    reply_string(work, is_cut ? "... " : " ");
    write_heaps(work, part, part->heaps, part->count, " ", detail);
}

void notation_write_position(struct work *work, const struct position *position, enum detail detail)
{
    if (position->play == PLAY_MISERE)
        reply_string(work, "misere ");
    for (size_t i = 0; i < position->count && reply_begin_member(work, i, " + ", detail); i++)
        notation_write_part(work, &position->parts[i], detail);
}
