/* Replies as people read them. */
#include "client/output/display.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MOST_DIGITS 60
#define END_DIGITS  12

static const struct gloss {
    const char *word;
    const char *meaning;
    const char *before_move;
} glosses[] = {
    {"n", ": the player to move wins", ", with "},
    {"p", ": the player to move loses", "; to play on, "},
    {"winning", ": the move is legal, and wins", "; it leads "},
    {"losing", ": the move is legal, but loses", "; it leads "},
    {"illegal", ": the rules do not allow the move", ""},
    {"proved", ": it holds at every size", "; "},
    {"unproved", ": it holds for the starts that were checked, and may fail later", "; "},
    {"refuted", ": the claim is false", "; the truth is "},
    {"yes", ": all can be eaten with no two of a kind in a row", ""},
    {"no", ": two of a kind must come in a row", ""},
};

/* The items of `pattern` in words, by how they start. A <key> stands for its value in the item. */
static const struct pattern_words {
    const char *start;
    const char *sentence;
} laws[] = {
    {"checked=", "Seen in the starts up to <checked>, and not proved: any of it may fail later. "
                 "The verb law looks for a proof."},
    {"law ", "No period and no recurrence was found."},
    {"values ", "From heap <preperiod>, G(n + <period>) = G(n) + <saltus>."},
    {"outcomes ",
     "From <preperiod>, a start loses exactly when it is one of <losing> mod <period>."},
    {"losers ", "From <from>, the losing starts follow x(j) = <recurrence>."},
    {"largest ", "The largest value is <value>, first at <at>."},
    {"zeros ", "From 1 on, <count> starts lose; the last is <last>."},
    {"sparse ",
     "<rare> heaps have a value with an even number of the bits of <mask>; the last is <last>."},
};

struct style display_style(int descriptor)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    bool terminal = isatty(descriptor);
    bool plain = (no_colour && *no_colour) || (kind && !strcmp(kind, "dumb"));
    return (struct style){terminal, terminal && !plain};
}

/* Of the first character; 0 if it is not UTF-8, or is a control such as ESC or U+009B. */
static size_t printable_length(struct span words)
{
    uint32_t code = 0;
    const size_t length = utf8_decode(words, &code);
    const bool control = (code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0);
    return control ? 0 : length;
}

void display_words(struct text *out, struct style style, struct span words)
{
    if (!style.terminal) {
        text_append(out, words);
        return;
    }
    while (words.length > 0) {
        size_t digits = span_count_digits(words);
        size_t length = digits > 0 ? digits : printable_length(words);
        if (digits > MOST_DIGITS)
            text_format(out, "%.*s...%.*s (%zu digits)", END_DIGITS, words.start, END_DIGITS,
                        words.start + digits - END_DIGITS, digits);
        else if (length > 0)
            text_append(out, (struct span){words.start, length});
        else
            text_format(out, "\\x%02x", (unsigned char)words.start[0]);
        words = span_skip(words, length > 0 ? length : 1);
    }
}

void display_coloured(struct text *out, struct style style, const char *colour, struct span words)
{
    if (style.colour)
        text_format(out, "\033[%sm", colour);
    display_words(out, style, words);
    if (style.colour)
        text_append_string(out, "\033[0m");
}

/* The first item of a reply that has a verdict, with the words that a newcomer needs. */
static void explain_verdict(struct text *out, struct style style, enum verdict verdict,
                            struct span item)
{
    struct span word = span_next_word(&item);
    const struct gloss *gloss = glosses;
    while (!span_is(word, gloss->word))
        gloss++;
    display_coloured(out, style, verdict == VERDICT_WIN ? COLOUR_GOOD : COLOUR_BAD, word);
    text_append_string(out, gloss->meaning);

    item = words_trim(item);
    struct span count = syntax_value(item, "count");
    if (span_is(item, "end=yes")) {
        text_append_string(out, "; no move is left");
    } else if (count.length > 0) {
        text_format(out, "; %.*s listed%s", SPAN(count),
                    span_is(syntax_value(item, "more"), "yes") ? ", and max= shows more" : "");
    } else if (item.length > 0) {
        text_append_string(out, gloss->before_move);
        display_words(out, style, item);
    }
}

/* Such as "2 x(j-1) - x(j-3)" for 2,0,-1. */
static struct span recurrence_of(struct span coefficients)
{
    struct text *out = pool_text();
    struct span factor;
    for (size_t lag = 1; syntax_next_member(&coefficients, &factor); lag++) {
        const bool negative = span_strip(&factor, "-");
        if (span_is(factor, "0"))
            continue;
        if (out->length > 0)
            text_append_string(out, negative ? " - " : " + ");
        else if (negative)
            text_append_char(out, '-');
        if (!span_is(factor, "1"))
            text_format(out, "%.*s ", SPAN(factor));
        text_format(out, "x(j-%zu)", lag);
    }
    return text_span(out);
}

/* An item of the reply to `pattern`, as a sentence. */
static struct span explain_law(struct span item)
{
    const struct pattern_words *law = laws;
    for (struct span rest = item; !span_strip(&rest, law->start);)
        if (++law == laws + sizeof laws / sizeof *laws)
            return item;
    struct text *sentence = pool_text();
    for (struct span rest = span_of(law->sentence), words, key; rest.length > 0;) {
        span_cut(rest, '<', &words, &rest);
        span_cut(rest, '>', &key, &rest);
        const struct span value = syntax_value(item, pool_copy(key).start);
        text_append(sentence, words);
        text_append(sentence, span_is(key, "recurrence") ? recurrence_of(value) : value);
    }
    return text_span(sentence);
}

void display_body(struct text *out, struct style style, struct reply reply, const char *joint)
{
    const enum verdict verdict = style.terminal ? reply_verdict(&reply) : VERDICT_NONE;
    struct span item = reply.body;
    const bool is_pattern = style.terminal && span_strip(&item, laws->start);
    if (!reply_next_item(&reply.body, &item))
        display_coloured(out, style, COLOUR_FAINT, span_of(style.terminal ? "(none)" : ""));
    else if (verdict != VERDICT_NONE)
        explain_verdict(out, style, verdict, item);
    else
        display_words(out, style, is_pattern ? explain_law(item) : item);
    while (reply_next_item(&reply.body, &item)) {
        text_append_string(out, joint);
        display_words(out, style, is_pattern ? explain_law(item) : item);
    }
    text_append_char(out, '\n');
}

bool display_reply(struct reply reply)
{
    const struct style style = display_style(reply.ok ? STDOUT_FILENO : STDERR_FILENO);
    const struct pool_block *mark = pool_mark();
    struct text *out = pool_text();
    if (!reply.ok)
        display_words(out, style, reply.body);
    else if (reply.body.length > 0 || style.terminal)
        display_body(out, style, reply, "\n");
    const bool written = reply.ok ? console_write(text_span(out))
                                  : out->length > 0 && complain("%.*s", SPAN(text_span(out)));
    pool_release(mark);
    return written;
}

bool display_save(const char *path, struct span document)
{
    if (!strcmp(path, "-"))
        return console_write(document);
    FILE *file = fopen(path, "w");
    bool saved = file && fwrite(document.start, 1, document.length, file) == document.length;
    if (file && fclose(file) != 0)
        saved = false;
    return saved || complain("cannot write %s: %s", quote(span_of(path)).string, strerror(errno));
}
