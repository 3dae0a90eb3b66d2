/* `zeckendorf`: a number as a sum of Fibonacci numbers. */
#include "games/fibonacci/zeckendorf.h"
#include "number/decimal.h"
#include "number/numeral.h"
#include "number/reply.h"
#include "protocol/request.h"
#include "tables/table.h"

static const struct verb_option option_as = {"as", "terms|indices|bits", "how to write the sum"};

enum form {
    FORM_TERMS,
    FORM_INDICES,
    FORM_BITS,
};

enum {
    LOWEST_INDEX = 2,
};

/*
 * The terms are found greedily. Finding one costs less than writing it, and the first few show
 * whether the reply would be too long.
 */
static void write_terms(struct work *work, struct number n)
{
    const struct number_mark mark = number_mark(work);
    struct fibonacci_place place = fibonacci_origin();
    while (!number_is(n, 0)) {
        place = fibonacci_locate(work, place, n);
        reply_string(work, " ");
        reply_number(work, place.value);
        n = number_subtract(work, n, place.value);
        number_release(work, mark, (struct number[]){n, place.value, place.next}, 3);
    }
}

/* The expansion as '0' and '1', from the smallest term up. */
struct bits {
    struct index_sink sink;
    struct work *work;
    char *digits;
    size_t length;
    size_t list_bytes;    /* what the indices so far take in a reply */
    atomic_size_t *noted; /* if not NULL, where later requests find that */
};

static bool set_bit(struct index_sink *sink, size_t index)
{
    struct bits *bits = (struct bits *)sink;
    bits->digits[index - LOWEST_INDEX] = '1';
    bits->length = index - LOWEST_INDEX + 1;
    return true;
}

/* Only the terms tell how long a list of indices is, so it is measured as they come. */
static bool set_listed_bit(struct index_sink *sink, size_t index)
{
    struct bits *bits = (struct bits *)sink;
    bits->list_bytes += strlen(" ") + decimal_length(index);
    if (bits->noted && bits->list_bytes > atomic_load(bits->noted))
        atomic_store_explicit(bits->noted, bits->list_bytes, memory_order_relaxed);
    reply_expect(bits->work, bits->list_bytes);
    return set_bit(sink, index);
}

/* A list that might be too long has its length noted, so that it is refused at once next time. */
static atomic_size_t *note_length(struct work *work, struct span word, size_t level)
{
    static const struct table_kind kind = {.state_size = sizeof(atomic_size_t)};
    if (level / 2 * (strlen(" ") + decimal_length(level)) < work->limits->reply_mib * MIB)
        return NULL;
    atomic_size_t *noted = table_state(table_open(work, &kind, word.start, word.length));
    reply_expect(work, atomic_load(noted));
    return noted;
}

static struct bits expand(struct work *work, struct span word, struct number n, enum form form)
{
    const size_t level = number_is(n, 0) ? 0 : (size_t)fibonacci_level(n);
    if (form == FORM_BITS && level > LOWEST_INDEX)
        reply_expect(work, level - LOWEST_INDEX);
    struct bits bits = {
        .sink = {form == FORM_BITS ? set_bit : set_listed_bit},
        .work = work,
        .noted = form == FORM_INDICES ? note_length(work, word, level) : NULL,
        .digits = work_allocate(work, level + 1, 1),
        .length = 1,
    };
    memset(bits.digits, '0', level + 1);
    zeckendorf_expand(work, n, &bits.sink);
    return bits;
}

static void write_bits(struct work *work, struct bits bits)
{
    reply_string(work, " ");
    char *out = reply_extend(work, bits.length);
    for (size_t i = 0; i < bits.length; i++)
        out[i] = bits.digits[bits.length - 1 - i];
}

static void write_indices(struct work *work, struct bits bits)
{
    for (size_t i = bits.length; i-- > 0;) {
        if (bits.digits[i] == '1') {
            reply_string(work, " ");
            reply_number(work, number_of(i + LOWEST_INDEX));
        }
    }
}

static void answer_zeckendorf(struct work *work, struct request *request)
{
    const enum form form = (enum form)option_choice(work, request, &option_as);
    const struct span word = syntax_next_word(&request->rest);
    if (word.length == 0)
        request_fail_missing(work, request, "a number");
    request_expect_end(work, request);
    const struct number n = numeral_read(work, word);
    if (form == FORM_TERMS)
        write_terms(work, n);
    else if (form == FORM_INDICES)
        write_indices(work, expand(work, word, n, form));
    else
        write_bits(work, expand(work, word, n, form));
}

const struct verb zeckendorf_verb = {
    .name = "zeckendorf",
    .summary = "the number as a sum of Fibonacci numbers, no two of them adjacent",
    .example = "zeckendorf 85",
    .options = {&option_as},
    .operand = OPERAND_NUMBER,
    .picks_member = &option_as,
    .reply = {{"terms", MEMBER_WORDS}, {"indices", MEMBER_WORDS}, {"bits", MEMBER_WORD}},
    .answer = answer_zeckendorf,
};
