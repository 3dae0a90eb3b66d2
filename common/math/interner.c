/* A hash set with open addressing, whose keys lie end to end in one array. */
#include "math/interner.h"

#include <stdlib.h>

enum {
    FIRST_SLOTS = 64,
    STEPS_PER_LOOKUP = 40,
    LONGEST_INSERTION_SORT = 32,
};

static uint32_t hash_of(struct cell_span key)
{
    uint64_t hash = key.count;
    for (size_t i = 0; i < key.count; i++)
        hash = (hash ^ hash >> 29 ^ key.items[i]) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(hash >> 32);
}

static void double_slots(struct work *work, struct interner *interner)
{
    const size_t count = interner->slot_count ? 2 * interner->slot_count : FIRST_SLOTS;
    if (count > UINT32_MAX)
        work_fail_memory(work, SIZE_MAX);
    struct interner_slot *slots = work_resize(work, NULL, count, sizeof *slots);
    memset(slots, 0, count * sizeof *slots);
    for (size_t i = 0; i < interner->slot_count; i++) {
        const struct interner_slot old = interner->slots[i];
        size_t place = old.hash & (count - 1);
        while (old.next_id && slots[place].next_id)
            place = (place + 1) & (count - 1);
        if (old.next_id)
            slots[place] = old;
    }
    work_resize(work, interner->slots, 0, 1);
    interner->slots = slots;
    interner->slot_count = count;
}

static void append(struct work *work, struct interner *interner, struct cell_span key)
{
    const size_t start = interner->count ? interner->ends[interner->count - 1] : 0;
    interner->cells = work_grow(work, interner->cells, &interner->cell_capacity,
                                start + key.count + 1, sizeof *interner->cells);
    interner->ends = work_grow(work, interner->ends, &interner->end_capacity, interner->count + 1,
                               sizeof *interner->ends);
    for (size_t i = 0; i < key.count; i++)
        interner->cells[start + i] = key.items[i];
    interner->ends[interner->count++] = start + key.count;
}

static bool cells_equal(struct cell_span a, struct cell_span b)
{
    size_t same = 0;
    while (same < a.count && same < b.count && a.items[same] == b.items[same])
        same++;
    return same == a.count && same == b.count;
}

uint32_t interner_add(struct work *work, struct interner *interner, struct cell_span key)
{
    work_charge(work, STEPS_PER_LOOKUP + key.count);
    if (2 * interner->count >= interner->slot_count)
        double_slots(work, interner);
    const uint32_t hash = hash_of(key);
    const size_t mask = interner->slot_count - 1;
    for (size_t place = hash & mask;; place = (place + 1) & mask) {
        struct interner_slot *slot = &interner->slots[place];
        if (slot->next_id == 0) {
            append(work, interner, key);
            *slot = (struct interner_slot){hash, (uint32_t)interner->count};
            return slot->next_id - 1;
        }
        if (slot->hash == hash && cells_equal(interner_cells(interner, slot->next_id - 1), key))
            return slot->next_id - 1;
    }
}

/* Only the first few slots stay in use, so this costs little after a long list too. */
void interner_clear(struct interner *interner)
{
    if (interner->count == 0)
        return;
    interner->count = 0;
    interner->slot_count = FIRST_SLOTS;
    memset(interner->slots, 0, FIRST_SLOTS * sizeof *interner->slots);
}

static int compare_cells(const void *a, const void *b)
{
    const uint32_t left = *(const uint32_t *)a;
    const uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* Most keys are short and nearly in order. */
void cell_list_sort(struct cell_list *list)
{
    uint32_t *cells = list->items;
    const size_t count = list->count;
    if (count > LONGEST_INSERTION_SORT) {
        qsort(cells, count, sizeof *cells, compare_cells);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const uint32_t cell = cells[i];
        size_t place = i;
        for (; place > 0 && cells[place - 1] > cell; place--)
            cells[place] = cells[place - 1];
        cells[place] = cell;
    }
}

void cell_list_add_bytes(struct work *work, struct cell_list *list, const void *bytes,
                         size_t length)
{
    const size_t cells = length / sizeof *list->items + 1;
    cell_list_add(work, list, (uint32_t)length);
    list->items =
        work_grow(work, list->items, &list->capacity, list->count + cells, sizeof *list->items);
    list->items[list->count + cells - 1] = 0;
    if (length > 0)
        memcpy(list->items + list->count, bytes, length);
    list->count += cells;
}

void cell_list_add_numbers(struct work *work, struct cell_list *list, const struct number *numbers,
                           size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cell_list_add_word(work, list, numbers[i].word);
        if (numbers[i].word == UINT64_MAX) {
            struct number_view view;
            const mpz_srcptr integer = number_integer(work, numbers[i], &view);
            cell_list_add_bytes(work, list, mpz_limbs_read(integer),
                                mpz_size(integer) * sizeof(mp_limb_t));
        }
    }
}
