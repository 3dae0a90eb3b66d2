/* The words of requests, positions and moves, for both programs. Spans point into the line. */
#pragma once

#include "base/text.h"
#include "syntax/words.h"

/* The value of the word key=value among the words, or an empty span. `key` has no `=`. */
struct span syntax_value(struct span words, const char *key);

/* Takes the next member off a list such as "1,2". False when there are no more. */
bool syntax_next_member(struct span *list, struct span *member);

/* The same for the fields of a state, such as 3/[1,2]/"a/b". */
bool syntax_next_field(struct span *state, struct span *field);

size_t syntax_count_members(struct span list);
void syntax_add_member(struct text *list, struct span member);
void syntax_add_field(struct text *state, struct span field);

/* Whether the word is a state of several fields. */
bool syntax_has_fields(struct span word);

/* Strips the brackets of a list or the quotes of a string. Returns the opening one, or else 0. */
char syntax_open_field(struct span *field);

/* The joint between the requests of a batch, or its replies; and the word for its game. */
#define BATCH_JOINT " ;; "
#define BATCH_GAME  "_"

/* Takes the next of those requests or replies off `rest`. */
struct span syntax_next_in_batch(struct span *rest);

/* An accent may be on a small or a capital letter, or be a character of its own. */
static inline bool syntax_is_misere(struct span word)
{
    return word.length > 0 && ascii_lower(word.start[0]) == 'm' &&
           (span_is(word, "misere") || span_is(word, "mis\u00e8re") ||
            span_is(word, "mis\u00c8re") || span_is(word, "mise\u0300re"));
}

/* What a word of a position is. Its place decides, so a game or a heap may be any text. */
enum word_kind {
    WORD_END,
    WORD_MISERE,
    WORD_GAME,
    WORD_HEAP,
    WORD_PLUS,
    WORD_TO, /* another position follows */
};

/* Walks a position: for (s = scanner_start(words); s.kind != WORD_END; scanner_advance(&s)) */
struct scanner {
    enum word_kind kind;
    struct span word;
    struct span rest; /* what follows the word */
};

struct scanner scanner_start(struct span position);
void scanner_restart(struct scanner *scanner, struct span position);
void scanner_advance(struct scanner *scanner);

/* Starts past any `misere`. */
struct scanner scanner_first_game(struct span position);

/* Whether the word in hand is a heap, and not the `none` of a part that has no heaps. */
static inline bool scanner_at_heap(const struct scanner *scanner)
{
    return scanner->kind == WORD_HEAP && !span_is(scanner->word, "none");
}

/* The word in hand, and all that follows it. */
static inline struct span scanner_unread(const struct scanner *scanner)
{
    return (struct span){scanner->word.start, scanner->word.length + scanner->rest.length};
}

/* The words of a move. What it leaves out is empty. */
struct move_words {
    struct span part;
    struct span heap; /* these four are lists */
    struct span take;
    struct span split;
    struct span leave;
    struct span before; /* these two are lists, from sizes=yes */
    struct span after;
    struct span to; /* the whole position */
};

/* The move in an item, such as "N heap=1 take=2 to nim 1 4 5" or "winning to fibonacci 76/18". */
struct move_words move_words_read(struct span item);

/* A move's part or heap, which it leaves out where there is only one. */
static inline struct span move_words_place(struct span place)
{
    return place.length > 0 ? place : span_of("1");
}

/* Whether the item held a move at all. */
static inline bool move_words_exist(const struct move_words *move)
{
    return move->take.length > 0 || move->leave.length > 0;
}
