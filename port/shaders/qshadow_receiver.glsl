// qshadow's receiver: qs_visibility(position, normal) gives 0 (shadowed) to 1 (lit).
// One source for GLSL ES 1.00 and 3.00, GLSL 3.30, Vulkan GLSL and, through qshadow_receiver.hlsl,
// HLSL. Put it after #version and these definitions, which must match the qs_config:
//
//   QS_CASCADES          cascade_count
//   QS_FILTER            filter, 1 to 4
//   QS_HARDWARE_COMPARE  if hardware_compare is set
//   QS_ARRAY             if qs_map is an array texture with a layer per cascade
//   QS_PACKED            if qs_map is RGBA8, written with qs_pack_depth
//   QS_SET, QS_BINDING   Vulkan: the uniform block's place; qs_map takes the next binding

#if !defined(QS_CASCADES) || !defined(QS_FILTER)
#error Define QS_CASCADES and QS_FILTER to match the qs_config
#endif

#ifndef QS_HLSL
#ifdef GL_ES
#if __VERSION__ < 300 && !defined(GL_FRAGMENT_PRECISION_HIGH)
#error qshadow needs highp in fragment shaders: mediump cannot compare 16-bit depth
#endif
precision highp float;
#define QS_PRECISION highp
#else
#define QS_PRECISION
#endif

#if defined(QS_HARDWARE_COMPARE) && defined(QS_ARRAY)
#define QS_SAMPLER sampler2DArrayShadow
#define QS_COMPARE(uv, layer, depth) texture(qs_map, vec4(uv, layer, depth))
#elif defined(QS_HARDWARE_COMPARE)
#define QS_SAMPLER sampler2DShadow
#define QS_COMPARE(uv, layer, depth) textureLod(qs_map, vec3(uv, depth), 0.0)
#elif defined(QS_ARRAY)
#define QS_SAMPLER sampler2DArray
#define QS_FETCH(uv, layer) textureLod(qs_map, vec3(uv, layer), 0.0)
#elif __VERSION__ < 130
#define QS_SAMPLER sampler2D
#define QS_FETCH(uv, layer) texture2D(qs_map, uv)
#else
#define QS_SAMPLER sampler2D
#define QS_FETCH(uv, layer) textureLod(qs_map, uv, 0.0)
#endif

#ifdef VULKAN
layout(set = QS_SET, binding = QS_BINDING, std140) uniform qs_block {
    vec4 qs_uniforms[4 + 5 * QS_CASCADES];
};
layout(set = QS_SET, binding = QS_BINDING + 1) uniform QS_PRECISION QS_SAMPLER qs_map;
#else
uniform vec4 qs_uniforms[4 + 5 * QS_CASCADES];
uniform QS_PRECISION QS_SAMPLER qs_map;
#endif
#endif

#define QS_VIEW_PLANE qs_uniforms[0]         // gives view depth; 0 in focus mode
#define QS_FOCUS qs_uniforms[1]              // xyz: the eye, w: 1 in focus mode
#define QS_SIZE qs_uniforms[2].x             // texels across a window
#define QS_TEXEL_TO_UV qs_uniforms[2].yz
#define QS_RECEIVER_SLOPE qs_uniforms[2].w
#define QS_DEPTH_FLIP qs_uniforms[3].xy      // stored depth = x + y * depth, and the reverse
#define QS_NORMAL_OFFSET qs_uniforms[3].z    // texels

struct qs_window {
    vec4 x, y, z; // position to texels and to depth, 0 nearest the light
    vec4 tile;    // xy: the tile's corner, zw: where the window's first texel is kept
    vec4 metrics; // x: texel size, y: depth range, z: end, w: 1 / length of the band before the end
    float layer;
};

// Texel coordinates in the window to texture coordinates.
vec2 qs_address(qs_window window, vec2 texel)
{
    vec2 kept = texel + window.tile.zw;
    return (kept - QS_SIZE * step(QS_SIZE, kept) + window.tile.xy) * QS_TEXEL_TO_UV;
}

#ifdef QS_HARDWARE_COMPARE

// One reference serves every texel, so it is that of the texel farthest up the plane. The 1/32
// allows for a sampler that rounds coordinates.
float qs_filter(qs_window window, vec3 spot, vec2 gradient)
{
    vec2 texel = floor(spot.xy - sign(gradient) * (0.5 * float(QS_FILTER - 1) + 1.0 / 32.0)) + 0.5;
    float nearest = spot.z + min(0.0, dot(gradient, texel - spot.xy));
    float reference = QS_DEPTH_FLIP.x + QS_DEPTH_FLIP.y * nearest;
#if QS_FILTER <= 2
    return QS_COMPARE(qs_address(window, spot.xy), window.layer, reference);
#else
    float lit = 0.0;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++)
            lit += QS_COMPARE(qs_address(window, spot.xy + vec2(column, row)), window.layer, reference);
    return lit / 9.0;
#endif
}

#else

float qs_stored_depth(qs_window window, vec2 texel)
{
    vec4 stored = QS_FETCH(qs_address(window, texel), window.layer);
#ifdef QS_PACKED
    vec2 bytes = floor(stored.rg * 255.0 + 0.5);
    stored.r = (bytes.x * 256.0 + bytes.y) / 65535.0;
#endif
    return QS_DEPTH_FLIP.x + QS_DEPTH_FLIP.y * stored.r;
}

// An even filter is bilinear: its first and last taps share one tap's weight.
float qs_tap_weight(int tap, float fraction)
{
#if QS_FILTER == 2 || QS_FILTER == 4
    return (tap == 0 ? 1.0 - fraction : tap == QS_FILTER - 1 ? fraction : 1.0) / float(QS_FILTER - 1);
#else
    return 1.0 / float(QS_FILTER);
#endif
}

// Each texel meets the nearer of the receiver's depth (right in valleys) and its plane's depth at
// that texel (right on ridges).
float qs_filter(qs_window window, vec3 spot, vec2 gradient)
{
    vec2 corner = spot.xy - 0.5 * float(QS_FILTER - 1);
    vec2 first = floor(corner);
    vec2 fraction = corner - first;
    float shade = 0.0;
    for (int row = 0; row < QS_FILTER; row++) {
        for (int column = 0; column < QS_FILTER; column++) {
            vec2 texel = first + vec2(column, row) + 0.5;
            float reference = spot.z + min(0.0, dot(gradient, texel - spot.xy));
            if (qs_stored_depth(window, texel) < reference)
                shade += qs_tap_weight(column, fraction.x) * qs_tap_weight(row, fraction.y);
        }
    }
    return max(1.0 - shade, 0.0);
}

#endif

float qs_lookup(qs_window window, vec3 position, vec3 normal)
{
    vec4 moved = vec4(position + normal * (QS_NORMAL_OFFSET * window.metrics.x), 1.0);
    vec3 spot = vec3(dot(window.x, moved), dot(window.y, moved), dot(window.z, moved));
    vec2 from_middle = abs(spot.xy - 0.5 * QS_SIZE);
    if (max(from_middle.x, from_middle.y) > 0.5 * (QS_SIZE - float(QS_FILTER - 1)) || spot.z < 0.0 || spot.z > 1.0)
        return 1.0;

    vec2 across = vec2(dot(window.x.xyz, normal), dot(window.y.xyz, normal)) * window.metrics.x;
    float facing = -dot(window.z.xyz, normal) * window.metrics.y;
    // Just past edge-on still counts as facing, so that rounding cannot drop the plane there.
    float rate = facing > -1.0 / 1024.0 ? QS_RECEIVER_SLOPE / max(facing, 1.0 / 64.0) : 0.0;
    return qs_filter(window, spot, across * (rate * window.metrics.x / window.metrics.y));
}

// position is relative to the origin given to qs_uniforms_f32; normal has unit length.
float qs_visibility(vec3 position, vec3 normal)
{
    float depth = dot(QS_VIEW_PLANE, vec4(position, 1.0)) + QS_FOCUS.w * distance(position, QS_FOCUS.xyz);
    float shade = 0.0;
    float unclaimed = 1.0;
    for (int i = 0; i < QS_CASCADES; i++) {
        qs_window window;
        window.metrics = qs_uniforms[8 + 5 * i];
        float weight = unclaimed * clamp((window.metrics.z - depth) * window.metrics.w, 0.0, 1.0);
        if (weight > 0.0) {
            window.x = qs_uniforms[4 + 5 * i];
            window.y = qs_uniforms[5 + 5 * i];
            window.z = qs_uniforms[6 + 5 * i];
            window.tile = qs_uniforms[7 + 5 * i];
            window.layer = float(i);
            shade += weight * (1.0 - qs_lookup(window, position, normal));
            unclaimed -= weight;
        }
    }
    return 1.0 - shade;
}
