librowsay_a_SOURCES += src/jobs/runner.c src/jobs/runner.h
