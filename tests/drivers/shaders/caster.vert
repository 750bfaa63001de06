INPUT(0) vec3 position;
#ifdef VULKAN
layout(push_constant) uniform caster { mat4 matrix; };
#else
uniform mat4 matrix;
#endif

void main()
{
    gl_Position = matrix * vec4(position, 1.0);
}
