/* Each request gets a fresh work, and shares the rest. */
#include "store.h"

#include <stdio.h>

#include "support.h"

void store_open(struct store *store, size_t limit)
{
    *store = (struct store){.memory = {.limit = limit}};
    store->cache = table_cache_new(&store->memory);
    assert_non_null(store->cache);
}

void store_close(struct store *store)
{
    table_cache_free(store->cache);
    assert_int_equal(store->memory.used, 0);
}

struct ending store_run(struct store *store, const struct budget *budget,
                        void (*task)(struct work *, void *), void *argument)
{
    static const struct budget unbounded = {0};
    struct text reply = {.memory = &store->memory};
    struct work work;
    struct table_access tables = {.cache = store->cache};
    table_access_reset(&tables);
    work_init(&work, &store->memory);
    work.tables = &tables;
    work.limits = &test_settings.limits;
    work.budget = budget ? budget : &unbounded;
    work.reply = &reply;
    const enum work_end end = work_run(&work, task, argument);
    struct ending ending = {.end = end, .error = work.error};
    if (end == WORK_FAILED)
        snprintf(ending.message, sizeof ending.message, "%.199s", work.message);
    work_destroy(&work);
    text_free(&reply);
    return ending;
}
