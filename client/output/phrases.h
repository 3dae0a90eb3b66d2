/* The user's own words for an answer: --win, --lose and --each. */
#pragma once

#include "client/output/display.h"
#include "client/output/result.h"
#include "client/request/query.h"
#include "client/request/template.h"
#include "client/util/options.h"

struct phrase {
    bool given;
    struct template template;
};

struct phrases {
    struct phrase win;
    struct phrase lose;
    struct phrase each;
    unsigned slots;    /* of all three */
    bool was_classify; /* `move` is asked in its place, but only its verdict is wanted */
};

/* Complains and returns false on bad usage. Call phrases_free() either way. */
bool phrases_read(struct phrases *phrases, const struct options *options,
                  const struct record_format *format);
void phrases_free(struct phrases *phrases);

static inline bool phrases_need(const struct phrases *phrases, enum slot slot)
{
    return phrases->slots >> slot & 1;
}

size_t phrases_field_count(const struct phrases *phrases);

/* Appends the request that gets what the phrases show. Complains and fails if the verb cannot. */
bool phrases_adapt(struct phrases *phrases, const struct query *query, struct text *request);

/* Appends the lines for an `ok`. Returns false if the phrases leave it to be printed as usual. */
bool phrases_append(const struct phrases *phrases, const struct result *result, struct style style,
                    struct text *out);
