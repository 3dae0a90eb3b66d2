/* Compares the names of columns. */
#include "client/request/columns.h"

/* Whether the byte at `at` is a word of its own, as the a of `pile a size` is. */
static bool stands_alone(struct span name, size_t at)
{
    return (at == 0 || !is_letter_byte(name.start[at - 1])) &&
           (at + 1 == name.length || !is_letter_byte(name.start[at + 1]));
}

/* Whether the names differ only in a number or a letter that rises: h1 and h2, or a and b. */
static bool follows(struct span name, struct span next)
{
    size_t stem = 0;
    while (stem < name.length && stem < next.length &&
           ascii_lower(name.start[stem]) == ascii_lower(next.start[stem]))
        stem++;
    while (stem > 0 && ascii_is_digit(name.start[stem - 1]))
        stem--;
    struct span rest[] = {span_skip(name, stem), span_skip(next, stem)};
    size_t number[2];
    if (words_to_count(words_take_digits(&rest[0]), &number[0]) &&
        words_to_count(words_take_digits(&rest[1]), &number[1]))
        return number[0] < number[1] && span_matches(rest[0], rest[1]);
    if (stem == name.length || name.length != next.length || !is_letter_byte(name.start[stem]))
        return false;
    int rise = ascii_lower(next.start[stem]) - ascii_lower(name.start[stem]);
    if (name.length > 1 && stands_alone(name, stem))
        return rise > 0 && span_matches(span_skip(name, stem + 1), span_skip(next, stem + 1));
    return rise == 1 && stem + 1 == name.length;
}

bool columns_are_series(struct span names)
{
    names = span_skip_blanks(names);
    for (struct span name = record_next_field(&names), next; names.length > 0; name = next)
        if (!follows(name, next = record_next_field(&names)))
            return false;
    return true;
}

/* Without its blanks and punctuation, so that {heap1} finds `Heap 1`. */
static struct span letters_of(struct span name)
{
    struct text *letters = pool_text();
    for (size_t i = 0; i < name.length; i++)
        if (is_letter_byte(name.start[i]) || ascii_is_digit(name.start[i]))
            text_append_char(letters, name.start[i]);
    return text_span(letters);
}

/* An exact spelling wins, since a header may have both n and N. */
const struct named_field *columns_place(struct record_format *format, struct span names)
{
    for (size_t i = format->head_count; i < format->count; i++) {
        struct named_field *column = &format->fields[i];
        size_t exact = 0;
        size_t alike = 0;
        struct span rest = names;
        for (size_t place = 0; rest.length > 0 && column->name.length > 0; place++) {
            const struct pool_block *mark = pool_mark();
            const struct span name = record_next_field(&rest);
            const bool is_exact = span_equals(name, column->name);
            if (is_exact ||
                (exact == 0 && span_matches(letters_of(name), letters_of(column->name)))) {
                column->place = place;
                exact += is_exact;
                alike++;
            }
            pool_release(mark);
        }
        if (column->name.length > 0 && (exact > 0 ? exact : alike) != 1)
            return column;
    }
    return NULL;
}
