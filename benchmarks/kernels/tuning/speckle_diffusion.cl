// The diffusion coefficients of an ultrasound picture stored by columns, indexed in one dimension.
// small: R=125 C=128
// large: R=1000 C=1024
// global: R*C
// local: 128
// arg: i32 R
// arg: i32 C
// arg: i64 R*C
// arg: in f32 R*C 1 3
// arg: f32 0.2
// arg: out f32 R*C
// arg: out f32 R*C
// arg: out f32 R*C
kernel void work(int rows, int cols, long count, global float *picture, float noise, global float *down,
                 global float *across, global float *coefficient) {
  int at = get_group_id(0) * 128 + get_local_id(0);
  int row = (at + 1) % rows - 1, col = (at + 1) / rows;
  if ((at + 1) % rows == 0) row = rows - 1, col = col - 1;
  if (at < count) {
    float centre = picture[at];
    float n = picture[max(row - 1, 0) + rows * col] - centre, s = picture[min(row + 1, rows - 1) + rows * col] - centre;
    float w = picture[row + rows * max(col - 1, 0)] - centre, e = picture[row + rows * min(col + 1, cols - 1)] - centre;
    float gradient = (n * n + s * s + w * w + e * e) / (centre * centre), laplacian = (n + s + w + e) / centre;
    // The constants are doubles, as they often are by oversight.
    float above = 0.5 * gradient - (1.0 / 16.0) * (laplacian * laplacian), below = 1 + 0.25 * laplacian;
    float c = 1.0 / (1.0 + (above / (below * below) - noise) / (noise * (1 + noise)));
    if (c < 0)
      c = 0;
    else if (c > 1)
      c = 1;
    down[at] = s - n;
    across[at] = e - w;
    coefficient[at] = c;
  }
}
