#!/bin/bash
# Usage: name_abi.sh RELEASE_HEADER FILE... Prints the source of pcl_abi_name, for the ABI that the files define.
set -euo pipefail
release=$(sed -n 's/^#define PCL_RELEASE "\(.*\)"/\1/p' "$1")
digest=$(cat "$@" | tr -d '\r' | b2sum)
name=portablecl_abi_${release//./_}_${digest:0:8}
cat <<END
#include "src/base/release.h"
const char pcl_abi_name[] = "$name";
void $name(void) {}
END
