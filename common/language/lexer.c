/* Cuts a text into tokens, reads its literals, and points at a place in a message. */
#include "base/quote.h"
#include "language/parser.h"
#include "language/tree.h"

enum {
    STEPS_PER_TOKEN = 150, /* with its parsing and checking */
    SHOWN_BEFORE = 24,
    SHORT_DIGITS = 15, /* so many fit a word in any base */
};

/* Text that is copied from a page or a paper has these. */
#define NO_BREAK_SPACE "\u00a0"
#define MINUS_SIGN     "\u2212"

static struct work *work_of(const struct script *script)
{
    return script->arena->work;
}

void script_fail(const struct script *script, enum error_code code, struct span word,
                 const char *format, ...)
{
    struct work *work = work_of(script);
    va_list arguments;
    va_start(arguments, format);
    const char *problem = work_vformat(work, format, arguments);
    va_end(arguments);
    const size_t place = (size_t)(word.start - script->text.start);
    const size_t shown = place < SHOWN_BEFORE ? place : SHOWN_BEFORE;
    const struct quoted before = quote((struct span){word.start - shown, shown});
    if (word.length == 0)
        work_fail(work, code, "at the end of %s, after %s: %s", script->subject, before.string,
                  problem);
    work_fail(work, code, "%s at character %zu of %s, after %s: %s", quote(word).string, place + 1,
              script->subject, before.string, problem);
}

static bool is_in_name(char letter)
{
    const char lower = ascii_lower(letter);
    return (lower >= 'a' && lower <= 'z') || letter == '_' || ascii_is_digit(letter);
}

/* Words such as `while` and `list` are known by their place, so they can still be names. */
static bool is_keyword(struct span word)
{
    static const char *const keywords[] = {"and", "by",  "else", "for", "if",
                                           "in",  "let", "not",  "or",  "where"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (span_is(word, keywords[i]))
            return true;
    return false;
}

static struct span skip_blanks_and_comments(struct span rest)
{
    struct span comment;
    while (rest.length > 0) {
        if (ascii_is_space(rest.start[0]))
            rest = span_skip(rest, 1);
        else if (rest.start[0] == '#')
            span_cut(rest, '\n', &comment, &rest);
        else if (!span_strip(&rest, NO_BREAK_SPACE))
            break;
    }
    return rest;
}

/* The name or the number that the text starts with, which may be empty. */
static struct span first_word(struct span text)
{
    struct span word = {text.start, 0};
    while (word.length < text.length && is_in_name(text.start[word.length]))
        word.length++;
    return word;
}

static const char *advice_for_sign(const struct script *script, struct span rest)
{
    const struct span method = first_word(span_skip(rest, 1));
    if (rest.start[0] == '.' && method.length > 0 && !ascii_is_digit(method.start[0])) {
        const char *advice = advice_for_function(method);
        return work_format(work_of(script), "there are no methods: %s",
                           advice ? advice
                                  : "write a plain call, such as count(h, x), bit_length(n) or "
                                    "gcd(a, b); and a range has two dots, as in 1..n");
    }
    if (rest.start[0] == '.')
        return "numbers are whole, so n**0.5 is isqrt(n); and a range has two dots, as in 1..n";
    if (is_one_of(rest.start[0], "{}"))
        return "a list is written in square brackets, as in [1, 3, 4]";
    if (rest.start[0] == '\'')
        return "a string is written in double quotes, as in \"ab\"";
    return "a rule is written with ASCII letters, digits and Python's signs";
}

static size_t sign_length(const struct script *script, struct span rest)
{
    static const char pairs[] = "->..**//<<>><=>===!=&&||=>=<<>:=";
    for (size_t i = 0; rest.length >= 2 && pairs[i]; i += 2)
        if (rest.start[0] == pairs[i] && rest.start[1] == pairs[i + 1])
            return 2;
    if (is_one_of(rest.start[0], "()[],;=+-*/%&|~^<>!?:"))
        return 1;
    const size_t length = utf8_length(rest);
    script_fail(script, ERROR_SYNTAX, (struct span){rest.start, length ? length : 1}, "%s",
                advice_for_sign(script, rest));
}

static size_t string_length(const struct script *script, struct span rest)
{
    for (size_t i = 1; i < rest.length; i++) {
        const char letter = rest.start[i];
        if (letter == '"')
            return i + 1;
        if (!is_string_letter(letter))
            script_fail(
                script, ERROR_SYNTAX, (struct span){rest.start, i + 1},
                "a string ends with \", and holds printable ASCII but for blanks, \\ and ;");
    }
    script_fail(script, ERROR_SYNTAX, rest, "this string has no closing \"");
}

static struct lexeme lexeme_at(const struct script *script, struct span rest)
{
    struct span word = first_word(rest);
    if (word.length > 0 && ascii_is_digit(word.start[0]))
        return (struct lexeme){LEXEME_NUMBER, word, word};
    if (word.length > 0)
        return (struct lexeme){is_keyword(word) ? LEXEME_MARK : LEXEME_NAME, word, word};
    if (rest.length == 0)
        return (struct lexeme){LEXEME_END, word, word};
    if (span_strip(&rest, MINUS_SIGN)) {
        const char *spelling = span_strip(&rest, ">") ? "->" : "-";
        word.length = (size_t)(rest.start - word.start);
        return (struct lexeme){LEXEME_MARK, word, span_of(spelling)};
    }
    const bool is_string = rest.start[0] == '"';
    word.length = is_string ? string_length(script, rest) : sign_length(script, rest);
    return (struct lexeme){is_string ? LEXEME_STRING : LEXEME_MARK, word, word};
}

struct lexeme lexeme_after(const struct script *script, struct span word)
{
    const size_t used = (size_t)(word.start - script->text.start) + word.length;
    const struct lexeme next =
        lexeme_at(script, skip_blanks_and_comments(span_skip(script->text, used)));
    work_charge(work_of(script),
                STEPS_PER_TOKEN + (size_t)(next.word.start - word.start) + next.word.length);
    return next;
}

/* a op b, where the result is part of a literal. */
static struct value combine(const struct script *script, enum rule_op op, struct value a,
                            struct value b)
{
    struct work *work = work_of(script);
    struct value result;
    if (value_operate(script->arena, op, a, b, &result))
        work_fail_limit(work, &work->limits->digits, "a number in %s has more digits than",
                        script->subject);
    return result;
}

static struct value scaled(const struct script *script, struct value n, int base,
                           struct value places)
{
    if (n.word == 0)
        return n;
    return combine(script, OP_MULTIPLY, n, combine(script, OP_POWER, value_of_word(base), places));
}

/* Reads digits that lie in `word`. A long run is read by halves. */
static struct value read_digits(const struct script *script, struct span word, struct span digits,
                                int base, int64_t *places)
{
    static const char all[] = "0123456789abcdef";
    if (digits.length > SHORT_DIGITS) {
        const struct span left = {digits.start, digits.length / 2};
        int64_t low_places = 0;
        const struct value high = read_digits(script, word, left, base, places);
        const struct value low =
            read_digits(script, word, span_skip(digits, left.length), base, &low_places);
        *places += low_places;
        return combine(script, OP_ADD, scaled(script, high, base, value_of_word(low_places)), low);
    }
    int64_t number = 0;
    for (size_t i = 0; i < digits.length; i++) {
        const char *digit = memchr(all, ascii_lower(digits.start[i]), (size_t)base);
        if (!digit && digits.start[i] != '_')
            script_fail(script, ERROR_SYNTAX, word,
                        "this is no number: write one as 12 or 1e9, and a product as 2*n");
        number = digit ? number * base + (digit - all) : number;
        *places += digit != NULL;
    }
    return value_of_word(number);
}

static struct value read_integer(const struct script *script, struct span word, struct span digits,
                                 int base)
{
    int64_t places = 0;
    const bool starts_well = digits.length > 0 && digits.start[0] != '_';
    return read_digits(script, word, starts_well ? digits : span_of("?"), base, &places);
}

static struct value read_number(const struct script *script, struct span word)
{
    struct span digits = word;
    struct span exponent;
    if (span_strip(&digits, "0x"))
        return read_integer(script, word, digits, 16);
    if (span_strip(&digits, "0b"))
        return read_integer(script, word, digits, 2);
    if (!span_cut(word, 'e', &digits, &exponent) && !span_cut(word, 'E', &digits, &exponent))
        return read_integer(script, word, word, 10);
    const struct value number = read_integer(script, word, digits, 10);
    return scaled(script, number, 10, read_integer(script, word, exponent, 10));
}

struct value lexeme_value(const struct script *script, struct lexeme literal)
{
    if (literal.kind == LEXEME_NUMBER)
        return read_number(script, literal.word);
    const size_t length = literal.word.length - 2;
    struct value *letters = arena_allocate(script->arena, length, sizeof *letters);
    for (size_t i = 0; i < length; i++)
        letters[i] = value_of_word(literal.word.start[i + 1]);
    return value_of_items(letters, length);
}
