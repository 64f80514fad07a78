librowsay_a_SOURCES += \
	src/semantic/lift/aggregates.c \
	src/semantic/lift/arithmetic.c \
	src/semantic/lift/bands.c \
	src/semantic/lift/block.h \
	src/semantic/lift/columns.c \
	src/semantic/lift/conditions.c \
	src/semantic/lift/from.c \
	src/semantic/lift/groups.c \
	src/semantic/lift/join_tests.c \
	src/semantic/lift/joins.c \
	src/semantic/lift/labels.c \
	src/semantic/lift/lift.c \
	src/semantic/lift/lift.h \
	src/semantic/lift/lifter.h \
	src/semantic/lift/marks.c \
	src/semantic/lift/names.c \
	src/semantic/lift/order.c \
	src/semantic/lift/rollups.c \
	src/semantic/lift/routes.c \
	src/semantic/lift/rows.c \
	src/semantic/lift/searches.c \
	src/semantic/lift/select.c \
	src/semantic/lift/sides.c \
	src/semantic/lift/simplify.c \
	src/semantic/lift/subqueries.c \
	src/semantic/lift/terms.c \
	src/semantic/lift/tidy.c \
	src/semantic/lift/values.c \
	src/semantic/lift/windows.c \
	src/semantic/lift/dates/fit.c \
	src/semantic/lift/dates/formats.c \
	src/semantic/lift/dates/functions.c \
	src/semantic/lift/dates/periods.c \
	src/semantic/lift/dates/program.c \
	src/semantic/lift/dates/samples.c \
	src/semantic/lift/dates/scalar.c \
	src/semantic/lift/dates/scalar.h \
	src/semantic/lift/dates/times.c \
	src/semantic/lift/dates/weekdays.c

check_PROGRAMS += tests/unit/check_lift
tests_unit_check_lift_LDADD = $(unit_libs)
tests_unit_check_lift_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/lift/periods.c \
	tests/unit/lift/queries.c \
	tests/unit/lift/rows.c \
	tests/unit/lift/shop.c tests/unit/lift/shop.h
