/* Splits one line into fields. */
#include "client/input/row.h"

#include "base/quote.h"
#include "client/input/cells.h"
#include "client/input/field.h"
#include "client/input/fold.h"
#include "client/util/words.h"

/* A line of numbers with single spaces between them is its own list of fields. */
static bool split_plain(struct row *row, struct span line)
{
    size_t count = 0;
    for (size_t at = 0; at <= line.length; at++, count++) {
        size_t digits = span_count_digits(span_skip(line, at));
        at += digits;
        if (digits == 0 || (at < line.length && line.start[at] != ' '))
            return false;
    }
    row->fields = line;
    row->count = count;
    return true;
}

/* Only the first problem of a line is told. */
static void object(struct row *row, struct span words, const char *cause)
{
    if (row->problem.length == 0)
        text_format(&row->problem, "%s %s", quote(words_trim(words)).string, cause);
    row->countable = false;
}

static void start_field(struct row *row)
{
    if (row->count++ > 0)
        text_append_char(&row->joined, ' ');
}

static void add_word(struct row *row, struct span word, const struct layout *layout)
{
    if (span_holds(word, ',') || memmem(word.start, word.length, FOLD_GROUP_SPACE, 3))
        row->countable = false;
    uint64_t bit = field_bit(row->count - 1);
    size_t start = row->joined.length;
    if (layout->used & bit)
        field_append_tidied(&row->joined, word, row->separator == ';');
    else
        text_append(&row->joined, word);
    if (layout->numbers & bit && row->problem.length == 0)
        field_diagnose(span_skip(text_span(&row->joined), start), &row->problem);
}

/* A cell of several words is one field to a placeholder, and otherwise as many heaps. */
static void add_cell(struct row *row, struct span cell, const struct layout *layout)
{
    start_field(row);
    add_word(row, span_next_word(&cell), layout);
    for (struct span word; (word = span_next_word(&cell)).length > 0;) {
        if (layout->picks)
            text_append_char(&row->joined, MEMBER_JOINT);
        else
            start_field(row);
        add_word(row, word, layout);
    }
}

static void add_empty_cells(struct row *row, size_t count, struct span line,
                            const struct layout *layout)
{
    if (row->count == 0)
        row->margin = count;
    else if (count > 0 && !layout->picks)
        object(row, line, "has an empty cell between its numbers; fill it in, or remove it");
    for (; layout->picks && count > 0; count--)
        start_field(row);
}

static void add_cells(struct row *row, struct span line, const struct layout *layout)
{
    size_t empty = 0;
    size_t filled = 0;
    struct span spaced = {0};
    for (struct span rest = line; rest.length > 0;) {
        struct cell cell = cells_next(&rest, row->separator);
        if (cell.broken)
            object(row, line, "has a stray quote; put a pair around a whole field, or none");
        if (cell.text.length == 0 && !cell.broken) {
            empty++;
            continue;
        }
        add_empty_cells(row, empty, line, layout);
        if (layout->numbers & field_bit(row->count) && field_is_grouped(cell.text, " "))
            spaced = cell.text;
        add_cell(row, cell.text, layout);
        empty = 0;
        filled++;
    }
    if (spaced.length > 0 && filled > 1)
        object(row, spaced, "may be one number or several; write it without spaces, or use cells");
}

/* 1,234 is two piles to a game that takes two, or in a file that has shown what its commas mean. */
static void weigh_commas(struct row *row, struct span line, const struct layout *layout,
                         struct dialect *dialect)
{
    line = words_trim(line);
    bool fits = row->count == (layout->heaps > 0 ? layout->heaps : layout->least);
    bool grouped = field_is_grouped(line, ",");
    if (cells_have_padded_group(line) || (grouped && !fits && !dialect->uses_commas))
        object(row, line,
               "may be one number or several; remove the commas for one, or give --separator , "
               "for several");
    else if (!grouped && row->problem.length == 0 && words_look_numeric(row->fields))
        dialect->uses_commas = true;
}

/* A spreadsheet pads short rows with empty cells, even where blanks separate the heaps. */
static struct span without_trailing_commas(struct span line)
{
    while (line.length > 0 && is_one_of(line.start[line.length - 1], ", \t"))
        line.length--;
    return line;
}

/*
 * Tabs mostly just space numbers out. They mark cells where that tells a name of several words from
 * its neighbours, or shows a hole in a row that has as many tabs as a full one above.
 */
static char choose_separator(struct span line, const struct layout *layout, struct dialect *dialect)
{
    char separator = cells_find_separator(line, layout->picks);
    if (!span_holds(line, '\t'))
        return separator;
    struct tabbing tabbing = cells_survey_tabs(line);
    if (separator == ' ' && tabbing.cells > 1 && !tabbing.holed && !tabbing.crowded)
        dialect->columns = tabbing.cells;
    if (tabbing.cells == dialect->columns && (layout->picks || tabbing.holed))
        return '\t';
    return separator;
}

static void split_any(struct row *row, struct span line, const struct layout *layout,
                      struct dialect *dialect)
{
    line = cells_uncomment(fold_line(line, &row->folded));
    bool sure = cells_unbracket(&line) || dialect->separator;
    struct span cells = dialect->separator ? line : without_trailing_commas(line);
    row->separator = dialect->separator;
    if (!row->separator)
        row->separator = choose_separator(cells, layout, dialect);
    row->joined.length = row->count = 0;
    add_cells(row, cells, layout);
    row->fields = text_span(&row->joined);
    if (row->separator == ',' && !sure)
        weigh_commas(row, line, layout, dialect);
}

void row_split(struct row *row, struct span line, const struct layout *layout,
               struct dialect *dialect)
{
    row->problem.length = row->margin = 0;
    row->separator = ' ';
    row->countable = true;
    if (dialect->separator || !split_plain(row, line))
        split_any(row, line, layout, dialect);
}

void row_free(struct row *row)
{
    text_free(&row->problem);
    text_free(&row->joined);
    text_free(&row->folded);
}
