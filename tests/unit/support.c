/* The core's door, a bare work, assertions on text and seeded random numbers. */
#include "support.h"

#include <stdlib.h>

#include "tables/table.h"

struct core_settings test_settings;

__attribute__((constructor)) static void use_default_limits(void)
{
    test_settings.limits = default_limits;
}

/* A slow sanitizer need not run every case. These are patterns for their names. */
__attribute__((constructor)) static void choose_cases(void)
{
    cmocka_set_test_filter(getenv("GRUNDY_TEST_ONLY"));
    cmocka_set_skip_filter(getenv("GRUNDY_TEST_SKIP"));
}

static struct core *core;
static struct context *context;
static struct text last_reply;

__attribute__((destructor)) static void close_door(void)
{
    if (core) {
        context_free(context);
        core_free(core);
    }
    text_free(&last_reply);
}

const char *ask(const char *format, ...)
{
    if (!core) {
        core = core_new(test_settings.limits.memory_mib);
        context = context_new(core);
    }
    core_memory(core)->limit = test_settings.limits.memory_mib * MIB;
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&line, format, arguments);
    va_end(arguments);

    last_reply.length = 0;
    core_answer(context, &test_settings, text_span(&line), &(struct budget){0}, &last_reply);
    text_free(&line);
    if (last_reply.length > 0)
        assert_int_equal(last_reply.bytes[--last_reply.length], '\n');
    text_append_char(&last_reply, '\0');
    return last_reply.bytes;
}

struct body {
    void (*run)(struct work *work);
};

static void run_body(struct work *work, void *body)
{
    ((const struct body *)body)->run(work);
}

enum error_code run_work(void (*body)(struct work *work))
{
    struct memory memory = {.limit = test_settings.limits.memory_mib * MIB};
    struct text reply = {.memory = &memory};
    const struct budget budget = {0};
    struct work work;
    struct table_access tables = table_access_of(table_cache_new(&memory));
    work_init(&work, &memory);
    work.tables = &tables;
    work.limits = &test_settings.limits;
    work.budget = &budget;
    work.reply = &reply;

    work_run(&work, run_body, &(struct body){body});
    if (work.error != ERROR_NONE)
        print_message("err %s %s\n", error_name(work.error), work.message);

    table_cache_free(tables.cache);
    work_destroy(&work);
    text_free(&reply);
    assert_int_equal(memory.used, 0);
    return work.error;
}

void assert_starts_with(const char *text, const char *prefix)
{
    if (strncmp(text, prefix, strlen(prefix)) != 0)
        fail_msg("\"%.400s\" does not start with \"%s\"", text, prefix);
}

void assert_contains(const char *text, const char *piece)
{
    if (!strstr(text, piece))
        fail_msg("\"%.2000s\" does not contain \"%s\"", text, piece);
}

/* Knuth's MMIX generator, of which only the upper halves are good. */
static uint64_t random_half(void)
{
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return state >> 32;
}

uint64_t test_random(void)
{
    const uint64_t high = random_half();
    return high << 32 | random_half();
}

uint64_t test_random_below(uint64_t bound)
{
    return test_random() % bound;
}
