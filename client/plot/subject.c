/* What the user asks to have plotted. */
#include "client/plot/subject.h"

#include <inttypes.h>

#include "base/quote.h"
#include "client/util/words.h"

static bool read_bound(struct oracle *oracle, const char *key, struct span numeral, uint64_t *bound)
{
    if (numeral.length == 0)
        return complain("%s needs a number", key);
    struct text digits = {0};
    const bool read = oracle_expand(oracle, numeral, &digits) &&
                      (words_to_count(text_span(&digits), bound) ||
                       complain("%s must be below 10^18 in a plot", key));
    text_free(&digits);
    return read;
}

static bool read_option(struct subject *subject, struct oracle *oracle, struct span option)
{
    struct span value = option;
    if (span_strip(&value, "from="))
        return read_bound(oracle, "from=", value, &subject->from);
    if (span_strip(&value, "upto=")) {
        subject->bounded = true;
        return read_bound(oracle, "upto=", value, &subject->upto);
    }
    return oracle_take_effort(oracle, option) ||
           complain("plot takes from=, upto=, scan= and search=, not %s", quote(option).string);
}

static bool read_game(struct subject *subject, struct oracle *oracle, struct span word)
{
    const struct game *game = oracle_game(oracle, word);
    if (game)
        subject->shape = game->shape;
    return game != NULL;
}

static bool check_range(const struct subject *subject)
{
    if (subject->from > subject->upto)
        return complain("from=%" PRIu64 " is past upto=%" PRIu64, subject->from, subject->upto);
    return subject->upto - subject->from <= SUBJECT_MOST_SPAN ||
           complain("a plot spans up to %d heaps: raise from= or lower upto=", SUBJECT_MOST_SPAN);
}

bool subject_read(struct subject *subject, struct oracle *oracle, struct span words)
{
    *subject = (struct subject){0};
    bool named = false;
    for (struct span word; (word = span_next_word(&words)).length > 0;) {
        if (span_holds(word, '=')) {
            if (!read_option(subject, oracle, word))
                return false;
            continue;
        }
        if (named)
            return complain("plot takes one game and no heaps, so %s is too much; "
                            "from= and upto= set the range",
                            quote(word).string);
        named = !span_is(word, "misere");
        subject->misere |= !named;
        if (named && !read_game(subject, oracle, word))
            return false;
        text_format(&subject->words, "%.*s%s", SPAN(word), named ? "" : " ");
    }
    if (!named)
        return complain("plot needs a game, as in: plot wythoff");
    return !subject->bounded || check_range(subject);
}
