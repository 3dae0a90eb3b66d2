/* `law`: settles a claim about a game, or finds the game's law. */
#include <inttypes.h>

#include "formula/formula.h"
#include "model/fields.h"
#include "number/reply.h"
#include "protocol/request.h"
#include "solver/claims.h"
#include "tables/table.h"

static const struct verb_option claim_options[CLAIM_KINDS] = {
    [CLAIM_LOSES] = {"loses", "(EXPR)", "the claim that a start loses exactly where EXPR holds"},
    [CLAIM_VALUE] = {"value", "(EXPR)", "the claim that EXPR is the Grundy value"},
};
static const struct verb_option option_table = {"table", "no|yes",
                                                "list the states of each automaton"};

/* All that is known of a game, indexed by the kind of claim. Any pointer may be NULL. */
struct law_report {
    const struct law *laws[CLAIM_KINDS];
    enum theorem_kind theorem;
    const char *formulas[CLAIM_KINDS];
    const char *obstacle; /* why the outcomes have no law */
};

static bool is_proved(const struct law_report *findings)
{
    return findings->laws[CLAIM_LOSES] || findings->laws[CLAIM_VALUE] ||
           findings->theorem != THEOREM_NONE;
}

/* A state as one word: its fields, joined by `/`. */
static void write_state(struct work *work, struct part state)
{
    if (!shape_heaps_are_one_list(state.rules->shape)) {
        heap_write(work, state.rules, state.heaps, state.count * state.width, DETAIL_WHOLE);
        return;
    }
    for (size_t i = 0; i < state.count; i++) {
        reply_string(work, i > 0 ? "," : "[");
        reply_number(work, state.heaps[i]);
    }
    reply_string(work, "]");
}

static void write_refutation(struct work *work, const struct verdict *verdict)
{
    reply_step(work, "refuted at=");
    write_state(work, verdict->state);
    if (verdict->refuted == CLAIM_LOSES) {
        reply_string(work, number_is(verdict->truth, 0) ? " outcome=P" : " outcome=N");
    } else {
        reply_string(work, " value=");
        reply_number(work, verdict->truth);
    }
}

static void write_verdict(const struct inquiry *inquiry, const struct verdict *verdict)
{
    struct work *work = inquiry->work;
    const struct shape *shape = inquiry->rules->shape;
    const bool has_numbers = shape_has_field(shape, FIELD_NUMBER, FIELD_MULTISET);
    if (verdict->kind == CLAIM_REFUTED) {
        write_refutation(work, verdict);
        return;
    }
    reply_step(work, verdict->kind == CLAIM_PROVED ? "proved" : "unproved");
    if (has_numbers) {
        reply_string(work, " from=");
        reply_number(work, inquiry->range.from);
    }
    if (verdict->kind == CLAIM_PROVED)
        return;
    if (has_numbers) {
        reply_string(work, " upto=");
        reply_number(work, verdict->upto);
    }
    if (shape_has_field(shape, FIELD_LIST, FIELD_STRING))
        reply_format(work, " length=%zu", verdict->length);
    if (shape_has_field(shape, FIELD_STRING, FIELD_STRING))
        reply_format(work, " letters=\"%.*s\"", (int)inquiry->range.letters.length,
                     inquiry->range.letters.start);
    reply_format(work, " checked=%" PRIu64, verdict->checked);
}

static const char *output_name(struct work *work, const struct law *law, uint64_t output)
{
    if (law_has_value_track(law))
        return output ? "yes" : "no";
    if (output == 0)
        return "none"; /* the digits so far are no numeral */
    if (law->kind == LAW_OUTCOMES)
        return output == OUTPUT_P ? "P" : "N";
    return work_format(work, "%d", __builtin_ctzll(output));
}

static void write_states(struct work *work, const struct law *law, const char *names)
{
    const struct automaton *automaton = &law->automaton;
    reply_format(work, " tracks=%s", names);
    if (law_has_value_track(law))
        reply_string(work, law->kind == LAW_VALUE_TRACK ? ",value" : ",weight");
    for (uint32_t state = 0; state < automaton->states; state++) {
        reply_step(work, "state=%" PRIu32 " output=%s", state,
                   output_name(work, law, automaton->outputs[state]));
        for (uint32_t letter = 0; letter < automaton->letters; letter++) {
            reply_string(work, letter ? "," : " next=");
            reply_number(work, number_of(automaton_step(automaton, state, letter)));
        }
    }
}

static void write_automaton(const struct inquiry *inquiry, const struct law *law, bool has_table)
{
    struct work *work = inquiry->work;
    reply_step(work, "%s base=%s states=%" PRIu32,
               law->kind == LAW_OUTCOMES ? "outcomes" : "values",
               numeration_name(work, law->numeration), law->automaton.states);
    if (has_table)
        write_states(work, law, inquiry->rules->shape->names);
}

/* Where moves split a state, the outcomes may be known only through the law of the values. */
static void write_laws(const struct inquiry *inquiry, const struct law_report *findings,
                       bool has_table)
{
    static const char *const theorems[] = {[THEOREM_SUBTRACT] = "subtract",
                                           [THEOREM_OCTAL] = "octal",
                                           [THEOREM_MAXIMUM_NIM] = "maximum-nim"};
    const struct law *outcomes = findings->laws[CLAIM_LOSES];
    const struct law *values = findings->laws[CLAIM_VALUE];
    if (outcomes && (outcomes->kind == LAW_OUTCOMES || !values))
        write_automaton(inquiry, outcomes, has_table);
    if (values)
        write_automaton(inquiry, values, has_table);
    if (findings->theorem != THEOREM_NONE)
        reply_step(inquiry->work, "values theorem=%s", theorems[findings->theorem]);
}

static struct law_report find_laws(struct inquiry *inquiry)
{
    const struct hunt_result outcomes = inquiry_law(inquiry, CLAIM_LOSES);
    struct law_report findings = {.laws[CLAIM_LOSES] = outcomes.law, .obstacle = outcomes.obstacle};
    findings.laws[CLAIM_VALUE] = inquiry_law(inquiry, CLAIM_VALUE).law;
    findings.theorem = inquiry_theorem(inquiry);
    for (enum claim_kind kind = CLAIM_LOSES; kind <= CLAIM_VALUE; kind++) {
        const struct law *law = findings.laws[findings.laws[kind] ? kind : CLAIM_VALUE];
        const bool is_wanted = kind == CLAIM_LOSES || inquiry->rules->play == PLAY_NORMAL;
        if (is_wanted && (law || inquiry_period(inquiry) || !is_proved(&findings)))
            findings.formulas[kind] = claim_find(inquiry, kind, law);
    }
    if (!findings.formulas[CLAIM_LOSES] && findings.formulas[CLAIM_VALUE])
        findings.formulas[CLAIM_LOSES] =
            formula_loses_of(inquiry->work, findings.formulas[CLAIM_VALUE]);
    return findings;
}

/* Tests the formulas that no law proves, and drops any that fails. */
static struct verdict test_formulas(const struct inquiry *inquiry, struct law_report *findings)
{
    struct work *work = inquiry->work;
    const char **formulas = findings->formulas;
    while (formulas[CLAIM_LOSES] || formulas[CLAIM_VALUE]) {
        const struct formula *claims[CLAIM_KINDS] = {NULL};
        for (size_t kind = 0; kind < CLAIM_KINDS; kind++)
            if (formulas[kind])
                claims[kind] =
                    state_formula_read(work, inquiry->rules->shape, span_of(formulas[kind]));
        const struct verdict verdict = claims_test(inquiry, claims);
        if (verdict.kind != CLAIM_REFUTED)
            return verdict;
        formulas[verdict.refuted] = NULL;
    }
    work_fail(work, ERROR_LIMIT,
              "found no law (%s) and no short formula: 'losing' lists the small starts that "
              "lose, and 'law loses(EXPR)' tests a formula of your own",
              findings->obstacle);
}

static void report_findings(struct inquiry *inquiry, bool has_table)
{
    struct law_report findings = find_laws(inquiry);
    const struct verdict verdict = is_proved(&findings) ? (struct verdict){.kind = CLAIM_PROVED}
                                                        : test_formulas(inquiry, &findings);
    write_verdict(inquiry, &verdict);
    for (size_t kind = 0; kind < CLAIM_KINDS; kind++)
        if (findings.formulas[kind])
            reply_step(inquiry->work, "%s", findings.formulas[kind]);
    write_laws(inquiry, &findings, has_table);
}

static void report_claim(struct inquiry *inquiry, enum claim_kind kind, struct span word,
                         bool has_table)
{
    const struct formula *claim = state_formula_read(inquiry->work, inquiry->rules->shape, word);
    const struct verdict verdict = claim_settle(inquiry, kind, claim);
    write_verdict(inquiry, &verdict);
    const struct law *law = has_table ? inquiry_law(inquiry, kind).law : NULL;
    if (law)
        write_automaton(inquiry, law, true);
}

static void answer_law(struct work *work, struct request *request)
{
    /* The reply says how far a test got, so that must not depend on what is cached. */
    work->tables->is_apart = true;
    const struct span loses = option_value(request, &claim_options[CLAIM_LOSES]);
    const struct span value = option_value(request, &claim_options[CLAIM_VALUE]);
    const bool has_table = option_is_yes(work, request, &option_table);
    if (loses.length > 0 && value.length > 0)
        work_fail(work, ERROR_SYNTAX, "give one claim at a time: loses(...) or value(...)");
    const struct rules *game = request_game(work, request);
    const struct start_range range = request_starts(work, request, game, 1);
    if (range.bounded && number_less(work, range.upto, range.from))
        work_fail(work, ERROR_INVALID, "upto= is less than from=, so there is no start to test");
    struct inquiry inquiry = inquiry_new(work, game, range);
    inquiry.lengthens = !shape_has_field(inquiry.rules->shape, FIELD_NUMBER, FIELD_MULTISET) &&
                        !option_is_given(request, &option_length);
    if (loses.length > 0)
        report_claim(&inquiry, CLAIM_LOSES, loses, has_table);
    else if (value.length > 0)
        report_claim(&inquiry, CLAIM_VALUE, value, has_table);
    else
        report_findings(&inquiry, has_table);
}

const struct verb law_verb = {
    .name = "law",
    .summary = "find who wins at every size, or prove or refute a claim about that",
    .example = "law loses(n%4 == 0) bachet:3",
    .options = {&claim_options[CLAIM_LOSES], &claim_options[CLAIM_VALUE], &option_table,
                RANGE_OPTIONS},
    .operand = OPERAND_GAME,
    .reply = {{"verdict", MEMBER_LAW}},
    .answer = answer_law,
};
