/* The list of verbs, and the options that several of them take. */
#include "protocol/verbs.h"

const struct verb_option option_brief = {"brief", "no|yes", "leave out the position after a move"};
const struct verb_option option_from = {"from", "N", "the smallest heap"};
const struct verb_option option_heaps = {"heaps", "N", "how many heaps each position has"};
const struct verb_option option_length = {"length", "N", "the longest list or string of a start"};
const struct verb_option option_letters = {"letters", "WORD",
                                           "the letters that strings are made of"};
const struct verb_option option_only = {"only", "(EXPR)", "keep the starts for which EXPR holds"};
const struct verb_option option_max = {"max", "N", "the most items to list"};
const struct verb_option option_upto = {"upto", "N", "the largest heap"};
const struct verb_option option_scan = {
    "scan", "N", "on any verb, look for a period through the first N values"};
const struct verb_option option_search = {"search", "N", "on any verb, let a search take N steps"};

#define VERB_ADDRESS(name) &name##_verb,
const struct verb *const verbs[VERB_COUNT + 1] = {VERB_LIST(VERB_ADDRESS)};

size_t verb_place(struct span word)
{
    size_t place = 0;
    while (place < VERB_COUNT && !span_is(word, verbs[place]->name))
        place++;
    return place;
}

static const struct verb_option *find_among(const struct verb_option *const *options,
                                            struct span name)
{
    while (*options && !span_is(name, (*options)->name))
        options++;
    return *options;
}

const struct verb_option *verb_find_option(const struct verb *verb, struct span name)
{
    static const struct verb_option *const general[] = {&option_scan, &option_search, NULL};
    const struct verb_option *option = verb ? find_among(verb->options, name) : NULL;
    for (size_t i = 0; !verb && !option && i < VERB_COUNT; i++)
        option = find_among(verbs[i]->options, name);
    return option ? option : find_among(general, name);
}
