# The suites on Mesa's drivers, and the shaders through glslang. `make test-drivers` runs these alone
# and prints what they measured.

DRIVERS := $(BUILD)/host/tests/drivers
DRIVER_SUITE := $(patsubst tests/drivers/%.c,$(DRIVERS)/%.o,\
    $(wildcard tests/drivers/test_*.c) tests/drivers/main.c tests/drivers/driver.c)
GL_DRIVER_LOGS := $(patsubst %,$(DRIVERS)/%.log,gles2 gles3 gl-clip-control softpipe)
DRIVER_LOGS := $(DRIVERS)/shaders.log $(GL_DRIVER_LOGS) $(DRIVERS)/vulkan.log
TEST_LOGS += $(DRIVER_LOGS)

$(DRIVERS)/%.o: EXTRA_CFLAGS = -Iexamples
$(BUILD)/lint/tests/drivers/%: TIDY_FLAGS += -Iexamples

$(DRIVERS)/on-gl: $(DRIVER_SUITE) $(DRIVERS)/driver_gl.o $(EXAMPLE_LIB) $(HOST_LIB)
	$(Q)$(CC) $(filter %.o,$^) $(EXAMPLE_LIB) $(HOST_LIBS) $(HOST_CMOCKA) -lEGL -lOpenGL -o $@
$(DRIVERS)/on-vulkan: $(DRIVER_SUITE) $(DRIVERS)/driver_vulkan.o $(DRIVERS)/vulkan_device.o \
        $(EXAMPLE_LIB) $(HOST_LIB)
	$(Q)$(CC) $(filter %.o,$^) $(EXAMPLE_LIB) $(HOST_LIBS) $(HOST_CMOCKA) -lvulkan -o $@

$(DRIVERS)/shaders.log:
	$(call run_test,tests/drivers/build-shaders.sh $(DRIVERS)/shaders)
$(GL_DRIVER_LOGS): $(DRIVERS)/%.log: $(DRIVERS)/on-gl $(DRIVERS)/shaders.log
	$(call run_test,$< $* $(DRIVERS)/shaders)
$(DRIVERS)/vulkan.log: $(DRIVERS)/on-vulkan $(DRIVERS)/shaders.log
	$(call run_test,$< vulkan $(DRIVERS)/shaders)

.PHONY: test-drivers logs-of-test-drivers
logs-of-test-drivers: $(DRIVER_LOGS)
test-drivers:
	$(call tally,$(DRIVER_LOGS))
	@grep -hv -e '^\[' -e '^tally' -e '^$(DRIVERS)/' $(DRIVER_LOGS)
