/* The punctuation of a line. */
#include "client/input/cells.h"

#include "client/input/field.h"
#include "client/util/words.h"

/*
 * A spreadsheet writes #N/A for a failed formula, and ##### for a number too wide to show. In 12#4
 * the shift key has slipped.
 */
static bool starts_comment(struct span line, size_t at)
{
    size_t end = at;
    while (end < line.length && !is_one_of(line.start[end], " \t,;\""))
        end++;
    struct span word = {line.start + at, end - at};
    bool in_number = at > 0 && ascii_is_digit(line.start[at - 1]) && word.length > 1 &&
                     ascii_is_digit(word.start[1]);
    if (in_number || field_is_missing(word))
        return false;
    bool in_cell = at > 0 && is_one_of(line.start[at - 1], "\t,;");
    return !in_cell || !span_strip(&word, "###");
}

struct span cells_uncomment(struct span line)
{
    if (span_strip(&line, "```"))
        return span_of("");
    /* A spreadsheet quotes a comment that holds a comma. */
    if (line.length > 1 && line.start[0] == '"' && line.start[1] == '#' && starts_comment(line, 1))
        return span_of("");
    bool quoted = false;
    for (size_t at = 0; at < line.length; at++) {
        quoted ^= line.start[at] == '"';
        bool after_hash = at > 0 && line.start[at - 1] == '#';
        if (line.start[at] == '#' && !quoted && !after_hash && starts_comment(line, at))
            line.length = at;
    }
    return line;
}

bool cells_unbracket(struct span *line)
{
    struct span inside = words_trim(*line);
    if (words_end_with(inside, ','))
        inside.length--;
    for (const char *pair = "[]()||"; *pair && inside.length >= 2; pair += 2)
        if (words_start_with(inside, pair[0]) && words_end_with(inside, pair[1])) {
            *line = (struct span){inside.start + 1, inside.length - 2};
            return true;
        }
    return false;
}

/* Whether the blanks between these two characters separate fields, rather than pad them. */
static bool is_gap(char before, char after, bool labels)
{
    if (labels)
        return ascii_is_digit(before) && ascii_is_digit(after);
    return before != ',' && after != ',';
}

char cells_find_separator(struct span line, bool labels)
{
    line = words_trim(line);
    bool quoted = false;
    bool gaps = false;
    bool commas = false;
    char last = '\0'; /* that was not a blank */
    for (size_t at = 0; at < line.length; at++) {
        char letter = line.start[at];
        if (!quoted && (letter == ';' || letter == '|'))
            return letter;
        if (is_blank(letter))
            continue;
        if (!quoted && at > 0 && is_blank(line.start[at - 1]))
            gaps |= is_gap(last, letter, labels);
        commas |= !quoted && letter == ',';
        quoted ^= letter == '"';
        last = letter;
    }
    return commas && !gaps ? ',' : ' ';
}

struct tabbing cells_survey_tabs(struct span line)
{
    struct tabbing tabbing = {0};
    for (struct span cell; words_trim(line).length > 0; tabbing.cells++) {
        span_cut(line, '\t', &cell, &line);
        struct span last = span_next_word(&cell);
        tabbing.holed |= last.length == 0;
        for (struct span word; (word = span_next_word(&cell)).length > 0; last = word)
            tabbing.crowded |= is_gap(words_end(last)[-1], word.start[0], true);
    }
    return tabbing;
}

static bool ends_cell(char letter, char separator)
{
    return separator == ' ' ? is_blank(letter) : letter == separator;
}

static void skip_padding(struct span *rest, char separator)
{
    while (rest->length > 0 && is_blank(*rest->start) && (separator != '\t' || *rest->start == ' '))
        *rest = span_skip(*rest, 1);
}

/* Inside quotes, "" stands for one. */
static struct cell take_quoted(struct span *rest)
{
    size_t end = 0;
    for (; end < rest->length; end++)
        if (rest->start[end] == '"') {
            if (end + 1 == rest->length || rest->start[end + 1] != '"')
                break;
            end++;
        }
    struct cell cell = {words_trim((struct span){rest->start, end}), true, end == rest->length};
    *rest = span_skip(*rest, cell.broken ? end : end + 1);
    return cell;
}

struct cell cells_next(struct span *rest, char separator)
{
    struct cell cell = {.text = span_of("")};
    skip_padding(rest, separator);
    /* ="123" keeps a spreadsheet from rounding. */
    if (span_strip(rest, "\"") || span_strip(rest, "=\""))
        cell = take_quoted(rest);
    size_t end = 0;
    while (end < rest->length && !ends_cell(rest->start[end], separator))
        end++;
    struct span bare = words_trim((struct span){rest->start, end});
    if (cell.quoted)
        cell.broken |= bare.length > 0;
    else
        cell.text = bare;
    *rest = span_skip(*rest, end < rest->length ? end + 1 : end);
    return cell;
}

bool cells_have_padded_group(struct span line)
{
    bool may_lead = false;
    for (struct span cell; line.length > 0;) {
        span_cut(line, ',', &cell, &line);
        bool short_number = cell.length <= 3 && words_are_digits(cell);
        if (short_number && cell.length == 3 && cell.start[0] == '0' && may_lead)
            return true;
        may_lead = short_number && cell.start[0] != '0';
    }
    return false;
}
