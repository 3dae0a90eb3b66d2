/* Makes records of the rows: each row is one, or a format lays out their numbers. */
#include "client/input/reader.h"

#include "client/input/field.h"

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* Chooses how rows are split. Those of a format hold numbers alone, unless they have labels. */
static void choose_layout(struct rows *rows, bool reads_numbers)
{
    const struct record_format *format = &rows->template->format;
    const struct named_field *first = format->fields;
    const bool is_labelled = format->head_count == 0 && format->width > 0 && !first->is_length &&
                             !first->is_used && !format->has_groups;
    rows->layout = request_template_layout(rows->template);
    if (reads_numbers)
        rows->layout = (struct layout){.has_game = rows->layout.has_game,
                                       .verbatim = rows->layout.verbatim,
                                       .used = UINT64_MAX,
                                       .numbers = is_labelled ? 0 : UINT64_MAX};
}

/* Moves to the next row that is not blank. The header comes again where files were joined. */
static inline bool next_row(struct record_reader *reader)
{
    const struct row *row = &reader->rows.row;
    const struct header *header = &reader->header;
    while (rows_next(&reader->rows))
        if (!row->is_blank &&
            !(header->line > 0 && span_equals(row->text, text_span(header->text))))
            return true;
    return false;
}

/* Records that are rows. */

/* What may put a row right that has another number of fields than the `wanted` of the request. */
static const char *width_remedy(const struct record_reader *reader, size_t wanted)
{
    const struct row *row = &reader->rows.row;
    if (row->count > wanted && row->count == reader->rows.template->form.width)
        return "if they are one state, give '{1}/{2}', and otherwise pick the heap by its number "
               "in braces";
    if (row->count > wanted)
        return "pick fields with '{1}' ..., or lay them out with --record";
    if (row->separator != ' ')
        return "fill in the missing cells";
    if (row->count == 1 && reader->records == 0 && !reader->rows.options->count_line)
        return "if it counts the records, give --count-line";
    return "if a record takes several lines, give --record";
}

static void check_width(const struct record_reader *reader, struct row *row)
{
    const struct layout *layout = &reader->rows.layout;
    const bool is_sum = !row->is_plain && memmem(row->fields.start, row->fields.length, " + ", 3);
    const size_t heaps = layout->picks || is_sum ? 0 : reader->rows.template->form.heaps;
    const bool fits_request = row->count >= layout->least && (heaps == 0 || row->count == heaps);
    const size_t taken = heaps > 0 ? heaps : layout->least;
    const size_t wanted = fits_request ? reader->header.columns : taken;
    /* A spreadsheet's last cells may be empty, but blanks leave no trace of a missing one. */
    if (fits_request && (wanted == 0 || row->count == wanted ||
                         (row->count < wanted && layout->picks && row->separator != ' ')))
        return;
    /* A word among the numbers, as in `about 89`, is the likelier cause of a field too many. */
    if (row->count > wanted && !layout->picks && !layout->verbatim && !row_has_numbers(row, layout))
        row_object(row, "has a field that is not a number; mend it, or pick fields with '{1}' ...");
    row_object(row,
               pool_format("has %zu field%s, but the %s %zu; %s", row->count, plural(row->count),
                           fits_request ? "header has" : "request takes", wanted,
                           fits_request ? "mend the row, or pick each heap by its number in braces"
                                        : width_remedy(reader, wanted)));
}

OUT_OF_LINE static void check_fields(const struct layout *layout, struct row *row)
{
    struct span rest = row->fields;
    for (size_t index = 0; index < row->count && !row->problem; index++) {
        const struct span field = record_next_field(&rest);
        const bool is_used = layout->used & field_bit(index);
        if (is_used && field.length == 0)
            row->problem = pool_format("field %zu is empty; fill it in", index + 1);
        else if (layout->numbers & field_bit(index) && !layout->verbatim)
            row->problem = field_diagnose(field);
        else if (is_used && !layout->verbatim && field_has_padded_group(field))
            row_object(row, "has a cell that may be one number or a list; remove its commas, or "
                            "its leading zeros");
    }
    if (row->count == 0 && !row->is_list)
        row_object(row, "is an empty cell; fill it in");
}

static bool read_row(struct record_reader *reader, struct record *record)
{
    struct rows *rows = &reader->rows;
    if (!next_row(reader))
        return false;
    reader->stopped = rows->options->until && !rows->options->records && rows_at_terminator(rows);
    if (reader->stopped)
        return false;
    doubts_weigh_row(&reader->doubts);
    if (!rows->row.is_plain)
        check_fields(&rows->layout, &rows->row);
    check_width(reader, &rows->row);
    *record = (struct record){rows->row.line, rows->row.fields, rows->row.problem};
    return true;
}

/* Heads and records that a format lays out. */

static bool is_at_terminator(const struct record_reader *reader)
{
    return reader->may_terminate && reader->unmatched.length == 0;
}

/* Ends the input with a bad record, since the start of the next one cannot be found. */
static bool give_up(struct record_reader *reader, size_t line, const char *cause)
{
    reader->stopped = true;
    if (!is_at_terminator(reader)) {
        reader->doubts.is_counted = false;
        reader->fault = (struct record){line, span_of(""), cause};
    }
    return false;
}

static bool give_up_row(struct record_reader *reader, const char *cause)
{
    return give_up(reader, reader->rows.row.line, pool_format("%s; the rest is not read", cause));
}

static inline bool next_number(struct record_reader *reader, struct span *number)
{
    const struct row *row = &reader->rows.row;
    while ((*number = span_next_word(&reader->unread)).length == 0) {
        if (!next_row(reader))
            return false;
        doubts_weigh_marks(&reader->doubts);
        if (row->problem)
            return give_up_row(reader, row->problem);
        reader->unread = row->fields;
    }
    return true;
}

static bool refuse_end(struct record_reader *reader, size_t line, bool in_head)
{
    const struct record_format *format = reader->builder.format;
    const struct named_field *field = &format->fields[format->steps[reader->builder.step].field];
    const bool may_be_count = reader->doubts.is_counted && !reader->doubts.counted.is_begun;
    return give_up(reader, line,
                   pool_format("the input ends inside %s, where %s lacks a number%s",
                               in_head ? "the head" : "this record", quote(field->name).string,
                               may_be_count
                                   ? "; if the first number counts the records, give --count-line"
                                   : ""));
}

/* Fills the format's fields with a head or a record. `record` gets its line and its problem. */
static bool read_numbers(struct record_reader *reader, struct record *record, bool in_head)
{
    const struct rows *rows = &reader->rows;
    /* The terminator stands in the place of a head if there are several, and else of a record. */
    reader->may_terminate = rows->options->until && in_head == (rows->options->records != NULL);
    reader->unmatched = rows->terminator;
    *record = (struct record){0};
    do {
        struct span number;
        if (!next_number(reader, &number))
            return record->line > 0 && !reader->stopped &&
                   refuse_end(reader, record->line, in_head);
        if (record->line == 0)
            record->line = rows->row.line;
        if (reader->doubts.is_open && !rows->options->head)
            doubts_weigh_number(&reader->doubts, number, reader->unread.length == 0);
        if (!rows->row.is_plain && !rows->layout.verbatim && !record->problem)
            record->problem = field_diagnose(number);
        if (reader->may_terminate)
            reader->may_terminate = record_matches(span_next_word(&reader->unmatched), number);
        const char *fault = record_builder_add(&reader->builder, number, in_head);
        if (fault)
            return give_up_row(reader, fault);
    } while (reader->builder.is_begun);
    reader->stopped = is_at_terminator(reader);
    return !reader->stopped;
}

OUT_OF_LINE static bool read_built(struct record_reader *reader, struct record *record)
{
    const struct record_format *format = reader->builder.format;
    if (!read_numbers(reader, record, false))
        return false;
    buffer_clear(reader->fields);
    for (size_t field = format->head_count; field < format->count; field++) {
        text_append(reader->fields, text_span(format->fields[field].value));
        text_append_char(reader->fields, ' ');
    }
    record->fields = (struct span){reader->fields->bytes, reader->fields->length - 1};
    return true;
}

/* Reads heads, if one is due, until one has records below it. */
OUT_OF_LINE static bool read_heads(struct record_reader *reader)
{
    const struct record_format *format = reader->builder.format;
    for (struct record head; reader->due == 0; reader->heads++) {
        choose_layout(&reader->rows, true);
        if (!read_numbers(reader, &head, true))
            return false;
        reader->due = SIZE_MAX;
        if (format->records.length > 0)
            reader->due =
                record_builder_length(&reader->builder, format->records, format->head_count);
        if (format->records.length > 0 && reader->due == SIZE_MAX)
            return give_up_row(reader, "the number of records is below 0");
        if (head.problem) /* it would spoil every record */
            return give_up(reader, head.line, head.problem);
    }
    choose_layout(&reader->rows, !format->has_rows);
    if (!format->has_rows || reader->unread.length == 0)
        return true;
    return give_up(
        reader, reader->rows.row.line,
        pool_format("%s follows the head on its row; name it in --head, or give --record",
                    quote(words_trim(reader->unread)).string));
}

static bool read_count(struct record_reader *reader)
{
    const struct record_format *format = reader->builder.format;
    struct rows *rows = &reader->rows;
    struct span count;
    if (!next_number(reader, &count))
        return false;
    reader->count_line = rows->row.line;
    const bool has_format = format->head_count + format->width > 0;
    if (words_to_count(count, &reader->count) && (has_format || reader->unread.length == 0))
        return true;
    return rows_refuse(rows, reader->count_line,
                       "%s is not a count of records; leave out --count-line, or give --skip %zu",
                       quote(rows->row.fields).string, rows->source.next.line);
}

static inline bool read_record(struct record_reader *reader, struct record *record)
{
    if (reader->stopped || (reader->due == 0 && !read_heads(reader)))
        return false;
    return reader->builder.format->has_rows ? read_row(reader, record) : read_built(reader, record);
}

bool reader_next(struct record_reader *reader, struct record *record)
{
    const struct row *row = &reader->rows.row;
    if (reader->rows.options->words.length == 0) {
        const bool found = rows_next_request(&reader->rows);
        *record = (struct record){row->line, row->fields, row->problem};
        return found;
    }
    if (read_record(reader, record)) {
        reader->due--;
        reader->records++;
        return true;
    }
    *record = reader->fault;
    reader->fault.problem = NULL;
    reader->records += record->problem != NULL;
    return record->problem != NULL;
}

/* The input as a whole. */

/* Reads what stands above the first record: titles, a count, a head and a header. */
static void read_top(struct record_reader *reader, bool is_surveyed)
{
    struct rows *rows = &reader->rows;
    const struct record_format *format = &rows->template->format;
    const bool starts_with_numbers =
        rows->options->count_line || rows->options->head || !format->has_rows;
    request_template_set_state(rows->template, span_of(""));
    *reader = (struct record_reader){.rows = *rows,
                                     .doubts = doubts_make(rows, is_surveyed),
                                     .builder = record_builder_make(format, true),
                                     .fields = pool_text(),
                                     .unread = span_of(""),
                                     .due = rows->options->head ? 0 : SIZE_MAX};
    choose_layout(rows, starts_with_numbers);
    reader->header = header_read(rows, starts_with_numbers ? BELOW_NUMBERS : BELOW_ROWS);
    if (rows->is_refused || (rows->options->count_line && !read_count(reader)) || !format->has_rows)
        return;
    if (starts_with_numbers && read_heads(reader))
        reader->header = header_read(rows, BELOW_LATER_ROWS);
    doubts_weigh_header(&reader->doubts, &reader->header);
}

/* Complains and returns false if the input is refused. */
static bool weigh_input(struct record_reader *reader, bool seeks_terminator)
{
    struct rows *rows = &reader->rows;
    if (rows->source.failure)
        return complain("cannot read %s: %s", rows->source.name, rows->source.failure);
    doubts_conclude(&reader->doubts, reader->count);
    if (seeks_terminator && !reader->stopped && reader->records > 0 && !rows->options->as_is)
        rows_refuse(rows, 0,
                    "has no record that is %s; give --until the whole closing record, such as "
                    "'0 0', or give --as-is to read to the end",
                    quote(rows->terminator).string);
    return !rows->is_refused;
}

/* Reads a file until its doubts are settled. Returns false if it is refused. */
static bool survey(struct record_reader *reader)
{
    struct rows *rows = &reader->rows;
    const bool seeks_terminator = rows->options->until && !rows->options->as_is &&
                                  !source_ends_with(&rows->source, rows->terminator);
    const struct pool_block *mark = pool_mark();
    enum doubts_need need = DOUBTS_NEED_RECORDS;
    while (need != DOUBTS_NEED_NOTHING && !rows->is_refused && !reader->stopped) {
        if (need == DOUBTS_NEED_RECORDS ? !reader_next(reader, &(struct record){0})
                                        : !next_row(reader) || rows_at_terminator(rows))
            break;
        if (need == DOUBTS_NEED_MARKS)
            doubts_weigh_marks(&reader->doubts);
        pool_release(mark);
        need = seeks_terminator ? DOUBTS_NEED_RECORDS : doubts_skim(&reader->doubts);
    }
    return weigh_input(reader, seeks_terminator);
}

bool reader_start(struct record_reader *reader)
{
    struct rows *rows = &reader->rows;
    if (rows->options->words.length == 0)
        return true;
    const struct dialect dialect = rows->dialect;
    read_top(reader, false);
    if (!rows->source.is_file)
        return !rows->is_refused;
    if (!survey(reader))
        return false;
    rows->dialect = dialect;
    source_rewind(&rows->source);
    read_top(reader, true);
    return true;
}

bool reader_conclude(struct record_reader *reader)
{
    struct rows *rows = &reader->rows;
    const struct options *options = rows->options;
    const size_t counted = options->records ? reader->heads : reader->records;
    if (!weigh_input(reader, options->until))
        return false;
    if (options->count_line && reader->count_line == 0)
        return rows_refuse(rows, 0, "has no count of records, which --count-line expects");
    if (options->count_line && counted != reader->count)
        return rows_refuse(rows, reader->count_line, "the count is %zu, but there %s %zu %s%s",
                           reader->count, counted == 1 ? "is" : "are", counted,
                           options->records ? "head" : "record", plural(counted));
    if (reader->stopped || (options->count_line && counted == 0) || !options->head)
        return true;
    if (reader->heads == 0)
        return rows_refuse(rows, 0, "has no head, which --head expects");
    if (options->records && reader->due > 0)
        return rows_refuse(rows, 0, "ends %zu record%s short of what its last head says",
                           reader->due, plural(reader->due));
    return options->records || reader->records > 0 ||
           complain("no record follows the head of %s; the fields of each record go in --record",
                    rows->source.name);
}
