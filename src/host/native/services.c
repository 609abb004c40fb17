/* Images, sounds, fonts and models from the file system, and datagrams to the network. */
#include "host/native/services.h"

#include "base/status.h"
#include "formats/formats.h"
#include "formats/image/image.h"
#include "host/models/bake.h"
#include "host/sound/desk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *find_asset(const BrnStage *stage, const char *name, char path[PATH_MAX]) {
    const char *folder = stage->desc.assets;
    bool there = folder && *name && *name != '/' && snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX &&
                 !access(path, F_OK);
    return there ? path : name;
}

const char *brn_asset_path(BrnStage *stage, const char *name, BrnAssetKind kind, char path[PATH_MAX]) {
    BrnServices *services = stage->services;
    uint32_t i = 0;
    while (i < services->assets.count &&
           (strcmp(services->assets.items[i].name, name) != 0 || services->assets.items[i].kind != kind))
        i++;
    char *copy = i == services->assets.count && BRN_RESERVE(services->assets, 1) ? strdup(name) : NULL;
    if (copy)
        services->assets.items[services->assets.count++] = (BrnAsset){copy, kind};
    *path = '\0';
    const char *found = find_asset(stage, name, path);
    brn_watch_add(&services->files, found);
    if (*path)
        brn_watch_add(&services->files, path);
    return found;
}

BrnStatus brn_check_not_input(BrnStage *stage, const char *path, BrnError *err) {
    if (brn_streams_read(&stage->services->streams, path))
        return brn_fail(err, BRN_BAD_ARGUMENT,
                        "%s: is a model's file, which is never overwritten; choose another output", path);
    const BrnSketchDesc *desc = &stage->desc;
    if (brn_watch_has(&stage->services->files, path) || (desc->params && brn_file_same(desc->params, path)) ||
        (desc->replay && brn_file_same(desc->replay, path)))
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s: the sketch reads this file; choose another output", path);
    return BRN_OK;
}

static BrnStatus load_image(void *context, const char *name, int *width, int *height, uint8_t **rgba, BrnError *err) {
    char buffer[PATH_MAX];
    BrnDecodedImage image = {0};
    BrnStatus status = brn_image_read(brn_asset_path(context, name, BRN_ASSET_IMAGE, buffer), &image, err);
    *width = image.width, *height = image.height, *rgba = image.rgba;
    return status;
}

static BrnStatus load_text(void *context, const char *name, char **text, BrnError *err) {
    char buffer[PATH_MAX];
    const char *path = brn_asset_path(context, name, BRN_ASSET_TEXT, buffer);
    struct stat info;
    if (!stat(path, &info) && info.st_size > BRN_MOST_SHADER_BYTES)
        return brn_fail(err, BRN_UNSUPPORTED, "%s: is over 1 MiB, which no shader is", path);
    return brn_text_load(path, text, &(size_t){0}, err);
}

static BrnStatus load_baked(void *context, BrnBakedKind kind, const char *name, void **bytes, size_t *size,
                            BrnError *err) {
    char buffer[PATH_MAX];
    return brn_bake(kind, brn_asset_path(context, name, (BrnAssetKind)(BRN_ASSET_BAKED + kind), buffer), bytes, size,
                    err);
}

BrnStatus brn_services_load_sound(BrnStage *stage, const char *name, float **samples, uint32_t *count, BrnError *err) {
    char buffer[PATH_MAX];
    return brn_wav_read(brn_asset_path(stage, name, BRN_ASSET_SOUND, buffer), samples, count, err);
}

/* A name is looked up once, since that may take longer than a frame. */
static const BrnPeer *find_peer(BrnServices *services, const char *address, int port) {
    for (uint32_t i = 0; i < services->peers.count; i++)
        if (services->peers.items[i].port == port && !strcmp(services->peers.items[i].address, address))
            return &services->peers.items[i];
    BrnPeer peer = {BRN_RESERVE(services->peers, 1) ? strdup(address) : NULL, port, .socket = -1};
    if (!peer.address)
        return NULL;
    char service[16];
    (void)snprintf(service, sizeof service, "%d", port);
    if (!getaddrinfo(address, service, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &peer.found)) {
        peer.socket = socket(peer.found->ai_family, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
        (void)setsockopt(peer.socket, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    }
    services->peers.items[services->peers.count++] = peer;
    return &BRN_LAST(services->peers);
}

BrnStatus brn_services_send(BrnStage *stage, const char *address, int port, const void *bytes, size_t size,
                            BrnError *err) {
    const BrnPeer *peer = find_peer(stage->services, address, port);
    if (!peer || !peer->found)
        return brn_fail(err, BRN_IO, "there is no address \"%s\"", address);
    if (peer->socket < 0)
        return brn_fail(err, BRN_IO, "no socket can be opened to %s", address);
    if (sendto(peer->socket, bytes, size, 0, peer->found->ai_addr, peer->found->ai_addrlen) < 0)
        return brn_fail(err, BRN_IO, "%s cannot be reached (%s)", address, strerror(errno));
    return BRN_OK;
}

static BrnStatus open_font(void *context, const char *name, BrnFace *out, BrnError *err) {
    char buffer[PATH_MAX];
    return brn_fonts_open(&((BrnStage *)context)->services->shaper.fonts,
                          name ? find_asset(context, name, buffer) : NULL, out, err);
}

static bool shape(void *context, const BrnLineRequest *request, BrnShapedLine *out) {
    BrnServices *services = ((BrnStage *)context)->services;
    bool shaped = brn_shape_line(&services->shaper, request, out);
    if (shaped && services->baking)
        brn_baking_add_line(services->baking, request, out);
    return shaped;
}

static void outline(void *context, uint32_t face, uint32_t index, BrnPath *path) {
    brn_fonts_outline(&((BrnStage *)context)->services->shaper.fonts, face, index, path);
}

static BrnStatus open_stream(void *context, const BrnStreamDesc *desc, BrnStream **out, BrnError *err) {
    BrnStage *stage = context;
    char buffer[PATH_MAX];
    BrnStreamDesc found = desc ? *desc : (BrnStreamDesc){0};
    if (found.location && !found.read)
        found.location = brn_asset_path(stage, found.location, BRN_ASSET_MODEL, buffer);
    return brn_streams_open(&stage->services->streams, &found, out, err);
}

static void close_stream(void *context, BrnStream *stream) {
    brn_streams_close(&((BrnStage *)context)->services->streams, stream);
}

static void begin_decoding(void *context, BrnDecoding *decoding) {
    brn_decoders_begin(&((BrnStage *)context)->services->decoders, decoding);
}

static void end_decoding(void *context, BrnDecoding *decoding) {
    brn_decoders_end(&((BrnStage *)context)->services->decoders, decoding);
}

BrnServices *brn_services_open(BrnPlatform *platform) {
    platform->load_image = load_image;
    platform->load_text = load_text;
    platform->load_baked = load_baked;
    platform->open_font = open_font;
    platform->shape = shape;
    platform->outline = outline;
    platform->open_stream = open_stream;
    platform->close_stream = close_stream;
    platform->begin_decoding = begin_decoding;
    platform->end_decoding = end_decoding;
    BrnServices *services = calloc(1, sizeof *services);
    if (services)
        brn_decoders_init(&services->decoders);
    return services;
}

void brn_services_close(BrnServices *services) {
    if (!services)
        return;
    brn_decoders_free(&services->decoders);
    brn_streams_free(&services->streams);
    brn_shaper_free(&services->shaper);
    for (uint32_t i = 0; i < services->assets.count; i++)
        free(services->assets.items[i].name);
    free(services->assets.items);
    brn_watch_free(&services->files);
    for (uint32_t i = 0; i < services->peers.count; i++) {
        free(services->peers.items[i].address);
        if (services->peers.items[i].found) {
            freeaddrinfo(services->peers.items[i].found);
            close(services->peers.items[i].socket);
        }
    }
    free(services->peers.items);
    free(services);
}
