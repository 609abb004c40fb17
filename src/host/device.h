/* A GPU. host/native and host/web each define these. */
#ifndef BRN_HOST_DEVICE_H
#define BRN_HOST_DEVICE_H

#include "render/core/gpu.h"

/* Must not move while it is open. */
typedef struct BrnDevice {
    WGPUInstance instance;
    WGPUSurface surface;
    WGPUAdapter adapter;
    WGPUDevice device;
    bool software;
    BrnTrial trial;
    char name[128];
    BrnError error; /* The first that the device or the renderer had. */
} BrnDevice;

typedef WGPUSurface BrnSurfaceMaker(WGPUInstance instance, void *context);

/* `make_surface` is NULL if there is no window. */
BrnStatus brn_device_open(BrnDevice *device, BrnSurfaceMaker *make_surface, void *context, BrnError *err);
/* Runs the callbacks of the work that is done, after waiting for all of it if asked. */
void brn_device_poll(BrnDevice *device, bool wait);
void brn_device_close(BrnDevice *device); /* Ignores the zero value. */

#endif
