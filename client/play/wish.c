/* A move as a player types it. */
#include "client/play/wish.h"

#include "client/play/list.h"
#include "client/util/words.h"

/* What a word says about the numbers after it. */
enum role {
    ROLE_PART,
    ROLE_HEAP,
    ROLE_TAKE,
    ROLE_SPLIT,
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
    [ROLE_SOURCE] = "from",
    [ROLE_BARE] = "",
    [ROLE_INTO] = "into",
    [ROLE_BOTH] = "both each",
    [ROLE_FILLER] = "= , : and of in the it other rest token tokens",
};

enum {
    MOST_BARE = 3
};

struct reading {
    struct span rest;
    enum role role;
    struct text lists[ROLE_BARE];
    struct text bare[MOST_BARE];
    size_t bare_count;
    bool eats; /* "eat" takes all, unless it says how much */
};

/* A mark, a run of letters, or else all up to the next mark, which the oracle reads as a number. */
static struct span next_token(struct span *rest)
{
    *rest = words_trim(*rest);
    const bool word =
        rest->length > 0 && is_ascii_letter(rest->start[0]) && !words_look_numeric(*rest);
    size_t length = 0;
    while (length < rest->length && (word ? is_ascii_letter(rest->start[length])
                                          : !is_one_of(rest->start[length], " \t=,+:")))
        length++;
    const struct span token = {rest->start, length == 0 && rest->length > 0 ? 1 : length};
    *rest = span_skip(*rest, token.length);
    return token;
}

static struct span peek(struct span rest)
{
    return next_token(&rest);
}

static bool is_amount(struct span token)
{
    return words_look_numeric(token) || span_is(token, "all");
}

static enum role role_of(struct span token)
{
    enum role role = 0;
    for (; role < ROLE_UNKNOWN; role++)
        for (struct span rest = span_of(role_words[role]); rest.length > 0;)
            if (span_matches(token, span_next_word(&rest)))
                return role;
    return role;
}

/* Whether the list goes on. In "3 from 1 and 4 from 2", the 4 starts a new one. */
static bool continues(struct span rest)
{
    const struct span joint = next_token(&rest);
    return (span_is(joint, ",") || span_is(joint, "and") || span_is(joint, "+")) &&
           is_amount(next_token(&rest)) && role_of(peek(rest)) != ROLE_SOURCE;
}

/* The list that the number belongs to, or NULL if there is no room. */
static struct text *list_for(struct reading *reading)
{
    const struct span next = peek(reading->rest);
    if (span_is(next, "+"))
        return &reading->lists[ROLE_SPLIT];
    if (reading->role != ROLE_BARE)
        return &reading->lists[reading->role];
    if (role_of(next) == ROLE_SOURCE)
        return &reading->lists[ROLE_TAKE];
    return reading->bare_count < MOST_BARE ? &reading->bare[reading->bare_count++] : NULL;
}

static bool read_list(struct reading *reading, struct span first)
{
    struct text *list = list_for(reading);
    if (!list)
        return false;
    list_add(list, first);
    while (continues(reading->rest)) {
        next_token(&reading->rest);
        list_add(list, next_token(&reading->rest));
    }
    if (reading->role != ROLE_SPLIT)
        reading->role = ROLE_BARE;
    return true;
}

/* In "split 2 into 3 and 4" the first number names a heap; in "split 7 into 3 and 4", its size. */
static void read_into(struct reading *reading)
{
    struct text *pieces = &reading->lists[ROLE_SPLIT];
    struct text subject = *pieces;
    *pieces = (struct text){0};
    reading->role = ROLE_SPLIT;
    while (is_amount(peek(reading->rest)))
        read_list(reading, next_token(&reading->rest));
    size_t named;
    size_t total;
    if (list_sum(text_span(&subject), &named) && list_sum(text_span(pieces), &total) &&
        subject.length > 0 && named != total)
        list_add(&reading->lists[ROLE_SOURCE], text_span(&subject));
    text_free(&subject);
}

static bool read_word(struct reading *reading, struct span word)
{
    const enum role role = role_of(word);
    reading->eats |= span_is(word, "eat");
    if (role == ROLE_INTO) {
        read_into(reading);
    } else if (role == ROLE_BOTH) {
        list_add(&reading->lists[ROLE_HEAP], span_of("1,2"));
    } else if (role < ROLE_BARE) {
        reading->role = role;
    }
    return role != ROLE_UNKNOWN;
}

static enum wish_status read_tokens(struct reading *reading, struct span *token)
{
    while ((*token = next_token(&reading->rest)).length > 0) {
        /* A move that is pasted from a reply ends with the position that it leads to. */
        if (span_is(*token, "to") && !is_amount(peek(reading->rest)))
            break;
        if (is_amount(*token) && !read_list(reading, *token))
            return WISH_TOO_MANY_NUMBERS;
        if (!is_amount(*token) && !read_word(reading, *token))
            return WISH_UNKNOWN_WORD;
    }
    return WISH_READ;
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

/* How many numbers it would still take to say which heap is meant. */
static size_t numbers_to_locate(const struct wish *wish, const struct board *board,
                                struct span first)
{
    const bool needs_part = board->count > 1 && wish->part.length == 0;
    const struct board_part *part = board_part(board, needs_part ? first : text_span(&wish->part));
    return (size_t)needs_part + (wish->heap.length == 0 && part && part->count > 1);
}

static bool locate(struct wish *wish, const struct board *board, struct text *list)
{
    return list->length == 0 || (board->count > 1 && fill(&wish->part, list)) ||
           fill(&wish->heap, list);
}

/* In a game of two piles, "3 3" names no pile, so it can only be a take from each. */
static void reread_as_takes(struct wish *wish, const struct board *board)
{
    const struct board_part *part = board_part(board, text_span(&wish->part));
    size_t pile = 0;
    if (!part || part->game->shape != SHAPE_PAIR || list_length(text_span(&wish->take)) != 1 ||
        !words_to_count(text_span(&wish->heap), &pile) || pile == 1 || pile == 2)
        return;
    list_add(&wish->heap, text_span(&wish->take));
    text_free(&wish->take);
    wish->comma_added = fill(&wish->take, &wish->heap);
}

/* Numbers without a word stand in the protocol's order. A split makes the take optional. */
static bool place_numbers(struct wish *wish, const struct board *board, struct reading *reading)
{
    bool placed = locate(wish, board, &reading->lists[ROLE_SOURCE]);
    const size_t count = reading->bare_count;
    const bool all_bare = wish->heap.length + wish->take.length + wish->split.length == 0;
    if (count > 0 && (wish->split.length == 0 ||
                      count > numbers_to_locate(wish, board, text_span(&reading->bare[0]))))
        fill(&wish->take, &reading->bare[count - 1]);
    for (size_t i = 0; i < count; i++)
        placed = placed && locate(wish, board, &reading->bare[i]);
    if (placed && all_bare)
        reread_as_takes(wish, board);
    return placed;
}

enum wish_status wish_read(struct wish *wish, const struct board *board, struct span line,
                           struct span *culprit)
{
    line.length -= words_end_with(line, '.');
    struct reading reading = {.rest = line, .role = ROLE_BARE};
    enum wish_status status = read_tokens(&reading, culprit);
    *wish = (struct wish){.part = reading.lists[ROLE_PART],
                          .heap = reading.lists[ROLE_HEAP],
                          .take = reading.lists[ROLE_TAKE],
                          .split = reading.lists[ROLE_SPLIT]};
    if (status == WISH_READ && !place_numbers(wish, board, &reading))
        status = WISH_TOO_MANY_NUMBERS;
    if (reading.eats && wish->take.length == 0)
        list_add(&wish->take, span_of("all"));
    text_free(&reading.lists[ROLE_SOURCE]);
    for (size_t i = 0; i < MOST_BARE; i++)
        text_free(&reading.bare[i]);
    return status;
}

void wish_free(struct wish *wish)
{
    text_free(&wish->part);
    text_free(&wish->heap);
    text_free(&wish->take);
    text_free(&wish->split);
}
