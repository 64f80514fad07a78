/* Renders the templates of pages and prompts. It is the only module that knows ClearSilver. */
#pragma once

#include "base/json.h"

typedef enum { TEMPLATE_TEXT, TEMPLATE_HTML } TemplateKind;

/*
 * Appends templates/`name`, filled in from `data`, to `out`. In TEMPLATE_HTML every `var` is escaped.
 * `include` takes fixed names under templates/. A line that holds only one command leaves no blank line.
 * `url_escape(text)` makes text fit to be a part of a URL.
 *
 * Arrays become children numbered from 0; true is 1; false and null are left unset. Keys must be
 * Rowsay's own names, never users' text. To ClearSilver "0" and "" are false: test a value that
 * may be either with `?name`.
 */
gboolean template_render(const char *name, TemplateKind kind, json_object *data, GString *out,
                         GError **error);
