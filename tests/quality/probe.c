#include "probe.h"

#include "common/allocated.h"
#include "common/gl_program.h"
#include "common/gl_target.h"

#include <GLES3/gl3.h>
#include <string.h>

/* A batch is a square of pixels, one a probe. */
#define BATCH_SIDE 128
#define BATCH ((size_t)BATCH_SIDE * BATCH_SIDE)

probe *probes_add(probes *list, vec point, vec normal, int cascade)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 1024;
        list->items = allocated(realloc(list->items, list->capacity * sizeof *list->items));
    }
    probe *added = &list->items[list->count++];
    *added = (probe){
        .point = vec_to_fixed(point), .normal = vec_to_fixed(normal), .cascade = (uint8_t)cascade};
    vec_store(added->face_normal, normal);
    return added;
}

double probe_on_cpu(const probe *at, const shadow_map *map)
{
    return fix16_to_dbl(qs_visibility(&map->shadow, at->cascade, shadow_map_layer(map, at->cascade),
                                      (size_t)map->width, &at->point, &at->normal));
}

void probes_on_cpu(probes *list, const shadow_map *map)
{
    for (size_t i = 0; i < list->count; i++)
        list->items[i].visibility = (float)probe_on_cpu(&list->items[i], map);
}

static GLuint compile_receiver(const char *definitions)
{
    static const char dialect[] = "#if __VERSION__ >= 300\n"
                                  "#define attribute in\n"
                                  "#define texture2D texture\n"
                                  "#endif\n";
    char *receiver = gl_shader_file("qshadow_receiver.glsl");
    char *packing = gl_shader_file("qshadow_caster.glsl");
    const char *vertex[] = {
        definitions, dialect,
        "attribute vec2 position; void main() { gl_Position = vec4(position, 0.0, 1.0); }", NULL};
    const char *fragment[] = {
        definitions,
        receiver,
        packing,
        dialect,
        "#if __VERSION__ >= 300\n"
        "out vec4 answer;\n"
        "#else\n"
        "#define answer gl_FragColor\n"
        "#endif\n"
        "uniform highp sampler2D points, normals;"
        "void main() {"
        "    vec2 at = gl_FragCoord.xy / float(BATCH_SIDE);"
        "    answer = qs_pack_depth(qs_visibility(texture2D(points, at).xyz,"
        "                                         texture2D(normals, at).xyz));"
        "}",
        NULL};
    GLuint program = gl_program(vertex, fragment);
    free(receiver);
    free(packing);
    if (!program)
        exit(EXIT_FAILURE);
    return program;
}

static GLuint receiver_program(const shadow_map *map)
{
    static struct {
        char definitions[256];
        GLuint program;
    } known[64];
    char shipped[QS_DEFINITIONS_SIZE], definitions[sizeof known->definitions];
    MUST(qs_shader_definitions(shipped, &map->shadow));
    snprintf(definitions, sizeof definitions, "#version %s\n#define BATCH_SIDE %d\n%s%s",
             map->config.backend == &qs_backend_gles2 ? "100" : "300 es", BATCH_SIDE, shipped,
             map->packed ? "#define QS_PACKED\n" : "");
    int slot = 0;
    while (slot < COUNT(known) - 1 && known[slot].program &&
           strcmp(known[slot].definitions, definitions) != 0)
        slot++;
    if (strcmp(known[slot].definitions, definitions) != 0) {
        memcpy(known[slot].definitions, definitions, sizeof definitions);
        known[slot].program = compile_receiver(definitions);
    }
    return known[slot].program;
}

/* Leaves float textures for points and normals on units 1 and 2. */
static void bind_batch_target(void)
{
    static GLuint framebuffer, inputs[2];
    if (!framebuffer) {
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        gl_attach_buffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, BATCH_SIDE, BATCH_SIDE);
        glGenTextures(2, inputs);
        for (int i = 0; i < 2; i++) {
            glActiveTexture(GL_TEXTURE1 + i);
            glBindTexture(GL_TEXTURE_2D, inputs[i]);
            glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, BATCH_SIDE, BATCH_SIDE);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, BATCH_SIDE, BATCH_SIDE);
    glDisable(GL_SCISSOR_TEST);
}

static void run_batch(probe *items, size_t count, vec origin)
{
    static const float cover[] = {-1, -1, 3, -1, -1, 3};
    static float inputs[2][BATCH][4];
    static uint8_t answers[BATCH][4];
    for (size_t i = 0; i < count; i++) {
        vec_store(inputs[0][i], vec_sub(vec_from_fixed(items[i].point), origin));
        vec_store(inputs[1][i], vec_from_fixed(items[i].normal));
    }
    for (int i = 0; i < 2; i++) {
        glActiveTexture(GL_TEXTURE1 + i);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, BATCH_SIDE, BATCH_SIDE, GL_RGBA, GL_FLOAT,
                        inputs[i]);
    }
    glVertexAttribPointer(ATTRIBUTE_POSITION, 2, GL_FLOAT, GL_FALSE, 0, cover);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, BATCH_SIDE, BATCH_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, answers);
    for (size_t i = 0; i < count; i++)
        items[i].visibility = (float)(answers[i][0] * 256 + answers[i][1]) / 65535;
}

void probes_in_shader(probes *list, const shadow_map *map, vec origin)
{
    qs_vec3 fixed_origin = vec_to_fixed(origin);
    qs_uniforms uniforms;
    MUST(qs_uniforms_f32(&uniforms, &map->shadow, &fixed_origin));
    GLuint program = receiver_program(map);
    glUseProgram(program);
    glUniform4fv(glGetUniformLocation(program, "qs_uniforms"),
                 QS_UNIFORM_VECTORS(map->config.cascade_count), uniforms.vectors[0]);
    glUniform1i(glGetUniformLocation(program, "points"), 1);
    glUniform1i(glGetUniformLocation(program, "normals"), 2);
    glBindTexture(map->target, map->texture);

    bind_batch_target();
    for (size_t done = 0; done < list->count; done += BATCH)
        run_batch(list->items + done, list->count - done < BATCH ? list->count - done : BATCH,
                  vec_from_fixed(fixed_origin));
    glActiveTexture(GL_TEXTURE0);
}
