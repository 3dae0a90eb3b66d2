/* Cuts the input into rows, and a row into fields. */
#include "client/input/rows.h"

#include "base/quote.h"
#include "client/input/cells.h"
#include "client/input/fold.h"
#include "client/util/console.h"
#include "client/util/words.h"
#include "protocol/core.h"
#include "protocol/verbs.h"
#include "syntax/syntax.h"

/* A quote that is not closed within a row of this size is taken for a stray one. */
#define LONGEST_QUOTING_ROW MIB
#define LONGEST_RULE        (16 * MIB) /* of several lines */

/* A line of numbers with single spaces between them is its own list of fields. */
static inline bool split_plain(struct row *row, struct span line)
{
    for (row->count = 1, row->text = row->fields = line;; row->count++) {
        size_t digits = span_count_digits(line);
        if (digits == 0 || digits == line.length || line.start[digits] != ' ')
            return digits > 0 && digits == line.length;
        line = span_skip(line, digits + 1);
    }
}

/* Only the first problem of a row is told. */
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
    /* A rule's spaces must not end its field. */
    for (size_t i = start; span_is_rule(word) && i < row->joined.length; i++)
        if (row->joined.bytes[i] == ' ')
            row->joined.bytes[i] = MEMBER_JOINT;
    if (layout->numbers & bit && row->problem.length == 0)
        field_diagnose(span_skip(text_span(&row->joined), start), &row->problem);
    else if (layout->used & bit && !span_is_rule(word) && field_has_padded_group(word))
        object(row, word, "may be one number or a list; remove its commas, or its leading zeros");
}

/* A cell of several words is one field to a placeholder, and otherwise as many heaps. */
static void add_cell(struct row *row, struct span cell, const struct layout *layout)
{
    start_field(row);
    add_word(row, syntax_next_word(&cell), layout);
    for (struct span word; (word = syntax_next_word(&cell)).length > 0;) {
        /* The list 1, 3, 4 has its own joints. A name that is only shown keeps its spaces. */
        bool is_joined = words_end_with(text_span(&row->joined), ',') &&
                         layout->used & ~layout->numbers & field_bit(row->count - 1);
        if (!layout->picks)
            start_field(row);
        else if (!is_joined)
            text_append_char(&row->joined, MEMBER_JOINT);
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
        row->open_quote = cell.open;
        row->stray_quote |= cell.broken;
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

/* 1,234 is two piles to a game that takes two, or in a file that shows what its commas mean. */
static void weigh_commas(struct row *row, struct span line, const struct layout *layout,
                         struct dialect *dialect)
{
    line = words_trim(line);
    bool fits = row->count == (layout->heaps > 0 ? layout->heaps : layout->least);
    bool grouped = field_is_grouped(line, ",");
    bool padded = field_has_padded_group(line);
    row->doubts_commas = grouped && !padded && !fits && !dialect->uses_commas;
    if (row->doubts_commas || padded)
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
static bool has_tabbed_cells(struct span line, char own, const struct layout *layout,
                             struct dialect *dialect)
{
    if (!span_holds(line, '\t'))
        return false;
    struct cut cut = cells_try_separator(line, '\t');
    if (own == ' ' && cut.cells > 1 && !cut.holed && !cut.crowded)
        dialect->columns = cut.cells;
    return cut.cells > 0 && cut.cells == dialect->columns && (layout->picks || cut.holed);
}

/* Whether the mark makes a good row, with a number in each cell that is picked as a heap. */
static bool reads_whole(struct span line, char mark, const struct layout *layout)
{
    if (!layout->picks)
        return cells_find_separator(line, true) == mark;
    struct cut cut = cells_try_separator(line, mark);
    return cut.cells > 1 && cut.cells >= layout->least && !(layout->numbers & ~cut.numbers);
}

/* A name may hold any mark, so then the rows above count for more, and so does what is picked. */
static char choose_separator(struct span line, const struct layout *layout, struct dialect *dialect)
{
    char own = cells_find_separator(line, layout->picks);
    char above = dialect->table_mark;
    if (above && above != own && above != '\t' && reads_whole(line, above, layout))
        return above;
    if (has_tabbed_cells(line, own, layout, dialect))
        return '\t';
    if (!layout->picks || own == ' ')
        return own;
    for (const char *mark = "\t,"; *mark && cells_try_separator(line, own).cells < layout->least;
         mark++)
        if (reads_whole(line, *mark, layout))
            own = *mark;
    dialect->table_mark = own;
    return own;
}

__attribute__((noinline)) /* so that a plain row does not pay for this one's registers */
static void
split_any(struct row *row, struct span text, const struct layout *layout, struct dialect *dialect)
{
    row->text = fold_line(text, &row->folded);
    struct span line = cells_uncomment(row->text, layout->picks);
    char bracket = cells_unbracket(&line);
    struct span cells = dialect->separator ? line : without_trailing_commas(line);
    row->separator = dialect->separator;
    if (!row->separator)
        row->separator = choose_separator(cells, layout, dialect);
    row->joined.length = row->count = 0;
    add_cells(row, cells, layout);
    row->fields = text_span(&row->joined);
    row->is_blank = row->count == 0 && (!bracket || bracket == '|');
    if (row->separator == ',' && !bracket && !dialect->separator)
        weigh_commas(row, line, layout, dialect);
}

void row_split(struct row *row, struct span text, const struct layout *layout,
               struct dialect *dialect)
{
    row->problem.length = row->margin = 0;
    row->is_blank = row->doubts_commas = row->open_quote = row->stray_quote = false;
    row->separator = ' ';
    row->countable = true;
    row->is_plain = !dialect->separator && split_plain(row, text);
    if (!row->is_plain)
        split_any(row, text, layout, dialect);
}

void row_free(struct row *row)
{
    text_free(&row->problem);
    text_free(&row->joined);
    text_free(&row->folded);
}

static bool read_terminator(struct rows *rows, const char *record)
{
    row_split(&rows->row, span_of(record), &(struct layout){0}, &(struct dialect){0});
    text_append(&rows->terminator, rows->row.fields);
    return rows->row.count > 0 || complain("--until takes a record, such as 0 or '0 0'");
}

static bool read_separator(struct rows *rows, const char *name)
{
    rows->dialect.separator = cells_read_separator(span_of(name));
    return rows->dialect.separator ||
           complain("--separator takes a mark such as , or ; or the word tab or space, not %s",
                    quote(span_of(name)).string);
}

bool rows_open(struct rows *rows, const struct options *options, const struct layout *layout)
{
    *rows = (struct rows){.layout = layout, .skip = options->skip};
    return (!options->until || read_terminator(rows, options->until)) &&
           (!options->separator || read_separator(rows, options->separator)) &&
           source_open(&rows->source, options->input);
}

void rows_close(struct rows *rows)
{
    source_close(&rows->source);
    row_free(&rows->row);
    text_free(&rows->terminator);
}

/* Shows the first line of the next row. If that is overlong, the row is refused instead. */
static inline enum reading start_row(struct rows *rows, struct span *line)
{
    struct source *source = &rows->source;
    enum reading reading;
    while ((reading = source_peek(source, line)) == READING_WHOLE && source->line < rows->skip)
        source_take(source, *line);
    rows->row.line = source->line + 1;
    rows->row.problem.length = 0;
    if (reading == READING_WHOLE && source->overlong) {
        row_split(&rows->row, span_of(""), rows->layout, &rows->dialect);
        text_format(&rows->row.problem,
                    "the line is longer than %d MiB, the most that grundy reads", LONGEST_MIB);
        rows->row.is_blank = rows->row.countable = false;
    }
    return reading;
}

static bool has_odd_quotes(struct span text)
{
    bool odd = false;
    for (struct span before; span_cut(text, '"', &before, &text);)
        odd = !odd;
    return odd;
}

/* Adds lines until the quotes pair up. */
static enum reading close_quote(const struct source *source, struct span *lines)
{
    for (;;) {
        size_t known = lines->length;
        enum reading reading = source_peek_more(source, lines, LONGEST_QUOTING_ROW);
        if (reading != READING_WHOLE || has_odd_quotes(span_skip(*lines, known)))
            return reading;
    }
}

/* A stray quote spoils its own line alone: the next lines join it only if that makes a good row. */
static enum reading split_lines(struct rows *rows, struct span *line)
{
    if (rows->row.is_plain && split_plain(&rows->row, *line))
        return READING_WHOLE; /* it differs from the last row in its fields alone */
    const struct dialect dialect = rows->dialect;
    row_split(&rows->row, *line, rows->layout, &rows->dialect);
    if (!rows->row.open_quote || !has_odd_quotes(*line))
        return READING_WHOLE;

    rows->dialect = dialect;
    struct span lines = *line;
    enum reading reading = close_quote(&rows->source, &lines);
    if (reading != READING_WHOLE)
        return reading == READING_ENDED ? READING_WHOLE : reading;
    row_split(&rows->row, lines, rows->layout, &rows->dialect);
    if (!rows->row.stray_quote) {
        *line = lines;
        return READING_WHOLE;
    }
    rows->dialect = dialect;
    row_split(&rows->row, *line, rows->layout, &rows->dialect);
    return READING_WHOLE;
}

enum reading rows_next(struct rows *rows)
{
    enum reading reading = start_row(rows, &rows->lines);
    if (reading == READING_WHOLE && !rows->source.overlong)
        reading = split_lines(rows, &rows->lines);
    if (reading == READING_WHOLE)
        source_take(&rows->source, rows->lines);
    return reading;
}

void rows_put_back(struct rows *rows)
{
    source_put_back(&rows->source, rows->lines, rows->row.line);
}

static size_t rule_depth_after(struct span text, size_t depth)
{
    for (size_t at = 0; at < text.length; at++)
        depth = syntax_rule_depth(text, at, depth);
    return depth;
}

/* Adds lines until the rule is closed. One that never is ends where a line starts with a verb. */
static enum reading close_rule(const struct source *source, struct span *lines)
{
    for (size_t depth = rule_depth_after(*lines, 0); depth > 0;) {
        struct span more = *lines;
        enum reading reading = source_peek_more(source, &more, LONGEST_RULE);
        if (reading != READING_WHOLE)
            return reading;
        struct span line = span_skip(more, lines->length + 1);
        struct span rest = line;
        struct span word = span_next_word(&rest);
        if (word.start == line.start && verb_find(word))
            break;
        depth = rule_depth_after(line, depth);
        *lines = more;
    }
    return READING_WHOLE;
}

/* Without the quotes that a shell would need around a rule. */
static struct span unquote_rules(struct span request, struct text *out)
{
    out->length = 0;
    for (size_t at = 0, depth = 0; at < request.length; at++) {
        struct span rest = span_skip(request, at + 1);
        bool at_rule = span_is_rule(rest) || (at > 0 && request.start[at - 1] == ')');
        depth = syntax_rule_depth(request, at, depth);
        if (depth > 0 || !at_rule || !is_one_of(request.start[at], "'\""))
            text_append_char(out, request.start[at]);
    }
    return text_span(out);
}

enum reading rows_next_request(struct rows *rows)
{
    struct row *row = &rows->row;
    for (;;) {
        struct span lines;
        enum reading reading = start_row(rows, &lines);
        if (reading != READING_WHOLE)
            return reading;
        row->fields = fold_line(lines, &row->folded);
        bool is_silent = row->problem.length == 0 && core_is_silent(row->fields);
        if (!is_silent && row->problem.length == 0 && span_holds(lines, '(')) {
            if (close_rule(&rows->source, &lines) == READING_AWAITED)
                return READING_AWAITED;
            row->fields = unquote_rules(fold_line(lines, &row->folded), &row->joined);
        }
        source_take(&rows->source, lines);
        if (!is_silent)
            return READING_WHOLE;
    }
}

bool rows_is_terminator(const struct rows *rows, struct span fields)
{
    struct span wanted = text_span(&rows->terminator);
    if (wanted.length == 0)
        return false;
    for (;;) {
        struct span word = span_next_word(&wanted);
        if (!span_matches(words_unpad(word), words_unpad(span_next_word(&fields))))
            return false;
        if (word.length == 0)
            return true;
    }
}

struct rows rows_copy(const struct rows *rows)
{
    struct rows copy = {source_copy(&rows->source), rows->layout, .dialect = rows->dialect};
    text_append(&copy.terminator, text_span(&rows->terminator));
    return copy;
}

enum reading rows_look_ahead(struct rows *copy)
{
    enum reading reading;
    while ((reading = rows_next(copy)) == READING_AWAITED && copy->source.is_file)
        source_fill(&copy->source);
    if (reading == READING_WHOLE && rows_is_terminator(copy, copy->row.fields))
        return READING_ENDED;
    return reading;
}
