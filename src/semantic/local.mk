librowsay_a_SOURCES += \
	src/semantic/aggregates.c \
	src/semantic/balances.c src/semantic/balances.h \
	src/semantic/baseline.c src/semantic/baseline.h \
	src/semantic/change.c src/semantic/change.h \
	src/semantic/comparisons.c \
	src/semantic/compile.c src/semantic/compile.h \
	src/semantic/compiler.h \
	src/semantic/conditions.c \
	src/semantic/dates.c \
	src/semantic/dimensions.c \
	src/semantic/formula.c src/semantic/formula.h \
	src/semantic/grains.c \
	src/semantic/groups.c \
	src/semantic/headings.c src/semantic/headings.h \
	src/semantic/joins.c \
	src/semantic/json.h \
	src/semantic/json_member.c src/semantic/json_member.h \
	src/semantic/json_read.c \
	src/semantic/json_write.c \
	src/semantic/layers.c \
	src/semantic/limits.c \
	src/semantic/marks.c \
	src/semantic/measure.c src/semantic/measure.h \
	src/semantic/ops.c src/semantic/ops.h \
	src/semantic/order.c \
	src/semantic/paths.c src/semantic/paths.h \
	src/semantic/phrases.c \
	src/semantic/query.c src/semantic/query.h \
	src/semantic/reading.c src/semantic/reading.h \
	src/semantic/scan.c \
	src/semantic/spans.c \
	src/semantic/subqueries.c \
	src/semantic/tables.c src/semantic/tables.h \
	src/semantic/terms.c src/semantic/terms.h \
	src/semantic/types.c \
	src/semantic/values.c \
	src/semantic/windows.c \
	src/semantic/zones.c

check_PROGRAMS += tests/unit/check_semantic
tests_unit_check_semantic_LDADD = $(unit_libs)
tests_unit_check_semantic_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/semantic/json.c \
	tests/unit/semantic/profile.c
