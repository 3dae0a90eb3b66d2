/*
 * Splits a row into fields. Its separator is the first that it has of tab, semicolon, bar and
 * comma, and otherwise blanks. Where the request picks fields, a field is a cell, and the other
 * cells may hold any text. Where it does not, each number of a cell is a field.
 */
#include "client/input/row.h"

#include "client/input/cells.h"
#include "client/input/field.h"
#include "client/input/fold.h"

#define MOST_HASHES 4 /* in a row's labels, before its comment */

struct row row_make(void)
{
    return (struct row){.folded = pool_text(),
                        .joined = pool_text(),
                        .message = pool_text(),
                        .scratch = pool_text()};
}

void row_object(struct row *row, const char *objection)
{
    if (row->problem)
        return;
    row->message->length = 0;
    text_format(row->message, "%s %s", quote(words_trim(row->text)).string, objection);
    row->problem = row->message->bytes;
}

static void start_field(struct row *row)
{
    if (row->count++ > 0)
        text_append_char(row->joined, ' ');
}

/* The spaces of a rule or a list must not end its field. */
static void add_word(struct row *row, struct span word, bool is_number)
{
    size_t start = row->joined->length;
    if (is_number)
        field_append_tidied(row->joined, word, is_one_of(row->separator, ";\t"));
    else
        text_append(row->joined, word);
    for (size_t i = start; i < row->joined->length; i++)
        if (row->joined->bytes[i] == ' ' || row->joined->bytes[i] == '\n')
            row->joined->bytes[i] = MEMBER_JOINT;
}

/* Where a comma may be a decimal point or group digits, it is left in its word to be refused. */
static bool lists_numbers(const struct row *row, struct span word)
{
    struct span first;
    struct span rest;
    return word.length > 0 && ascii_is_digit(word.start[0]) && span_cut(word, ',', &first, &rest) &&
           !field_is_grouped(word, ",") && !field_has_padded_group(word) &&
           (!is_one_of(row->separator, ";\t") || rest.length == 0 || span_holds(rest, ','));
}

static void add_numbers(struct row *row, struct span cell)
{
    for (struct span word; (word = syntax_next_word(&cell)).length > 0;) {
        bool is_list = lists_numbers(row, word);
        do {
            struct span number = word;
            if (is_list)
                span_cut(word, ',', &number, &word);
            if (number.length == 0)
                row->holes++;
            start_field(row);
            add_word(row, number, true);
        } while (is_list && word.length > 0);
    }
}

/* The list 1, 3, 4 has its own joints. A name that is only shown keeps its spaces. */
static void add_picked(struct row *row, struct span cell, const struct layout *layout)
{
    uint64_t bit = field_bit(row->count);
    start_field(row);
    if (!(layout->used & bit) || (layout->verbatim && !(layout->numbers & bit))) {
        add_word(row, cell, false);
        return;
    }
    add_word(row, syntax_next_word(&cell), true);
    for (struct span word; (word = syntax_next_word(&cell)).length > 0;) {
        if (layout->numbers & bit || !words_end_with(text_span(row->joined), ','))
            text_append_char(row->joined, MEMBER_JOINT);
        add_word(row, word, true);
    }
}

static void add_cell(struct row *row, struct cell cell, size_t empty, const struct layout *layout)
{
    if (row->count == 0)
        row->margin += empty;
    else
        row->holes += empty;
    for (; layout->picks && empty > 0; empty--)
        start_field(row);
    struct span text = cell.text;
    if (words_are_digits(text)) {
        start_field(row);
        text_append(row->joined, text);
        return;
    }
    if (layout->used & field_bit(row->count) && !layout->verbatim)
        text = fold_line(text, false, row->scratch);
    if (text.start != cell.text.start && words_end_with(text, '"') && span_strip(&text, "\""))
        text.length -= text.length > 0; /* they were curly */
    /* Where semicolons separate, spaces group digits. Elsewhere only a zero shows it: 1 000. */
    if (layout->numbers & field_bit(row->count) && field_is_grouped(text, " ") &&
        (row->separator == ';' ||
         (is_one_of(row->separator, ",|") && memmem(text.start, text.length, " 0", 2))))
        row_object(row, "has a cell that may be one number or several; write it without spaces");
    if (layout->picks)
        add_picked(row, text, layout);
    else
        add_numbers(row, text);
}

static void split_at(struct row *row, char separator, const struct layout *layout)
{
    row->separator = separator;
    row->joined->length = row->count = row->margin = row->holes = 0;
    row->problem = NULL;
    row->stray_quote = row->open_quote = false;
    size_t empty = 0;
    for (struct span rest = row->cells; rest.length > 0;) {
        struct cell cell = cells_next(&rest, separator);
        row->open_quote = cell.open;
        row->stray_quote |= cell.broken;
        if (cell.broken)
            row_object(row, "has a stray quote; put a pair around a whole field, or none");
        bool is_empty = cell.text.length == 0 && !cell.broken;
        if (!is_empty)
            add_cell(row, cell, empty, layout);
        empty = is_empty ? empty + 1 : 0;
    }
    row->fields = text_span(row->joined);
}

bool row_has_numbers(const struct row *row, const struct layout *layout)
{
    uint64_t numeric = 0;
    struct span rest = row->fields;
    for (size_t index = 0; index < row->count && index < 64; index++) {
        struct span field = record_next_field(&rest);
        if (words_look_numeric(field) || span_equals(field, span_of("none")))
            numeric |= field_bit(index);
        else if (layout->numbers & field_bit(index) && !layout->has_game)
            return false;
    }
    return row->count >= layout->least && numeric & layout->used;
}

bool row_has_label(const struct row *row, const struct layout *layout, struct span label)
{
    struct span rest = row->fields;
    for (size_t index = 0; rest.length > 0; index++) {
        struct span field = record_next_field(&rest);
        field.length -= words_end_with(field, ':');
        if ((index == 0 || !(layout->used & field_bit(index))) && span_matches(field, label))
            return true;
    }
    return false;
}

/* A label may hold another mark than the file's own, since a CSV writer quotes only that one. */
static void split_cells(struct row *row, struct span text, const struct layout *layout,
                        struct dialect dialect)
{
    char bracket = cells_unbracket(&text);
    row->cells = text;
    row->is_list = bracket && bracket != '|';
    const char own =
        (char)(dialect.separator ? dialect.separator : cells_find_separator(text, "\t;|,"));
    if (layout->picks && !dialect.separator && own != ' ' && dialect.usual != own &&
        is_one_of(dialect.usual, ";|,")) {
        split_at(row, dialect.usual, layout);
        if (row->count > 1 && row_has_numbers(row, layout))
            return;
    }
    split_at(row, own, layout);
    if (!layout->picks || dialect.separator || row->count >= layout->least)
        return;
    /* A tab at the row's start was taken for padding, but may end an empty cell. */
    const char *others = own == '\t' ? ";|, " : own == ' ' ? "\t" : strchr(";|,", own) + 1;
    for (const char *mark = others; *mark; mark++) {
        split_at(row, *mark, layout);
        if (row_has_numbers(row, layout))
            return;
    }
    split_at(row, own, layout);
}

/*
 * Whether the row is prose that follows a #, though numbers start its picked fields. `# 3 cases`
 * and `# made in May, 2024, 3 rows` are; `#,3,5` and `# of Ann,3,5` are records.
 */
static bool is_remark(const struct row *row, const struct layout *layout)
{
    struct span rest = row->fields;
    if (row->separator == ' ' || !span_strip(&rest, "#\t"))
        return row->separator == ' ' && span_is(words_member(rest, ' ', 0), "#");
    for (size_t index = 0; rest.length > 0; index++)
        if (!words_are_digits(record_next_field(&rest)) && layout->numbers & field_bit(index))
            return true;
    return false;
}

/* A # starts a comment, unless the picked fields lie beyond it, as in `Game #1,3,5`. */
static void split_before_comment(struct row *row, const struct layout *layout,
                                 struct dialect dialect)
{
    struct span text = row->text;
    size_t first = cells_find_comment(text, 0);
    for (size_t end = first, tries = 0;
         layout->picks && first < text.length && tries <= MOST_HASHES; tries++) {
        split_cells(row, (struct span){text.start, end}, layout, dialect);
        if (row_has_numbers(row, layout) && !is_remark(row, layout))
            return;
        if (end == text.length)
            break;
        end = cells_find_comment(text, end + 1);
    }
    split_cells(row, (struct span){text.start, first}, layout, dialect);
    /* A spreadsheet quotes a comment that holds a comma. Markdown's ``` starts one too. */
    if (span_strip(&text, "```") ||
        (span_strip(&text, "\"#") && !row->stray_quote && !field_starts_with_failure(row->fields) &&
         !row_has_numbers(row, layout) && (!layout->picks || row->count == 1)))
        split_cells(row, span_of(""), layout, dialect);
}

/* Any mark may be a letter of a string, so only blanks separate. */
static void split_words(struct row *row)
{
    row->joined->length = row->count = 0;
    for (struct span rest = row->text, word; (word = span_next_word(&rest)).length > 0;) {
        start_field(row);
        text_append(row->joined, word);
    }
    row->fields = text_span(row->joined);
}

void row_split(struct row *row, struct span text, const struct layout *layout,
               struct dialect dialect)
{
    *row = (struct row){.line = row->line,
                        .separator = ' ',
                        .folded = row->folded,
                        .joined = row->joined,
                        .message = row->message,
                        .scratch = row->scratch};
    row->is_plain = !dialect.separator && row_split_plain(row, text);
    if (row->is_plain)
        return;
    row->text = layout->verbatim ? text : fold_line(text, true, row->folded);
    if (row->text.start != text.start)
        row->raw = text;
    if (!layout->verbatim)
        split_before_comment(row, layout, dialect);
    else if (layout->picks || dialect.separator)
        split_cells(row, text, layout, dialect);
    else
        split_words(row);
    /* "" is how a spreadsheet saves an empty cell of a single column. */
    row->is_blank = row->count == 0 && !row->is_list && !span_is(words_trim(row->text), "\"\"");
}
