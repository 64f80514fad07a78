/* How a failure is told beside other results, as of one source among several or one tile of a board. */
#pragma once

#include "base/json.h"

/* {code, detail}, for the caller to free. */
json_object *failure_describe(const GError *failure);
