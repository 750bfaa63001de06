// Optional helpers for the shadow pass, in any GLSL version. An ordinary pass needs neither:
// gl_Position = caster_matrix * position.

#ifdef GL_ES
precision highp float;
#endif

// Vertex stage, for scrolled maps. exact is qs_exact_caster.vectors, and position is relative to
// its origin. The vertex is rounded to 1/256 texel before the window's whole-texel shift is added,
// so float rounding cannot depend on where the window is.
vec4 qs_exact_position(vec4 exact[5], vec3 position)
{
    vec4 local = vec4(position, 1.0);
    vec3 spot = vec3(dot(exact[0], local), dot(exact[1], local), dot(exact[2], local));
    spot.xy = floor(spot.xy * 256.0 + 0.5) / 256.0;
    return vec4((spot + exact[3].xyz) * exact[4].xyz, 1.0);
}

// Fragment stage, for GPUs without depth textures: gl_FragColor = qs_pack_depth(gl_FragCoord.z).
// Keep the depth test and polygon offset on, dithering and blending off, and clear every channel to
// qs_pass.clear_depth.
vec4 qs_pack_depth(float depth)
{
    float steps = floor(clamp(depth, 0.0, 1.0) * 65535.0 + 0.5);
    float high = floor(steps / 256.0);
    return vec4(high, steps - 256.0 * high, 0.0, 255.0) / 255.0;
}
