/* The QEMU half of count.h: a TCG plugin that adds up the sizes of the blocks run between two
 * marks, and finishes the line that the guest began. */
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* Debian ships no qemu-plugin.h. This is the part of QEMU's plugin interface used here. */
struct qemu_plugin_tb;
struct qemu_plugin_insn;
typedef void on_translate(uint64_t plugin, struct qemu_plugin_tb *block);
typedef void on_execute(unsigned cpu, void *data);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, on_translate *callback);
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *block, on_execute *callback,
                                          int flags, void *data);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *block, size_t index);
const char *qemu_plugin_insn_symbol(const struct qemu_plugin_insn *instruction);
int qemu_plugin_install(uint64_t plugin, const void *info, int argc, char **argv);
const int qemu_plugin_version = 1;

static uint64_t running, total, worst, calls;
static int counting;

static void add(unsigned cpu, void *size)
{
    (void)cpu;
    running += (uintptr_t)size;
}

/* A mark that straddles a page is two blocks, so each of these may be called twice in a row. */
static void start(unsigned cpu, void *unused)
{
    (void)cpu, (void)unused;
    running = 0;
    counting = 1;
}

static void stop(unsigned cpu, void *unused)
{
    (void)cpu, (void)unused;
    if (!counting)
        return;
    counting = 0;
    calls++;
    total += running;
    if (running > worst)
        worst = running;
}

static void report(unsigned cpu, void *unused)
{
    (void)cpu, (void)unused;
    if (calls == 0)
        return;
    printf("%.1f\t%" PRIu64 "\n", (double)total / (double)calls, worst);
    fflush(stdout);
    total = worst = calls = 0;
}

static void translate(uint64_t plugin, struct qemu_plugin_tb *block)
{
    static const char mark[] = "count_mark_";
    const char *symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
    on_execute *callback = add;
    (void)plugin;
    if (symbol && strncmp(symbol, mark, sizeof mark - 1) == 0) {
        symbol += sizeof mark - 1;
        if (strcmp(symbol, "start") == 0)
            callback = start;
        else if (strcmp(symbol, "stop") == 0)
            callback = stop;
        else if (strcmp(symbol, "report") == 0)
            callback = report;
        else
            return;
    }
    qemu_plugin_register_vcpu_tb_exec_cb(block, callback, 0,
                                         (void *)(uintptr_t)qemu_plugin_tb_n_insns(block));
}

int qemu_plugin_install(uint64_t plugin, const void *info, int argc, char **argv)
{
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, translate);
    return 0;
}
