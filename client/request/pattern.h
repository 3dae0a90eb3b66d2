/* Text with placeholders: a request for records, or the TEXT of --win, --lose or --each. */
#pragma once

#include "base/text.h"
#include "client/request/format.h"

enum slot {
    SLOT_TEXT,
    SLOT_FIELD,
    SLOT_CASE,
    /* From here on they come from the reply. */
    SLOT_COUNT,
    SLOT_PART,
    SLOT_HEAP,
    SLOT_TAKE,
    SLOT_SPLIT,
    SLOT_TO,
    SLOT_LEFT,
    SLOT_BEFORE,
    SLOT_AFTER,
    SLOT_END,
};

struct piece {
    enum slot slot;
    struct span text;  /* SLOT_TEXT: points into the source */
    size_t field;      /* SLOT_FIELD: from 0 */
    bool in_parameter; /* of a game, or in an option's value: there a list is joined by commas */
};

struct pattern {
    struct piece *pieces;
    size_t count;
    unsigned slots;     /* 1 << slot, for each that it holds */
    size_t field_count; /* how many fields a record needs to fill it */
};

/* These two complain and return false at a bad placeholder. `format` names the record's fields. */
bool pattern_read_request(struct pattern *pattern, struct span source, const struct format *format);
bool pattern_read_text(struct pattern *pattern, const char *source, const char *option,
                       const struct format *format);

void pattern_add(struct pattern *pattern, struct piece piece);
void pattern_free(struct pattern *pattern);

/* Appends a piece that needs no reply: SLOT_TEXT, SLOT_FIELD or SLOT_CASE. */
void piece_append(const struct piece *piece, struct span fields, size_t case_number,
                  struct text *out);
