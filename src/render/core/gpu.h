/* A WebGPU device, and what every pass on it shares. The renderer uses core webgpu.h alone and never waits: whoever
 * opens the device also lets its callbacks run. */
#ifndef BRN_RENDER_CORE_GPU_H
#define BRN_RENDER_CORE_GPU_H

#include "base/array.h"
#include "render/core/programs.h"

#include <burin/status.h>

#include <webgpu.h>

#define BRN_GPU_TEXT(text) ((WGPUStringView){text, WGPU_STRLEN})
#define BRN_GPU_RELEASE(Type, object) ((object) ? wgpu##Type##Release(object) : (void)0, (object) = NULL)
#define BRN_LIGHT_FORMAT WGPUTextureFormat_RGBA16Float

/* The spacing of uniforms is the coarsest that a device may ask for. */
enum { BRN_SAMPLES = 4, BRN_UNIFORM_BYTES = 256 };

/* Everything that tells one pipeline from another. */
typedef struct BrnPipelineKey {
    BrnProgram program;
    uint32_t features; /* The shader's override of that name, if it has one. */
    WGPUTextureFormat format;
    uint32_t samples;
    WGPUBlendState blend; /* Zero: none. */
} BrnPipelineKey;

typedef struct BrnPipeline {
    BrnPipelineKey key;
    WGPURenderPipeline pipeline;
} BrnPipeline;

typedef struct BrnGpu {
    WGPUDevice device;
    WGPUQueue queue;
    WGPULimits limits;
    BrnError *error; /* The first failure, the device's own included. Nothing is submitted after it. */
    WGPUBindGroupLayout layouts[BRN_LAYOUT_COUNT];
    WGPUSampler clamped, repeated;
    WGPUShaderModule modules[BRN_SHADER_COUNT];
    BRN_ARRAY(BrnPipeline) pipelines;
} BrnGpu;

/* `error` starts at BRN_OK, and is where the device's error callbacks write. */
void brn_gpu_open(BrnGpu *gpu, WGPUDevice device, BrnError *error);
void brn_gpu_close(BrnGpu *gpu);

static inline bool brn_gpu_failed(const BrnGpu *gpu) { return gpu->error->status != BRN_OK; }
void brn_gpu_out_of_memory(BrnGpu *gpu);

/* Made on first use, and kept. NULL on failure. */
WGPURenderPipeline brn_gpu_pipeline(BrnGpu *gpu, const BrnPipelineKey *key);
/* The entries are numbered in order. */
WGPUBindGroup brn_gpu_group(BrnGpu *gpu, BrnLayout layout, WGPUBindGroupEntry *entries, size_t count);

typedef struct BrnBuffer {
    WGPUBuffer buffer;
    size_t size;
} BrnBuffer;

/* Replaces the buffer with a larger one if it must, and says whether it did. The contents are not kept. */
bool brn_buffer_fit(BrnGpu *gpu, BrnBuffer *buffer, size_t size, WGPUBufferUsage usage);

typedef struct BrnTextureDesc {
    uint32_t width, height;
    WGPUTextureFormat format;
    uint32_t samples;
} BrnTextureDesc;

/* To draw into through `view`, and to read through `group`: a BRN_LAYOUT_TEXTURE, or _SAMPLES if it has several. */
typedef struct BrnTexture {
    BrnTextureDesc desc;
    WGPUTexture texture;
    WGPUTextureView view;
    WGPUBindGroup group;
} BrnTexture;

/* Its view has all `levels` mip levels, so it can be drawn into only if that is 1. */
BrnTexture brn_texture_create(BrnGpu *gpu, BrnTextureDesc desc, uint32_t levels);
BrnTexture brn_texture_level(BrnGpu *gpu, const BrnTexture *whole, uint32_t level);
void brn_texture_release(BrnTexture *texture); /* Ignores the zero value, and leaves it. */

#endif
