/* What systemd hands a service, and wants to hear from it. Without systemd these do nothing. */
#pragma once

#include <glib.h>

/* Returns the socket that the daemon was started for, or -1. */
int service_socket(void);

/* Sends a state such as "READY=1". */
void service_notify(const char *state);
