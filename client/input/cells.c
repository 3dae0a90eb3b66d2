/*
 * The punctuation of a row. Quotes are those of RFC 4180. libcsv cannot serve: it takes one
 * separator, named in advance, and never a run of blanks.
 */
#include "client/input/cells.h"

#include <ctype.h>

#include "client/input/field.h"

/* The byte before this place, or a space at the row's start. */
static char before(struct span row, size_t at)
{
    return (char)(at > 0 ? row.start[at - 1] : ' ');
}

/* The place after this byte, or after the rule or the list of numbers that it opens. */
static inline size_t step_over_word(struct span row, size_t at)
{
    size_t end = at + 1;
    if (row.start[at] != '[' && row.start[at] != '(')
        return end;
    while (row.start[at] == '[' && end < row.length && is_one_of(row.start[end], "0123456789, "))
        end++;
    if (end < row.length && row.start[end] == ']' && !is_name_byte(before(row, at)))
        return end;
    size_t depth = 0;
    do
        depth = syntax_rule_depth(row, at, depth);
    while (++at < row.length && depth > 0);
    return at;
}

/* Like step_over_word(), but it passes quoted text too. The quote in 12" opens no text. */
static size_t step(struct span row, size_t at)
{
    if (row.start[at] != '"' || is_name_byte(before(row, at)))
        return step_over_word(row, at);
    const char *close = memchr(row.start + at + 1, '"', row.length - at - 1);
    return close ? (size_t)(close - row.start) + 1 : row.length;
}

/*
 * A spreadsheet writes #N/A for a failed formula, and ##### in a cell too narrow for its number. In
 * 12#4 the shift key has slipped.
 */
static bool starts_comment(struct span row, size_t at)
{
    struct span rest = span_skip(row, at);
    char last = before(row, at);
    return row.start[at] == '#' && last != '#' && !field_starts_with_failure(rest) &&
           !(ascii_is_digit(last) && span_count_digits(span_skip(rest, 1)) > 0) &&
           !(is_one_of(last, "\t,;") && span_strip(&rest, "###"));
}

size_t cells_find_comment(struct span row, size_t at)
{
    if (!span_holds(span_skip(row, at), '#'))
        return row.length;
    while (at < row.length && !starts_comment(row, at))
        at = step(row, at);
    return at;
}

/* Without the `piles =` or `int a[] =` before a list. A number there would be lost, so it stays. */
static struct span without_name(struct span row)
{
    struct span name;
    struct span list;
    if (!span_cut(row, '=', &name, &list) || cells_find_separator(name, ";|,") != ' ')
        return row;
    for (struct span word; (word = span_next_word(&name)).length > 0;)
        if (!is_ascii_letter(word.start[0]))
            return row;
    return span_skip_blanks(list);
}

char cells_unbracket(struct span *row)
{
    struct span list = words_trim(*row);
    list.length -= words_end_with(list, ',') || words_end_with(list, ';');
    if (list.length == 0 || !is_one_of(words_end(list)[-1], "])}|"))
        return '\0';
    list = without_name(list);
    for (const char *pair = "[](){}||"; *pair && list.length >= 2; pair += 2) {
        struct span inside = {list.start + 1, list.length - 2};
        if (words_start_with(list, pair[0]) && words_end_with(list, pair[1]) &&
            (pair[1] == '|' || !span_holds(inside, pair[1]))) {
            *row = inside;
            return pair[1];
        }
    }
    return '\0';
}

char cells_find_separator(struct span row, const char *marks)
{
    row = words_trim(row);
    for (; *marks; marks++)
        for (size_t at = span_holds(row, *marks) ? 0 : row.length; at < row.length;
             at = step(row, at))
            if (row.start[at] == *marks)
                return *marks;
    return ' ';
}

char cells_read_separator(struct span name)
{
    if (span_is(name, "tab") || span_is(name, "\\t"))
        return '\t';
    if (span_is(name, "space"))
        return ' ';
    bool is_mark = name.length == 1 && !is_one_of(name.start[0], "\"#") &&
                   (ispunct((unsigned char)name.start[0]) || is_blank(name.start[0]));
    return (char)(is_mark ? name.start[0] : '\0');
}

/* Inside quotes, "" stands for one. */
static struct cell take_quoted(struct span *rest)
{
    size_t end = 0;
    while (end < rest->length &&
           (rest->start[end] != '"' || words_start_with(span_skip(*rest, end + 1), '"')))
        end += rest->start[end] == '"' ? 2 : 1;
    bool open = end == rest->length;
    struct cell cell = {words_trim((struct span){rest->start, end}), open, open};
    *rest = span_skip(*rest, open ? end : end + 1);
    return cell;
}

static struct span take_bare(struct span *rest, char separator)
{
    size_t end = 0;
    while (end < rest->length && rest->start[end] != separator &&
           !(separator == ' ' && is_blank(rest->start[end])))
        end = step_over_word(*rest, end);
    struct span bare = words_trim((struct span){rest->start, end});
    *rest = span_skip(*rest, end < rest->length ? end + 1 : end);
    return bare;
}

struct cell cells_next(struct span *rest, char separator)
{
    while (rest->length > 0 && is_blank(*rest->start) && (separator != '\t' || *rest->start == ' '))
        *rest = span_skip(*rest, 1);
    /* ="123" keeps a spreadsheet from rounding. */
    if (!span_strip(rest, "\"") && !span_strip(rest, "=\""))
        return (struct cell){.text = take_bare(rest, separator)};
    struct cell cell = take_quoted(rest);
    cell.broken |= take_bare(rest, separator).length > 0;
    return cell;
}
