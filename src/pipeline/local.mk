librowsay_a_SOURCES += \
	src/pipeline/body.c src/pipeline/body.h \
	src/pipeline/candidate.c src/pipeline/candidate.h \
	src/pipeline/failure.c src/pipeline/failure.h \
	src/pipeline/pipeline.c src/pipeline/pipeline.h \
	src/pipeline/planning.c src/pipeline/planning.h \
	src/pipeline/report.c src/pipeline/report.h \
	src/pipeline/run.c src/pipeline/run.h \
	src/pipeline/saved.c src/pipeline/saved.h \
	src/pipeline/services.c src/pipeline/services.h \
	src/pipeline/stages.c src/pipeline/stages.h \
	src/pipeline/standing.c src/pipeline/standing.h \
	src/pipeline/valid_question.c src/pipeline/valid_question.h \
	src/pipeline/answer/comparison.c \
	src/pipeline/answer/figures.c src/pipeline/answer/figures.h \
	src/pipeline/answer/meaning.c src/pipeline/answer/meaning.h \
	src/pipeline/answer/ranking.c \
	src/pipeline/answer/sentence.c src/pipeline/answer/sentence.h \
	src/pipeline/answer/stage.c \
	src/pipeline/answer/telling.c src/pipeline/answer/telling.h \
	src/pipeline/answer/tie.c src/pipeline/answer/tie.h \
	src/pipeline/answer/why.c src/pipeline/answer/why.h \
	src/pipeline/answer/why_names.c \
	src/pipeline/answer/why_report.c src/pipeline/answer/why_report.h \
	src/pipeline/answer/why_text.c \
	src/pipeline/answer/trend.c \
	src/pipeline/answer/wording.c \
	src/pipeline/cache/answer_cache.c src/pipeline/cache/answer_cache.h \
	src/pipeline/evaluate/asked.c src/pipeline/evaluate/asked.h \
	src/pipeline/evaluate/choose_winner.c src/pipeline/evaluate/choose_winner.h \
	src/pipeline/evaluate/compare.c src/pipeline/evaluate/compare.h \
	src/pipeline/evaluate/escalation.c src/pipeline/evaluate/escalation.h \
	src/pipeline/evaluate/execute.c src/pipeline/evaluate/execute.h \
	src/pipeline/evaluate/grade.c src/pipeline/evaluate/grade.h \
	src/pipeline/evaluate/likeness.c src/pipeline/evaluate/likeness.h \
	src/pipeline/evaluate/proofs.c src/pipeline/evaluate/proofs.h \
	src/pipeline/evaluate/repair.c src/pipeline/evaluate/repair.h \
	src/pipeline/evaluate/review.c src/pipeline/evaluate/review.h \
	src/pipeline/evaluate/stage.c \
	src/pipeline/evaluate/vote.c src/pipeline/evaluate/vote.h \
	src/pipeline/evaluate/autofix/autofix.h \
	src/pipeline/evaluate/autofix/names.c \
	src/pipeline/evaluate/autofix/text.c \
	src/pipeline/evaluate/autofix/token_fixer.c src/pipeline/evaluate/autofix/token_fixer.h \
	src/pipeline/evaluate/autofix/unknown.c \
	src/pipeline/evaluate/autofix/values.c \
	src/pipeline/evaluate/hints/hints.c src/pipeline/evaluate/hints/hints.h \
	src/pipeline/evaluate/hints/joins.c \
	src/pipeline/evaluate/hints/literals.c \
	src/pipeline/evaluate/hints/numbers.c \
	src/pipeline/evaluate/hints/result.c \
	src/pipeline/evaluate/hints/subject.h \
	src/pipeline/evaluate/hints/wording.c \
	src/pipeline/generate/blocks.c src/pipeline/generate/blocks.h \
	src/pipeline/generate/extract.c src/pipeline/generate/extract.h \
	src/pipeline/generate/from_json.c src/pipeline/generate/from_json.h \
	src/pipeline/generate/prompt.c src/pipeline/generate/prompt.h \
	src/pipeline/generate/punctuation.c src/pipeline/generate/punctuation.h \
	src/pipeline/generate/reply.c src/pipeline/generate/reply.h \
	src/pipeline/generate/stage.c \
	src/pipeline/generate/statement.h \
	src/pipeline/generate/wave.c src/pipeline/generate/wave.h \
	src/pipeline/intent/choose.c src/pipeline/intent/choose.h \
	src/pipeline/intent/classify.c src/pipeline/intent/classify.h \
	src/pipeline/intent/follow.c src/pipeline/intent/follow.h \
	src/pipeline/intent/reply.c src/pipeline/intent/reply.h \
	src/pipeline/intent/stage.c \
	src/pipeline/intent/strategy.c src/pipeline/intent/strategy.h \
	src/pipeline/intent/topic.c src/pipeline/intent/topic.h \
	src/pipeline/intent/translate.c src/pipeline/intent/translate.h \
	src/pipeline/intent/wording.c src/pipeline/intent/wording.h \
	src/pipeline/limits/budget.c src/pipeline/limits/budget.h \
	src/pipeline/limits/limits.c src/pipeline/limits/limits.h \
	src/pipeline/look/look.c src/pipeline/look/look.h \
	src/pipeline/prompts/calls.c src/pipeline/prompts/calls.h \
	src/pipeline/prompts/prompt_data.c src/pipeline/prompts/prompt_data.h \
	src/pipeline/retrieve/by_values.c src/pipeline/retrieve/by_values.h \
	src/pipeline/retrieve/compose.c src/pipeline/retrieve/compose.h \
	src/pipeline/retrieve/filter.c src/pipeline/retrieve/filter.h \
	src/pipeline/retrieve/filtered_rows.c src/pipeline/retrieve/filtered_rows.h \
	src/pipeline/retrieve/passage_pool.c src/pipeline/retrieve/passage_pool.h \
	src/pipeline/retrieve/retrieval.c src/pipeline/retrieve/retrieval.h \
	src/pipeline/retrieve/stage.c \
	src/pipeline/retrieve/tone.c src/pipeline/retrieve/tone.h \
	src/pipeline/retrieve/vector_home.c src/pipeline/retrieve/vector_home.h \
	src/pipeline/retrieve/vector_rank.c src/pipeline/retrieve/vector_rank.h \
	src/pipeline/rights/footprint.c src/pipeline/rights/footprint.h \
	src/pipeline/rights/rights.c src/pipeline/rights/rights.h \
	src/pipeline/rights/source_view.c src/pipeline/rights/source_view.h \
	src/pipeline/rights/stored_answer.c src/pipeline/rights/stored_answer.h \
	src/pipeline/rights/visible_rows.c src/pipeline/rights/visible_rows.h \
	src/pipeline/values/look_up.c src/pipeline/values/look_up.h \
	src/pipeline/values/phrases.c src/pipeline/values/phrases.h \
	src/pipeline/values/substitute.c src/pipeline/values/substitute.h \
	src/pipeline/schema/choose.c src/pipeline/schema/choose.h \
	src/pipeline/schema/contents.c src/pipeline/schema/contents.h \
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
	src/pipeline/schema/noise.c src/pipeline/schema/noise.h \
	src/pipeline/schema/pieces.c src/pipeline/schema/pieces.h \
	src/pipeline/schema/recall.c src/pipeline/schema/recall.h \
	src/pipeline/schema/render.c src/pipeline/schema/render.h \
	src/pipeline/schema/stage.c \
	src/pipeline/telemetry/metrics.c src/pipeline/telemetry/metrics.h \
	src/pipeline/telemetry/record.c src/pipeline/telemetry/record.h \
	src/pipeline/telemetry/trace.c src/pipeline/telemetry/trace.h \
	src/pipeline/telemetry/traceparent.c src/pipeline/telemetry/traceparent.h

assets += \
	templates/prompts/answer.cs \
	templates/prompts/generate.cs \
	templates/prompts/knowledge.cs \
	templates/prompts/review.cs \
	templates/prompts/rules.cs \
	templates/prompts/schema.cs \
	templates/prompts/translate.cs

check_PROGRAMS += tests/unit/check_pipeline
tests_unit_check_pipeline_LDADD = $(unit_libs)
tests_unit_check_pipeline_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/pipeline/classify.c \
	tests/unit/pipeline/explain.c \
	tests/unit/pipeline/follow.c \
	tests/unit/pipeline/limits.c \
	tests/unit/pipeline/reply.c \
	tests/unit/pipeline/results.c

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

EXTRA_PROGRAMS += bench/linking
bench_linking_SOURCES = bench/linking.c $(bench_scratch)

check_PROGRAMS += tests/unit/check_schema
tests_unit_check_schema_LDADD = $(unit_libs)
tests_unit_check_schema_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/schema/link.c \
	tests/unit/schema/render.c
