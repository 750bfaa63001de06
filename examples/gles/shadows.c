#include "shadows.h"

#include "common/gl_program.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *complaint)
{
    if (!holds) {
        fprintf(stderr, "shadows: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static void check(qs_status status)
{
    require(status == QS_OK, qs_status_text(status));
}

static qs_vec3 point(const float value[3])
{
    qs_vec3 result;
    check(qs_vec3_from_f32(&result, value));
    return result;
}

static qs_box bounds(const scene_object *object)
{
    float low[3], high[3];
    for (int i = 0; i < 3; i++) {
        low[i] = object->origin[i] + object->low[i];
        high[i] = object->origin[i] + object->high[i];
    }
    return (qs_box){point(low), point(high)};
}

static void configure(shadow_map *map, const shadow_settings *settings)
{
    qs_config config = qs_config_default();
    config.backend = &qs_backend_gles2;
    config.atlas = true; /* ES 2 has no array textures */
    config.allow_npot = true;
    config.resolution = (uint32_t)settings->resolution;
    config.cascade_count = settings->cascades;
    config.filter = settings->filter;
    config.blend = F16(0.1);
    config.cache = settings->cached ? QS_CACHE_WRAP : QS_CACHE_OFF;
    config.slack = settings->cached ? F16(0.1) : 0;
    check(qs_fix16_from_f32(&config.view_near, settings->start));
    check(qs_fix16_from_f32(&config.shadow_distance, settings->end));
    check(qs_config_set_fov(&config, F16(CAMERA_DEGREES), F16(CAMERA_ASPECT)));
    check(qs_init(&map->state, &config));
    check(qs_shader_definitions(map->defines, &map->state));
    map->cascades = config.cascade_count;
}

void shadows_open(shadow_map *map, const shadow_settings *settings)
{
    *map = (shadow_map){0};
    configure(map, settings);

    qs_pass pass;
    check(qs_pass_state(&pass, &map->state, 0));
    glGenTextures(1, &map->texture);
    glBindTexture(GL_TEXTURE_2D, map->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, pass.texture_width, pass.texture_height, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    /* The shipped receiver filters and wraps for itself. */
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &map->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map->texture, 0);
    require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE,
            "the driver cannot draw into a depth texture of this resolution");

    char *helpers = gl_shader_file("qshadow_caster.glsl");
    const char *vertex[] = {helpers,
                            "uniform vec4 exact[5];\n"
                            "attribute vec3 position;\n"
                            "void main() { gl_Position = qs_exact_position(exact, position); }\n",
                            NULL};
    map->caster_program = gl_program(vertex, (const char *[]){"void main() {}\n", NULL});
    require(map->caster_program, "the caster program does not build");
    free(helpers);
}

void shadows_close(shadow_map *map)
{
    glDeleteProgram(map->caster_program);
    glDeleteFramebuffers(1, &map->framebuffer);
    glDeleteTextures(1, &map->texture);
}

void shadows_touch(shadow_map *map, const scene_object *object)
{
    qs_box box = bounds(object);
    check(qs_invalidate_box(&map->state, &box));
}

void shadows_forget(shadow_map *map)
{
    check(qs_invalidate_all(&map->state));
}

static void draw_region(shadow_map *map, const scene *world, const qs_region *region)
{
    const qs_rect *scissor = &region->scissor;
    glScissor(scissor->x, scissor->y, scissor->width, scissor->height);
    glClear(GL_DEPTH_BUFFER_BIT);
    map->texels_drawn += (long long)scissor->width * scissor->height;

    GLint uniform = glGetUniformLocation(map->caster_program, "exact");
    for (size_t i = 0; i < world->object_count; i++) {
        const scene_object *object = &world->objects[i];
        qs_box box = bounds(object);
        if (!qs_volume_keeps_box(&region->volume, &box))
            continue;
        qs_vec3 origin = point(object->origin);
        qs_exact_caster exact;
        check(qs_region_exact_f32(&exact, &map->state, region, &origin));
        glViewport(exact.viewport.x, exact.viewport.y, exact.viewport.width, exact.viewport.height);
        glUniform4fv(uniform, 5, exact.vectors[0]);
        glDrawArrays(GL_TRIANGLES, (GLint)object->first, (GLsizei)object->count);
    }
}

static void draw_cascade(shadow_map *map, const scene *world, int cascade)
{
    qs_pass pass;
    check(qs_pass_state(&pass, &map->state, cascade));
    glPolygonOffset(pass.bias.slope, pass.bias.constant);
    glClearDepthf(pass.clear_depth);
    glDepthFunc(pass.depth_test == QS_COMPARE_LESS_EQUAL ? GL_LEQUAL : GL_GEQUAL);

    qs_redraw redraw;
    qs_region region;
    check(qs_redraw_begin(&redraw, &map->state, cascade));
    while (qs_redraw_next(&region, &redraw, &map->state))
        draw_region(map, world, &region);
    check(qs_redraw_end(&map->state, cascade));
}

void shadows_draw(shadow_map *map, const scene *world, const camera *view, const float sunlight[3])
{
    qs_vec3 travel, eye = point(view->eye), forward = point(view->forward);
    uint32_t due;
    check(qs_direction_from_f32(&travel, sunlight));
    check(qs_set_light(&map->state, &travel));
    check(qs_update(&map->state, &eye, &forward));
    check(qs_schedule(&due, &map->state));

    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glUseProgram(map->caster_program);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (int cascade = 0; cascade < map->cascades; cascade++)
        if (due >> cascade & 1)
            draw_cascade(map, world, cascade);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_SCISSOR_TEST);
}

void shadows_bind(const shadow_map *map, GLuint program, const float origin[3])
{
    qs_vec3 fixed_origin = point(origin);
    qs_uniforms uniforms;
    check(qs_uniforms_f32(&uniforms, &map->state, &fixed_origin));
    glUseProgram(program);
    glUniform4fv(glGetUniformLocation(program, "qs_uniforms"), QS_UNIFORM_VECTORS(map->cascades),
                 uniforms.vectors[0]);
    glUniform1i(glGetUniformLocation(program, "qs_map"), 0);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, map->texture);
}

void shadows_print_report(const shadow_map *map, double unit)
{
    for (int cascade = 0; cascade < map->cascades; cascade++) {
        qs_report report;
        check(qs_describe(&report, &map->state, cascade));
        printf("texel_size_%d %.3g\n", cascade, fix16_to_dbl(report.texel_size) * unit);
        printf("contact_gap_%d %.3g\n", cascade, fix16_to_dbl(report.contact_gap) * unit);
    }
}
