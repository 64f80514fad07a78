librowsay_a_SOURCES += \
	src/pipeline/schema/choose.c src/pipeline/schema/choose.h \
	src/pipeline/schema/ddl.c src/pipeline/schema/ddl.h \
	src/pipeline/schema/ddl_parts.c \
	src/pipeline/schema/embed.c src/pipeline/schema/embed.h \
	src/pipeline/schema/evidence.c src/pipeline/schema/evidence.h \
	src/pipeline/schema/graph.c src/pipeline/schema/graph.h \
	src/pipeline/schema/link.c src/pipeline/schema/link.h \
	src/pipeline/schema/match_knowledge.c \
	src/pipeline/schema/match_names.c \
	src/pipeline/schema/match_values.c \
	src/pipeline/schema/names.c src/pipeline/schema/names.h \
	src/pipeline/schema/pieces.c src/pipeline/schema/pieces.h \
	src/pipeline/schema/recall.c src/pipeline/schema/recall.h \
	src/pipeline/schema/render.c src/pipeline/schema/render.h \
	src/pipeline/schema/stage.c

EXTRA_PROGRAMS += bench/linking
bench_linking_SOURCES = bench/linking.c $(bench_scratch)

check_PROGRAMS += tests/unit/check_schema
tests_unit_check_schema_LDADD = $(unit_libs)
tests_unit_check_schema_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/schema/link.c \
	tests/unit/schema/render.c
