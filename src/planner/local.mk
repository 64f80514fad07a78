librowsay_a_SOURCES += \
	src/planner/amounts.c \
	src/planner/beam.c src/planner/beam.h \
	src/planner/business.c src/planner/business.h \
	src/planner/confidence.c src/planner/confidence.h \
	src/planner/decline.c src/planner/decline.h \
	src/planner/definitions.c src/planner/definitions.h \
	src/planner/doubts.c src/planner/doubts.h \
	src/planner/event_times.c src/planner/event_times.h \
	src/planner/forms.c src/planner/forms.h \
	src/planner/interpret.c src/planner/interpret.h \
	src/planner/item.h \
	src/planner/nearest.c src/planner/nearest.h \
	src/planner/planner.c src/planner/planner.h \
	src/planner/suggest.c \
	src/planner/traits.c src/planner/traits.h \
	src/planner/draft/clause_periods.c \
	src/planner/draft/clauses.c \
	src/planner/draft/draft.c src/planner/draft/draft.h \
	src/planner/draft/filter.c \
	src/planner/draft/fit.c \
	src/planner/draft/follow_up.c \
	src/planner/draft/follow_up_outputs.c \
	src/planner/draft/having.c \
	src/planner/draft/implied_measures.c \
	src/planner/draft/measures.c \
	src/planner/draft/nesting.c \
	src/planner/draft/outputs.c \
	src/planner/draft/periods.c \
	src/planner/draft/rank_key.c \
	src/planner/draft/ranking.c \
	src/planner/draft/routes.c \
	src/planner/draft/rows.c \
	src/planner/draft/shares.c \
	src/planner/draft/sorts.c \
	src/planner/draft/statements.h \
	src/planner/rules/aggregates.c \
	src/planner/rules/bands.c \
	src/planner/rules/bounds.c \
	src/planner/rules/comparisons.c \
	src/planner/rules/conditions.c \
	src/planner/rules/counts.c \
	src/planner/rules/durations.c \
	src/planner/rules/events.c \
	src/planner/rules/extremes.c \
	src/planner/rules/implied.c \
	src/planner/rules/measures.c src/planner/rules/measures.h \
	src/planner/rules/missing.c \
	src/planner/rules/money.c \
	src/planner/rules/nouns.c \
	src/planner/rules/rankings.c \
	src/planner/rules/roles.c \
	src/planner/rules/rules.c src/planner/rules/rules.h \
	src/planner/rules/times.c \
	src/planner/rules/wide.c \
	src/planner/rules/words.c \
	src/planner/sketch/clauses.c \
	src/planner/sketch/drawing.h \
	src/planner/sketch/function_words.c \
	src/planner/sketch/nouns.c \
	src/planner/sketch/order.c \
	src/planner/sketch/sketch.c src/planner/sketch/sketch.h \
	src/planner/tag/asides.c src/planner/tag/tag.h \
	src/planner/tag/from_keywords.c \
	src/planner/tag/from_mentions.c \
	src/planner/tag/from_terms.c \
	src/planner/tag/from_values.c \
	src/planner/tag/keyword_index.c \
	src/planner/tag/keywords.c src/planner/tag/keywords.h \
	src/planner/tag/tag.c

check_PROGRAMS += tests/unit/check_planner
tests_unit_check_planner_LDADD = $(unit_libs)
tests_unit_check_planner_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/planner/answers.c \
	tests/unit/planner/doubts.c \
	tests/unit/planner/library.c tests/unit/planner/library.h \
	tests/unit/planner/prose.c \
	tests/unit/planner/round_trip.c \
	tests/unit/planner/strangers.c \
	tests/unit/planner/why.c

EXTRA_PROGRAMS += bench/planner
bench_planner_SOURCES = bench/planner.c $(bench_scratch)

assets += src/planner/forms.txt
