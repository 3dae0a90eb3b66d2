/*
 * Finds where the records start. A *record* has numbers in the fields that the request takes. Of
 * the rows above the first record, the last that consists of names is the header, and those above
 * that are titles. Any row between the header and the first record is a bad record, and gets
 * an error. With no header, such a row may just as well be a title, so the input is refused.
 */
#include "client/input/header.h"

#include "client/input/cells.h"
#include "client/input/field.h"
#include "client/request/columns.h"

#define FARTHEST_LOOK (64 * 1024) /* in bytes, past a row that may be the first record */

struct top_search {
    struct rows *rows;
    enum below below;
    bool by_name; /* placeholders name columns, so the header is the row with those names */
    bool judges;  /* the header decides which columns are heaps */

    struct header header;
    bool is_marked;     /* the header is split by more than blanks, and has every picked field */
    struct text *state; /* the placeholders of the state that it names, after a space, */
    size_t named;       /* and how many they are; or 0 */
    const struct named_field *missing; /* a column that the request names and no row has */

    struct source_place start; /* of the rows that are not known to be titles */
    size_t stray_line;         /* of the first of those, if it is no record; else 0 */
    bool starts_as_record;     /* that row starts with a number */
    struct text *last_stray;   /* the text of the last such row */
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
    names->folded->length = 0;
    for (struct span rest = words_trim(text), word; (word = span_next_word(&rest)).length > 0;)
        text_format(names->folded, "%.*s%c", SPAN(word), span_strip(&rest, "  ") ? '\t' : ' ');
    row_split(names, text_span(names->folded), &cells, (struct dialect){.separator = '\t'});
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
    struct span first = words_member(row->fields, ' ', 0);
    if (row->is_blank || (top->by_name && top->header.line == 0))
        return false;
    return rows->layout.verbatim || (row->is_list && row->count == 0) ||
           row_has_numbers(row, &rows->layout) || rows_at_terminator(rows) ||
           (rows->layout.has_game &&
            query_find_game(top->rows->template->games, first).length > 0) ||
           (top->judges && top->is_marked && row->separator != ' ' && words_look_numeric(first));
}

/* A comment is a header only if its # is a column's name, or if it has the named columns. */
static bool is_header(struct top_search *top)
{
    const struct row *row = &top->rows->row;
    const struct row *names = &top->names;
    struct span text = row->text;
    if (top->by_name)
        span_strip(&text, "# ");
    split_names(&top->names, text, top->rows->dialect);
    if (top->by_name && top->header.line == 0) {
        const struct named_field *missing =
            columns_place(&top->rows->template->format, names->fields);
        if (missing > top->missing) /* this row has more of the names than any before it */
            top->missing = missing;
        return !missing;
    }
    if (row->is_blank &&
        (names->separator == ' ' || names->count < (names->separator == '\t' ? 3 : 2) ||
         !span_is(words_member(names->fields, ' ', 0), "#")))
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
    return top->rows->source.next.bytes - top->start.bytes > FARTHEST_LOOK;
}

/* Whether a field that should be a heap only starts as a number does, as 7B and 2024-01-05 do. */
static bool has_false_number(const struct row *row, const struct layout *layout)
{
    struct span rest = row->fields;
    for (size_t index = 0; rest.length > 0 && !layout->has_game; index++) {
        struct span field = record_next_field(&rest);
        if (layout->numbers & field_bit(index) && field.length > 0 &&
            ascii_is_digit(*field.start) && !words_are_digits(field) && !syntax_has_fields(field) &&
            !span_holds(field, MEMBER_JOINT) && words_to_number(field, &(uint64_t){0}))
            return true;
    }
    return false;
}

/*
 * `Round 2` has a number where {2} wants one. It is a title all the same if a table follows, which
 * is a header and a record with one separator, and if it could be no record of that table.
 */
static bool table_follows(struct top_search *top)
{
    const struct row *row = &top->rows->row;
    const char own = row->separator;
    const bool is_false = has_false_number(row, &top->rows->layout);
    const bool is_heaps = !top->rows->layout.picks && row->count > 1;
    char separator = '\0'; /* of the last row, if that could be the header */
    while ((is_false || !is_heaps) && rows_next(top->rows) && !is_far(top)) {
        if (row->is_blank || is_underline(row->text))
            continue;
        if (row->separator == separator && is_record(top) &&
            ((is_false && top->header.line == 0) || (separator != own && separator != ' ')))
            return true;
        if (row->is_plain || (row->separator != ' ' && !is_header(top)))
            break;
        separator = (char)(is_header(top) ? row->separator : '\0');
    }
    return false;
}

/* In `m,n` or `a,b,c`, the names that a state happens to have are just part of a series. */
static void take_state(struct top_search *top)
{
    const struct game_form *form = &top->rows->template->form;
    const struct row *names = &top->names;
    struct span state;
    top->named = form_pick_state(form, names->fields, &state);
    if (names->count < 2 || !(form->is_rule || form->heaps > 0) ||
        (top->named != names->count - names->margin && columns_are_series(names->fields)))
        top->named = 0;
    top->state->length = 0;
    if (top->named > 0)
        text_format(top->state, " %.*s", SPAN(state));
}

/* A later row may yet be the header, so the state is only tried, on a copy of the template. */
static struct layout layout_below_header(const struct top_search *top)
{
    struct request_template trial = *top->rows->template;
    request_template_set_state(&trial, text_span(top->state));
    return request_template_layout(&trial);
}

/* A row that lacks the picked fields cannot take the place of a header that has them. */
static bool take_header(struct top_search *top)
{
    struct header *header = &top->header;
    const size_t least = top->rows->layout.least;
    if (!is_header(top) || (top->is_marked && top->names.count < least && top->named == 0))
        return false;
    top->is_marked = top->names.separator != ' ' && top->names.count >= least;
    header->line = top->rows->row.line;
    header->text->length = 0;
    text_append(header->text, top->rows->row.text);
    if (top->judges)
        take_state(top);
    if (top->judges || top->by_name)
        top->rows->layout = layout_below_header(top);
    const struct row earlier = header->names;
    header->names = top->names;
    top->names = earlier;
    return true;
}

static void note_stray(struct top_search *top, const struct row *row)
{
    top->last_stray->length = 0;
    text_append(top->last_stray, row->text);
    if (top->stray_line == 0) {
        top->stray_line = row->line;
        top->starts_as_record = words_look_numeric(row->fields) || row->problem;
    }
}

/*
 * Looks at the next row, which is the current one afterwards too. A coprocess must get its answer,
 * so a pipe is not waited for once a row may be a record.
 */
static bool pass_row(struct top_search *top)
{
    struct rows *rows = top->rows;
    struct source *source = &rows->source;
    const struct row *row = &rows->row;
    const struct source_place before = source->next;
    source->kept = top->start.bytes;
    source->is_impatient = top->starts_as_record && !(top->by_name && top->header.line == 0);
    if (!rows_next(rows))
        return false;
    if (span_holds(row->text, '\0') && !top->stray_line)
        return rows_refuse(rows, 0, FIELD_NOT_TEXT);
    bool is_title = row->is_blank && !top->stray_line;
    if (is_record(top)) {
        if ((row->separator == ' ' || top->header.line == 0) && !rows->layout.verbatim &&
            !rows_at_terminator(rows) && !is_far(top) &&
            (top->below != BELOW_NUMBERS || !row->is_plain)) {
            source->is_impatient = true;
            is_title = table_follows(top);
            source->next = before;
            rows_next(rows);
        }
        top->has_record = !is_title;
    } else if (read_separator_line(&rows->dialect, row->text) || take_header(top) ||
               (is_underline(row->text) && top->header.line > 0 && !top->stray_line)) {
        is_title = true;
    } else if (!row->is_blank) {
        note_stray(top, row);
    }
    if (is_title) {
        top->start = source->next;
        top->stray_line = 0;
        top->starts_as_record = false;
    }
    return true;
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

/* The placeholders of the row's numbers, each after a space, but for the fields in `taken`. */
static const char *pick_numbers(struct span fields, uint64_t taken, const char *quotes,
                                size_t *count)
{
    const char *picks = "";
    *count = 0;
    for (size_t index = 0; fields.length > 0; index++) {
        const bool is_number = words_look_numeric(record_next_field(&fields));
        *count += is_number;
        if (is_number && index < 9 && !(taken & field_bit(index)))
            picks = pool_format("%s %s{%zu}%s", picks, quotes, index + 1, quotes);
    }
    return picks;
}

/* Refuses a header unless its names show that every column holds heaps, or the state's fields. */
static void judge_names(struct top_search *top)
{
    struct header *header = &top->header;
    const struct game_form *form = &top->rows->template->form;
    const size_t taken = form->heaps > 0 ? form->heaps : form->start;
    size_t numbers = 0;
    const char *others = pick_numbers(top->rows->row.fields,
                                      top->named > 0 ? top->rows->layout.used : 0, "", &numbers);
    /* Where a default has no column, another column of numbers may be that field, renamed. */
    if (top->named > 0 && top->named >= MIN(numbers, syntax_count_members(form->names)))
        return;
    if (top->named == 0 && !heads_columns(&header->names, &top->rows->row))
        return;
    header->columns = header->names.count - header->names.margin;
    struct span heaps = header->names.fields;
    if (top->rows->layout.has_game)
        record_next_field(&heaps);
    if (top->named == 0 &&
        (header->columns == taken || (form->heaps == 0 && columns_are_series(heaps))))
        return;
    const struct span state =
        form_join(form, pool_span("%.*s%s", SPAN(text_span(top->state)), others));
    const char *advice = "";
    if (form->width > taken && form->kinds.length == 0)
        advice = pool_format(
            "if they hold the state %.*s, join them by slashes in that order%s; or else ",
            SPAN(form->names),
            numbers == form->width ? pool_format(", as in '%.*s'", SPAN(state)) : "");
    rows_refuse(top->rows, header->line,
                "some of the columns %s may hold no heaps; %spick each heap by its name or its "
                "number in braces, give --as-is if all are heaps, or --skip %zu if this is a title",
                quote(text_span(header->text)).string, advice, header->line);
}

/* Rows such as `Ann,3,5` are no records until their numbers are picked. */
static void refuse_labels(struct top_search *top)
{
    const bool has_sample = top->stray_line && !top->rows->layout.picks;
    row_split(&top->names, has_sample ? text_span(top->last_stray) : span_of(""),
              &(struct layout){.picks = true}, top->rows->dialect);
    const char *picks = pick_numbers(top->names.fields, 0, "'", &(size_t){0});
    rows_refuse(top->rows, 0,
                "has no records: no row has just numbers where the request takes them; if the rows "
                "have labels, pick each heap by its number in braces%s%s",
                *picks ? ", as with" : "", picks);
}

static void refuse_strays(struct top_search *top)
{
    const struct named_field *missing = top->missing;
    if (missing && top->header.line == 0)
        rows_refuse(top->rows, 0, "has no header with exactly one column %s%s",
                    quote(missing->name).string,
                    missing->slot ? pool_format("; did you mean {%s}?", missing->slot) : "");
    if (top->rows->options->as_is || top->starts_as_record || top->below == BELOW_LATER_ROWS)
        return;
    if (!top->has_record && (top->stray_line || top->header.line > 0))
        refuse_labels(top);
    else if (top->stray_line && top->header.line == 0)
        rows_refuse(top->rows, top->stray_line,
                    "this row may be a title, or a bad record; give --skip %zu to pass over the "
                    "rows above the records, or --as-is to read them as records",
                    top->rows->row.line - 1);
}

struct header header_read(struct rows *rows, enum below below)
{
    struct request_template *template = rows->template;
    struct source *source = &rows->source;
    struct top_search top = {
        .rows = rows,
        .below = below,
        .by_name = below != BELOW_NUMBERS && columns_place(&template->format, span_of("")),
        .judges = below != BELOW_NUMBERS && !rows->options->as_is && template->appends,
        .header = {.text = pool_text(), .names = row_make()},
        .state = pool_text(),
        .start = source->next,
        .last_stray = pool_text(),
        .names = row_make()};
    struct span line;
    if (!top.by_name && source_peek(source, &line) && line.length > FARTHEST_LOOK &&
        ascii_is_digit(line.start[0]) && !span_holds(line, '\0'))
        return top.header; /* so long a row is no title, and is not worth splitting twice */
    const struct pool_block *mark = pool_mark();
    while (pass_row(&top) && !top.has_record && !(top.stray_line && is_far(&top)))
        pool_release(mark);
    request_template_set_state(template, text_span(top.state));
    refuse_strays(&top);
    top.header.columns = top.by_name || top.named > 0 ? top.header.names.count : 0;
    if (top.judges && top.header.line > 0 && top.has_record)
        judge_names(&top);
    source->next = top.start;
    source->kept = SIZE_MAX;
    source->is_impatient = false;
    return top.header;
}
