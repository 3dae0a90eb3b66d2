/* The user's own words for an answer. */
#pragma once

#include "client/output/display.h"
#include "client/request/query.h"
#include "client/request/template.h"

/* All that is known of one case when its turn comes to be printed. */
struct result {
    struct span request; /* empty if the record was too bad to make one */
    struct reply reply;
    size_t case_number; /* from 1 */
    size_t line;        /* in the input; 0 for a request from the arguments */
    struct span fields; /* the record's, if an answer text shows them */
    size_t move_count;  /* if an answer text shows {count} */
};

/* The texts of --win, --lose and --each. One not given is NULL. */
struct answer_texts {
    const struct template *win;
    const struct template *lose;
    const struct template *each;
    unsigned slots;    /* of all three */
    bool was_classify; /* `move` is asked in its place, but only its verdict is wanted */
};

/* Complains and returns false on bad usage. */
bool answer_texts_read(struct answer_texts *texts, const struct options *options,
                       struct record_format *format);

static inline bool answer_texts_need(const struct answer_texts *texts, enum slot slot)
{
    return texts->slots >> slot & 1;
}

/* Makes the request ask for just what the texts show. Complains and fails if its verb cannot. */
bool answer_texts_adapt(struct answer_texts *texts, struct span *request);

/* The same for a request line, which may have any verb. It only gets sizes=. */
struct span answer_texts_adapt_line(const struct answer_texts *texts, struct span line);

/* Whether a record's fields suit all the arithmetic of the texts. */
bool answer_texts_suit(const struct answer_texts *texts, struct span fields);

/*
 * Appends the lines for an `ok`. Returns false if the texts leave it to be printed as usual. The
 * reply has then lost the words that only the texts asked for.
 */
bool answer_texts_append(const struct answer_texts *texts, struct result *result,
                         struct style style, struct text *out);
