librowsay_a_SOURCES += \
	src/pipeline/budget.c src/pipeline/budget.h \
	src/pipeline/limits.c src/pipeline/limits.h

tests_unit_check_pipeline_SOURCES += tests/unit/pipeline/limits.c
