/* The grammar of positions. */
#include "syntax/operands.h"

#include "base/quote.h"
#include "number/numeral.h"
#include "syntax/sequences.h"
#include "syntax/syntax.h"

enum {
    STEPS_PER_HEAP = 20,
    STEPS_PER_PART = 50,
    REMEMBERED_PARTS = 16, /* how far back to look for the same game, whose rules are then shared */
};

struct position_reader {
    struct work *work;
    struct alias_list site;
    struct scanner scanner; /* at the next word, not yet used */
    struct position *position;
    size_t heaps;
    struct item_buffer items;
    size_t grouped;   /* fields that were read as words of their own, of a heap that needs more */
    bool needs_heaps; /* each part has some, or says `none` */
};

static void expect_heap(struct work *work, size_t heaps_so_far)
{
    if (heaps_so_far == work->limits->heaps)
        work_fail_limit(work, &work->limits->heaps, "there are more heaps than");
}

void number_list_add(struct work *work, struct number_list *list, struct number n)
{
    expect_heap(work, list->count);
    list->items = work_grow(work, list->items, &list->capacity, list->count + 1, sizeof n);
    list->items[list->count++] = n;
}

/* False if there is no game to read. */
static bool begin(struct position_reader *reader, struct span words)
{
    scanner_restart(&reader->scanner, words);
    if (reader->scanner.kind == WORD_MISERE) {
        reader->position->play = PLAY_MISERE;
        scanner_advance(&reader->scanner);
    }
    return reader->scanner.kind != WORD_END;
}

static void check_game_word(const struct position_reader *reader)
{
    struct work *work = reader->work;
    const struct span word = reader->scanner.word;
    if (reader->scanner.kind != WORD_GAME)
        work_fail(work, ERROR_SYNTAX, "'+' needs a game and its heaps on each side");
    if (syntax_is_misere(word))
        work_fail(work, ERROR_SYNTAX, "'misere' comes once, before the first game");
    if (!span_is_rule(word) && (span_holds(word, '=') || syntax_call_name(word).length > 0))
        work_fail(work, ERROR_SYNTAX, "%s is out of place: options come straight after the verb",
                  quote(word).string);
}

/* A book's S(2, 4, 7) is no game, but the hint that it gets should have all its numbers. */
static struct span game_word(const struct scanner *scanner)
{
    struct span word = scanner->word;
    if (word.start[word.length - 1] != ',' || span_holds(word, ':') ||
        !(span_holds(word, '(') || span_holds(word, '{')))
        return word;
    const size_t most = scanner_unread(scanner).length;
    while (word.length < most && !is_one_of(word.start[word.length - 1], ")}"))
        word.length++;
    return word;
}

static const struct rules *read_rules(const struct position_reader *reader)
{
    const struct position *position = reader->position;
    const struct rules *shared = reader->work->batch_game;
    if (shared && span_is(reader->scanner.word, BATCH_GAME)) {
        if (shared->play != position->play)
            work_fail(reader->work, ERROR_SYNTAX,
                      "write 'misere' both before the batch's game and before each _, or nowhere");
        return shared;
    }
    for (size_t back = 1; back <= position->count && back <= REMEMBERED_PARTS; back++) {
        const struct rules *rules = position->parts[position->count - back].rules;
        if (span_equals(rules->name, reader->scanner.word))
            return rules;
    }
    check_game_word(reader);
    return game_read(reader->work, reader->site, game_word(&reader->scanner), position->play);
}

static struct part *begin_part(struct position_reader *reader)
{
    struct position *position = reader->position;
    work_charge(reader->work, STEPS_PER_PART);
    if (position->count == reader->work->limits->heaps)
        work_fail_limit(reader->work, &reader->work->limits->heaps, "there are more parts than");
    const struct rules *rules = read_rules(reader);
    position->parts = work_grow(reader->work, position->parts, &position->part_capacity,
                                position->count + 1, sizeof *position->parts);
    struct part *part = &position->parts[position->count++];
    *part =
        (struct part){.rules = rules, .width = rules->shape->complete ? rules->shape->width : 1};
    scanner_advance(&reader->scanner);
    return part;
}

static noreturn void fail_slash(struct work *work, struct span word)
{
    work_fail(work, ERROR_SYNTAX, "%s needs a number on each side of its /", quote(word).string);
}

/* Reads numbers joined by slashes, at most `most`, and says how many there were. */
static size_t read_numbers(struct work *work, struct span word, size_t most, struct number *numbers)
{
    struct span rest = word;
    size_t count = 0;
    for (struct span first, later; count + 1 < most && span_cut(rest, '/', &first, &later);
         rest = later) {
        if (first.length == 0 || later.length == 0)
            fail_slash(work, word);
        numbers[count++] = numeral_read(work, first);
    }
    numbers[count] = numeral_read(work, rest);
    return count + 1;
}

/* People write a game's name in full, as in "fibonacci nim", or forget the + of a sum. */
static void check_heap_word(const struct position_reader *reader, const struct part *part)
{
    struct work *work = reader->work;
    const struct span word = reader->scanner.word;
    if (part->count == 0 && (span_is(word, "nim") || span_is(word, "game")))
        work_fail(work, ERROR_SYNTAX, "a game is named in one word: write %s, without %s after it",
                  quote(part->rules->name).string, quote(word).string);
    if (span_is(word, "none") && !alias_find(reader->site, word))
        work_fail(work, ERROR_SYNTAX, "'none' stands alone, after a game of any number of heaps");
    if (game_find(word) || alias_find(reader->site, word))
        work_fail(work, ERROR_SYNTAX, "%s is a game, so it needs a ' + ' before it",
                  quote(word).string);
    if (syntax_is_misere(word))
        work_fail(work, ERROR_SYNTAX, "'misere' comes once, before the first game");
}

static noreturn void fail_state(struct work *work, const struct shape *shape, const char *problem)
{
    work_fail(work, ERROR_SYNTAX, "%s: a state has the %s %s, and the first %zu must be given",
              problem, shape->intern ? "fields" : "numbers", shape->names, shape->start);
}

/* Reads a word of a heap that its shape completes, and says whether the heap is now whole. */
OUT_OF_LINE static bool read_state(struct position_reader *reader, const struct rules *rules,
                                   struct span word, struct number *heap)
{
    struct work *work = reader->work;
    const struct shape *shape = rules->shape;
    struct span fields[RULE_MOST_WIDTH + 1];
    size_t given = 0;
    bool more = true;
    for (struct span rest = word; more && given <= shape->width; given++)
        more = syntax_cut(rest, '/', &fields[given], &rest);
    if (given > 1 && (reader->grouped > 0 || given < shape->start || given > shape->width))
        fail_state(work, shape, work_format(work, "%s does not fit here", quote(word).string));
    for (size_t i = 0; i < given; i++, reader->grouped++) {
        if (fields[i].length == 0)
            fail_slash(work, word);
        heap[reader->grouped] = field_read(&reader->items, rules, reader->grouped, fields[i]);
    }
    if (reader->grouped < shape->start)
        return false;
    shape->complete(work, rules, heap, reader->grouped);
    reader->grouped = 0;
    return true;
}

/* Where the part's next heap goes. */
static struct number *next_heap(struct position_reader *reader, const struct part *part)
{
    struct position *position = reader->position;
    const size_t needed = position->number_count + part->rules->shape->width;
    work_charge(reader->work, STEPS_PER_HEAP);
    if (!position->numbers || needed > position->number_capacity)
        position->numbers = work_grow(reader->work, position->numbers, &position->number_capacity,
                                      needed, sizeof *position->numbers);
    return position->numbers + position->number_count;
}

static void keep_heap(struct position_reader *reader, struct part *part)
{
    expect_heap(reader->work, reader->heaps++);
    part->count++;
    reader->position->number_count += part->width;
}

/* Where a start is one list, a part is either that list's plain numbers, or lists in brackets. */
static bool read_as_item(struct position_reader *reader, const struct part *part, struct span word)
{
    const bool is_item = word.start[0] != '[' && !span_holds(word, '/');
    if (is_item ? part->count > 0 : reader->items.count > 0)
        work_fail(reader->work, ERROR_SYNTAX,
                  "%s is out of place: write one list as 3 1 2, or each of several as [3,1,2]",
                  quote(word).string);
    if (is_item)
        item_buffer_add(&reader->items, word);
    return is_item;
}

static void read_heap(struct position_reader *reader, struct part *part, struct span word)
{
    const struct shape *shape = part->rules->shape;
    struct number *heap = next_heap(reader, part);
    if (!shape->complete) {
        /* The first heap sets the width. Only a part that has too many heaps can mix widths. */
        const size_t width = read_numbers(reader->work, word, shape->width, heap);
        if (part->count == 0)
            part->width = width;
        for (size_t i = width; i < part->width; i++)
            heap[i] = number_of(0);
    } else if ((shape_starts_as_list(shape) && read_as_item(reader, part, word)) ||
               !read_state(reader, part->rules, word, heap)) {
        return;
    }
    keep_heap(reader, part);
}

static void end_heaps(struct position_reader *reader, struct part *part)
{
    const struct rules *rules = part->rules;
    if (reader->grouped > 0)
        fail_state(reader->work, rules->shape, "the last heap is cut short");
    if (reader->items.count > 0) {
        struct number *heap = next_heap(reader, part);
        heap[0] = item_buffer_intern(&reader->items, rules, 0);
        rules->shape->complete(reader->work, rules, heap, 1);
        keep_heap(reader, part);
    }
}

/* Steps over a `none` that is all the heaps of its part. */
static bool skip_none(struct scanner *scanner, const struct shape *shape)
{
    if (scanner->kind != WORD_HEAP || shape->heaps || !span_is(scanner->word, "none"))
        return false;
    struct scanner after = *scanner;
    scanner_advance(&after);
    if (after.kind != WORD_HEAP)
        *scanner = after;
    return after.kind != WORD_HEAP;
}

static void read_part(struct position_reader *reader)
{
    struct part *part = begin_part(reader);
    const struct rules *rules = part->rules;
    if (skip_none(&reader->scanner, rules->shape))
        return;
    for (; reader->scanner.kind == WORD_HEAP; scanner_advance(&reader->scanner)) {
        if (!ascii_is_digit(reader->scanner.word.start[0]))
            check_heap_word(reader, part);
        read_heap(reader, part, reader->scanner.word);
    }
    end_heaps(reader, part);
    if (part->count == 0 && reader->needs_heaps)
        work_fail(reader->work, ERROR_SYNTAX, "%s has no heap after it: write %s",
                  quote(rules->name).string, rules->game->usage);
}

struct part operands_pieces(struct work *work, const struct rules *rules, struct span list)
{
    struct position room = {0};
    struct position_reader reader = {.work = work, .position = &room, .items.work = work};
    struct part part = {.rules = rules, .width = rules->shape->width};
    for (bool more = !span_is(list, "none"); more;) {
        struct span member;
        more = syntax_cut(list, ',', &member, &list);
        if (member.length == 0)
            work_fail(work, ERROR_SYNTAX, "leave= names heaps, as in leave=2,3, or is leave=none");
        read_heap(&reader, &part, member);
    }
    end_heaps(&reader, &part);
    part.heaps = room.numbers;
    return part;
}

static struct position *read_sum(struct work *work, struct alias_list site, struct span *rest,
                                 bool needs_heaps)
{
    struct position *position = work_allocate_zeroed(work, 1, sizeof *position);
    struct position_reader reader = {work, site, .position = position, .items.work = work,
                                     .needs_heaps = needs_heaps};
    if (!begin(&reader, *rest))
        return NULL;
    position->numbers = work_grow(work, NULL, &position->number_capacity, 1, sizeof(struct number));
    for (;; scanner_advance(&reader.scanner)) {
        read_part(&reader);
        if (reader.scanner.kind != WORD_PLUS)
            break;
    }
    *rest = scanner_unread(&reader.scanner);
    position_link(position);
    return position;
}

const struct position *operands_target(struct work *work, struct alias_list site, struct span *rest)
{
    return read_sum(work, site, rest, false);
}

static void validate(struct work *work, const struct part *part)
{
    const struct rules *rules = part->rules;
    const struct shape *shape = rules->shape;
    if (shape->heaps && part->count != shape->heaps)
        work_fail(work, ERROR_INVALID, "%s has %zu %s%s, not %zu: write %s%s",
                  quote(rules->name).string, shape->heaps, shape->noun, shape->heaps > 1 ? "s" : "",
                  part->count, rules->game->usage,
                  part->count > shape->heaps ? ", and join several games with ' + '" : "");
    const char *fault = shape->fault ? shape->fault(work, part) : NULL;
    if (fault)
        work_fail(work, ERROR_INVALID, "%s", fault);
}

const struct position *operands_position(struct work *work, struct alias_list site,
                                         struct span *rest)
{
    const struct position *position = read_sum(work, site, rest, true);
    for (size_t i = 0; position && i < position->count; i++)
        validate(work, &position->parts[i]);
    return position;
}

const struct rules *operands_game(struct work *work, struct alias_list site, struct span *rest)
{
    struct position_reader reader = {work, site, .position = &(struct position){0}};
    const struct rules *game = begin(&reader, *rest) ? read_rules(&reader) : NULL;
    *rest = reader.scanner.rest;
    return game;
}
