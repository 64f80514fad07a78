/* The two ways to serve. Each returns the program's exit status, and logs why it failed. */
#pragma once

#include "base/settings.h"

/* Supervises FastCGI workers until TERM or INT. Takes `settings`, and reads their file again on HUP. */
int server_run(Settings *settings);

/* Whether a web server has started this process for one CGI request. */
gboolean cgi_requested(void);

/* Answers that request, with the settings that ROWSAY_CONFIG names. */
int cgi_run(void);
