# The commands come from the program's --help and the settings from the manual, so neither is kept twice.
nodist_man_MANS = rowsay.1 rowsay.conf.5
EXTRA_DIST += man/rowsay.1.in man/rowsay.conf.5.in man/roff.py
CLEANFILES += $(nodist_man_MANS)

rowsay.1: rowsay$(EXEEXT)
rowsay.1: man_source = commands ./rowsay$(EXEEXT)
rowsay.conf.5: docs/settings.md
rowsay.conf.5: man_source = settings $(srcdir)/docs/settings.md

$(nodist_man_MANS): %: man/%.in man/roff.py Makefile
	$(AM_V_GEN)python3 $(srcdir)/man/roff.py $(man_source) <$< >$@.tmp && $(fill_in) -i $@.tmp && mv $@.tmp $@

manual = $(wildcard $(srcdir)/docs/*)

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(docdir)'
	$(INSTALL_DATA) $(manual) '$(DESTDIR)$(docdir)'

uninstall-local:
	rm -f $(addprefix '$(DESTDIR)$(docdir)'/,$(notdir $(manual)))
