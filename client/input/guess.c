/* Tells titles, counts and labels from data, and says so where that could go either way. */
#include "client/input/guess.h"

#include "client/input/cells.h"
#include "client/request/query.h"
#include "client/util/console.h"
#include "client/util/words.h"

enum {
    MOST_TITLES = 20, /* past so many, rows of words are taken for bad data */
    MOST_ADVISED = 20,
    ROWS_TO_CLEAR = 1000, /* a first row that so many others leave in no doubt is answered */
    LONGEST_LENGTH = 9,   /* in digits */
    WEAK_SIGN = 3,        /* smaller counts and shorter runs fit too often by chance */
    STRONG_SIGN = 5,
};

static const char label_words[] = "# id case index idx no nr row answer expected outcome verdict";

/* These also occur in titles, such as "Test data", so they count only between marks. */
static const char cell_words[] =
    "test game round name label number num n count size result winner output";

static const char count_doubt[] =
    "stands alone above longer rows; give --count-line if it counts the records, --sized if it "
    "counts heaps, or --no-count-line if it is a record";

struct guesser guess_make(struct rows *rows, const struct record_format *format, bool weighs_count)
{
    return (struct guesser){rows, weighs_count, .other = record_builder_make(format)};
}

void guess_free(struct guesser *guess)
{
    text_free(&guess->last_title);
    text_free(&guess->advice);
    row_free(&guess->trial);
    record_builder_free(&guess->other);
}

static bool is_value(struct span field)
{
    return words_look_numeric(field) || field_is_missing(field);
}

/* field_bit() of each of the row's fields that passes the test. */
static uint64_t fields_that(bool (*test)(struct span), const struct row *row)
{
    uint64_t passed = 0;
    struct span rest = row->fields;
    for (size_t index = 0; index < row->count; index++) {
        struct span field;
        span_cut(rest, ' ', &field, &rest);
        passed |= test(field) ? field_bit(index) : 0;
    }
    return passed;
}

/* The row's cells, as placeholders would pick them. */
static const struct row *as_cells(struct guesser *guess, const struct row *row)
{
    static const struct layout cells = {.picks = true, .used = UINT64_MAX};
    struct dialect dialect = guess->rows->dialect;
    row_split(&guess->trial, row->text, &cells, &dialect);
    return &guess->trial;
}

/* Labels. */

/* The names in a header. */
struct names {
    struct span rest;
    char separator;
    size_t place; /* of the last that was taken, from 1 */
};

static struct names names_of(struct span text, char separator)
{
    cells_unbracket(&text);
    if (!separator && span_holds(words_trim(text), '\t'))
        separator = '\t';
    if (!separator)
        separator = cells_find_separator(text, true);
    return (struct names){text, separator, 0};
}

/* Empty past the last. An empty cell between two names has a place, unless tabs just align them. */
static struct span next_name(struct names *names)
{
    struct span name = span_of("");
    while (name.length == 0 && names->rest.length > 0) {
        name = cells_next(&names->rest, names->separator).text;
        names->place += name.length > 0 || (names->place > 0 && names->separator != '\t');
    }
    return name;
}

static bool is_letter(char byte)
{
    return is_ascii_letter(byte) || (signed char)byte < 0;
}

/* The name without the number or the letter that tells it from its like: heap 2, pile_b, A. */
static struct span stem_of(struct span name)
{
    size_t length = name.length;
    if (length == 1 || !is_letter(name.start[length - 2]))
        length--;
    while (length > 0 && !is_letter(name.start[length - 1]))
        length--;
    return (struct span){name.start, length};
}

static bool are_alike(struct span name, struct span other)
{
    return other.length > 0 && !span_is(name, "#") && !span_is(other, "#") &&
           span_matches(stem_of(name), stem_of(other));
}

static bool starts_with_one_of(struct span name, const char *list)
{
    size_t length = 1;
    while (length < name.length && is_letter(name.start[length]))
        length++;
    for (struct span rest = span_of(list); rest.length > 0;)
        if (span_matches((struct span){name.start, length}, span_next_word(&rest)))
            return true;
    return false;
}

/* Columns may be called 1 and 2, but 4 and 5 are the heaps of a row gone wrong. */
static struct header survey_names(struct names names, struct span *series)
{
    /* A title may hold a comma too, but then with a space after it. */
    bool spaced = memmem(names.rest.start, names.rest.length, ", ", 2);
    struct header header = {names.separator, .marked = names.separator != ' ' && !spaced,
                            .wordy = true};
    struct span before = span_of("");
    for (struct span name; (name = next_name(&names)).length > 0; before = name) {
        bool is_number = words_are_digits(name);
        header.columns++;
        header.wordy &= !is_number;
        if (are_alike(name, before) && (!is_number || span_is(before, "1"))) {
            header.series = true;
            *series = name;
        }
    }
    return header;
}

/* A name unlike its neighbours' is doubted if it is a label's, or if others do come in a series. */
static void read_header(struct guesser *guess, struct names names)
{
    struct span series = span_of("");
    struct header header = survey_names(names, &series);
    struct span before = span_of("");
    struct span name = next_name(&names);
    if (name.length > 0 && is_one_of(name.start[0], "-:=+"))
        return; /* the rule under a header */
    for (struct span after; name.length > 0; before = name, name = after) {
        size_t place = names.place;
        after = next_name(&names);
        bool is_game = place == 1 && guess->rows->layout->has_game && !span_is(name, "#");
        bool is_label =
            !is_game && !are_alike(name, before) && !are_alike(name, after) &&
            ((header.series && !are_alike(name, series)) || starts_with_one_of(name, label_words) ||
             (names.separator != ' ' && starts_with_one_of(name, cell_words)));
        if (!is_label) {
            header.heaps |= field_bit(place - 1);
        } else if (header.label == 0) {
            header.label = place;
            header.label_name = quote(name);
        }
    }
    guess->header = header;
}

/* The 1 of `Case 1:` or `Test 1.` is none. */
static bool may_be_heap(struct span field)
{
    return is_value(field) && !is_one_of(words_end(field)[-1], ":.)");
}

/*
 * Appends the placeholders for the current row's heaps. Its first `unnamed` columns are none. If
 * the header does not cover the row, any placeholders might drop a heap, so it appends nothing.
 */
static void advise_picks(struct guesser *guess, const struct header *header, size_t unnamed,
                         struct text *out)
{
    const struct row *cells = as_cells(guess, &guess->rows->row);
    if (cells->count > MOST_ADVISED || cells->count <= cells->margin + unnamed)
        return;
    size_t first = cells->margin + unnamed;
    uint64_t picks = fields_that(may_be_heap, cells) >> first << first;
    if (guess->rows->layout->has_game)
        picks |= field_bit(first);
    if (header) {
        if (cells->count - first > header->columns || header->columns > MOST_ADVISED)
            return;
        picks = header->heaps << first & (header->series ? UINT64_MAX : picks);
    }
    if (picks)
        text_append_string(out, ", or pick the heaps with");
    for (size_t field = 0; field < 64; field++)
        if (picks >> field & 1)
            text_format(out, " '{%zu}'", field + 1);
}

/*
 * The first record shows whether the header was one. pandas and R number the rows, from 0 or 1, in
 * a column that their header leaves out.
 */
static void fit_header(struct guesser *guess, const struct row *first)
{
    struct header *header = &guess->header;
    struct span start = record_field(first->fields, 0);
    bool numbered = first->count == header->columns + 1 && (header->marked || header->series) &&
                    (span_is(start, "0") || span_is(start, "1"));
    bool fits =
        header->columns >= 2 && (header->marked || numbered || first->count == header->columns);
    bool unnamed = fits && numbered && header->label == 0;
    if (!fits || unnamed) {
        header->label = unnamed;
        header->label_name = (struct quoted){"with no name"};
    }
    guess->advice.length = 0;
    if (header->label > 0)
        advise_picks(guess, header, unnamed, &guess->advice);
    else if (first->count > 1) /* in case the first column turns out to count the rows */
        advise_picks(guess, NULL, 1, &guess->advice);
}

void guess_weigh_columns(struct guesser *guess)
{
    struct row *row = &guess->rows->row;
    const struct header *header = &guess->header;
    if (guess->rows->layout->picks) {
        if (row->count > 0 && starts_with_one_of(row->fields, "total totals subtotal sum"))
            guess->total_line = row->line;
        return;
    }
    if (guess->leads.rows == 0)
        fit_header(guess, row);
    if (header->label > 0 && header->label <= row->count && row->problem.length == 0) {
        text_format(&row->problem, "column %zu, %s, may hold no heaps; remove it", header->label,
                    header->label_name.string);
        text_append(&row->problem, text_span(&guess->advice));
    }
}

/* A table may start in any column, but a row that starts in another has lost or gained a cell. */
static void check_margin(struct guesser *guess, struct row *row)
{
    if (!guess->has_margin)
        guess->margin = row->margin;
    guess->has_margin = true;
    if (row->margin == guess->margin || guess->rows->layout->picks || row->problem.length > 0)
        return;
    row->countable = false;
    if (row->margin > guess->margin) {
        text_append_string(&row->problem,
                           "the first cell is empty, unlike those above; fill it in, or remove it");
        return;
    }
    text_append_string(&row->problem, "the first cell is filled, unlike those above; if it numbers "
                                      "the rows, remove that column");
    advise_picks(guess, guess->header.marked ? &guess->header : NULL, guess->margin - row->margin,
                 &row->problem);
}

/* Titles and comments. */

/* O and l may be typed for 0 and 1: `l0` is a number gone wrong, and so is the start of `O 3`. */
static bool starts_with_typo(struct span fields)
{
    struct span first = span_next_word(&fields);
    bool has_digit = false;
    for (size_t i = 0; i < first.length; i++) {
        if (!is_one_of(first.start[i], "0123456789OolI"))
            return false;
        has_digit |= ascii_is_digit(first.start[i]);
    }
    return has_digit || words_are_digits(span_next_word(&fields));
}

/* If the daemon was too busy to list its games, any word may be one. */
static bool may_be_game(const struct layout *layout, struct span word)
{
    return layout->games.length == 0 || query_find_game(layout->games, word).length > 0;
}

static bool looks_like_title(const struct rows *rows)
{
    const struct row *row = &rows->row;
    const struct layout *layout = rows->layout;
    struct span rest = row->fields;
    struct span first = span_next_word(&rest);
    if (row->count == 0 || is_value(first) || starts_with_typo(row->fields) ||
        rows_is_terminator(rows, row->fields))
        return false;
    bool uses_value = fields_that(is_value, row) & layout->used;
    if (layout->has_game)
        return !may_be_game(layout, first) && !uses_value;
    /* Unless the first field is a heap, it may label a row that has all that is picked. */
    return layout->numbers & field_bit(0) || row->count < layout->least || !uses_value;
}

static bool repeats_title(const struct guesser *guess, const struct row *row)
{
    return guess->titles > 0 && span_matches(row->fields, text_span(&guess->last_title));
}

enum row_kind {
    ROW_DATA,
    ROW_TITLE,
    ROW_UNDECIDED, /* until more input comes */
};

/* Under a table's header, a cell with a number makes a row data, unless another header follows. */
static enum row_kind look_for_header(struct guesser *guess)
{
    struct rows ahead = rows_copy(guess->rows);
    enum row_kind kind = ROW_DATA;
    for (size_t seen = 0; seen < MOST_TITLES && kind == ROW_DATA; seen++) {
        enum reading reading = rows_look_ahead(&ahead);
        if (reading == READING_AWAITED)
            kind = ROW_UNDECIDED;
        else if (reading == READING_ENDED || !(ahead.row.is_blank || looks_like_title(&ahead)))
            break;
        else if (!ahead.row.is_blank && !fields_that(words_are_digits, as_cells(guess, &ahead.row)))
            kind = ROW_TITLE;
    }
    rows_close(&ahead);
    return kind;
}

static enum row_kind kind_of(struct guesser *guess, const struct row *row)
{
    const struct header *header = &guess->header;
    if (guess->in_data)
        return repeats_title(guess, row) ? ROW_TITLE : ROW_DATA;
    if (guess->titles >= MOST_TITLES || !looks_like_title(guess->rows))
        return ROW_DATA;
    if (!header->marked || !header->wordy || header->columns < 2)
        return ROW_TITLE;
    struct span series;
    struct header own = survey_names(names_of(row->text, guess->rows->dialect.separator), &series);
    bool in_table = own.marked && own.separator == header->separator && own.columns > 1;
    return in_table && fields_that(words_are_digits, as_cells(guess, row)) ? look_for_header(guess)
                                                                           : ROW_TITLE;
}

static void skip_title(struct guesser *guess, const struct row *row)
{
    struct dialect *dialect = &guess->rows->dialect;
    guess->titles++;
    guess->last_title.length = 0;
    text_append(&guess->last_title, row->fields);
    if (!guess->in_data) {
        read_header(guess, names_of(row->text, dialect->separator));
        guess->advice.length = 0;
        advise_picks(guess, NULL, 0, &guess->advice);
    }
    bool names_columns = row->count > 1 && row->separator != ' ' && guess->header.marked;
    dialect->uses_commas |= names_columns && row->separator == ',';
    dialect->table_mark = (char)(guess->header.marked ? guess->header.separator : '\0');
    guess->has_margin = names_columns;
    guess->margin = row->margin;
    complain_at(guess->rows->source.name, row->line, "note: skipped %s as a title or header",
                quote(words_trim(row->text)).string);
}

/* Whether a comment would be a record without its #. One that is put out of use has a space. */
static bool has_shape_of_data(struct guesser *guess, struct span comment)
{
    const struct layout *layout = guess->rows->layout;
    if (!span_strip(&comment, "#") || (words_start_with(comment, ' ') && layout->used & 1))
        return false;
    struct row *row = &guess->trial;
    struct dialect dialect = guess->rows->dialect;
    row_split(row, comment, layout, &dialect);
    uint64_t needed = layout->used & (field_bit(row->count) - 1);
    return row->count > 1 && row->count >= layout->least && row->problem.length == 0 &&
           (fields_that(words_look_numeric, row) & needed) == needed;
}

static void skip_comment(struct guesser *guess, const struct row *row)
{
    if (has_shape_of_data(guess, words_trim(row->text)) && guess->comments++ == 0)
        guess->first_comment = row->line;
    if (guess->in_data)
        return;
    /* A header's first column may be called #. A tab may just as well indent a comment. */
    struct names names = names_of(row->text, guess->rows->dialect.separator);
    struct names rest = names;
    if (names.separator != ' ' && span_is(next_name(&rest), "#") && next_name(&rest).length > 0 &&
        (names.separator != '\t' || next_name(&rest).length > 0))
        read_header(guess, names);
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

/* A row such as 100,200 is no longer in doubt if one such as 3,4 follows. */
static void look_for_commas(struct guesser *guess)
{
    struct rows *rows = guess->rows;
    struct rows ahead = rows_copy(rows);
    while (!ahead.dialect.uses_commas && rows_look_ahead(&ahead) == READING_WHOLE)
        continue;
    rows->dialect.uses_commas = ahead.dialect.uses_commas;
    rows_close(&ahead);
    guess->weighed_commas = true;
    if (rows->dialect.uses_commas) {
        rows->row.problem.length = 0;
        rows->row.countable = true;
    }
}

enum reading guess_next_row(struct guesser *guess)
{
    struct row *row = &guess->rows->row;
    enum reading reading;
    while ((reading = rows_next(guess->rows)) == READING_WHOLE) {
        if (row->is_plain && guess->in_data && guess->margin == 0)
            return READING_WHOLE; /* most rows leave nothing to guess */
        if (!guess->in_data && read_separator_line(&guess->rows->dialect, row->text))
            continue;
        if (row->doubts_commas && !guess->weighed_commas)
            look_for_commas(guess);
        if (row->is_blank) {
            skip_comment(guess, row);
            continue;
        }
        switch (kind_of(guess, row)) {
        case ROW_UNDECIDED:
            rows_put_back(guess->rows);
            return READING_AWAITED;
        case ROW_DATA:
            guess->in_data = true;
            check_margin(guess, row);
            return READING_WHOLE;
        case ROW_TITLE:
            skip_title(guess, row);
        }
    }
    guess->ended = reading == READING_ENDED;
    return reading;
}

void guess_expect_header(struct guesser *guess)
{
    guess->in_data = guess->has_margin = false;
}

/* Counts. */

static inline void add_lead(struct leads *leads, const struct row *row)
{
    const size_t above = leads->rows++;
    /* Once both runs are broken, only a number short enough for a length is worth reading. */
    bool matters = leads->rising == above || leads->counted == above ||
                   (row->count == 1 && row->fields.length <= LONGEST_LENGTH);
    size_t lead = 0;
    bool is_number = matters && words_to_count(record_field(row->fields, 0), &lead);
    if (above == 0) {
        leads->first = lead;
        leads->first_width = is_number ? row->count : 0;
    } else {
        leads->width = above == 1 || leads->width == row->count ? row->count : 0;
    }
    if (row->count > 1) {
        leads->wide++;
        leads->sized += row->count == leads->above;
    }
    leads->above = row->count == 1 ? lead : 0;
    if (!is_number)
        return;
    leads->rising += leads->rising == above && lead == leads->first + above;
    if (leads->counted < above || lead != row->count - 1)
        return;
    leads->counted++;
    leads->varied |= above > 0 && lead != leads->longest;
    if (leads->longest < lead)
        leads->longest = lead;
}

/* Whether the first row is the odd one out, or counts the rows or the heaps below it. */
static bool starts_with_count(const struct leads *leads)
{
    size_t below = leads->rows - 1;
    bool uniform = below >= 2 && leads->width > 0;
    return leads->wide > 0 && (uniform || below == leads->first || leads->sized == leads->wide);
}

/* A doubt is followed to the end of the file. One that only arises late is told at the end. */
static void weigh_first_row(struct guesser *guess, struct row *row)
{
    struct leads leads = guess->leads;
    if (guess->rows->layout->heaps == 0) {
        struct rows ahead = rows_copy(guess->rows);
        while ((leads.rows < ROWS_TO_CLEAR || starts_with_count(&leads)) &&
               rows_look_ahead(&ahead) == READING_WHOLE)
            if (!ahead.row.is_blank && !repeats_title(guess, &ahead.row))
                add_lead(&leads, &ahead.row);
        rows_close(&ahead);
    }
    if (starts_with_count(&leads))
        text_format(&row->problem, "'%zu' %s", leads.first, count_doubt);
    else
        guess->count_line = row->line;
}

void guess_weigh_lead(struct guesser *guess)
{
    struct row *row = &guess->rows->row;
    struct leads *leads = &guess->leads;
    bool doubts_first = guess->count_line > 0 && guess->rows->layout->heaps == 0;
    if (!doubts_first && leads->rising < leads->rows && leads->counted < leads->rows) {
        leads->rows++; /* nothing else can bear on a note any more */
        return;
    }
    add_lead(leads, row);
    if (leads->rows == 1 && leads->first_width == 1 && guess->weighs_count &&
        row->problem.length == 0)
        weigh_first_row(guess, row);
}

void guess_weigh_number(struct guesser *guess, struct span number)
{
    if (guess->other_numbers++ == 0) {
        guess->weighs_count &=
            words_to_count(number, &guess->other_lacks) && guess->other_lacks > 0;
        return;
    }
    if (!guess->weighs_count || guess->other_ended)
        return;
    /* A wrong length may take in the whole input, and a long record is no terminator. */
    if (guess->other.fields.length > MIB)
        guess->other.fields.length = MIB;
    enum built built = record_builder_add(&guess->other, number, 0);
    guess->other_ended = (built != BUILT_PART || guess->other_lacks == 0) &&
                         rows_is_terminator(guess->rows, text_span(&guess->other.fields));
    if (guess->other_ended)
        return;
    if (built != BUILT_PART && (built != BUILT_WHOLE || guess->other_lacks-- == 0))
        guess->weighs_count = false;
}

/* In the output of `seq 10 20`, the 10 is no count. */
static bool reads_whole_with_count(const struct guesser *guess)
{
    const struct leads *leads = &guess->leads;
    if (guess->other_numbers == 0)
        return guess->count_line > 0 && leads->first >= WEAK_SIGN &&
               leads->first == leads->rows - 1 && leads->rising < leads->rows;
    return guess->weighs_count && guess->other_lacks == 0 &&
           (guess->other_ended || (guess->other.missing == 0 && guess->ended));
}

/* The input may be just as it was meant, so these are no errors. */
static void note_other_readings(const struct guesser *guess)
{
    const char *name = guess->rows->source.name;
    const struct layout *layout = guess->rows->layout;
    const struct leads *leads = &guess->leads;
    if (guess->comments > 0)
        complain_at(
            name, guess->first_comment,
            "note: skipped %zu comment%s with the shape of data, from here on; remove the # "
            "to make one a record",
            guess->comments, guess->comments == 1 ? "" : "s");
    if (guess->total_line > 0)
        complain_at(name, guess->total_line,
                    "note: answered as a record; if this row adds up the others, remove it");
    if (reads_whole_with_count(guess))
        complain("note: the first number of %s is also the number of records after it; give "
                 "--count-line if it counts them, or --no-count-line if not",
                 name);
    if (layout->picks || layout->heaps > 0)
        return;
    if (leads->rows >= 2 && leads->counted == leads->rows &&
        leads->longest >= (leads->varied ? WEAK_SIGN : STRONG_SIGN))
        complain("note: each row of %s starts with the number of its other fields; if that is no "
                 "heap, give --sized",
                 name);
    else if (leads->rising == leads->rows && leads->wide == leads->rows &&
             leads->rows >= (leads->first <= 1 ? WEAK_SIGN : STRONG_SIGN))
        complain("note: column 1 of %s counts the rows; if it holds no heaps, remove it%.*s", name,
                 leads->width == leads->first_width ? (int)guess->advice.length : 0,
                 text_span(&guess->advice).start);
}

bool guess_conclude(const struct guesser *guess, bool has_count)
{
    const char *name = guess->rows->source.name;
    if (guess->titles > 0 && !guess->in_data && !has_count)
        return complain("%s has no records: no row starts with a number; if the rows have labels, "
                        "remove them%.*s",
                        name, (int)guess->advice.length, text_span(&guess->advice).start);
    if (guess->count_line > 0 && guess->rows->layout->heaps == 0 &&
        starts_with_count(&guess->leads)) {
        complain_at(name, guess->count_line, "'%zu' was answered, but %s", guess->leads.first,
                    count_doubt);
        return false;
    }
    note_other_readings(guess);
    return true;
}
