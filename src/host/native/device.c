/* Opens a GPU, or the software driver where there is none. This is the only file that knows of wgpu-native. */
#include "host/device.h"

#include "base/status.h"
#include "host/bundled.h"
#include "render/core/gpu.h"

#include <stdio.h>
#include <string.h>
#include <wgpu.h>

/* wgpu-native answers each request before it returns. */
static void take_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message, void *context,
                         void *unused) {
    (void)message, (void)unused;
    ((BrnDevice *)context)->adapter = status == WGPURequestAdapterStatus_Success ? adapter : NULL;
}

static void note_failure(BrnDevice *device, BrnStatus status, const char *what, WGPUStringView message) {
    if (device->error.status == BRN_OK)
        brn_error_set(&device->error, status, "%s: %s: %.*s", device->name, what,
                      (int)(message.length < INT_MAX ? message.length : INT_MAX), message.data ? message.data : "");
}

static void take_device(WGPURequestDeviceStatus status, WGPUDevice opened, WGPUStringView message, void *context,
                        void *unused) {
    (void)unused;
    if (status == WGPURequestDeviceStatus_Success)
        ((BrnDevice *)context)->device = opened;
    else
        note_failure(context, BRN_UNSUPPORTED, "cannot be opened", message);
}

static void note_error(const WGPUDevice *which, WGPUErrorType type, WGPUStringView message, void *context,
                       void *unused) {
    (void)which, (void)unused;
    if (type == WGPUErrorType_OutOfMemory)
        note_failure(context, BRN_NO_MEMORY, "ran out of memory; use a smaller size or render scale", message);
    else
        note_failure(context, BRN_UNSUPPORTED, "refused the frame", message);
}

static void note_loss(const WGPUDevice *which, WGPUDeviceLostReason reason, WGPUStringView message, void *context,
                      void *unused) {
    (void)which, (void)unused;
    if (reason == WGPUDeviceLostReason_Unknown)
        note_failure(context, BRN_IO, "stopped working", message);
}

static void release(BrnDevice *device) {
    BRN_GPU_RELEASE(Surface, device->surface);
    BRN_GPU_RELEASE(Device, device->device);
    BRN_GPU_RELEASE(Adapter, device->adapter);
    BRN_GPU_RELEASE(Instance, device->instance);
}

static void find_adapter(BrnDevice *device, BrnSurfaceMaker *make_surface, void *context) {
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Primary};
    device->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    /* With no driver at all, making a surface would end the process. */
    if (wgpuInstanceEnumerateAdapters(device->instance, NULL, NULL)) {
        device->surface = make_surface ? make_surface(device->instance, context) : NULL;
        WGPURequestAdapterOptions options = {.featureLevel = WGPUFeatureLevel_Core,
                                             .powerPreference = WGPUPowerPreference_HighPerformance,
                                             .compatibleSurface = device->surface};
        wgpuInstanceRequestAdapter(device->instance, &options,
                                   (WGPURequestAdapterCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                                    .callback = take_adapter,
                                                                    .userdata1 = device});
    }
    if (!device->adapter)
        release(device);
}

static void begin_trial(WGPUDevice device) { wgpuDevicePushErrorScope(device, WGPUErrorFilter_Validation); }

static void take_verdict(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView message, void *said,
                         void *unused) {
    (void)status, (void)unused;
    if (type != WGPUErrorType_NoError)
        *(char **)said = strndup(message.data ? message.data : "", message.length);
}

static char *end_trial(WGPUDevice device) {
    char *said = NULL;
    wgpuDevicePopErrorScope(device, (WGPUPopErrorScopeCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                                    .callback = take_verdict,
                                                                    .userdata1 = (void *)&said});
    return said;
}

BrnStatus brn_device_open(BrnDevice *device, BrnSurfaceMaker *make_surface, void *context, BrnError *err) {
    *device = (BrnDevice){.trial = {begin_trial, end_trial}};
    find_adapter(device, make_surface, context);
    char driver[PATH_MAX];
    /* The environment is the only way to name a driver to Vulkan's loader. A user's own choice stands. */
    if (!device->adapter && !getenv("VK_DRIVER_FILES") && brn_bundled_path("driver.json", driver)) {
        setenv("VK_DRIVER_FILES", driver, 1);
        find_adapter(device, make_surface, context);
        unsetenv("VK_DRIVER_FILES");
    }
    if (!device->adapter)
        return brn_fail(err, BRN_UNSUPPORTED, "no GPU or software driver can draw here; %s",
                        getenv("VK_DRIVER_FILES") ? "check or unset VK_DRIVER_FILES"
                                                  : "install a Vulkan driver, such as Debian's mesa-vulkan-drivers");
    WGPUAdapterInfo info = {.adapterType = WGPUAdapterType_Unknown};
    wgpuAdapterGetInfo(device->adapter, &info);
    device->software = info.adapterType == WGPUAdapterType_CPU;
    (void)snprintf(device->name, sizeof device->name, "%.*s", (int)info.device.length,
                   info.device.data ? info.device.data : "");
    wgpuAdapterInfoFreeMembers(info);

    WGPULimits limits = {0};
    wgpuAdapterGetLimits(device->adapter, &limits);
    WGPUDeviceDescriptor desc = {.requiredLimits = &limits,
                                 .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                                            .callback = note_loss,
                                                            .userdata1 = device},
                                 .uncapturedErrorCallbackInfo = {.callback = note_error, .userdata1 = device}};
    wgpuAdapterRequestDevice(device->adapter, &desc,
                             (WGPURequestDeviceCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                             .callback = take_device,
                                                             .userdata1 = device});
    return device->device ? BRN_OK : brn_fail(err, BRN_UNSUPPORTED, "%s", device->error.message);
}

void brn_device_poll(BrnDevice *device, bool wait) {
    if (device->device)
        wgpuDevicePoll(device->device, wait, NULL);
}

void brn_device_close(BrnDevice *device) { release(device); }
