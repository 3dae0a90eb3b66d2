/* Turns look-alikes into plain ASCII. */
#include "client/input/fold.h"

#include "base/quote.h"
#include "client/util/words.h"

/* What a character may become, besides one of ASCII. */
enum {
    KEPT = -1,
    INVISIBLE = -2,
    NO_BREAK = -3,
    THIN = -4
};

static const struct fold {
    uint32_t first;
    uint32_t last;
    int becomes;
    bool counts_up; /* each character of the range becomes the next of ASCII */
} folds[] = {
    {0x000b, 0x000c, ' ', false},       /* vertical tab, form feed */
    {0x001a, 0x001a, INVISIBLE, false}, /* Ctrl-Z */
    {0x00a0, 0x00a0, NO_BREAK, false},  {0x00ad, 0x00ad, INVISIBLE, false}, /* soft hyphen */
    {0x0660, 0x0669, '0', true},                                            /* Arabic-Indic */
    {0x06f0, 0x06f9, '0', true},                                            /* Persian */
    {0x0966, 0x096f, '0', true},                                            /* Devanagari */
    {0x09e6, 0x09ef, '0', true},                                            /* Bengali */
    {0x0e50, 0x0e59, '0', true},                                            /* Thai */
    {0x2009, 0x2009, THIN, false},      {0x2000, 0x200a, ' ', false},
    {0x200b, 0x200f, INVISIBLE, false}, /* zero-width spaces, and marks of direction */
    {0x2018, 0x2019, '\'', false},      {0x201c, 0x201e, '"', false},
    {0x202a, 0x202e, INVISIBLE, false}, {0x202f, 0x202f, THIN, false},
    {0x205f, 0x205f, ' ', false},       {0x2060, 0x2060, INVISIBLE, false}, /* word joiner */
    {0x2212, 0x2212, '-', false},       {0x3000, 0x3000, ' ', false},
    {0x3001, 0x3001, ',', false},       /* ideographic comma */
    {0xfeff, 0xfeff, INVISIBLE, false}, /* byte-order mark, also where files were joined */
    {0xff01, 0xff5e, '!', true},        /* full-width forms */
};

/* A byte that is not UTF-8 is read as Latin-1, where A0 is the no-break space. */
static uint32_t take_character(struct span *rest)
{
    uint32_t code = 0;
    size_t length = utf8_decode(*rest, &code);
    if (length == 0)
        code = (unsigned char)rest->start[0];
    *rest = span_skip(*rest, length > 0 ? length : 1);
    return code;
}

static int fold_character(uint32_t code)
{
    for (size_t i = 0; i < sizeof folds / sizeof *folds; i++)
        if (code >= folds[i].first && code <= folds[i].last)
            return folds[i].becomes + (folds[i].counts_up ? (int)(code - folds[i].first) : 0);
    return KEPT;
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
    while (count < 4 && rest.length > 0) {
        uint32_t code = take_character(&rest);
        int folded = code < 0x80 ? (int)code : fold_character(code);
        if (folded < '0' || folded > '9')
            break;
        count++;
    }
    return count;
}

/* A no-break space often just separates heaps, so it takes more than a thin one to be doubted. */
static bool may_group(int space, const struct text *before, struct span after, bool has_tabs)
{
    size_t leading = digits_at_end(before);
    return leading >= 1 && leading <= 3 && digits_at_start(after) == 3 &&
           (space == THIN || has_tabs || after.start[0] == '0');
}

static void fold_next(struct span *rest, bool has_tabs, struct text *out)
{
    const char *start = rest->start;
    int folded = fold_character(take_character(rest));
    /* To drop something from between two digits would join two numbers. */
    if (folded == INVISIBLE && digits_at_end(out) > 0 && digits_at_start(*rest) > 0)
        folded = KEPT;

    if (folded == KEPT)
        text_append(out, words_between(start, rest->start));
    else if (folded == NO_BREAK || folded == THIN)
        text_append_string(out, may_group(folded, out, *rest, has_tabs) ? FOLD_GROUP_SPACE : " ");
    else if (folded != INVISIBLE)
        text_append_char(out, (char)folded);
}

static bool is_plain(char letter)
{
    return (signed char)letter >= ' ' || letter == '\t';
}

static size_t count_plain(struct span span)
{
    size_t count = 0;
    while (count < span.length && is_plain(span.start[count]))
        count++;
    return count;
}

struct span fold_line(struct span line, struct text *scratch)
{
    if (count_plain(line) == line.length)
        return line;
    bool has_tabs = span_holds(words_trim(line), '\t');
    scratch->length = 0;
    while (line.length > 0) {
        size_t plain = count_plain(line);
        text_append(scratch, (struct span){line.start, plain});
        line = span_skip(line, plain);
        if (line.length > 0)
            fold_next(&line, has_tabs, scratch);
    }
    return text_span(scratch);
}
