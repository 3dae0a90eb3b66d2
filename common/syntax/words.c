/* Finds where words, strings, lists, calls and comments end. */
#include "syntax/words.h"

#include <limits.h>

#include "base/octet.h"
#include "base/work.h"

/* A depth counts its open brackets in twos, and is odd inside a string. */
enum {
    IN_STRING = 1,
    BRACKET = 2,
};

static const char *const call_names[] = {"rule", "only", "loses", "value"};

/* Whether the byte can change a depth. Few do, so this is tested first. */
static bool is_mark(char letter)
{
    static const bool marks[UCHAR_MAX + 1] = {
        ['"'] = true, ['\n'] = true, ['('] = true, [')'] = true, ['['] = true, [']'] = true};
    return marks[(unsigned char)letter];
}

/* The place of the next bracket of a call, quote, `#` or line end from `at` on; or the length. */
static size_t next_call_mark(struct span text, size_t at)
{
    for (; at + OCTET <= text.length; at += OCTET) {
        const uint64_t octet = octet_load(text.start + at);
        const uint64_t found = octet_find_below(octet ^ octet_of('('), 2) |
                               octet_find_below(octet ^ octet_of('"'), 2) |
                               octet_find_below(octet ^ octet_of('\n'), 1);
        if (found)
            return at + octet_first(found);
    }
    while (at < text.length && !is_mark(text.start[at]) && text.start[at] != '#')
        at++;
    return at;
}

static size_t depth_after(char letter, size_t depth, const char brackets[2])
{
    if (!is_mark(letter))
        return depth;
    if (letter == '"')
        return depth ^ IN_STRING;
    if (depth & IN_STRING)
        return letter == '\n' ? depth ^ IN_STRING : depth;
    if (letter == brackets[0])
        return depth + BRACKET;
    return letter == brackets[1] && depth > 0 ? depth - BRACKET : depth;
}

struct span syntax_call_name(struct span text)
{
    const size_t length = text.length > 4 && text.start[4] == '(' ? 4 : 5;
    if (text.length > length && text.start[length] == '(')
        for (size_t i = 0; i < sizeof call_names / sizeof *call_names; i++)
            if (span_is((struct span){text.start, length}, call_names[i]))
                return (struct span){text.start, length};
    return (struct span){text.start, 0};
}

static bool is_letter(char letter)
{
    return ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z';
}

OUT_OF_LINE static bool opens_call(struct span text, size_t bracket)
{
    size_t name = bracket;
    while (name > 0 && is_letter(text.start[name - 1]))
        name--;
    return syntax_call_name(span_skip(text, name)).length > 0;
}

size_t syntax_rule_depth(struct span text, size_t at, size_t depth)
{
    if (depth > 0)
        return depth_after(text.start[at], depth, "()");
    return text.start[at] == '(' && opens_call(text, at) ? BRACKET : 0;
}

/* The place of the first `other`, or byte up to `(`, such as a blank or a quote; or the length. */
static size_t find_stop(struct span text, uint8_t other)
{
    size_t at = 0;
    for (; at + OCTET <= text.length; at += OCTET) {
        const uint64_t octet = octet_load(text.start + at);
        const uint64_t found =
            octet_find_below(octet, '(' + 1) | octet_find_below(octet ^ octet_of(other), 1);
        if (found)
            return at + octet_first(found);
    }
    while (at < text.length && (uint8_t)text.start[at] > '(' && (uint8_t)text.start[at] != other)
        at++;
    return at;
}

/* The end of the first word, of which `length` bytes are plain. An unclosed word has all. */
OUT_OF_LINE static size_t end_of_word(struct span text, size_t length)
{
    size_t depth = 0;
    bool in_call = syntax_call_name(text).length > 0;
    while (in_call && (length = next_call_mark(text, length)) < text.length) {
        depth = depth_after(text.start[length++], depth, "()");
        in_call = depth > 0;
    }
    while (length < text.length && (depth > 0 || !is_blank(text.start[length])))
        depth = depth_after(text.start[length++], depth, "[]");
    return length;
}

struct span syntax_next_word(struct span *rest)
{
    const struct span text = span_skip_blanks(*rest);
    size_t length = find_stop(text, '[');
    if (length < text.length && text.start[length] != ' ')
        length = end_of_word(text, length);
    *rest = span_skip(text, length);
    return (struct span){text.start, length};
}

bool syntax_next_option(struct span *rest, struct span *key, struct span *value)
{
    const struct span text = span_skip_blanks(*rest);
    const size_t length = find_stop(text, '=');
    const bool has_sign = length < text.length && text.start[length] == '=';
    if (!has_sign && (span_is_rule(text) || syntax_call_name(text).length == 0))
        return false;
    *key = (struct span){text.start, length};
    *value = span_skip(syntax_next_word(rest), has_sign ? length + 1 : 0);
    return true;
}

bool syntax_cut(struct span word, char mark, struct span *before, struct span *after)
{
    size_t length = 0;
    for (size_t depth = 0; length < word.length && (depth > 0 || word.start[length] != mark);)
        depth = depth_after(word.start[length++], depth, "[]");
    const bool is_found = length < word.length;
    *before = (struct span){word.start, length};
    *after = span_skip(word, length + is_found);
    return is_found;
}

/* Where the next comment starts, from `at`, or the text's length. `depth` is kept up to there. */
static size_t find_comment(struct span text, size_t at, size_t *depth)
{
    for (; (at = next_call_mark(text, at)) < text.length; at++) {
        const bool may_start =
            *depth > 0 ? !(*depth & IN_STRING) : at == 0 || ascii_is_space(text.start[at - 1]);
        if (text.start[at] == '#' && may_start)
            break;
        *depth = syntax_rule_depth(text, at, *depth);
    }
    return at;
}

size_t syntax_depth_after_line(struct span line, size_t depth)
{
    find_comment(line, 0, &depth);
    return depth;
}

struct span syntax_before_comment(struct span text)
{
    size_t depth = 0;
    return span_holds(text, '#') ? (struct span){text.start, find_comment(text, 0, &depth)} : text;
}

size_t syntax_drop_comments(char *bytes, size_t length)
{
    size_t kept = 0;
    size_t depth = 0;
    for (size_t at = 0; at < length;) {
        const struct span rest = {bytes + at, length - at};
        const size_t code = find_comment(rest, 0, &depth);
        const char *line_end = memchr(rest.start + code, '\n', rest.length - code);
        memmove(bytes + kept, rest.start, code);
        kept += code;
        at = line_end ? (size_t)(line_end - bytes) : length;
    }
    return kept;
}
