#include "gl_target.h"

#include <GLES2/gl2.h>
#include <stdio.h>
#include <stdlib.h>

unsigned gl_attach_buffer(unsigned attachment, unsigned format, int width, int height)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

void gl_require_no_error(void)
{
    GLenum error = glGetError();
    if (error != GL_NO_ERROR) {
        fprintf(stderr, "drawing failed with GL error 0x%x\n", error);
        exit(EXIT_FAILURE);
    }
}
