/* One case of the input. */
#include "client/request/record.h"

struct span record_field(struct span fields, size_t index)
{
    struct span field;
    do
        span_cut(fields, ' ', &field, &fields);
    while (index-- > 0 && (fields.length > 0 || field.length > 0));
    return field;
}
