librowsay_a_SOURCES += \
	src/planner/beam.c src/planner/beam.h \
	src/planner/item.h \
	src/planner/keyword_index.c \
	src/planner/keywords.c src/planner/keywords.h \
	src/planner/meanings.c src/planner/meanings.h \
	src/planner/planner.c src/planner/planner.h \
	src/planner/sketch.c src/planner/sketch.h \
	src/planner/suggest.c \
	src/planner/tag.c src/planner/tag.h \
	src/planner/tag_keywords.c \
	src/planner/tag_mentions.c \
	src/planner/draft/clauses.c \
	src/planner/draft/draft.c src/planner/draft/draft.h \
	src/planner/draft/follow_up.c \
	src/planner/draft/measures.c \
	src/planner/draft/outputs.c \
	src/planner/draft/periods.c \
	src/planner/draft/ranking.c \
	src/planner/draft/routes.c \
	src/planner/draft/shares.c \
	src/planner/draft/tests.c \
	src/planner/rules/bounds.c \
	src/planner/rules/comparisons.c \
	src/planner/rules/conditions.c \
	src/planner/rules/measures.c \
	src/planner/rules/nouns.c \
	src/planner/rules/rankings.c \
	src/planner/rules/roles.c \
	src/planner/rules/rules.c src/planner/rules/rules.h \
	src/planner/rules/times.c

check_PROGRAMS += tests/unit/check_planner
tests_unit_check_planner_LDADD = $(unit_libs)
tests_unit_check_planner_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/planner/answers.c \
	tests/unit/planner/doubts.c \
	tests/unit/planner/library.c tests/unit/planner/library.h \
	tests/unit/planner/strangers.c

EXTRA_PROGRAMS += bench/planner
bench_planner_SOURCES = bench/planner.c $(bench_scratch)
