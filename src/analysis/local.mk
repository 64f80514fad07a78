librowsay_a_SOURCES += \
	src/analysis/dimensions.c src/analysis/dimensions.h

librowsay_a_SOURCES += \
	src/analysis/why/ratio.c \
	src/analysis/why/score.c \
	src/analysis/why/steps.h \
	src/analysis/why/subject.c \
	src/analysis/why/why.c src/analysis/why/why.h
