/*
 * How a game's numbers are laid out, and what follows from that alone. A game takes one of the
 * shapes here, or brings its own. Other code may take a number for a heap's size only where the
 * shape says so: see `shrinks` and `intern`, and model/sizes.h.
 */
#pragma once

#include "language/tree.h"
#include "math/beatty.h"
#include "model/game.h"

/* The search for a move that leaves a component as `to` shows it. */
struct guess {
    struct work *work;
    struct part component;
    struct part shown;  /* with any number of heaps */
    struct move move;   /* the one that was found */
    const char *reason; /* why the first move that was tried does not fit */
};

struct shape {
    const char *noun; /* what the manual calls one of its heaps */
    size_t heaps;     /* in a part; 0 for any number */
    size_t width;     /* the most numbers in a heap */
    size_t start;     /* the numbers in a start */
    bool independent; /* each heap is a game of its own */
    bool rising;      /* a start is listed only as `simplify` leaves it: A <= B */
    bool shrinks;   /* a heap is one number, any number is a heap, and a move leaves smaller ones */
    bool splits;    /* a take may leave two pieces */
    bool leaves;    /* a move takes nothing, but names what it leaves; `guess` judges it */
    bool has_limit; /* a heap's second number is the most that may be taken */

    /* The fields of a state, as in model/fields.h. Those after the first `start` have defaults. */
    const char *names; /* such as "n,m" */
    enum field_kind kinds[RULE_MOST_WIDTH];

    /*
     * Why `shown` is not a way to write the part, or NULL. It allows what `check` allows, such as
     * leaving out empty heaps.
     */
    const char *(*mismatch)(struct work *work, const struct part *part, const struct part *shown);
    /* Passes each move that could have been made to guess_move(), until that returns true. */
    bool (*guess)(struct guess *guess);

    /* The rest may be NULL. */

    /*
     * If this is set, every heap has `width` numbers, and plain numbers are read in groups of
     * `start`. The function checks the first `given` numbers, and fills in the defaults of the
     * rest.
     */
    void (*complete)(struct work *work, const struct rules *rules, struct number *heap,
                     size_t given);
    /*
     * With these two, a list or a string is one of a heap's numbers. That number is no size: it can
     * only be compared for equality, and it means nothing outside the request. `intern` may reorder
     * its items, and those from `items` last until the next call of either.
     */
    struct number (*intern)(const struct rules *rules, size_t field, int64_t *items, size_t count);
    const int64_t *(*items)(const struct rules *rules, struct number sequence, size_t *count);
    /* Why these numbers are no position of the game, or NULL. */
    const char *(*fault)(struct work *work, const struct part *part);
    /* Finishes a move whose takes are already out of `after`, which has room for `width`. */
    void (*settle)(struct work *work, struct part *after, const struct move *move);
    /* Gives components that play alike the same numbers, so that a search meets fewer. */
    void (*simplify)(struct work *work, struct part *component);
};

/* Whether that number of a heap stands for a list or a string. */
static inline bool shape_interns(const struct shape *shape, size_t field)
{
    return shape->intern && shape->kinds[field] != FIELD_NUMBER;
}

/* Whether a start has a field of any kind from `first` to `last`. */
static inline bool shape_has_field(const struct shape *shape, enum field_kind first,
                                   enum field_kind last)
{
    for (size_t i = 0; i < shape->start; i++)
        if (shape->kinds[i] >= first && shape->kinds[i] <= last)
            return true;
    return false;
}

/* Whether a claim sees all the heaps as one list, as it does those of moore and staircase. */
static inline bool shape_heaps_are_one_list(const struct shape *shape)
{
    return shape->kinds[0] == FIELD_LIST && !shape->intern;
}

/* Whether plain numbers in a position, as in 3 1 2, are the items of one list. */
static inline bool shape_starts_as_list(const struct shape *shape)
{
    return shape_interns(shape, 0) && shape->start == 1 && shape->kinds[0] != FIELD_STRING;
}

/* A number as an item of a list. One that is too large is `err limit`. */
int64_t shape_item(struct work *work, struct number n);

struct span shape_field_name(const struct shape *shape, size_t field);

/* "number", "list", "multiset" or "string". */
const char *field_kind_name(enum field_kind kind);

/* Any number of independent heaps: those that only shrink, and those that may split. */
extern const struct shape heaps_shape, splitting_shape;

/* Two piles, in either order. */
extern const struct shape pair_shape;

/*
 * The hooks of those shapes, for others that are like them. The first lets empty heaps be left out.
 */
const char *shape_heaps_mismatch(struct work *work, const struct part *part,
                                 const struct part *shown);
const char *shape_pair_mismatch(struct work *work, const struct part *part,
                                const struct part *shown);
bool shape_pair_guess(struct guess *guess);
void shape_pair_simplify(struct work *work, struct part *component);

/* Two piles, in order. */
struct pair shape_piles(struct work *work, const struct part *part);

/* Each of these says whether the move is legal and leaves what is shown. */
bool guess_move(struct guess *guess, struct move move);
/* The take that leaves these two pieces, in either order. */
bool guess_split(struct guess *guess, struct take take, const struct number pieces[2]);
/* The move that takes what each heap has lost. `left` is what remains of each. */
bool guess_takes(struct guess *guess, const struct number *left, size_t heaps);

/* Notes a reason, unless there is one already, and returns false. */
bool guess_reject(struct guess *guess, const char *reason);

/* Reasons that several shapes give. */
#define NO_SUCH_HEAPS "no move leaves those heaps"
#define NO_SUCH_COUNT "no move changes the number of heaps in this game"
