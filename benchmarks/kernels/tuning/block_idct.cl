// One work-item transforms a whole 8 by 8 block, a row at a time.
// small: N=512
// large: N=32400
// global: N
// arg: in i16 64*N -100 100
// arg: in f32 64 -0.5 0.5
// arg: out f32 64*N
kernel void work(global const short *in, constant float *basis, global float *out) {
  size_t id = get_global_id(0);
  float8 rows[8];
  for (int y = 0; y < 8; y++) {
    float8 sum = 0;
    for (int k = 0; k < 8; k++) sum += in[id * 64 + y * 8 + k] * vload8(k, basis);
    rows[y] = sum;
  }
  for (int y = 0; y < 8; y++) {
    float8 sum = 0;
    for (int k = 0; k < 8; k++) sum += rows[k] * basis[k * 8 + y];
    vstore8(sum, id * 8 + y, out);
  }
}
