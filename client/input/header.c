/*
 * Finds where the records start. A *record* has numbers in the fields that the request takes. Of
 * the rows above the first record, the last that consists of names is the header, and those above
 * that are titles. Any row between the header and the first record is a bad record, and gets
 * an error. With no header, such a row may just as well be a title, so the input is refused.
 */
#include "client/input/header.h"

#include <sys/param.h>

#include "base/quote.h"
#include "client/input/cells.h"
#include "client/input/field.h"
#include "client/request/columns.h"
#include "client/request/query.h"
#include "client/util/words.h"

enum {
    FARTHEST_LOOK = 64 * 1024 /* in bytes, past a row that may be the first record */
};

void refusal_set(struct refusal *refusal, size_t line, const char *format, ...)
{
    if (refusal->cause.length > 0)
        return;
    refusal->line = line;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&refusal->cause, format, arguments);
    va_end(arguments);
}

void header_free(struct header *header)
{
    text_free(&header->text);
    row_free(&header->names);
}

struct top_search {
    struct header *header;
    struct rows *rows;
    struct request_template *template;
    struct refusal *refusal;
    bool above_rows; /* and not above a count, or the numbers of a format */
    bool by_name;    /* placeholders name columns, so the header is the row with those names */
    bool judges;     /* the header decides which columns are heaps */
    struct source_place start; /* of the rows that are not known to be titles */
    size_t stray_line;         /* of the first of those, if it is no record; else 0 */
    bool starts_as_record;     /* that row starts with a number */
    bool has_record;           /* the current row is the first record */
    struct row names;          /* the current row, as names */
};

/* One row. */

/* Whether it has a letter, and no number of its own. The 1 of h1 is part of a word. */
static bool is_wordy(struct span text, bool may_hold_number)
{
    bool has_letter = false;
    for (size_t i = 0; i < text.length; i++) {
        has_letter |= is_letter_byte(text.start[i]);
        if (ascii_is_digit(text.start[i]) &&
            (i == 0 || !(may_hold_number || is_name_byte(text.start[i - 1]))))
            return false;
    }
    return has_letter && !field_is_missing(text);
}

/* In `heap 1  heap 2`, only two blanks end a name. In `#,a,b`, the # is a name. */
static void split_names(struct row *names, struct span text, struct dialect dialect)
{
    static const struct layout cells = {.picks = true, .verbatim = true};
    text = (struct span){text.start, cells_find_comment(text, text.length > 0)};
    dialect.usual = '\0';
    row_split(names, text, &cells, dialect);
    if (names->separator != ' ' || is_wordy(text, false))
        return;
    names->folded.length = 0;
    for (struct span rest = words_trim(text), word; (word = span_next_word(&rest)).length > 0;)
        text_format(&names->folded, "%.*s%c", SPAN(word), span_strip(&rest, "  ") ? '\t' : ' ');
    row_split(names, text_span(&names->folded), &cells, (struct dialect){.separator = '\t'});
    names->separator = ' ';
}

static bool are_names(const struct row *names, const struct layout *layout)
{
    if (is_wordy(names->fields, false) && names->separator == ' ')
        return true;
    struct span rest = names->fields;
    for (size_t index = 0; index < names->count; index++) {
        struct span name = record_next_field(&rest);
        bool matters = layout->used & field_bit(index) || words_look_numeric(name);
        if (name.length > 0 && matters && !is_wordy(name, names->count > 1) &&
            !(index == 0 && span_is(name, "#")))
            return false;
    }
    return names->count > 0;
}

/* A row with a label is a record too, if it starts with a number under a table's header. */
static bool is_record(const struct top_search *top)
{
    const struct rows *rows = top->rows;
    const struct row *row = &rows->row;
    struct span first = record_field(row->fields, 0);
    if (row->is_blank || (top->by_name && top->header->line == 0))
        return false;
    return rows->layout.verbatim || (row->is_list && row->count == 0) ||
           row_has_numbers(row, &rows->layout) || rows_at_terminator(rows) ||
           (rows->layout.has_game &&
            query_find_game(text_span(&top->template->games), first).length > 0) ||
           (top->judges && top->header->is_marked && row->separator != ' ' &&
            words_look_numeric(first));
}

/* A comment is a header only if its # is a column's name, or if it has the named columns. */
static bool is_header(struct top_search *top)
{
    struct header *header = top->header;
    const struct row *row = &top->rows->row;
    const struct row *names = &top->names;
    struct span text = row->text;
    if (top->by_name)
        span_strip(&text, "# ");
    split_names(&top->names, text, top->rows->dialect);
    if (top->by_name && header->line == 0) {
        const struct named_column *missing =
            columns_place(top->template->format->columns, names->fields);
        header->missing = missing > header->missing ? missing : header->missing;
        return !missing;
    }
    if (row->is_blank &&
        (names->separator == ' ' || names->count < (names->separator == '\t' ? 3 : 2) ||
         !span_is(record_field(names->fields, 0), "#")))
        return false;
    return !top->by_name && are_names(names, &top->rows->layout) && !is_record(top);
}

/* The line under a Markdown table's header, or under a title. */
static bool is_underline(struct span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!is_one_of(text.start[i], "-=:+| \t"))
            return false;
    return span_holds(text, '|') || words_trim(text).length >= 3;
}

/* A spreadsheet may start its file with `sep=;`. */
static bool read_separator_line(struct dialect *dialect, struct span text)
{
    if (span_strip(&text, "\"") && words_end_with(text, '"'))
        text.length--;
    if (!span_strip(&text, "sep=") || !cells_read_separator(text))
        return false;
    if (!dialect->separator)
        dialect->separator = cells_read_separator(text);
    return true;
}

/* The search. */

static bool is_far(const struct top_search *top)
{
    return top->rows->source.lines.head + top->rows->source.lines.searched - top->start.head >
           FARTHEST_LOOK;
}

/* A pipe is not waited for, since a coprocess must get its answer. */
static bool must_wait(const struct top_search *top, enum reading reading)
{
    return reading == READING_AWAITED && top->rows->source.is_file && !is_far(top);
}

/* Whether a field that should be a heap only starts as a number does, as 7B and 2024-01-05 do. */
static bool has_false_number(const struct row *row, const struct layout *layout)
{
    struct span rest = row->fields;
    for (size_t index = 0; rest.length > 0 && !layout->has_game; index++) {
        struct span field = record_next_field(&rest);
        if (layout->numbers & field_bit(index) && field.length > 0 &&
            ascii_is_digit(*field.start) && !words_are_digits(field) && !span_holds(field, '/') &&
            !span_holds(field, MEMBER_JOINT) && !words_to_number(field, &(uint64_t){0}, NULL))
            return true;
    }
    return false;
}

/*
 * `Round 2` has a number where {2} wants one. It is a title all the same if a table follows, which
 * is a header and a record with one separator, and if it could be no record of that table.
 */
static enum reading look_for_table(struct top_search *top, bool *found)
{
    const struct row *row = &top->rows->row;
    const char own = row->separator;
    const bool is_false = has_false_number(row, &top->rows->layout);
    const bool is_heaps = !top->rows->layout.picks && row->count > 1;
    char separator = '\0'; /* of the last row, if that could be the header */
    enum reading reading = READING_WHOLE;
    while ((is_false || !is_heaps) && (reading = rows_next(top->rows)) == READING_WHOLE &&
           !is_far(top)) {
        if (row->is_blank || is_underline(row->text))
            continue;
        *found = row->separator == separator && is_record(top) &&
                 ((is_false && top->header->line == 0) || (separator != own && separator != ' '));
        if (*found || row->is_plain || (row->separator != ' ' && !is_header(top)))
            break;
        separator = (char)(is_header(top) ? row->separator : '\0');
    }
    return must_wait(top, reading) ? READING_AWAITED : READING_WHOLE;
}

/* In `m,n` or `a,b,c`, the names that a state happens to have are just part of a series. */
static void take_state(struct top_search *top)
{
    struct request_template *template = top->template;
    const struct row *names = &top->names;
    template_free(&template->state);
    template->state_words.length = 0;
    size_t named = form_append_state(&template->form, names->fields, &template->state_words);
    bool is_state = named > 0 && names->count > 1 &&
                    (template->form.is_rule || template->form.heaps > 0) &&
                    (named == names->count - names->margin || !columns_are_series(names->fields));
    top->header->named = is_state ? named : 0;
    if (is_state)
        template_read_request(&template->state, text_span(&template->state_words),
                              template->format);
}

/* A row that lacks the picked fields cannot take the place of a header that has them. */
static bool take_header(struct top_search *top)
{
    struct header *header = top->header;
    size_t least = top->rows->layout.least;
    if (!is_header(top) || (header->is_marked && top->names.count < least && header->named == 0))
        return false;
    header->is_marked = top->names.separator != ' ' && top->names.count >= least;
    header->line = top->rows->row.line;
    header->text.length = 0;
    text_append(&header->text, top->rows->row.text);
    if (top->judges)
        take_state(top);
    if (top->judges || top->by_name)
        top->rows->layout = request_template_layout(top->template);
    const struct row earlier = header->names;
    header->names = top->names;
    top->names = earlier;
    return true;
}

/* Looks at the next row. It is the current one afterwards too. */
static enum reading pass_row(struct top_search *top)
{
    struct rows *rows = top->rows;
    const struct row *row = &rows->row;
    struct source_place before = source_here(&rows->source);
    enum reading reading = rows_next(rows);
    if (reading != READING_WHOLE)
        return reading;
    if (span_holds(row->text, '\0') && !top->stray_line)
        refusal_set(top->refusal, 0, FIELD_NOT_TEXT);
    bool is_title = row->is_blank && !top->stray_line;
    if (is_record(top)) {
        if ((row->separator == ' ' || top->header->line == 0) && !rows->layout.verbatim &&
            !rows_at_terminator(rows) && !is_far(top) && (top->above_rows || !row->is_plain)) {
            reading = look_for_table(top, &is_title);
            source_return(&rows->source, before);
            rows_next(rows);
        }
        top->has_record = !is_title;
    } else if (read_separator_line(&rows->dialect, row->text) || take_header(top) ||
               (is_underline(row->text) && top->header->line > 0 && !top->stray_line)) {
        is_title = true;
    } else if (!row->is_blank && !top->stray_line) {
        top->stray_line = row->line;
        top->starts_as_record = words_look_numeric(row->fields) || row->problem.length > 0;
    }
    if (is_title) {
        top->start = source_here(&rows->source);
        top->stray_line = 0;
        top->starts_as_record = false;
    }
    return reading;
}

/* What the header says about the records. */

/* Whether the header speaks of the first record's columns, rather than being a title. */
static bool heads_columns(const struct row *names, const struct row *first)
{
    size_t count = names->count - names->margin;
    bool is_alike = names->separator == first->separator ||
                    (is_blank(names->separator) && is_blank(first->separator));
    bool is_marked = names->separator != ' ';
    return count > 1 && !words_end_with(names->fields, ':') &&
           ((is_alike && is_marked) || (count == first->count && (is_alike || is_marked)) ||
            columns_are_series(names->fields));
}

static size_t count_numbers(const struct row *row)
{
    size_t numbers = 0;
    for (struct span rest = row->fields; rest.length > 0;)
        numbers += words_look_numeric(record_next_field(&rest));
    return numbers;
}

/* Where a default has no column, another column of numbers may be that field under another name. */
static bool is_whole_state(const struct top_search *top)
{
    return top->header->named >= MIN(count_numbers(&top->rows->row),
                                     syntax_count_members(text_span(&top->template->form.names)));
}

/* Appends a state's placeholders: the columns that have its names, and then the other numbers. */
static void append_likely_state(const struct top_search *top, struct text *out)
{
    struct span named = words_trim(text_span(&top->template->state_words));
    uint64_t taken = top->header->named > 0 ? top->rows->layout.used : 0;
    const char *joint = named.length > 0 ? "/" : "";
    text_append(out, named);
    struct span rest = top->rows->row.fields;
    for (size_t index = 0; rest.length > 0; index++)
        if (words_look_numeric(record_next_field(&rest)) && !(taken & field_bit(index))) {
            text_format(out, "%s{%zu}", joint, index + 1);
            joint = "/";
        }
}

static void refuse_names(const struct top_search *top, size_t heaps)
{
    const struct header *header = top->header;
    const struct game_form *form = &top->template->form;
    struct text advice = {0};
    if (form->width > heaps && form->kinds.length == 0) {
        text_format(&advice, "if they hold the state %.*s, join them by slashes in that order",
                    SPAN(text_span(&form->names)));
        if (count_numbers(&top->rows->row) == form->width) {
            text_append_string(&advice, ", as in '");
            append_likely_state(top, &advice);
            text_append_char(&advice, '\'');
        }
        text_append_string(&advice, "; or else ");
    }
    refusal_set(top->refusal, header->line,
                "some of the columns %s may hold no heaps; %.*spick each heap by its name or its "
                "number in braces, give --as-is if all are heaps, or --skip %zu if this is a title",
                quote(text_span(&header->text)).string, SPAN(text_span(&advice)), header->line);
    text_free(&advice);
}

static void judge_names(struct top_search *top)
{
    struct header *header = top->header;
    const struct game_form *form = &top->template->form;
    size_t count = header->names.count - header->names.margin;
    size_t taken = form->heaps > 0 ? form->heaps : form->start;
    struct span heaps = header->names.fields;
    if (top->rows->layout.has_game)
        record_next_field(&heaps);
    if (header->named > 0 ? is_whole_state(top) : !heads_columns(&header->names, &top->rows->row))
        return;
    header->columns = count;
    header->names_heaps = true;
    if (header->named > 0 || (count != taken && (form->heaps > 0 || !columns_are_series(heaps))))
        refuse_names(top, taken);
}

/* Rows such as `Ann,3,5` are no records until their numbers are picked. The last row is the sample.
 */
static void refuse_labels(const struct top_search *top)
{
    struct row sample = {0};
    struct text picks = {0};
    if (top->stray_line && !top->rows->layout.picks)
        row_split(&sample, top->rows->row.text, &(struct layout){.picks = true},
                  top->rows->dialect);
    for (size_t index = 0; index < MIN(sample.count, 9); index++)
        if (words_are_digits(record_next_field(&sample.fields)))
            text_format(&picks, "%s '{%zu}'", picks.length > 0 ? "" : ", as with", index + 1);
    refusal_set(top->refusal, 0,
                "has no records: no row has just numbers where the request takes them; if the rows "
                "have labels, pick each heap by its number in braces%.*s",
                SPAN(text_span(&picks)));
    text_free(&picks);
    row_free(&sample);
}

static void refuse_strays(const struct top_search *top, bool as_is)
{
    const struct header *header = top->header;
    const char *slot = header->missing ? header->missing->slot : NULL;
    if (header->missing && header->line == 0)
        refusal_set(top->refusal, 0, "has no header with exactly one column %s%s%s%s",
                    quote(header->missing->name).string, slot ? "; did you mean {" : "",
                    slot ? slot : "", slot ? "}?" : "");
    if (as_is || top->starts_as_record || header->follows_data)
        return;
    if (!top->has_record && (top->stray_line || header->line > 0))
        refuse_labels(top);
    else if (top->stray_line && header->line == 0)
        refusal_set(top->refusal, top->stray_line,
                    "this row may be a title, or a bad record; give --skip %zu to pass over the "
                    "rows above the records, or --as-is to read them as records",
                    top->rows->row.line - 1);
}

enum reading header_read(struct header *header, struct rows *rows,
                         struct request_template *template, bool above_rows, bool as_is,
                         struct refusal *refusal)
{
    struct top_search top = {header,
                             rows,
                             template,
                             refusal,
                             above_rows,
                             .by_name = above_rows && template->format->columns->count > 0,
                             .start = source_here(&rows->source)};
    struct span line;
    if (header->line == 0 && !top.by_name && source_peek(&rows->source, &line) == READING_WHOLE &&
        line.length > FARTHEST_LOOK && ascii_is_digit(line.start[0]) && !span_holds(line, '\0'))
        return READING_WHOLE; /* so long a row is no title, and is not worth splitting twice */
    top.judges = above_rows && !as_is && template->appends;
    enum reading reading;
    do
        reading = pass_row(&top);
    while (reading == READING_WHOLE && !top.has_record && !(top.stray_line && is_far(&top)));
    bool is_record_anyway = top.starts_as_record && !(top.by_name && header->line == 0);
    bool waits = top.stray_line && (is_far(&top) || is_record_anyway) ? must_wait(&top, reading)
                                                                      : reading == READING_AWAITED;
    if (!waits) {
        refuse_strays(&top, as_is);
        header->columns = top.by_name || header->named > 0 ? header->names.count : 0;
        if (top.judges && header->line > 0 && top.has_record)
            judge_names(&top);
    }
    source_return(&rows->source, top.start);
    row_free(&top.names);
    return waits ? READING_AWAITED : READING_WHOLE;
}
