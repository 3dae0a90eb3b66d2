/* Guesses a rule's law, and mends the guess until the check passes it. */
#pragma once

#include "law/teacher.h"

/*
 * A law of the teacher's form that check_law() has passed. It lies in the automata's arena. Where
 * there is none, this fails the work or never returns, so run it under work_try().
 */
struct law law_learn(struct teacher *teacher, const struct move_relations *moves);
