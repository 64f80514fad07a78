librowsay_a_SOURCES += \
	src/catalog/captions.c src/catalog/captions.h \
	src/catalog/catalog.c src/catalog/catalog.h \
	src/catalog/costly.c src/catalog/costly.h \
	src/catalog/describe.c src/catalog/describe.h \
	src/catalog/digest.c src/catalog/digest.h \
	src/catalog/draft.c src/catalog/draft.h \
	src/catalog/filter.c src/catalog/filter.h \
	src/catalog/indexing.c \
	src/catalog/infer.h \
	src/catalog/infer_keys.c \
	src/catalog/infer_prefixes.c \
	src/catalog/infer_roles.c \
	src/catalog/joins.c src/catalog/joins.h \
	src/catalog/knowledge.c src/catalog/knowledge.h \
	src/catalog/learnt.c src/catalog/learnt.h \
	src/catalog/lint.c src/catalog/lint.h \
	src/catalog/markdown.c src/catalog/markdown.h \
	src/catalog/merge.c src/catalog/merge.h \
	src/catalog/misfits.c src/catalog/misfits.h \
	src/catalog/notes.c src/catalog/notes.h \
	src/catalog/passages/corpus.c src/catalog/passages/corpus.h \
	src/catalog/passages/passages.c src/catalog/passages/passages.h \
	src/catalog/orphans.c src/catalog/orphans.h \
	src/catalog/pattern.c src/catalog/pattern.h \
	src/catalog/phrases.c src/catalog/phrases.h \
	src/catalog/qualify.c src/catalog/qualify.h \
	src/catalog/registry.c src/catalog/registry.h \
	src/catalog/source.c src/catalog/source.h \
	src/catalog/terms.c src/catalog/terms.h \
	src/catalog/watch.c src/catalog/watch.h \
	src/catalog/notes/entry.c \
	src/catalog/notes/glossary.c \
	src/catalog/notes/missed.c \
	src/catalog/notes/names.c \
	src/catalog/notes/reader.h \
	src/catalog/notes/roles.c \
	src/catalog/notes/sections.c \
	src/catalog/notes/tables.c

assets += templates/prompts/draft.cs

unit_fixture = tests/unit/fixture.c tests/unit/fixture.h

check_PROGRAMS += tests/unit/check_catalog
tests_unit_check_catalog_LDADD = $(unit_libs)
tests_unit_check_catalog_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/catalog/access.c \
	tests/unit/catalog/credentials.c \
	tests/unit/catalog/draft.c \
	tests/unit/catalog/hiding.c \
	tests/unit/catalog/infer.c \
	tests/unit/catalog/joins.c \
	tests/unit/catalog/lint.c \
	tests/unit/catalog/notes.c \
	tests/unit/catalog/source.c \
	tests/unit/catalog/summary.c \
	tests/unit/catalog/summary.h \
	tests/unit/catalog/terms.c

EXTRA_PROGRAMS += bench/registry
bench_registry_SOURCES = bench/registry.c

include src/catalog/hiding/local.mk
include src/catalog/share/local.mk
include src/catalog/values/local.mk
include src/catalog/access/local.mk
