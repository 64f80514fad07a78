/* An assistant that calls Rowsay over MCP is a model too. It sees what the source's `mcp_share` allows. */
#pragma once

#include "base/json.h"
#include "catalog/share/share.h"

/*
 * The level for Rowsay's own models. While they work for an assistant they see no more than it may, as their
 * words reach it.
 */
Share share_for_models(const SourceSettings *source, gboolean for_assistant);

/*
 * A new object with those members of an answer that an assistant needs and may see, some of them redacted.
 * With a NULL `source`, the answer must draw on none.
 */
json_object *share_answer(const SourceSettings *source, const Dialect *dialect, json_object *answer);
