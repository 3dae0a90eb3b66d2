/* The two ways to run without a terminal: one request, or a file of them. */
#pragma once

#include "client/link/link.h"
#include "client/request/request_template.h"
#include "syntax/reply_line.h"

/*
 * These two fit a request to its games: a bare word gets the quotes of a string, and numbers that
 * read in two ways are refused. The second also reads the words into the template, whose format and
 * `shown` are set. Unless they return STATUS_OK, the user has been told why.
 */
enum status arguments_fit_request(struct link *link, struct options *options);
enum status arguments_fit_template(struct link *link, const struct options *options,
                                   struct text *words, struct request_template *template);

/* Answers the request in the arguments. */
enum status single_run(struct link *link, const struct options *options);

/* Prints an answer that the client has of its own, as it would the daemon's. */
enum status single_print(const struct options *options, struct reply reply);

/* Whether the request lists a range, and so may be too long for one reply. */
bool range_is_asked(struct span request);

/* Prints a range as it comes. `rest` gets a reply line with its last rows, or with its refusal. */
enum link_status range_ask(struct link *link, struct span request, struct text *rest);

/* Reads records if the arguments hold a request, and request lines if not. */
enum status stream_run(struct link *link, const struct options *options);
