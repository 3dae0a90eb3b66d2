/*
 * The punctuation of a row: its comment, brackets, separator and quotes. Quotes are those of RFC
 * 4180. libcsv cannot serve: it takes one separator, named in advance, and never a run of blanks.
 */
#include "client/input/cells.h"

#include <ctype.h>

#include "client/request/record.h"
#include "client/util/words.h"
#include "syntax/syntax.h"

enum {
    LONGEST_SIGN = 8 /* of those that field_is_missing() knows */
};

/* The place after this byte, or after the rule that it opens, whose marks are its own. */
static size_t step_over_rule(struct span row, size_t at)
{
    size_t depth = 0;
    do
        depth = syntax_rule_depth(row, at++, depth);
    while (depth > 0 && at < row.length);
    return at;
}

/* The same, or after the quoted text that it opens. In 12" it opens none. */
static size_t step(struct span row, size_t at)
{
    if (row.start[at] != '"' || (at > 0 && isalnum((unsigned char)row.start[at - 1])))
        return step_over_rule(row, at);
    const char *close = memchr(row.start + at + 1, '"', row.length - at - 1);
    return close ? (size_t)(close - row.start) + 1 : row.length;
}

/* The bytes on both sides of a place. Past the row's ends they are spaces. */
static char before(struct span row, size_t at)
{
    return (char)(at > 0 ? row.start[at - 1] : ' ');
}

static char after(struct span row, size_t at)
{
    return (char)(at + 1 < row.length ? row.start[at + 1] : ' ');
}

/*
 * A spreadsheet writes #N/A for a failed formula, and ##### for a number too wide to show. In 12#4
 * the shift key has slipped.
 */
static bool starts_comment(struct span row, size_t at)
{
    if (row.start[at] != '#' || before(row, at) == '#' ||
        (ascii_is_digit(before(row, at)) && ascii_is_digit(after(row, at))))
        return false;
    struct span word = {row.start + at, 0};
    while (at + word.length < row.length && word.length <= LONGEST_SIGN &&
           !is_one_of(word.start[word.length], " \t,;\""))
        word.length++;
    bool starts_cell = is_one_of(before(row, at), "\t,;");
    return !field_is_missing(word) && !(starts_cell && span_strip(&word, "###"));
}

/* As in Case #2, C# or ,#VIP. The cell's text starts at `cell`. */
static bool is_in_label(struct span row, size_t cell, size_t at)
{
    if (cell == at)
        return is_one_of(before(row, at), ",;|") && !is_blank(after(row, at));
    if (ascii_is_digit(row.start[cell]) || is_ascii_letter(before(row, at)))
        return !ascii_is_digit(row.start[cell]);
    /* After a word that may be a heap, #2 starts a comment unless a cell follows it closely. */
    size_t end = at + span_count_digits(span_skip(row, at + 1));
    char last = words_end(words_trim((struct span){row.start + cell, at - cell}))[-1];
    return end > at && (!is_one_of(last, "0123456789\"") ||
                        (is_one_of(after(row, end), ",;|\t") && !is_blank(after(row, end + 1))));
}

/* A spreadsheet quotes a comment that holds a comma, but also a name such as "#2 Bo". */
static bool is_quoted_comment(struct span row)
{
    if (row.length < 2 || row.start[0] != '"' || !starts_comment(row, 1))
        return false;
    bool spaced = is_blank(after(row, 1));
    struct span rest = row;
    bool open = cells_next(&rest, cells_find_separator(row, true)).open;
    for (size_t i = 0; i < rest.length; i++)
        if (spaced ? ascii_is_digit(rest.start[i]) : !is_one_of(rest.start[i], " \t,;\""))
            return false;
    return !open;
}

struct span cells_uncomment(struct span row, bool labels)
{
    if (span_strip(&row, "```") || is_quoted_comment(row))
        return span_of("");
    if (!span_holds(row, '#'))
        return row;
    size_t cell = 0;
    for (size_t at = 0; at < row.length; at = step(row, at)) {
        if (is_one_of(row.start[at], "\t,;|") || (cell == at && row.start[at] == ' '))
            cell = at + 1;
        else if (starts_comment(row, at) && !(labels && is_in_label(row, cell, at)))
            return (struct span){row.start, at};
    }
    return row;
}

/* Without the `piles =` or `int a[] =` before a list. A number there would be lost, so it stays. */
static struct span without_name(struct span row)
{
    struct span name;
    struct span list;
    if (!span_cut(row, '=', &name, &list))
        return row;
    for (struct span word; (word = span_next_word(&name)).length > 0;)
        if (!is_ascii_letter(word.start[0]) || cells_find_separator(word, false) != ' ')
            return row;
    return span_skip_blanks(list);
}

char cells_unbracket(struct span *row)
{
    struct span list = words_trim(*row);
    if (words_end_with(list, ',') || words_end_with(list, ';'))
        list.length--;
    if (list.length == 0 || !is_one_of(words_end(list)[-1], "])}|"))
        return '\0';
    list = without_name(list);
    for (const char *pair = "[](){}||"; *pair && list.length >= 2; pair += 2)
        if (words_start_with(list, pair[0]) && words_end_with(list, pair[1])) {
            *row = (struct span){list.start + 1, list.length - 2};
            return pair[1];
        }
    return '\0';
}

/* Whether the blanks between these two bytes separate fields, rather than pad or fill a cell. */
static bool is_gap(char left, char right, bool labels, bool has_tab)
{
    int digits = ascii_is_digit(left) + ascii_is_digit(right);
    return left != ',' && right != ',' && (!labels || digits >= (has_tab ? 1 : 2));
}

char cells_find_separator(struct span row, bool labels)
{
    row = words_trim(row);
    bool gaps = false;
    bool commas = false;
    char last = '\0'; /* that was not a blank */
    for (size_t at = 0; at < row.length; at = step(row, at)) {
        char letter = row.start[at];
        if (letter == ';' || letter == '|')
            return letter;
        if (is_blank(letter))
            continue;
        if (at > 0 && is_blank(row.start[at - 1]))
            gaps |= is_gap(last, letter, labels, row.start[at - 1] == '\t');
        commas |= letter == ',';
        last = letter;
    }
    return commas && !gaps ? ',' : ' ';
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
    while (end < rest->length && (rest->start[end] != '"' || after(*rest, end) == '"'))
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
        end = step_over_rule(*rest, end);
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

struct cut cells_try_separator(struct span row, char separator)
{
    struct cut cut = {0};
    for (size_t place = 1; row.length > 0; place++) {
        struct cell cell = cells_next(&row, separator);
        struct span words = cell.text;
        if (words.length == 0)
            continue;
        cut.holed |= place > cut.cells + 1;
        cut.cells = place;
        struct span last = span_next_word(&words);
        if (words.length == 0 && !cell.broken && words_look_numeric(last) &&
            cells_find_separator(last, false) == ' ')
            cut.numbers |= field_bit(place - 1);
        for (struct span word; (word = span_next_word(&words)).length > 0; last = word)
            cut.crowded |= is_gap(words_end(last)[-1], word.start[0], true, false);
    }
    return cut;
}
