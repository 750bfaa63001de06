/* Conversions from what a renderer holds, and the other small helpers. */
#include "rows.h"
#include "scene.h"

static fix16_t number, degrees;
static qs_vec3 vector, target;
static qs_view view;
static qs_config config;
static qs_status status;
static const qs_eye eyes[] = {{F16(-1.2), F16(0.9), F16(-1.1), F16(1), F16(-0.032)},
                              {F16(-0.9), F16(1.2), F16(-1.1), F16(1), F16(0.032)}};

static void pick(int index)
{
    scene_view(index);
    target = scene_object(index, F16(30)).center;
    degrees = F16(30) + index * F16(3);
    status = index;
}

static qs_status fix16_from_f32(void)
{
    return qs_fix16_from_f32(&number, camera.eye[0]);
}

static qs_status vec3_from_f32(void)
{
    return qs_vec3_from_f32(&vector, camera.eye);
}

static qs_status vec3_from_fixed(void)
{
    return qs_vec3_from_fixed(&vector, target.x, target.y, target.z, 12);
}

static qs_status direction_from_f32(void)
{
    return qs_direction_from_f32(&vector, camera.forward);
}

static qs_status forward_from_target(void)
{
    return qs_forward_from_target(&vector, &camera.fixed.eye, &target);
}

static qs_status view_from_matrix(void)
{
    return qs_view_from_matrix_f32(&view, (const float *)camera.view, QS_LAYOUT_COLUMN_MAJOR,
                                   false);
}

static void config_default(void)
{
    config = qs_config_default();
}

static qs_status set_fov(void)
{
    return qs_config_set_fov(&config, degrees, F16(16.0 / 9));
}

static qs_status set_fixed(void)
{
    return qs_config_set_fixed(&config, 16);
}

static qs_status set_eyes(void)
{
    return qs_config_set_eyes(&config, eyes, 2);
}

static int32_t status_text(void)
{
    return *qs_status_text(status);
}

void rows_input(void)
{
    count_section("Input helpers");
    count_calls("`qs_fix16_from_f32`", pick, fix16_from_f32, VIEWS);
    count_calls("`qs_vec3_from_f32`", pick, vec3_from_f32, VIEWS);
    count_calls("`qs_vec3_from_fixed`", pick, vec3_from_fixed, VIEWS);
    count_calls("`qs_direction_from_f32`", pick, direction_from_f32, VIEWS);
    count_calls("`qs_forward_from_target`", pick, forward_from_target, VIEWS);
    count_calls("`qs_view_from_matrix_f32`", pick, view_from_matrix, VIEWS);
    count_plain("`qs_config_default`", NULL, config_default, 1, 1);
    count_calls("`qs_config_set_fov`", pick, set_fov, VIEWS);
    count_calls("`qs_config_set_fixed`", NULL, set_fixed, 1);
    count_calls("`qs_config_set_eyes`, two eyes", NULL, set_eyes, 1);
    count_answers("`qs_status_text`", pick, status_text, VIEWS);
}
