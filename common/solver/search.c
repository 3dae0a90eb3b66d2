/*
 * A memoised depth-first search. It keeps a stack of its own, since a game may be millions of moves
 * long, and so it can also pause and go on.
 *
 * A *state* is what the search has one result for. In normal play the values of a sum's components
 * xor, so a state is a single node of the graph. Misere play has no such rule, so there a state is
 * a whole sum: a sorted list of nodes, which is interned. Each frame of the stack is a state whose
 * options are being tried. An option that is not solved gets a frame, and is then tried again.
 */
#include "solver/search.h"

#define UNSOLVED SEARCH_UNSOLVED
#define ON_PATH  (UINT32_MAX - 1) /* in place of the result of a state that has a frame */

enum {
    STEPS_PER_STATE = 4,
    NODES_PER_STEP = 8,
    /* Which heaps are tried as nim heaps, and how deep that recursion may go. */
    LARGEST_TRIED = 60,
    DEEPEST_TRIED = 64,
    /* The sizes of those nim heaps, and two marks for other nodes. */
    NIM_SIZES = 32,
    NOT_NIM = NIM_SIZES,
    UNTRIED,
};

struct search_frame {
    uint32_t state;
    size_t nodes_left;   /* the node in hand is the one at this index */
    size_t options_left; /* of that node */
    size_t first_value;  /* of its children, on the stack of values */
};

struct search {
    struct work *work;
    enum search_goal goal;
    struct graph *graph;
    uint32_t nim_heaps[NIM_SIZES]; /* the node of each nim heap made so far */
    size_t nim_heap_count;
    struct cell_list nim_sizes; /* by node */
    struct interner states;
    struct cell_list results; /* by state */
    struct cell_list values;  /* of the options that the frames have tried */
    struct cell_list numbered;
    struct cell_list nodes; /* the position that is being looked up */
    struct search_frame *frames;
    size_t depth;
    size_t frame_capacity;
};

static bool is_misere(const struct search *search)
{
    return search->goal == SEARCH_MISERE_VALUE || search->goal == SEARCH_MISERE_OUTCOME;
}

static uint32_t *size_slot(struct search *search, uint32_t node)
{
    while (node >= search->nim_sizes.count)
        cell_list_add(search->work, &search->nim_sizes, UNTRIED);
    return &search->nim_sizes.items[node];
}

static uint32_t nim_size(struct search *search, uint32_t node, size_t depth);

/*
 * Conway's mex rule for misere play: a game whose options are all nim heaps, with a 0 or a 1 among
 * them, is the nim heap of their mex. A heap of 1 beside a heap of n is the heap of n xor 1.
 */
static uint32_t size_by_mex(struct search *search, uint32_t id, size_t depth)
{
    struct graph *graph = search->graph;
    const struct node node = graph_expand(graph, id);
    uint64_t sizes = 0;
    for (size_t option = node.first_option; option < node.first_option + node.option_count;
         option++) {
        uint32_t sum = 0;
        for (size_t i = 0; i < graph_option(graph, option).count; i++) {
            const uint32_t size = nim_size(search, graph_option(graph, option).items[i], depth);
            if (size == NOT_NIM || (sum > 1 && size > 1))
                return NOT_NIM;
            sum ^= size;
        }
        sizes |= UINT64_C(1) << sum;
    }
    return sizes & 3 ? (uint32_t)__builtin_ctzll(~sizes) : NOT_NIM;
}

static uint32_t nim_size(struct search *search, uint32_t node, size_t depth)
{
    if (*size_slot(search, node) == UNTRIED) {
        const bool is_tried =
            depth < DEEPEST_TRIED && graph_is_heap_up_to(search->graph, node, LARGEST_TRIED);
        const uint32_t size = is_tried ? size_by_mex(search, node, depth + 1) : NOT_NIM;
        *size_slot(search, node) = size;
    }
    return search->nim_sizes.items[node];
}

/*
 * The nim heap that the node acts as in every misere sum, or else the node itself. That makes many
 * positions one, and so carries a search further.
 */
static uint32_t nim_form(struct search *search, uint32_t node)
{
    const uint32_t size = nim_size(search, node, 0);
    if (size == NOT_NIM)
        return node;
    for (; search->nim_heap_count <= size; search->nim_heap_count++) {
        const size_t next = search->nim_heap_count;
        search->nim_heaps[next] = graph_add_choice(search->graph, search->nim_heaps, next);
        *size_slot(search, search->nim_heaps[next]) = (uint32_t)next;
    }
    return search->nim_heaps[size];
}

static void add_node(struct search *search, uint32_t node)
{
    struct cell_list *nodes = &search->nodes;
    if (is_misere(search) && node != NODE_NONE)
        node = nim_form(search, node);
    if (node == NODE_NONE)
        return;
    /* Two nim heaps of 1 cancel in any sum. */
    const bool is_one = search->nim_heap_count > 1 && node == search->nim_heaps[1];
    for (size_t i = 0; is_one && i < nodes->count; i++) {
        if (nodes->items[i] == node) {
            nodes->items[i] = nodes->items[--nodes->count];
            return;
        }
    }
    cell_list_add(search->work, nodes, node);
}

static struct cell_span nodes_of(const struct search *search, const struct search_frame *frame)
{
    return is_misere(search) ? interner_cells(&search->states, frame->state)
                             : (struct cell_span){&frame->state, 1};
}

/* The result of a state of so many nodes. If that is UNSOLVED, the state is now on the stack. */
static uint32_t visit_state(struct search *search, uint32_t state, size_t nodes)
{
    graph_spend(search->graph, 1 + nodes / NODES_PER_STEP);
    while (state >= search->results.count)
        cell_list_add(search->work, &search->results, UNSOLVED);
    uint32_t *result = &search->results.items[state];
    if (*result == ON_PATH)
        work_fail(search->work, ERROR_INVALID,
                  "the rule can come back to the same state, but a game must end");
    if (*result != UNSOLVED)
        return *result;
    graph_spend(search->graph, STEPS_PER_STATE + nodes / 2);
    search->frames = work_grow(search->work, search->frames, &search->frame_capacity,
                               search->depth + 1, sizeof *search->frames);
    search->frames[search->depth++] = (struct search_frame){state, nodes, 0, search->values.count};
    *result = ON_PATH;
    return UNSOLVED;
}

/* The same for the position in search->nodes. */
static uint32_t visit(struct search *search)
{
    struct cell_list *nodes = &search->nodes;
    if (is_misere(search)) {
        if (nodes->count == 0)
            return 1;
        cell_list_sort(nodes);
        const uint32_t state = interner_add(search->work, &search->states, cell_list_span(nodes));
        return visit_state(search, state, nodes->count);
    }
    uint32_t total = 0;
    for (size_t i = nodes->count; i-- > 0;) {
        const uint32_t value = visit_state(search, nodes->items[i], 1);
        if (value == UNSOLVED)
            return UNSOLVED;
        total ^= value;
    }
    return total;
}

/* Moves on to a node with options left, if there is one. Of equal nodes, one is enough. */
static bool find_option(struct search *search, struct search_frame *frame)
{
    const struct cell_span state = nodes_of(search, frame);
    while (frame->options_left == 0 && frame->nodes_left > 0) {
        const size_t index = --frame->nodes_left;
        if (index == 0 || state.items[index - 1] != state.items[index])
            frame->options_left = graph_expand(search->graph, state.items[index]).option_count;
    }
    return frame->options_left > 0;
}

/*
 * Options are tried from the last: a large take leaves a small game, which is soon settled. Only a
 * numbering follows the game's own order, since a quotient's elements are named by it.
 */
static void list_child(struct search *search, const struct search_frame *frame)
{
    const struct cell_span state = nodes_of(search, frame);
    const struct graph *graph = search->graph;
    const struct node *node = &graph->nodes[state.items[frame->nodes_left]];
    const size_t index = search->goal == SEARCH_POSTORDER ? node->option_count - frame->options_left
                                                          : frame->options_left - 1;
    const size_t option = node->first_option + index;
    search->nodes.count = 0;
    for (size_t i = 0; i < state.count; i++)
        if (i != frame->nodes_left)
            cell_list_add(search->work, &search->nodes, state.items[i]);
    /* Adding a node may grow the graph, and so move the option's pieces. */
    for (size_t i = 0; i < graph_option(graph, option).count; i++)
        add_node(search, graph_option(graph, option).items[i]);
}

/* The least number that is not among the values, which it reorders. */
static uint32_t mex(uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        while (values[i] < count && values[values[i]] != values[i]) {
            const uint32_t value = values[i];
            values[i] = values[value];
            values[value] = value;
        }
    }
    uint32_t least = 0;
    while (least < count && values[least] == least)
        least++;
    return least;
}

static void finish_frame(struct search *search)
{
    const struct search_frame *frame = &search->frames[--search->depth];
    const size_t count = search->values.count - frame->first_value;
    uint32_t *result = &search->results.items[frame->state];
    if (search->goal == SEARCH_POSTORDER) {
        *result = (uint32_t)search->numbered.count;
        cell_list_add(search->work, &search->numbered, frame->state);
    } else {
        *result = count ? mex(search->values.items + frame->first_value, count) : 0;
    }
    search->values.count = frame->first_value;
}

/* Tries one option of the state on top. An option that is not yet solved is tried again later. */
static void step(struct search *search)
{
    struct search_frame *frame = &search->frames[search->depth - 1];
    if (!find_option(search, frame)) {
        finish_frame(search);
        return;
    }
    list_child(search, frame);
    const uint32_t value = visit(search);
    if (value == UNSOLVED)
        return;
    frame->options_left--;
    if (search->goal == SEARCH_MISERE_OUTCOME && value != 0)
        return;
    cell_list_add(search->work, &search->values, value);
    if (search->goal == SEARCH_MISERE_OUTCOME)
        finish_frame(search);
}

struct search *search_new(struct graph *graph, enum search_goal goal)
{
    struct search *search = work_allocate(graph->work, 1, sizeof *search);
    *search = (struct search){.work = graph->work,
                              .goal = goal,
                              .graph = graph,
                              .nim_heaps = {NODE_NONE},
                              .nim_heap_count = 1};
    return search;
}

uint32_t search_run(struct search *search, struct cell_span nodes, uint64_t pause)
{
    for (;;) {
        while (search->depth > 0 && search->graph->budget->spent < pause)
            step(search);
        if (search->depth > 0)
            return UNSOLVED;
        search->nodes.count = 0;
        for (size_t i = 0; i < nodes.count; i++)
            add_node(search, nodes.items[i]);
        const uint32_t result = visit(search);
        if (result != UNSOLVED)
            return result;
    }
}

void search_abandon(struct search *search)
{
    while (search->depth > 0)
        search->results.items[search->frames[--search->depth].state] = UNSOLVED;
    search->values.count = 0;
}

uint32_t search_number_of(const struct search *search, uint32_t node)
{
    const bool is_numbered = node < search->results.count && search->results.items[node] < ON_PATH;
    return is_numbered ? search->results.items[node] : UNSOLVED;
}

struct cell_span search_numbered(const struct search *search)
{
    return cell_list_span(&search->numbered);
}
