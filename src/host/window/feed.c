#include "host/window/feed.h"

#include "base/file.h"
#include "base/status.h"
#include "base/vector.h"
#include "formats/movie/matroska.h"

#include <burin/sketch/sound.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WAITING = 8, PAIR_BYTES = 2 * sizeof(float), FPS = 60, PIPE_PATIENCE_MS = 2000, POLL_MS = 100 };
enum { MOST_DRIFT = BRN_SAMPLE_RATE / 20, MOST_UNSENT = 30 * BRN_SAMPLE_RATE }; /* In pairs. */

typedef struct Parcel {
    size_t size;
    uint8_t bytes[];
} Parcel;

/* A reader that has stopped reading must not keep the window from closing. ffmpeg is always waited for. */
static BrnStatus deliver(void *context, void *sent, BrnError *err) {
    BrnFeed *feed = context;
    const Parcel *parcel = sent;
    size_t done = 0;
    for (int waited = 0; done < parcel->size && waited < PIPE_PATIENCE_MS;) {
        ssize_t written = write(feed->descriptor, parcel->bytes + done, parcel->size - done);
        if (written < 0 && errno != EAGAIN && errno != EINTR)
            return brn_fail(err, BRN_IO, "%s: takes no more frames (%s)", feed->path, strerror(errno));
        done += written > 0 ? (size_t)written : 0;
        if (written < 0 && !poll(&(struct pollfd){feed->descriptor, .events = POLLOUT}, 1, POLL_MS) && feed->closing)
            waited += POLL_MS;
    }
    return done == parcel->size ? BRN_OK : brn_fail(err, BRN_IO, "%s: is not being read", feed->path);
}

static BrnStatus start(BrnFeed *feed, int descriptor, BrnError *err) {
    feed->descriptor = descriptor;
    feed->courier = brn_courier_open(1, MOST_WAITING, deliver, feed);
    return feed->courier ? BRN_OK
                         : brn_fail(err, BRN_NO_MEMORY, "%s: no thread can be started to write it", feed->path);
}

BrnStatus brn_feed_open_video(BrnFeed *feed, const char *path, BrnError *err) {
    BrnVideoKind kind = brn_video_kind(path);
    int file = -1;
    *feed = (BrnFeed){0};
    if (kind == BRN_NOT_VIDEO)
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s: a window is recorded as .mp4, .webm or .mov", path);
    BrnStatus status = brn_ffmpeg_check(path, err);
    if (status == BRN_OK)
        status = brn_file_create_new(path, feed->path, &file, err);
    if (status != BRN_OK)
        return status;
    BrnArguments arguments = brn_ffmpeg_arguments();
    brn_arguments_split(&arguments, "-probesize 32 -analyzeduration 0 -f matroska -i pipe:0 -fps_mode vfr");
    brn_ffmpeg_add_pictures(&arguments, (BrnCodec){kind, .real_time = true});
    brn_ffmpeg_add_sound(&arguments, kind);
    status = brn_ffmpeg_start(&feed->ffmpeg, arguments, kind, file, err);
    close(file);
    if (status == BRN_OK)
        status = start(feed, feed->ffmpeg.input, err);
    if (status != BRN_OK) {
        brn_ffmpeg_finish(&feed->ffmpeg, path, NULL);
        unlink(feed->path);
    }
    return status;
}

BrnStatus brn_feed_open_pipe(BrnFeed *feed, int descriptor, BrnError *err) {
    *feed = (BrnFeed){.path = "the pipe"};
    (void)fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
    (void)fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
    return start(feed, descriptor, err);
}

static void add_pairs(BrnFeed *feed, const float *samples, uint32_t count) {
    float *room = BRN_ADD(feed->sound, 2 * count);
    if (room && samples)
        memcpy(room, samples, (size_t)count * PAIR_BYTES);
    else if (room)
        memset(room, 0, (size_t)count * PAIR_BYTES);
}

/* The samples are counted, and the clock steps in only once they have strayed from it. A gap is then filled, since
 * closing it up would put all later sound ahead of its picture. */
void brn_feed_sound(BrnFeed *feed, const float *samples, uint32_t count, double now) {
    feed->began = feed->began > 0 ? feed->began : now;
    uint32_t unsent = feed->sound.count / 2;
    double behind = (now - feed->began) * BRN_SAMPLE_RATE - (double)(feed->pairs_sent + unsent);
    if (unsent + brn_max(behind, 0) > MOST_UNSENT) { /* Nothing is being taken, or the machine slept. */
        feed->pairs_sent = (uint64_t)((now - feed->began) * BRN_SAMPLE_RATE);
        feed->sound.count = 0;
    } else if (behind - count > MOST_DRIFT) {
        add_pairs(feed, NULL, (uint32_t)(behind - count));
    }
    if (behind > -10.0 * MOST_DRIFT)
        add_pairs(feed, samples, count);
}

static void put(Parcel *parcel, const void *data, size_t size) {
    if (size)
        memcpy(parcel->bytes + parcel->size, data, size);
    parcel->size += size;
}

static void put_block(Parcel *parcel, BrnTrack track, double seconds, const void *data, size_t size) {
    BrnFraming framing = brn_matroska_block(track, seconds, size);
    put(parcel, framing.bytes, size ? framing.size : 0);
    put(parcel, data, size);
}

BrnStatus brn_feed_picture(BrnFeed *feed, BrnPixels pixels, double drawn_at, BrnError *err) {
    if (!(feed->began > 0 && drawn_at >= feed->began))
        return BRN_OK;
    if (!brn_courier_has_room(feed->courier)) {
        feed->dropped++;
        return BRN_OK;
    }
    size_t picture_bytes = 4 * (size_t)pixels.width * (size_t)pixels.height,
           sound_bytes = feed->sound.count * sizeof(float);
    Parcel *parcel = malloc(sizeof *parcel + 3 * sizeof(BrnFraming) + picture_bytes + sound_bytes);
    if (parcel) {
        BrnFraming header = brn_matroska_header((uint32_t)pixels.width, (uint32_t)pixels.height, FPS, BRN_SAMPLE_RATE);
        parcel->size = 0;
        put(parcel, header.bytes, feed->frames++ ? 0 : header.size);
        put_block(parcel, BRN_TRACK_SOUND, (double)feed->pairs_sent / BRN_SAMPLE_RATE, feed->sound.items, sound_bytes);
        put_block(parcel, BRN_TRACK_PICTURES, drawn_at - feed->began, pixels.data, picture_bytes);
        feed->pairs_sent += feed->sound.count / 2;
        BRN_EMPTY(feed->sound);
    }
    return brn_courier_send(feed->courier, parcel, err);
}

BrnStatus brn_feed_close(BrnFeed *feed, BrnError *err) {
    if (!feed->courier)
        return BRN_OK;
    bool is_video = feed->ffmpeg.process;
    feed->closing = true;
    BrnStatus status = brn_courier_close(feed->courier, err),
              finished = brn_ffmpeg_finish(&feed->ffmpeg, feed->path, err);
    if (is_video && !feed->frames)
        unlink(feed->path);
    free(feed->sound.items);
    feed->sound.items = NULL;
    feed->courier = NULL;
    return !feed->frames ? BRN_OK : finished != BRN_OK ? finished : status;
}
