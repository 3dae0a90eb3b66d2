/* Reads pieces such as 2/7, 2,7 and a=2,b=7, of which fields may be missing. */
#include "syntax/partial_moves.h"

#include "base/quote.h"
#include "number/numeral.h"
#include "syntax/sequences.h"

struct piece_reader {
    struct work *work;
    const struct rules *rules;
    struct partial_move *move;
    size_t capacity;
    struct item_buffer items;
    size_t grouped; /* fields that were read as members of their own, of a start that needs more */
};

static size_t field_named(struct work *work, const struct shape *shape, struct span name)
{
    for (size_t field = 0; field < shape->width; field++)
        if (span_matches(name, shape_field_name(shape, field)))
            return field;
    work_fail(work, ERROR_SYNTAX, "%s is none of the state's names, which are %s",
              quote(name).string, shape->names);
}

static void begin_piece(struct piece_reader *reader)
{
    struct partial_move *move = reader->move;
    move->pieces = work_grow(reader->work, move->pieces, &reader->capacity, move->piece_count + 1,
                             sizeof *move->pieces);
    move->pieces[move->piece_count++].given = 0;
}

/* Sets a field of the latest piece, or of a new one if that has it already. */
static void set_field(struct piece_reader *reader, size_t field, struct span word)
{
    struct work *work = reader->work;
    struct partial_move *move = reader->move;
    const struct shape *shape = reader->rules->shape;
    if (field == shape->width || word.length == 0)
        work_fail(work, ERROR_SYNTAX, "a heap of this game is %s", shape->names);
    if (shape->kinds[field] == FIELD_STRING && word.start[0] != '"')
        word = span_of(work_format(work, "\"%.*s\"", (int)word.length, word.start));
    if (move->piece_count == 0 || move->pieces[move->piece_count - 1].given >> field & 1)
        begin_piece(reader);
    struct partial_heap *piece = &move->pieces[move->piece_count - 1];
    piece->fields[field] = field_read(&reader->items, reader->rules, field, word);
    piece->given |= 1U << field;
}

/* Plain members are joined into starts, as they are in a position. */
static void read_member(struct piece_reader *reader, struct span member)
{
    const struct shape *shape = reader->rules->shape;
    struct span first;
    struct span rest;
    if (syntax_cut(member, '=', &first, &rest)) {
        set_field(reader, field_named(reader->work, shape, first), rest);
    } else if (syntax_cut(member, '/', &first, &rest)) {
        for (size_t field = 0; member.length > 0; field++) {
            syntax_cut(member, '/', &first, &member);
            set_field(reader, field, first);
        }
    } else if (reader->move->field != ANY_FIELD && reader->move->takes == TAKE_UNSAID) {
        set_field(reader, reader->move->field, member);
    } else if (!span_is(member, "none")) {
        set_field(reader, reader->grouped, member);
        reader->grouped = (reader->grouped + 1) % shape->start;
    }
}

static void read_pieces(struct piece_reader *reader, struct span list)
{
    struct work *work = reader->work;
    if (shape_starts_as_list(reader->rules->shape) && span_count_digits(list) > 0 &&
        reader->move->field == ANY_FIELD)
        list = span_of(work_format(work, "[%.*s]", (int)list.length, list.start));
    for (struct span member; syntax_next_member(&list, &member);)
        read_member(reader, member);
    if (reader->grouped > 0)
        work_fail(work, ERROR_SYNTAX, "a heap of this game is %s: give all of that, or say which",
                  reader->rules->shape->names);
}

struct partial_move partial_move_read(struct work *work, const struct rules *rules,
                                      const struct move_words *words, struct span field)
{
    struct partial_move move = {
        .field = field.length > 0 ? field_named(work, rules->shape, field) : ANY_FIELD,
        .names_pieces = words->leave.length + words->split.length > 0,
    };
    if (span_is(words->take, "all")) {
        move.takes = TAKE_ALL;
    } else if (words->take.length > 0) {
        move.takes = TAKE_AMOUNT;
        move.amount = numeral_read(work, words->take);
    }
    struct piece_reader reader = {work, rules, &move, .items.work = work};
    read_pieces(&reader, words->leave);
    read_pieces(&reader, words->split);
    return move;
}
