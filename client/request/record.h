/* One case of the input. */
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
