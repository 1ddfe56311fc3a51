// A padded convolution layer of a neural network, with its bias and a leaky activation.
// small: S=14 C=4 F=8
// large: S=56 C=32 F=32
// global: S S F
// arg: in f32 C*S*S -1 1
// arg: in f32 F*C*9 -0.2 0.2
// arg: in f32 F -1 1
// arg: out f32 F*S*S
// arg: i32 C
// arg: i32 S
// arg: i32 3
// arg: i32 1
// arg: i32 1
kernel void work(global const float *input, global const float *weights, global const float *bias, global float *output,
                 int channels, int side, int window, int stride, int padding) {
  const int ox = get_global_id(0), oy = get_global_id(1), filter = get_global_id(2);
  float sum = bias[filter];
  global const float *w = weights + filter * channels * window * window;
  for (int c = 0; c < channels; ++c)
    for (int ky = 0; ky < window; ++ky)
      for (int kx = 0; kx < window; ++kx, ++w) {
        const int iy = oy * stride + ky - padding, ix = ox * stride + kx - padding;
        if (iy >= 0 && iy < side && ix >= 0 && ix < side) sum += input[(c * side + iy) * side + ix] * *w;
      }
  output[(filter * get_global_size(1) + oy) * get_global_size(0) + ox] = sum > 0 ? sum : 0.1f * sum;
}
