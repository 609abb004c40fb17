#include "render/core/gpu.h"

#include "base/status.h"

#include <string.h>

static WGPUBindGroupLayout make_layout(WGPUDevice device, WGPUBindGroupLayoutEntry *entries, size_t count) {
    for (uint32_t i = 0; i < count; i++) {
        entries[i].binding = i;
        entries[i].visibility |= WGPUShaderStage_Fragment;
    }
    return wgpuDeviceCreateBindGroupLayout(device,
                                           &(WGPUBindGroupLayoutDescriptor){.entryCount = count, .entries = entries});
}

static void make_layouts(BrnGpu *gpu) {
    const WGPUBindGroupLayoutEntry storage = {.buffer.type = WGPUBufferBindingType_ReadOnlyStorage};
    const WGPUBindGroupLayoutEntry sampler = {.sampler.type = WGPUSamplerBindingType_Filtering};
    WGPUBindGroupLayoutEntry uniform = {.visibility = WGPUShaderStage_Vertex,
                                        .buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true}};
    WGPUBindGroupLayoutEntry list[] = {storage, storage, storage};
    WGPUBindGroupLayoutEntry texture[] = {
        {.texture = {.sampleType = WGPUTextureSampleType_Float, .viewDimension = WGPUTextureViewDimension_2D}},
        sampler,
        sampler};
    WGPUBindGroupLayoutEntry samples = {.texture = {.sampleType = WGPUTextureSampleType_UnfilterableFloat,
                                                    .viewDimension = WGPUTextureViewDimension_2D,
                                                    .multisampled = true}};
    gpu->layouts[BRN_LAYOUT_UNIFORM] = make_layout(gpu->device, &uniform, 1);
    gpu->layouts[BRN_LAYOUT_LIST] = make_layout(gpu->device, list, 3);
    gpu->layouts[BRN_LAYOUT_TEXTURE] = make_layout(gpu->device, texture, 3);
    gpu->layouts[BRN_LAYOUT_SAMPLES] = make_layout(gpu->device, &samples, 1);
}

static WGPUSampler make_sampler(WGPUDevice device, WGPUAddressMode edges) {
    return wgpuDeviceCreateSampler(device, &(WGPUSamplerDescriptor){.addressModeU = edges,
                                                                    .addressModeV = edges,
                                                                    .addressModeW = edges,
                                                                    .magFilter = WGPUFilterMode_Linear,
                                                                    .minFilter = WGPUFilterMode_Linear,
                                                                    .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                                                    .lodMaxClamp = 32,
                                                                    .maxAnisotropy = 16});
}

void brn_gpu_open(BrnGpu *gpu, WGPUDevice device, BrnError *error) {
    *gpu = (BrnGpu){.device = device, .queue = wgpuDeviceGetQueue(device), .error = error};
    wgpuDeviceGetLimits(device, &gpu->limits);
    make_layouts(gpu);
    gpu->clamped = make_sampler(device, WGPUAddressMode_ClampToEdge);
    gpu->repeated = make_sampler(device, WGPUAddressMode_Repeat);
}

void brn_gpu_close(BrnGpu *gpu) {
    for (uint32_t i = 0; i < gpu->pipelines.count; i++)
        wgpuRenderPipelineRelease(gpu->pipelines.items[i].pipeline);
    free(gpu->pipelines.items);
    for (int i = 0; i < BRN_SHADER_COUNT; i++)
        BRN_GPU_RELEASE(ShaderModule, gpu->modules[i]);
    for (int i = 0; i < BRN_LAYOUT_COUNT; i++)
        BRN_GPU_RELEASE(BindGroupLayout, gpu->layouts[i]);
    BRN_GPU_RELEASE(Sampler, gpu->clamped);
    BRN_GPU_RELEASE(Sampler, gpu->repeated);
    BRN_GPU_RELEASE(Queue, gpu->queue);
}

void brn_gpu_out_of_memory(BrnGpu *gpu) {
    if (!brn_gpu_failed(gpu))
        brn_error_set(gpu->error, BRN_NO_MEMORY, "memory ran out while rendering; draw less in one frame");
}

static WGPUShaderModule module_of(BrnGpu *gpu, BrnShader shader) {
    char *text = gpu->modules[shader] ? NULL : brn_shader_text(shader);
    if (text) {
        WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL, .code = BRN_GPU_TEXT(text)};
        gpu->modules[shader] =
            wgpuDeviceCreateShaderModule(gpu->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
        free(text);
    }
    return gpu->modules[shader];
}

static WGPURenderPipeline make_pipeline(BrnGpu *gpu, const BrnPipelineKey *key, const BrnProgramDesc *program,
                                        WGPUShaderModule module) {
    WGPUBindGroupLayout groups[BRN_MOST_GROUPS];
    for (uint32_t i = 0; i < program->group_count; i++)
        groups[i] = gpu->layouts[program->groups[i]];
    WGPUPipelineLayout layout = wgpuDeviceCreatePipelineLayout(
        gpu->device,
        &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = program->group_count, .bindGroupLayouts = groups});
    WGPUConstantEntry features = {.key = BRN_GPU_TEXT("features"), .value = key->features};
    WGPUColorTargetState target = {.format = key->format,
                                   .blend = key->blend.color.operation ? &key->blend : NULL,
                                   .writeMask = WGPUColorWriteMask_All};
    WGPUFragmentState fragment = {.module = module,
                                  .entryPoint = BRN_GPU_TEXT(program->fragment),
                                  .constantCount = program->specialised,
                                  .constants = &features,
                                  .targetCount = 1,
                                  .targets = &target};
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(
        gpu->device, &(WGPURenderPipelineDescriptor){.label = BRN_GPU_TEXT(program->fragment),
                                                     .layout = layout,
                                                     .vertex = {.module = module,
                                                                .entryPoint = BRN_GPU_TEXT(program->vertex),
                                                                .constantCount = program->specialised,
                                                                .constants = &features,
                                                                .bufferCount = program->instances != NULL,
                                                                .buffers = program->instances},
                                                     .primitive.topology = WGPUPrimitiveTopology_TriangleList,
                                                     .multisample = {.count = key->samples, .mask = UINT32_MAX},
                                                     .fragment = &fragment});
    wgpuPipelineLayoutRelease(layout);
    return pipeline;
}

WGPURenderPipeline brn_gpu_pipeline(BrnGpu *gpu, const BrnPipelineKey *key) {
    for (uint32_t i = 0; i < gpu->pipelines.count; i++)
        if (!memcmp(&gpu->pipelines.items[i].key, key, sizeof *key))
            return gpu->pipelines.items[i].pipeline;
    const BrnProgramDesc *program = &brn_programs[key->program];
    WGPUShaderModule module = module_of(gpu, program->shader);
    if (!module || !BRN_RESERVE(gpu->pipelines, 1))
        brn_gpu_out_of_memory(gpu);
    if (!module || gpu->pipelines.failed || brn_gpu_failed(gpu))
        return NULL;
    BRN_PUSH(gpu->pipelines, (BrnPipeline){*key, make_pipeline(gpu, key, program, module)});
    return BRN_LAST(gpu->pipelines).pipeline;
}

WGPUBindGroup brn_gpu_group(BrnGpu *gpu, BrnLayout layout, WGPUBindGroupEntry *entries, size_t count) {
    for (uint32_t i = 0; i < count; i++)
        entries[i].binding = i;
    return wgpuDeviceCreateBindGroup(
        gpu->device,
        &(WGPUBindGroupDescriptor){.layout = gpu->layouts[layout], .entryCount = count, .entries = entries});
}

bool brn_buffer_fit(BrnGpu *gpu, BrnBuffer *buffer, size_t size, WGPUBufferUsage usage) {
    if (buffer->buffer && buffer->size >= size)
        return false;
    uint64_t most =
        usage & WGPUBufferUsage_Storage ? gpu->limits.maxStorageBufferBindingSize : gpu->limits.maxBufferSize;
    size_t roomy = buffer->buffer ? size + size / 2 : size; /* One that has grown once will again. */
    BRN_GPU_RELEASE(Buffer, buffer->buffer);
    buffer->size = ((roomy < most - BRN_UNIFORM_BYTES ? roomy : size) | (BRN_UNIFORM_BYTES - 1)) + 1;
    if (buffer->size > most && !brn_gpu_failed(gpu))
        brn_error_set(gpu->error, BRN_UNSUPPORTED,
                      "a frame needs a buffer of %zu MiB, and this GPU allows %zu; draw less in one frame", size >> 20,
                      (size_t)(most >> 20));
    buffer->buffer = wgpuDeviceCreateBuffer(
        gpu->device, &(WGPUBufferDescriptor){.usage = usage,
                                             .size = buffer->size,
                                             .mappedAtCreation = (usage & WGPUBufferUsage_MapWrite) != 0});
    return true;
}

static BrnTexture with_view(BrnGpu *gpu, BrnTexture texture, const WGPUTextureViewDescriptor *part) {
    texture.view = wgpuTextureCreateView(texture.texture, part);
    WGPUBindGroupEntry entries[] = {
        {.textureView = texture.view}, {.sampler = gpu->clamped}, {.sampler = gpu->repeated}};
    texture.group = texture.desc.samples > 1 ? brn_gpu_group(gpu, BRN_LAYOUT_SAMPLES, entries, 1)
                                             : brn_gpu_group(gpu, BRN_LAYOUT_TEXTURE, entries, 3);
    return texture;
}

BrnTexture brn_texture_create(BrnGpu *gpu, BrnTextureDesc desc, uint32_t levels) {
    WGPUTextureUsage copies = desc.samples > 1 ? 0 : WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;
    WGPUTexture texture =
        wgpuDeviceCreateTexture(gpu->device, &(WGPUTextureDescriptor){.usage = WGPUTextureUsage_RenderAttachment |
                                                                               WGPUTextureUsage_TextureBinding | copies,
                                                                      .dimension = WGPUTextureDimension_2D,
                                                                      .size = {desc.width, desc.height, 1},
                                                                      .format = desc.format,
                                                                      .mipLevelCount = levels,
                                                                      .sampleCount = desc.samples});
    return with_view(gpu, (BrnTexture){.desc = desc, .texture = texture}, NULL);
}

BrnTexture brn_texture_level(BrnGpu *gpu, const BrnTexture *whole, uint32_t level) {
    BrnTextureDesc desc = whole->desc;
    desc.width = desc.width >> level ? desc.width >> level : 1;
    desc.height = desc.height >> level ? desc.height >> level : 1;
    wgpuTextureAddRef(whole->texture);
    return with_view(gpu, (BrnTexture){.desc = desc, .texture = whole->texture},
                     &(WGPUTextureViewDescriptor){.baseMipLevel = level, .mipLevelCount = 1, .arrayLayerCount = 1});
}

void brn_texture_release(BrnTexture *texture) {
    BRN_GPU_RELEASE(BindGroup, texture->group);
    BRN_GPU_RELEASE(TextureView, texture->view);
    BRN_GPU_RELEASE(Texture, texture->texture);
    *texture = (BrnTexture){0};
}
