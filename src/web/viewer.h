/* The request's user, as the store wants them for checking who may see a row. */
#pragma once

#include "store/owner.h"
#include "web/request.h"

static inline Viewer
viewer_of(const Request *request)
{
    return (Viewer){ request->user.name, request->privilege == USER_ADMIN };
}
