/* `arrange`: whether sweets can be eaten with no two of a kind in a row. */
#include "number/numeral.h"
#include "number/reply.h"
#include "protocol/request.h"

/* The sweets of the largest kind need one of the others between each two. */
static void answer_arrange(struct work *work, struct request *request)
{
    struct number_list counts = {0};
    struct number largest = number_of(0);
    for (struct span word; (word = syntax_next_word(&request->rest)).length > 0;) {
        work_charge(work, 20);
        number_list_add(work, &counts, numeral_read(work, word));
        largest = number_max(work, largest, counts.items[counts.count - 1]);
    }
    if (counts.count == 0)
        request_fail_missing(work, request, "the number of sweets of each kind");
    const struct number others =
        number_subtract(work, number_sum(work, counts.items, counts.count), largest);
    reply_string(work, number_less(work, number_next(work, others), largest) ? " no" : " yes");
}

const struct verb arrange_verb = {
    .name = "arrange",
    .summary = "whether these sweets can all be eaten with no two of a kind in a row",
    .example = "arrange 5 4 3 2 1",
    .operand = OPERAND_NUMBERS,
    .reply = {{"possible", MEMBER_TRUTH}},
    .answer = answer_arrange,
};
