/*
 * Tables that grow on demand, are built once for all threads, and are evicted when memory is short.
 *
 * A table is one array, with a length in units of its kind's choosing (values, rows, ...). What is
 * published never changes, so readers take no lock. A new kind of table is one function:
 *
 *     static void extend_squares(struct work *work, struct table *table, size_t wanted)
 *     {
 *         uint64_t *squares = table_reserve(work, table, wanted, sizeof *squares);
 *         for (size_t n = table_peek(table).length; n < wanted; n++) {
 *             work_charge(work, 1);
 *             squares[n] = n * n;
 *             table_publish(table, n + 1);
 *         }
 *     }
 *     static const struct table_kind squares_kind = {.extend = extend_squares};
 *
 *     struct table *table = table_open(work, &squares_kind, NULL, 0);
 *     const uint64_t *squares = table_reach(work, table, 100).items;
 */
#pragma once

#include "base/work.h"

/* One request's hold on a table, which keeps it from being evicted. */
struct table;

struct table_kind {
    /*
     * Builds on from the published length to `wanted` or beyond, in one thread at a time. Any call
     * that takes the work may cut it short, and the next builder goes on from what was published:
     * so the state must be fit for that at each such call.
     */
    void (*extend)(struct work *work, struct table *table, size_t wanted);
    size_t state_size;
};

/* A finished prefix. It stays valid until the request ends, however the table grows. */
struct table_view {
    const void *items;
    size_t length;
};

/* A request's way to the tables: `work->tables`, which the work's owner sets for each request. */
struct table_access {
    struct table_cache *cache;
    uint64_t scan;    /* the request's scan=, or 0 */
    struct span game; /* the name of the game in hand, for a refusal */
    bool is_apart;    /* the request shares no table, so its cost is always the same */
};

/* Prepares it for the next request. Copying a whole struct here would stall a small request. */
static inline void table_access_reset(struct table_access *access)
{
    access->scan = 0;
    access->game = span_of("this game");
    access->is_apart = false;
}

/* Installs itself as the account's reclaimer. */
struct table_cache *table_cache_new(struct memory *memory);
void table_cache_free(struct table_cache *cache);

struct table_usage {
    size_t tables;
    size_t bytes;
    size_t progress; /* the length so far of the longest table that is being built, or 0 */
};

struct table_usage table_cache_usage(struct table_cache *cache);

/* Finds the table or makes an empty one, and holds it until the request ends. The key is copied. */
struct table *table_open(struct work *work, const struct table_kind *kind, const void *key,
                         size_t key_size);

/* Makes an empty table that no other request can find. It is freed when the request ends. */
struct table *table_open_private(struct work *work, const struct table_kind *kind);

/* What is there now, without waiting. */
struct table_view table_peek(const struct table *table);

/* A prefix of at least `length`. If it is not there, builds it, waits for it, or defers. */
struct table_view table_reach(struct work *work, struct table *table, size_t length);

/*
 * For a table that is no prefix, and so has no `extend`: runs `build` as its one builder, or waits
 * a moment for the present one, or defers. The caller looks again for what it needs. Waiting costs
 * no steps and no time, so two builders must never wait for each other's tables.
 */
void table_build(struct work *work, struct table *table,
                 void (*build)(struct work *, struct table *, void *), void *argument);

/* Whether this request is the table's builder just now. */
bool table_is_building(const struct table *table);

const struct table_kind *table_kind_of(const struct table *table);

/* The key, aligned for any type. */
const void *table_key(const struct table *table);
size_t table_key_size(const struct table *table);

/* The kind's `state_size` bytes, zeroed at first. Outside `extend`, touch only atomics in it. */
void *table_state(const struct table *table);

/* The rest is for `extend`. */

/* The array, with room for `count` items. It may move; what it held stays, and the rest is zero. */
void *table_reserve(struct work *work, struct table *table, size_t count, size_t size);

/*
 * For a builder whose work may be of no use to those who wait: now and then it lets them build
 * instead. Call it often, where the state is fit for another builder.
 */
void table_take_turns(struct work *work, struct table *table);

/* Lets readers see the first `length` units. It costs a single store. */
void table_publish(struct table *table, size_t length);

/*
 * Like realloc, for the builder's own arrays: keep them in the state, and they last as long as the
 * table. New bytes are zero, a count of 0 frees, and after a failure the old array stands.
 */
void *table_resize(struct work *work, struct table *table, void *array, size_t count, size_t size);

/* The same for room for at least `count` items. It grows by doubling, so it may be called often. */
void *table_grow(struct work *work, struct table *table, void *array, size_t count, size_t size);
