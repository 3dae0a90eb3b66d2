/* The interactive prompt. */
#pragma once

#include "client/link/link.h"
#include "client/util/console.h"

enum status prompt_run(struct link *link);
