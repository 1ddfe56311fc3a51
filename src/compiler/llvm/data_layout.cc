#include "src/compiler/llvm/data_layout.h"

#include <llvm/Target/TargetMachine.h>

namespace {
struct Exposed : llvm::TargetMachine {
  using llvm::TargetMachine::DL;
};
}  // namespace

void pcl_amend_data_layout(LLVMTargetMachineRef machine, const char *rules) {
  const llvm::DataLayout &layout = reinterpret_cast<llvm::TargetMachine *>(machine)->*&Exposed::DL;
  const_cast<llvm::DataLayout &>(layout) = llvm::DataLayout(layout.getStringRepresentation() + rules);
}
