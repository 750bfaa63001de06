/* bounds.h's sphere test, four at a time, where there is NEON. */
#ifndef QSHADOW_WIDE_NEON_H
#define QSHADOW_WIDE_NEON_H

#include "internal.h"

#if defined(__ARM_NEON) && !defined(QS_PORTABLE) && !defined(__ARM_BIG_ENDIAN)

#include <arm_neon.h>
#include <string.h>

/* qs_high of each lane's exact dot product. */
QS_HOT uint32x4_t qs_dot_lanes(const int32x4_t v[3], int32x2_t xy, int32x2_t z)
{
    int64x2_t low = vmull_lane_s32(vget_low_s32(v[0]), xy, 0);
    int64x2_t high = vmull_lane_s32(vget_high_s32(v[0]), xy, 0);
    low = vmlal_lane_s32(low, vget_low_s32(v[1]), xy, 1);
    high = vmlal_lane_s32(high, vget_high_s32(v[1]), xy, 1);
    low = vmlal_lane_s32(low, vget_low_s32(v[2]), z, 0);
    high = vmlal_lane_s32(high, vget_high_s32(v[2]), z, 0);
    return vreinterpretq_u32_s32(
        vuzpq_s32(vreinterpretq_s32_s64(low), vreinterpretq_s32_s64(high)).val[1]);
}

/* Returns how many spheres it has done. */
static inline size_t qs_cull_spheres_by_fours(uint8_t *masks, const qs_shadow *shadow,
                                              const qs_sphere *first, size_t stride, size_t count)
{
    const uint32x4_t used = vdupq_n_u32(qs_cascade_mask(shadow));
    int32x2_t xy[3], z[3];
    uint32x4_t low[QS_MAX_CASCADES][3], size[QS_MAX_CASCADES][2];
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        xy[axis] = vld1_s32(shadow->basis[axis]);
        z[axis] = vdup_n_s32(shadow->basis[axis][2]);
        QS_UNROLL
        for (int i = 0; i < QS_MAX_CASCADES; i++) {
            low[i][axis] = vdupq_n_u32(shadow->cascades[i].low[axis]);
            size[i][QS_PAIR(axis)] = vdupq_n_u32(shadow->cascades[i].fit.size[QS_PAIR(axis)]);
        }
    }

    const char *next = (const char *)first;
    size_t done = 0;
    for (; done + 4 <= count; done += 4) {
        int32x4_t rows[4];
        QS_UNROLL
        for (int i = 0; i < 4; i++)
            rows[i] =
                vld1q_s32((const int32_t *)(const void *)(next + (done + (size_t)i) * stride));
        const int32x4x2_t even = vzipq_s32(rows[0], rows[2]), odd = vzipq_s32(rows[1], rows[3]);
        const int32x4x2_t front = vzipq_s32(even.val[0], odd.val[0]),
                          back = vzipq_s32(even.val[1], odd.val[1]);
        const int32x4_t center[3] = {front.val[0], front.val[1], back.val[0]};
        const uint32x4_t radius = vreinterpretq_u32_s32(vshrq_n_s32(back.val[1], 2));
        const uint32x4_t diameter = vaddq_u32(radius, radius);
        uint32x4_t high[3];
        QS_UNROLL
        for (int axis = 0; axis < 3; axis++)
            high[axis] = vaddq_u32(qs_dot_lanes(center, xy[axis], z[axis]), radius);

        uint32x4_t mask = vdupq_n_u32(0);
        QS_UNROLL
        for (int i = QS_MAX_CASCADES - 1; i >= 0; i--) {
            const uint32x4_t across =
                vmaxq_u32(vsubq_u32(high[0], low[i][0]), vsubq_u32(high[1], low[i][1]));
            const uint32x4_t inside = vandq_u32(
                vcleq_u32(across, vaddq_u32(size[i][QS_ACROSS], diameter)),
                vcleq_u32(vsubq_u32(high[2], low[i][2]), vaddq_u32(size[i][QS_ALONG], diameter)));
            mask = vsliq_n_u32(inside, mask, 1);
        }
        /* A negative radius sets every bit. */
        mask =
            vandq_u32(vorrq_u32(mask, vreinterpretq_u32_s32(vshrq_n_s32(back.val[1], 31))), used);
        const uint16x4_t halves = vmovn_u32(mask);
        const uint32_t bytes =
            vget_lane_u32(vreinterpret_u32_u8(vmovn_u16(vcombine_u16(halves, halves))), 0);
        memcpy(masks + done, &bytes, sizeof bytes);
    }
    return done;
}

#else

#define qs_cull_spheres_by_fours(masks, shadow, first, stride, count) 0

#endif

#endif
