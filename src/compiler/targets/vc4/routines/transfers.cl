// Memory through the VPM and its DMA engines. A program owns four rows from `row` on, and one for spills. Each access
// is confined to `size` bytes from `start`. Sizes, strides and flags are constants.
#include "src/base/vc4/setups.h"
#include "src/compiler/targets/vc4/routines/qpu.h"

enum { LANES = 16, WORD = 4, ROW_BYTES = LANES * WORD, OWN_ROWS = 4, FIRST_SPILL_ROW = 48 };

HELPER uint at(pcl_vc4_field field, uint value) { return value << field.shift; }
HELPER uint log2_of(uint bytes) { return bytes >> 1; }

// Registers of elements that lie end to end, a row for each.
HELPER uint vpm_setup(uint row, uint bytes) {
  return at(PCL_VC4_VPM_READS, 1) + at(PCL_VC4_VPM_STEP, 1) + at(PCL_VC4_VPM_IS_HORIZONTAL, 1) +
         at(PCL_VC4_VPM_LOG2_BYTES, log2_of(bytes)) + at(PCL_VC4_VPM_ADDRESS, row << (2 - log2_of(bytes)));
}

// Of elements of `unit` bytes, from that byte of a row on.
HELPER uint dma_width(uint unit, uint first_byte) {
  if (unit == WORD) return PCL_VC4_DMA_WORDS;
  return (unit == 1 ? PCL_VC4_DMA_BYTES : PCL_VC4_DMA_HALVES) + (first_byte % WORD >> log2_of(unit));
}

HELPER uint store_setup(uint row, uint first_byte, bool is_horizontal, uint count, uint bytes, uint unit) {
  return PCL_VC4_SETS_STORE + at(PCL_VC4_STORE_ROWS, count) + at(PCL_VC4_STORE_ELEMENTS, bytes >> log2_of(unit)) +
         at(PCL_VC4_STORE_IS_HORIZONTAL, is_horizontal) + at(PCL_VC4_STORE_Y, row) +
         at(PCL_VC4_STORE_X, first_byte / WORD) + at(PCL_VC4_STORE_WIDTH, dma_width(unit, first_byte));
}

HELPER uint load_setup(uint row, uint first_byte, uint count, uint bytes, uint unit) {
  return PCL_VC4_SETS_LOAD + at(PCL_VC4_LOAD_WIDTH, dma_width(unit, first_byte)) +
         at(PCL_VC4_LOAD_LOG2_PITCH, count == 1) + at(PCL_VC4_LOAD_ELEMENTS, (bytes >> log2_of(unit)) % LANES) +
         at(PCL_VC4_LOAD_ROWS, count) + at(PCL_VC4_LOAD_VPM_PITCH, 1) + at(PCL_VC4_LOAD_Y, row) +
         at(PCL_VC4_LOAD_X, first_byte / WORD);
}

HELPER bool fits(uint start, uint size, uint address, uint bytes) {
  return address - start < (uint)__builtin_elementwise_max((int)(size - (bytes - 1)), 0);
}

HELPER bool has_stride(uint address, uint stride, bool is_certain) {
  return is_certain | (address == qpu_first_lane(address) + qpu_lane() * stride);
}

HELPER void start_dma(bool stores, uint setup, uint address) {
  if (stores) {
    qpu_start_store(setup, address);
  } else {
    qpu_start_load(setup, address);
  }
}

HELPER void await_dma(bool stores) {
  if (stores) {
    qpu_await_store();
  } else {
    qpu_await_load();
  }
}

// `pitch` is the distance between rows in memory, or 0 for just one.
HELPER void transfer(bool stores, uint setup, uint address, uint pitch, uint row_bytes) {
  qpu_lock();
  if (pitch && stores) qpu_set_up_store(PCL_VC4_SETS_STORE_GAP + at(PCL_VC4_STORE_GAP, pitch - row_bytes));
  if (pitch && !stores) qpu_set_up_load(PCL_VC4_SETS_LOAD_PITCH + at(PCL_VC4_LOAD_PITCH, pitch));
  start_dma(stores, setup, address);
  await_dma(stores);
  qpu_unlock();
}

// Lane 0's vote is the top bit of each half.
HELPER uint ballots(bool for_high_half, bool for_low_half) {
  uint bits = (pick(for_high_half, 0x80000000, 0u) | pick(for_low_half, 0x8000u, 0u)) >> qpu_lane();
  bits |= qpu_rotate(bits, 8);
  bits |= qpu_rotate(bits, 4);
  bits |= qpu_rotate(bits, 2);
  return bits | qpu_rotate(bits, 1);
}

// Does the transfer that each of the chosen lanes describes.
HELPER void transfer_each(bool stores, uint chosen, uint setups, uint addresses) {
  if (!chosen) return;
  qpu_lock();
  do {
    const uint lane = qpu_clz(chosen);
    chosen ^= 0x80000000 >> lane;
    start_dma(stores, qpu_rotate(setups, -lane), qpu_rotate(addresses, -lane));
  } while (chosen);
  await_dma(stores);
  qpu_unlock();
}

// A row of elements, with one transfer for each run of live lanes that follow each other in memory.
HELPER void transfer_runs(bool stores, uint row, uint address, bool is_live, uint bytes, uint unit) {
  const uint lane = qpu_lane();
  const bool continues = is_live & (qpu_rotate(pick(is_live, address + bytes, ~0u), 1) == address) & (lane != 0);
  const uint votes = ballots(!continues, is_live & !continues);
  const uint length = (qpu_clz((votes | 0x8000) << lane << 1) + 1) * bytes;
  const uint setups =
      stores ? store_setup(row, lane * bytes, true, 1, length, unit) : load_setup(row, lane * bytes, 1, length, unit);
  transfer_each(stores, votes << LANES, setups, address);
}

// Up to 16 bytes for each lane. The DMA engine moves `unit` bytes at a time.
ROUTINE void store_records(uint row, uint start, uint size, uint address, bool is_live, uint stride, bool is_certain,
                           uint bytes, uint unit, uint first, uint second, uint third, uint fourth) {
  const bool is_row = (bytes == 1 || bytes == 2 || bytes == WORD) && (stride == bytes || stride == 0);
  const bool is_regular = stride >= bytes && (stride - bytes) >> PCL_VC4_STORE_GAP.width == 0;
  is_live &= fits(start, size, address, bytes);
  qpu_write_vpm(vpm_setup(row, is_row ? bytes : WORD), (bytes + WORD - 1) / WORD, first, second, third, fourth);
  if (is_regular && USUALLY(all_lanes(is_live & has_stride(address, stride, is_certain)))) {
    const uint setup =
        is_row ? store_setup(row, 0, true, 1, LANES * bytes, unit) : store_setup(row, 0, false, LANES, bytes, unit);
    transfer(true, setup, address, is_row ? 0 : stride, bytes);
  } else if (is_row) {
    transfer_runs(true, row, address, is_live, bytes, unit);
  } else {
    transfer_each(true, ballots(is_live, false), store_setup(row, qpu_lane() * WORD, false, 1, bytes, unit), address);
  }
}

// Up to four rows of words, `pitch` bytes apart. Those past `count` must be live.
HELPER void transfer_rows(bool stores, uint row, uint start, uint size, uint address, uint pitch, uint count,
                          bool first_is_live, bool second_is_live, bool third_is_live, bool fourth_is_live) {
  const bool all_are_live = first_is_live & second_is_live & third_is_live & fourth_is_live;
  if (USUALLY(all_lanes(fits(start, size, address, (count - 1) * pitch + WORD) & (all_are_live | !stores)))) {
    const uint setup =
        stores ? store_setup(row, 0, true, count, ROW_BYTES, WORD) : load_setup(row, 0, count, ROW_BYTES, WORD);
    transfer(stores, setup, address, pitch, ROW_BYTES);
    return;
  }
  uint live = first_is_live | second_is_live << 1 | third_is_live << 2 | fourth_is_live << 3;
  for (const uint end = row + count; row != end; row++, live >>= 1, address += pitch)
    transfer_runs(stores, row, address, (live & 1) & fits(start, size, address, WORD), WORD, WORD);
}

ROUTINE void store_rows(uint row, uint start, uint size, uint address, uint count, bool first_is_live,
                        bool second_is_live, bool third_is_live, bool fourth_is_live, uint first, uint second,
                        uint third, uint fourth) {
  qpu_write_vpm(vpm_setup(row, WORD), count, first, second, third, fourth);
  transfer_rows(true, row, start, size, address, ROW_BYTES, count, first_is_live, second_is_live, third_is_live,
                fourth_is_live);
}

ROUTINE void load_rows(uint row, uint start, uint size, uint address, uint pitch, uint count, bool first_is_live,
                       bool second_is_live, bool third_is_live, bool fourth_is_live) {
  transfer_rows(false, row, start, size, address, pitch, count, first_is_live, second_is_live, third_is_live,
                fourth_is_live);
}

ROUTINE uint read_row(uint row) { return qpu_read_vpm(vpm_setup(row, WORD)); }

// An aligned element for each lane.
ROUTINE uint load_elements(uint row, uint start, uint size, uint address, bool is_live, uint stride, bool is_certain,
                           uint bytes) {
  const bool is_inside = fits(start, size, address, bytes);
  if (stride == bytes && USUALLY(all_lanes(is_inside & has_stride(address, stride, is_certain)))) {
    transfer(false, load_setup(row, 0, 1, LANES * bytes, bytes), address, 0, 0);
  } else {
    transfer_runs(false, row, address, is_live & is_inside, bytes, bytes);
  }
  return qpu_read_vpm(vpm_setup(row, bytes));
}

// At an address that the lanes share, these load up to a row and store up to a word. `idle` stands in for one that does
// not fit.
ROUTINE uint load_shared(uint row, uint start, uint size, uint idle, uint address, uint bytes, uint unit, bool locks) {
  address = pick(fits(start, size, address, bytes), address, idle);
  const uint setup = load_setup(row, 0, 1, bytes, unit);
  if (locks) qpu_lock();
  qpu_start_load(setup, address);
  qpu_await_load();
  if (locks) qpu_unlock();
  return read_row(row);
}

ROUTINE void store_shared(uint row, uint start, uint size, uint idle, uint address, uint bytes, uint unit, bool locks,
                          uint value) {
  address = pick(fits(start, size, address, bytes), address, idle);
  const uint setup = store_setup(row, 0, true, 1, bytes, unit);
  qpu_write_vpm(vpm_setup(row, WORD), 1, value, 0, 0, 0);
  if (locks) qpu_lock();
  qpu_start_store(setup, address);
  qpu_await_store();
  if (locks) qpu_unlock();
}

// Returns the program's first row. Its rows are given values, as a load may fill only part of one.
ROUTINE uint begin_program(uint program, uint block, uint spill_area) {
  const uint row = program * OWN_ROWS, spill_row = FIRST_SPILL_ROW + program;
  qpu_note_spill_area(spill_area + qpu_lane() * WORD, vpm_setup(spill_row, WORD),
                      load_setup(spill_row, 0, 1, ROW_BYTES, WORD), store_setup(spill_row, 0, true, 1, ROW_BYTES, WORD),
                      block, row);
  qpu_write_vpm(vpm_setup(row, WORD), OWN_ROWS, 0, 0, 0, 0);
  return row;
}

ROUTINE void end_program(uint program, uint program_count) {
  if (program) {
    qpu_signal();
    return;
  }
  while (--program_count) qpu_await_signal();
  qpu_interrupt(1);
}
