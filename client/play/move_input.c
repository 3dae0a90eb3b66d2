/*
 * Reads a move as a player types it. A word such as "take" or "heap" gives a *role* to the numbers
 * after it. Numbers without such a word are *bare*. They are placed at the end, in the protocol's
 * order: the part, the heap, and then what is taken or left.
 */
#include "client/play/play.h"

/* What a word says about the numbers after it. */
enum role {
    ROLE_PART,
    ROLE_HEAP,
    ROLE_TAKE,
    ROLE_SPLIT,
    ROLE_LEAVE,
    ROLE_FIELD,
    ROLE_SOURCE, /* a part in a sum, and otherwise a heap */
    ROLE_BARE,   /* no word says: their order decides */
    ROLE_INTO,
    ROLE_BOTH,
    ROLE_FILLER,
    ROLE_UNKNOWN,
};

static const char *const role_words[] = {
    [ROLE_PART] = "part game",
    [ROLE_HEAP] = "heap heaps pile piles step row",
    [ROLE_TAKE] = "take remove eat move",
    [ROLE_SPLIT] = "split",
    [ROLE_LEAVE] = "leave leaving to",
    [ROLE_FIELD] = "",
    [ROLE_SOURCE] = "from",
    [ROLE_BARE] = "",
    [ROLE_INTO] = "into",
    [ROLE_BOTH] = "both each",
    [ROLE_FILLER] = "= , : and of in the it other rest token tokens go",
};

#define MOST_BARE 10 /* a part, a heap, and the numbers of the widest heap */

struct move_reader {
    const struct board *board;
    struct span rest;
    enum role role;
    struct text *lists[ROLE_BARE];
    struct text *bare[MOST_BARE + 1]; /* the last one takes those that are too many */
    size_t bare_count;
    bool eats; /* "eat" takes all, unless it says how much */
};

/* Whether a rule on the board has a field of this name. */
static bool is_name(const struct board *board, struct span word)
{
    for (size_t i = 0; i < board->count; i++)
        for (struct span names = board->parts[i].form.names, name;
             syntax_next_member(&names, &name);)
            if (board->parts[i].form.is_rule && span_matches(name, word))
                return true;
    return false;
}

/* The length of the name, or else of the word of letters, that the text starts with; or 0. */
static size_t word_length(const struct board *board, struct span text)
{
    const struct span name = words_take_name(&(struct span){text.start, text.length});
    size_t letters = 0;
    while (letters < name.length && is_ascii_letter(name.start[letters]))
        letters++;
    if (is_name(board, name))
        return name.length;
    return words_look_numeric(text) ? 0 : letters;
}

/*
 * A word, a mark, or else all up to the next mark, which the daemon reads as a number or a state.
 * People put brackets around a heap of several numbers, and those say nothing.
 */
static struct span advance(struct move_reader *reader)
{
    const struct board *board = reader->board;
    struct span *rest = &reader->rest;
    const char *spaces = board->has_sequences ? " \t()" : " \t()[]";
    while (rest->length > 0 && is_one_of(rest->start[0], spaces))
        *rest = span_skip(*rest, 1);
    struct span after = *rest;
    struct span token = board->has_sequences ? syntax_next_word(&after) : span_next_word(&after);
    const size_t letters = word_length(board, token);
    const bool may_be_string = board->has_strings && !span_holds(token, '"') &&
                               !span_holds(token, '=') && !span_holds(token, ',');
    if (letters > 0 && !may_be_string) {
        token.length = letters;
    } else if (!may_be_string) {
        for (const char *mark = "=,+:()[]"; *mark && !(*mark == '[' && board->has_sequences);
             mark++)
            syntax_cut(token, *mark, &token, &after);
        token.length += token.length == 0 && rest->length > 0;
    }
    *rest = span_skip(*rest, token.length);
    return span_is(token, "nothing") ? span_of("none") : token;
}

static struct span peek(const struct move_reader *reader)
{
    return advance(&(struct move_reader){reader->board, .rest = reader->rest});
}

/* Whether it can only be what a move leaves. */
static bool is_state(struct span token)
{
    return syntax_has_fields(token) || span_is(token, "none") ||
           (token.length > 0 && is_one_of(token.start[0], "[\""));
}

static bool is_amount(struct span token)
{
    return words_look_numeric(token) || span_is(token, "all") || is_state(token);
}

static enum role role_of(struct span token)
{
    enum role role = 0;
    while (role < ROLE_UNKNOWN && !words_include(role_words[role], token))
        role++;
    return role;
}

/* Whether the list goes on. In "3 from 1 and 4 from 2", the 4 starts a new one. */
static bool continues(struct move_reader ahead)
{
    const struct span joint = advance(&ahead);
    return words_include(", and +", joint) && is_amount(advance(&ahead)) &&
           role_of(peek(&ahead)) != ROLE_SOURCE;
}

/* The list that the number belongs to. */
static struct text *list_for(struct move_reader *reader, struct span number)
{
    const struct span next = peek(reader);
    if (reader->role == ROLE_LEAVE || is_state(number))
        return reader->lists[ROLE_LEAVE];
    if (span_is(next, "+"))
        return reader->lists[ROLE_SPLIT];
    if (reader->role != ROLE_BARE || role_of(next) == ROLE_SOURCE)
        return reader->lists[reader->role == ROLE_BARE ? ROLE_TAKE : reader->role];
    if (reader->bare_count <= MOST_BARE)
        reader->bare[reader->bare_count++] = pool_text();
    return reader->bare[reader->bare_count - 1];
}

static void read_list(struct move_reader *reader, struct span first)
{
    struct text *list = list_for(reader, first);
    syntax_add_member(list, first);
    while (continues(*reader)) {
        advance(reader);
        syntax_add_member(list, advance(reader));
    }
    if (reader->role != ROLE_SPLIT && reader->role != ROLE_LEAVE)
        reader->role = ROLE_BARE;
}

/* In "split 2 into 3 and 4" the first number names a heap; in "split 7 into 3 and 4", its size. */
static void read_into(struct move_reader *reader)
{
    const struct span whole = text_span(reader->lists[ROLE_SPLIT]);
    reader->lists[ROLE_SPLIT] = pool_text();
    reader->role = ROLE_SPLIT;
    while (is_amount(peek(reader)))
        read_list(reader, advance(reader));
    size_t total = 0;
    bool are_counts = words_count_or_max(whole) < SIZE_MAX;
    for (struct span pieces = text_span(reader->lists[ROLE_SPLIT]), piece;
         syntax_next_member(&pieces, &piece);) {
        are_counts &= words_count_or_max(piece) < SIZE_MAX;
        total += words_count_or_max(piece);
    }
    if (are_counts && total != words_count_or_max(whole))
        syntax_add_member(reader->lists[ROLE_SOURCE], whole);
}

/* Returns false if the word has no meaning. */
static bool read_word(struct move_reader *reader, struct span word)
{
    const enum role role = role_of(word);
    reader->eats |= span_is(word, "eat");
    if (role == ROLE_INTO)
        read_into(reader);
    else if (role == ROLE_BOTH)
        syntax_add_member(reader->lists[ROLE_HEAP], span_of("1,2"));
    else if (role < ROLE_BARE)
        reader->role = role;
    else if (role == ROLE_UNKNOWN) /* it may be a string without quotes */
        syntax_add_member(reader->lists[ROLE_LEAVE], word);
    return role != ROLE_UNKNOWN || reader->board->has_strings;
}

/*
 * Reads "a=3" and "a 3", or the a of "take 3 from a". False if the word is no name here: a state's
 * name may be a word such as heap or row, which keeps its usual meaning where it can have it.
 */
static bool read_name(struct move_reader *reader, struct span word)
{
    struct move_reader ahead = *reader;
    struct span value = advance(&ahead);
    const bool assigns = span_is(value, "=");
    if (assigns)
        value = advance(&ahead);
    const bool is_free =
        role_of(word) >= ROLE_FILLER ||
        (assigns ? reader->role == ROLE_LEAVE || !verb_find_option(&infer_verb, word)
                 : reader->role == ROLE_SOURCE && !is_amount(value));
    if (!is_name(reader->board, word) || !is_free)
        return false;
    syntax_add_member(reader->lists[is_amount(value) ? ROLE_LEAVE : ROLE_FIELD], word);
    if (is_amount(value)) {
        text_format(reader->lists[ROLE_LEAVE], "=%.*s", SPAN(value));
        reader->rest = ahead.rest;
    }
    return true;
}

/* Returns the first word that has no meaning, or an empty span. */
static struct span read_tokens(struct move_reader *reader)
{
    for (struct span token; (token = advance(reader)).length > 0;) {
        if (read_name(reader, token))
            continue;
        /* A move that is pasted from a reply ends with the position that it leads to. */
        if (span_is(token, "to") && !is_amount(peek(reader)))
            break;
        if (is_amount(token))
            read_list(reader, token);
        else if (!read_word(reader, token))
            return token;
    }
    return span_of("");
}

/* Takes the list as the part, or else as the heap, whichever is still wanted. */
static void locate(struct move_input *input, const struct board *board, struct span list)
{
    if (board->count > 1 && input->part.length == 0)
        input->part = list;
    else if (input->heap.length == 0)
        input->heap = list;
    else
        input->has_too_many |= list.length > 0;
}

/*
 * The bare numbers past the first `locating` are what is left, and so are enough others to make
 * whole starts. Returns how many bare numbers remain.
 */
static size_t gather_leave(struct move_input *input, const struct move_reader *reader,
                           size_t locating, size_t start)
{
    size_t first = reader->bare_count;
    size_t numbers = 0;
    do
        numbers += syntax_count_members(text_span(reader->bare[--first]));
    while (first > 0 && (first > locating || numbers % start != 0));
    for (size_t i = first; i < reader->bare_count; i++)
        syntax_add_member(reader->lists[ROLE_LEAVE], text_span(reader->bare[i]));
    input->leave = text_span(reader->lists[ROLE_LEAVE]);
    return first;
}

/* A split makes the take optional, so beside one a bare number is a take only if it is spare. */
static void place_bare_numbers(struct move_input *input, const struct move_reader *reader)
{
    const struct board *board = reader->board;
    size_t count = reader->bare_count;
    const bool all_bare = input->heap.length + input->take.length + input->split.length == 0;
    const bool says_what = input->take.length + input->split.length + input->leave.length > 0;
    const bool needs_part = board->count > 1 && input->part.length == 0;
    const struct board_part *part =
        board_part(board, needs_part && count > 0 ? text_span(reader->bare[0]) : input->part);
    /* It would take so many numbers to say which heap is meant. */
    const size_t locating =
        (size_t)needs_part + (input->heap.length == 0 && part && part->count > 1);
    if (count > 1 && !says_what && part && part->form.is_rule) {
        count = gather_leave(input, reader, locating, part->form.start);
    } else if (count > 0 && input->take.length == 0 &&
               (!says_what || (input->split.length > 0 && count > locating))) {
        input->take = text_span(reader->bare[--count]);
        input->take_is_bare = !says_what && !reader->eats;
    }
    for (size_t i = 0; i < count; i++)
        locate(input, board, text_span(reader->bare[i]));
    input->may_be_takes = all_bare && part && part->form.is_pair && words_are_digits(input->heap) &&
                          syntax_count_members(input->take) == 1;
}

struct move_input move_input_read(const struct board *board, struct span line)
{
    line.length -= words_end_with(line, '.') && !board->has_strings;
    struct move_reader reader = {board, line, .role = ROLE_BARE};
    for (enum role role = 0; role < ROLE_BARE; role++)
        reader.lists[role] = pool_text();
    const struct span unknown = read_tokens(&reader);
    struct move_input input = {.part = text_span(reader.lists[ROLE_PART]),
                               .heap = text_span(reader.lists[ROLE_HEAP]),
                               .take = text_span(reader.lists[ROLE_TAKE]),
                               .split = text_span(reader.lists[ROLE_SPLIT]),
                               .leave = text_span(reader.lists[ROLE_LEAVE]),
                               .field = text_span(reader.lists[ROLE_FIELD]),
                               .has_too_many = reader.bare_count > MOST_BARE,
                               .unknown = unknown};
    locate(&input, board, text_span(reader.lists[ROLE_SOURCE]));
    place_bare_numbers(&input, &reader);
    if (reader.eats && input.take.length == 0)
        input.take = span_of("all");
    return input;
}
