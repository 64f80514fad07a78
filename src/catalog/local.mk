librowsay_a_SOURCES += \
	src/catalog/apply_notes.c src/catalog/apply_notes.h \
	src/catalog/catalog.c src/catalog/catalog.h \
	src/catalog/costly.c src/catalog/costly.h \
	src/catalog/dated_sql.c src/catalog/dated_sql.h \
	src/catalog/describe.c src/catalog/describe.h \
	src/catalog/digest.c src/catalog/digest.h \
	src/catalog/indexing.c \
	src/catalog/joins.c src/catalog/joins.h \
	src/catalog/learned.c src/catalog/learned.h \
	src/catalog/lint.c src/catalog/lint.h \
	src/catalog/merge.c src/catalog/merge.h \
	src/catalog/orphans.c src/catalog/orphans.h \
	src/catalog/patterns.c src/catalog/patterns.h \
	src/catalog/people.c src/catalog/people.h \
	src/catalog/profile.c src/catalog/profile.h \
	src/catalog/profile_dates.c src/catalog/profile_dates.h \
	src/catalog/profile_words.c \
	src/catalog/rule_sentences.c src/catalog/rule_sentences.h \
	src/catalog/standing_rules.c src/catalog/standing_rules.h \
	src/catalog/registry.c src/catalog/registry.h \
	src/catalog/schema_copy.c src/catalog/schema_copy.h \
	src/catalog/screening.c \
	src/catalog/source.c src/catalog/source.h \
	src/catalog/source_registry.c \
	src/catalog/source_run.c \
	src/catalog/term_calls.c src/catalog/term_calls.h \
	src/catalog/term_names.c src/catalog/term_names.h \
	src/catalog/terms.c src/catalog/terms.h \
	src/catalog/value_search.c src/catalog/value_search.h \
	src/catalog/watch.c src/catalog/watch.h \
	src/catalog/uploads/folders.c src/catalog/uploads/folders.h \
	src/catalog/uploads/prepare.c src/catalog/uploads/prepare.h \
	src/catalog/uploads/reading.c src/catalog/uploads/reading.h \
	src/catalog/uploads/upload_pool.c src/catalog/uploads/upload_pool.h \
	src/catalog/access/follow.c src/catalog/access/follow.h \
	src/catalog/access/inspect.c src/catalog/access/inspect.h \
	src/catalog/access/restriction.c src/catalog/access/restriction.h \
	src/catalog/access/role.c src/catalog/access/role.h \
	src/catalog/access/secrets.c src/catalog/access/secrets.h \
	src/catalog/access/trial.c src/catalog/access/trial.h \
	src/catalog/access/withhold.c src/catalog/access/withhold.h \
	src/catalog/draft/draft.c src/catalog/draft/draft.h \
	src/catalog/draft/model_descriptions.c src/catalog/draft/model_descriptions.h \
	src/catalog/examples/verified.c src/catalog/examples/verified.h \
	src/catalog/examples/verified_blanks.c src/catalog/examples/verified_blanks.h \
	src/catalog/hiding/copies.c src/catalog/hiding/copies.h \
	src/catalog/hiding/credentials.c src/catalog/hiding/credentials.h \
	src/catalog/hiding/evidence.c src/catalog/hiding/evidence.h \
	src/catalog/hiding/findings.c src/catalog/hiding/findings.h \
	src/catalog/hiding/hiding.c src/catalog/hiding/hiding.h \
	src/catalog/hiding/screen.c src/catalog/hiding/screen.h \
	src/catalog/infer/infer.h \
	src/catalog/infer/keys.c \
	src/catalog/infer/possible_keys.c \
	src/catalog/infer/prefixes.c \
	src/catalog/infer/roles.c \
	src/catalog/passages/corpus.c src/catalog/passages/corpus.h \
	src/catalog/passages/passages.c src/catalog/passages/passages.h \
	src/catalog/passages/file_store.c src/catalog/passages/qdrant_store.c src/catalog/passages/passage_store.h \
	src/catalog/share/assistant.c src/catalog/share/assistant.h \
	src/catalog/share/call.c src/catalog/share/call.h \
	src/catalog/share/redact.c src/catalog/share/redact.h \
	src/catalog/share/share.c src/catalog/share/share.h \
	src/catalog/taught/column_lessons.c src/catalog/taught/column_lessons.h \
	src/catalog/taught/joins.c \
	src/catalog/taught/record_trial.c src/catalog/taught/record_trial.h \
	src/catalog/taught/record_visibility.c src/catalog/taught/record_visibility.h \
	src/catalog/taught/taught.c src/catalog/taught/taught.h \
	src/catalog/taught/unstored.c src/catalog/taught/unstored.h \
	src/catalog/values/build.c \
	src/catalog/values/categories.c src/catalog/values/categories.h \
	src/catalog/values/category_words.c src/catalog/values/category_words.h \
	src/catalog/values/find.c \
	src/catalog/values/format.c src/catalog/values/format.h \
	src/catalog/values/looked_up.c src/catalog/values/looked_up.h \
	src/catalog/values/open.c \
	src/catalog/values/prefix.c \
	src/catalog/values/sample.c src/catalog/values/sample.h \
	src/catalog/values/sensitive.c src/catalog/values/sensitive.h \
	src/catalog/values/shape.c src/catalog/values/shape.h \
	src/catalog/values/spelling.c src/catalog/values/spelling.h \
	src/catalog/values/tally.c src/catalog/values/tally.h \
	src/catalog/values/value_visibility.c src/catalog/values/value_visibility.h \
	src/catalog/values/values.h \
	src/catalog/values/writer.c src/catalog/values/writer.h

assets += templates/prompts/draft.cs

unit_fixture = tests/unit/fixture.c tests/unit/fixture.h

check_PROGRAMS += tests/unit/check_catalog
tests_unit_check_catalog_LDADD = $(unit_libs)
tests_unit_check_catalog_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/catalog/access.c \
	tests/unit/catalog/credentials.c \
	tests/unit/catalog/dated_sql.c \
	tests/unit/catalog/draft.c \
	tests/unit/catalog/hiding.c \
	tests/unit/catalog/infer.c \
	tests/unit/catalog/joins.c \
	tests/unit/catalog/lint.c \
	tests/unit/catalog/notes.c \
	tests/unit/catalog/source.c \
	tests/unit/catalog/summary.c tests/unit/catalog/summary.h \
	tests/unit/catalog/terms.c

EXTRA_PROGRAMS += bench/registry
bench_registry_SOURCES = bench/registry.c

check_PROGRAMS += tests/unit/check_share
tests_unit_check_share_LDADD = $(unit_libs)
tests_unit_check_share_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/share/gate.c

bench_scratch = bench/scratch.c bench/scratch.h

EXTRA_PROGRAMS += bench/values
bench_values_SOURCES = bench/values.c $(bench_scratch)

check_PROGRAMS += tests/unit/check_values
tests_unit_check_values_LDADD = $(unit_libs)
tests_unit_check_values_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/values/categories.c \
	tests/unit/values/index.c \
	tests/unit/values/verified.c
