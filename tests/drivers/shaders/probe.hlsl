#include "qshadow_receiver.hlsl"

float4 main(float3 position : TEXCOORD0, float3 normal : TEXCOORD1) : SV_Target
{
    return qs_visibility(position, normal);
}
