/* Text with placeholders: a request for records, or the TEXT of --win, --lose or --each. */
#pragma once

#include "client/request/record.h"

enum slot {
    SLOT_TEXT,
    SLOT_FIELD,
    SLOT_HEAD,
    SLOT_CASE,
    /* From here on they come from the reply. */
    SLOT_COUNT,
    SLOT_PART,
    SLOT_HEAP,
    SLOT_TAKE,
    SLOT_SPLIT,
    SLOT_LEAVE,
    SLOT_TO,
    SLOT_LEFT,
    SLOT_BEFORE,
    SLOT_AFTER,
    SLOT_END,
};

struct segment {
    enum slot slot;
    struct span text;        /* SLOT_TEXT: points into the source */
    size_t field;            /* SLOT_FIELD and SLOT_HEAD: from 0 */
    const struct text *head; /* SLOT_HEAD: the fields, which are read later */
    bool in_parameter; /* of a game, or in an option's value: there a list is joined by commas */
    bool is_operand;   /* in a rule, which is such a parameter, unless it is alone in [ ] */
};

struct template
{
    struct segment *segments;
    size_t count;
    unsigned slots;     /* 1 << slot, for each that it holds */
    size_t field_count; /* how many fields a record needs to fill it */
};

/* Whether a request holds a placeholder. The braces of a list, as in subtract:{1,3,4}, are none. */
bool template_has_placeholder(struct span request);

/* These two complain and return false at a bad placeholder. `format` names the record's fields. */
bool template_read_request(struct template *template, struct span source,
                           const struct record_format *format);
bool template_read_text(struct template *template, const char *source, const char *option,
                        const struct record_format *format);

void template_add(struct template *template, struct segment segment);
void template_free(struct template *template);

/* Appends a segment that needs no reply: one before SLOT_COUNT. */
void template_append_segment(const struct segment *segment, struct span fields, size_t case_number,
                             struct text *out);
