/* The verifier alone, on monoids that are written out by hand, and on every wrong variant of them.
 */
#include "support.h"

#include "quotient/verifier.h"

enum {
    ORDER = 6,
    HEAPS = 4,
    MOST_COPIES = 5,
    SUMS = MOST_COPIES * MOST_COPIES * MOST_COPIES,
};

/* Misere nim with heaps up to 3: a^2 = 1 and b^3 = b. The element a^i b^j is i + 2 j. */
static void fill_products(element_t products[ORDER * ORDER])
{
    for (size_t x = 0; x < ORDER; x++) {
        for (size_t y = 0; y < ORDER; y++) {
            const size_t power = x / 2 + y / 2;
            products[x * ORDER + y] =
                (element_t)((x + y) % 2 + 2 * (power > 2 ? power - 2 : power));
        }
    }
}

/* Bouton's rule, for so many heaps of 1, 2 and 3. */
static bool nim_loses(size_t ones, size_t twos, size_t threes)
{
    if (twos + threes == 0)
        return ones % 2 == 1;
    return (ones + threes) % 2 == 0 && (twos + threes) % 2 == 0;
}

static bool agrees_with_bouton(const struct monoid *monoid, const element_t elements[HEAPS])
{
    for (size_t sum = 0; sum < SUMS; sum++) {
        const size_t copies[] = {0, sum % MOST_COPIES, sum / MOST_COPIES % MOST_COPIES,
                                 sum / MOST_COPIES / MOST_COPIES};
        element_t product = 0;
        for (size_t heap = 1; heap < HEAPS; heap++)
            for (size_t i = 0; i < copies[heap]; i++)
                product = monoid_times(monoid, product, elements[heap]);
        if (monoid->loses[product] != nim_loses(copies[1], copies[2], copies[3]))
            return false;
    }
    return true;
}

static bool add_nim_heap(struct verifier *verifier, size_t heap, const element_t *elements)
{
    static const uint32_t options[] = {0, NO_HEAP, 1, NO_HEAP, 2, NO_HEAP};
    verifier_take(verifier, (struct cell_span){options, 2 * heap}, elements);
    return verifier_add(verifier, elements[heap]);
}

static bool passes(struct verifier *verifier, const struct monoid *monoid,
                   const element_t elements[HEAPS])
{
    verifier_start(verifier, monoid);
    for (size_t heap = 0; heap < HEAPS && add_nim_heap(verifier, heap, elements); heap++)
        continue;
    return verifier->passed == HEAPS && monoid_is_sound(verifier->work, monoid);
}

WORK_TEST(it_passes_a_candidate_exactly_when_that_is_right)
{
    element_t products[ORDER * ORDER];
    bool loses[ORDER];
    const struct monoid monoid = {ORDER, products, loses};
    struct verifier verifier = {.work = work};
    size_t right = 0;
    fill_products(products);
    for (unsigned losers = 0; losers < 1U << ORDER; losers++) {
        for (size_t x = 0; x < ORDER; x++)
            loses[x] = losers >> x & 1;
        for (size_t choice = 0; choice < (size_t)ORDER * ORDER * ORDER; choice++) {
            const element_t elements[] = {0, (element_t)(choice % ORDER),
                                          (element_t)(choice / ORDER % ORDER),
                                          (element_t)(choice / ORDER / ORDER)};
            const bool is_right = agrees_with_bouton(&monoid, elements);
            assert_int_equal(passes(&verifier, &monoid, elements), is_right);
            right += is_right;
        }
    }
    assert_int_equal(right, 2); /* b and ab may change places */
}

WORK_TEST(it_names_the_least_stuck_sum_and_can_take_a_heap_back)
{
    element_t products[ORDER * ORDER];
    const struct monoid monoid = {ORDER, products, (bool[ORDER]){[1] = true}};
    const element_t elements[] = {0, 1, 2};
    struct verifier verifier = {.work = work};
    fill_products(products);
    verifier_start(&verifier, &monoid);
    assert_true(add_nim_heap(&verifier, 0, elements) && add_nim_heap(&verifier, 1, elements));
    const size_t known = verifier.count;

    /* Without b^2 among the losers, 2 + 2 is a win with no winning move. */
    for (size_t attempt = 0; attempt < 2; attempt++) {
        assert_false(add_nim_heap(&verifier, 2, elements));
        const struct stuck_sum last = verifier.sums[verifier.count - 1];
        const struct stuck_sum before = verifier.sums[last.earlier];
        assert_int_equal(last.heap, 2);
        assert_int_equal(before.heap, 2);
        assert_int_equal(verifier.sums[before.earlier].heap, NO_HEAP);
        verifier_undo(&verifier, known);
        assert_int_equal(verifier.passed, 2);
    }
}

WORK_TEST(a_heap_with_no_move_must_have_the_identity)
{
    element_t products[ORDER * ORDER];
    const struct monoid monoid = {ORDER, products, (bool[ORDER]){[1] = true, [4] = true}};
    struct verifier verifier = {.work = work};
    fill_products(products);
    for (element_t element = 0; element < (element_t)ORDER; element++) {
        verifier_start(&verifier, &monoid);
        add_nim_heap(&verifier, 0, &element);
        assert_int_equal(verifier.passed, element == 0);
    }
}

static bool obeys_the_laws(const struct monoid *monoid)
{
    for (size_t i = 0; i < (size_t)ORDER * ORDER * ORDER; i++) {
        const size_t x = i % ORDER;
        const size_t y = i / ORDER % ORDER;
        const size_t z = i / ORDER / ORDER;
        if (monoid_times(monoid, 0, x) != x ||
            monoid_times(monoid, x, y) != monoid_times(monoid, y, x) ||
            monoid_times(monoid, monoid_times(monoid, x, y), z) !=
                monoid_times(monoid, x, monoid_times(monoid, y, z)))
            return false;
    }
    return true;
}

WORK_TEST(a_table_that_is_no_monoid_is_refused)
{
    element_t products[ORDER * ORDER];
    const struct monoid monoid = {ORDER, products, (bool[ORDER]){false}};
    for (size_t cell = 0; cell < (size_t)ORDER * ORDER; cell++) {
        for (element_t value = 0; value < (element_t)ORDER; value++) {
            fill_products(products);
            products[cell] = value;
            assert_int_equal(monoid_is_sound(work, &monoid), obeys_the_laws(&monoid));
            products[cell % ORDER * ORDER + cell / ORDER] = value;
            assert_int_equal(monoid_is_sound(work, &monoid), obeys_the_laws(&monoid));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_passes_a_candidate_exactly_when_that_is_right),
        cmocka_unit_test(it_names_the_least_stuck_sum_and_can_take_a_heap_back),
        cmocka_unit_test(a_heap_with_no_move_must_have_the_identity),
        cmocka_unit_test(a_table_that_is_no_monoid_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
