// Part of ../../sub_group.cl. A warp's idle lanes compute nothing, so unless all are live, each lane visits the others.

HELPER bool is_whole_warp(void) { return ballot(1) == UINT_MAX; }

// Combines the live lanes from `first` to below `end`, in order.
HELPER T combine_live(operation op, T start, T x, uint first, uint end) {
  for (uint rest = ballot(1); rest; rest &= rest - 1) {
    const uint lane = __builtin_ctz(rest);
    const T both = combine(op, start, from_lane(x, lane));
    start = (lane >= first) & (lane < end) ? both : start;
  }
  return start;
}

HELPER T reduce_clusters(operation op, T x, uint size) {
  const uint first = own_lane() & -size;
  if (!is_whole_warp()) return combine_live(op, neutral(op), x, first, first + size);
  return reduce_by_halves(op, x, size);
}

HELPER T reduce(operation op, T x) { return reduce_clusters(op, x, PCL_SUB_GROUP_SIZE); }

HELPER T scan_inclusive(operation op, T x) {
  return is_whole_warp() ? scan_all_lanes(op, x) : combine_live(op, neutral(op), x, 0, own_lane() + 1);
}

HELPER T scan_exclusive(operation op, T x) {
  return is_whole_warp() ? scan_all_lanes(op, from_below(x, 1, identity(op)))
                         : combine_live(op, identity(op), x, 0, own_lane());
}
