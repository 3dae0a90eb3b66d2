/*
 * Moore's theorem: a position loses when each binary column holds a multiple of K + 1 ones. In
 * misere play the units need one more than a multiple, if they are all that is left.
 *
 * A winning move is built from the highest column down. Clearing a heap's 1 there "opens" the heap,
 * whose lower bits are then free. Whatever is chosen in one column, the next can be put right too,
 * so every walk through the choices gives a move.
 */
#include "games/moore/moore.h"
#include "number/reply.h"

enum {
    SHOWN_COLUMNS = 16,
};

/*
 * Backtracking without a stack: build a move, calling choose() at each fork; then advance the path,
 * and build again. That takes every path once. Only the choices other than the first option are
 * stored.
 */
struct choice {
    size_t fork;
    size_t option;
};

/* Starts with `work` set and the rest zero. */
struct choice_path {
    struct work *work;
    struct choice *script; /* by rising fork */
    size_t length;
    size_t followed;
    size_t fork;
    struct choice untried; /* at the latest fork that has one; option 0 for none */
};

/* One of `options`, from 0. */
static size_t choose(struct choice_path *path, size_t options)
{
    const size_t fork = path->fork++;
    size_t option = 0;
    if (path->followed < path->length && path->script[path->followed].fork == fork)
        option = path->script[path->followed++].option;
    if (option + 1 < options)
        path->untried = (struct choice){fork, option + 1};
    return option;
}

/* Whether the first of `candidates` is among the `wanted` > 0, which are counted down. */
static bool choose_member(struct choice_path *path, size_t *wanted, size_t candidates)
{
    const bool chosen = choose(path, *wanted < candidates ? 2 : 1) == 0;
    *wanted -= chosen;
    return chosen;
}

/* Prepares the next path; false after the last. */
static bool advance_path(struct choice_path *path)
{
    const struct choice next = path->untried;
    size_t kept = path->length;
    if (next.option == 0)
        return false;
    while (kept > 0 && path->script[kept - 1].fork >= next.fork)
        kept--;
    struct choice *script = work_resize(path->work, path->script, kept + 1, sizeof *script);
    script[kept] = next;
    *path = (struct choice_path){.work = path->work, .script = script, .length = kept + 1};
    return true;
}

struct bit_columns {
    uint32_t *ones; /* valid until the next count */
    size_t count;   /* at least 1 */
    size_t modulus;
    bool misere;
};

struct opened {
    size_t heap;
    mpz_ptr left;
};

struct move_builder {
    struct work *work;
    const struct part *part;
    struct bit_columns columns;
    struct choice_path path;
    bool *is_open; /* by heap */
    struct opened *opened;
    size_t open_count;
};

static struct bit_columns count_columns(struct work *work, const struct part *part)
{
    struct bit_columns columns = {
        .count = 1, .modulus = moore_breadth(part) + 1, .misere = part->rules->play == PLAY_MISERE};
    for (size_t i = 0; i < part->count; i++) {
        const size_t bits = number_bits(work, part->heaps[i]);
        columns.count = bits > columns.count ? bits : columns.count;
    }
    struct moore_space *space = moore_space_of(part);
    space->ones =
        work_grow(work, space->ones, &space->column_capacity, columns.count, sizeof *space->ones);
    columns.ones = memset(space->ones, 0, columns.count * sizeof *space->ones);
    for (size_t i = 0; i < part->count; i++) {
        struct number_view view;
        const mpz_srcptr heap = number_integer(work, part->heaps[i], &view);
        const mp_limb_t *limbs = mpz_limbs_read(heap);
        work_charge(work, 1 + mpz_size(heap) * GMP_NUMB_BITS);
        for (size_t limb = 0; limb < mpz_size(heap); limb++)
            for (mp_limb_t bits = limbs[limb]; bits; bits &= bits - 1)
                columns.ones[limb * GMP_NUMB_BITS + (size_t)__builtin_ctzl(bits)]++;
    }
    return columns;
}

/* How many ones a column has beyond what a losing position has there. */
static size_t excess_of(const struct bit_columns *columns, size_t ones, bool only_units)
{
    return (ones + columns->modulus - (columns->misere && only_units)) % columns->modulus;
}

/* The highest column with an excess; columns->count if there is none. */
static size_t highest_excess(const struct bit_columns *columns)
{
    for (size_t column = columns->count; column-- > 0;)
        if (excess_of(columns, columns->ones[column], columns->count == 1) > 0)
            return column;
    return columns->count;
}

static bool loses(struct work *work, const struct part *part)
{
    const struct bit_columns columns = count_columns(work, part);
    return highest_excess(&columns) == columns.count;
}

static void open_heap(struct move_builder *builder, size_t heap, size_t column)
{
    struct number_view view;
    const mpz_srcptr whole = number_integer(builder->work, builder->part->heaps[heap], &view);
    mpz_ptr left = number_variable(builder->work, mpz_sizeinbase(whole, 2));
    mpz_tdiv_q_2exp(left, whole, column + 1);
    mpz_mul_2exp(left, left, column + 1);
    builder->is_open[heap] = true;
    builder->opened[builder->open_count++] = (struct opened){heap, left};
}

/* Opens `wanted` of the `candidates`, the closed heaps with a 1 in this column. */
static void open_heaps(struct move_builder *builder, size_t column, size_t wanted,
                       size_t candidates)
{
    for (size_t heap = 0; wanted > 0; heap++) {
        work_charge(builder->work, 5);
        if (!builder->is_open[heap] &&
            number_bit(builder->work, builder->part->heaps[heap], column) &&
            choose_member(&builder->path, &wanted, candidates--))
            open_heap(builder, heap, column);
    }
}

static void set_open_bits(struct move_builder *builder, size_t column, size_t wanted)
{
    for (size_t i = 0; wanted > 0; i++)
        if (choose_member(&builder->path, &wanted, builder->open_count - i))
            mpz_setbit(builder->opened[i].left, column);
}

/*
 * How many of the closed heaps' ones to clear. The open heaps then make up the difference: they
 * top the column up to the next multiple if too few were cleared, or replace what was too many.
 */
static size_t choose_clearing(struct move_builder *builder, size_t ones, size_t excess)
{
    const size_t open = builder->open_count;
    const size_t room = builder->columns.modulus - 1 - open;
    const size_t most = ones < room ? ones : room;
    const size_t topping = excess > room ? excess - room : 0; /* clearing 0 to topping - 1 */
    const size_t low = topping <= most ? topping : most + 1;
    const size_t last = excess + open < most ? excess + open : most;
    const size_t high = excess <= most ? last - excess + 1 : 0; /* clearing `excess` to `last` */
    const size_t choice = choose(&builder->path, low + high);
    return choice < low ? choice : excess + choice - low;
}

/* Puts a column right, and says whether it is left with any ones. */
static bool mend_column(struct move_builder *builder, size_t column, bool only_units)
{
    const struct bit_columns *columns = &builder->columns;
    size_t ones = columns->ones[column];
    work_charge(builder->work, 20 + 10 * builder->open_count);
    for (size_t i = 0; i < builder->open_count; i++)
        ones -= number_bit(builder->work, builder->part->heaps[builder->opened[i].heap], column);

    const size_t excess = excess_of(columns, ones, only_units);
    const size_t cleared = choose_clearing(builder, ones, excess);
    const size_t set = (cleared + columns->modulus - excess) % columns->modulus;
    set_open_bits(builder, column, set);
    open_heaps(builder, column, cleared, ones);
    return ones - cleared + set > 0;
}

static bool offer_next(struct move_builder *builder, struct take *takes, struct move_sink *sink)
{
    struct work *work = builder->work;
    bool has_large = false;
    builder->open_count = 0;
    for (size_t column = builder->columns.count; column-- > 0;)
        has_large |= mend_column(builder, column, column == 0 && !has_large);

    for (size_t i = 0; i < builder->open_count; i++) {
        const struct opened opened = builder->opened[i];
        const struct number left = number_from_integer(work, opened.left);
        takes[i].heap = opened.heap;
        takes[i].amount = number_subtract(work, builder->part->heaps[opened.heap], left);
        builder->is_open[opened.heap] = false;
    }
    move_sort_takes(takes, builder->open_count);
    return moore_offer(sink, takes, builder->open_count);
}

static void winning_moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    struct move_builder builder = {
        .work = work,
        .part = part,
        .columns = count_columns(work, part),
        .path = {.work = work},
        .is_open = work_allocate_zeroed(work, part->count, sizeof *builder.is_open),
        .opened = work_allocate(work, moore_breadth(part), sizeof *builder.opened),
    };
    if (builder.columns.ones[builder.columns.count - 1] == 0)
        return; /* won without a move, in misere play */
    struct take *takes = work_allocate(work, moore_breadth(part), sizeof *takes);
    const struct number_mark mark = number_mark(work);
    while (offer_next(&builder, takes, sink) && advance_path(&builder.path))
        number_release(work, mark, NULL, 0);
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    if (!number_is(target, 0))
        return moore_moves_to(work, part, target, sink);
    winning_moves(work, part, sink);
    return true;
}

static void show_columns(struct work *work, const struct bit_columns *columns)
{
    const size_t shown = columns->count < SHOWN_COLUMNS ? columns->count : SHOWN_COLUMNS;
    reply_step(work, "with the heaps in binary, the columns from 2^%zu down hold these many ones:",
               columns->count - 1);
    for (size_t i = 1; i <= shown; i++)
        reply_format(work, "%s %u", i > 1 ? "," : "", columns->ones[columns->count - i]);
    if (shown < columns->count)
        reply_string(work, ", ...");
}

static void explain(struct work *work, const struct part *part)
{
    const struct bit_columns columns = count_columns(work, part);
    const size_t column = highest_excess(&columns);
    const char *modulus = number_brief(work, number_next(work, part->rules->parameter));
    show_columns(work, &columns);
    reply_step(work,
               "a position loses when each count is a multiple of %s: a move clears at least "
               "one 1, and fewer than %s, in the highest column that it changes",
               modulus, modulus);
    if (columns.misere)
        reply_step(work, "in misere play, once no heap exceeds 1, the count must instead be one "
                         "more than a multiple");
    if (column == columns.count)
        reply_step(work,
                   "every column is right, so every move spoils one, and the opponent mends it%s",
                   theory_unless_game_ends(part->rules));
    else
        reply_step(work,
                   "the highest wrong column is 2^%zu, with a count of %u: clearing ones "
                   "there frees those heaps' lower bits, to mend the columns below",
                   column, columns.ones[column]);
}

const struct theory moore_theory = {
    .value = moore_part_value,
    .loses = loses,
    .moves_to = moves_to,
    .explain = explain,
    .next_loser = theory_next_as_nim,
    .total_below[MEASURE_LOSERS] = theory_count_as_nim,
};

const struct theory moore_misere_theory = {
    .loses = loses,
    .moves_to = moves_to,
    .explain = explain,
    .next_loser = theory_next_as_nim,
    .total_below[MEASURE_LOSERS] = theory_count_as_nim,
};
