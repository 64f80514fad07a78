unitdir = $(prefix)/lib/systemd/system
nodist_unit_DATA = rowsay.service rowsay.socket
EXTRA_DIST += systemd/rowsay.service.in systemd/rowsay.socket.in
CLEANFILES += $(nodist_unit_DATA)

# Writes the installation's folders into a template.
fill_in = sed -e 's|[@]bindir@|$(bindir)|g' -e 's|[@]sysconfdir@|$(sysconfdir)|g' \
	-e 's|[@]pkgdatadir@|$(pkgdatadir)|g' -e 's|[@]docdir@|$(docdir)|g' -e 's|[@]VERSION@|$(VERSION)|g'

$(nodist_unit_DATA): %: systemd/%.in Makefile
	$(AM_V_GEN)$(fill_in) $< >$@.tmp && mv $@.tmp $@
