/* Counts through tuples as an odometer does: see odometer.h. */
#include "solver/odometer.h"

enum {
    STEPS_PER_DIGIT = 2,
};

static size_t longest(const struct odometer *odometer, const struct wheel *wheel)
{
    return wheel->kind == FIELD_NUMBER ? 1 : odometer->range.length;
}

static uint64_t last_digit(const struct odometer *odometer, const struct wheel *wheel)
{
    return wheel->kind == FIELD_STRING ? odometer->range.letters.length - 1 : odometer->largest;
}

struct odometer odometer_new(struct work *work, const struct start_range *range,
                             const enum field_kind *kinds, size_t width, size_t count)
{
    struct odometer odometer = {work, *range, work_allocate(work, count, sizeof(struct wheel)),
                                .count = count};
    if (range->bounded && number_less(work, range->from, range->upto))
        odometer.largest =
            word_min(number_subtract(work, range->upto, range->from).word, INT64_MAX);
    for (struct wheel *wheel = odometer.wheels; wheel < odometer.wheels + count; wheel++) {
        wheel->kind = kinds[(size_t)(wheel - odometer.wheels) % width];
        wheel->digits = work_allocate(work, longest(&odometer, wheel), sizeof *wheel->digits);
    }
    odometer_rewind(&odometer);
    return odometer;
}

static void rewind_wheel(struct wheel *wheel)
{
    wheel->length = 1;
    wheel->digits[0] = 0;
}

void odometer_rewind(struct odometer *odometer)
{
    for (size_t i = 0; i < odometer->count; i++)
        rewind_wheel(&odometer->wheels[i]);
}

/*
 * Moves on to the next tuple of the shell. If the largest digit is missing, that tuple has it in
 * the last place.
 */
static void enter_shell(struct odometer *odometer)
{
    uint64_t *last = NULL;
    for (struct wheel *wheel = odometer->wheels; wheel < odometer->wheels + odometer->count;
         wheel++)
        for (size_t i = 0; wheel->kind != FIELD_STRING && i < wheel->length; i++)
            if (*(last = &wheel->digits[i]) == odometer->largest)
                return;
    if (last)
        *last = odometer->largest;
}

void odometer_open_shell(struct odometer *odometer, uint64_t largest)
{
    odometer->largest = largest;
    odometer->is_shell = true;
    odometer_rewind(odometer);
    enter_shell(odometer);
}

/* False if the wheel has come round to its start. The digits of a multiset never fall. */
static bool turn(const struct odometer *odometer, struct wheel *wheel)
{
    work_charge(odometer->work, STEPS_PER_DIGIT * wheel->length);
    size_t kept = wheel->length;
    while (kept > 0 && wheel->digits[kept - 1] == last_digit(odometer, wheel))
        kept--;
    if (kept == 0 && wheel->length == longest(odometer, wheel)) {
        rewind_wheel(wheel);
        return false;
    }
    const uint64_t raised = kept ? ++wheel->digits[kept - 1] : 0;
    wheel->length += kept == 0;
    for (size_t i = kept; i < wheel->length; i++)
        wheel->digits[i] = wheel->kind == FIELD_MULTISET ? raised : 0;
    return true;
}

bool odometer_advance(struct odometer *odometer)
{
    size_t left = odometer->count;
    while (left > 0 && !turn(odometer, &odometer->wheels[left - 1]))
        left--;
    if (odometer->is_shell)
        enter_shell(odometer);
    return left > 0;
}

void odometer_spin(struct odometer *odometer, uint64_t (*random_below)(void *, uint64_t),
                   void *state)
{
    for (struct wheel *wheel = odometer->wheels; wheel < odometer->wheels + odometer->count;
         wheel++) {
        wheel->length = 1 + random_below(state, longest(odometer, wheel));
        work_charge(odometer->work, 10 * STEPS_PER_DIGIT * wheel->length);
        for (size_t i = 0; i < wheel->length; i++)
            wheel->digits[i] = random_below(state, last_digit(odometer, wheel) + 1);
    }
}

/* There are r^k lists of k digits below r, and (r + k - 1 choose k) multisets. */
static struct number wheel_size(const struct odometer *odometer, const struct wheel *wheel)
{
    struct work *work = odometer->work;
    const bool is_multiset = wheel->kind == FIELD_MULTISET;
    struct number all = number_of(0);
    struct number of_length = number_of(1);
    for (size_t length = 1; length <= longest(odometer, wheel) && number_is_word(all); length++) {
        const uint64_t choices = last_digit(odometer, wheel) + (is_multiset ? length : 1);
        of_length = number_divide(work, number_multiply(work, of_length, number_of(choices)),
                                  number_of(is_multiset ? length : 1));
        all = number_add(work, all, of_length);
    }
    return all;
}

uint64_t odometer_size(const struct odometer *odometer)
{
    struct number size = number_of(1);
    for (size_t i = 0; i < odometer->count && number_is_word(size); i++)
        size = number_multiply(odometer->work, size, wheel_size(odometer, &odometer->wheels[i]));
    return size.word;
}

struct value odometer_value(const struct odometer *odometer, struct arena *arena, size_t wheel)
{
    const struct wheel *shown = &odometer->wheels[wheel];
    struct value *items = arena_allocate(arena, shown->length, sizeof *items);
    work_charge(odometer->work, 2 * STEPS_PER_DIGIT * shown->length);
    for (size_t i = 0; i < shown->length; i++) {
        const uint64_t digit = shown->digits[i];
        items[i] = shown->kind == FIELD_STRING
                       ? value_of_word(odometer->range.letters.start[digit])
                       : value_of_number(arena, number_add(odometer->work, odometer->range.from,
                                                           number_of(digit)));
    }
    return shown->kind == FIELD_NUMBER ? items[0] : value_of_items(items, shown->length);
}
