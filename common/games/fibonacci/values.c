/*
 * Builds the values of Fibonacci nim in nearly linear time, where the definition takes N^3 steps.
 *
 * A higher limit only adds moves. So a heap's value never falls as its limit rises, and it is
 * stored as a staircase of a few *steps*. The value passes v at the least limit that reaches, for
 * each value up to v, a lower heap that would be left with that value.
 *
 * The heaps n are built in rising order. As n grows, the move from n to a fixed lower heap m takes
 * more, and so leaves a higher limit. The value of that move therefore climbs the staircase of m. A
 * calendar says at which n each m takes its next step. For each value, a list holds the heaps m
 * that have it now and that may yet be the nearest such heap.
 */
#include "games/fibonacci/numeration.h"

enum {
    /* The memory that a heap may need, with room for arrays that double. It is most near K = 1. */
    BYTES_PER_HEAP = 512,
    BYTES_PER_HEAP_BELOW_THREE_HALVES = 4096,
    MOST_HEAPS = 1 << 25,
    HEAPS_AT_A_TIME = 256,
    STEPS_PER_EVENT = 40,
};

/* Heaps and steps are linked by their index plus 1, so that zeroed memory holds empty lists. */
typedef uint32_t link_t;

/* From the limit that reaches heap `target`, the value is `value`. Neighbours share most steps. */
struct step {
    uint32_t target;
    uint32_t value;
    link_t next;
};

/* A table is one array, so its two lists lie side by side. */
struct item {
    link_t first_step; /* of the heap with this index; below that step its value is 0 */
    struct step step;
};

/* A lower heap, as the heap being built sees it. */
struct lower_heap {
    uint32_t value; /* of the move to it */
    link_t coming;  /* its next step */
    uint32_t due;   /* the heap from which the move takes that step; UINT32_MAX for never */
    link_t also_due;
    link_t below; /* in its value's list: a farther heap that keeps the value for longer */
};

struct value_list {
    link_t nearest;
    link_t latest_step; /* the last one made with this value */
};

/*
 * The least of any prefix of an array that changes, in logarithmic time. The items are nodes[size]
 * onwards, and each node before them is the lesser of its two children.
 */
struct min_tree {
    uint64_t *nodes; /* 2 * size of them */
    size_t size;     /* a power of two */
};

/* The nodes must start out equal, as zeroed memory does. */
static void min_tree_set(struct min_tree tree, size_t index, uint64_t item)
{
    for (size_t node = tree.size + index; node > 0 && tree.nodes[node] != item; node /= 2) {
        tree.nodes[node] = item;
        item = word_min(item, tree.nodes[node ^ 1]);
    }
}

/* The least of the first `count` items. */
static uint64_t min_tree_least(struct min_tree tree, size_t count)
{
    assert(count < tree.size);
    uint64_t least = UINT64_MAX;
    for (size_t node = tree.size + count; node & (node - 1); node--) {
        node >>= __builtin_ctzll(node); /* now a right child, whose sibling is all in the prefix */
        least = word_min(least, tree.nodes[node - 1]);
    }
    return least;
}

/* The table's key: K as a fraction of two machine words. */
struct ratio {
    uint64_t numerator;
    uint64_t denominator;
};

struct values_builder {
    struct ratio factor;
    struct item *items;
    uint32_t step_count;
    struct lower_heap *heaps;
    link_t *calendar; /* by heap, the lower heaps that are due then */
    size_t heap_capacity;
    struct value_list *lists;
    struct min_tree nearest; /* by value: its list's `nearest`, over the value in the low half */
    uint32_t largest_value;
};

static void set_nearest(struct values_builder *builder, uint32_t value, link_t heap)
{
    builder->lists[value].nearest = heap;
    min_tree_set(builder->nearest, value, (uint64_t)heap << 32 | value);
}

/* Puts a heap in its value's list, where `due` rises as the heaps fall. */
static void enlist(struct values_builder *builder, link_t link)
{
    struct lower_heap *heap = &builder->heaps[link - 1];
    link_t *place = &builder->lists[heap->value].nearest;
    for (; *place > link; place = &builder->heaps[*place - 1].below)
        if (builder->heaps[*place - 1].due >= heap->due)
            return;
    heap->below = *place;
    while (heap->below && builder->heaps[heap->below - 1].due <= heap->due)
        heap->below = builder->heaps[heap->below - 1].below;
    *place = link;
    if (builder->lists[heap->value].nearest == link)
        set_nearest(builder, heap->value, link);
}

static void schedule(struct values_builder *builder, link_t link)
{
    struct lower_heap *heap = &builder->heaps[link - 1];
    heap->also_due = builder->calendar[heap->due];
    builder->calendar[heap->due] = link;
}

/* The least heap from which the move to m leaves a limit that reaches the step's target. */
static uint32_t due_for(const struct values_builder *builder, uint32_t m, link_t step)
{
    if (!step)
        return UINT32_MAX;
    const uint64_t limit = m - builder->items[step - 1].step.target;
    const struct ratio k = builder->factor;
    return m + (uint32_t)((limit * k.denominator + k.numerator - 1) / k.numerator);
}

/* Brings the move to a lower heap up to date for heap n. */
static void advance(struct values_builder *builder, link_t link, uint32_t n)
{
    struct lower_heap *heap = &builder->heaps[link - 1];
    if (builder->lists[heap->value].nearest == link)
        set_nearest(builder, heap->value, heap->below);
    while ((heap->due = due_for(builder, link - 1, heap->coming)) <= n) {
        const struct step *step = &builder->items[heap->coming - 1].step;
        heap->value = step->value;
        heap->coming = step->next;
    }
    enlist(builder, link);
    if (heap->coming)
        schedule(builder, link);
}

static link_t share_step(struct values_builder *builder, struct step step)
{
    link_t *latest = &builder->lists[step.value].latest_step;
    if (*latest) {
        const struct step *known = &builder->items[*latest - 1].step;
        if (known->target == step.target && known->next == step.next)
            return *latest;
    }
    builder->items[builder->step_count].step = step;
    *latest = ++builder->step_count;
    return *latest;
}

/* The steps of the heap being built, from the top: the value that no move has is the highest. */
static link_t make_steps(struct values_builder *builder)
{
    uint32_t value = (uint32_t)min_tree_least(builder->nearest, builder->largest_value + 2);
    if (value > builder->largest_value)
        builder->largest_value = value;
    link_t first = 0;
    while (value > 0) {
        const uint64_t farthest = min_tree_least(builder->nearest, value);
        first = share_step(builder, (struct step){(uint32_t)(farthest >> 32) - 1, value, first});
        value = (uint32_t)farthest;
    }
    return first;
}

/* Returns how many lower heaps were due. */
static size_t build_heap(struct values_builder *builder, uint32_t n)
{
    size_t events = 0;
    for (link_t link = builder->calendar[n]; link; events++) {
        const link_t next = builder->heaps[link - 1].also_due;
        advance(builder, link, n);
        link = next;
    }
    const link_t first = make_steps(builder);
    builder->items[n].first_step = first;
    builder->heaps[n] = (struct lower_heap){.coming = first, .due = n + 1};
    schedule(builder, n + 1);
    return events;
}

static void grow_values(struct work *work, struct table *table, struct values_builder *builder)
{
    const size_t size = builder->nearest.size ? 2 * builder->nearest.size : 16;
    builder->lists = table_resize(work, table, builder->lists, size, sizeof *builder->lists);
    uint64_t *nodes = table_resize(work, table, builder->nearest.nodes, 2 * size, sizeof *nodes);
    memset(nodes, 0, 2 * size * sizeof *nodes);
    builder->nearest = (struct min_tree){nodes, size};
    for (uint32_t value = 0; value < size; value++)
        set_nearest(builder, value, builder->lists[value].nearest);
}

static void grow_heaps(struct work *work, struct table *table, struct values_builder *builder)
{
    const size_t capacity = builder->heap_capacity ? 2 * builder->heap_capacity : HEAPS_AT_A_TIME;
    builder->heaps = table_resize(work, table, builder->heaps, capacity, sizeof *builder->heaps);
    /* No step of m is due after 2m. */
    builder->calendar = table_resize(work, table, builder->calendar, 2 * capacity, sizeof(link_t));
    builder->heap_capacity = capacity;
}

/* All that can fail comes before a heap is begun, so that a builder cut short leaves no trace. */
static void make_room(struct work *work, struct table *table, struct values_builder *builder,
                      size_t n)
{
    if (n == builder->heap_capacity)
        grow_heaps(work, table, builder);
    if (builder->largest_value + 2 >= builder->nearest.size)
        grow_values(work, table, builder);
    const size_t steps = (size_t)builder->step_count + builder->largest_value + 1;
    builder->items = table_reserve(work, table, steps > n ? steps : n + 1, sizeof *builder->items);
}

static void extend(struct work *work, struct table *table, size_t wanted)
{
    struct values_builder *builder = table_state(table);
    builder->factor = *(const struct ratio *)table_key(table);
    for (size_t n = table_peek(table).length; n < wanted || n % HEAPS_AT_A_TIME != 0; n++) {
        make_room(work, table, builder, n);
        const size_t events = build_heap(builder, (uint32_t)n);
        table_publish(table, n + 1);
        work_charge(work, (events + 1) * STEPS_PER_EVENT);
    }
}

static const struct table_kind values_kind = {.extend = extend,
                                              .state_size = sizeof(struct values_builder)};

size_t fibonacci_values_reach(struct work *work, const struct factor *factor)
{
    const size_t bytes = factor_times(work, factor, number_of(2)).word < 3
                             ? BYTES_PER_HEAP_BELOW_THREE_HALVES
                             : BYTES_PER_HEAP;
    const size_t heaps = work->limits->memory_mib * (MIB / bytes);
    return (heaps < MOST_HEAPS ? heaps : MOST_HEAPS) - 1;
}

/*
 * The largest fraction up to K with a numerator of at most MOST_HEAPS, which within the table
 * allows just the moves that K does. Euclid's algorithm closes in on K from below and from above in
 * turn.
 */
static struct ratio ratio_of(struct work *work, const struct factor *factor)
{
    struct number rests[] = {factor->numerator, factor->denominator};
    struct ratio bounds[] = {{0, 1}, {1, 0}};
    for (size_t side = 0;; side = !side) {
        struct ratio *bound = &bounds[side];
        const struct ratio other = bounds[!side];
        const uint64_t room = (MOST_HEAPS - bound->numerator) / other.numerator;
        const uint64_t quotient = number_divide(work, rests[side], rests[!side]).word;
        const uint64_t count = quotient < room ? quotient : room;
        bound->numerator += count * other.numerator;
        bound->denominator += count * other.denominator;
        if (quotient > room)
            return bounds[0];
        rests[side] = number_modulo(work, rests[side], rests[!side]);
        if (number_is(rests[side], 0))
            return *bound;
    }
}

struct table *fibonacci_values_open(struct work *work, const struct factor *factor)
{
    const struct number_mark mark = number_mark(work);
    const struct ratio key = ratio_of(work, factor);
    number_release(work, mark, NULL, 0);
    return table_open(work, &values_kind, &key, sizeof key);
}

uint32_t fibonacci_value(struct table_view view, size_t heap, uint64_t limit)
{
    const struct item *items = view.items;
    uint32_t value = 0;
    for (link_t link = items[heap].first_step; link; link = items[link - 1].step.next) {
        if (heap - items[link - 1].step.target > limit)
            break;
        value = items[link - 1].step.value;
    }
    return value;
}
