/* What work.c and work_memory.c share. */
#pragma once

#include "base/work.h"

enum {
    SCRATCH_BYTES = 32 * 1024, /* small requests live in it, and book nothing */
};

/* Runs and removes the cleanups of a stack, down to `kept`. */
void work_unwind(struct cleanup **stack, const struct cleanup *kept);

size_t work_held_bytes(const struct work *work);

/* Frees and unbooks all that the request has allocated. */
void work_free_memory(struct work *work);
