// A weighted sum of two pictures addressed by step and offset, 16 bytes and four rows for each work-item.
// small: W=640 H=120
// large: W=5760 H=1080
// global: W/16 H/4
// options: -DT=uchar16 -DWORK=float16 -DTO_WORK=convert_float16 -DTO_T=convert_uchar16_sat_rte -DROWS=4
// arg: in u8 (W+32)*H 0 256
// arg: i32 W+32
// arg: i32 16
// arg: in u8 W*H 0 256
// arg: i32 W
// arg: i32 0
// arg: out u8 W*H
// arg: i32 W
// arg: i32 0
// arg: i32 H
// arg: i32 W/16
// arg: f32 0.7
// arg: f32 0.45
#define LOAD(base, index) TO_WORK(*(global const T *)(base + index))
kernel void work(global const uchar *a, int a_step, int a_offset, global const uchar *b, int b_step, int b_offset,
                 global uchar *out, int out_step, int out_offset, int rows, int cols, float alpha, float beta) {
  int x = get_global_id(0), y0 = get_global_id(1) * ROWS;
  if (x < cols) {
    int a_index = mad24(y0, a_step, mad24(x, (int)sizeof(T), a_offset));
    int b_index = mad24(y0, b_step, mad24(x, (int)sizeof(T), b_offset));
    int out_index = mad24(y0, out_step, mad24(x, (int)sizeof(T), out_offset));
    for (int y = y0, y1 = min(rows, y0 + ROWS); y < y1;
         ++y, a_index += a_step, b_index += b_step, out_index += out_step)
      *(global T *)(out + out_index) = TO_T(fma(LOAD(a, a_index), (WORK)alpha, LOAD(b, b_index) * beta));
  }
}
