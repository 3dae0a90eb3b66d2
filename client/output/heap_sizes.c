/* Finds the sizes in the request. The core works out shorthands and long numbers. */
#include "client/output/heap_sizes.h"

#include <inttypes.h>
#include <stdlib.h>

#include "client/link/link.h"
#include "client/request/query.h"
#include "client/util/words.h"
#include "number/decimal.h"

/* The request has been answered, so its numbers are within the daemon's limits. */
static const struct limits unlimited = {.digits = UINT32_MAX,
                                        .heaps = 1,
                                        .line_mib = UINT32_MAX,
                                        .reply_mib = UINT32_MAX,
                                        .memory_mib = UINT32_MAX,
                                        .request_seconds = UINT32_MAX};

/* How many plain numbers make a heap. A site's name may stand for a rule. */
static size_t numbers_in_heap(struct span game, struct span games)
{
    if (!span_is_rule(game))
        game = reply_item_value(query_find_game(games, game), "summary");
    return span_is_rule(game) ? syntax_rule_start(game) : 1;
}

static void find_heaps(struct heap_sizes *sizes)
{
    const struct scanner first = scanner_start(query_read(sizes->request).operands);
    size_t words = 1;
    for (struct scanner scanner = first; scanner.kind != WORD_END; scanner_advance(&scanner))
        words++;
    sizes->heaps = allocate(words, sizeof *sizes->heaps);
    sizes->first_heaps = allocate(words, sizeof *sizes->first_heaps);
    size_t group = 1;
    size_t lacking = 0;
    for (struct scanner scanner = first; scanner.kind != WORD_END; scanner_advance(&scanner)) {
        struct span others;
        if (scanner.kind == WORD_GAME) {
            sizes->first_heaps[sizes->part_count++] = sizes->heap_count;
            group = numbers_in_heap(scanner.word, sizes->games);
        } else if (scanner.kind == WORD_HEAP && lacking > 0) {
            lacking--;
        } else if (scanner.kind == WORD_HEAP &&
                   !span_cut(scanner.word, '/', &sizes->heaps[sizes->heap_count++], &others)) {
            lacking = group - 1;
        }
    }
}

void heap_sizes_free(struct heap_sizes *sizes)
{
    text_free(&sizes->reply);
    free(sizes->heaps);
    free(sizes->first_heaps);
}

/* From 0. */
static size_t index_of(struct span place)
{
    size_t index = 0;
    words_to_count(move_words_place(place), &index);
    return index - 1;
}

static struct span heap_at(struct heap_sizes *sizes, size_t part, size_t heap)
{
    if (!sizes->heaps)
        find_heaps(sizes);
    if (part >= sizes->part_count || heap >= sizes->heap_count - sizes->first_heaps[part])
        return span_of("");
    return sizes->heaps[sizes->first_heaps[part] + heap];
}

/* In nim a heap's value is its size, and a take just subtracts. */
static struct span ask_core(struct heap_sizes *sizes, struct span heap, struct span take)
{
    const bool takes = !span_is(take, "0");
    struct text request = {0};
    if (takes)
        text_format(&request, "check take=%.*s nim %.*s", SPAN(take), SPAN(heap));
    else
        text_format(&request, "value nim %.*s", SPAN(heap));
    const struct reply reply = link_ask_core(&unlimited, text_span(&request), &sizes->reply);
    text_free(&request);
    const struct span size =
        takes ? scanner_start(move_words_read(reply.body).to).rest : reply.body;
    return reply.ok ? span_skip_blanks(size) : span_of("error");
}

static struct span size_after(struct heap_sizes *sizes, struct span heap, struct span take)
{
    size_t size;
    size_t taken;
    if (words_to_count(heap, &size) && words_to_count(take, &taken))
        return decimal_of_word(size - taken, sizes->digits);
    return ask_core(sizes, heap, take);
}

static struct span size_before(struct heap_sizes *sizes, const struct move_words *move)
{
    return size_after(sizes, heap_at(sizes, index_of(move->part), index_of(move->heap)),
                      span_of("0"));
}

/* Takes the next piece off a move's leave=. For `none`, its size is 0. */
static bool next_piece(struct span *pieces, struct span *size)
{
    struct span piece;
    if (!syntax_next_member(pieces, &piece))
        return false;
    *size = span_is(piece, "none") ? span_of("0")
                                   : (struct span){piece.start, span_count_digits(piece)};
    return true;
}

void heap_sizes_append_take(struct heap_sizes *sizes, const struct move_words *move,
                            struct text *out)
{
    /* Each size is below 2^63, but their sum need not be. */
    __int128 take = decimal_value(size_before(sizes, move));
    for (struct span size, pieces = move->leave; next_piece(&pieces, &size);)
        take -= decimal_value(size);
    if (take < 0) {
        text_append_char(out, '-');
        take = -take;
    }
    const int64_t radix = 1000000000000000000;
    if (take >= radix)
        text_format(out, "%" PRId64 "%018" PRId64, (int64_t)(take / radix),
                    (int64_t)(take % radix));
    else
        text_append_word(out, (uint64_t)take);
}

void heap_sizes_append(struct heap_sizes *sizes, const struct move_words *move, bool after,
                       struct text *out)
{
    if (move->leave.length > 0 && !after)
        text_append(out, size_before(sizes, move));
    for (struct span size, pieces = move->leave; after && next_piece(&pieces, &size);) {
        text_append(out, size);
        text_append_string(out, pieces.length > 0 ? "," : "");
    }
    struct move_words rest = *move;
    for (struct span take, place = span_of(""); syntax_next_member(&rest.take, &take);) {
        syntax_next_member(&rest.heap, &place);
        const struct span heap = heap_at(sizes, index_of(move->part), index_of(place));
        const struct span size = size_after(sizes, heap, after ? take : span_of("0"));
        text_append(out,
                    after && move->split.length > 0 && !span_is(size, "0") ? move->split : size);
        if (rest.take.length > 0)
            text_append_char(out, ',');
    }
}
