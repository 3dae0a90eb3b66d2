/* Makes records of the rows. */
#include "client/input/reader.h"

#include "client/input/cells.h"
#include "client/util/console.h"
#include "client/util/words.h"

/* The rows of a format, whose line ends do not matter. */
static const struct layout loose_numbers = {.used = UINT64_MAX, .numbers = UINT64_MAX};

bool reader_open(struct record_reader *reader, const struct options *options,
                 const struct layout *layout, struct record_format *format)
{
    *reader = (struct record_reader){
        .options = options,
        .layout = layout,
        .format = format,
        .guess = guess_make(&reader->rows, format,
                            !options->count_line && !options->no_count_line && !options->head),
        .builder = record_builder_make(format),
        .unread = span_of(""),
    };
    return rows_open(&reader->rows, options, format->count > 0 ? &loose_numbers : layout);
}

void reader_close(struct record_reader *reader)
{
    rows_close(&reader->rows);
    guess_free(&reader->guess);
    record_builder_free(&reader->builder);
    text_free(&reader->problem);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static enum reading give_row(const struct row *row, struct record *record)
{
    *record = (struct record){row->line, row->fields, text_span(&row->problem)};
    return READING_WHOLE;
}

static bool awaits_count(const struct record_reader *reader)
{
    return reader->options->count_line && reader->count_line == 0;
}

static bool read_count(struct record_reader *reader, struct span count)
{
    reader->count_line = reader->rows.row.line;
    if (words_to_count(words_trim(count), &reader->count))
        return true;
    complain_at(reader->rows.source.name, reader->count_line,
                "%s is not a count of records; leave out --count-line, or give --skip %zu",
                quote(count).string, reader->rows.source.line);
    reader->stopped = reader->failed = true;
    return false;
}

static bool is_sum(struct span fields)
{
    return memmem(fields.start, fields.length, " + ", 3);
}

static void check_width(const struct record_reader *reader, struct row *row)
{
    const struct layout *layout = reader->rows.layout;
    bool misfits = layout->heaps > 0 && row->count != layout->heaps && !is_sum(row->fields);
    if (!misfits && row->count >= layout->least)
        return;
    size_t wanted = misfits ? layout->heaps : layout->least;
    text_format(&row->problem, "%s has %zu field%s, but the request takes %zu; ",
                quote(words_trim(row->text)).string, row->count, plural(row->count), wanted);
    if (row->count == 1 && reader->records == 0 && !reader->options->count_line)
        text_append_string(&row->problem, "if it counts the records, give --count-line");
    else if (row->count > wanted)
        text_append_string(&row->problem,
                           "pick fields with '{1}' ..., or lay them out with --record");
    else
        text_append_string(&row->problem, "if a record takes several lines, give --record");
}

static void check_picked(const struct layout *layout, struct row *row)
{
    struct span rest = row->fields;
    for (size_t index = 0; index < layout->least && row->problem.length == 0; index++) {
        struct span field;
        span_cut(rest, ' ', &field, &rest);
        if (layout->used & field_bit(index) && field.length == 0)
            text_format(&row->problem, "field %zu is empty; fill it in", index + 1);
    }
}

static inline enum reading next_row_record(struct record_reader *reader, struct record *record)
{
    struct row *row = &reader->rows.row;
    enum reading reading = guess_next_row(&reader->guess);
    if (reading == READING_WHOLE && awaits_count(reader)) {
        if (!read_count(reader, row->fields))
            return READING_ENDED;
        guess_expect_header(&reader->guess);
        reading = guess_next_row(&reader->guess);
    }
    if (reading != READING_WHOLE)
        return reading;
    reader->stopped = reader->options->until && rows_is_terminator(&reader->rows, row->fields);
    if (reader->stopped)
        return READING_ENDED;
    guess_weigh_columns(&reader->guess);
    if (row->problem.length == 0)
        check_width(reader, row);
    if (reader->rows.layout->picks)
        check_picked(reader->rows.layout, row);
    guess_weigh_lead(&reader->guess);
    return give_row(row, record);
}

/* Where records end can no longer be told, so this bad one is the last. */
PRINTF_LIKE(4)
static enum reading give_up(struct record_reader *reader, struct record *record, size_t line,
                            const char *format, ...)
{
    const struct record_builder *builder = &reader->builder;
    reader->stopped = true;
    reader->problem.length = 0;
    if (builder->missing > 0 && rows_is_terminator(&reader->rows, text_span(&builder->fields)))
        return READING_ENDED;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&reader->problem, format, arguments);
    va_end(arguments);
    if (!reader->guess.ended)
        text_append_string(&reader->problem, "; the rest is not read");
    *record = (struct record){line, span_of(""), text_span(&reader->problem)};
    return READING_WHOLE;
}

/* After the head, each row is a record. */
static enum reading start_rows(struct record_reader *reader, struct record *record)
{
    if (words_trim(reader->unread).length > 0)
        return give_up(reader, record, reader->rows.row.line,
                       "%s follows the head on its row; name it in --head, or give --record",
                       quote(words_trim(reader->unread)).string);
    reader->rows.layout = reader->layout;
    guess_expect_header(&reader->guess);
    return next_row_record(reader, record);
}

/* Adds a number. Returns true if that ends the call of reader_next(), as `reading` then says. */
static bool add_number(struct record_reader *reader, struct span number, struct record *record,
                       enum reading *reading)
{
    struct record_builder *builder = &reader->builder;
    size_t line = reader->rows.row.line;
    guess_weigh_number(&reader->guess, number);
    if (builder->missing == 0)
        reader->problem.length = 0;
    /* The row's problem belongs to the record that has the number at fault. */
    if (reader->rows.row.problem.length > 0 && reader->problem.length == 0)
        field_diagnose(number, &reader->problem);
    switch (record_builder_add(builder, number, line)) {
    case BUILT_PART:
        if (builder->fields.length <= LONGEST_MIB * MIB)
            return false;
        *reading = give_up(reader, record, line, "the record passes %d MiB", LONGEST_MIB);
        break;
    case BUILT_HEAD:
        text_append(&reader->format->head, text_span(&builder->fields));
        if (record_format_width(reader->format) > 0)
            return false;
        *reading = start_rows(reader, record);
        break;
    case BUILT_WHOLE:
        *record = (struct record){builder->line, text_span(&builder->fields),
                                  text_span(&reader->problem)};
        reader->stopped = rows_is_terminator(&reader->rows, record->fields);
        *reading = reader->stopped ? READING_ENDED : READING_WHOLE;
        break;
    case BUILT_BAD_LENGTH:
        *reading = give_up(reader, record, line, "%s is no length", quote(number).string);
        break;
    case BUILT_BAD_LIST:
        *reading = give_up(reader, record, line, "the length of %s is below 0, or too large",
                           quote(reader->format->fields[builder->field].name).string);
        break;
    case BUILT_NOTHING:
        *reading = give_up(reader, record, line, "the head leaves no number for a record");
    }
    return true;
}

static enum reading end_building(struct record_reader *reader, struct record *record)
{
    const struct record_builder *builder = &reader->builder;
    if (builder->missing == 0)
        return READING_ENDED;
    const struct named_field *field = &reader->format->fields[builder->field];
    bool may_be_grid = field->factor_count > 1 || span_holds(text_span(&builder->fields), '.');
    return give_up(reader, record, builder->line,
                   "the input ends inside %s, where %s lacks %zu number%s%s",
                   builder->in_head ? "the head" : "this record", quote(field->name).string,
                   builder->missing, plural(builder->missing),
                   may_be_grid ? "; a grid's row must be numbers with spaces, not .#. or 010" : "");
}

static enum reading next_built_record(struct record_reader *reader, struct record *record)
{
    const struct row *row = &reader->rows.row;
    for (enum reading reading;;) {
        struct span number = span_next_word(&reader->unread);
        if (number.length == 0) {
            reading = guess_next_row(&reader->guess);
            if (reading != READING_WHOLE)
                return reading == READING_ENDED ? end_building(reader, record) : reading;
            /* A fault in the head would spoil every record. */
            if (row->problem.length > 0 && (!row->countable || reader->builder.in_head))
                return give_up(reader, record, row->line, "%.*s", (int)row->problem.length,
                               row->problem.bytes);
            reader->unread = row->fields;
        } else if (awaits_count(reader)) {
            if (!read_count(reader, number))
                return READING_ENDED;
        } else if (add_number(reader, number, record, &reading)) {
            return reading;
        }
    }
}

enum reading reader_next(struct record_reader *reader, struct record *record)
{
    if (reader->stopped)
        return READING_ENDED;
    enum reading reading;
    if (reader->options->words.length == 0) {
        reading = rows_next_request(&reader->rows);
        return reading == READING_WHOLE ? give_row(&reader->rows.row, record) : reading;
    }
    reading = reader->rows.layout == &loose_numbers ? next_built_record(reader, record)
                                                    : next_row_record(reader, record);
    reader->records += reading == READING_WHOLE;
    return reading;
}

bool reader_conclude(const struct record_reader *reader)
{
    const struct source *source = &reader->rows.source;
    if (reader->failed)
        return false;
    if (source->failure)
        return complain("cannot read %s: %s", source->name, source->failure);
    if (awaits_count(reader))
        return complain("%s has no count of records, which --count-line expects", source->name);
    if (reader->count_line > 0 && reader->records != reader->count) {
        complain_at(source->name, reader->count_line, "the count is %zu, but there %s %zu record%s",
                    reader->count, reader->records == 1 ? "is" : "are", reader->records,
                    plural(reader->records));
        return false;
    }
    bool has_head = reader->format->head.length > 0;
    if (!guess_conclude(&reader->guess, reader->count_line > 0 || has_head))
        return false;
    if (reader->options->head && reader->records == 0 && !reader->options->count_line) {
        if (!has_head)
            return complain("%s has no head, which --head expects", source->name);
        complain("note: no record follows the head of %s; the fields of each record go in --record",
                 source->name);
    }
    if (reader->options->until && !reader->stopped)
        complain("note: no whole record is %s, so all of %s was answered; --until takes every "
                 "number of the closing record",
                 quote(text_span(&reader->rows.terminator)).string, source->name);
    return true;
}
