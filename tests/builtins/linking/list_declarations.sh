#!/bin/bash
# Usage: list_declarations.sh CLANG TRIPLE VERSION FEATURE... Prints the features on one line, then a line
# `result|name|parameter, parameter` for each builtin that Clang's header declares with them.
set -euo pipefail
clang=$1 triple=$2 version=$3
shift 3
echo "$*"
"$clang" -cc1 -triple "$triple" -x cl "-cl-std=$version" "-cl-ext=-all$(printf ',+%s' "$@")" -ast-dump - \
  <<<'#include "opencl-c.h"' -I "$("$clang" -print-resource-dir)/include" |
  sed -nE "s/^.-FunctionDecl [^']* ([a-z_0-9]+) '([^(]*) ?\((.*)\)'.*/\2|\1|\3/p" | grep -v '|printf|'
