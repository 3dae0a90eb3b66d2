/* The two ways to run without a terminal: one request, or a file of them. */
#pragma once

#include "client/link/link.h"

/* Answers the request in the arguments. */
enum status single_run(struct link *link, const struct options *options);

/* Prints an answer or a refusal that the client has of its own, as it would the daemon's. */
enum status single_print(const struct options *options, struct reply reply);

/* Reads records if the arguments hold a request, and request lines if not. */
enum status stream_run(struct link *link, const struct options *options);
