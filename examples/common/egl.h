/* A GL context with no window or display server. Draw into framebuffer objects. */
#ifndef EXAMPLE_EGL_H
#define EXAMPLE_EGL_H

#include <stdbool.h>

typedef enum context_kind { CONTEXT_ES2, CONTEXT_ES3, CONTEXT_GL_CORE } context_kind;

/* Makes a context current, or prints why it cannot. On Mesa, CONTEXT_ES2 is ES 2.0 and no later. */
bool egl_open(context_kind kind);
void egl_close(void);

#endif
