# make bench: instruction counts under QEMU, one file of rows for each target.

BENCH := $(BUILD)/bench
BENCH_TARGETS := $(ARM_TARGETS) host
BENCH_SOURCES := $(filter-out %/count_plugin.c,$(sort $(wildcard tests/bench/*.c)))
BENCH_COUNTS := $(BENCH_TARGETS:%=$(BENCH)/%.tsv)

# The library and the baselines share these. -std=c99 alone would deny float its fused multiply-add.
BENCH_CFLAGS := -O2 -ffp-contract=fast -fno-math-errno

# cglm is linked into a directory of its own, to keep the host's other headers from cross compilers.
CGLM_DIR ?= /usr/include/cglm
$(BENCH)/include/cglm:
	$(Q)mkdir -p $(@D) && ln -sfn $(abspath $(CGLM_DIR)) $@

$(BENCH)/count_plugin.so: tests/bench/count_plugin.c
	$(Q)mkdir -p $(@D)
	$(Q)$(CC) -std=c99 $(WARNINGS) -O2 -shared -fPIC $< -o $@

# The host is emulated too, and has its own libfixmath because Debian's is not optimised.
$(eval $(call fixmath_from_source,bench-host,gcc -DFIXMATH_NO_CACHE,$(AR)))
$(BENCH)/host.elf: BENCH_LDFLAGS := -static

define bench_target
$$(eval $$(call variant,bench-$1,$1,$(BENCH_CFLAGS) -isystem $(BENCH)/include))
$(BENCH_SOURCES:%.c=$(BUILD)/bench-$1/%.o): | $(BENCH)/include/cglm
$(BENCH)/$1.elf: $(BENCH_SOURCES:%.c=$(BUILD)/bench-$1/%.o) $$(bench-$1.deps)
	$(Q)$$(bench-$1.cc) $$(filter %.o,$$^) $$(bench-$1.libs) $$(BENCH_LDFLAGS) -o $$@
endef
$(foreach t,$(BENCH_TARGETS),$(eval $(call bench_target,$t)))

$(BENCH_COUNTS): $(BENCH)/%.tsv: $(BENCH)/%.elf $(BENCH)/count_plugin.so
	$(Q)timeout $(TEST_TIMEOUT) $(or $($*.qemu),qemu-$$(uname -m)) \
	    -plugin $(abspath $(BENCH)/count_plugin.so) $($*.load) $< </dev/null >$@ 2>&1 \
	    || { cat $@; false; }
	@grep -qx 'calibration.101\.0.101' $@ || { echo '$*: the counter is wrong'; cat $@; false; }

.PHONY: bench
bench: $(BENCH_COUNTS)
	@awk -F '\t' 'FNR == 1 { printf "\n%-40s %10s %10s\n", FILENAME, "mean", "worst" } \
	    $$1 != "calibration" { printf "%-40s %10s %10s\n", $$1, $$2, $$3 }' $^
