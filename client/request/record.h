/* A record is one case of the input: a row, or the fields that the FORMAT of --record names. */
#pragma once

#include "base/text.h"

/* In a field that is a list, this stands between the members. */
#define MEMBER_JOINT '\t'

struct record {
    size_t line;         /* where it starts */
    struct span fields;  /* with one space between them, and never a line end */
    struct span problem; /* why it is bad; empty if it is not */
};

/* Fields count from 0. One past the last is empty. */
struct span record_field(struct span fields, size_t index);

/* What the request expects of a record that is a row. */
struct layout {
    bool picks;        /* it picks fields by placeholders, so each cell keeps its place */
    bool has_game;     /* a record names the game too */
    size_t heaps;      /* how many fields the game takes; 0 if that varies or is not known */
    size_t least;      /* how many the placeholders need */
    struct span games; /* with `has_game`: the body of the reply to `describe` */
    uint64_t used;     /* field_bit() of each field that goes into the request, */
    uint64_t numbers;  /* and of those that stand for heaps there */
};

/* The fields from the 64th on share a bit. */
static inline uint64_t field_bit(size_t field)
{
    return (uint64_t)1 << (field < 63 ? field : 63);
}

enum {
    MOST_FACTORS = 8
};

/* The value of an earlier field, with a number added, as in (n-1). */
struct length_factor {
    size_t field;
    int64_t offset;
};

/* Its numbers are `members` times the values of its factors. */
struct named_field {
    struct span name;
    size_t members;
    struct length_factor factors[MOST_FACTORS];
    size_t factor_count;
    bool is_length; /* it is a factor of a later field */
};

static inline bool named_field_is_list(const struct named_field *field)
{
    return field->members > 1 || field->factor_count > 0;
}

/* The fields of --head, and then those of --record, such as `n m set*m`. */
struct record_format {
    struct named_field *fields;
    size_t count;
    size_t head_count;
    struct text head; /* its fields' numbers, as in a record, once they are read */
};

/* With no fields, a record is a row. */
static inline size_t record_format_width(const struct record_format *format)
{
    return format->count - format->head_count;
}

/* Either text may be NULL. The names point into them. Complains and returns false at a fault. */
bool record_format_read(struct record_format *format, const char *head, const char *record);
void record_format_free(struct record_format *format);

/* Letter case counts only where two names need it: a problem's statement may use both n and N. */
bool record_format_find(const struct record_format *format, struct span name, size_t *field);

/* Whether the field has this very name, letter case included. */
bool record_format_spells(const struct record_format *format, size_t field, struct span name);

/* Builds the head and then the records of a format, of numbers that come one by one. */
struct record_builder {
    const struct record_format *format;
    size_t *lengths; /* the value of each field that is a length */
    bool in_head;
    struct text fields;
    size_t field;   /* the one being read */
    size_t missing; /* how many numbers it still lacks; 0 between records */
    size_t line;    /* where the record starts */
};

enum built {
    BUILT_PART,
    BUILT_HEAD, /* after this and the next, `fields` and `line` hold until another is added */
    BUILT_WHOLE,
    BUILT_BAD_LENGTH,
    BUILT_BAD_LIST, /* the lengths of `field` come to less than 0, or to too many */
    BUILT_NOTHING,  /* the head makes every record empty */
};

struct record_builder record_builder_make(const struct record_format *format);
void record_builder_free(struct record_builder *builder);

enum built record_builder_add(struct record_builder *builder, struct span number, size_t line);
