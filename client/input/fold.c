/* Turns look-alikes into plain ASCII. */
#include "client/input/fold.h"

#include <unictype.h>
#include <unistr.h>

/* What a character may become, besides one of ASCII. */
enum {
    KEPT = -1,
    INVISIBLE = -2,
    NO_BREAK = -3,
    THIN = -4
};

/* A byte that is no UTF-8 gives U+FFFD, and so is kept. */
static ucs4_t take_character(struct span *rest)
{
    ucs4_t code = 0;
    *rest = span_skip(*rest, (size_t)u8_mbtouc(&code, (const uint8_t *)rest->start, rest->length));
    return code;
}

static const struct {
    ucs4_t code;
    int folded;
} look_alikes[] = {
    {0xa0, NO_BREAK}, {0x2009, THIN}, {0x202f, THIN}, {0x1a /* Ctrl-Z */, INVISIBLE},
    {0x2018, '\''},   {0x2019, '\''}, {0x201c, '"'},  {0x201d, '"'},
    {0x201e, '"'},    {0x2212, '-'},  {0x3001, ','},
};

static int fold_character(ucs4_t code)
{
    if (code >= ' ' && code < 0x80)
        return KEPT;
    for (size_t i = 0; i < sizeof look_alikes / sizeof *look_alikes; i++)
        if (code == look_alikes[i].code)
            return look_alikes[i].folded;
    if (code >= 0xff01 && code <= 0xff5e) /* the full-width forms */
        return '!' + (int)(code - 0xff01);
    if (uc_decimal_value(code) >= 0)
        return '0' + uc_decimal_value(code);
    const bool is_line_end = code >= '\n' && code <= '\r'; /* LF, VT, FF and CR */
    if (is_line_end || uc_is_general_category_withtable(code, UC_CATEGORY_MASK_Zs))
        return ' ';
    /* Byte-order marks, soft hyphens, zero-width spaces and marks of direction. */
    return uc_is_general_category_withtable(code, UC_CATEGORY_MASK_Cf) ? INVISIBLE : KEPT;
}

/* Counts no further than 4, which is enough to tell a group of three. */
static size_t digits_at_end(const struct text *text)
{
    size_t count = 0;
    while (count < 4 && count < text->length &&
           ascii_is_digit(text->bytes[text->length - 1 - count]))
        count++;
    return count;
}

static size_t digits_at_start(struct span rest)
{
    size_t count = 0;
    while (count < 4 && rest.length > 0 && uc_decimal_value(take_character(&rest)) >= 0)
        count++;
    return count;
}

/* A thin space before three digits may group them. A no-break space must also have tabs or a 0. */
static bool may_group(int space, const struct text *before, struct span after, bool has_tabs)
{
    size_t leading = digits_at_end(before);
    return leading >= 1 && leading <= 3 && digits_at_start(after) == 3 &&
           (space == THIN || has_tabs || after.start[0] == '0');
}

static void fold_next(struct span *rest, bool has_tabs, const char *kept, struct text *out)
{
    const char *start = rest->start;
    int folded = fold_character(take_character(rest));
    /* To drop something from between two digits would join two numbers. */
    if (folded == INVISIBLE && digits_at_end(out) > 0 && digits_at_start(*rest) > 0)
        folded = KEPT;
    if (folded > 0 && is_one_of((char)folded, kept))
        folded = KEPT;

    if (folded == KEPT)
        text_append(out, words_between(start, rest->start));
    else if (folded == NO_BREAK || folded == THIN)
        text_append_string(out, may_group(folded, out, *rest, has_tabs) ? FOLD_GROUP_SPACE : " ");
    else if (folded != INVISIBLE)
        text_append_char(out, (char)folded);
}

struct span fold_line(struct span line, bool is_row, struct text *scratch)
{
    size_t plain = 0;
    while (plain < line.length &&
           ((signed char)line.start[plain] >= ' ' || line.start[plain] == '\t'))
        plain++;
    if (plain == line.length)
        return line;
    const bool has_tabs = span_holds(words_trim(line), '\t');
    const bool keeps_marks = is_row && (has_tabs || span_holds(line, ';') ||
                                        span_holds(line, '|') || span_holds(line, ','));
    scratch->length = 0;
    for (bool quoted = false; line.length > 0;) {
        quoted ^= *line.start == '"';
        fold_next(&line, has_tabs, quoted || keeps_marks ? ";|,\"" : "", scratch);
    }
    return text_span(scratch);
}
