/*
 * Prepares a configuration's text for libconfig. Version 1.5 otherwise wraps integers at 32 bits,
 * drops the rest of a file after an unclosed comment or string, refuses a BOM, leaks memory at a
 * misplaced string, and exits on a bad @include. Version 1.8 reads 010 as 8.
 */
#include "daemon/config/config.h"

#include <stdio.h>
#include <sys/param.h>

#include "base/quote.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define DIGITS          "0123456789"
#define LETTERS         "abcdefghijklmnopqrstuvwxyz"

enum {
    MOST_DIGITS = 15
};

struct config_scanner {
    struct span rest;
    struct text *clean;
    struct config_problem *problem;
    size_t line;
    size_t open_lists;
    size_t open_groups;
    size_t group_line; /* where the outermost open group starts */
    size_t previous_line;
    char previous; /* the last byte of the last token */
};

bool config_refuse(struct config_problem *problem, size_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->cause, sizeof problem->cause, format, arguments);
    va_end(arguments);
    problem->line = line;
    return false;
}

static size_t count_of(struct span span, const char *set)
{
    size_t count = 0;
    while (count < span.length && is_one_of(ascii_lower(span.start[count]), set))
        count++;
    return count;
}

static struct span first_line(struct span span)
{
    size_t length = 0;
    while (length < span.length && !is_one_of(span.start[length], "\r\n"))
        length++;
    return (struct span){span.start, length};
}

static bool strip_line_end(struct span *span)
{
    return span_strip(span, "\r\n") || span_strip(span, "\n") || span_strip(span, "\r");
}

struct span config_line(struct span file, size_t number)
{
    span_strip(&file, BYTE_ORDER_MARK);
    for (; number > 1; number--) {
        file = span_skip(file, first_line(file).length);
        strip_line_end(&file);
    }
    return first_line(span_skip(file, count_of(file, " \t")));
}

static bool scan_line_end(struct config_scanner *scanner)
{
    if (!strip_line_end(&scanner->rest))
        return false;
    text_append_char(scanner->clean, '\n');
    scanner->line++;
    return true;
}

/* Spaces include the no-break and full-width ones that come with text pasted from a web page. */
static bool scan_space(struct config_scanner *scanner)
{
    static const char *const spaces[] = {" ", "\t", "\f", "\xc2\xa0", "\xe3\x80\x80"};
    for (size_t i = 0; i < sizeof spaces / sizeof *spaces; i++) {
        if (span_strip(&scanner->rest, spaces[i])) {
            text_append_char(scanner->clean, ' ');
            return true;
        }
    }
    return false;
}

static bool scan_block_comment(struct config_scanner *scanner)
{
    size_t opened = scanner->line;
    while (!span_strip(&scanner->rest, "*/")) {
        if (scanner->rest.length == 0)
            return config_refuse(scanner->problem, opened, "this comment is never closed");
        if (!scan_line_end(scanner))
            scanner->rest = span_skip(scanner->rest, 1);
    }
    text_append_char(scanner->clean, ' ');
    return true;
}

static struct span take_token(struct config_scanner *scanner, size_t length)
{
    struct span token = {scanner->rest.start, length};
    scanner->previous_line = scanner->line;
    scanner->previous = token.start[length - 1];
    scanner->rest = span_skip(scanner->rest, length);
    return token;
}

static bool refuse_here(struct config_scanner *scanner, const char *cause)
{
    return config_refuse(scanner->problem, scanner->line, "%s: %s", cause,
                         quote(first_line(scanner->rest)).string);
}

static bool scan_string(struct config_scanner *scanner)
{
    if (!is_one_of(scanner->previous, scanner->open_lists > 0 ? "=:\",([" : "=:\""))
        return refuse_here(scanner, "a quote must follow a name and '='");
    struct span line = first_line(scanner->rest);
    size_t end = 1;
    while (end < line.length && line.start[end] != '"')
        end += line.start[end] == '\\' ? 2 : 1;
    if (end >= line.length)
        return refuse_here(scanner, "this string has no closing quote on its line");
    text_append(scanner->clean, take_token(scanner, end + 1));
    return true;
}

/* Writes an integer so that every version of libconfig reads it alike. False for any other word. */
static bool write_integer(struct span word, struct text *clean)
{
    const char *sign = span_strip(&word, "-") ? "-" : "";
    const bool is_hex = !*sign && !span_strip(&word, "+") && span_strip(&word, "0x");
    struct span digits = {word.start, count_of(word, is_hex ? DIGITS "abcdef" : DIGITS)};
    const struct span suffix = span_skip(word, digits.length);
    if (digits.length == 0 ||
        (suffix.length > 0 && !span_is(suffix, "l") && !span_is(suffix, "ll")))
        return false;
    while (digits.length > 1 && digits.start[0] == '0')
        digits = span_skip(digits, 1);
    /* So many digits are past every range already, and more would be past 64 bits. */
    text_format(clean, "%s%.*sL", is_hex ? "0x" : sign, (int)MIN(digits.length, MOST_DIGITS),
                digits.start);
    return true;
}

static void count_bracket(struct config_scanner *scanner, char letter)
{
    if (is_one_of(letter, "(["))
        scanner->open_lists++;
    else if (is_one_of(letter, ")]") && scanner->open_lists > 0)
        scanner->open_lists--;
    else if (letter == '{' && scanner->open_groups++ == 0)
        scanner->group_line = scanner->line;
    else if (letter == '}' && scanner->open_groups > 0)
        scanner->open_groups--;
}

static bool scan_token(struct config_scanner *scanner)
{
    char first = scanner->rest.start[0];
    if (first == '"')
        return scan_string(scanner);
    if (first == '@')
        return refuse_here(scanner, "@include is not supported");
    if ((unsigned char)first >= 0x7f || first == '\'')
        return refuse_here(scanner, "use plain ASCII, and \"straight double quotes\" for strings");
    if (scanner->previous == '=' && (is_one_of(ascii_lower(first), LETTERS) || first == '/'))
        return config_refuse(scanner->problem, scanner->previous_line,
                             "after '=' a value is missing, or lacks its \"quotes\"");

    count_bracket(scanner, first);
    const size_t length = count_of(scanner->rest, LETTERS DIGITS "_*.+-");
    const struct span token = take_token(scanner, MAX(length, 1));
    if (!write_integer(token, scanner->clean))
        text_append(scanner->clean, token);
    return true;
}

static bool scan_next(struct config_scanner *scanner)
{
    if (scan_line_end(scanner) || scan_space(scanner))
        return true;
    if (span_strip(&scanner->rest, "/*"))
        return scan_block_comment(scanner);
    if (!span_strip(&scanner->rest, "#") && !span_strip(&scanner->rest, "//"))
        return scan_token(scanner);
    scanner->rest = span_skip(scanner->rest, first_line(scanner->rest).length);
    return true;
}

bool config_scan(struct span file, struct text *clean, struct config_problem *problem)
{
    if (memchr(file.start, '\0', file.length))
        return config_refuse(problem, 0, "it is UTF-16 or not text at all; save it as UTF-8");
    span_strip(&file, BYTE_ORDER_MARK);
    if (file.length > 0 && file.start[file.length - 1] == '\x1a')
        file.length--; /* the Ctrl-Z of some Windows tools */

    struct config_scanner scanner = {.rest = file, .clean = clean, .problem = problem, .line = 1};
    while (scanner.rest.length > 0)
        if (!scan_next(&scanner))
            return false;
    if (scanner.open_groups > 0)
        return config_refuse(problem, scanner.group_line, "this '{' is never closed");
    text_append_char(clean, '\0');
    return true;
}
