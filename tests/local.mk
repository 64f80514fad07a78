# Whole folders, so that a new script, page or test needs no entry here.
# "bench" alone would name the target that runs the benchmarks.
whole_folders = .ci bench/* container debian docs examples nginx scripts tests/e2e
EXTRA_DIST += .clang-format .clang-tidy .dockerignore .flake8 Containerfile \
	$(patsubst $(srcdir)/%,%,$(wildcard $(addprefix $(srcdir)/,$(whole_folders))))

dist-hook:
	chmod -R u+w $(distdir)
	find $(distdir) \( -name __pycache__ -o -name .deps -o -name .dirstamp -o -name '*.o' \) -prune -exec rm -r {} +

.PHONY: check-programs check-totals

check-programs: $(check_PROGRAMS)

# Automake counts programs. This counts the tests in them, from Check's line "100%: Checks: 9, Failures: 0, Errors: 0".
check-totals:
	@awk -F '[:,] ' '/%: Checks: / { all += $$3; failed += $$5 + $$7 } \
		END { print "Unit tests: " all - failed " passed, " failed + 0 " failed" }' $(TEST_LOGS)

# "make tidy/src/base/text.c" runs clang-tidy on that file, with the build's flags.
tidy/%:
	@clang-tidy --quiet $(srcdir)/$* -- -std=c11 -fno-caret-diagnostics $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS)

if THREAD_SANITIZER
rowsay_SOURCES += tests/races/boxes.c
rowsay_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=g_atomic_rc_box_release_full
endif
