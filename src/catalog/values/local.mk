librowsay_a_SOURCES += \
	src/catalog/verified.c src/catalog/verified.h \
	src/catalog/verified_blanks.c src/catalog/verified_blanks.h \
	src/catalog/values/build.c \
	src/catalog/values/categories.c src/catalog/values/categories.h \
	src/catalog/values/category_words.c src/catalog/values/category_words.h \
	src/catalog/values/find.c \
	src/catalog/values/format.c src/catalog/values/format.h \
	src/catalog/values/open.c \
	src/catalog/values/sample.c src/catalog/values/sample.h \
	src/catalog/values/sensitive.c src/catalog/values/sensitive.h \
	src/catalog/values/spelling.c src/catalog/values/spelling.h \
	src/catalog/values/tally.c src/catalog/values/tally.h \
	src/catalog/values/values.h \
	src/catalog/values/witness.c src/catalog/values/witness.h \
	src/catalog/values/writer.c src/catalog/values/writer.h

bench_scratch = bench/scratch.c bench/scratch.h

EXTRA_PROGRAMS += bench/values
bench_values_SOURCES = bench/values.c $(bench_scratch)

check_PROGRAMS += tests/unit/check_values
tests_unit_check_values_LDADD = $(unit_libs)
tests_unit_check_values_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/values/categories.c \
	tests/unit/values/index.c \
	tests/unit/values/verified.c
