#!/bin/bash
# Usage: embed_seeds.sh NAME FILE... Prints an array of that name with the files' bytes, and then an empty element.
set -euo pipefail
echo '#include "src/base/bytes.h"'
echo "const pcl_bytes $1[] = {"
for file in "${@:2}"; do
  echo "{(const unsigned char[]){$(od -An -v -tu1 "$file" | sed 's/[0-9]\+/&,/g')}, $(wc -c <"$file")},"
done
echo '{0}};'
