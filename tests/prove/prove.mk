# make prove: Frama-C's Eva and exhaustive sweeps over the arithmetic. See docs/verification.md.

SWEEPS := $(addprefix sweep-,load store clz root quotient fov)
EVA_RUNS := $(addprefix eva-,routines reciprocal root normalize)
.PHONY: prove prove-eva prove-sweeps $(SWEEPS) $(EVA_RUNS)
prove: prove-eva prove-sweeps
prove-eva: $(EVA_RUNS)
prove-sweeps: $(SWEEPS)
ci-extra: prove-eva

# $(call eva,ENTRY[,DEFINITIONS,OPTIONS]). Eva has its own C library; libfixmath's headers come after.
eva = $(Q)tests/prove/eva.sh $1 '$(QS_INCLUDES) $(host.fixmath_flags) -idirafter /usr/include \
    -DQS_PORTABLE $2' $3

$(EVA_RUNS): | $(host.fixmath_header)
eva-routines: ; $(call eva,prove_routines,-DSPECIFY_NORMALIZE,\
    -eva-use-spec qs_normalize -eva-domains octagon)
eva-reciprocal: ; $(call eva,prove_reciprocal)
eva-root: ; $(call eva,prove_inverse_root)
eva-normalize: ; $(call eva,prove_normalize,,-eva-use-spec inverse_root)

$(BUILD)/host/sweep: $(BUILD)/host/tests/prove/sweep.o $(HOST_LIB)
	$(Q)$(CC) $< $(HOST_LIBS) -o $@
$(SWEEPS): sweep-%: $(BUILD)/host/sweep
	$(Q)$< $*
