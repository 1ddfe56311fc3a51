// Mixes 32 decaying voices into stereo, with soft clipping.
// small: N=4096
// large: N=480000
// global: N
// arg: in f32 128 0.1 1
// arg: out f32 2*N
// arg: i32 32
typedef struct {
  float pitch, gain, decay, pan;
} voice;
kernel void work(constant voice *voices, global float2 *out, int count) {
  float t = get_global_id(0) / 48000.0f;
  float2 sum = 0;
  for (int v = 0; v < count; v++) {
    float sample = voices[v].gain * exp(-voices[v].decay * t) * sinpi(200 * voices[v].pitch * t);
    sum += sample * (float2)(voices[v].pan, 1 - voices[v].pan);
  }
  out[get_global_id(0)] = tanh(sum / 4);
}
