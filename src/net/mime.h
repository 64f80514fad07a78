/* A mail's headers and parts, as libcurl takes them. Private to this folder. The caller frees each result. */
#pragma once

#include <curl/curl.h>

#include "net/mail.h"

/* Any text as a header's value: on one logical line, and encoded as RFC 2047 says unless it is plain. */
char *mime_header_text(const char *text);

struct curl_slist *mime_headers(const Mail *mail, const char *from);

/* The plain text and the HTML as alternatives, followed by the files. */
curl_mime *mime_body(CURL *curl, const Mail *mail);
