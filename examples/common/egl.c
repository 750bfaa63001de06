#define _POSIX_C_SOURCE 200112L
#include "egl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

static bool fail(const char *call)
{
    fprintf(stderr, "%s failed with EGL error 0x%x; `make setup` installs a headless driver\n",
            call, (unsigned)eglGetError());
    return false;
}

bool egl_open(context_kind kind)
{
    /* Asked for ES 2, Mesa would give its newest ES. */
    if (kind == CONTEXT_ES2)
        setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 1);
    else
        unsetenv("MESA_GLES_VERSION_OVERRIDE");

    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL))
        return fail("eglInitialize");
    if (!eglBindAPI(kind == CONTEXT_GL_CORE ? EGL_OPENGL_API : EGL_OPENGL_ES_API))
        return fail("eglBindAPI");

    /* Desktop GL 3.3 is a core profile by default. */
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, kind == CONTEXT_ES2 ? 2 : 3,
                              EGL_CONTEXT_MINOR_VERSION, kind == CONTEXT_GL_CORE ? 3 : 0, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (context == EGL_NO_CONTEXT)
        return fail("eglCreateContext");
    return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) ||
           fail("eglMakeCurrent");
}

void egl_close(void)
{
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglTerminate(display);
}
