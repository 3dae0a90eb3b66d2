/* The notation of positions and moves. */
#include "syntax/notation.h"

#include "model/fields.h"
#include "number/reply.h"
#include "syntax/sequences.h"

enum {
    SHOWN_ITEMS = 12,
    SHOWN_NAME = 40,
};

static void write_number(struct work *work, struct number n, enum detail detail)
{
    if (detail == DETAIL_WHOLE)
        reply_number(work, n);
    else
        reply_string(work, number_brief(work, n));
}

/* Writes what comes before an item of a list, and says whether the item is to be written. */
static bool begin_item(struct work *work, size_t index, const char *separator, enum detail detail)
{
    if (index > 0)
        reply_string(work, separator);
    if (detail == DETAIL_WHOLE || index < SHOWN_ITEMS)
        return true;
    reply_string(work, "...");
    return false;
}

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
        for (size_t i = 0; i < move->take_count && begin_item(work, i, ",", detail); i++)
            reply_number(work, number_of(move->first + move->takes[i].heap + 1));
        reply_string(work, " ");
    }
}

/* Writes the fields from `first` on. */
static void write_heap(struct work *work, const struct part *part, const struct number *heap,
                       size_t first)
{
    for (size_t i = 0; i < part->width; i++) {
        if (i > 0)
            reply_string(work, "/");
        if (shape_interns(part->rules->shape, first + i))
            sequence_write(work, part->rules, first + i, heap[i]);
        else
            reply_number(work, heap[i]);
    }
}

/* In a part that is narrower than its rule's states, each heap is one field of a start. */
static void write_heaps(struct work *work, const struct part *part, const struct number *heaps,
                        size_t count, const char *separator, enum detail detail)
{
    const struct shape *shape = part->rules->shape;
    const bool are_fields = shape->intern && part->width < shape->width;
    if (count == 0)
        reply_string(work, "none");
    for (size_t i = 0; i < count && begin_item(work, i, separator, detail); i++) {
        const struct number *heap = heaps + i * part->width;
        if (detail == DETAIL_WHOLE)
            write_heap(work, part, heap, are_fields ? i % shape->start : 0);
        else
            reply_string(work, heap_brief(work, part->rules, heap, part->width));
    }
}

static void write_pieces(struct work *work, const struct part *part, const struct move *move,
                         enum detail detail)
{
    write_heaps(work, part, move->pieces, move->piece_count, ",", detail);
}

void notation_write_move(struct work *work, const struct position *position,
                         const struct move *move, enum detail detail)
{
    write_place(work, position, move, detail);
    reply_string(work, move->take_count ? "take=" : "leave=");
    for (size_t i = 0; i < move->take_count && begin_item(work, i, ",", detail); i++)
        write_number(work, move->takes[i].amount, detail);
    if (move->take_count > 0 && move->piece_count > 0)
        reply_string(work, " split=");
    if (move_replaces(move))
        write_pieces(work, &position->parts[move->part], move, detail);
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
            write_pieces(work, heaps, move, DETAIL_WHOLE);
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

void notation_write_heaps(struct work *work, const struct part *part, enum detail detail)
{
    write_heaps(work, part, part->heaps, part->count, " ", detail);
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
    notation_write_heaps(work, part, detail);
}

void notation_write_position(struct work *work, const struct position *position, enum detail detail)
{
    if (position->play == PLAY_MISERE)
        reply_string(work, "misere ");
    for (size_t i = 0; i < position->count && begin_item(work, i, " + ", detail); i++)
        notation_write_part(work, &position->parts[i], detail);
}
