/* The rows of data in a file. */
#include "client/input/sheet.h"

#include "base/quote.h"
#include "client/input/fold.h"
#include "client/input/header.h"
#include "client/util/console.h"
#include "client/util/words.h"
#include "protocol/core.h"

/* Past so many, rows of words are taken for bad data. */
enum {
    MOST_HEADERS = 20
};

static bool read_terminator(struct sheet *sheet, const char *record)
{
    row_split(&sheet->row, span_of(record), &(struct layout){0}, &(struct dialect){0});
    text_append(&sheet->terminator, sheet->row.fields);
    return sheet->row.count > 0 || complain("--until takes a record, such as 0 or '0 0'");
}

static bool read_separator(struct sheet *sheet, const char *name)
{
    sheet->dialect.separator = header_read_separator(span_of(name));
    return sheet->dialect.separator ||
           complain("--separator takes a mark such as , or ; or the word tab or space, not %s",
                    quote(span_of(name)).string);
}

bool sheet_open(struct sheet *sheet, const struct options *options, struct layout layout)
{
    *sheet = (struct sheet){.layout = layout, .skip = options->skip};
    return (!options->until || read_terminator(sheet, options->until)) &&
           (!options->separator || read_separator(sheet, options->separator)) &&
           source_open(&sheet->source, options->input);
}

void sheet_close(struct sheet *sheet)
{
    source_close(&sheet->source);
    row_free(&sheet->row);
    text_free(&sheet->terminator);
    text_free(&sheet->last_header);
}

bool sheet_is_terminator(const struct sheet *sheet, struct span fields)
{
    struct span wanted = text_span(&sheet->terminator);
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

static enum line_status next_line(struct sheet *sheet, struct span *line)
{
    enum line_status status;
    do
        status = source_next_line(&sheet->source, line);
    while (sheet->source.line <= sheet->skip && (status == LINE_WHOLE || status == LINE_OVERLONG));
    sheet->row.problem.length = 0;
    if (status == LINE_OVERLONG) {
        text_format(&sheet->row.problem,
                    "the line is longer than %d MiB, the most that grundy reads", LONGEST_MIB);
        sheet->row.fields = span_of("");
        sheet->row.count = 0;
        sheet->row.countable = false;
    }
    return status;
}

/* A spreadsheet may start its file with `sep=;`. */
static bool read_separator_line(struct sheet *sheet, struct span line)
{
    line = fold_line(line, &sheet->row.folded);
    if (span_strip(&line, "\"") && words_end_with(line, '"'))
        line.length--;
    if (!span_strip(&line, "sep=") || !header_read_separator(line))
        return false;
    if (!sheet->dialect.separator)
        sheet->dialect.separator = header_read_separator(line);
    return true;
}

static bool is_header(const struct sheet *sheet)
{
    const struct row *row = &sheet->row;
    if (sheet->in_data)
        return sheet->headers > 0 && span_matches(row->fields, text_span(&sheet->last_header));
    return sheet->headers < MOST_HEADERS && !sheet_is_terminator(sheet, row->fields) &&
           header_is(row, &sheet->layout);
}

static void skip_header(struct sheet *sheet, struct span line)
{
    const struct row *row = &sheet->row;
    sheet->headers++;
    sheet->last_header.length = 0;
    text_append(&sheet->last_header, row->fields);
    line = words_trim(fold_line(line, &sheet->row.folded));
    if (!sheet->in_data)
        heading_read(&sheet->heading, line, sheet->layout.has_game);
    bool names_columns = row->count > 1 && row->separator != ' ' && sheet->heading.marked;
    sheet->dialect.uses_commas |= names_columns && row->separator == ',';
    sheet->has_margin = names_columns;
    sheet->margin = row->margin;
    complain_at(sheet->source.name, sheet->source.line, "note: skipped %s as a title or header",
                quote(line).string);
}

static void skip_comment(struct sheet *sheet, struct span line)
{
    line = fold_line(line, &sheet->row.folded);
    if (!sheet->in_data && heading_starts_with_hash(line))
        heading_read(&sheet->heading, line, 0);
}

/* A table may start in any column, but a row that starts in another has lost or gained a cell. */
static void check_margin(struct sheet *sheet)
{
    struct row *row = &sheet->row;
    if (!sheet->has_margin)
        sheet->margin = row->margin;
    sheet->has_margin = true;
    if (row->margin == sheet->margin || sheet->layout.picks || row->problem.length > 0)
        return;
    row->countable = false;
    text_append_string(&row->problem,
                       row->margin > sheet->margin
                           ? "the first cell is empty, unlike those above; fill it in, or remove it"
                           : "the first cell is filled, unlike those above; if it numbers the "
                             "rows, pick the heaps with '{2}' '{3}' ...");
}

struct dialect sheet_look_ahead(const struct sheet *sheet, struct census *census)
{
    struct dialect dialect = sheet->dialect;
    struct row row = {0};
    for (struct span line, rest = queue_span(&sheet->source.lines);
         span_cut(rest, '\n', &line, &rest);) {
        row_split(&row, line, &sheet->layout, &dialect);
        if (sheet_is_terminator(sheet, row.fields))
            break;
        if (row.count > 0)
            census_add(census, &row);
    }
    row_free(&row);
    return dialect;
}

/* A row such as 100,200 is no longer in doubt if one such as 3,4 follows. */
static void split_line(struct sheet *sheet, struct span line)
{
    struct row *row = &sheet->row;
    row_split(row, line, &sheet->layout, &sheet->dialect);
    if (row->problem.length == 0 || row->separator != ',' || sheet->looked_ahead)
        return;
    sheet->looked_ahead = true;
    sheet->dialect.uses_commas = sheet_look_ahead(sheet, &(struct census){0}).uses_commas;
    row_split(row, line, &sheet->layout, &sheet->dialect);
}

enum line_status sheet_next_row(struct sheet *sheet)
{
    for (;;) {
        struct span line;
        enum line_status status = next_line(sheet, &line);
        if (status != LINE_WHOLE)
            return status == LINE_OVERLONG ? LINE_WHOLE : status;
        if (!sheet->in_data && read_separator_line(sheet, line))
            continue;
        split_line(sheet, line);
        if (sheet->row.count == 0) {
            skip_comment(sheet, line);
        } else if (is_header(sheet)) {
            skip_header(sheet, line);
        } else {
            sheet->in_data = true;
            check_margin(sheet);
            return LINE_WHOLE;
        }
    }
}

enum line_status sheet_next_request(struct sheet *sheet)
{
    for (;;) {
        struct span line;
        enum line_status status = next_line(sheet, &line);
        if (status != LINE_WHOLE)
            return status == LINE_OVERLONG ? LINE_WHOLE : status;
        sheet->row.fields = fold_line(line, &sheet->row.folded);
        if (!core_is_silent(sheet->row.fields))
            return LINE_WHOLE;
    }
}
