// A rough account of where a function's time goes when it runs in lanes, from which tiles are chosen.
#ifndef PCL_COMPILER_VECTORIZE_PROFILE_H_
#define PCL_COMPILER_VECTORIZE_PROFILE_H_

#include "src/compiler/vectorize/shapes.h"

// Amounts are weighted by how deep in loops they lie.
typedef struct pcl_profile {
  int size;                              // instructions that become vectors, unweighted
  double arithmetic;                     // those of them that do not access memory
  double regular;                        // accesses done as whole vectors
  double scattered;                      // accesses done lane by lane; a store counts several times
  double shuffled;                       // of the above, fields of records
  double shared_by_rows;                 // of arithmetic and accesses, what a second row would not repeat
  double on_bytes, on_shorts, on_longs;  // of all three, what has values of that size
  int live_registers;                    // in the heaviest loop; 0 without loops
  int widest_record;                     // in bytes, of the neighbouring fields that are moved together
  int loop_size;                         // vector instructions in that loop
  double bytes_moved, bytes_streamed;    // outside local memory: all, and those stored as whole vectors
  double barriers;
  bool has_gathers[PCL_ALL_WINDOWS + 1];  // by the setting that gives them windows

  bool loop_diverges;
  bool retries_swaps;     // a loop holds a compare-and-swap, whose lanes may defeat each other
  bool may_give_up_late;  // in a loop, with much work lost
  bool has_far_lanes;     // an access with a large stride
} pcl_profile;

static inline double pcl_total_work(const pcl_profile *p) { return p->arithmetic + p->regular + p->scattered; }

// Whether the function asks for a global or local id in that dimension.
bool pcl_uses_dimension(pcl_job *job, LLVMValueRef function, int dimension);

// Roughly how many more instructions than one a register's worth of `inst` takes, where it goes lane by lane.
int pcl_lane_by_lane_size(const pcl_shapes *shapes, LLVMValueRef inst);

// With lanes along dimensions[0].
pcl_profile pcl_profile_function(pcl_unit *unit, LLVMValueRef function, const int dimensions[3]);

#endif  // PCL_COMPILER_VECTORIZE_PROFILE_H_
