/*
 * Two ways to guess a rule's law. Each mends its guess until check_law() passes it, and returns a
 * law of the teacher's form, which lies in the automata's arena. Where there is none, each fails
 * the work or never returns, so run it under work_try().
 */
#pragma once

#include "law/teacher.h"

/* Finds a law of any form. */
struct law law_learn(struct teacher *teacher, const struct move_relations *moves);

/* Finds a law that is periodic in each field. The form must be in a base, with no value track. */
struct law law_from_periods(struct teacher *teacher, const struct move_relations *moves);
