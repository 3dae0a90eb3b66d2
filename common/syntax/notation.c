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

static void write_place(struct work *work, const struct position *position, const struct turn *turn,
                        enum detail detail)
{
    if (position->count > 1) {
        reply_string(work, "part=");
        reply_number(work, number_of(turn->term + 1));
        reply_string(work, " ");
    }
    if (position->terms[turn->term].part.count > 1) {
        reply_string(work, "heap=");
        for (size_t i = 0; i < turn->move.count && begin_item(work, i, ",", detail); i++)
            reply_number(work, number_of(turn->first + turn->move.takes[i].heap + 1));
        reply_string(work, " ");
    }
}

void write_turn(struct work *work, const struct position *position, const struct turn *turn,
                enum detail detail)
{
    const struct move *move = &turn->move;
    write_place(work, position, turn, detail);
    reply_string(work, "take=");
    for (size_t i = 0; i < move->count && begin_item(work, i, ",", detail); i++)
        write_number(work, move->takes[i].amount, detail);
    if (move->splits) {
        reply_string(work, " split=");
        write_number(work, move->pieces[0], detail);
        reply_string(work, ",");
        write_number(work, move->pieces[1], detail);
    }
}

void write_heaps(struct work *work, const struct number *heaps, size_t count, enum detail detail)
{
    for (size_t i = 0; i < count && begin_item(work, i, " ", detail); i++)
        write_number(work, heaps[i], detail);
}

void write_term(struct work *work, const struct term *term, enum detail detail)
{
    const bool is_cut = detail == DETAIL_ABBREVIATED && term->name.length > SHOWN_NAME;
    reply_lower_case(work, is_cut ? (struct span){term->name.start, SHOWN_NAME} : term->name);
    reply_string(work, is_cut ? "... " : " ");
    write_heaps(work, term->part.heaps, term->part.count, detail);
    if (term->part.limited) {
        reply_string(work, "/");
        write_number(work, term->part.limit, detail);
    }
}

void write_position(struct work *work, const struct position *position, enum detail detail)
{
    if (position->play == PLAY_MISERE)
        reply_string(work, "misere ");
    for (size_t i = 0; i < position->count && begin_item(work, i, " + ", detail); i++)
        write_term(work, &position->terms[i], detail);
}
