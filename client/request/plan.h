/* How a record becomes a request, as the command line says. */
#pragma once

#include "client/input/layout.h"
#include "client/output/phrases.h"
#include "client/request/record.h"

struct plan {
    struct format format;
    struct phrases phrases;
    struct text words; /* the arguments' request, changed to ask for what the phrases need */
    struct pattern request;
    bool appends; /* the record's fields follow the request */
    struct layout layout;
};

/* Complains and returns false on bad usage. Call plan_free() either way. */
bool plan_make(struct plan *plan, const struct options *options);
void plan_free(struct plan *plan);

void plan_append_request(const struct plan *plan, const struct record *record, size_t case_number,
                         struct text *out);
