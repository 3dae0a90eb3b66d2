/* `period`: the proved period of a game's values. */
#include "base/quote.h"
#include "number/reply.h"
#include "protocol/request.h"

static void answer_period(struct work *work, struct request *request)
{
    const struct rules *game = request_game(work, request);
    if (game->play == PLAY_MISERE)
        work_fail(work, ERROR_UNSUPPORTED, "'period' is for normal play, so it takes no 'misere'");
    const struct rules *rules = rules_twin(work, game);
    if (!rules->theory->period)
        work_fail(work, ERROR_UNSUPPORTED,
                  "no period can be proved for %s: 'pattern' says what its first values obey",
                  quote(rules->name).string);
    const struct period period = rules->theory->period(work, rules);
    reply_string(work, " preperiod=");
    reply_number(work, period.preperiod);
    reply_string(work, " period=");
    reply_number(work, period.length);
}

const struct verb period_verb = {
    .name = "period",
    .summary = "the proved preperiod and period of the values",
    .example = "period kayles",
    .operand = OPERAND_GAME,
    .reply = {{"preperiod", MEMBER_WORD}, {"period", MEMBER_WORD}},
    .answer = answer_period,
};
