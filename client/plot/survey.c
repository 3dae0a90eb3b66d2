/* Chooses the kind of survey, and holds what the kinds share. */
#include "client/plot/survey.h"

#include "number/decimal.h"

uint64_t survey_next_number(struct span *item)
{
    const struct span word = span_next_word(item);
    return word.length <= DECIMAL_SAFE_DIGITS ? decimal_value(word) : UINT64_MAX;
}

struct axis survey_range(const struct survey *survey, const char *label, uint64_t usual)
{
    const struct subject *subject = survey->subject;
    return (struct axis){.label = label,
                         .from = subject->from,
                         .upto = subject->bounded ? subject->upto : subject->from + usual};
}

void survey_entitle(const struct survey *survey, const char *topic)
{
    text_format(&survey->chart->title, "%s of %.*s", topic, SPAN(survey->game));
}

bool survey(struct oracle *oracle, const struct subject *subject, const struct canvas *canvas,
            struct chart *chart)
{
    const struct survey survey = {oracle, subject, text_span(&subject->words), canvas, chart};
    if (subject->shape == SHAPE_PAIR)
        return survey_pairs(&survey);
    return subject->shape == SHAPE_LIMITED ? survey_limits(&survey) : survey_values(&survey);
}
