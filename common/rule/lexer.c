/* Cuts a rule into tokens, and points at one in a message. */
#include "rule/tree.h"

#include "base/quote.h"

enum {
    STEPS_PER_TOKEN = 150, /* with its parsing and compiling */
    SHOWN_BEFORE = 24,
};

void rule_fail_at(const struct rule_source *source, enum error_code code, struct span word,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *problem = work_vformat(source->work, format, arguments);
    va_end(arguments);
    const size_t place = (size_t)(word.start - source->text.start);
    const size_t shown = place < SHOWN_BEFORE ? place : SHOWN_BEFORE;
    const struct quoted before = quote((struct span){word.start - shown, shown});
    if (word.length == 0)
        work_fail(source->work, code, "at the end of the rule, after %s: %s", before.string,
                  problem);
    work_fail(source->work, code, "%s at character %zu of the rule, after %s: %s",
              quote(word).string, place + 1, before.string, problem);
}

static bool is_in_name(char letter)
{
    const char lower = ascii_lower(letter);
    return (lower >= 'a' && lower <= 'z') || letter == '_' || ascii_is_digit(letter);
}

static bool is_keyword(struct span word)
{
    static const char *const keywords[] = {"and", "by",  "else", "for", "if",
                                           "in",  "let", "not",  "or",  "where"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (span_is(word, keywords[i]))
            return true;
    return false;
}

static noreturn void fail_large(const struct rule_source *source, struct span word)
{
    rule_fail_at(source, ERROR_LIMIT, word, "a rule's numbers go up to 2^63-1");
}

/* `digits` lies in `word`. */
static int64_t read_digits(const struct rule_source *source, struct span word, struct span digits,
                           int base)
{
    static const char all[] = "0123456789abcdef";
    int64_t number = 0;
    for (size_t i = 0; i < digits.length || i == 0; i++) {
        const char *digit =
            digits.length ? memchr(all, ascii_lower(digits.start[i]), (size_t)base) : NULL;
        if (!digit && (i == 0 || digits.start[i] != '_'))
            rule_fail_at(source, ERROR_SYNTAX, word,
                         "this is no number: write one as 12 or 1e9, and a product as 2*n");
        if (digit && (__builtin_mul_overflow(number, base, &number) ||
                      __builtin_add_overflow(number, digit - all, &number)))
            fail_large(source, word);
    }
    return number;
}

static int64_t read_number(const struct rule_source *source, struct span word)
{
    struct span digits = word;
    struct span exponent;
    if (span_strip(&digits, "0x"))
        return read_digits(source, word, digits, 16);
    if (span_strip(&digits, "0b"))
        return read_digits(source, word, digits, 2);
    if (!span_cut(word, 'e', &digits, &exponent) && !span_cut(word, 'E', &digits, &exponent))
        return read_digits(source, word, word, 10);
    int64_t number = read_digits(source, word, digits, 10);
    for (int64_t tens = read_digits(source, word, exponent, 10); tens > 0 && number != 0; tens--)
        if (__builtin_mul_overflow(number, 10, &number))
            fail_large(source, word);
    return number;
}

static size_t sign_length(const struct rule_source *source, struct span rest)
{
    static const char pairs[] = "->..**//<<>><=>===!=&&||";
    for (size_t i = 0; rest.length >= 2 && pairs[i]; i += 2)
        if (rest.start[0] == pairs[i] && rest.start[1] == pairs[i + 1])
            return 2;
    if (is_one_of(rest.start[0], "()[],;=+-*/%&|~^<>!?:"))
        return 1;
    const size_t length = utf8_length(rest);
    const char *advice = "a rule is written with ASCII letters, digits and Python's signs";
    if (rest.start[0] == '.')
        advice = "numbers are whole, and a range is written with two dots, as in 1..n";
    else if (is_one_of(rest.start[0], "{}"))
        advice = "a list is written in square brackets, as in [1, 3, 4]";
    rule_fail_at(source, ERROR_SYNTAX, (struct span){rest.start, length ? length : 1}, "%s",
                 advice);
}

struct rule_token rule_token_after(const struct rule_source *source, struct span word)
{
    const size_t used = (size_t)(word.start - source->text.start) + word.length;
    struct span rest = span_skip(source->text, used);
    while (rest.length > 0 && ascii_is_space(rest.start[0]))
        rest = span_skip(rest, 1);
    struct span next = {rest.start, 0};
    while (next.length < rest.length && is_in_name(rest.start[next.length]))
        next.length++;
    work_charge(source->work, STEPS_PER_TOKEN + next.length);
    if (rest.length == 0)
        return (struct rule_token){TOKEN_END, next, 0};
    if (next.length == 0)
        return (struct rule_token){TOKEN_MARK, {rest.start, sign_length(source, rest)}, 0};
    if (ascii_is_digit(next.start[0]))
        return (struct rule_token){TOKEN_NUMBER, next, read_number(source, next)};
    return (struct rule_token){is_keyword(next) ? TOKEN_MARK : TOKEN_NAME, next, 0};
}
