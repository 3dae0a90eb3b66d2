/* The interactive prompt. */
#pragma once

#include "client/link/link.h"
#include "client/util/status.h"

enum status prompt_run(struct link *link);
