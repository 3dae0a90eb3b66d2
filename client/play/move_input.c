/* Moves as a player types them: reads one, and writes one in ways that can be typed. */
#include "client/play/move_input.h"

#include <assert.h>

#include "client/util/words.h"
#include "protocol/verbs.h"

/* Adds a list's members up. False if one of them is too large to count. */
static bool add_up(struct span list, size_t *sum)
{
    *sum = 0;
    for (struct span member; syntax_next_member(&list, &member);) {
        size_t size;
        if (!words_to_count(member, &size) || __builtin_add_overflow(*sum, size, sum))
            return false;
    }
    return true;
}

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

enum {
    MOST_BARE = 10 /* a part, a heap, and the numbers of the widest heap */
};

struct move_reader {
    const struct board *board;
    struct span rest;
    enum role role;
    struct text lists[ROLE_BARE];
    struct text bare[MOST_BARE];
    size_t bare_count;
    bool eats; /* "eat" takes all, unless it says how much */
};

/* Whether a rule on the board has a field of this name. */
static bool is_name(const struct board *board, struct span word)
{
    for (size_t i = 0; i < board->count; i++)
        for (struct span names = board->parts[i].names, name; syntax_next_member(&names, &name);)
            if (board->parts[i].leaves && span_matches(name, word))
                return true;
    return false;
}

/* The length of the name, or else of the word of letters, that the text starts with; or 0. */
static size_t word_length(const struct board *board, struct span text)
{
    size_t letters = 0;
    while (letters < text.length && is_ascii_letter(text.start[letters]))
        letters++;
    size_t length = letters;
    while (length < text.length && is_name_byte(text.start[length]))
        length++;
    if (is_name(board, (struct span){text.start, length}))
        return length;
    return words_look_numeric(text) ? 0 : letters;
}

/*
 * A word, a mark, or else all up to the next mark, which the daemon reads as a number or a state.
 * People put brackets around a heap of several numbers, and those say nothing.
 */
static struct span next_token(const struct board *board, struct span *rest)
{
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
    struct span rest = reader->rest;
    return next_token(reader->board, &rest);
}

static struct span advance(struct move_reader *reader)
{
    return next_token(reader->board, &reader->rest);
}

/* Whether it can only be what a move leaves. */
static bool is_state(struct span token)
{
    return span_holds(token, '/') || span_is(token, "none") || words_start_with(token, '[') ||
           words_start_with(token, '"');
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

/* The list that the number belongs to, or NULL if there is no room. */
static struct text *list_for(struct move_reader *reader, struct span number)
{
    const struct span next = peek(reader);
    if (reader->role == ROLE_LEAVE || is_state(number))
        return &reader->lists[ROLE_LEAVE];
    if (span_is(next, "+"))
        return &reader->lists[ROLE_SPLIT];
    if (reader->role != ROLE_BARE)
        return &reader->lists[reader->role];
    if (role_of(next) == ROLE_SOURCE)
        return &reader->lists[ROLE_TAKE];
    return reader->bare_count < MOST_BARE ? &reader->bare[reader->bare_count++] : NULL;
}

static bool read_list(struct move_reader *reader, struct span first)
{
    struct text *list = list_for(reader, first);
    if (!list)
        return false;
    syntax_add_member(list, first);
    while (continues(*reader)) {
        advance(reader);
        syntax_add_member(list, advance(reader));
    }
    if (reader->role != ROLE_SPLIT && reader->role != ROLE_LEAVE)
        reader->role = ROLE_BARE;
    return true;
}

/* In "split 2 into 3 and 4" the first number names a heap; in "split 7 into 3 and 4", its size. */
static void read_into(struct move_reader *reader)
{
    struct text *pieces = &reader->lists[ROLE_SPLIT];
    struct text whole = *pieces;
    *pieces = (struct text){0};
    reader->role = ROLE_SPLIT;
    while (is_amount(peek(reader)))
        read_list(reader, advance(reader));
    size_t named;
    size_t total;
    if (add_up(text_span(&whole), &named) && add_up(text_span(pieces), &total) &&
        whole.length > 0 && named != total)
        syntax_add_member(&reader->lists[ROLE_SOURCE], text_span(&whole));
    text_free(&whole);
}

static bool read_word(struct move_reader *reader, struct span word)
{
    const enum role role = role_of(word);
    reader->eats |= span_is(word, "eat");
    if (role == ROLE_INTO) {
        read_into(reader);
    } else if (role == ROLE_BOTH) {
        syntax_add_member(&reader->lists[ROLE_HEAP], span_of("1,2"));
    } else if (role < ROLE_BARE) {
        reader->role = role;
    } else if (role == ROLE_UNKNOWN && reader->board->has_strings) {
        syntax_add_member(&reader->lists[ROLE_LEAVE], word); /* it is a string without quotes */
    }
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
    if (!is_amount(value)) {
        syntax_add_member(&reader->lists[ROLE_FIELD], word);
        return true;
    }
    syntax_add_member(&reader->lists[ROLE_LEAVE], word);
    text_format(&reader->lists[ROLE_LEAVE], "=%.*s", SPAN(value));
    reader->rest = ahead.rest;
    return true;
}

static enum move_input_status read_tokens(struct move_reader *reader, struct span *token)
{
    while ((*token = advance(reader)).length > 0) {
        if (read_name(reader, *token))
            continue;
        /* A move that is pasted from a reply ends with the position that it leads to. */
        if (span_is(*token, "to") && !is_amount(peek(reader)))
            break;
        if (is_amount(*token) && !read_list(reader, *token))
            return MOVE_INPUT_TOO_MANY_NUMBERS;
        if (!is_amount(*token) && !read_word(reader, *token))
            return MOVE_INPUT_UNKNOWN_WORD;
    }
    return MOVE_INPUT_READ;
}

/* Moves a list into a field that is still empty. */
static bool fill(struct text *field, struct text *list)
{
    if (field->length > 0 || list->length == 0)
        return false;
    *field = *list;
    *list = (struct text){0};
    return true;
}

/* The part that the move names, or would if its first bare number were the part. */
static const struct board_part *likely_part(const struct move_input *input,
                                            const struct board *board,
                                            const struct move_reader *reader)
{
    const bool needs_part = board->count > 1 && input->part.length == 0;
    return board_part(board, text_span(needs_part ? &reader->bare[0] : &input->part));
}

/* How many numbers it would still take to say which heap is meant. */
static size_t numbers_to_locate(const struct move_input *input, const struct board *board,
                                const struct board_part *part)
{
    const bool needs_part = board->count > 1 && input->part.length == 0;
    return (size_t)needs_part + (input->heap.length == 0 && part && part->count > 1);
}

/* The bare numbers past the first `locating` are what is left, and enough to make whole starts. */
static void gather_leave(struct move_input *input, struct move_reader *reader, size_t locating,
                         size_t start)
{
    size_t first = reader->bare_count;
    size_t numbers = 0;
    do
        numbers += syntax_count_members(text_span(&reader->bare[--first]));
    while (first > 0 && (first > locating || numbers % start != 0));
    for (size_t i = first; i < reader->bare_count; i++) {
        syntax_add_member(&input->leave, text_span(&reader->bare[i]));
        reader->bare[i].length = 0;
    }
}

static bool locate(struct move_input *input, const struct board *board, struct text *list)
{
    return list->length == 0 || (board->count > 1 && fill(&input->part, list)) ||
           fill(&input->heap, list);
}

/* Numbers without a word stand in the protocol's order. A split makes the take optional. */
static bool place_numbers(struct move_input *input, const struct board *board,
                          struct move_reader *reader)
{
    bool placed = locate(input, board, &reader->lists[ROLE_SOURCE]);
    const size_t count = reader->bare_count;
    const bool all_bare = input->heap.length + input->take.length + input->split.length == 0;
    const bool says_what = input->take.length + input->split.length + input->leave.length > 0;
    const struct board_part *part = likely_part(input, board, reader);
    const size_t locating = numbers_to_locate(input, board, part);
    if (count > 1 && !says_what && part && part->leaves)
        gather_leave(input, reader, locating, part->start);
    else if (count > 0 && (!says_what || (input->split.length > 0 && count > locating)))
        input->take_is_bare =
            fill(&input->take, &reader->bare[count - 1]) && !says_what && !reader->eats;
    for (size_t i = 0; i < count; i++)
        placed = placed && locate(input, board, &reader->bare[i]);
    input->may_be_takes = all_bare && part && part->pair &&
                          words_are_digits(text_span(&input->heap)) &&
                          syntax_count_members(text_span(&input->take)) == 1;
    return placed;
}

enum move_input_status move_input_read(struct move_input *input, const struct board *board,
                                       struct span line, struct span *culprit)
{
    line.length -= words_end_with(line, '.') && !board->has_strings;
    struct move_reader reader = {.board = board, .rest = line, .role = ROLE_BARE};
    enum move_input_status status = read_tokens(&reader, culprit);
    *input = (struct move_input){.part = reader.lists[ROLE_PART],
                                 .heap = reader.lists[ROLE_HEAP],
                                 .take = reader.lists[ROLE_TAKE],
                                 .split = reader.lists[ROLE_SPLIT],
                                 .leave = reader.lists[ROLE_LEAVE],
                                 .field = reader.lists[ROLE_FIELD]};
    if (status == MOVE_INPUT_READ && !place_numbers(input, board, &reader))
        status = MOVE_INPUT_TOO_MANY_NUMBERS;
    if (reader.eats && input->take.length == 0)
        syntax_add_member(&input->take, span_of("all"));
    text_free(&reader.lists[ROLE_SOURCE]);
    for (size_t i = 0; i < MOST_BARE; i++)
        text_free(&reader.bare[i]);
    return status;
}

void move_input_free(struct move_input *input)
{
    text_free(&input->part);
    text_free(&input->heap);
    text_free(&input->take);
    text_free(&input->split);
    text_free(&input->leave);
    text_free(&input->field);
}

static void append_joined(struct text *out, struct span list, const char *joint)
{
    for (struct span member; syntax_next_member(&list, &member);)
        text_format(out, "%.*s%s", SPAN(member), list.length > 0 ? joint : "");
}

static void append_takes(struct text *out, struct span noun, struct move_words words)
{
    text_append_string(out, "take ");
    for (struct span take = span_of(""), heap;
         syntax_next_member(&words.take, &take) || words.heap.length > 0;) {
        text_append(out, take);
        if (syntax_next_member(&words.heap, &heap))
            text_format(out, " from %.*s %.*s", SPAN(noun), SPAN(heap));
        if (words.take.length + words.heap.length > 0)
            text_append_string(out, " and ");
    }
}

static void append_leave(struct text *out, const struct board_part *part, struct move_words words)
{
    text_append_string(out, "leave ");
    for (struct span piece; syntax_next_member(&words.leave, &piece);) {
        board_append_state(out, part, span_is(piece, "none") ? span_of("nothing") : piece);
        text_append_string(out, words.leave.length > 0 ? " and " : "");
    }
    if (words.heap.length > 0)
        text_format(out, " in %.*s %.*s", SPAN(part->noun), SPAN(words.heap));
}

void move_input_english(struct text *out, const struct board *board, struct span move)
{
    const struct move_words words = move_words_read(move);
    const struct board_part *part = board_part(board, words.part);
    assert(part);
    const struct span noun = part->noun;
    const bool only_splits =
        words.split.length > 0 && (words.take.length == 0 || span_is(words.take, "0"));
    const bool names_heap = words.heap.length > 0;
    const char *place = words.leave.length > 0 ? "in" : "from";
    if (words.leave.length > 0)
        append_leave(out, part, words);
    else if (!only_splits)
        append_takes(out, noun, words);
    else if (names_heap)
        text_format(out, "split %.*s %.*s", SPAN(noun), SPAN(words.heap));
    else
        text_format(out, "split the %.*s", SPAN(noun));
    if (words.part.length > 0)
        text_format(out, " %s part %.*s", names_heap || only_splits ? "of" : place,
                    SPAN(words.part));
    if (words.split.length > 0) {
        text_append_string(out, only_splits ? " into " : " and split the rest into ");
        append_joined(out, words.split, " and ");
    }
}

void move_input_numbers(struct text *out, const struct board *board, struct span move)
{
    const struct move_words words = move_words_read(move);
    if (words.part.length > 0)
        text_format(out, "%.*s ", SPAN(words.part));
    if (words_are_digits(words.heap) && board_part(board, words.part)->pair)
        text_format(out, "pile %.*s: ", SPAN(words.heap));
    else if (words.heap.length > 0)
        text_format(out, "%.*s ", SPAN(words.heap));
    if (words.split.length + words.leave.length > 0)
        append_joined(out, words.split.length > 0 ? words.split : words.leave, "+");
    else
        text_append(out, words.take);
}
