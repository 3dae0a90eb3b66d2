/* Finds where a row ends. It is a line, unless a quoted cell or a request's rule runs on. */
#include "client/input/rows.h"

#include "base/quote.h"
#include "client/input/cells.h"
#include "client/input/fold.h"
#include "client/util/console.h"
#include "client/util/words.h"
#include "protocol/core.h"
#include "protocol/verbs.h"
#include "syntax/syntax.h"

/* A quote that is not closed within a row of this size is taken for a stray one. */
#define LONGEST_QUOTING_ROW MIB
#define LONGEST_RULE        (16 * MIB) /* of several lines */

bool rows_open(struct rows *rows, const struct options *options)
{
    *rows = (struct rows){.skip = options->skip};
    if (options->until) {
        row_split(&rows->row, span_of(options->until), &rows->layout, rows->dialect);
        text_append(&rows->terminator, rows->row.fields);
        if (rows->row.count == 0)
            return complain("--until takes a record, such as 0 or '0 0'");
    }
    if (options->separator)
        rows->dialect.separator = cells_read_separator(span_of(options->separator));
    if (options->separator && !rows->dialect.separator)
        return complain("--separator takes a mark such as , or ; or the word tab or space, not %s",
                        quote(span_of(options->separator)).string);
    return source_open(&rows->source, options->input);
}

void rows_close(struct rows *rows)
{
    source_close(&rows->source);
    row_free(&rows->row);
    text_free(&rows->terminator);
}

/* Shows the first line of the next row. If that is overlong, the row is refused instead. */
static inline enum reading start_row(struct rows *rows, struct span *line)
{
    struct source *source = &rows->source;
    enum reading reading;
    while ((reading = source_peek(source, line)) == READING_WHOLE && source->line < rows->skip)
        source_take(source, *line);
    rows->row.line = source->line + 1;
    rows->row.problem.length = 0;
    if (reading == READING_WHOLE && rows->row.line == source->overlong_line) {
        row_split(&rows->row, span_of(""), &rows->layout, rows->dialect);
        text_format(&rows->row.problem,
                    "the line is longer than %d MiB, the most that grundy reads", LONGEST_MIB);
        rows->row.is_blank = false;
    }
    return reading;
}

static bool has_odd_quotes(struct span text)
{
    bool odd = false;
    for (struct span before; span_cut(text, '"', &before, &text);)
        odd = !odd;
    return odd;
}

/* Adds lines until the quotes pair up. */
static enum reading close_quote(const struct source *source, struct span *lines)
{
    for (;;) {
        size_t known = lines->length;
        enum reading reading = source_peek_more(source, lines, LONGEST_QUOTING_ROW);
        if (reading != READING_WHOLE || has_odd_quotes(span_skip(*lines, known)))
            return reading;
    }
}

/* A stray quote spoils its own line alone: the next lines join it only if that makes a good row. */
static enum reading split_lines(struct rows *rows, struct span *line)
{
    struct row *row = &rows->row;
    if (row->is_plain && row_split_plain(row, *line))
        return READING_WHOLE; /* it differs from the last row in its fields alone */
    row_split(row, *line, &rows->layout, rows->dialect);
    if (!row->open_quote || !has_odd_quotes(*line))
        return READING_WHOLE;
    struct span lines = *line;
    enum reading reading = close_quote(&rows->source, &lines);
    if (reading != READING_WHOLE)
        return reading == READING_ENDED ? READING_WHOLE : reading;
    row_split(row, lines, &rows->layout, rows->dialect);
    if (row->stray_quote)
        row_split(row, *line, &rows->layout, rows->dialect);
    else
        *line = lines;
    return READING_WHOLE;
}

enum reading rows_next(struct rows *rows)
{
    struct span lines;
    enum reading reading = start_row(rows, &lines);
    if (reading == READING_WHOLE && rows->row.problem.length == 0)
        reading = split_lines(rows, &lines);
    if (reading == READING_WHOLE)
        source_take(&rows->source, lines);
    return reading;
}

bool rows_at_terminator(const struct rows *rows)
{
    struct span terminator = text_span(&rows->terminator);
    if (terminator.length == 0)
        return false;
    bool is_label = is_letter_byte(terminator.start[0]) && !span_holds(terminator, ' ');
    return is_label ? row_has_label(&rows->row, &rows->layout, terminator)
                    : record_matches(rows->row.fields, terminator);
}

/* In a rule, a name such as `count` has an operator or a keyword after it, and never a game. */
static bool starts_request(struct span line)
{
    const struct verb *verb = verb_find(span_next_word(&line));
    struct span next = span_next_word(&line);
    if (!verb || next.length == 0)
        return verb && (verb->operand == OPERAND_NONE || verb->operand_is_optional);
    return is_name_byte(next.start[0]) &&
           !words_include("and by else for if in let not or where while", next);
}

/* Adds lines until the rule is closed. One that never is ends where the next request starts. */
static enum reading close_rule(const struct source *source, struct span *lines)
{
    for (size_t depth = syntax_depth_after_line(*lines, 0); depth > 0;) {
        struct span more = *lines;
        enum reading reading = source_peek_more(source, &more, LONGEST_RULE);
        if (reading != READING_WHOLE)
            return reading;
        struct span line = span_skip(more, lines->length + 1);
        if (starts_request(line))
            break;
        depth = syntax_depth_after_line(line, depth);
        *lines = more;
    }
    return READING_WHOLE;
}

/* Without the quotes that a shell would need around a rule. */
static struct span unquote_rules(struct span request, struct text *out)
{
    out->length = 0;
    for (size_t at = 0, depth = 0; at < request.length; at++) {
        struct span rest = span_skip(request, at + 1);
        bool at_rule = span_is_rule(rest) || (at > 0 && request.start[at - 1] == ')');
        depth = syntax_rule_depth(request, at, depth);
        if (depth > 0 || !at_rule || !is_one_of(request.start[at], "'\""))
            text_append_char(out, request.start[at]);
    }
    return text_span(out);
}

static struct span join_request(struct row *row, struct span lines)
{
    struct text *code = &row->folded_cell;
    code->length = 0;
    text_append(code, lines);
    code->length = syntax_drop_comments(code->bytes, code->length);
    return unquote_rules(fold_line(text_span(code), &row->folded), &row->joined);
}

enum reading rows_next_request(struct rows *rows)
{
    struct row *row = &rows->row;
    for (;;) {
        struct span lines;
        enum reading reading = start_row(rows, &lines);
        if (reading != READING_WHOLE)
            return reading;
        row->fields = fold_line(lines, &row->folded);
        bool is_silent = row->problem.length == 0 && core_is_silent(row->fields);
        if (!is_silent && row->problem.length == 0 && span_holds(lines, '(')) {
            if (close_rule(&rows->source, &lines) == READING_AWAITED)
                return READING_AWAITED;
            row->fields = join_request(row, lines);
        }
        source_take(&rows->source, lines);
        if (!is_silent)
            return READING_WHOLE;
    }
}
