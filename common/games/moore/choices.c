/* Backtracking by replaying a script of choices. */
#include "games/moore/choices.h"

size_t choose(struct choices *choices, size_t options)
{
    const size_t turn = choices->turn++;
    size_t option = 0;
    if (choices->followed < choices->length && choices->script[choices->followed].turn == turn)
        option = choices->script[choices->followed++].option;
    if (option + 1 < options)
        choices->untried = (struct choice){turn, option + 1};
    return option;
}

bool choose_member(struct choices *choices, size_t *wanted, size_t candidates)
{
    const bool chosen = choose(choices, *wanted < candidates ? 2 : 1) == 0;
    *wanted -= chosen;
    return chosen;
}

bool choices_advance(struct choices *choices)
{
    const struct choice next = choices->untried;
    size_t kept = choices->length;
    if (next.option == 0)
        return false;
    while (kept > 0 && choices->script[kept - 1].turn >= next.turn)
        kept--;
    struct choice *script = work_resize(choices->work, choices->script, kept + 1, sizeof *script);
    script[kept] = next;
    *choices = (struct choices){.work = choices->work, .script = script, .length = kept + 1};
    return true;
}
