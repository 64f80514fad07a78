librowsay_a_SOURCES += \
	src/pipeline/retrieve/by_values.c src/pipeline/retrieve/by_values.h \
	src/pipeline/retrieve/compose.c src/pipeline/retrieve/compose.h \
	src/pipeline/retrieve/filter.c src/pipeline/retrieve/filter.h \
	src/pipeline/retrieve/meaning.c src/pipeline/retrieve/meaning.h \
	src/pipeline/retrieve/pool.c src/pipeline/retrieve/pool.h \
	src/pipeline/retrieve/retrieval.c src/pipeline/retrieve/retrieval.h \
	src/pipeline/retrieve/stage.c \
	src/pipeline/retrieve/survivors.c src/pipeline/retrieve/survivors.h

assets += templates/prompts/cite.cs

EXTRA_PROGRAMS += bench/vectors
bench_vectors_SOURCES = bench/vectors.c
EXTRA_DIST += bench/vectors.py

check_PROGRAMS += tests/unit/check_retrieve
tests_unit_check_retrieve_LDADD = $(unit_libs)
tests_unit_check_retrieve_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/retrieve/passages.c \
	tests/unit/retrieve/pool.c \
	tests/unit/retrieve/vector_index.c \
	tests/unit/retrieve/wording.c
