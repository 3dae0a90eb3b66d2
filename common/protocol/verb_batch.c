/*
 * `batch`: several requests about one game, which is written and read only once. That matters where
 * the game is long, as a rule with a contest's array in it is.
 *
 * It answers as many of its requests as it can, from the first on, and each just as it would alone.
 * Only the first request may fail. A later failure ends the reply early, and the client asks again
 * from there. So no request is refused for the time or the memory that the ones before it took.
 */
#include "number/reply.h"
#include "protocol/request.h"

/* Past either of these, no further request is begun. */
#define ENOUGH_STEPS (UINT64_C(1) << 30)
#define ENOUGH_BYTES MIB

enum {
    STEPS_PER_REQUEST = 100
};

/*
 * While a reply is written, work->reply_start points at it alone. On a failure, this guard puts
 * back the start of the whole batch.
 */
struct reply_guard {
    struct cleanup cleanup;
    struct work *work;
    size_t start;
};

static void drop_replies(struct cleanup *cleanup)
{
    const struct reply_guard *guard = (const struct reply_guard *)cleanup;
    guard->work->reply->length = guard->work->reply_start = guard->start;
}

static void answer_one(struct work *work, struct span line, struct alias_list site)
{
    struct request request;
    request.rest = span_skip_blanks(line);
    request.site = site;
    work_charge(work, STEPS_PER_REQUEST);
    request_read(work, &request);
    if (request.verb->operand != OPERAND_POSITION)
        work_fail(work, ERROR_SYNTAX, "a batch holds verbs on a position, and '%s' is none",
                  request.verb->name);
    request.verb->answer(work, &request);
}

static void answer_batch(struct work *work, struct request *request)
{
    const struct rules *game = operands_game(work, request->site, &request->rest);
    struct span rest = span_skip_blanks(request->rest);
    if (!game || !span_strip(&rest, ";; "))
        request_fail_missing(work, request, "a game, and ' ;; ' before each request");
    work->batch_game = game;

    struct reply_guard *guard = work_allocate(work, 1, sizeof *guard);
    *guard = (struct reply_guard){.work = work, .start = work->reply_start};
    work_guard(work, &guard->cleanup, drop_replies);
    for (;;) {
        answer_one(work, syntax_next_in_batch(&rest), request->site);
        /*
         * Long numbers are filled in only when the work ends, so a reply with one ends the batch.
         */
        if (rest.length == 0 || work->finish_reply || work_steps(work) > ENOUGH_STEPS ||
            work->reply->length - guard->start > ENOUGH_BYTES)
            break;
        request->answered_end = work->reply->length;
        reply_string(work, BATCH_JOINT);
        work->reply_start = work->reply->length;
        reply_string(work, "ok");
    }
    work_unguard(work);
    work->reply_start = guard->start;
}

const struct verb batch_verb = {
    .name = "batch",
    .summary = "for programs: several requests, in which _ stands for one long game",
    .example = "batch subtract:1,3,4 ;; classify _ 7 ;; value _ 6",
    .operand = OPERAND_GAME,
    .reply = {{"replies", MEMBER_TEXT}},
    .answer = answer_batch,
};
