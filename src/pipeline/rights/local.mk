librowsay_a_SOURCES += \
	src/pipeline/rights/columns_read.c src/pipeline/rights/columns_read.h \
	src/pipeline/rights/footprint.c src/pipeline/rights/footprint.h \
	src/pipeline/rights/rights.c src/pipeline/rights/rights.h \
	src/pipeline/rights/source_view.c src/pipeline/rights/source_view.h \
	src/pipeline/rights/stored_answer.c src/pipeline/rights/stored_answer.h \
	src/pipeline/rights/visible_rows.c src/pipeline/rights/visible_rows.h
