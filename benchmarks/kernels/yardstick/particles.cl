// A game's particle step on an array of structs.
// global: 262144
// outliers: 0.0001
// arg: in f32 2097152 -1 1
// arg: out f32 2097152
// arg: f32 0.016
typedef struct {
  float x, y, z, life, vx, vy, vz, mass;
} particle;
kernel void work(global const particle *now, global particle *next, float dt) {
  particle p = now[get_global_id(0)];
  float3 position = (float3)(p.x, p.y, p.z), velocity = (float3)(p.vx, p.vy, p.vz);
  velocity += dt * ((float3)(0, -9.8f, 0) - 0.1f * length(velocity) * velocity + sin(3 * position.zxy));
  position += dt * velocity;
  if (position.y < 0) position.y = -position.y, velocity.y *= -0.6f;
  next[get_global_id(0)] =
      (particle){position.x, position.y, position.z, p.life - dt, velocity.x, velocity.y, velocity.z, p.mass};
}
