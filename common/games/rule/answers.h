/* What the files that answer for a rule share. An answer comes from the search, or from a law. */
#pragma once

#include "games/rule/laws.h"
#include "games/rule/states.h"
#include "law/options.h"
#include "law/theorems.h"

/* The heaps that lose, in order, among those from `first` to just before `end`. */
struct loser_index {
    int64_t *heaps;
    size_t count;
    size_t capacity;
    int64_t first;
    int64_t end;
};

/* What one request has learned of a rule's laws. */
struct rule_answers {
    struct work *work;
    const struct rules *rules;
    struct rule_game *game;
    struct law_reader reader;
    struct hunt_result hunts[QUESTION_VALUES + 1];
    const struct theorem *theorem; /* NULL until it is known */
    const struct rules *twin;      /* the theorem's built-in game; NULL for maximum nim */
    struct number latest_loser;    /* of maximum nim */
    uint64_t law_streak;           /* answers from a law since the search last gave one */
    bool search_leads;             /* it gave the latest answer */
    bool search_is_out;            /* it has run into a limit */

    /* For listing.c. */
    struct rule_lister *idle_listers;
    uint64_t listings;
    struct loser_index losers;

    struct rule_machine *machine; /* see rule_scan_moves() */
    struct rule_seeker *seeker;   /* for ranges.c */
};

enum {
    RULE_VAST = 1 << 28,    /* a search cannot go through all the numbers below this */
    RULE_LANES_PER_TRY = 8, /* moves that are only listed, for each step of the search's budget */
};

/* In sources.c. */

struct rule_answers *rule_answers_of(const struct rules *rules);

/* Runs through the moves of a state, for a sink that starts no other such run. */
void rule_scan_moves(struct rule_answers *answers, const int64_t *state, struct rule_sink *sink);

enum source_kind {
    SOURCE_NONE,
    SOURCE_SEARCH,
    SOURCE_AUTOMATON,
    SOURCE_THEOREM,
};

struct rule_source {
    enum source_kind kind;
    const struct law *law; /* of an automaton; NULL if only the legal moves were asked for */
};

/* A question about one state, and the search that would answer it. */
struct rule_inquiry {
    struct rule_answers *answers;
    enum law_question question;
    bool needs_no_law; /* it is about the legal moves */
    const struct number *heap;
    size_t count; /* of its numbers */
    /* It may be cut short and run again, and should go on from where it stopped. */
    void (*search)(struct work *work, void *inquiry);
};

/* Runs the search to its end, or finds a law that answers. With neither, it fails the work. */
struct rule_source rule_settle(struct rule_inquiry *inquiry);

/*
 * Looks for a law for at most so many steps. With 0, it only looks at what is known. With
 * HUNT_TO_THE_END a theorem always comes first, so the source does not depend on what is cached.
 */
struct rule_source rule_consult(const struct rule_inquiry *inquiry, uint64_t allowance);

/* The same for an automaton alone, and for a theorem alone. Each may be NULL. */
const struct law *rule_automaton(struct rule_answers *answers, enum law_question question,
                                 uint64_t allowance);
const struct theorem *rule_theorem(struct rule_answers *answers, uint64_t allowance);

/* In the rules' own play. */
static inline enum law_question rule_outcome_question(const struct rules *rules)
{
    return rules->play == PLAY_MISERE ? QUESTION_MISERE_OUTCOMES : QUESTION_OUTCOMES;
}

/* In misere play, the outcome of a split does not follow from anything about its parts. */
static inline bool rule_has_lone_outcomes(const struct rules *rules)
{
    return rules->play == PLAY_NORMAL || !rule_may_split(rules->detail);
}

/*
 * The normal-play value that gives this result. In a subtraction game and in maximum nim, the heaps
 * that lose in misere play are those of value 1.
 */
static inline struct number rule_theorem_target(enum law_question question, struct number result)
{
    return question == QUESTION_MISERE_OUTCOMES ? number_of(1) : result;
}

static inline enum rule_goal rule_goal_for(enum law_question question)
{
    if (question == QUESTION_VALUES)
        return RULE_VALUE;
    return question == QUESTION_OUTCOMES ? RULE_OUTCOME : RULE_MISERE_OUTCOME;
}

/* The state's value; or for an outcome, 0 if and only if it loses. */
struct number rule_result(const struct rules *rules, enum law_question question,
                          const struct number *heap);

/* In listing.c: offers the moves whose result, in that sense, is `wanted`. */
void rule_list_moves(const struct part *component, enum law_question question, struct number wanted,
                     struct move_sink *sink);

bool rule_lane_is_move(const struct rule_batch *batch, size_t lane, size_t width);

/* The game's `moves`. */
void rule_legal_moves(struct work *work, const struct part *component, struct move_sink *sink);

/* The hook `moves_taking` of the misere theory. */
void rule_moves_taking(const struct part *component, const struct number *takes, size_t count,
                       struct move_sink *sink);

/* In theorem.c. These need a theorem. */

/* The heap's value in normal play, and why it has that value. */
struct number rule_theorem_value(struct rule_answers *answers, struct number heap);
const char *rule_theorem_reason(const struct rule_answers *answers, struct number heap);

/* Advances a start to the first that loses, unless that is past the range's end. */
bool rule_theorem_seek(struct rule_answers *answers, struct start_range range,
                       struct number *start);

/* Lowers a heap of the rule to that of the twin, and makes it a part. */
struct part rule_twin_part(const struct rule_answers *answers, struct number *heap);

/* Whether a move leaves that heap. The theorem must be `is_by_take`. */
bool rule_twin_leaves(const struct rule_answers *answers, struct number heap, struct number left);

/* In explain.c: hooks of the theories, and whether a state is explained by its outcome's law. */
const char *rule_value_reason(struct work *work, const struct part *component);
void rule_explain_outcome(struct work *work, const struct part *component);
bool rule_is_explained_by_outcomes(const struct part *component);

/* In ranges.c: hooks of the theories. */
enum seek_end rule_seek(struct work *work, const struct rules *rules,
                        const struct start_range *range, bool must_lose, struct number *start);
bool rule_range_total(struct work *work, const struct rules *rules, const struct start_range *range,
                      enum measure measure, struct number *total);
bool rule_range_histogram(struct work *work, const struct rules *rules,
                          const struct start_range *range, struct histogram *histogram);
