librowsay_a_SOURCES += \
	src/web/operator/figures.c src/web/operator/figures.h \
	src/web/operator/handlers.h \
	src/web/operator/metrics.c \
	src/web/operator/overview.c \
	src/web/operator/run.c \
	src/web/operator/runs.c \
	src/web/operator/visible.c src/web/operator/visible.h

assets += \
	templates/pages/operator.cs \
	templates/pages/operator_run.cs \
	templates/pages/operator_runs.cs \
	templates/pages/operator_status.cs
