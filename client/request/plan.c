/* How a record becomes a request. */
#include "client/request/plan.h"

#include "client/util/words.h"
#include "games/registry.h"

static bool request_uses(const struct plan *plan, size_t field)
{
    for (size_t i = 0; i < plan->request.count; i++)
        if (plan->request.pieces[i].slot == SLOT_FIELD && plan->request.pieces[i].field == field)
            return true;
    return false;
}

/* A length is there only to be read, so it is left out. */
static void append_named_fields(struct plan *plan)
{
    for (size_t field = 0; field < plan->format.count; field++)
        if (!plan->format.fields[field].is_length && !request_uses(plan, field)) {
            pattern_add(&plan->request, (struct piece){.text = span_of(" ")});
            pattern_add(&plan->request, (struct piece){.slot = SLOT_FIELD, .field = field});
        }
}

/* 0 if the number may vary, or is not known. */
static size_t heaps_wanted(const struct query *query)
{
    if (query->verb->operand == OPERAND_NUMBER)
        return 1;
    const struct game *game = game_find(query_game(query));
    if (!game || query->verb == &check_verb)
        return 0;
    if (game->shape == SHAPE_PAIR)
        return 2;
    return game->shape == SHAPE_LIMITED ? 1 : 0;
}

static struct layout find_layout(const struct plan *plan, const struct query *query)
{
    enum operand operand = query->verb->operand;
    struct span game = query_game(query);
    struct layout layout = {
        .has_game = (operand == OPERAND_POSITION || operand == OPERAND_GAME) &&
                    (game.length == 0 || words_start_with(game, '{')),
        .least = phrases_field_count(&plan->phrases),
    };
    if (plan->appends) {
        layout.heaps = heaps_wanted(query);
        layout.used = layout.numbers = UINT64_MAX;
        return layout;
    }
    layout.picks = true;
    if (layout.least < plan->request.field_count)
        layout.least = plan->request.field_count;
    for (size_t i = 0; i < plan->request.count; i++) {
        const struct piece *piece = &plan->request.pieces[i];
        if (piece->slot != SLOT_FIELD)
            continue;
        layout.used |= layout_bit(piece->field);
        if (!piece->in_parameter)
            layout.numbers |= layout_bit(piece->field);
    }
    return layout;
}

bool plan_make(struct plan *plan, const struct options *options)
{
    *plan = (struct plan){0};
    const char *format = options->sized ? "n heaps*n" : options->record;
    if ((format && !format_read(&plan->format, format)) ||
        !phrases_read(&plan->phrases, options, &plan->format))
        return false;
    if (options->words.length == 0)
        return true;

    struct query query = query_read(text_span(&options->words));
    if (!phrases_adapt(&plan->phrases, &query, &plan->words))
        return false;
    if (!query_reads_records(&query))
        return true;
    if (!pattern_read_request(&plan->request, text_span(&plan->words), &plan->format))
        return false;
    bool picks = plan->request.slots & 1U << SLOT_FIELD;
    if (options->sized || (format && !picks))
        append_named_fields(plan);
    plan->appends = !picks && !format;
    plan->layout = find_layout(plan, &query);
    return true;
}

void plan_free(struct plan *plan)
{
    format_free(&plan->format);
    phrases_free(&plan->phrases);
    text_free(&plan->words);
    pattern_free(&plan->request);
}

void plan_append_request(const struct plan *plan, const struct record *record, size_t case_number,
                         struct text *out)
{
    for (size_t i = 0; i < plan->request.count; i++)
        piece_append(&plan->request.pieces[i], record->fields, case_number, out);
    if (plan->appends) {
        text_append_char(out, ' ');
        text_append(out, record->fields);
    }
}
