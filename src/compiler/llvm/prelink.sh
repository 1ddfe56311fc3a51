#!/bin/bash
# Usage: prelink.sh ARCHIVE. Links OURS with what it and the functions in HEADERS need from LIBRARIES, by LD and its
# script SCRIPT. With OBJCOPY, hides every other symbol and has the result allocate from heap.c.
# shellcheck disable=SC2086,SC2046 # the variables are lists
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

{
  grep -ohE '\bLLVM[A-Z][A-Za-z0-9]+ ?\(' $HEADERS | tr -d ' ('
  sed -nE 's/^ *macro\((\w+)\).*/LLVMIsA\1/p' $HEADERS # which a macro declares
  printf 'spv%s\n' ContextCreate TextToBinary ValidateWithOptions \
    ValidatorOptions{Create,SetFriendlyNames} # of SPIRV-Tools
  nm --defined-only --extern-only --just-symbols $OURS | grep '^pcl_'
} | sort -u >"$work/roots"
wraps=$(nm --defined-only --just-symbols $OURS | sed -n 's/^__wrap_/--wrap=/p' | sort -u)
renames=$(for name in aligned_alloc calloc free malloc realloc strdup; do echo "--redefine-sym $name=pcl_llvm_$name"; done)

"$LD" -r --gc-sections --force-group-allocation -T "$SCRIPT" $(sed 's/^/-u /' "$work/roots") $wraps -o "$work/llvm.o" \
  --whole-archive $OURS --no-whole-archive --start-group $LIBRARIES --end-group
"$OBJCOPY" --strip-unneeded --keep-global-symbols="$work/roots" $renames "$work/llvm.o"
ar rcsD "$1" "$work/llvm.o"
