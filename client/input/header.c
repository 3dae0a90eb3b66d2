/*
 * Finds where the records start. A *record* has numbers in the fields that the request takes. Of
 * the rows above the first record, the last that consists of names is the header, and those above
 * that are titles. Any row between the header and the first record is a record gone wrong, and gets
 * an error. With no header, such a row may just as well be a title, so the input is refused.
 */
#include "client/input/header.h"

#include "base/quote.h"
#include "base/suggest.h"
#include "client/input/cells.h"
#include "client/input/field.h"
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

/* Names. */

static struct span next_name(struct span *names)
{
    struct span name;
    span_cut(*names, ' ', &name, names);
    return name;
}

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
        struct span name = next_name(&rest);
        bool matters = layout->used & field_bit(index) || words_look_numeric(name);
        if (name.length > 0 && matters && !is_wordy(name, names->count > 1) &&
            !(index == 0 && span_is(name, "#")))
            return false;
    }
    return names->count > 0;
}

/* Whether the names differ in one number or one letter alone, which rises. */
static bool follows(struct span name, struct span next)
{
    size_t stem = 0;
    while (stem < name.length && stem < next.length && name.start[stem] == next.start[stem])
        stem++;
    while (stem > 0 && ascii_is_digit(name.start[stem - 1]))
        stem--;
    name = span_skip(name, stem);
    next = span_skip(next, stem);
    struct span digits[] = {{name.start, span_count_digits(name)},
                            {next.start, span_count_digits(next)}};
    size_t number[2];
    if (words_to_count(digits[0], &number[0]) && words_to_count(digits[1], &number[1]))
        return number[0] < number[1] &&
               span_equals(span_skip(name, digits[0].length), span_skip(next, digits[1].length));
    return name.length == 1 && next.length == 1 && is_letter_byte(name.start[0]) &&
           (stem > 0 ? name.start[0] < next.start[0] : name.start[0] + 1 == next.start[0]);
}

static bool is_series(struct span names)
{
    names = span_skip_blanks(names);
    for (struct span name = next_name(&names), next; names.length > 0; name = next)
        if (!follows(name, next = next_name(&names)))
            return false;
    return true;
}

/* Letter case, blanks and punctuation do not count, so {heap1} finds `Heap 1`. */
static bool spells(struct span name, struct span other)
{
    for (;; name = span_skip(name, 1), other = span_skip(other, 1)) {
        while (name.length > 0 && !is_letter_byte(*name.start) && !ascii_is_digit(*name.start))
            name = span_skip(name, 1);
        while (other.length > 0 && !is_letter_byte(*other.start) && !ascii_is_digit(*other.start))
            other = span_skip(other, 1);
        if (name.length == 0 || other.length == 0)
            return name.length == other.length;
        if (ascii_lower(*name.start) != ascii_lower(*other.start))
            return false;
    }
}

/* Returns the first column that the names lack or have twice, or NULL. An exact spelling wins. */
static const struct named_column *place_columns(struct named_columns *columns,
                                                const struct row *names)
{
    for (struct named_column *column = columns->items; column < columns->items + columns->count;
         column++) {
        size_t found[2] = {0};
        struct span rest = names->fields;
        for (size_t place = 0; place < names->count; place++) {
            struct span name = next_name(&rest);
            bool is_exact = span_equals(name, column->name);
            if (spells(name, column->name) && (is_exact || found[true] == 0))
                column->place = place;
            found[is_exact] += spells(name, column->name);
        }
        if (found[found[true] > 0] != 1)
            return column;
    }
    return NULL;
}

/* The search. */

struct search_top {
    struct header *header;
    struct rows *rows;
    struct request_template *template;
    struct refusal *refusal;
    bool judges;               /* the names decide which columns are heaps */
    struct source_place start; /* of the rows that are not known to be titles */
    size_t stray_line;         /* of the first of those, if it is no record; else 0 */
    bool starts_as_record;     /* that row starts with a number */
    bool has_record;           /* the current row is the first record */
    struct row names;          /* the current row, as names */
};

static size_t count_numbers(const struct row *record)
{
    size_t count = 0;
    for (struct span rest = record->fields; rest.length > 0;)
        count += words_look_numeric(next_name(&rest));
    return count;
}

/* Under a header, a row may have labels too, and the header's names decide what they are. */
static bool is_record(const struct search_top *top)
{
    const struct rows *rows = top->rows;
    const struct row *row = &rows->row;
    if (rows->layout.has_game &&
        query_find_game(text_span(&top->template->games), record_field(row->fields, 0)).length > 0)
        return true;
    if (row->separator != ' ' && top->header->has_picks &&
        (top->header->named > 0 ? count_numbers(row) > 0
                                : words_look_numeric(row->fields) && !rows->layout.picks))
        return true;
    return rows->layout.verbatim || (row->is_list && row->count == 0) ||
           row_has_numbers(row, &rows->layout) || rows_at_terminator(rows);
}

static bool is_header(struct search_top *top)
{
    const struct row *row = &top->rows->row;
    split_names(&top->names, row->text, top->rows->dialect);
    if (row->is_blank &&
        (top->names.separator == ' ' || top->names.count < (top->names.separator == '\t' ? 3 : 2) ||
         !span_is(record_field(top->names.fields, 0), "#")))
        return false;
    return are_names(&top->names, &top->rows->layout) && (row->is_blank || !is_record(top));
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

static bool is_far(const struct search_top *top)
{
    return top->rows->source.lines.head + top->rows->source.lines.searched - top->start.head >
           FARTHEST_LOOK;
}

/* A pipe is not waited for, since a coprocess must get its answer. */
static bool must_wait(const struct search_top *top, enum reading reading)
{
    return reading == READING_AWAITED && top->rows->source.is_file && !is_far(top);
}

/*
 * `Round 2` has a number where {2} wants one. It is a title all the same if a table follows: a
 * header and a record that share a separator, which the title lacks.
 */
static enum reading look_for_table(struct search_top *top, bool *found)
{
    const struct row *row = &top->rows->row;
    char separator = '\0';
    enum reading reading;
    while ((reading = rows_next(top->rows)) == READING_WHOLE && !is_far(top)) {
        if (row->is_blank || is_underline(row->text))
            continue;
        *found = row->separator == separator && is_record(top);
        if (*found || (row->separator == ' ' ? row->is_plain : !is_header(top)))
            break;
        separator = (char)(row->separator == ' ' ? '\0' : row->separator);
    }
    return must_wait(top, reading) ? READING_AWAITED : READING_WHOLE;
}

/* A row that lacks the picked fields cannot take the place of a header that has them. */
static bool take_header(struct search_top *top)
{
    struct header *header = top->header;
    const struct layout *layout = &top->rows->layout;
    if (!is_header(top) || (header->has_picks && top->names.count < layout->least))
        return false;
    header->has_picks = top->names.separator != ' ' && top->names.count >= layout->least;
    struct request_template *template = top->template;
    template->state_words.length = 0;
    if (top->judges && (template->form.is_rule || template->form.heaps > 0))
        header->named =
            form_append_state(&template->form, top->names.fields, &template->state_words);
    header->line = top->rows->row.line;
    header->text.length = 0;
    text_append(&header->text, top->rows->row.text);
    return true;
}

/* Looks at the next row. It is the current one afterwards too. */
static enum reading pass_row(struct search_top *top)
{
    struct rows *rows = top->rows;
    const struct row *row = &rows->row;
    struct source_place before = source_here(&rows->source);
    enum reading reading = rows_next(rows);
    if (reading != READING_WHOLE)
        return reading;
    if (span_holds(row->text, '\0'))
        refusal_set(top->refusal, 0, FIELD_NOT_TEXT);
    bool is_title = row->is_blank && !top->stray_line;
    if (!row->is_blank && is_record(top)) {
        if (row->separator == ' ' && !rows->layout.verbatim && !rows_at_terminator(rows) &&
            !is_far(top)) {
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

/* The judgement. */

/* Other columns of numbers could be more heaps, or a field under another name. */
static bool takes_state(const struct search_top *top)
{
    struct request_template *template = top->template;
    const struct game_form *form = &template->form;
    const struct row *names = &top->header->names;
    size_t named = top->header->named;
    bool is_whole = named == syntax_count_members(text_span(&form->names));
    return named > 0 &&
           (named == names->count - names->margin ||
            (is_whole ? form->heaps > 0 || !is_series(names->fields)
                      : count_numbers(&top->rows->row) <= named)) &&
           template_read_request(&template->state, text_span(&template->state_words),
                                 template->format);
}

static void judge_names(struct search_top *top)
{
    struct header *header = top->header;
    const struct row *names = &header->names;
    const struct row *first = &top->rows->row;
    const struct game_form *form = &top->template->form;
    size_t count = names->count - names->margin;
    struct span heaps = span_skip_blanks(names->fields);
    if (top->rows->layout.has_game)
        next_name(&heaps);
    bool is_alike = names->separator == first->separator ||
                    (is_blank(names->separator) && is_blank(first->separator));
    bool covers = is_alike && (names->separator != ' ' || count == first->count);
    if (count < 2 ||
        !(covers || is_series(heaps) || count == first->count * (names->separator != ' ')))
        return; /* it is a title, or it names a single column */
    header->columns = names->count;
    if (takes_state(top))
        return;
    header->columns = count;
    header->names_heaps = true;
    size_t taken = form->heaps > 0 ? form->heaps : form->start;
    if (form->width == count && form->width > taken && form->kinds.length == 0)
        refusal_set(top->refusal, header->line,
                    "the columns %s may be one state, %.*s; join them by slashes, as in '{1}/{2}', "
                    "or pick the heaps by their names in braces%s",
                    quote(text_span(&header->text)).string, SPAN(text_span(&form->names)),
                    form->heaps > 0 ? "" : ", or give --as-is if all are heaps");
    else if (count != taken && (form->heaps > 0 || !is_series(heaps)))
        refusal_set(
            top->refusal, header->line,
            "some of the columns %s may hold no heaps; pick each heap by its name or its "
            "number in braces, give --as-is if all are heaps, or --skip %zu if this is a title",
            quote(text_span(&header->text)).string, header->line);
}

/* Where placeholders name columns, the header is the first row that has those names. */
static enum reading find_columns(struct search_top *top)
{
    struct header *header = top->header;
    struct rows *rows = top->rows;
    struct named_columns *columns = top->template->format->columns;
    const struct named_column *missing = columns->items;
    enum reading reading;
    while ((reading = rows_next(rows)) == READING_WHOLE && !rows->row.is_plain) {
        if (read_separator_line(&rows->dialect, rows->row.text))
            continue;
        struct span text = rows->row.text;
        span_strip(&text, "# "); /* as numpy writes its header */
        split_names(&header->names, text, rows->dialect);
        const struct named_column *lacking = place_columns(columns, &header->names);
        if (!lacking) {
            header->line = rows->row.line;
            header->columns = header->names.count;
            text_append(&header->text, rows->row.text);
            return READING_WHOLE;
        }
        missing = lacking > missing ? lacking : missing;
    }
    if (reading != READING_AWAITED && rows->source.line > 0)
        refusal_set(top->refusal, 0, "has no header with exactly one column %s%s%s%s",
                    quote(missing->name).string, missing->slot ? "; did you mean {" : "",
                    missing->slot ? missing->slot : "", missing->slot ? "}?" : "");
    return reading;
}

static enum reading skip_underline(struct rows *rows)
{
    struct span line;
    enum reading reading = source_peek(&rows->source, &line);
    if (reading == READING_WHOLE && is_underline(line) && !rows->layout.verbatim)
        source_take(&rows->source, line);
    return reading == READING_AWAITED ? READING_AWAITED : READING_WHOLE;
}

static void refuse_strays(const struct search_top *top)
{
    bool has_header = top->header->line > 0;
    if (top->starts_as_record || top->header->follows_data)
        return;
    if (!top->has_record && (top->stray_line || has_header))
        refusal_set(top->refusal, 0,
                    "has no records: no row has just numbers where the request takes them; if the "
                    "rows have labels, pick each heap by its number in braces");
    else if (top->stray_line && !has_header)
        refusal_set(top->refusal, top->stray_line,
                    "this row may be a title, or a record gone wrong; give --skip %zu if all above "
                    "the records is titles, or --as-is if not",
                    top->rows->row.line - 1);
}

enum reading header_read(struct header *header, struct rows *rows,
                         struct request_template *template, bool above_rows, bool as_is,
                         struct refusal *refusal)
{
    struct search_top top = {header, rows, template, refusal,
                             .judges = above_rows && !as_is && !rows->layout.picks};
    bool by_name = above_rows && template->format->columns->count > 0;
    if (by_name && header->line == 0 && find_columns(&top) == READING_AWAITED)
        return READING_AWAITED;
    if (by_name)
        rows->layout = request_template_layout(template);
    if (by_name && rows->layout.picks)
        return skip_underline(rows);
    top.start = source_here(&rows->source);
    enum reading reading;
    do
        reading = pass_row(&top);
    while (reading == READING_WHOLE && !top.has_record && !(top.stray_line && is_far(&top)));
    bool waits = top.stray_line && (is_far(&top) || top.starts_as_record)
                     ? must_wait(&top, reading)
                     : reading == READING_AWAITED;
    if (!waits && !as_is)
        refuse_strays(&top);
    if (!waits && header->line > 0)
        split_names(&header->names, text_span(&header->text), rows->dialect);
    if (!waits && top.judges && header->line > 0 && top.has_record)
        judge_names(&top);
    source_return(&rows->source, top.start);
    row_free(&top.names);
    return waits ? READING_AWAITED : READING_WHOLE;
}
