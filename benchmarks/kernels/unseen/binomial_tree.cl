// Prices American puts on a binomial tree. A group has one option, and a work-item for each leaf.
// small: N=8
// large: N=2048
// global: 101*N
// local: 101
// arg: i32 100
// arg: in f32 4*N 0.2 1
// arg: out f32 N
// arg: local 408
kernel void work(int steps, global const float4 *options, global float *prices, local float *values) {
  int leaf = get_local_id(0);
  float4 option = options[get_group_id(0)];
  float spot = 30 * option.x, strike = 30 * option.y, dt = 2 * option.z / steps, move = 0.5f * option.w * sqrt(dt);
  float up = exp(move), growth = exp(0.02f * dt), chance = (growth - 1 / up) / (up - 1 / up);
  float price = spot * exp(move * (2 * leaf - steps));
  values[leaf] = fmax(strike - price, 0);
  for (int step = steps; step > 0; step--) {
    barrier(CLK_LOCAL_MEM_FENCE);
    float held = leaf < step ? (chance * values[leaf + 1] + (1 - chance) * values[leaf]) / growth : 0;
    price *= up;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (leaf < step) values[leaf] = fmax(held, strike - price);
  }
  if (leaf == 0) prices[get_group_id(0)] = values[0];
}
