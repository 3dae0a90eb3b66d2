/* Lays out the components of a position as the heaps of a quotient, and reads their elements. */
#include "solver/quotient.h"

#include "base/quote.h"
#include "model/theory.h"

enum {
    /* In a mixed sum, heaps up to this size need no period, and may count among the others. */
    LARGEST_OTHER = 256,
    STEPS_PER_WALK_STEP = 100,
    LEAST_WALK = 100000,
};

static size_t game_of(const struct quotient *quotient, const struct rules *rules)
{
    for (size_t game = 0; game < quotient->table.games; game++)
        if (rules_equal(quotient->work, quotient->games[game], rules))
            return game;
    return QUOTIENT_MOST_GAMES;
}

static size_t place_of(const struct quotient *quotient, size_t game, size_t size)
{
    return quotient->table.others + size * quotient->table.games + game;
}

struct option_lister {
    struct move_sink sink;
    const struct quotient *quotient;
    struct cell_list *options;
    size_t game;
    size_t size;
};

static void list_piece(const struct option_lister *lister, size_t size)
{
    cell_list_add(lister->sink.work, lister->options,
                  (uint32_t)place_of(lister->quotient, lister->game, size));
}

static bool list_option(struct move_sink *sink, const struct move *move)
{
    const struct option_lister *lister = (struct option_lister *)sink;
    if (!move_replaces(move))
        list_piece(lister, lister->size - move->takes->amount.word);
    for (size_t i = 0; i < move->piece_count; i++)
        list_piece(lister, move->pieces[i].word);
    cell_list_add(sink->work, lister->options, NO_HEAP);
    return true;
}

static void list_options_of_other(const struct quotient *quotient, size_t heap,
                                  struct cell_list *options)
{
    const struct cell_span numbered = search_numbered(quotient->walk);
    if (heap == numbered.count) /* the heap with no move that stands in for an empty list */
        return;
    const struct node node = quotient->graph.nodes[numbered.items[heap]];
    for (size_t option = 0; option < node.option_count; option++) {
        const struct cell_span pieces = graph_option(&quotient->graph, node.first_option + option);
        for (size_t i = 0; i < pieces.count; i++)
            cell_list_add(quotient->work, options,
                          search_number_of(quotient->walk, pieces.items[i]));
        cell_list_add(quotient->work, options, NO_HEAP);
    }
}

static void list_options(struct heap_source *source, size_t heap, struct cell_list *options)
{
    const struct quotient *quotient = (struct quotient *)source;
    const struct quotient_table *table = &quotient->table;
    if (heap < table->others) {
        list_options_of_other(quotient, heap, options);
        return;
    }
    struct option_lister lister = {{.offer = list_option, .work = quotient->work},
                                   quotient,
                                   options,
                                   (heap - table->others) % table->games,
                                   (heap - table->others) / table->games};
    struct number size = number_of(lister.size);
    const struct rules *rules = quotient->games[lister.game];
    rules->game->moves(quotient->work, &(struct part){rules, &size, 1, 1}, &lister.sink);
}

/* Only the walk is bounded: a quotient that is proved may serve any number of positions. */
static uint32_t node_of(struct quotient *quotient, const struct part *component)
{
    const struct search_budget kept = quotient->walk_budget;
    quotient->walk_budget.steps = UINT64_MAX;
    const uint32_t node = graph_node(&quotient->graph, component);
    quotient->walk_budget = kept;
    return node;
}

void quotient_include(struct quotient *quotient, const struct part *component)
{
    if (game_of(quotient, component->rules) < QUOTIENT_MOST_GAMES)
        return;
    const uint32_t node = node_of(quotient, component);
    if (node != NODE_NONE)
        cell_list_add(quotient->work, &quotient->roots, node);
}

static void include_all(struct quotient *quotient, const struct position *position)
{
    for (struct component component = {0}; component_next(position, &component);)
        quotient_include(quotient, &component.heaps);
}

static uint64_t largest_heap(const struct part *part)
{
    uint64_t largest = 0;
    for (size_t i = 0; part->rules->shape->shrinks && i < part->count; i++)
        largest = part->heaps[i].word > largest ? part->heaps[i].word : largest;
    return largest;
}

static void add_game(struct quotient *quotient, const struct rules *rules)
{
    struct quotient_table *table = &quotient->table;
    if (rules->shape->shrinks && table->games < QUOTIENT_MOST_GAMES &&
        game_of(quotient, rules) == QUOTIENT_MOST_GAMES) {
        table->tests[table->games] = rules->period_test;
        quotient->games[table->games++] = rules;
    }
}

struct quotient *quotient_new(struct work *work, const struct position *position)
{
    struct quotient *quotient = work_allocate(work, 1, sizeof *quotient);
    *quotient = (struct quotient){
        .source = {list_options},
        .work = work,
        .table.guesser = {.source = &quotient->source, .verifier.work = work},
        .graph = {.work = work, .budget = &quotient->walk_budget},
        .walk_budget.steps = work->search->steps > LEAST_WALK ? work->search->steps : LEAST_WALK,
    };
    quotient->walk = search_new(&quotient->graph, SEARCH_POSTORDER);
    const struct rules *largest = position->parts->rules;
    uint64_t most = 0;
    bool all_shrink = true;
    for (size_t i = 0; i < position->count; i++) {
        const struct part *part = &position->parts[i];
        const uint64_t size = largest_heap(part);
        if (size > LARGEST_OTHER && part->rules->period_test.theorem != PERIOD_UNPROVABLE)
            add_game(quotient, part->rules);
        largest = size > most ? part->rules : largest;
        most = size > most ? size : most;
        all_shrink &= part->rules->shape->shrinks;
    }
    if (all_shrink || most > LARGEST_OTHER)
        add_game(quotient, largest);
    include_all(quotient, position);
    return quotient;
}

/* A shared table is keyed by its whole list of heaps, so a list that grows needs a private one. */
bool quotient_widen(struct quotient *quotient, const struct position *position)
{
    struct quotient_table *table = &quotient->table;
    if (table->games > 0 || quotient->roots.count > 0 || quotient->view.heaps < table->others)
        return false;
    if (!quotient->is_private) {
        quotient_table_open(table, NULL, 0);
        quotient->is_private = true;
    }
    quotient->walk_credit = 2 * quotient->walk_budget.spent;
    include_all(quotient, position);
    return true;
}

/* Numbers the others, with a quarter of the budget at most. */
static bool number_others(struct quotient *quotient, uint64_t budget)
{
    struct cell_list *roots = &quotient->roots;
    const uint64_t pause = quotient->walk_credit + budget / STEPS_PER_WALK_STEP / 4;
    for (; roots->count > 0; roots->count--) {
        const struct cell_span last = {roots->items + roots->count - 1, 1};
        if (search_run(quotient->walk, last, pause) == SEARCH_UNSOLVED)
            return false;
        quotient->table.others = search_numbered(quotient->walk).count;
    }
    return true;
}

/* The others are known by their options alone, whatever games they come from. */
static void open_table(struct quotient *quotient)
{
    struct work *work = quotient->work;
    struct cell_list key = {0};
    cell_list_add(work, &key, (uint32_t)quotient->table.others);
    for (size_t heap = 0; heap < quotient->table.others; heap++) {
        list_options_of_other(quotient, heap, &key);
        cell_list_add(work, &key, NO_HEAP - 1);
    }
    for (size_t game = 0; game < quotient->table.games; game++) {
        const struct rules *rules = quotient->games[game];
        cell_list_add_bytes(work, &key, rules->game->name, strlen(rules->game->name));
        cell_list_add_bytes(work, &key, rules->spelling.start, rules->spelling.length);
        cell_list_add_bytes(work, &key, rules->definition.start, rules->definition.length);
    }
    quotient_table_open(&quotient->table, key.items, key.count * sizeof *key.items);
}

bool quotient_holds(struct quotient *quotient, const struct position *position)
{
    for (struct component component = {0}; component_next(position, &component);) {
        if (game_of(quotient, component.heaps.rules) < QUOTIENT_MOST_GAMES)
            continue;
        if (!quotient->table.table)
            return false;
        const uint32_t node = node_of(quotient, &component.heaps);
        if (node != NODE_NONE && search_number_of(quotient->walk, node) == SEARCH_UNSOLVED)
            return false;
    }
    return true;
}

size_t quotient_heaps_for(struct quotient *quotient, const struct position *position)
{
    uint64_t largest = 0;
    for (size_t i = 0; i < position->count; i++) {
        const uint64_t size = largest_heap(&position->parts[i]);
        if (size > largest && game_of(quotient, position->parts[i].rules) < QUOTIENT_MOST_GAMES)
            largest = size;
    }
    return (word_min(largest, UINT32_MAX) + 1) * quotient->table.games;
}

bool quotient_reach(struct quotient *quotient, size_t heaps, uint64_t budget, bool alone)
{
    struct quotient_table *table = &quotient->table;
    if (!number_others(quotient, budget))
        return false;
    if (!table->table) {
        if (table->others + table->games == 0) /* nothing can move: a heap that cannot stands in */
            table->others++;
        open_table(quotient);
    }
    heaps += table->others;
    quotient->view = quotient_table_reach(table, heaps, budget);
    if (alone)
        quotient->view = quotient_table_prefix(table, heaps, budget);
    return quotient->view.heaps >= heaps ||
           (quotient->view.stage && quotient->view.stage->is_whole);
}

const char *quotient_shortfall(const struct quotient *quotient)
{
    struct work *work = quotient->work;
    const struct quotient_table *table = &quotient->table;
    if (quotient->roots.count > 0)
        return "the positions are too many for a misere quotient";
    const struct quotient_view view = quotient->view;
    const size_t order = view.stage->proved.monoid.order;
    const char *end = quotient_table_is_stuck(table) ? ", and past that it grows too large to hold"
                                                     : ", and it needs more steps to go on";
    if (!quotient_is_plain(quotient))
        return work_format(work,
                           "the misere quotient is known only for %zu of the components that can "
                           "arise, where its order is %zu%s",
                           view.heaps, order, end);
    return work_format(
        work, "the misere quotient of %s is known for heaps up to %zu, where its order is %zu%s",
        quote(quotient->games[0]->name).string, view.heaps - 1, order, end);
}

static element_t element_at(const struct quotient *quotient, size_t game, uint64_t size)
{
    const struct quotient_stage *stage = quotient->view.stage;
    const struct table_period period = stage->periods[game];
    if (stage->is_whole && size >= period.start + period.length)
        size = period.start + (size - period.start) % period.length;
    assert(place_of(quotient, game, size) < quotient->view.heaps);
    return stage->proved.elements[place_of(quotient, game, size)];
}

struct quotient_heap quotient_heap(struct quotient *quotient, const struct part *component)
{
    const struct quotient_stage *stage = quotient->view.stage;
    struct quotient_heap heap = {.game = game_of(quotient, component->rules)};
    work_charge(quotient->work, 10);
    if (heap.game == QUOTIENT_MOST_GAMES) {
        const uint32_t node = node_of(quotient, component);
        heap.element =
            node == NODE_NONE ? 0 : stage->proved.elements[search_number_of(quotient->walk, node)];
        return heap;
    }
    heap.period = stage->periods[heap.game];
    heap.size = sequence_stand_in(quotient->work, *component->heaps, heap.period);
    heap.element = element_at(quotient, heap.game, heap.size);
    return heap;
}

element_t quotient_product(struct quotient *quotient, const struct position *position)
{
    element_t product = 0;
    for (struct component component = {0}; component_next(position, &component);)
        product = monoid_times(quotient_monoid(quotient), product,
                               quotient_heap(quotient, &component.heaps).element);
    return product;
}

/* The last piece is what the take and the others leave, which spares dividing a huge one. */
element_t quotient_after(const struct quotient *quotient, const struct quotient_heap *heap,
                         const struct move *move)
{
    uint64_t rest = heap->size - move->takes->amount.word;
    element_t product = 0;
    for (size_t i = 0; i + 1 < move->piece_count; i++) {
        rest -= move->pieces[i].word;
        product = monoid_times(quotient_monoid(quotient), product,
                               element_at(quotient, heap->game, move->pieces[i].word));
    }
    return monoid_times(quotient_monoid(quotient), product, element_at(quotient, heap->game, rest));
}

const struct rules *quotient_losers(struct quotient *quotient)
{
    static const struct theory theory = {.period = sequenced_period,
                                         .histogram = sequenced_histogram,
                                         .next_loser = sequenced_next_loser};
    const struct quotient_stage *stage = quotient->view.stage;
    struct rules *game = &quotient->losers;
    assert(quotient_is_plain(quotient) && stage->is_whole);
    if (game->theory)
        return game;
    const size_t length = stage->periods->start + stage->periods->length;
    uint16_t *wins = work_allocate(quotient->work, length, sizeof *wins);
    for (size_t heap = 0; heap < length; heap++)
        wins[heap] = !stage->proved.monoid.loses[stage->proved.elements[heap]];
    quotient->outcomes = (struct sequence){
        .stretch = number_of(1), .values = {wins, length, sizeof *wins}, .period = *stage->periods};
    *game = *quotient->games[0];
    game->play = PLAY_NORMAL;
    game->theory = &theory;
    game->detail = &quotient->outcomes;
    return game;
}
