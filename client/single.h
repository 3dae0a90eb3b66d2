/* One request, from the arguments. */
#pragma once

#include "client/link/link.h"
#include "client/output/response.h"
#include "client/util/status.h"

enum status single_run(struct link *link, const struct options *options);

/* Prints an answer that the client has of its own, as it would the daemon's. */
enum status single_print(const struct options *options, struct response response);
