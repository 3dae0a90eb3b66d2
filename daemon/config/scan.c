/*
 * Rewrites a configuration's text so that every version of libconfig reads it as it is meant.
 *
 * Left alone, version 1.5 wraps an integer at 32 bits, and silently drops the rest of the file
 * after a comment or string that is never closed. It exits on a bad @include, and leaks memory at
 * a misplaced string. Version 1.8 reads 010 as 8. All other mistakes are left to libconfig.
 */
#include "daemon/config/config.h"

#include <stdio.h>
#include <sys/param.h>

#define DIGITS  "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    MOST_DIGITS = 15 /* past the range of every setting, and within 64 bits */
};

struct config_scanner {
    struct text *clean;
    char previous; /* the first byte of the last token */
    bool in_rule;  /* the last value began as a rule does */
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

void config_normalize(struct span file, struct text *lines)
{
    span_strip(&file, "\xef\xbb\xbf");
    if (file.length > 0 && file.start[file.length - 1] == '\x1a')
        file.length--; /* the Ctrl-Z of some Windows tools */
    for (size_t i = 0; i < file.length; i++)
        if (file.start[i] != '\n' || i == 0 || file.start[i - 1] != '\r')
            text_append_char(lines, (char)(file.start[i] == '\r' ? '\n' : file.start[i]));
    text_append(lines, (struct span){"\n", sizeof "\n"});
}

/*
 * Writes an integer with no leading zeros and with the suffix for 64 bits. Any other word is copied
 * as it is.
 */
static void write_word(struct span word, struct text *clean)
{
    struct span rest = word;
    const char *sign = span_strip(&rest, "-") ? "-" : "";
    const bool is_hex = !*sign && !span_strip(&rest, "+") && span_strip(&rest, "0x");
    const size_t digits = strspn(rest.start, is_hex ? DIGITS "abcdefABCDEF" : DIGITS);
    const struct span suffix = span_skip(rest, digits);
    if (digits == 0 || (suffix.length > 0 && !span_is(suffix, "l") && !span_is(suffix, "ll"))) {
        text_append(clean, word);
        return;
    }
    const size_t zeros = MIN(strspn(rest.start, "0"), digits - 1);
    text_format(clean, "%s%.*sL", is_hex ? "0x" : sign, (int)MIN(digits - zeros, MOST_DIGITS),
                rest.start + zeros);
}

/* Only a rule may span lines. Strings in a row are joined, so each ends a comment in the rule. */
static const char *copy_string(struct config_scanner *scanner, const char **at)
{
    const char *start = *at;
    if (!is_one_of(scanner->previous, "=:\""))
        return "a quote must follow a name and '=', or another string";
    if (scanner->previous != '"')
        scanner->in_rule = strncasecmp(start + 1 + strspn(start + 1, " \t\n"), "rule(", 5) == 0;
    size_t length = 1;
    for (; start[length] != '"';
         length += start[length] == '\\' && start[length + 1] != '\n' ? 2 : 1)
        if (start[length] == '\0' || (start[length] == '\n' && !scanner->in_rule))
            return "this string has no closing quote";
    text_append(scanner->clean, (struct span){start, length});
    text_append_string(scanner->clean,
                       scanner->in_rule && memchr(start, '#', length) ? "\\n\"" : "\"");
    scanner->previous = '"';
    *at += length + 1;
    return NULL;
}

/* Copies a comment, a space or a token, and moves past it. Returns what is wrong, or NULL. */
static const char *copy_next(struct config_scanner *scanner, const char **at)
{
    const char *start = *at;
    size_t length = 1;
    if (*start == '"')
        return copy_string(scanner, at);
    if (*start == '@')
        return "@include is not supported";
    if (*start == '=' && is_one_of(start[1 + strspn(start + 1, " \t\n")], LETTERS))
        return "after '=' a value is missing, or lacks its \"straight double quotes\"";
    if (strncmp(start, "/*", 2) == 0) {
        const char *end = strstr(start + 2, "*/");
        if (!end)
            return "this comment is never closed";
        length = (size_t)(end + 2 - start);
        text_append(scanner->clean, (struct span){start, length});
    } else if (*start == '#' || strncmp(start, "//", 2) == 0) {
        length = strcspn(start, "\n");
    } else if (strncmp(start, "\u00a0", 2) == 0 || strncmp(start, "\u3000", 3) == 0) {
        length = *start == *"\u00a0" ? 2 : 3; /* the spaces of text that is pasted from a page */
        text_append_char(scanner->clean, ' ');
    } else {
        length = MAX(strspn(start, LETTERS DIGITS "_*.+-"), 1);
        write_word((struct span){start, length}, scanner->clean);
        if (!is_one_of(*start, " \t\f\n"))
            scanner->previous = *start;
    }
    *at += length;
    return NULL;
}

bool config_scan(const char *lines, struct text *clean, struct config_problem *problem)
{
    struct config_scanner scanner = {.clean = clean};
    const char *cause = NULL;
    const char *at = lines;
    while (*at && !cause)
        cause = copy_next(&scanner, &at);
    text_append_char(clean, '\0');
    size_t line = 1;
    for (; lines < at; lines++)
        line += *lines == '\n';
    return !cause || config_refuse(problem, line, "%s", cause);
}
