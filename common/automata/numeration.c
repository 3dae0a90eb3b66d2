/* Between integers and their digits, the plain way. It is meant for constants and examples. */
#include "automata/numeration.h"

enum {
    STEPS_PER_DIGIT = 60,
};

const char *numeration_name(struct work *work, struct numeration numeration)
{
    if (!numeration.is_second_order)
        return work_format(work, "%u", numeration.multiplier);
    return numeration.multiplier == 1 ? "fibonacci" : "pell";
}

/* The weights of one place and of the next higher one. */
struct weights {
    struct work *work;
    struct numeration numeration;
    mpz_ptr current;
    mpz_ptr next;
};

static struct weights weights_new(struct work *work, struct numeration numeration, size_t bits)
{
    const struct weights weights = {work, numeration, number_variable(work, bits),
                                    number_variable(work, bits)};
    mpz_set_ui(weights.current, 1);
    mpz_set_ui(weights.next, numeration_second_weight(numeration));
    return weights;
}

static void weights_raise(struct weights *weights)
{
    work_charge(weights->work, STEPS_PER_DIGIT + 4 * mpz_size(weights->next));
    if (!weights->numeration.is_second_order)
        mpz_set_ui(weights->current, 0);
    mpz_addmul_ui(weights->current, weights->next, weights->numeration.multiplier);
    mpz_swap(weights->current, weights->next);
}

static void weights_lower(struct weights *weights)
{
    work_charge(weights->work, STEPS_PER_DIGIT + 4 * mpz_size(weights->next));
    if (weights->numeration.is_second_order)
        mpz_submul_ui(weights->next, weights->current, weights->numeration.multiplier);
    else
        mpz_divexact_ui(weights->next, weights->current, weights->numeration.multiplier);
    mpz_swap(weights->current, weights->next);
}

struct word numeration_write(struct arena *arena, struct numeration numeration, struct value n)
{
    struct work *work = arena->work;
    const struct number_mark mark = number_mark(work);
    struct number_view view;
    mpz_srcptr integer = value_integer(n, &view);
    const size_t bits = mpz_sizeinbase(integer, 2) + 64;
    struct weights weights = weights_new(work, numeration, bits);
    mpz_ptr rest = number_variable(work, bits);
    mpz_ptr digit = number_variable(work, 64);
    mpz_abs(rest, integer);

    size_t length = 0;
    for (; mpz_cmp(weights.current, rest) <= 0; length++)
        weights_raise(&weights);
    uint32_t *digits = arena_allocate(arena, length, sizeof *digits);
    for (size_t i = 0; i < length; i++) {
        weights_lower(&weights);
        mpz_tdiv_qr(digit, rest, rest, weights.current);
        digits[i] = (uint32_t)mpz_get_ui(digit);
    }
    number_release(work, mark, NULL, 0);
    return (struct word){digits, length};
}

struct value numeration_read(struct arena *arena, struct numeration numeration, struct word digits)
{
    struct work *work = arena->work;
    const struct number_mark mark = number_mark(work);
    const size_t digit_bits = 32 - (size_t)__builtin_clz(numeration_radix(numeration));
    const size_t bits = (digits.length + 2) * digit_bits;
    struct weights weights = weights_new(work, numeration, bits);
    mpz_ptr sum = number_variable(work, bits);
    for (size_t i = digits.length; i-- > 0; weights_raise(&weights))
        mpz_addmul_ui(sum, weights.current, digits.letters[i]);
    const struct value n = value_of_integer(arena, sum);
    number_release(work, mark, NULL, 0);
    return n;
}

void word_tree_add(struct work *work, struct word_tree *tree, uint32_t parent, uint32_t letter)
{
    cell_list_add(work, &tree->parents, parent);
    cell_list_add(work, &tree->letters, letter);
}

struct word word_tree_word(struct arena *arena, const struct word_tree *tree, uint32_t index)
{
    size_t length = 0;
    for (uint32_t i = index; i > 0; i = tree->parents.items[i])
        length++;
    uint32_t *letters = arena_allocate(arena, length, sizeof *letters);
    for (size_t place = length; place-- > 0; index = tree->parents.items[index])
        letters[place] = tree->letters.items[index];
    return (struct word){letters, length};
}
