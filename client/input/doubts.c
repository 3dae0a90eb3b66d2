/*
 * The other ways in which the input could be read. The principle is that where it reads whole in
 * two ways, the run fails, and the message names the option for each way. A reading is *whole* if
 * each row is then a position of the game, with at least one heap.
 *
 * Each rival reading is followed row by row, and dropped at the first row that it cannot explain.
 */
#include "client/input/doubts.h"

#include "client/input/field.h"

struct doubts doubts_make(struct rows *rows, bool is_surveyed)
{
    const struct options *options = rows->options;
    const struct record_format *format = &rows->template->format;
    /* A format's rival count is followed even after a survey, since it is of use to a message. */
    const bool weighs = !options->as_is && !(is_surveyed && format->has_rows);
    const bool may_count = weighs && !options->count_line && !options->no_count_line &&
                           !options->until && !options->head;
    return (struct doubts){.rows = rows,
                           .form = &rows->template->form,
                           .as_is = options->as_is,
                           .is_open = format->has_rows ? weighs : may_count,
                           .is_counted = may_count,
                           .is_numbered = weighs,
                           .sized = {{.holds = weighs}, {.holds = may_count}},
                           .counted = record_builder_make(format, false)};
}

/* Whether so many numbers are a position. */
static bool fits(const struct doubts *doubts, size_t count)
{
    const struct game_form *form = doubts->form;
    if (doubts->rows->layout.picks)
        return count >= doubts->rows->layout.least;
    return form->heaps > 0 ? count == form->heaps : count > 0 && count % MAX(form->start, 1) == 0;
}

/* Punctuation and labels. */

/* A pipe has been answered up to here, and goes on, so there only the row is refused. */
static void refuse_row(struct doubts *doubts, const char *cause)
{
    struct row *row = &doubts->rows->row;
    row_object(row, cause);
    if (doubts->rows->source.is_file)
        rows_refuse(doubts->rows, row->line, "%s", row->problem);
}

void doubts_weigh_header(struct doubts *doubts, const struct header *header)
{
    const struct row *names = &header->names;
    if (header->line == 0 || names->count - names->margin < 2)
        return;
    doubts->rows->dialect.usual = names->separator;
    /* The names may have shown that no column holds lengths, or numbers the rows. */
    if (header->columns > 0)
        doubts->is_numbered = doubts->sized[0].holds = doubts->sized[1].holds = false;
    if (header->columns == 0 && !doubts->rows->layout.picks)
        return;
    doubts->has_commas = names->separator == ',';
    doubts->tabbed_columns = names->separator == '\t' ? names->count : 0;
    doubts->has_margin = names->separator != ' ';
    doubts->margin = names->margin;
}

/* Whether each comma of the row could group the digits of a number, as in `1,234 5`. */
static bool may_group(struct span cells)
{
    for (struct span word; (word = span_next_word(&cells)).length > 0;)
        if (span_holds(word, ',') && !field_is_grouped(word, ","))
            return false;
    return true;
}

/* 1,234 is two piles to a game that takes two, or in a file that shows what its commas mean. */
static void weigh_commas(struct doubts *doubts, struct row *row, struct span cells)
{
    const struct layout *layout = &doubts->rows->layout;
    size_t wanted = layout->picks ? layout->least : doubts->form->heaps;
    cells = words_trim(cells);
    while (words_end_with(cells, ',')) /* a spreadsheet pads short rows */
        cells.length--;
    bool is_grouped = may_group(cells);
    bool is_unclear =
        is_grouped && !doubts->has_commas && row->count != wanted && span_holds(cells, ',');
    if (field_has_padded_group(cells) ||
        (is_unclear && (doubts->was_spaced || (wanted > 0 && !layout->picks))))
        row_object(row, "may be one number or several; write its digits alone for one, or give "
                        "--as-is (or --separator ,) for several");
    else if (is_unclear && doubts->grouped_line == 0)
        doubts->grouped_line = row->line;
    else if (!is_grouped)
        doubts->has_commas |= words_look_numeric(row->fields) || layout->picks;
}

/* A no-break space separates numbers on a web page, and groups digits in a French spreadsheet. */
static struct span no_break_spaces_as_commas(struct span row, struct text *cells)
{
    cells->length = 0;
    while (row.length > 0) {
        if (span_strip(&row, "\u00a0")) {
            text_append_char(cells, ',');
        } else {
            text_append_char(cells, row.start[0]);
            row = span_skip(row, 1);
        }
    }
    return text_span(cells);
}

/*
 * Tabs may just line numbers up. An empty cell between them is a missing value only if the row has
 * as many cells as a full one.
 */
static void weigh_holes(struct doubts *doubts, struct row *row)
{
    size_t columns = row->margin + row->holes + row->count;
    bool is_holed = row->holes > 0 || (doubts->has_margin && row->margin > doubts->margin);
    if (row->separator == '\t' && !is_holed)
        doubts->tabbed_columns = columns;
    if (row->separator == '\t' && columns != doubts->tabbed_columns) {
        if (doubts->tabbed_columns == 0 && doubts->holed_line == 0) {
            doubts->holed_line = row->line;
            doubts->holed_columns = columns;
        }
        return;
    }
    if (is_holed)
        row_object(row, "has an empty cell among its numbers; fill it in, or remove it");
    else if (doubts->has_margin && row->margin < doubts->margin && row->separator != '\t')
        row_object(row, "starts in an earlier column than the rows above; if that column numbers "
                        "the rows, pick each heap by its number in braces");
    if (!doubts->has_margin)
        doubts->margin = row->margin;
}

static bool seeks_total(const struct doubts *doubts)
{
    const struct layout *layout = &doubts->rows->layout;
    return layout->picks && !layout->verbatim && !doubts->as_is;
}

OUT_OF_LINE static void weigh_marks(struct doubts *doubts)
{
    struct rows *rows = doubts->rows;
    struct row *row = &rows->row;
    if (row->separator == ',' && !row->is_list && !rows->dialect.separator && !doubts->as_is)
        weigh_commas(doubts, row, row->cells);
    else if (row->separator == ' ' && row->raw.length > 0 && !doubts->as_is)
        weigh_commas(doubts, row, no_break_spaces_as_commas(row->raw, row->scratch));
    if (!rows->layout.picks)
        weigh_holes(doubts, row);
    else if (!row->problem && row->separator != ' ' && row_has_numbers(row, &rows->layout))
        rows->dialect.usual = row->separator;
    if (seeks_total(doubts) && row_has_label(row, &rows->layout, span_of("total")))
        refuse_row(doubts, "may add up the rows above; give --until Total to stop there, or "
                           "--as-is if it is a record");
}

void doubts_weigh_marks(struct doubts *doubts)
{
    const struct row *row = &doubts->rows->row;
    if (!row->is_plain || doubts->margin > 0)
        weigh_marks(doubts);
    doubts->was_spaced |= row->count > 1 && row->separator != ',' && doubts->grouped_line == 0;
    doubts->has_margin = true;
}

/* Counts, lengths and row numbers. */

static void follow_lengths(const struct doubts *doubts, struct sized_reading *sized, size_t lead)
{
    size_t count = doubts->rows->row.count;
    sized->holds &= !sized->is_closed;
    sized->is_closed = count == 1 && lead == 0 && sized->due == 0;
    if (sized->is_closed)
        return;
    if (sized->rows++ == 0)
        sized->is_apart = count == 1;
    if (sized->due > 0) {
        sized->holds &= count == sized->due;
        sized->due = 0;
        return;
    }
    sized->holds &= (sized->is_apart ? count == 1 : lead == count - 1) && fits(doubts, lead);
    sized->due = sized->is_apart ? lead : 0;
    sized->records++;
}

OUT_OF_LINE static void follow_rivals(struct doubts *doubts, const struct row *row)
{
    const struct source *source = &doubts->rows->source;
    const struct layout *layout = &doubts->rows->layout;
    bool varies = !layout->picks && doubts->form->heaps == 0 && !layout->verbatim && !row->is_list;
    const size_t lead = words_count_or_max(words_member(row->fields, ' ', 0));
    if (doubts->seen++ == 0) {
        doubts->first = lead;
        doubts->first_line = row->line;
        doubts->is_counted &= row->count == 1 && lead > 0 && lead < SIZE_MAX && !row->is_list &&
                              (!source->is_file || lead < (size_t)source->size);
        doubts->sized[1].holds &= doubts->is_counted;
    } else {
        follow_lengths(doubts, &doubts->sized[1], lead);
    }
    follow_lengths(doubts, &doubts->sized[0], lead);
    bool is_whole = fits(doubts, row->count) &&
                    (row->is_plain || layout->verbatim || row_has_numbers(row, layout));
    doubts->width = MAX(doubts->width, row->count);
    doubts->is_counted &= is_whole && doubts->seen - 1 <= doubts->first;
    doubts->is_numbered &= is_whole && varies && fits(doubts, row->count - 1) &&
                           doubts->first <= 1 && lead == doubts->first + doubts->seen - 1;
    doubts->sized[0].holds &=
        is_whole && varies && !(doubts->sized[0].is_apart && doubts->rows->options->no_count_line);
    doubts->sized[1].holds &= is_whole && varies && doubts->sized[1].records <= doubts->first;
    doubts->is_open = doubts->is_counted || doubts->is_numbered || doubts->sized[0].holds ||
                      doubts->sized[1].holds;
}

OUT_OF_LINE static void refuse_unclear_state(struct doubts *doubts)
{
    const char *picks = "";
    for (size_t field = 1; field <= doubts->form->width; field++)
        picks = pool_format("%s {%zu}", picks, field);
    const struct span state = form_join(doubts->form, doubts->rows->row.fields);
    const struct span picked = form_join(doubts->form, span_of(picks));
    refuse_row(doubts, pool_format("may be one state or several heaps; for one, write %.*s or give "
                                   "'%.*s', and for several give --as-is",
                                   SPAN(state), SPAN(picked)));
}

void doubts_weigh_row(struct doubts *doubts)
{
    struct row *row = &doubts->rows->row;
    doubts_weigh_marks(doubts);
    if (doubts->is_open)
        follow_rivals(doubts, row);
    if (doubts->form->is_rule && form_is_unclear(doubts->form, row->count) &&
        !doubts->rows->layout.picks && !doubts->as_is && !syntax_has_fields(row->fields) &&
        words_look_numeric(words_member(row->fields, ' ', row->count - 1)))
        refuse_unclear_state(doubts);
}

/* The count stands alone on its row, and each record ends a row, as in a contest's file. */
void doubts_weigh_number(struct doubts *doubts, struct span number, bool ends_row)
{
    if (doubts->seen++ == 0) {
        doubts->first_line = doubts->rows->row.line;
        doubts->is_counted &=
            ends_row && words_to_count(number, &doubts->first) && doubts->first > 0;
    } else {
        struct record_builder *builder = &doubts->counted;
        /* A record of several fields that ends with its first number has only empty lists. */
        const bool is_empty = !builder->is_begun && builder->format->count > 1;
        doubts->is_counted &= !record_builder_add(builder, number, false);
        doubts->counted_records += !builder->is_begun;
        doubts->is_counted &= doubts->counted_records <= doubts->first &&
                              (builder->is_begun || (ends_row && !is_empty));
    }
    doubts->is_open = doubts->is_counted;
}

/* Surveys. */

/* Counts the lone numbers that start the text, and returns their lines. */
static struct span count_lines(struct doubts *doubts, struct span text)
{
    struct span rest = text;
    for (size_t digits; doubts->seen < doubts->first && (digits = span_count_digits(rest)) > 0 &&
                        digits < rest.length && rest.start[digits] == '\n';
         doubts->seen++)
        rest = span_skip(rest, digits + 1);
    return words_between(text.start, rest.start);
}

/* The text before its first Total. */
static struct span before_total(struct span text)
{
    for (struct span rest = text; rest.length > 0; rest = span_skip(rest, 1))
        if (ascii_lower(*rest.start) == 't' &&
            span_strip(&(struct span){rest.start, rest.length}, "total"))
            return words_between(text.start, rest.start);
    return text;
}

/* Once no rival reading holds, a doubt can come only from a comma, a no-break space or a Total. */
enum doubts_need doubts_skim(struct doubts *doubts)
{
    const struct game_form *form = doubts->form;
    const bool is_open = doubts->is_open || (doubts->grouped_line > 0 && !doubts->has_commas) ||
                         (doubts->holed_line > 0 && doubts->tabbed_columns == 0) ||
                         (form_is_unclear(form, form->width) && !doubts->as_is);
    const bool only_counts = doubts->is_counted && !doubts->is_numbered &&
                             !doubts->sized[0].holds && !doubts->sized[1].holds &&
                             doubts->counted.format->has_rows;
    const bool seeks_commas = !doubts->as_is && !doubts->has_commas && !doubts->was_spaced &&
                              (form->heaps == 0 || doubts->rows->layout.picks);
    if (is_open && !only_counts)
        return DOUBTS_NEED_RECORDS;
    if (!is_open && !seeks_commas && !seeks_total(doubts))
        return DOUBTS_NEED_NOTHING;
    struct span text = source_held(&doubts->rows->source);
    if (is_open)
        text = count_lines(doubts, text);
    /* These bytes end a comma, a no-break space, and the two wide commas. */
    for (const char *mark = ",\xa0\x8c\x81"; !is_open && seeks_commas && *mark; mark++)
        span_cut(text, *mark, &text, &(struct span){0});
    if (!is_open && seeks_total(doubts))
        text = before_total(text);
    const char *end = memrchr(text.start, '\n', text.length);
    if (end)
        source_take(&doubts->rows->source, words_between(text.start, end));
    return is_open ? DOUBTS_NEED_RECORDS : DOUBTS_NEED_MARKS;
}

/* The end of the input. */

/* A single column is no list of lengths, even if every other number is 1. */
static bool stands(const struct doubts *doubts, const struct sized_reading *sized, bool has_count,
                   size_t count)
{
    return sized->holds && doubts->width > 1 && sized->rows >= 2 && sized->due == 0 &&
           (!has_count || sized->records == count);
}

/* Every rival reading that explains the whole input, each with its option and after ". Or ". */
static struct span describe_rivals(const struct doubts *doubts, size_t count)
{
    struct text *readings = pool_text();
    const bool has_rows = doubts->counted.format->has_rows;
    const size_t below = has_rows ? doubts->seen - 1 : doubts->counted_records;
    if (doubts->is_counted && below == doubts->first && !doubts->counted.is_begun)
        text_format(readings,
                    ". Or %zu is also the number of records below it; give --count-line if it "
                    "counts them, or --no-count-line if not",
                    doubts->first);
    if (stands(doubts, &doubts->sized[1], true, doubts->first))
        text_format(readings,
                    ". Or %zu may count the records, and each may start with its length; give "
                    "--count-line --sized if so, or --as-is if all are heaps",
                    doubts->first);
    if (stands(doubts, &doubts->sized[0], doubts->rows->options->count_line, count))
        text_append_string(readings, ". Or each record may start with the number of its heaps; "
                                     "give --sized if so, or --as-is if all are heaps");
    if (doubts->is_numbered && has_rows && doubts->seen >= 2) {
        text_append_string(readings, ". Or the first column may number the rows; give --as-is if "
                                     "it holds heaps, or else pick the others with");
        for (size_t column = 2; column <= MIN(doubts->width, 10); column++)
            text_format(readings, column < 10 ? " '{%zu}'" : " and so on", column);
    }
    return text_span(readings);
}

void doubts_conclude(struct doubts *doubts, size_t count)
{
    struct span rivals = doubts->seen > 0 ? describe_rivals(doubts, count) : span_of("");
    if (span_strip(&rivals, ". or "))
        rows_refuse(doubts->rows, doubts->first_line, "%.*s", SPAN(rivals));
    if (doubts->grouped_line > 0 && !doubts->has_commas)
        rows_refuse(doubts->rows, doubts->grouped_line,
                    "commas or no-break spaces may group the digits of one number; remove them if "
                    "so, or give --as-is (or --separator ,) if they separate several");
    if (doubts->holed_line > 0 && doubts->holed_columns == doubts->tabbed_columns)
        rows_refuse(doubts->rows, doubts->holed_line,
                    "a value may be missing between two tabs; fill it in, or give --separator "
                    "space if the tabs only line the numbers up");
}
