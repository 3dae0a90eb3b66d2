/* Makes records of the rows: each row is one, or a format lays out their numbers. */
#include "client/input/reader.h"

#include "base/quote.h"
#include "client/input/field.h"
#include "client/util/console.h"
#include "client/util/words.h"

static bool awaits_count(const struct record_reader *reader)
{
    return reader->options->count_line && reader->count_line == 0;
}

/* Whether line ends do not matter for what comes next. */
static bool reads_numbers(const struct record_reader *reader)
{
    return awaits_count(reader) || reader->builder.in_head || !reader->template->format->columns;
}

/* The rows of a format hold numbers alone, unless its first field is a label. */
static void choose_layout(struct record_reader *reader)
{
    const struct record_format *format = reader->template->format;
    struct layout layout = request_template_layout(reader->template);
    bool is_labelled = format->head_count == 0 && format->count > 0 &&
                       !format->fields[0].is_length && !format->has_groups &&
                       !(layout.used & field_bit(0));
    if (reads_numbers(reader))
        layout = (struct layout){.has_game = layout.has_game,
                                 .verbatim = layout.verbatim,
                                 .used = UINT64_MAX,
                                 .numbers = is_labelled ? 0 : UINT64_MAX};
    reader->rows.layout = layout;
}

static void start(struct record_reader *reader)
{
    struct request_template *template = reader->template;
    template_free(&template->state);
    template->state_words.length = 0;
    reader->seeks_header = true;
    reader->unread = span_of("");
    reader->builder =
        record_builder_make(template->format, text_span(&reader->rows.terminator), true);
    reader->doubts =
        doubts_make(reader->options, &reader->rows, template, &reader->header, &reader->refusal);
    choose_layout(reader);
}

static void free_state(struct record_reader *reader)
{
    header_free(&reader->header);
    doubts_free(&reader->doubts);
    record_builder_free(&reader->builder);
    text_free(&reader->refusal.cause);
    text_free(&reader->fields);
    text_free(&reader->problem);
}

bool reader_open(struct record_reader *reader, const struct options *options,
                 struct request_template *template)
{
    *reader = (struct record_reader){options, .template = template};
    if (!rows_open(&reader->rows, options))
        return false;
    start(reader);
    return true;
}

void reader_close(struct record_reader *reader)
{
    rows_close(&reader->rows);
    free_state(reader);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* Rows. */

static enum reading pass_header(struct record_reader *reader)
{
    bool above_rows = !reads_numbers(reader);
    if (header_read(&reader->header, &reader->rows, reader->template, above_rows,
                    reader->options->as_is, &reader->refusal) == READING_AWAITED)
        return READING_AWAITED;
    reader->seeks_header = false;
    choose_layout(reader);
    if (above_rows)
        doubts_weigh_header(&reader->doubts);
    reader->stopped = reader->refusal.cause.length > 0;
    return reader->stopped ? READING_ENDED : READING_WHOLE;
}

/* Moves to the next row that is not blank. The header comes again where files were joined. */
static inline enum reading next_row(struct record_reader *reader)
{
    const struct row *row = &reader->rows.row;
    enum reading reading = reader->seeks_header ? pass_header(reader) : READING_WHOLE;
    while (reading == READING_WHOLE && (reading = rows_next(&reader->rows)) == READING_WHOLE)
        if (row->is_plain ||
            !(row->is_blank ||
              (reader->header.line > 0 && span_equals(row->text, text_span(&reader->header.text)))))
            break;
    return reading;
}

/* What may put a row right that has another number of fields than the `wanted` of the request. */
static const char *width_remedy(const struct record_reader *reader, size_t wanted)
{
    const struct row *row = &reader->rows.row;
    if (row->count > wanted && row->count == reader->template->form.width)
        return "if they are one state, give '{1}/{2}', and otherwise pick the heap by its number "
               "in braces";
    if (row->count > wanted)
        return "pick fields with '{1}' ..., or lay them out with --record";
    if (row->separator != ' ')
        return "fill in the missing cells";
    if (row->count == 1 && reader->records == 0 && !reader->options->count_line)
        return "if it counts the records, give --count-line";
    return "if a record takes several lines, give --record";
}

/* A word among the numbers, as in `about 89`, is the likelier cause of a field too many. */
static void refuse_width(const struct record_reader *reader, struct row *row, size_t wanted,
                         bool by_header)
{
    const struct layout *layout = &reader->rows.layout;
    if (row->count > wanted && !layout->picks && !layout->verbatim && !row_has_numbers(row, layout))
        row_object(row, "has a field that is not a number; mend it, or pick fields with '{1}' ...");
    else if (by_header)
        row_object(row,
                   "has %zu field%s, but the header has %zu; mend the row, or pick each heap by "
                   "its number in braces",
                   row->count, plural(row->count), wanted);
    else
        row_object(row, "has %zu field%s, but the request takes %zu; %s", row->count,
                   plural(row->count), wanted, width_remedy(reader, wanted));
}

static inline void check_width(const struct record_reader *reader, struct row *row)
{
    const struct layout *layout = &reader->rows.layout;
    bool is_sum = !row->is_plain && memmem(row->fields.start, row->fields.length, " + ", 3);
    size_t heaps = layout->picks || is_sum ? 0 : reader->template->form.heaps;
    size_t columns = reader->header.columns;
    /* A spreadsheet's last cells may be empty, but blanks leave no trace of a missing one. */
    bool may_be_short = layout->picks && row->separator != ' ';
    if (row->count < layout->least || (heaps > 0 && row->count != heaps))
        refuse_width(reader, row, heaps > 0 ? heaps : layout->least, false);
    else if (columns > 0 && (row->count > columns || (row->count < columns && !may_be_short)))
        refuse_width(reader, row, columns, true);
}

static void check_fields(const struct layout *layout, struct row *row)
{
    struct span rest = row->fields;
    for (size_t index = 0; index < row->count && row->problem.length == 0; index++) {
        struct span field = record_next_field(&rest);
        if (layout->used & field_bit(index) && field.length == 0)
            text_format(&row->problem, "field %zu is empty; fill it in", index + 1);
        else if (layout->numbers & field_bit(index) && !layout->verbatim)
            field_diagnose(field, &row->problem);
        else if (layout->used & field_bit(index) && !layout->verbatim &&
                 field_has_padded_group(field))
            row_object(row, "has a cell that may be one number or a list; remove its commas, or "
                            "its leading zeros");
    }
    if (row->count == 0 && !row->is_list)
        row_object(row, "is an empty cell; fill it in");
}

static inline enum reading next_row_record(struct record_reader *reader, struct record *record)
{
    struct row *row = &reader->rows.row;
    enum reading reading = next_row(reader);
    if (reading != READING_WHOLE)
        return reading;
    if (reader->options->until && !reader->options->records && rows_at_terminator(&reader->rows)) {
        reader->stopped = true;
        return READING_ENDED;
    }
    doubts_weigh_marks(&reader->doubts);
    doubts_weigh_row(&reader->doubts);
    if (!row->is_plain)
        check_fields(&reader->rows.layout, row);
    check_width(reader, row);
    record_builder_count(&reader->builder);
    if (reader->builder.in_head)
        choose_layout(reader);
    *record = (struct record){row->line, row->fields, text_span(&row->problem)};
    return READING_WHOLE;
}

/* Formats. */

/* Ends the input with a bad record, since the start of the next one cannot be found. */
PRINTF_LIKE(4)
static enum reading give_up(struct record_reader *reader, struct record *record, size_t line,
                            const char *format, ...)
{
    reader->stopped = true;
    if (record_builder_terminates(&reader->builder))
        return READING_ENDED;
    reader->doubts.is_counted = false;
    reader->problem.length = 0;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&reader->problem, format, arguments);
    va_end(arguments);
    *record = (struct record){line, span_of(""), text_span(&reader->problem)};
    return READING_WHOLE;
}

#define UNREAD "; the rest is not read"

static enum reading give_built(struct record_reader *reader, struct record *record)
{
    const struct record_format *format = reader->template->format;
    reader->fields.length = 0;
    for (size_t field = format->head_count; field < format->count; field++) {
        text_append(&reader->fields, text_span(&format->fields[field].value));
        text_append_char(&reader->fields, ' ');
    }
    reader->fields.length--;
    *record =
        (struct record){reader->line, text_span(&reader->fields), text_span(&reader->problem)};
    return READING_WHOLE;
}

static enum reading refuse_built(struct record_reader *reader, struct record *record,
                                 enum built built, struct span number)
{
    const struct record_format *format = reader->template->format;
    size_t line = reader->rows.row.line;
    if (built == BUILT_BAD_LENGTH)
        return give_up(reader, record, line, "%s is no length" UNREAD, quote(number).string);
    if (built == BUILT_BAD_COUNT)
        return give_up(reader, record, line, "the number of records is below 0" UNREAD);
    if (built == BUILT_NOTHING)
        return give_up(reader, record, line, "the head leaves no number for a record" UNREAD);
    return give_up(
        reader, record, line, "the length of %s is below 0, or the record passes %d MiB" UNREAD,
        quote(format->fields[format->steps[reader->builder.step].field].name).string, LONGEST_MIB);
}

/* Returns READING_AWAITED if it takes more numbers to end a record. */
static enum reading add_number(struct record_reader *reader, struct span number,
                               struct record *record)
{
    struct record_builder *builder = &reader->builder;
    const struct row *row = &reader->rows.row;
    if (reader->doubts.is_open && !reader->options->head)
        doubts_weigh_number(&reader->doubts, number, reader->unread.length == 0);
    if (!builder->is_begun) {
        reader->problem.length = 0;
        reader->line = row->line;
    }
    if (!row->is_plain && !reader->rows.layout.verbatim && reader->problem.length == 0)
        field_diagnose(number, &reader->problem);
    enum built built = record_builder_add(builder, number);
    if (built == BUILT_PART)
        return READING_AWAITED;
    if (built != BUILT_WHOLE && built != BUILT_HEAD)
        return refuse_built(reader, record, built, number);
    reader->stopped = record_builder_terminates(builder);
    if (reader->stopped || built == BUILT_WHOLE)
        return reader->stopped ? READING_ENDED : give_built(reader, record);
    reader->heads++;
    if (reader->problem.length == 0)
        return READING_AWAITED;
    reader->stopped = true; /* a fault in the head would spoil every record */
    *record = (struct record){reader->line, span_of(""), text_span(&reader->problem)};
    return READING_WHOLE;
}

static enum reading end_numbers(struct record_reader *reader, struct record *record)
{
    const struct record_builder *builder = &reader->builder;
    if (!builder->is_begun)
        return READING_ENDED;
    const struct record_format *format = builder->format;
    const struct named_field *field = &format->fields[format->steps[builder->step].field];
    bool may_be_count = reader->doubts.is_counted && !reader->doubts.counted.is_begun;
    return give_up(
        reader, record, reader->line, "the input ends inside %s, where %s lacks a number%s",
        builder->in_head ? "the head" : "this record", quote(field->name).string,
        may_be_count ? "; if the first number counts the records, give --count-line" : "");
}

static enum reading read_count(struct record_reader *reader, struct span count)
{
    bool stands_alone = reader->unread.length == 0 || reader->template->format->count > 0;
    reader->count_line = reader->rows.row.line;
    if (words_to_count(count, &reader->count) && stands_alone)
        return READING_AWAITED;
    refusal_set(&reader->refusal, reader->count_line,
                "%s is not a count of records; leave out --count-line, or give --skip %zu",
                quote(reader->rows.row.fields).string, reader->rows.source.line);
    reader->stopped = true;
    return READING_ENDED;
}

/* After the count or a head, each row is a record. The first of them may have a header. */
static enum reading start_rows(struct record_reader *reader, struct record *record)
{
    if (reader->unread.length > 0)
        return give_up(reader, record, reader->rows.row.line,
                       "%s follows the head on its row; name it in --head, or give --record",
                       quote(words_trim(reader->unread)).string);
    if (reader->heads <= 1) {
        header_free(&reader->header);
        reader->header = (struct header){.follows_data = true};
        reader->seeks_header = true;
    }
    choose_layout(reader);
    return next_row_record(reader, record);
}

static enum reading next_built_record(struct record_reader *reader, struct record *record)
{
    struct row *row = &reader->rows.row;
    while (reads_numbers(reader)) {
        struct span number = span_next_word(&reader->unread);
        enum reading reading = READING_AWAITED;
        if (number.length > 0)
            reading = awaits_count(reader) ? read_count(reader, number)
                                           : add_number(reader, number, record);
        if (reading != READING_AWAITED)
            return reading;
        if (number.length > 0)
            continue;
        reading = next_row(reader);
        if (reading != READING_WHOLE)
            return reading == READING_ENDED ? end_numbers(reader, record) : reading;
        doubts_weigh_marks(&reader->doubts);
        if (row->problem.length > 0)
            return give_up(reader, record, row->line, "%.*s" UNREAD,
                           SPAN(text_span(&row->problem)));
        reader->unread = row->fields;
    }
    return start_rows(reader, record);
}

enum reading reader_next(struct record_reader *reader, struct record *record)
{
    if (reader->stopped)
        return READING_ENDED;
    enum reading reading;
    if (reader->options->words.length == 0) {
        const struct row *row = &reader->rows.row;
        reading = rows_next_request(&reader->rows);
        *record = (struct record){row->line, row->fields, text_span(&row->problem)};
        return reading;
    }
    reading =
        reads_numbers(reader) ? next_built_record(reader, record) : next_row_record(reader, record);
    reader->records += reading == READING_WHOLE;
    return reading;
}

/* The input as a whole. */

static bool seeks_terminator(const struct record_reader *reader)
{
    return reader->options->until && !reader->stopped && !reader->sees_terminator &&
           !reader->options->as_is;
}

/* Complains and returns false if the input is refused. */
static bool weigh_input(struct record_reader *reader)
{
    const char *name = reader->rows.source.name;
    struct refusal *refusal = &reader->refusal;
    if (reader->rows.source.failure)
        return complain("cannot read %s: %s", name, reader->rows.source.failure);
    doubts_conclude(&reader->doubts, reader->count);
    if (seeks_terminator(reader) && reader->records > 0)
        refusal_set(refusal, 0,
                    "has no record that is %s; give --until the whole closing record, such as "
                    "'0 0', or give --as-is to read to the end",
                    quote(text_span(&reader->rows.terminator)).string);
    if (refusal->line > 0)
        complain_at(name, refusal->line, "%.*s", SPAN(text_span(&refusal->cause)));
    else if (refusal->cause.length > 0)
        complain("%s %.*s", name, SPAN(text_span(&refusal->cause)));
    return refusal->cause.length == 0;
}

/* Once no doubt is open, the lines that cannot raise one are skipped without being split. */
static enum reading survey_next(struct record_reader *reader)
{
    struct source *source = &reader->rows.source;
    struct record record;
    if (reader->records > 0)
        source_skip(source, doubts_count_lines(&reader->doubts, queue_span(&source->lines)));
    if (reader->records == 0 || seeks_terminator(reader) || doubts_are_open(&reader->doubts))
        return reader_next(reader, &record);
    if (!doubts_may_arise(&reader->doubts) || reader->stopped)
        return READING_ENDED;
    source_skip(source, doubts_find_harmless(&reader->doubts, queue_span(&source->lines)));
    enum reading reading = next_row(reader);
    if (reading == READING_WHOLE && rows_at_terminator(&reader->rows))
        return READING_ENDED;
    if (reading == READING_WHOLE)
        doubts_weigh_marks(&reader->doubts);
    reader->unread = span_of("");
    return reading;
}

bool reader_survey(struct record_reader *reader)
{
    if (!reader->rows.source.is_file || reader->options->words.length == 0)
        return true;
    const struct dialect dialect = reader->rows.dialect;
    reader->sees_terminator =
        source_ends_with(&reader->rows.source, text_span(&reader->rows.terminator));
    for (enum reading reading;
         (reading = survey_next(reader)) != READING_ENDED && reader->refusal.cause.length == 0;)
        if (reading == READING_AWAITED)
            source_fill(&reader->rows.source);
    if (!weigh_input(reader))
        return false;
    free_state(reader);
    *reader = (struct record_reader){reader->options, reader->template, .rows = reader->rows};
    reader->rows.dialect = dialect;
    source_rewind(&reader->rows.source);
    start(reader);
    doubts_drop_rivals(&reader->doubts);
    return true;
}

bool reader_conclude(struct record_reader *reader)
{
    const struct options *options = reader->options;
    const char *name = reader->rows.source.name;
    size_t counted = options->records ? reader->heads : reader->records;
    if (!weigh_input(reader))
        return false;
    if (awaits_count(reader))
        return complain("%s has no count of records, which --count-line expects", name);
    if (options->count_line && counted != reader->count) {
        complain_at(name, reader->count_line, "the count is %zu, but there %s %zu %s%s",
                    reader->count, counted == 1 ? "is" : "are", counted,
                    options->records ? "head" : "record", plural(counted));
        return false;
    }
    if (reader->stopped || (options->count_line && counted == 0) || !options->head)
        return true;
    if (reader->heads == 0)
        return complain("%s has no head, which --head expects", name);
    if (options->records && !reader->builder.in_head)
        return complain("%s ends %zu record%s short of what its last head says", name,
                        reader->builder.records, plural(reader->builder.records));
    return options->records || reader->records > 0 ||
           complain("no record follows the head of %s; the fields of each record go in --record",
                    name);
}
