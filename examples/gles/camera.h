/* A perspective camera with Y up. */
#ifndef EXAMPLE_CAMERA_H
#define EXAMPLE_CAMERA_H

#define CAMERA_DEGREES 36.0f /* from the picture's bottom to its top */
#define CAMERA_ASPECT 1.6f

typedef struct camera {
    float eye[3], forward[3];
} camera;

#endif
