#include "src/compiler/vectorize/explain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/passes/debug/lines.h"
#include "src/compiler/passes/sub_groups.h"
#include "src/compiler/support/atomics.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/widen.h"

// Up to this many bytes between lanes, whole vectors and shuffles serve.
enum { MAX_CLOSE_STRIDE = 32 };

typedef struct note {
  pcl_source_line line;
  const char *text;
} note;

typedef struct explainer {
  pcl_unit *unit;
  const pcl_shapes *shapes;
  note *notes;
  size_t count;
} explainer;

static const char *name_of_memory(const explainer *e, LLVMValueRef pointer) {
  LLVMValueRef root = pcl_root_of(pointer);
  const unsigned index = LLVMIsAArgument(root) ? pcl_parameter_index(root) : PCL_BLOCK_PARAMETER;
  const pcl_argument_info *argument = e->unit->memory_parameters[index].argument;
  if (argument) return pcl_job_format(e->unit->job, "'%s'", argument->name);
  if (index == PCL_SCRATCH_PARAMETER) return "a private array";
  if (pcl_space_of(pointer) == PCL_LOCAL_SPACE) return "local memory";
  return LLVMIsAGlobalVariable(root) ? "a constant table" : "memory";
}

static const char *judge_access(const explainer *e, LLVMValueRef access) {
  LLVMValueRef pointer = pcl_address_of(access);
  const pcl_shape *shape = pcl_shape_of(e->shapes, pointer);
  const char *kind = LLVMIsALoadInst(access) ? "gather from" : "scatter to";
  if (shape->kind == PCL_SHAPE_VARYING) {
    return pcl_job_format(
        e->unit->job, "%s %s: the address %s", kind, name_of_memory(e, pointer),
        shape->is_loaded ? "depends on loaded data" : "does not move by a known constant between work-items");
  }
  const int64_t stride = pcl_offset_at(shape->pattern, 1);
  if (stride >= -MAX_CLOSE_STRIDE && stride <= MAX_CLOSE_STRIDE) return NULL;
  return pcl_job_format(e->unit->job, "%s %s: neighbouring work-items are %" PRId64 " bytes apart", kind,
                        name_of_memory(e, pointer), stride);
}

static const char *judge_call(const explainer *e, LLVMValueRef call) {
  const char *name = pcl_callee_name(call);
  if (pcl_is_barrier(call) || pcl_is_barrier_of(call, PCL_SUB_GROUP_BARRIER) || pcl_exchange_of(call) ||
      pcl_is_hint(call) || pcl_id_of(call).kind || pcl_is_bounds_check(e->unit, call) || pcl_has_wide_form(call))
    return NULL;
  if (pcl_is_pure(call) && pcl_shape_of(e->shapes, call)->kind == PCL_SHAPE_PATTERN) return NULL;
  if (strstr(name, "printf")) return "serialised call: printf runs for one work-item at a time";
  return "serialised call: part of a builtin runs for one work-item at a time, in those that need it";
}

static const char *judge(const explainer *e, LLVMValueRef inst) {
  LLVMValueRef pointer = pcl_address_of(inst);
  if (pcl_is_plain_access(inst)) return judge_access(e, inst);
  if (pointer) {
    const bool is_done_once =
        (pcl_combiner_of(inst) || LLVMIsALoadInst(inst)) && pcl_is_uniform(pcl_shape_of(e->shapes, pointer));
    return is_done_once ? NULL
                        : pcl_job_format(e->unit->job, "serialised atomic on %s: it runs for one work-item at a time",
                                         name_of_memory(e, pointer));
  }
  if (LLVMIsACallInst(inst)) return judge_call(e, inst);
  if (pcl_is_division(inst) && !pcl_is_row_uniform(pcl_shape_of(e->shapes, LLVMGetOperand(inst, 1))))
    return "integer division by a number that differs between work-items";
  return NULL;
}

static void add_note(explainer *e, LLVMValueRef inst, const char *text) {
  if (text) e->notes[e->count++] = (note){pcl_line_of(e->unit->job, inst), text};
}

static void judge_region(explainer *e) {
  const pcl_flow *flow = &e->shapes->flow;
  PCL_EACH(inst, e->shapes->instructions) add_note(e, inst, judge(e, inst));
  for (int node = 0; node < flow->count; node++) {
    if (!pcl_is_header(flow, node) || !e->shapes->steps[node].loop_diverges) continue;
    add_note(e, LLVMGetBasicBlockTerminator(flow->nodes[flow->nodes[node].loop_end - 1].block),
             "divergent loop: work-items leave it at different times, and the tile waits for the last");
  }
}

static int by_line(const void *a, const void *b) {
  const note *x = a, *y = b;
  const int by_file = strcmp(x->line.file, y->line.file);
  if (by_file) return by_file;
  if (x->line.number != y->line.number) return x->line.number < y->line.number ? -1 : 1;
  return strcmp(x->text, y->text);
}

// Unrolling may give one access several reasons.
static bool repeats(const note *earlier, const note *n) {
  return earlier->line.number == n->line.number && strcmp(earlier->line.file, n->line.file) == 0 &&
         strncmp(earlier->text, n->text, strcspn(n->text, ":") + 1) == 0;
}

static void log_notes(const explainer *e) {
  pcl_text *log = e->unit->job->log;
  qsort(e->notes, e->count, sizeof *e->notes, by_line);
  for (size_t i = 0; i < e->count; i++) {
    const note *n = &e->notes[i];
    if (i && repeats(n - 1, n)) continue;
    if (n->line.number)
      pcl_text_format(log, "  %s:%u: %s\n", n->line.file, n->line.number, n->text);
    else
      pcl_text_format(log, "  an unknown line: %s\n", n->text);
  }
}

static const pcl_tile *main_tile(const pcl_tiling *tiling) {
  return tiling->wide.width ? &tiling->wide : &tiling->narrow;
}

static const char *why_one_lane(const pcl_unit *unit, bool is_serial) {
  if (unit->is_unoptimised) return "it is not optimised";
  if (is_serial) return "that should suit it better than lanes";
  return "work-items may take turns at a lock, or a value fits no lane";
}

static void log_tile(const pcl_unit *unit, const pcl_tile *tile, int region_count, bool is_serial) {
  pcl_text *log = unit->job->log;
  const int registers = tile->columns * tile->rows;
  pcl_text_format(log, "kernel %s: ", unit->kernel->name);
  if (pcl_tile_lanes(tile) == 1 && !unit->is_per_sub_group) {
    pcl_text_format(log, "1 lane, since %s", why_one_lane(unit, is_serial));
  } else {
    pcl_text_format(log, "%d lanes along dimension %d, %d register%s at a time",
                    unit->is_per_sub_group ? PCL_SUB_GROUP_SIZE : tile->width, tile->dimensions[0], registers,
                    registers == 1 ? "" : "s");
  }
  if (tile->rows > 1) pcl_text_format(log, " in %d rows", tile->rows);
  if (region_count > 1) pcl_text_format(log, "; barriers cut it into %d parts", region_count);
  pcl_text_format(log, "\n");
}

void pcl_explain(pcl_unit *unit, const pcl_regions *regions, const pcl_tiling *tilings, bool is_serial) {
  size_t most_notes = 0;
  for (int i = 0; i < regions->count; i++)
    most_notes += 2 * pcl_instructions_of(unit->job, regions->regions[i].function).count;
  explainer e = {unit, NULL, PCL_NEW(unit->job, note, most_notes), 0};
  const pcl_tile *largest = main_tile(tilings);
  for (int i = 0; i < regions->count; i++) {
    const pcl_tile *tile = main_tile(&tilings[i]);
    if (pcl_tile_lanes(tile) > pcl_tile_lanes(largest)) largest = tile;
    // One lane is chosen for reasons that only lanes would show.
    const pcl_tile lanes = {
        .width = unit->target->lanes, .columns = 1, .rows = 1, .dimensions = {0, 1, 2}, .speculates = true};
    if (pcl_tile_lanes(tile) == 1 && (!is_serial || unit->keeps_vectors)) continue;
    e.shapes = pcl_find_shapes(unit, regions->regions[i].function, pcl_tile_lanes(tile) == 1 ? &lanes : tile);
    judge_region(&e);
  }
  log_tile(unit, largest, regions->count, is_serial);
  log_notes(&e);
}
