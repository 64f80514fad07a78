#pragma once

#include "store/owner.h"
#include "web/request.h"

static inline Viewer
viewer_of(const Request *request)
{
    return (Viewer){ request->user.name, request->role == USER_ADMIN };
}
