// Changes the rate of stereo audio with a windowed sinc.
// small: N=2400 M=2210
// large: N=480000 M=442000
// global: N
// arg: in f32 2*M -1 1
// arg: out f32 2*N
// arg: f32 0.91875
// arg: i32 M
kernel void work(global const float2 *in, global float2 *out, float ratio, int n) {
  float position = get_global_id(0) * ratio;
  int centre = (int)position;
  float2 sum = 0;
  for (int k = centre - 7; k <= centre + 8; k++) {
    if (k < 0 || k >= n) continue;
    float t = (position - k) * M_PI_F;
    sum += in[k] * (t == 0 ? 1 : sin(t) / t) * (0.5f + 0.5f * cos(t / 8));
  }
  out[get_global_id(0)] = sum;
}
