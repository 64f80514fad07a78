#include "catalog/orphans.h"

#include "base/array.h"
#include "catalog/access/role.h"

void
catalog_stop_orphans(const Catalog *catalog, Deadline deadline)
{
    FOR_EACH (const Source, source, catalog_sources_unrestricted(catalog)) {
        db_stop_orphans(source->pool, deadline);
        FOR_EACH (const Role, role, source->roles) {
            if (role->pool != source->pool)
                db_stop_orphans(role->pool, deadline);
        }
    }
}
