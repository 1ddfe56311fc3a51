#!/bin/bash
# Usage: prelink.sh ARCHIVE. Links OURS with what it and the functions in HEADERS need from LIBRARIES, by the linker
# script SCRIPT, and hides every other symbol with OBJCOPY.
# shellcheck disable=SC2086,SC2046 # the variables are lists
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

{
  grep -ohE '\bLLVM[A-Z][A-Za-z0-9]+ ?\(' $HEADERS | tr -d ' ('
  sed -nE 's/^ *macro\((\w+)\).*/LLVMIsA\1/p' $HEADERS # which a macro declares
  nm --defined-only --extern-only --just-symbols $OURS | grep '^pcl_'
} | sort -u >"$work/roots"

ld.bfd -r --gc-sections --force-group-allocation -T "$SCRIPT" $(sed 's/^/-u /' "$work/roots") -o "$work/llvm.o" \
  --whole-archive $OURS --no-whole-archive --start-group $LIBRARIES --end-group
"$OBJCOPY" --strip-unneeded --keep-global-symbols="$work/roots" "$work/llvm.o"
ar rcsD "$1" "$work/llvm.o"
