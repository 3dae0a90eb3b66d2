/*
 * Completes a partial move. The literal reading is tried first: every field that the player left
 * out stays as it was. That needs no list of the moves. If that move is illegal, each legal move is
 * compared with what the player said.
 */
#include "model/partial_move.h"

/* Passes on the moves that agree with the partial one. */
struct move_filter {
    struct move_sink sink;
    struct move_sink *outlet;
    const struct part *heap;
    const struct partial_move *partial;
    bool *is_matched; /* for each piece of the move in hand */
    size_t matched_capacity;
    size_t passed;
    bool is_done; /* the outlet wants no more */
};

static bool take_agrees(const struct move_filter *filter, const struct move *move)
{
    struct work *work = filter->sink.work;
    const struct part *heap = filter->heap;
    const struct partial_move *partial = filter->partial;
    const size_t field =
        partial->field == ANY_FIELD ? move_lowered_field(work, heap, move) : partial->field;
    const struct number amount = partial->takes == TAKE_ALL
                                     ? heap_size(work, heap->rules, heap->heaps, field)
                                     : partial->amount;
    struct number drop;
    return move_drop(work, heap, move, field, &drop) && number_equal(work, drop, amount);
}

/* Where a start has several fields, a first one of 0 does not make the heap empty. */
static bool is_empty(struct work *work, const struct rules *rules, const struct number *heap)
{
    return rules->shape->start == 1 && number_is(heap_size(work, rules, heap, 0), 0);
}

/* Marks the first piece that is not yet matched and has the given fields. */
static bool match_piece(struct move_filter *filter, const struct move *move,
                        const struct partial_heap *wanted)
{
    struct work *work = filter->sink.work;
    const size_t width = filter->heap->width;
    work_charge(work, move->piece_count * width);
    for (size_t i = 0; i < move->piece_count; i++) {
        bool agrees = !filter->is_matched[i];
        for (size_t field = 0; agrees && field < width; field++)
            agrees = !(wanted->given >> field & 1) ||
                     number_equal(work, wanted->fields[field], move->pieces[i * width + field]);
        if (agrees) {
            filter->is_matched[i] = true;
            return true;
        }
    }
    return false;
}

static bool pieces_agree(struct move_filter *filter, const struct move *move)
{
    struct work *work = filter->sink.work;
    const struct part *heap = filter->heap;
    filter->is_matched = work_grow(work, filter->is_matched, &filter->matched_capacity,
                                   move->piece_count + 1, sizeof(bool));
    work_charge(work, filter->partial->piece_count * heap->width);
    memset(filter->is_matched, 0, move->piece_count * sizeof(bool));
    /* Pieces with more fields go first, or a vague one could take an exact one's only match. */
    for (int fields = (int)heap->width; fields > 0; fields--)
        for (size_t i = 0; i < filter->partial->piece_count; i++) {
            const struct partial_heap *wanted = &filter->partial->pieces[i];
            if (__builtin_popcount(wanted->given) == fields && !match_piece(filter, move, wanted) &&
                !(wanted->given == 1 && is_empty(work, heap->rules, wanted->fields)))
                return false;
        }
    for (size_t i = 0; i < move->piece_count; i++)
        if (!filter->is_matched[i] && !is_empty(work, heap->rules, move->pieces + i * heap->width))
            return false;
    return true;
}

static bool filter_move(struct move_sink *sink, const struct move *move)
{
    struct move_filter *filter = (struct move_filter *)sink;
    search_budget_spend_on(sink->work, 1, filter->heap);
    const struct number_mark mark = number_mark(sink->work);
    const bool agrees = (filter->partial->takes == TAKE_UNSAID || take_agrees(filter, move)) &&
                        (!filter->partial->names_pieces || pieces_agree(filter, move));
    number_release(sink->work, mark, NULL, 0);
    filter->passed += agrees;
    filter->is_done = agrees && !offer_move(filter->outlet, move);
    return !filter->is_done;
}

/* Tries the move that leaves these pieces, with the heap's own fields for those that they lack. */
static void try_literally(struct move_filter *filter, const struct partial_heap *pieces,
                          size_t count)
{
    struct work *work = filter->sink.work;
    const struct part *heap = filter->heap;
    const size_t width = heap->width;
    struct number *numbers = work_allocate(work, count * width, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        for (size_t field = 0; field < width; field++)
            numbers[i * width + field] =
                pieces[i].given >> field & 1 ? pieces[i].fields[field] : heap->heaps[field];
    struct guess guess = {work, *heap, .shown = {heap->rules, numbers, count, width}};
    if (heap->rules->shape->guess(&guess))
        filter_move(&filter->sink, &guess.move);
}

static void try_take_from(struct move_filter *filter, size_t field)
{
    struct work *work = filter->sink.work;
    const struct number size = filter->heap->heaps[field];
    const struct number take = filter->partial->takes == TAKE_ALL ? size : filter->partial->amount;
    if (shape_interns(filter->heap->rules->shape, field) || number_less(work, size, take))
        return;
    struct partial_heap rest = {.given = 1U << field};
    rest.fields[field] = number_subtract(work, size, take);
    try_literally(filter, &rest, 1);
}

void partial_move_complete(const struct part *heap, const struct partial_move *partial,
                           struct move_sink *sink)
{
    struct move_filter filter = {{filter_move, sink->work, NULL}, sink, heap, .partial = partial};
    if (partial->names_pieces)
        try_literally(&filter, partial->pieces, partial->piece_count);
    for (size_t field = 0; !partial->names_pieces && field < heap->width; field++)
        if (!filter.is_done && (partial->field == ANY_FIELD || partial->field == field))
            try_take_from(&filter, field);
    if (filter.passed == 0)
        heap->rules->game->moves(sink->work, heap, &filter.sink);
}
