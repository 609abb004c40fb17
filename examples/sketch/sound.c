/* Eight pendulums, each of which rings a note as it passes the middle. A video of it has the sound. */
#include <burin/sketch.h>

enum { PENDULUMS = 8 };

static const float hertz[PENDULUMS] = {220, 261.63F, 293.66F, 329.63F, 392, 440, 523.25F, 587.33F};

/* Each passes the middle a whole number of times in 16 seconds, so they meet again. */
static double passes_a_second(int pendulum) { return (8 + pendulum) / 16.0; }
static float since_passing(int pendulum, double time) { return (float)fmod(time, 1 / passes_a_second(pendulum)); }

static void ring(BrnSound sound, float volume) {
    for (int i = 0; i < sound.count; i++)
        for (int pendulum = 0; pendulum < PENDULUMS; pendulum++) {
            float age = since_passing(pendulum, sound.time + (double)i / BRN_SAMPLE_RATE);
            float level = volume * fminf(age / 0.004F, 1) * expf(-6 * age) * brn_sin(BRN_TAU * hertz[pendulum] * age);
            float right = (float)pendulum / (PENDULUMS - 1);
            sound.samples[2 * (size_t)i] += (1 - right) * level;
            sound.samples[2 * (size_t)i + 1] += right * level;
        }
}

void brn_draw(BrnSketch *s) {
    ring(brn_sound(s), brn_param(s, "volume", 0.15F, 0, 0.25F));
    brn_background(s, brn_hex(0x101820));
    for (int pendulum = PENDULUMS - 1; pendulum >= 0; pendulum--) {
        float length = 880 - 85 * (float)pendulum, glow = expf(-4 * since_passing(pendulum, s->time));
        float angle = 0.5F * brn_sin(BRN_PI * (float)passes_a_second(pendulum) * s->time);
        float x = s->width / 2 + length * brn_sin(angle), y = 80 + length * brn_cos(angle);
        brn_stroke(s, brn_hex(0x3b4a57));
        brn_line(s, s->width / 2, 80, x, y);
        brn_no_stroke(s);
        brn_fill(s, brn_oklch(0.6F + 0.35F * glow, 0.14F, 0.45F + 0.07F * (float)pendulum));
        brn_circle(s, x, y, 26 + 14 * glow);
    }
}
