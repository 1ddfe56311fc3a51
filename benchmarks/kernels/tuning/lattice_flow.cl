// A lattice Boltzmann step with seven directions. A group is one row of cells, 60 long.
// small: Y=12 Z=10
// large: Y=120 Z=80
// global: 60*Y Z
// local: 60 1
// arg: in f32 7*64*(Y+2)*(Z+2) 0.1 0.2
// arg: in u8 64*(Y+2)*(Z+2) 0 16
// arg: out f32 7*64*(Y+2)*(Z+2)
// arg: i32 Y+2
// arg: i32 Z+2
#define CELL(dx, dy, dz) (x + (dx) + 64 * (y + (dy) + ny * (z + (dz))))
#define FROM(e, dx, dy, dz) source[(e) * 64 * ny * nz + CELL(dx, dy, dz)]
#define TO(e) target[(e) * 64 * ny * nz + CELL(0, 0, 0)]
#define RELAX(f, u) f = (1 - OMEGA) * f + OMEGA * rho / 8 * (1 + u * (4.5f * u + 3) - speed)
#define SWAP(a, b) spare = a, a = b, b = spare
#define OMEGA 1.95f
kernel void work(global float *source, global uchar *flags, global float *target, int ny, int nz) {
  int x = get_local_id(0) + 1, y = get_group_id(0) + 1, z = get_group_id(1) + 1;
  float c = FROM(0, 0, 0, 0), e = FROM(1, -1, 0, 0), w = FROM(2, 1, 0, 0), n = FROM(3, 0, -1, 0), s = FROM(4, 0, 1, 0),
        t = FROM(5, 0, 0, -1), b = FROM(6, 0, 0, 1), spare;
  if (flags[CELL(0, 0, 0)] == 0) {
    SWAP(e, w), SWAP(n, s), SWAP(t, b);
  } else {
    float rho = c + e + w + n + s + t + b, ux = (e - w) / rho, uy = (n - s) / rho, uz = (t - b) / rho;
    if (flags[CELL(0, 0, 0)] == 1) ux = 0.005f, uy = 0.002f, uz = 0;
    float speed = 1.5f * (ux * ux + uy * uy + uz * uz);
    c = (1 - OMEGA) * c + OMEGA * rho / 4 * (1 - speed);
    RELAX(e, ux), RELAX(w, -ux), RELAX(n, uy), RELAX(s, -uy), RELAX(t, uz), RELAX(b, -uz);
  }
  TO(0) = c, TO(1) = e, TO(2) = w, TO(3) = n, TO(4) = s, TO(5) = t, TO(6) = b;
}
