INPUT(0) vec3 position;
#ifdef VULKAN
layout(push_constant) uniform caster { vec4 qs_exact[5]; };
#else
uniform vec4 qs_exact[5];
#endif

void main()
{
    gl_Position = qs_exact_position(qs_exact, position);
}
