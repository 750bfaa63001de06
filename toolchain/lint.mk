# Formatting and static analysis.

C_FILES = $(sort $(shell find $(wildcard include src port tests examples toolchain) -name '*.[ch]'))
FILES ?= $(C_FILES)
TIDY_FLAGS = -std=c99 $(WARNINGS) $(QS_INCLUDES) -Itests $(host.fixmath_flags) $(host.cmocka_flags)
STRICT_FLAGS := -std=c99 $(WARNINGS) -Wconversion -Wmissing-prototypes -Werror

.PHONY: format lint lint-all lint-format lint-strict lint-cppcheck
format:
	$(Q)clang-format -i $(FILES)

lint:
	@$(MAKE) --keep-going --output-sync lint-all

LINTED_LIBRARY := $(filter $(QS_SOURCES),$(FILES))
lint-all: lint-format $(if $(LINTED_LIBRARY),lint-cppcheck lint-strict) \
    $(patsubst %,$(BUILD)/lint/%.tidy,$(filter %.c,$(FILES)))

lint-format:
	$(Q)clang-format --dry-run --Werror $(FILES)

# The Thumb-1 and NEON paths, and an int32_t that is long, are seen only by the cross compilers.
lint-strict: | $(FIXMATH_HEADER)
	$(Q)$(foreach v,host clang-O2 host-portable cortex-m0 cortex-m3 cortex-a9 aarch64,\
	    $($v.cc) $(STRICT_FLAGS) -fsyntax-only $(LINTED_LIBRARY) &&) true

lint-cppcheck:
	$(Q)cppcheck --quiet --std=c99 --enable=warning,portability,performance --inline-suppr \
	    --error-exitcode=1 -DQS_PORTABLE $(QS_INCLUDES) $(LINTED_LIBRARY)

$(BUILD)/lint/%.tidy: % .clang-tidy $(filter %.h,$(C_FILES))
	$(Q)clang-tidy --quiet $< -- -fno-caret-diagnostics $(TIDY_FLAGS)
	@mkdir -p $(@D) && touch $@
