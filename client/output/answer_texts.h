/* The user's own words for an answer: --win, --lose and --each. */
#pragma once

#include "client/output/display.h"
#include "client/output/result.h"
#include "client/request/query.h"
#include "client/request/template.h"
#include "client/util/options.h"

struct answer_text {
    bool given;
    struct template template;
};

struct answer_texts {
    struct answer_text win;
    struct answer_text lose;
    struct answer_text each;
    unsigned slots;    /* of all three */
    bool was_classify; /* `move` is asked in its place, but only its verdict is wanted */
};

/* Complains and returns false on bad usage. Call answer_texts_free() either way. */
bool answer_texts_read(struct answer_texts *texts, const struct options *options,
                       const struct record_format *format);
void answer_texts_free(struct answer_texts *texts);

static inline bool answer_texts_need(const struct answer_texts *texts, enum slot slot)
{
    return texts->slots >> slot & 1;
}

size_t answer_texts_field_count(const struct answer_texts *texts);

/* Appends the request that gets what the texts show. Complains and fails if the verb cannot. */
bool answer_texts_adapt(struct answer_texts *texts, const struct query *query,
                        struct text *request);

/* The same for a whole request line. If it lacks sizes=, it is written anew in `room`. */
struct span answer_texts_adapt_line(const struct answer_texts *texts, struct span line,
                                    struct text *room);

/* Takes the words that only the texts asked for out of a reply, which then lies in `room`. */
void answer_texts_hide_sizes(const struct answer_texts *texts, struct reply *reply,
                             struct text *room);

/* Appends the lines for an `ok`. Returns false if the texts leave it to be printed as usual. */
bool answer_texts_append(const struct answer_texts *texts, const struct result *result,
                         struct style style, struct text *out);
