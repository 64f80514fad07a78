/* Serves FastCGI requests, with libfcgi. */
#pragma once

#include "pipeline/services.h"

/* Call it once in a process, before any thread. */
void fastcgi_init(void);

/* Answers the one request on the accepted connection `fd`, and closes it. */
void fastcgi_serve(Services *services, int fd);
