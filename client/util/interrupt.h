/* Ctrl-C between two requests. During one, the link catches it. */
#pragma once

#include <stdbool.h>

/* From now on, Ctrl-C is noted and does not end the program. */
void interrupt_catch(void);

/* Whether it came since the last call. */
bool interrupt_take(void);
