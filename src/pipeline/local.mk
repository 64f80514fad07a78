librowsay_a_SOURCES += \
	src/pipeline/answer/figures.c src/pipeline/answer/figures.h \
	src/pipeline/answer/heading.c src/pipeline/answer/heading.h \
	src/pipeline/answer/sentence.c src/pipeline/answer/sentence.h \
	src/pipeline/answer/stage.c \
	src/pipeline/answer/tie.c src/pipeline/answer/tie.h \
	src/pipeline/body.c src/pipeline/body.h \
	src/pipeline/budget.c src/pipeline/budget.h \
	src/pipeline/calls.c src/pipeline/calls.h \
	src/pipeline/candidate.c src/pipeline/candidate.h \
	src/pipeline/dates.c src/pipeline/dates.h \
	src/pipeline/disclose.c src/pipeline/disclose.h \
	src/pipeline/evaluate/compare.c src/pipeline/evaluate/compare.h \
	src/pipeline/evaluate/execute.c src/pipeline/evaluate/execute.h \
	src/pipeline/evaluate/judge.c src/pipeline/evaluate/judge.h \
	src/pipeline/evaluate/mend.h \
	src/pipeline/evaluate/mend_names.c \
	src/pipeline/evaluate/mend_text.c \
	src/pipeline/evaluate/mend_unknown.c \
	src/pipeline/evaluate/mend_values.c \
	src/pipeline/evaluate/mending.c src/pipeline/evaluate/mending.h \
	src/pipeline/evaluate/repair.c src/pipeline/evaluate/repair.h \
	src/pipeline/evaluate/settle.c src/pipeline/evaluate/settle.h \
	src/pipeline/evaluate/stage.c \
	src/pipeline/evaluate/tests/filter.c \
	src/pipeline/evaluate/tests/grouping.c \
	src/pipeline/evaluate/tests/joins.c \
	src/pipeline/evaluate/tests/literals.c \
	src/pipeline/evaluate/tests/shape.c \
	src/pipeline/evaluate/tests/subject.h \
	src/pipeline/evaluate/tests/tests.c src/pipeline/evaluate/tests/tests.h \
	src/pipeline/evaluate/tests/wording.c \
	src/pipeline/evaluate/verdict.c src/pipeline/evaluate/verdict.h \
	src/pipeline/evaluate/vote.c src/pipeline/evaluate/vote.h \
	src/pipeline/evaluate/written.c src/pipeline/evaluate/written.h \
	src/pipeline/generate/extract.c src/pipeline/generate/extract.h \
	src/pipeline/generate/prompt.c src/pipeline/generate/prompt.h \
	src/pipeline/generate/reply.c src/pipeline/generate/reply.h \
	src/pipeline/generate/stage.c \
	src/pipeline/generate/wave.c src/pipeline/generate/wave.h \
	src/pipeline/intent/choose.c src/pipeline/intent/choose.h \
	src/pipeline/intent/classify.c src/pipeline/intent/classify.h \
	src/pipeline/intent/follow.c src/pipeline/intent/follow.h \
	src/pipeline/intent/reply.c src/pipeline/intent/reply.h \
	src/pipeline/intent/stage.c \
	src/pipeline/intent/strategy.c src/pipeline/intent/strategy.h \
	src/pipeline/intent/topic.c src/pipeline/intent/topic.h \
	src/pipeline/intent/translate.c src/pipeline/intent/translate.h \
	src/pipeline/limits.c src/pipeline/limits.h \
	src/pipeline/memo.c src/pipeline/memo.h \
	src/pipeline/pipeline.c src/pipeline/pipeline.h \
	src/pipeline/metrics.c src/pipeline/metrics.h \
	src/pipeline/record.c src/pipeline/record.h \
	src/pipeline/report.c src/pipeline/report.h \
	src/pipeline/inquiry.c src/pipeline/inquiry.h \
	src/pipeline/run.c src/pipeline/run.h \
	src/pipeline/services.c src/pipeline/services.h \
	src/pipeline/stages.c src/pipeline/stages.h \
	src/pipeline/trace.c src/pipeline/trace.h \
	src/pipeline/traceparent.c src/pipeline/traceparent.h

assets += \
	templates/prompts/answer.cs \
	templates/prompts/check_tests.cs \
	templates/prompts/generate.cs \
	templates/prompts/judge.cs \
	templates/prompts/knowledge.cs \
	templates/prompts/queries.cs \
	templates/prompts/translate.cs \
	templates/prompts/write_tests.cs

check_PROGRAMS += tests/unit/check_pipeline
tests_unit_check_pipeline_LDADD = $(unit_libs)
tests_unit_check_pipeline_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/pipeline/classify.c \
	tests/unit/pipeline/explain.c \
	tests/unit/pipeline/follow.c \
	tests/unit/pipeline/limits.c \
	tests/unit/pipeline/reply.c \
	tests/unit/pipeline/results.c

include src/pipeline/retrieve/local.mk
include src/pipeline/schema/local.mk
