librowsay_a_SOURCES += \
	src/analysis/align.c src/analysis/align.h \
	src/analysis/as_of.c src/analysis/as_of.h \
	src/analysis/dimensions.c src/analysis/dimensions.h \
	src/analysis/drill.c src/analysis/drill.h \
	src/analysis/edit.c src/analysis/edit.h \
	src/analysis/edit_pivot.c \
	src/analysis/filter_form.c src/analysis/filter_form.h \
	src/analysis/groups.c src/analysis/groups.h \
	src/analysis/lookup.c src/analysis/lookup.h \
	src/analysis/offer_why.c \
	src/analysis/offers.c src/analysis/offers.h \
	src/analysis/pieces.c src/analysis/pieces.h \
	src/analysis/settle.c src/analysis/settle.h \
	src/analysis/slice.c src/analysis/slice.h

librowsay_a_SOURCES += \
	src/analysis/why/ratio.c \
	src/analysis/why/score.c \
	src/analysis/why/steps.h \
	src/analysis/why/subject.c \
	src/analysis/why/suspect.c \
	src/analysis/why/why.c src/analysis/why/why.h
