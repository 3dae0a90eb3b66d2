/* The limits' defaults, names and ranges. */
#include "base/limit.h"

#include <assert.h>

#define DEFAULT(name, standard, least, most) .name = (standard),
const struct limits default_limits = {LIMIT_LIST(DEFAULT)};

#define SETTING(name, standard, least, most) {#name, offsetof(struct limits, name), least, most},
const struct limit_setting limit_settings[LIMIT_COUNT] = {LIMIT_LIST(SETTING)};

const struct limit_setting *limit_setting_of(const struct limits *limits, const size_t *member)
{
    size_t index = (size_t)((const char *)member - (const char *)limits) / sizeof *member;
    assert(index < LIMIT_COUNT);
    return &limit_settings[index];
}
