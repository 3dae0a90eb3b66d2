/* Pictures of losing positions and Grundy values. */
#pragma once

#include "client/link/link.h"
#include "client/util/console.h"

/* `words` are those after `plot`. */
enum status plot_run(struct link *link, const struct options *options, struct span words);
