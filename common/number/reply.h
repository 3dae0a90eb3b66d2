/* Writes the reply of a request, within limits.reply_mib. */
#pragma once

#include "number/number.h"

/* Fails at once unless `bytes` more would fit. Call it before long work on a long reply. */
void reply_expect(struct work *work, size_t bytes);

/* Private: checks and pays for `bytes` more, and a little beyond. */
void reply_clear_way(struct work *work, size_t bytes);

/* Lengthens the reply by `bytes`, for the caller to fill. */
static inline char *reply_extend(struct work *work, size_t bytes)
{
    struct text *reply = work->reply;
    if (reply->length + bytes >= work->reply_clear)
        reply_clear_way(work, bytes);
    reply->length += bytes;
    return reply->bytes + reply->length - bytes;
}

static inline void reply_span(struct work *work, struct span span)
{
    memcpy(reply_extend(work, span.length), span.start, span.length);
}

static inline void reply_string(struct work *work, const char *string)
{
    reply_span(work, span_of(string));
}

void reply_lower_case(struct work *work, struct span span);
void reply_format(struct work *work, const char *format, ...) PRINTF_LIKE(2);

/*
 * A long number that is not yet decimal is left as a blank, and work_run() fills it in at the end.
 * So a reply that proves too long has cost no conversion.
 */
void reply_number(struct work *work, struct number n);

enum detail {
    DETAIL_WHOLE,       /* it can be sent straight back */
    DETAIL_ABBREVIATED, /* for an explanation: long numbers, names and lists are cut */
};

void reply_detailed(struct work *work, struct number n, enum detail detail);

/* Writes what comes before a member of a list, and says whether the member is to be written. */
bool reply_begin_member(struct work *work, size_t index, const char *separator, enum detail detail);

/* Starts an item of a list: a space after the bare `ok`, and " ; " after anything else. */
void reply_item(struct work *work);

/* A whole item, such as one step of an explanation. It must not hold " ; ". */
void reply_step(struct work *work, const char *format, ...) PRINTF_LIKE(2);
