/* The daemon's life: start, reload, upkeep and stop. */
#pragma once

#include "daemon/config/config.h"
#include "daemon/net/service.h"

/* Serves until it is told to stop. `inherited` is a listening socket or -1. False if it cannot. */
bool server_run(const struct config_source *source, struct settings *settings, int inherited);

/* Returns after event_base_loopbreak(), or false if libevent fails. */
bool loop_run(struct service *service);
