/* Decides which columns show a table's rows. */
#pragma once

#include "planner/frame.h"

/* The Columns that tell its rows apart: its primary key, or what other tables refer to it by. Perhaps none.
 */
const GPtrArray *table_identity(const Table *table);

/* FALSE if there are no Columns, or there is no room. */
gboolean operands_add_columns(Operands *operands, const GPtrArray *columns);

/* Shows rows by their label. Without one, a list shows them whole, and a group by their key. */
gboolean frame_label_rows(Frame *frame, gboolean grouped);
