#!/bin/bash
# Usage: list_names.sh SPIRV_H OPENCL_STD_GRAMMAR. Prints the definitions of the lists that binary.h declares.
set -euo pipefail

define() { echo "const char pcl_spv_$1_names[] = \"$(tr '\n' ' ')\";"; }

for kind in Op BuiltIn Capability ExecutionMode ExecutionModel StorageClass; do
  sed -nE "/^typedef enum Spv${kind}_ /,/^}/s/^ *Spv$kind(\w+) = ([0-9]+),/\2 \1/p" "$1" | define $kind
done
sed -nE 's/^ *"(opname|opcode)" *: *"?(\w+)"?,/\2/p' "$2" | sed -E 'N; s/(.*)\n(.*)/\2 \1/' | define OpenCL_std
