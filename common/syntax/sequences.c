/* Reads lists and strings. */
#include "syntax/sequences.h"

#include "base/quote.h"
#include "number/numeral.h"
#include "syntax/syntax.h"

enum {
    STEPS_PER_ITEM = 10,
};

static void add_item(struct item_buffer *buffer, int64_t item)
{
    struct work *work = buffer->work;
    work_charge(work, STEPS_PER_ITEM);
    if (buffer->count == work->limits->heaps)
        work_fail_limit(work, &work->limits->heaps, "a list or a string has more items than");
    if (buffer->count == buffer->capacity)
        buffer->items =
            work_grow(work, buffer->items, &buffer->capacity, buffer->count + 1, sizeof item);
    buffer->items[buffer->count++] = item;
}

void item_buffer_add(struct item_buffer *buffer, struct span numeral)
{
    add_item(buffer, shape_item(buffer->work, numeral_read(buffer->work, numeral)));
}

struct number item_buffer_intern(struct item_buffer *buffer, const struct rules *rules,
                                 size_t field)
{
    const size_t count = buffer->count;
    buffer->count = 0;
    return rules->shape->intern(rules, field, buffer->items, count);
}

/* What stands between the word's two ends, which must be those of the example. */
static struct span inside(struct work *work, const struct shape *shape, size_t field,
                          struct span word, const char *example)
{
    struct span items = word;
    if (syntax_open_field(&items) == example[0])
        return items;
    const struct span name = shape_field_name(shape, field);
    work_fail(work, ERROR_SYNTAX, "the %s %s is written as in %s, not as %s",
              field_kind_name(shape->kinds[field]), quote(name).string, example,
              quote(word).string);
}

/* Commas separate the items. A list without any may have blanks in their place. */
static void read_list(struct item_buffer *buffer, struct span word, struct span items)
{
    if (span_holds(items, '[') || span_holds(items, '"'))
        work_fail(buffer->work, ERROR_SYNTAX,
                  "%s holds more than numbers: keep a grid as one list or one string, with its "
                  "rows joined and the cell i, j at i*width+j",
                  quote(word).string);
    if (!span_holds(items, ',')) {
        for (struct span item; (item = span_next_word(&items)).length > 0;)
            item_buffer_add(buffer, item);
        return;
    }
    for (bool more = true; more;) {
        struct span member;
        more = span_cut(items, ',', &member, &items);
        const struct span item = span_next_word(&member);
        if (item.length == 0 || span_skip_blanks(member).length > 0)
            work_fail(buffer->work, ERROR_SYNTAX, "%s needs one number on each side of each comma",
                      quote(word).string);
        item_buffer_add(buffer, item);
    }
}

static void read_string(struct item_buffer *buffer, struct span word, struct span letters)
{
    for (size_t i = 0; i < letters.length; i++) {
        const char letter = letters.start[i];
        if (!is_string_letter(letter))
            work_fail(buffer->work, ERROR_SYNTAX,
                      "%s is no string: a string holds printable ASCII, but no blank, \", \\ or ;",
                      quote(word).string);
        add_item(buffer, letter);
    }
}

struct number field_read(struct item_buffer *buffer, const struct rules *rules, size_t field,
                         struct span word)
{
    struct work *work = buffer->work;
    const struct shape *shape = rules->shape;
    if (!shape_interns(shape, field))
        return numeral_read(work, word);
    if (shape->kinds[field] == FIELD_STRING)
        read_string(buffer, word, inside(work, shape, field, word, "\"abca\""));
    else
        read_list(buffer, word, inside(work, shape, field, word, "[3,1,2]"));
    return item_buffer_intern(buffer, rules, field);
}
