// What is known to have happened before what, as vector clocks. So a race is found whichever way the timing falls.
#ifndef PCL_DEVICES_VC4_SIMULATOR_ORDERING_H_
#define PCL_DEVICES_VC4_SIMULATOR_ORDERING_H_

#include "src/base/vc4/instruction.h"

// Each agent acts in order, and numbers its acts from 1. The first are the programs themselves.
enum {
  PCL_VC4_DMA_AGENTS = PCL_VC4_QPUS,  // loads, then stores
  PCL_VC4_STORE_AGENT = PCL_VC4_DMA_AGENTS + 1,
  PCL_VC4_WRITE_QUEUE_AGENTS,  // each program's VPM writes, which lag behind it
  PCL_VC4_AGENTS = PCL_VC4_WRITE_QUEUE_AGENTS + PCL_VC4_QPUS,
};

// All zeros is before everything.
typedef struct pcl_vc4_act {
  uint32_t agent, number;
} pcl_vc4_act;

// The last act of each agent that is known to have finished.
typedef struct pcl_vc4_knowledge {
  uint32_t of[PCL_VC4_AGENTS];
} pcl_vc4_knowledge;

static inline bool pcl_vc4_knows(const pcl_vc4_knowledge *knowledge, pcl_vc4_act act) {
  return knowledge->of[act.agent] >= act.number;
}

static inline void pcl_vc4_learn(pcl_vc4_knowledge *restrict learner, const pcl_vc4_knowledge *restrict teacher) {
  for (int i = 0; i < PCL_VC4_AGENTS; i++) {
    learner->of[i] = learner->of[i] > teacher->of[i] ? learner->of[i] : teacher->of[i];
  }
}

#endif  // PCL_DEVICES_VC4_SIMULATOR_ORDERING_H_
