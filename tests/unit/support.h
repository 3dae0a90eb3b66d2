/* What the unit tests share: cmocka, the core's door, a bare work and seeded random numbers. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* cmocka 2 deprecates the one name, and cmocka 1 lacks the other. */
#ifdef assert_uint_in_range
#undef assert_in_range
#define assert_in_range assert_uint_in_range
#endif

#include "protocol/core.h"
#include "random.h"

/* The settings of ask(), run_work() and store_run(). A test that changes them puts them back. */
extern struct core_settings test_settings;

/* The reply to a request, without its LF. It lasts until the next call. */
const char *ask(const char *format, ...) PRINTF_LIKE(1);

struct short_reply {
    char text[4096]; /* without its LF; empty if the request was deferred */
};

/* The same from a core of the test's own, in any thread. */
struct short_reply ask_core(struct core *own_core, struct budget budget, const char *line);

/* Runs `body` as a request, and returns the code that it failed with, or ERROR_NONE. */
enum error_code run_work(void (*body)(struct work *work));

/* Defines the cmocka test `name`, whose body has a `work` and must not fail it. */
#define WORK_TEST(name)                                                                            \
    static void name##_body(struct work *work);                                                    \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        assert_int_equal(run_work(name##_body), ERROR_NONE);                                       \
    }                                                                                              \
    static void name##_body(struct work *work)

/* Defines the cmocka test `name`. */
#define TEST(name) static void name(void **state __attribute__((unused)))

void assert_starts_with(const char *text, const char *prefix);
void assert_contains(const char *text, const char *piece);
