# make prove: Frama-C's Eva and exhaustive sweeps over the arithmetic. See docs/verification.md.

SWEEPS := $(addprefix sweep-,load store clz root fov)
EVA_RUNS := $(addprefix eva-,portable arm root normalize)
.PHONY: prove prove-eva prove-sweeps $(SWEEPS) $(EVA_RUNS)
prove: prove-eva prove-sweeps
prove-eva: $(EVA_RUNS)
prove-sweeps: $(SWEEPS)
ci-extra: prove-eva

# $(call eva,ENTRY,DEFINITIONS[,OPTIONS]). Eva has its own C library; libfixmath's headers come after.
eva = $(Q)tests/prove/eva.sh $1 '$(QS_INCLUDES) $(host.fixmath_flags) -idirafter /usr/include $2' $3
eva_routines = $(call eva,prove_routines,$1 -DSPECIFY_NORMALIZE,\
    -eva-use-spec qs_normalize -eva-domains octagon)

$(EVA_RUNS): | $(host.fixmath_header)
eva-portable: ; $(call eva_routines,-DQS_PORTABLE)
# An ARM core with neither a divide instruction nor CLZ.
eva-arm: ; $(call eva_routines,-D__arm__)
eva-root: ; $(call eva,prove_inverse_root,-DQS_PORTABLE)
eva-normalize: ; $(call eva,prove_normalize,-DQS_PORTABLE,-eva-use-spec inverse_root)

$(BUILD)/host/sweep: $(BUILD)/host/tests/prove/sweep.o $(HOST_LIB)
	$(Q)$(CC) $< $(HOST_LIBS) -o $@
$(SWEEPS): sweep-%: $(BUILD)/host/sweep
	$(Q)$< $*
