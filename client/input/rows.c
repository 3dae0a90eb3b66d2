/* Finds where a row ends. It is a line, unless a quoted cell or a request's rule runs on. */
#include "client/input/rows.h"

#include "client/input/cells.h"
#include "client/input/fold.h"
#include "protocol/core.h"

/* A quote that is not closed within a row of this size is taken for a stray one. */
#define LONGEST_QUOTING_ROW MIB
#define LONGEST_RULE        (16 * MIB) /* of several lines */

bool rows_open(struct rows *rows, const struct options *options, struct request_template *template)
{
    *rows = (struct rows){options, template, .terminator = span_of(""), .row = row_make()};
    if (options->until) {
        row_split(&rows->row, span_of(options->until), &rows->layout, rows->dialect);
        rows->terminator = pool_copy(rows->row.fields);
        if (rows->row.count == 0)
            return complain("--until takes a record, such as 0 or '0 0'");
    }
    if (options->separator)
        rows->dialect.separator = cells_read_separator(span_of(options->separator));
    if (options->separator && !rows->dialect.separator)
        return complain("--separator takes a mark such as , or ; or the word tab or space, not %s",
                        quote(span_of(options->separator)).string);
    return source_open(&rows->source, options->input, template->format.longest_mib * MIB);
}

bool rows_refuse(struct rows *rows, size_t line, const char *format, ...)
{
    if (rows->is_refused)
        return false;
    rows->is_refused = true;
    va_list values;
    va_start(values, format);
    const char *cause = pool_vformat(format, values);
    va_end(values);
    return line > 0 ? complain_at(rows->source.name, line, span_of(cause))
                    : complain("%s %s", rows->source.name, cause);
}

OUT_OF_LINE static void forget_long_row(struct rows *rows)
{
    source_shrink(&rows->source);
    buffer_clear(rows->row.folded);
    buffer_clear(rows->row.scratch);
    buffer_clear(rows->row.joined);
}

/* Shows the first line of the next row. If that is overlong, the row gets a problem. */
static inline bool start_row(struct rows *rows, struct span *line)
{
    struct source *source = &rows->source;
    if (buffer_is_large(source->text))
        forget_long_row(rows);
    bool found;
    while ((found = source_peek(source, line)) && source->next.line < rows->options->skip)
        source_take_line(source, *line);
    rows->row.line = source->next.line + 1;
    rows->row.problem = NULL;
    if (found && rows->row.line == source->overlong_line) {
        row_split(&rows->row, span_of(""), &rows->layout, rows->dialect);
        rows->row.problem = pool_format(
            "the line is longer than %zu MiB, which is the most that grundy reads%s",
            source->longest / MIB, rows->options->has_limits ? " within these limits" : "");
        rows->row.is_blank = false;
    }
    return found;
}

static bool has_odd_quotes(struct span text)
{
    bool odd = false;
    for (struct span before; span_cut(text, '"', &before, &text);)
        odd = !odd;
    return odd;
}

/*
 * Adds lines until the quotes pair up. A stray quote spoils its own line alone: the next lines join
 * it only if that makes a good row.
 */
static void close_quote(struct rows *rows, struct span *lines)
{
    const size_t first = lines->length;
    size_t known = first;
    while (source_peek_more(&rows->source, lines, LONGEST_QUOTING_ROW) &&
           !has_odd_quotes(span_skip(*lines, known)))
        known = lines->length;
    if (lines->length > known)
        row_split(&rows->row, *lines, &rows->layout, rows->dialect);
    if (rows->row.stray_quote) {
        lines->length = first;
        row_split(&rows->row, *lines, &rows->layout, rows->dialect);
    }
}

bool rows_next(struct rows *rows)
{
    struct row *row = &rows->row;
    struct span lines;
    if (!start_row(rows, &lines))
        return false;
    /* A plain row differs from a plain one before it in its fields alone. */
    if (row->problem || (row->is_plain && row_split_plain(row, lines))) {
        source_take_line(&rows->source, lines);
        return true;
    }
    row_split(row, lines, &rows->layout, rows->dialect);
    if (row->open_quote && has_odd_quotes(lines))
        close_quote(rows, &lines);
    source_take(&rows->source, lines);
    return true;
}

bool rows_at_terminator(const struct rows *rows)
{
    const struct span terminator = rows->terminator;
    if (terminator.length > 0 && is_letter_byte(terminator.start[0]) &&
        !span_holds(terminator, ' '))
        return row_has_label(&rows->row, &rows->layout, terminator);
    return terminator.length > 0 && record_matches(rows->row.fields, terminator);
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
static void close_rule(struct source *source, struct span *lines)
{
    for (size_t depth = syntax_depth_after_line(*lines, 0), known = lines->length;
         depth > 0 && source_peek_more(source, lines, LONGEST_RULE); known = lines->length) {
        const struct span line = span_skip(*lines, known + 1);
        if (starts_request(line)) {
            lines->length = known;
            return;
        }
        depth = syntax_depth_after_line(line, depth);
    }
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

bool rows_next_request(struct rows *rows)
{
    struct row *row = &rows->row;
    for (struct span lines; start_row(rows, &lines);) {
        row->fields = fold_line(lines, false, row->folded);
        const bool is_silent = !row->problem && core_is_silent(row->fields);
        if (!is_silent && !row->problem && span_holds(lines, '(')) {
            close_rule(&rows->source, &lines);
            struct text *code = row->scratch;
            code->length = 0;
            text_append(code, lines);
            code->length = syntax_drop_comments(code->bytes, code->length);
            row->fields =
                unquote_rules(fold_line(text_span(code), false, row->folded), row->joined);
        }
        source_take(&rows->source, lines);
        if (!is_silent)
            return true;
    }
    return false;
}
