librowsay_a_SOURCES += \
	src/planner/columns.c src/planner/columns.h \
	src/planner/complete.c \
	src/planner/connect.c \
	src/planner/english.c src/planner/english.h \
	src/planner/expression.c src/planner/expression.h \
	src/planner/follow.c \
	src/planner/frame.c src/planner/frame.h \
	src/planner/group.c \
	src/planner/interpret.c src/planner/interpret.h \
	src/planner/join.c \
	src/planner/keywords.c src/planner/keywords.h \
	src/planner/label.c src/planner/label.h \
	src/planner/lexicon.c src/planner/lexicon.h \
	src/planner/names.c src/planner/names.h \
	src/planner/parse.c src/planner/parse.h \
	src/planner/parse_column.c \
	src/planner/parse_filter.c \
	src/planner/parse_operand.c \
	src/planner/parse_order.c \
	src/planner/parse_output.c \
	src/planner/parse_quantity.c \
	src/planner/parser.h \
	src/planner/paths.c src/planner/paths.h \
	src/planner/period.c src/planner/period.h \
	src/planner/phrases.c src/planner/phrases.h \
	src/planner/planner.c src/planner/planner.h \
	src/planner/query.h \
	src/planner/question.c src/planner/question.h \
	src/planner/reading.c \
	src/planner/sense.c src/planner/sense.h \
	src/planner/span.h \
	src/planner/statement.c \
	src/planner/suggest.c \
	src/planner/tables.c src/planner/tables.h \
	src/planner/tag.c src/planner/tag.h \
	src/planner/tag_english.c \
	src/planner/tag_names.c \
	src/planner/tag_values.c \
	src/planner/tree.c src/planner/tree.h

check_PROGRAMS += tests/unit/check_planner
tests_unit_check_planner_LDADD = $(unit_libs)
tests_unit_check_planner_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/planner/answers.c \
	tests/unit/planner/doubts.c \
	tests/unit/planner/library.c tests/unit/planner/library.h \
	tests/unit/planner/strangers.c

EXTRA_PROGRAMS += bench/planner
bench_planner_SOURCES = bench/planner.c $(bench_scratch)
