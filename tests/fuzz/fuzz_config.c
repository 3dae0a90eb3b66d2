/* Any bytes as a configuration: refused with a cause and a line, or read and printed faithfully. */
#include <stdlib.h>

#include "daemon/config/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static size_t count_line_ends(struct span text)
{
    size_t count = 0;
    while (text.length > 0) {
        if (span_strip(&text, "\r\n") || span_strip(&text, "\r") || span_strip(&text, "\n"))
            count++;
        else
            text = span_skip(text, 1);
    }
    return count;
}

/* libconfig's line numbers are reported as the file's. */
static void check_scan(struct span file)
{
    struct text lines = {0};
    struct text clean = {0};
    struct config_problem problem = {0};
    config_normalize(file, &lines);
    if (!span_holds(file, '\0') && config_scan(lines.bytes, &clean, &problem)) {
        assert(strlen(clean.bytes) == clean.length - 1);
        assert(count_line_ends(text_span(&clean)) == count_line_ends(file) + 1);
    }
    text_free(&clean);
    text_free(&lines);
}

/* Empty if the file is refused. */
static struct text read_and_print(struct span file)
{
    struct settings *settings = settings_new();
    struct config_problem problem = {0};
    struct text printed = {0};
    settings->core.limits.digits = 100;
    if (config_parse(file, CONFIG_CHECK, settings, &problem))
        config_print(settings, &printed);
    else
        assert(problem.cause[0] && problem.line <= count_line_ends(file) + 1);
    settings_release(settings);
    return printed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct span file = {(const char *)data, size};
    check_scan(file);
    if (memmem(data, size, "digits", 6) && memmem(data, size, "games", 5))
        return 0; /* a game of a billion digits takes minutes to check */
    struct text first = read_and_print(file);
    if (first.length > 0) {
        struct text second = read_and_print(text_span(&first));
        assert(first.length == second.length && !memcmp(first.bytes, second.bytes, first.length));
        text_free(&second);
    }
    text_free(&first);
    return 0;
}
