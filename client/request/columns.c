/* Compares the names of columns. */
#include "client/request/columns.h"

#include "client/util/words.h"

/* Whether the names differ in one number or one letter alone, which rises. */
static bool follows(struct span name, struct span next)
{
    size_t stem = 0;
    while (stem < name.length && stem < next.length && name.start[stem] == next.start[stem])
        stem++;
    while (stem > 0 && ascii_is_digit(name.start[stem - 1]))
        stem--;
    name = span_skip(name, stem);
    next = span_skip(next, stem);
    struct span digits[] = {{name.start, span_count_digits(name)},
                            {next.start, span_count_digits(next)}};
    size_t number[2];
    if (words_to_count(digits[0], &number[0]) && words_to_count(digits[1], &number[1]))
        return number[0] < number[1] &&
               span_equals(span_skip(name, digits[0].length), span_skip(next, digits[1].length));
    return name.length == 1 && next.length == 1 && is_letter_byte(name.start[0]) &&
           (stem > 0 ? name.start[0] < next.start[0] : name.start[0] + 1 == next.start[0]);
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
