/* The main loop's side of the kit methods. */
#pragma once

#include "daemon/rpc/server.h"

/* Runs the method's work on the kit thread. Any `pictures` are first checked by a worker. */
void handle_kit(Request *request);

/* Has a worker read a kit from the user's files, and then runs the method's work. */
void handle_kit_import(Request *request);

/* Runs the method's work, and hands its result to a worker. */
void handle_kit_job(Request *request);

void handle_kit_subscribe(Request *request);
void handle_kit_unsubscribe(Request *request);
