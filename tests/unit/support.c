/* The core's door, a bare work, and assertions on text. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

#include "store.h"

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

struct short_reply ask_core(struct core *own_core, struct budget budget, const char *line)
{
    struct context *own_context = context_new(own_core);
    struct text text = {0};
    struct short_reply reply = {""};
    core_answer(own_context, &test_settings, span_of(line), &budget, &text);
    if (text.length > 0)
        snprintf(reply.text, sizeof reply.text, "%.*s", (int)text.length - 1, text.bytes);
    text_free(&text);
    context_free(own_context);
    return reply;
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
    struct store store;
    store_open(&store, test_settings.limits.memory_mib * MIB);
    const struct ending ending = store_run(&store, NULL, run_body, &(struct body){body});
    if (ending.error != ERROR_NONE)
        print_message("err %s %s\n", error_name(ending.error), ending.message);
    store_close(&store);
    return ending.error;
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
