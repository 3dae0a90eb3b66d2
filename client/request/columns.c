/* Compares the names of columns. */
#include "client/request/columns.h"

#include "client/util/words.h"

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

/* Letter case, blanks and punctuation do not count, so {heap1} finds `Heap 1`. */
static bool spells(struct span name, struct span other)
{
    for (;; name = span_skip(name, 1), other = span_skip(other, 1)) {
        while (name.length > 0 && !is_letter_byte(*name.start) && !ascii_is_digit(*name.start))
            name = span_skip(name, 1);
        while (other.length > 0 && !is_letter_byte(*other.start) && !ascii_is_digit(*other.start))
            other = span_skip(other, 1);
        if (name.length == 0 || other.length == 0)
            return name.length == other.length;
        if (ascii_lower(*name.start) != ascii_lower(*other.start))
            return false;
    }
}

/* An exact spelling wins, since a header may have both n and N. */
const struct named_column *columns_place(struct named_columns *columns, struct span names)
{
    for (size_t i = 0; i < columns->count; i++) {
        struct named_column *column = &columns->items[i];
        size_t exact = 0;
        size_t alike = 0;
        struct span rest = names;
        for (size_t place = 0; rest.length > 0; place++) {
            struct span name = record_next_field(&rest);
            bool is_exact = span_equals(name, column->name);
            if (is_exact || (exact == 0 && spells(name, column->name))) {
                column->place = place;
                exact += is_exact;
                alike++;
            }
        }
        if ((exact > 0 ? exact : alike) != 1)
            return column;
    }
    return NULL;
}
