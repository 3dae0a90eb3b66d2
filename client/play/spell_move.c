/* Fills in what a typed move leaves unsaid about its takes or its pieces. */
#include "client/play/move_input.h"

#include "client/util/words.h"

/*
 * A split with no take named. Pieces stay in their own heap where each heap is a game to itself,
 * and the take is what they leave over. Elsewhere they replace it.
 */
static void add_implied_take(struct text *takes, const struct board_part *part, struct span size,
                             struct span pieces)
{
    size_t whole;
    size_t kept;
    if (part->independent && words_to_count(size, &whole) && move_input_sum(pieces, &kept))
        text_append_word(takes, whole > kept ? whole - kept : 0);
    else
        syntax_add_member(takes, size);
}

/* One amount serves for every heap named, and "all" is the heap's size. */
void spell_takes(const struct move_input *input, const struct board_part *part, struct span heaps,
                 struct text *takes)
{
    struct span amounts = text_span(&input->take);
    struct span amount = span_of("");
    for (struct span heap; syntax_next_member(&heaps, &heap);) {
        const struct span whole = board_heap(part, heap);
        const struct span size = whole.length > 0 ? board_size(whole) : span_of("1");
        syntax_next_member(&amounts, &amount);
        if (amount.length == 0)
            add_implied_take(takes, part, size, text_span(&input->split));
        else
            syntax_add_member(takes, span_is(amount, "all") ? size : amount);
    }
    if (amounts.length > 0)
        syntax_add_member(takes, amounts);
}

/* Plain numbers are joined into starts, as they are in a position. False if some are left over. */
static bool add_pieces(struct text *pieces, struct span list, size_t start)
{
    size_t numbers = 0;
    for (struct span member; syntax_next_member(&list, &member);) {
        const bool plain = !span_holds(member, '/') && !span_is(member, "none");
        if (plain && numbers % start != 0)
            text_format(pieces, "/%.*s", SPAN(member));
        else
            syntax_add_member(pieces, member);
        numbers += plain;
    }
    return numbers % start == 0;
}

static bool list_pieces(const struct move_input *input, const struct board_part *part,
                        struct text *pieces)
{
    const struct span bare = move_input_names_take(input) ? span_of("") : text_span(&input->take);
    bool whole = add_pieces(pieces, text_span(&input->leave), part->start);
    whole &= add_pieces(pieces, text_span(&input->split), part->start);
    return add_pieces(pieces, bare, part->start) && whole;
}

/* What the take leaves of the heap's first number. False if there is not so much. */
static bool find_rest(const struct move_input *input, struct span heap, size_t *rest)
{
    const struct span amount = text_span(&input->take);
    size_t size;
    size_t take;
    return words_to_count(board_size(heap), &size) &&
           words_to_count(span_is(amount, "all") ? board_size(heap) : amount, &take) &&
           !__builtin_sub_overflow(size, take, rest);
}

void spell_leave(const struct move_input *input, const struct board_part *part, struct span heap,
                 struct text *leave)
{
    size_t rest;
    if (!move_input_names_take(input))
        list_pieces(input, part, leave);
    else if (input->leave.length + input->split.length == 0 && find_rest(input, heap, &rest))
        text_format(leave, "%zu%.*s", rest, SPAN(span_skip(heap, board_size(heap).length)));
}

/* Whether the piece is the typed one, or that with further numbers. */
static bool extends(struct span piece, struct span typed)
{
    return piece.length >= typed.length && memcmp(piece.start, typed.start, typed.length) == 0 &&
           (piece.length == typed.length || piece.start[typed.length] == '/');
}

static size_t count_extensions(struct span pieces, struct span typed)
{
    size_t count = 0;
    for (struct span piece; syntax_next_member(&pieces, &piece);)
        count += extends(piece, typed);
    return count;
}

static bool is_empty(struct span piece, const struct board_part *part)
{
    return span_is(piece, "none") || (part->start == 1 && span_is(board_size(piece), "0"));
}

static size_t count_full(struct span pieces, const struct board_part *part)
{
    size_t count = 0;
    for (struct span piece; syntax_next_member(&pieces, &piece);)
        count += !is_empty(piece, part);
    return count;
}

/* A player may give the pieces in any order, and leave out empty ones and default numbers. */
static bool are_alike(struct span typed, struct span leave, const struct board_part *part)
{
    for (struct span rest = typed, piece; syntax_next_member(&rest, &piece);)
        if (!is_empty(piece, part) &&
            count_extensions(typed, piece) != count_extensions(leave, piece))
            return false;
    return count_full(typed, part) == count_full(leave, part);
}

static bool adds_up_to(struct span leave, size_t rest)
{
    for (struct span piece; syntax_next_member(&leave, &piece);) {
        size_t size = 0;
        if (!span_is(piece, "none") && (!words_to_count(board_size(piece), &size) || size > rest))
            return false;
        rest -= size;
    }
    return rest == 0;
}

bool spell_fits(const struct move_input *input, const struct board_part *part, struct span heap,
                struct span leave)
{
    size_t rest;
    if (move_input_names_take(input) && !(find_rest(input, heap, &rest) && adds_up_to(leave, rest)))
        return false;
    struct text typed = {0};
    const bool fits = list_pieces(input, part, &typed) &&
                      (typed.length == 0 || are_alike(text_span(&typed), leave, part));
    text_free(&typed);
    return fits;
}
