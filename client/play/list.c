/* Lists as the protocol writes them. */
#include "client/play/list.h"

#include "client/util/words.h"

bool list_next(struct span *rest, struct span *member)
{
    if (rest->length == 0)
        return false;
    span_cut(*rest, ',', member, rest);
    return true;
}

size_t list_length(struct span list)
{
    size_t length = 0;
    for (struct span member; list_next(&list, &member);)
        length++;
    return length;
}

void list_add(struct text *list, struct span member)
{
    if (list->length > 0)
        text_append_char(list, ',');
    text_append(list, member);
}

bool list_sum(struct span list, size_t *sum)
{
    *sum = 0;
    for (struct span member; list_next(&list, &member);) {
        size_t size;
        if (!words_to_count(member, &size) || __builtin_add_overflow(*sum, size, sum))
            return false;
    }
    return true;
}
