/* A memory account and a table cache that outlast one request. Any thread may run a request. */
#pragma once

#include "tables/table.h"

struct store {
    struct memory memory;
    struct table_cache *cache;
};

struct ending {
    enum work_end end;
    enum error_code error;
    char message[200];
};

void store_open(struct store *store, size_t limit);

/* Asserts that all memory was given back. */
void store_close(struct store *store);

/* Runs one request. It asserts nothing, so that other threads may call it. NULL: no budget. */
struct ending store_run(struct store *store, const struct budget *budget,
                        void (*task)(struct work *, void *), void *argument);
