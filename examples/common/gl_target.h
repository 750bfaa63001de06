/* Off-screen drawing, for any GL or GL ES version. Formats and attachments are GL enums. */
#ifndef EXAMPLE_GL_TARGET_H
#define EXAMPLE_GL_TARGET_H

/* A new renderbuffer, attached to the bound framebuffer. */
unsigned gl_attach_buffer(unsigned attachment, unsigned format, int width, int height);

/* Exits if any GL call has failed since the last check. */
void gl_require_no_error(void);

#endif
