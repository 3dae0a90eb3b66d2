/* What the planning of a fill (fill.c) shares with the sweep that carries it out (sweep.c). */
#pragma once

#include "rule/fill.h"

struct rule_filler {
    struct rule_tools tools;
    struct rule_fill *fill;
    struct span source;
    uint64_t walked; /* the steps of the request's search */
    uint64_t filled; /* and those of its fill */
    uint64_t credit;
    uint64_t due; /* the least credit with which to try again */
    bool has_numbers_only;

    struct rule_course plan;

    /* The slice of the sweep that is in hand. */
    uint64_t volume; /* the positions of the planned course */
    uint64_t slice;  /* its steps */
    bool is_listing;

    /* These are made when they are first needed. */
    const struct rule_tree *tree;
    struct rule_walker *walker;
    struct rule_dense *dense;
    int64_t (*numbers)[RULE_BLOCK];
};

static inline bool rule_is_sieved(const struct rule_filler *filler)
{
    return filler->tools.memo->is_outcome && !filler->fill->is_other_game;
}

/* In dictionary order, the box can grow at its end. Any other order covers a box that is whole. */
static inline bool rule_is_open_ended(const struct rule_filler *filler)
{
    return rule_is_dictionary_order(filler->plan.order);
}

/* Whether the states that are done also come first in the planned box. */
bool rule_sweep_goes_on(const struct rule_filler *filler);

/* Fills one more slice of the planned box. It says false if the credit or the memory ran out. */
bool rule_sweep(struct rule_filler *filler, uint64_t credit);
