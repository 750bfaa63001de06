#include "count.h"

#include <stdio.h>
#include <stdlib.h>

/* The plugin knows the count_mark_ functions by name and counts nothing inside them, so they must
 * stay apart: not inlined, cloned or merged. */
#ifdef __clang__
#define MARK __attribute__((noinline))
#else
#define MARK __attribute__((noipa))
#endif

static MARK void count_mark_start(void)
{
    __asm__ volatile("");
}

static MARK void count_mark_stop(void)
{
    __asm__ volatile("");
}

static MARK void count_mark_report(void)
{
    __asm__ volatile("");
}

static MARK int32_t count_mark_call(count_step *step)
{
    count_mark_start();
    const int32_t result = step();
    count_mark_stop();
    return result;
}

static MARK void count_mark_call_plain(void (*step)(void))
{
    count_mark_start();
    step();
    count_mark_stop();
}

static void report(const char *name, int objects)
{
    printf("%s\t%d\t", name, objects);
    fflush(stdout);
    count_mark_report();
}

void count_require(bool condition, const char *what)
{
    if (!condition) {
        printf("failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

void count_batches(const char *name, count_prepare *prepare, count_step *step, int calls,
                   int objects)
{
    for (int index = 0; index < calls; index++) {
        if (prepare)
            prepare(index);
        const int32_t status = count_mark_call(step);
        if (status != 0)
            printf("call %d gave status %ld\n", index, (long)status);
        count_require(status == 0, name);
    }
    report(name, objects);
}

void count_calls(const char *name, count_prepare *prepare, count_step *step, int calls)
{
    count_batches(name, prepare, step, calls, 1);
}

void count_answers(const char *name, count_prepare *prepare, count_step *step, int calls)
{
    int32_t last = 0;
    bool varies = false;
    for (int index = 0; index < calls; index++) {
        prepare(index);
        const int32_t answer = count_mark_call(step);
        varies = varies || (index > 0 && answer != last);
        last = answer;
    }
    if (!varies)
        printf("every call gave %ld\n", (long)last);
    count_require(varies, name);
    report(name, 1);
}

void count_plain(const char *name, count_prepare *prepare, void (*step)(void), int calls,
                 int objects)
{
    for (int index = 0; index < calls; index++) {
        if (prepare)
            prepare(index);
        count_mark_call_plain(step);
    }
    report(name, objects);
}

void count_section(const char *title)
{
    printf("%s\n", title);
}

static void hundred_nops(void)
{
    __asm__ volatile(".rept 100\nnop\n.endr");
}

void count_calibrate(void)
{
    count_plain("calibration", NULL, hundred_nops, 3, 1);
}
