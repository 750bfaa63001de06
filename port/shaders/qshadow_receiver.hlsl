// qshadow's receiver for Shader Model 4 and later. See qshadow_receiver.glsl for the definitions
// to make first. QS_BUFFER, QS_TEXTURE and QS_STATE name the registers.

#ifndef QS_BUFFER
#define QS_BUFFER b0
#endif
#ifndef QS_TEXTURE
#define QS_TEXTURE t0
#endif
#ifndef QS_STATE
#define QS_STATE s0
#endif

cbuffer qs_block : register(QS_BUFFER)
{
    float4 qs_uniforms[4 + 5 * QS_CASCADES];
};

#ifdef QS_ARRAY
Texture2DArray qs_map : register(QS_TEXTURE);
#define QS_PLACE(uv, layer) float3(uv, layer)
#else
Texture2D qs_map : register(QS_TEXTURE);
#define QS_PLACE(uv, layer) (uv)
#endif

#ifdef QS_HARDWARE_COMPARE
SamplerComparisonState qs_state : register(QS_STATE);
#define QS_COMPARE(uv, layer, depth) qs_map.SampleCmpLevelZero(qs_state, QS_PLACE(uv, layer), depth)
#else
SamplerState qs_state : register(QS_STATE);
#define QS_FETCH(uv, layer) qs_map.SampleLevel(qs_state, QS_PLACE(uv, layer), 0.0)
#endif

#define QS_HLSL
#define vec2 float2
#define vec3 float3
#define vec4 float4
#include "qshadow_receiver.glsl"
#undef vec2
#undef vec3
#undef vec4
