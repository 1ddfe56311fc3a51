#!/bin/bash
# Usage: write_notices.sh FOR_FULL FOR_RUNTIME LICENSE FILE... Gathers the notices of what each archive contains, from
# the files that third_party/notices.bzl names.
set -euo pipefail
full=$1 runtime=$2 license=$3 folder=$(dirname "$4")

heading() { printf '\n\n======== %s ========\n\n' "$1"; }

whole() {
  heading "$1"
  cat "$folder/$2"
}

# The first block comment in a header that has the word.
comment() {
  heading "$1"
  awk -v word="$3" '/\/\*/ { block = ""; inside = 1 } inside { block = block $0 "\n" }
    inside && /\*\// { inside = 0; if (index(block, word)) { printf "%s", block; found = 1; exit } }
    END { exit !found }' "$folder/$2"
}

common() {
  echo "Notices to ship with a product that contains $1."
  heading portablecl
  cat "$license"
  comment xxHash xxhash.h Copyright
  whole 'The Khronos OpenCL headers' opencl-c-headers
  whole 'The Apache License 2.0' Apache-2.0
}

common libportablecl_runtime.a >"$runtime"
{
  common 'libportablecl.a, the drop-in libOpenCL.so.1 or portablecl-cc'
  whole 'LLVM and Clang' llvm-22-dev
  whole "The BSD licence of LLVM's regular expressions" BSD
  comment "LLVM's Unicode conversions" ConvertUTF.h 'Unicode, Inc.'
  comment "LLVM's copy of xxHash" llvm_xxhash.h Copyright
  whole SPIRV-Tools spirv-tools
  whole 'The SPIR-V headers' spirv-headers
  whole zlib zlib1g-dev
  whole 'Zstandard, under the BSD licence of the two that it offers' libzstd-dev
  comment 'libstdc++, under the GCC Runtime Library Exception, which asks for no notice but these' stl_tree.h Hewlett
} >"$full"
