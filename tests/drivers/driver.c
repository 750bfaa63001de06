/* What the drivers share. */
#include "driver.h"

#include "common/allocated.h"

driver_info driver;

void *read_shader(size_t *size, const char *name, const char *suffix)
{
    enum { LARGEST = 1 << 18 };
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/%s%s", driver.shader_directory, driver.dialect, name,
             suffix);
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    void *bytes = allocated(calloc(LARGEST + 1, 1));
    *size = fread(bytes, 1, LARGEST, file);
    fclose(file);
    return bytes;
}

void unpack_depths(double *out, const void *texels, size_t count, int format, int d24_shift)
{
    for (size_t i = 0; i < count; i++) {
        if (format == QS_DEPTH_16)
            out[i] = ((const uint16_t *)texels)[i] / 65535.0;
        else if (format == QS_DEPTH_24)
            out[i] = (((const uint32_t *)texels)[i] >> d24_shift & 0xFFFFFF) / 16777215.0;
        else
            out[i] = ((const float *)texels)[i];
    }
}
