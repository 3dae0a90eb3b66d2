/* Writes the reply of a request, within limits.reply_mib. */
#include "number/reply.h"

#include "number/big.h"
#include "number/decimal.h"

enum {
    SMALL_REPLY = 4096, /* is written even when the account is empty */
    BYTES_PER_STEP = 4,
    STRETCH = 256, /* is cleared at a time, so that short pieces need no checks */
    SLACK = 1,     /* for the final LF */
    SHORTEST_BLANK = 200,
    SHOWN_MEMBERS = 12,
};

struct reply_blank {
    size_t offset;
    struct number number;
    struct reply_blank *earlier;
};

static size_t reply_length(const struct work *work)
{
    const size_t unwritten = work->numbers ? work->numbers->blank_bytes : 0;
    return work->reply->length - work->reply_start + unwritten;
}

void reply_expect(struct work *work, size_t bytes)
{
    if (bytes > work->limits->reply_mib * MIB - reply_length(work))
        work_fail_limit(work, &work->limits->reply_mib, "the reply would be longer than");
}

static void make_room(struct work *work, size_t bytes)
{
    if (reply_length(work) + bytes <= SMALL_REPLY)
        text_force_room(work->reply, bytes);
    else
        work_reserve_reply(work, bytes);
}

OUT_OF_LINE void reply_clear_way(struct work *work, size_t bytes)
{
    const struct text *reply = work->reply;
    reply_expect(work, bytes);
    work_charge(work, (bytes + STRETCH) / BYTES_PER_STEP);
    if (reply->capacity - reply->length < bytes + SLACK)
        make_room(work, bytes + SLACK);
    const size_t allowed = work->limits->reply_mib * MIB - reply_length(work);
    work->reply_clear =
        word_min(reply->length + word_min(bytes + STRETCH, allowed), reply->capacity - SLACK);
}

void reply_lower_case(struct work *work, struct span span)
{
    char *out = reply_extend(work, span.length);
    for (size_t i = 0; i < span.length; i++)
        out[i] = ascii_lower(span.start[i]);
}

static void fill_blanks(struct work *work)
{
    size_t shift = 0;
    for (const struct reply_blank *blank = work->numbers->blanks; blank; blank = blank->earlier)
        shift += number_decimal(work, blank->number).length;
    size_t end = work->reply->length;
    work->numbers->blank_bytes = 0;
    reply_extend(work, shift);

    char *bytes = work->reply->bytes;
    for (const struct reply_blank *blank = work->numbers->blanks; blank; blank = blank->earlier) {
        const struct span digits = number_decimal(work, blank->number);
        memmove(bytes + blank->offset + shift, bytes + blank->offset, end - blank->offset);
        shift -= digits.length;
        memcpy(bytes + blank->offset + shift, digits.start, digits.length);
        end = blank->offset;
    }
}

void reply_number(struct work *work, struct number n)
{
    if (number_is_word(n)) {
        const size_t digits = decimal_length(n.word);
        decimal_write(n.word, digits, reply_extend(work, digits));
        return;
    }
    const size_t length = number_digits_at_least(n);
    if (n.big->digits.length > 0 || length < SHORTEST_BLANK) {
        reply_span(work, number_decimal(work, n));
        return;
    }
    reply_expect(work, length);
    struct reply_blank *blank = work_allocate(work, 1, sizeof *blank);
    *blank = (struct reply_blank){work->reply->length, n, work->numbers->blanks};
    number_pin(n);
    work->numbers->blanks = blank;
    work->numbers->blank_bytes += length;
    work->reply_clear = 0;
    work->finish_reply = fill_blanks;
}

void reply_detailed(struct work *work, struct number n, enum detail detail)
{
    if (detail == DETAIL_WHOLE)
        reply_number(work, n);
    else
        reply_string(work, number_brief(work, n));
}

bool reply_begin_member(struct work *work, size_t index, const char *separator, enum detail detail)
{
    if (index > 0)
        reply_string(work, separator);
    if (detail == DETAIL_WHOLE || index < SHOWN_MEMBERS)
        return true;
    reply_string(work, "...");
    return false;
}

void reply_format(struct work *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *string = work_vformat(work, format, arguments);
    va_end(arguments);
    reply_string(work, string);
}

void reply_item(struct work *work)
{
    reply_string(work, reply_length(work) > strlen("ok") ? " ; " : " ");
}

void reply_step(struct work *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *string = work_vformat(work, format, arguments);
    va_end(arguments);
    reply_item(work);
    reply_string(work, string);
}
