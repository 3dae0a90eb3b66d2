/*
 * The core's entry point: trims a line, runs its verb as one work, and turns a failure into `err`.
 */
#include "protocol/core.h"

#include <stdlib.h>

#include "number/reply.h"
#include "protocol/request.h"

enum {
    BYTES_PER_STEP = 2,
};

struct core {
    struct memory memory;
    struct table_cache *tables;
};

struct context {
    struct work work;
    struct table_access tables;
};

struct core *core_new(size_t memory_mib)
{
    struct core *core = calloc(1, sizeof *core);
    if (!core)
        abort();
    atomic_init(&core->memory.limit, memory_limit_for(memory_mib));
    core->tables = table_cache_new(&core->memory);
    return core;
}

void core_free(struct core *core)
{
    table_cache_free(core->tables);
    free(core);
}

struct memory *core_memory(struct core *core)
{
    return &core->memory;
}

struct table_usage core_table_usage(struct core *core)
{
    return table_cache_usage(core->tables);
}

struct context *context_new(struct core *core)
{
    struct context *context = malloc(sizeof *context);
    if (!context)
        abort();
    work_init(&context->work, &core->memory);
    context->tables.cache = core->tables;
    context->work.tables = &context->tables;
    return context;
}

void context_free(struct context *context)
{
    work_destroy(&context->work);
    free(context);
}

/* Without its CR, its leading blanks, and the byte-order mark that starts some saved files. */
static struct span trim(struct span line)
{
    if (line.length > 0 && line.start[line.length - 1] == '\r')
        line.length--;
    span_strip(&line, "\xef\xbb\xbf");
    return span_skip_blanks(line);
}

static bool is_silent(struct span trimmed)
{
    return trimmed.length == 0 || trimmed.start[0] == '#';
}

bool core_is_silent(struct span line)
{
    return is_silent(trim(line));
}

void core_refuse_long_line(const struct limits *limits, struct text *reply)
{
    text_format(reply, "err %s the line is longer than limits.line_mib = %zu\n",
                error_name(ERROR_LIMIT), limits->line_mib);
}

FLAT static void answer_request(struct work *work, void *argument)
{
    struct request *request = argument;
    request->rest = syntax_before_comment(request->line); /* work_run() may run this twice */
    request->answered_end = 0;
    work_charge(work, request->rest.length / BYTES_PER_STEP);
    request_read(work, request);
    if (request->verb->operand == OPERAND_NONE)
        request_expect_end(work, request);
    if (request->verb->answer) {
        reply_string(work, "ok");
        request->verb->answer(work, request);
    }
}

static enum answer_status conclude(struct work *work, enum work_end end,
                                   const struct request *request)
{
    switch (end) {
    case WORK_DEFERRED:
        return ANSWER_DEFERRED;
    case WORK_CANCELLED:
        return ANSWER_CANCELLED;
    case WORK_FAILED:
        if (request->answered_end > 0) { /* those replies are still in the buffer */
            work->reply->length = request->answered_end;
            work->error = ERROR_NONE;
            work->limit = NULL;
            break;
        }
        text_format(work->reply, "err %s %s\n", error_name(work->error), work->message);
        return ANSWER_REPLIED;
    case WORK_DONE:
        break;
    }
    if (!request->verb->answer)
        return ANSWER_STATS;
    text_append_char(work->reply, '\n');
    return request->verb->closes ? ANSWER_QUIT : ANSWER_REPLIED;
}

struct answer core_answer(struct context *context, const struct core_settings *settings,
                          struct span line, const struct budget *budget, struct text *reply)
{
    struct request request;
    request.place = VERB_NONE;
    request.line = trim(line);
    request.site = settings->aliases;
    if (is_silent(request.line))
        return (struct answer){ANSWER_SILENT, ERROR_NONE, VERB_NONE, NULL};
    if (request.line.length > settings->limits.line_mib * MIB) {
        core_refuse_long_line(&settings->limits, reply);
        return (struct answer){ANSWER_REPLIED, ERROR_LIMIT, VERB_NONE,
                               limit_setting_of(&settings->limits, &settings->limits.line_mib)};
    }

    struct work *work = &context->work;
    table_access_reset(&context->tables);
    work->limits = &settings->limits;
    work->budget = budget;
    work->reply = reply;
    work->input_bytes = line.length;
    const enum work_end end = work_run(work, answer_request, &request);
    const enum answer_status status = conclude(work, end, &request);
    return (struct answer){status, work->error, request.place, work->limit};
}

static void check_alias(struct work *work, void *argument)
{
    alias_check(work, argument);
}

enum error_code core_check_alias(struct context *context, const struct limits *limits,
                                 const struct game_alias *alias, struct text *problem)
{
    struct game_alias checked = *alias;
    const struct budget budget = {0};
    struct work *work = &context->work;
    table_access_reset(&context->tables);
    work->limits = limits;
    work->budget = &budget;
    work->reply = problem;
    work->input_bytes = 0;
    if (work_run(work, check_alias, &checked) != WORK_DONE)
        text_append_string(problem, work->message);
    return work->is_slip ? ERROR_NONE : work->error;
}
