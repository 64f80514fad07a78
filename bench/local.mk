# "make bench" runs every benchmark, and "make bench BENCH=serving" one. See docs/performance.md.
.PHONY: bench
bench: rowsay $(filter bench/%,$(EXTRA_PROGRAMS))
	@ROWSAY=$(abs_builddir)/rowsay BUILT_WITH="$$($(CC) --version | head -n 1), $(CFLAGS)" \
		$(srcdir)/bench/run.py $(BENCH)
