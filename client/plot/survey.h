/* Asks the oracle for the points of a chart. A game's shape decides what the chart shows. */
#pragma once

#include "client/plot/chart.h"
#include "client/plot/subject.h"

enum {
    SURVEY_PAGE = 16384 /* items in a reply, which then fits the least limits.reply_mib */
};

struct survey {
    struct oracle *oracle;
    const struct subject *subject;
    struct span game;
    const struct canvas *canvas;
    struct chart *chart;
};

/* Fills in a zeroed chart, or complains. Call chart_free() either way. */
bool survey(struct oracle *oracle, const struct subject *subject, const struct canvas *canvas,
            struct chart *chart);

/* The three kinds of survey, each in its own file, and what they share. */

bool survey_pairs(const struct survey *survey);
bool survey_limits(const struct survey *survey);
bool survey_values(const struct survey *survey);

void survey_entitle(const struct survey *survey, const char *topic);

/* The range that the user asked for. Without upto=, it goes `usual` past its start. */
struct axis survey_range(const struct survey *survey, const char *label, uint64_t usual);

/* Takes the next number off an item of a reply. */
uint64_t survey_next_number(struct span *item);
