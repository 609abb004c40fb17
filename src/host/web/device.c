/* A browser hands out a device only later, so the page has opened one before the module starts. It also hears of the
 * device's errors itself. */
#include "host/device.h"

#include "host/web/script.h"
#include "render/core/gpu.h"

BRN_FROM_PAGE(device) WGPUDevice brn_web_device(void);
BRN_FROM_PAGE(device_is_software) bool brn_web_device_is_software(void);

BrnStatus brn_device_open(BrnDevice *device, BrnSurfaceMaker *make_surface, void *context, BrnError *err) {
    (void)make_surface, (void)context, (void)err;
    *device = (BrnDevice){.device = brn_web_device(), .software = brn_web_device_is_software(), .name = "WebGPU"};
    return BRN_OK;
}

void brn_device_poll(BrnDevice *device, bool wait) { (void)device, (void)wait; } /* Callbacks come between frames. */

void brn_device_close(BrnDevice *device) { BRN_GPU_RELEASE(Device, device->device); }

/* A script cannot pass a struct by value. */
BRN_TO_PAGE(mapped)
void brn_web_mapped(WGPUBufferMapCallback callback, WGPUMapAsyncStatus status, void *first, void *second) {
    callback(status, (WGPUStringView){0}, first, second);
}
