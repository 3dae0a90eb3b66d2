/* Values, to and from the other kinds of number; their order; and their text in a message. */
#include "language/value.h"

#include <inttypes.h>

enum {
    SHOWN_ITEMS = 20,
};

struct value value_of_integer(struct arena *arena, mpz_srcptr integer)
{
    if (mpz_fits_slong_p(integer))
        return value_of_word(mpz_get_si(integer));
    const size_t size = mpz_size(integer);
    work_charge(arena->work, size);
    mp_limb_t *limbs = arena_allocate(arena, size, sizeof *limbs);
    memcpy(limbs, mpz_limbs_read(integer), size * sizeof *limbs);
    mpz_ptr view = arena_allocate(arena, 1, sizeof *view);
    const int sign = mpz_sgn(integer);
    return (struct value){.word = sign, .big = mpz_roinit_n(view, limbs, sign * (mp_size_t)size)};
}

struct value value_of_number(struct arena *arena, struct number n)
{
    struct number_view view;
    if (n.word <= INT64_MAX)
        return value_of_word((int64_t)n.word);
    return value_of_integer(arena, number_integer(arena->work, n, &view));
}

mpz_srcptr value_integer(struct value integer, struct number_view *view)
{
    if (integer.big)
        return integer.big;
    view->limb = integer.word < 0 ? -(mp_limb_t)integer.word : (mp_limb_t)integer.word;
    return mpz_roinit_n(view->integer, &view->limb, integer.word < 0 ? -1 : 1);
}

struct number value_number(struct work *work, struct value integer)
{
    assert(integer.word >= 0);
    return integer.big ? number_from_integer(work, integer.big) : number_of((uint64_t)integer.word);
}

static int compare_sequences(struct work *work, struct value a, struct value b)
{
    for (size_t i = 0; i < value_length(a) && i < value_length(b); i++) {
        work_charge(work, 3);
        const int order = value_compare(work, a.items[i], b.items[i]);
        if (order != 0)
            return order;
    }
    return word_compare(value_length(a), value_length(b));
}

int value_compare(struct work *work, struct value a, struct value b)
{
    if (a.items)
        return compare_sequences(work, a, b);
    if (!a.big && !b.big)
        return (a.word > b.word) - (a.word < b.word);
    struct number_view views[2];
    work_charge(work, a.big && b.big ? mpz_size(a.big) : 1);
    return mpz_cmp(value_integer(a, &views[0]), value_integer(b, &views[1]));
}

const char *value_brief(struct work *work, struct value integer)
{
    if (!integer.big)
        return work_format(work, "%" PRId64, integer.word);
    mpz_t size;
    mpz_roinit_n(size, mpz_limbs_read(integer.big), (mp_size_t)mpz_size(integer.big));
    return work_format(work, "%s%s", integer.word < 0 ? "-" : "",
                       number_brief(work, number_from_integer(work, size)));
}

const char *value_brief_sequence(struct work *work, struct value sequence, bool is_string)
{
    const size_t shown = word_min(value_length(sequence), SHOWN_ITEMS);
    const char *text = "";
    for (size_t i = 0; i < shown; i++)
        text = is_string ? work_format(work, "%s%c", text, (char)sequence.items[i].word)
                         : work_format(work, "%s%s%s", text, i ? "," : "",
                                       value_brief(work, sequence.items[i]));
    return work_format(work, is_string ? "\"%s%s\"" : "[%s%s]", text,
                       shown < value_length(sequence) ? "..." : "");
}
