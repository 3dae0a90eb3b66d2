/* Reads the options that choose a range of a game's starts. */
#include "base/quote.h"
#include "protocol/request.h"
#include "solver/state_formula.h"

enum {
    DEFAULT_LENGTH = 4,
};

static void refuse_unless(struct work *work, const struct request *request,
                          const struct verb_option *option, bool is_of_use, const char *lacking)
{
    if (!is_of_use && option_is_given(request, option))
        work_fail(work, ERROR_SYNTAX,
                  "%s= means nothing here, since a start of this game has no %s", option->name,
                  lacking);
}

static size_t read_length(struct work *work, const struct request *request)
{
    const uint64_t length = option_positive(work, request, &option_length, DEFAULT_LENGTH).word;
    if (length > work->limits->heaps && option_is_given(request, &option_length))
        work_fail_limit(work, &work->limits->heaps, "length= is past");
    return length;
}

static struct span read_letters(struct work *work, const struct request *request)
{
    struct span word = option_value(request, &option_letters);
    if (word.length == 0)
        return span_of("ab");
    if (word.length > 2 && word.start[0] == '"' && word.start[word.length - 1] == '"')
        word = (struct span){word.start + 1, word.length - 2};
    bool is_given['~' + 1] = {false};
    for (size_t i = 0; i < word.length; i++) {
        if (!is_string_letter(word.start[i]))
            work_fail(work, ERROR_SYNTAX,
                      "letters= takes printable ASCII but for blanks, \", \\ and ;, and not %s",
                      quote(option_value(request, &option_letters)).string);
        is_given[(size_t)word.start[i]] = true;
    }
    char *letters = work_allocate(work, sizeof is_given, 1);
    size_t count = 0;
    for (size_t code = 0; code < sizeof is_given; code++)
        if (is_given[code])
            letters[count++] = (char)code;
    return (struct span){letters, count};
}

struct start_range request_starts(struct work *work, const struct request *request,
                                  const struct rules *game, uint64_t default_from)
{
    const struct shape *shape = game->shape;
    const bool has_numbers = shape_has_field(shape, FIELD_NUMBER, FIELD_MULTISET);
    /* The heaps of moore are a list for a claim, but the other verbs take them one at a time. */
    const bool has_lengths = shape_has_field(shape, FIELD_LIST, FIELD_STRING) &&
                             (shape->intern || request->verb == &law_verb);
    refuse_unless(work, request, &option_from, has_numbers, "numbers");
    refuse_unless(work, request, &option_upto, has_numbers, "numbers");
    refuse_unless(work, request, &option_length, has_lengths, "list or string");
    refuse_unless(work, request, &option_letters,
                  shape_has_field(shape, FIELD_STRING, FIELD_STRING), "string");
    struct start_range range = {.bounded = !has_numbers || option_is_given(request, &option_upto)};
    range.from = option_number(work, request, &option_from, has_numbers ? default_from : 0);
    range.upto = option_number(work, request, &option_upto, 0);
    range.length = read_length(work, request);
    range.letters = read_letters(work, request);
    if (option_is_given(request, &option_only))
        range.only = state_formula_read(work, shape, option_value(request, &option_only));
    return range;
}
