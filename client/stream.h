/* Answers a file of records or of request lines. */
#pragma once

#include "client/link/link.h"
#include "client/util/status.h"

/* Reads records if the arguments hold a request, and request lines if not. */
enum status stream_run(struct link *link, const struct options *options);
