/* The notation of positions and moves. */
#include "syntax/notation.h"

#include "number/reply.h"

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

static void write_heaps(struct work *work, const struct number *numbers, size_t count, size_t width,
                        const char *separator, enum detail detail)
{
    if (count == 0)
        reply_string(work, "none");
    for (size_t heap = 0; heap < count && begin_item(work, heap, separator, detail); heap++)
        for (size_t i = 0; i < width && begin_item(work, i, "/", detail); i++)
            write_number(work, *numbers++, detail);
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
        write_heaps(work, move->pieces, move->piece_count, position->parts[move->part].width, ",",
                    detail);
}

void notation_write_heaps(struct work *work, const struct part *part, enum detail detail)
{
    write_heaps(work, part->heaps, part->count, part->width, " ", detail);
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
