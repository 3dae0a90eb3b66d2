/* Small allocations, which the daemon cannot go on without. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

/* Passes on what an allocator returned. Like GMP, aborts when the system has no memory. */
__attribute__((returns_nonnull)) static inline void *allocated(void *pointer)
{
    if (!pointer) {
        fputs("grundyd: out of memory\n", stderr);
        abort();
    }
    return pointer;
}
