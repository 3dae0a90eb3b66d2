/* Solves a block of states with few moves at once, nearly as fast as a table written in C. */
#pragma once

#include "rule/walker.h"

struct rule_dense;

struct rule_dense *rule_dense_new(struct rule_tools tools);

/*
 * Solves up to RULE_BLOCK states in order, which lie in the memo's box. Returns
 * how many it solved: it stops at one with an option that is not solved by then, or not in the box.
 */
size_t rule_dense_solve(struct rule_dense *dense, const struct rule_column *states, size_t lanes);
