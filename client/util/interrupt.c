/* Ctrl-C between two requests. */
#include "client/util/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_bool pending;

static void note_interrupt(int signal)
{
    (void)signal;
    pending = true;
}

void interrupt_catch(void)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART},
              NULL);
}

bool interrupt_take(void)
{
    return atomic_exchange(&pending, false);
}
