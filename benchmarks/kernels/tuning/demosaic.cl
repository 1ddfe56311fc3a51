// Bilinear colour from a Bayer mosaic.
// small: W=160 H=120
// large: W=1920 H=1080
// global: W H
// arg: in u16 W*H 0 4096
// arg: out f32 4*W*H
// arg: i32 W
// arg: i32 H
#define AT(dx, dy) (float)raw[min(max(y + dy, 0), h - 1) * w + min(max(x + dx, 0), w - 1)]
kernel void work(global const ushort *raw, global float4 *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  float4 c;
  if ((x & 1) != (y & 1)) {
    float across = (AT(-1, 0) + AT(1, 0)) / 2, down = (AT(0, -1) + AT(0, 1)) / 2;
    c = y & 1 ? (float4)(down, AT(0, 0), across, 1) : (float4)(across, AT(0, 0), down, 1);
  } else {
    float plus = (AT(-1, 0) + AT(1, 0) + AT(0, -1) + AT(0, 1)) / 4,
          corners = (AT(-1, -1) + AT(1, -1) + AT(-1, 1) + AT(1, 1)) / 4;
    c = y & 1 ? (float4)(corners, plus, AT(0, 0), 1) : (float4)(AT(0, 0), plus, corners, 1);
  }
  out[y * w + x] = c;
}
