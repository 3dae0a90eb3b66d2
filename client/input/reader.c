/* The records of the input. */
#include "client/input/reader.h"

#include "base/quote.h"
#include "client/util/console.h"
#include "client/util/words.h"

static const char doubt[] =
    "stands alone above longer rows; give --count-line if it counts the records, --sized if it "
    "counts heaps, or --no-count-line if it is a record";

bool reader_open(struct reader *reader, const struct options *options, const struct layout *layout,
                 const struct record_format *format)
{
    *reader = (struct reader){.options = options, .unread = span_of("")};
    reader->assembly = record_builder_make(format);
    struct layout loose_numbers = {.used = UINT64_MAX, .numbers = UINT64_MAX};
    return sheet_open(&reader->sheet, options, format->count > 0 ? loose_numbers : *layout);
}

void reader_close(struct reader *reader)
{
    sheet_close(&reader->sheet);
    record_builder_free(&reader->assembly);
    text_free(&reader->problem);
}

static enum reading no_row(enum line_status status)
{
    return status == LINE_AWAITED ? READING_AWAITED : READING_ENDED;
}

static enum reading row_as_record(const struct reader *reader, struct record *record)
{
    const struct row *row = &reader->sheet.row;
    *record = (struct record){reader->sheet.source.line, row->fields, text_span(&row->problem)};
    return READING_RECORD;
}

static bool awaits_count(const struct reader *reader)
{
    return reader->options->count_line && reader->count_line == 0;
}

static bool read_count(struct reader *reader, struct span count)
{
    reader->count_line = reader->sheet.source.line;
    if (words_to_count(words_trim(count), &reader->count))
        return true;
    complain_at(reader->sheet.source.name, reader->count_line,
                "%s is not a count of records; leave out --count-line, or give --skip 1",
                quote(count).string);
    reader->stopped = reader->failed = true;
    return false;
}

static bool is_sum(struct span fields)
{
    return memmem(fields.start, fields.length, " + ", 3);
}

static void check_width(struct reader *reader)
{
    struct row *row = &reader->sheet.row;
    const struct layout *layout = &reader->sheet.layout;
    bool misfits = layout->heaps > 0 && row->count != layout->heaps && !is_sum(row->fields);
    if (!misfits && row->count >= layout->least)
        return;
    size_t wanted = misfits ? layout->heaps : layout->least;
    text_format(&row->problem, "%s has %zu field%s, but the request takes %zu; ",
                quote(row->fields).string, row->count, row->count == 1 ? "" : "s", wanted);
    if (row->count == 1 && reader->records == 0 && !reader->options->count_line)
        text_append_string(&row->problem, "if it counts the records, give --count-line");
    else if (row->count > wanted)
        text_append_string(&row->problem,
                           "pick fields with '{1}' ..., or lay them out with --record");
    else
        text_append_string(&row->problem, "if a record takes several lines, give --record");
}

static void check_picked(struct reader *reader)
{
    struct row *row = &reader->sheet.row;
    const struct layout *layout = &reader->sheet.layout;
    for (size_t field = 0; field < layout->least && row->problem.length == 0; field++)
        if (layout->used & field_bit(field) && record_field(row->fields, field).length == 0)
            text_format(&row->problem, "field %zu is empty; fill it in", field + 1);
}

static void check_columns(struct reader *reader)
{
    struct row *row = &reader->sheet.row;
    struct heading *heading = &reader->sheet.heading;
    if (reader->records == 0)
        heading_fit(heading, row);
    if (heading->stray > 0 && heading->stray <= row->count && row->problem.length == 0)
        text_format(&row->problem,
                    "column %zu, %s, may hold no heaps; pick those that do, as in '{2}' '{3}'",
                    heading->stray, heading->name.string);
}

static void doubt_first_row(struct reader *reader)
{
    struct sheet *sheet = &reader->sheet;
    size_t number = 0;
    if (reader->options->count_line || reader->options->no_count_line || sheet->layout.heaps > 0 ||
        !words_to_count(sheet->row.fields, &number))
        return;
    reader->census = (struct census){.first = number, .above = number};
    struct census ahead = reader->census;
    sheet_look_ahead(sheet, &ahead);
    if (census_is_suspect(&ahead))
        text_format(&sheet->row.problem, "'%zu' %s", number, doubt);
    else
        reader->doubted = sheet->source.line;
}

static void check_row(struct reader *reader)
{
    const struct row *row = &reader->sheet.row;
    if (reader->doubted)
        census_add(&reader->census, row);
    if (!reader->sheet.layout.picks)
        check_columns(reader);
    if (row->problem.length == 0)
        check_width(reader);
    if (reader->sheet.layout.picks)
        check_picked(reader);
    if (reader->records == 0 && row->problem.length == 0)
        doubt_first_row(reader);
    hunch_add(&reader->hunch, row);
}

static enum reading next_line_record(struct reader *reader, struct record *record)
{
    struct sheet *sheet = &reader->sheet;
    enum line_status status = sheet_next_row(sheet);
    if (status == LINE_WHOLE && awaits_count(reader)) {
        if (!read_count(reader, sheet->row.fields))
            return READING_ENDED;
        sheet->in_data = sheet->has_margin = false; /* a header may follow the count */
        status = sheet_next_row(sheet);
    }
    if (status != LINE_WHOLE)
        return no_row(status);
    reader->stopped = sheet->row.count > 0 && sheet_is_terminator(sheet, sheet->row.fields);
    if (reader->stopped)
        return READING_ENDED;
    check_row(reader);
    return row_as_record(reader, record);
}

/* Where records end can no longer be told, so this bad one is the last. */
static enum reading give_up(struct reader *reader, size_t line, struct record *record)
{
    reader->stopped = true;
    if (reader->assembly.missing > 0 &&
        sheet_is_terminator(&reader->sheet, text_span(&reader->assembly.fields)))
        return READING_ENDED;
    *record = (struct record){line, span_of(""), text_span(&reader->problem)};
    return READING_RECORD;
}

static enum reading end_assembly(struct reader *reader, struct record *record)
{
    const struct record_builder *assembly = &reader->assembly;
    if (assembly->missing == 0)
        return READING_ENDED;
    text_format(&reader->problem, "the input ends inside this record, where %s lacks %zu number%s",
                quote(assembly->format->fields[assembly->field].name).string, assembly->missing,
                assembly->missing == 1 ? "" : "s");
    return give_up(reader, assembly->line, record);
}

/* Returns whether there is a record to give, or the end: then `reading` says which. */
static bool assemble_unread(struct reader *reader, struct record *record, enum reading *reading)
{
    struct record_builder *assembly = &reader->assembly;
    size_t line = reader->sheet.source.line;
    for (struct span number; (number = span_next_word(&reader->unread)).length > 0;) {
        enum built assembled = record_builder_add(assembly, number, line);
        if (assembled == BUILT_WHOLE) {
            *record = (struct record){assembly->line, text_span(&assembly->fields), span_of("")};
            reader->stopped = sheet_is_terminator(&reader->sheet, record->fields);
            *reading = reader->stopped ? READING_ENDED : READING_RECORD;
            return true;
        }
        if (assembled == BUILT_BAD_LENGTH)
            text_format(&reader->problem, "%s is no length, so the rest cannot be read",
                        quote(number).string);
        else if (assembly->fields.length > LONGEST_MIB * MIB)
            text_format(&reader->problem, "the record passes %d MiB, so the rest is not read",
                        LONGEST_MIB);
        if (reader->problem.length > 0) {
            *reading = give_up(reader, line, record);
            return true;
        }
    }
    return false;
}

static enum reading next_assembled(struct reader *reader, struct record *record)
{
    const struct row *row = &reader->sheet.row;
    enum reading reading = READING_ENDED;
    while (!assemble_unread(reader, record, &reading)) {
        enum line_status status = sheet_next_row(&reader->sheet);
        if (status != LINE_WHOLE)
            return status == LINE_AWAITED ? READING_AWAITED : end_assembly(reader, record);
        if (row->problem.length > 0 && !row->countable) {
            text_format(&reader->problem, "%.*s; the rest is not read", (int)row->problem.length,
                        row->problem.bytes);
            return give_up(reader, reader->sheet.source.line, record);
        }
        reader->unread = row->fields;
        if (awaits_count(reader) && !read_count(reader, span_next_word(&reader->unread)))
            return READING_ENDED;
    }
    return reading;
}

enum reading reader_next(struct reader *reader, struct record *record)
{
    if (reader->stopped)
        return READING_ENDED;
    if (reader->options->words.length == 0) {
        enum line_status status = sheet_next_request(&reader->sheet);
        return status == LINE_WHOLE ? row_as_record(reader, record) : no_row(status);
    }
    enum reading reading = reader->assembly.format->count > 0 ? next_assembled(reader, record)
                                                              : next_line_record(reader, record);
    reader->records += reading == READING_RECORD;
    return reading;
}

/* The input may be just as it was meant, so these are no errors. */
static void note_likely_mistakes(const struct reader *reader)
{
    const struct options *options = reader->options;
    const struct sheet *sheet = &reader->sheet;
    if (options->until && !reader->stopped)
        complain("note: no whole record is %s, so all of %s was answered; --until takes every "
                 "number of the closing record",
                 quote(text_span(&sheet->terminator)).string, sheet->source.name);
    if (!options->count_line && !options->no_count_line && hunch_is_counted(&reader->hunch))
        complain("note: the first record of %s, %zu, is also the number of the others; give "
                 "--count-line if it counts them, or --no-count-line if not",
                 sheet->source.name, reader->hunch.first);
    if (!sheet->layout.picks && hunch_is_sized(&reader->hunch))
        complain("note: each row of %s starts with the number of its other fields; if that is no "
                 "heap, give --sized",
                 sheet->source.name);
}

bool reader_conclude(const struct reader *reader)
{
    const struct sheet *sheet = &reader->sheet;
    if (reader->failed || sheet->source.failed)
        return false;
    if (awaits_count(reader))
        return complain("%s has no count of records, which --count-line expects",
                        sheet->source.name);
    if (sheet->headers > 0 && !sheet->in_data && reader->count_line == 0)
        return complain("%s has no records: no row starts with a number; if the rows have labels, "
                        "pick their heaps with '{2}' '{3}' ...",
                        sheet->source.name);
    if (reader->count_line > 0 && reader->records != reader->count) {
        complain_at(sheet->source.name, reader->count_line,
                    "the count is %zu, but there %s %zu record%s", reader->count,
                    reader->records == 1 ? "is" : "are", reader->records,
                    reader->records == 1 ? "" : "s");
        return false;
    }
    if (reader->doubted && census_is_suspect(&reader->census)) {
        complain_at(sheet->source.name, reader->doubted, "'%zu' was answered, but %s",
                    reader->census.first, doubt);
        return false;
    }
    note_likely_mistakes(reader);
    return true;
}
