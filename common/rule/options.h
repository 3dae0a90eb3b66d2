/* One *try* of a state: it runs the state's moves, and looks up the options that they leave. */
#pragma once

#include "rule/walker.h"

/* What a try found. It lasts until the next one. */
struct rule_findings {
    /*
     * The state's cell, if nothing is missing. For an outcome with missing options, the cell that
     * it has if they all win; or 0, if it must then be tried again.
     */
    uint32_t cell;
    size_t missing; /* options that are not solved, and are needed first */
    /*
     * For a value: a bit for each value below 64 that a solved option has. The missing options are
     * all that it lacks. Where that is not so, every bit is set.
     */
    uint64_t seen;
};

struct rule_options *rule_options_new(struct rule_tools tools, struct rule_window **kept);

/* For a value, it stops once it has found `wanted` missing options. */
struct rule_findings rule_options_try(struct rule_options *options, const int64_t *state,
                                      size_t wanted);

/* One of the missing options. The last is to be solved first. */
const int64_t *rule_options_missing(const struct rule_options *options, size_t index);

noreturn void rule_fail_loop(struct rule_machine *machine, const int64_t *state);
