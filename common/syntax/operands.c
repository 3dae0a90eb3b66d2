/* The grammar of positions. */
#include "syntax/operands.h"

#include "base/quote.h"
#include "number/numeral.h"
#include "syntax/syntax.h"

enum {
    STEPS_PER_HEAP = 20,
    STEPS_PER_TERM = 50,
    REMEMBERED_TERMS = 16, /* how far back to look for the same game, whose rules are then shared */
};

struct reader {
    struct work *work;
    struct alias_list site;
    struct scanner scanner; /* at the next word, not yet used */
    struct position position;
    size_t term_capacity;
    struct number_list heaps;
};

void number_list_add(struct work *work, struct number_list *list, struct number n)
{
    if (list->count == work->limits->heaps)
        work_fail(work, ERROR_LIMIT, "there are more heaps than limits.heaps = %zu",
                  work->limits->heaps);
    if (list->count == list->capacity)
        list->items = work_grow(work, list->items, &list->capacity, list->count + 1, sizeof n);
    list->items[list->count++] = n;
}

/* False if there is no game to read. */
static bool begin(struct reader *reader, struct span words)
{
    reader->scanner = scanner_start(words);
    if (reader->scanner.kind == WORD_MISERE) {
        reader->position.play = PLAY_MISERE;
        scanner_advance(&reader->scanner);
    }
    return reader->scanner.kind != WORD_END;
}

static void check_game_word(const struct reader *reader)
{
    struct work *work = reader->work;
    const struct span word = reader->scanner.word;
    if (reader->scanner.kind != WORD_GAME)
        work_fail(work, ERROR_SYNTAX, "'+' needs a game and its heaps on each side");
    if (span_is(word, "misere"))
        work_fail(work, ERROR_SYNTAX, "'misere' comes once, before the first game");
    if (span_holds(word, '='))
        work_fail(work, ERROR_SYNTAX, "%s is out of place: options come straight after the verb",
                  quote(word).string);
}

static const struct rules *read_rules(const struct reader *reader)
{
    const struct position *position = &reader->position;
    for (size_t back = 1; back <= position->count && back <= REMEMBERED_TERMS; back++) {
        const struct term *term = &position->terms[position->count - back];
        if (span_matches(term->name, reader->scanner.word))
            return term->part.rules;
    }
    check_game_word(reader);
    struct rules *rules = work_allocate(reader->work, 1, sizeof *rules);
    rules_read(reader->work, reader->site, reader->scanner.word, position->play, rules);
    return rules;
}

static struct term *begin_term(struct reader *reader)
{
    struct position *position = &reader->position;
    work_charge(reader->work, STEPS_PER_TERM);
    if (position->count == reader->work->limits->heaps)
        work_fail(reader->work, ERROR_LIMIT, "there are more parts than limits.heaps = %zu",
                  position->count);
    const struct rules *rules = read_rules(reader);
    position->terms = work_grow(reader->work, position->terms, &reader->term_capacity,
                                position->count + 1, sizeof *position->terms);
    struct term *term = &position->terms[position->count++];
    *term = (struct term){.part.rules = rules, .name = reader->scanner.word};
    scanner_advance(&reader->scanner);
    return term;
}

static void read_heap(struct reader *reader, struct part *part)
{
    struct work *work = reader->work;
    struct span heap = reader->scanner.word;
    struct span limit;
    work_charge(work, STEPS_PER_HEAP);
    if (!ascii_is_digit(heap.start[0]) && (game_find(heap) || alias_find(reader->site, heap)))
        work_fail(work, ERROR_SYNTAX, "%s is a game, so it needs a ' + ' before it",
                  quote(heap).string);
    if (part->rules->game->shape == SHAPE_LIMITED &&
        span_cut(reader->scanner.word, '/', &heap, &limit)) {
        if (heap.length == 0 || limit.length == 0)
            work_fail(work, ERROR_SYNTAX, "%s is not N/LIMIT, with a number on each side",
                      quote(reader->scanner.word).string);
        part->limited = true;
        part->limit = numeral_read(work, limit);
    }
    number_list_add(work, &reader->heaps, numeral_read(work, heap));
    part->count++;
    scanner_advance(&reader->scanner);
}

struct position operands_target(struct work *work, struct alias_list site, struct span *rest)
{
    struct reader reader = {.work = work, .site = site};
    if (!begin(&reader, *rest))
        return reader.position;
    reader.heaps.items = work_grow(work, NULL, &reader.heaps.capacity, 1, sizeof(struct number));
    for (;; scanner_advance(&reader.scanner)) {
        struct term *term = begin_term(&reader);
        while (reader.scanner.kind == WORD_HEAP)
            read_heap(&reader, &term->part);
        if (reader.scanner.kind != WORD_PLUS)
            break;
    }
    *rest = scanner_unread(&reader.scanner);
    reader.position.heaps = reader.heaps.items;
    reader.position.heap_count = reader.heaps.count;
    position_link(&reader.position);
    return reader.position;
}

static void validate(struct work *work, const struct term *term)
{
    const struct part *part = &term->part;
    const struct game *game = part->rules->game;
    const size_t wanted = shape_heap_count(game->shape);
    if (part->count == 0)
        work_fail(work, ERROR_SYNTAX, "%s has no heap after it: write %s", quote(term->name).string,
                  game->usage);
    if (wanted && part->count != wanted)
        work_fail(work, ERROR_INVALID, "%s has %s, not %zu: write %s%s", quote(term->name).string,
                  wanted == 1 ? "one heap" : "two piles", part->count, game->usage,
                  part->count > wanted ? ", and join several games with ' + '" : "");
    const char *problem = game->validate ? game->validate(work, part) : NULL;
    if (problem)
        work_fail(work, ERROR_INVALID, "%s", problem);
}

struct position operands_position(struct work *work, struct alias_list site, struct span *rest)
{
    const struct position position = operands_target(work, site, rest);
    for (size_t i = 0; i < position.count; i++)
        validate(work, &position.terms[i]);
    return position;
}

struct position operands_game(struct work *work, struct alias_list site, struct span *rest)
{
    struct reader reader = {.work = work, .site = site};
    if (begin(&reader, *rest))
        begin_term(&reader);
    *rest = scanner_unread(&reader.scanner);
    return reader.position;
}
