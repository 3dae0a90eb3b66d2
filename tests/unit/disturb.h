/*
 * Runs a task that builds tables until it is done, while something gets in its way. Each of these
 * returns the digest that the task computed, which must be that of an undisturbed run.
 */
#pragma once

#include "store.h"

/* The argument of the task. */
struct reading {
    size_t game;     /* an index into the test's own list */
    uint64_t digest; /* the task sets it, from all the values that it has read */
};

typedef void reading_task(struct work *work, void *reading);
typedef uint64_t disturbance(struct store *store, reading_task *task, size_t game);

disturbance read_undisturbed;

/* Runs it again and again, with a small random budget of steps that slowly grows. */
disturbance read_short_of_steps;

/* Raises the memory limit little by little, so that one allocation after another fails. */
disturbance read_short_of_memory;

/* Runs it in several threads at once, which must all agree. */
disturbance read_in_threads;
