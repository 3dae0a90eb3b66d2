/* The names of numerations, and trees of words. */
#include "automata/numeration.h"

const char *numeration_name(struct work *work, struct numeration numeration)
{
    if (!numeration.is_second_order)
        return work_format(work, "%u", numeration.multiplier);
    return numeration.multiplier == 1 ? "fibonacci" : "pell";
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
