# Each way of taking qshadow into another project, with the README's quick start as that project.

ADOPTION := $(BUILD)/adoption
ROUTES := pkg-config find-package fetch-content sdk-make two-files
ROUTE_LOGS := $(ROUTES:%=$(ADOPTION)/%.log)
HEADER_LOGS := $(addprefix $(ADOPTION)/headers-,$(addsuffix .log,gcc clang g++ clang++))
ADOPTION_LOGS := $(ROUTE_LOGS) $(HEADER_LOGS)

$(ADOPTION)/quick_start.c: README.md tests/adoption/quick-start.awk
	$(Q)mkdir -p $(@D)
	$(Q)awk -f tests/adoption/quick-start.awk $< >$@

# Installed under a DESTDIR, as a packager would.
$(ADOPTION)/root: $(HOST_LIB) FORCE
	$(Q)rm -rf $@
	$(Q)$(MAKE) install TARGET=host DESTDIR=$@ PREFIX=/opt/qshadow >/dev/null

$(ROUTE_LOGS): $(ADOPTION)/%.log: $(ADOPTION)/quick_start.c
	$(call run_test,tests/adoption/adopt.sh $* $< $(ADOPTION)/root $(TARBALL) \
	    $(dir $(AMALGAMATION)) $(FIXMATH_SOURCE))
$(ADOPTION)/pkg-config.log $(ADOPTION)/find-package.log: $(ADOPTION)/root
$(ADOPTION)/fetch-content.log $(ADOPTION)/sdk-make.log $(ADOPTION)/two-files.log: dist
$(ROUTE_LOGS): | $(FIXMATH_HEADER)

$(HEADER_LOGS): $(ADOPTION)/headers-%.log: $(AMALGAMATION).h | $(host.fixmath_header)
	$(call run_test,tests/adoption/headers.sh $* "$(QS_INCLUDES) $(host.fixmath_flags)" \
	    $(PUBLIC_HEADERS) $<)

# The unit suites again, against the amalgamation.
amalgamation.sources := $(AMALGAMATION).c
$(eval $(call variant,amalgamation,host,-O1 -I$(BUILD)/dist))
$(eval $(call suites,ADOPTION_LOGS,amalgamation,$(SUITES),host))
$(SUITES:%=$(BUILD)/amalgamation/tests/unit/%.o): $(AMALGAMATION).h

TEST_LOGS += $(ADOPTION_LOGS)
.PHONY: test-adoption logs-of-test-adoption
test-adoption: ; $(call tally,$(ADOPTION_LOGS))
logs-of-test-adoption: $(ADOPTION_LOGS)
