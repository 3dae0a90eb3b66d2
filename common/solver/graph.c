/* Turns components into nodes and back, and asks a game's rules for their options. */
#include "solver/graph.h"

enum key_cell {
    KEY_RULES,
    KEY_WIDTH,
    KEY_NUMBERS,
};

enum {
    STEPS_PER_NODE = 10,
    HEAPS_PER_STEP = 4,
};

static uint32_t rules_index(struct graph *graph, const struct rules *rules)
{
    struct work *work = graph->work;
    size_t index = 0;
    while (index < graph->rules_count && !rules_equal(work, graph->rules[index], rules))
        index++;
    graph_spend(graph, index / HEAPS_PER_STEP);
    if (index == graph->rules_count) {
        graph->rules = work_grow(work, graph->rules, &graph->rules_capacity, index + 1,
                                 sizeof(const struct rules *));
        graph->rules[graph->rules_count++] = rules;
    }
    return (uint32_t)index;
}

/* A part with room for so many heaps, in place of the one that the scratch space held. */
static struct part scratch_part(struct work *work, struct position *scratch, struct part like)
{
    scratch->numbers = work_grow(work, scratch->numbers, &scratch->number_capacity,
                                 like.count * like.width, sizeof *scratch->numbers);
    like.heaps = scratch->numbers;
    return like;
}

static struct cell_span key_of(struct graph *graph, uint32_t rules, struct part part)
{
    struct work *work = graph->work;
    const size_t count = part.count * part.width;
    if (part.rules->shape->simplify) {
        const struct number *numbers = part.heaps;
        part = scratch_part(work, &graph->simplified, part);
        memcpy(part.heaps, numbers, count * sizeof *numbers);
        part.rules->shape->simplify(work, &part);
    }
    graph->key.count = 0;
    cell_list_add(work, &graph->key, rules);
    cell_list_add(work, &graph->key, (uint32_t)part.width);
    for (size_t i = 0; i < count; i++) {
        if (part.heaps[i].word >= UINT32_MAX && !part.rules->shape->leaves) /* too many takes */
            work_fail(work, ERROR_LIMIT,
                      "no theorem covers this, and a heap of %s is past the %u that a search holds",
                      number_brief(work, part.heaps[i]), UINT32_MAX - 1);
        cell_list_add_word(work, &graph->key, part.heaps[i].word);
    }
    return cell_list_span(&graph->key);
}

static struct part component_of(struct graph *graph, struct cell_span key)
{
    struct cell_span cells = {key.items + KEY_NUMBERS, key.count - KEY_NUMBERS};
    const size_t width = key.items[KEY_WIDTH];
    struct part part = scratch_part(
        graph->work, &graph->expanded,
        (struct part){graph->rules[key.items[KEY_RULES]], NULL, cells.count / width, width});
    size_t count = 0;
    while (cells.count > 0)
        part.heaps[count++] = number_of(cell_span_next_word(&cells));
    part.count = count / width;
    return part;
}

/* For the key that was interned last. */
static void append_node(struct graph *graph, struct node node)
{
    const size_t count = graph->keys.count;
    graph->nodes =
        work_grow(graph->work, graph->nodes, &graph->node_capacity, count, sizeof *graph->nodes);
    graph->nodes[count - 1] = node;
}

static void append_piece(struct graph *graph, uint32_t node)
{
    if (node != NODE_NONE)
        cell_list_add(graph->work, &graph->pieces, node);
}

static void end_option(struct graph *graph)
{
    if (graph->pieces.count > UINT32_MAX)
        work_fail_memory(graph->work, SIZE_MAX);
    cell_list_add(graph->work, &graph->option_ends, (uint32_t)graph->pieces.count);
}

struct move_probe {
    struct move_sink sink;
    bool offered;
};

static bool note_offer(struct move_sink *sink, const struct move *move UNUSED)
{
    ((struct move_probe *)sink)->offered = true;
    return false;
}

static uint32_t node_under(struct graph *graph, uint32_t rules, const struct part *part)
{
    struct work *work = graph->work;
    const size_t known = graph->keys.count;
    const uint32_t id = interner_add(work, &graph->keys, key_of(graph, rules, *part));
    graph_spend(graph, 1 + part->count / HEAPS_PER_STEP);
    if (id == known) {
        struct move_probe probe = {.sink = {.offer = note_offer, .work = work}};
        graph_spend(graph, STEPS_PER_NODE + part->count);
        part->rules->game->moves(work, part, &probe.sink);
        append_node(graph, (struct node){.can_move = probe.offered});
    }
    return graph->nodes[id].can_move ? id : NODE_NONE;
}

uint32_t graph_node(struct graph *graph, const struct part *component)
{
    return node_under(graph, rules_index(graph, component->rules), component);
}

struct expansion {
    struct move_sink sink;
    struct graph *graph;
    uint32_t rules;
    struct part component;
};

static bool add_option(struct move_sink *sink, const struct move *move)
{
    const struct expansion *expansion = (struct expansion *)sink;
    struct graph *graph = expansion->graph;
    const struct number_mark mark = number_mark(sink->work);
    const struct position *after =
        part_after(sink->work, &expansion->component, move, &graph->after);
    for (struct component piece = {0}; component_next(after, &piece);)
        append_piece(graph, node_under(graph, expansion->rules, &piece.heaps));
    end_option(graph);
    number_release(sink->work, mark, NULL, 0);
    return true;
}

struct node graph_expand(struct graph *graph, uint32_t id)
{
    if (graph->nodes[id].option_count == 0) {
        const struct cell_span key = interner_cells(&graph->keys, id);
        struct expansion expansion = {{.offer = add_option, .work = graph->work},
                                      graph,
                                      key.items[KEY_RULES],
                                      component_of(graph, key)};
        const size_t first = graph->option_ends.count;
        expansion.component.rules->game->moves(graph->work, &expansion.component, &expansion.sink);
        graph->nodes[id].first_option = first;
        graph->nodes[id].option_count = graph->option_ends.count - first;
    }
    return graph->nodes[id];
}

bool graph_is_heap_up_to(const struct graph *graph, uint32_t id, uint32_t most)
{
    const struct cell_span key = interner_cells(&graph->keys, id);
    bool is_small = key.count == KEY_NUMBERS + key.items[KEY_WIDTH];
    for (size_t i = KEY_NUMBERS; is_small && i < key.count; i++)
        is_small = key.items[i] <= most;
    return is_small;
}

/* Its key has a width of 0, which no component's has. */
uint32_t graph_add_choice(struct graph *graph, const uint32_t *nodes, size_t count)
{
    const uint32_t id = (uint32_t)graph->keys.count;
    interner_add(graph->work, &graph->keys,
                 (struct cell_span){(const uint32_t[]){id, 0}, KEY_NUMBERS});
    append_node(graph, (struct node){true, graph->option_ends.count, count});
    for (size_t i = 0; i < count; i++) {
        append_piece(graph, nodes[i]);
        end_option(graph);
    }
    return id;
}
