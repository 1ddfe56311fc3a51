#!/bin/bash
# Usage: make_tarball.sh TARBALL RELEASE_HEADER FILE... Puts each file where its name says that it belongs.
set -euo pipefail
tarball=$1 release=$(sed -n 's/^#define PCL_RELEASE "\(.*\)"/\1/p' "$2")
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

# The names that an installed OpenCL also has lie apart, so that they are found only when asked for.
folder_of() {
  case $1 in
    */CL/*) echo include/CL ;;
    *.h) echo include ;;
    *.a) echo lib ;;
    */libOpenCL.so*) echo lib/portablecl ;;
    */OpenCL.pc) echo lib/portablecl/pkgconfig ;;
    *.pc) echo lib/pkgconfig ;;
    *.cmake) echo lib/cmake/portablecl ;;
    */portablecl-cc) echo bin ;;
    *) echo share/doc/portablecl ;;
  esac
}

for file in "${@:3}"; do
  place=$root/$(folder_of "$file")/${file##*/}
  mkdir -p "${place%/*}"
  case $file in
    *.pc | *.cmake) sed "s/@RELEASE@/$release/" "$file" >"$place" ;;
    */libOpenCL.so) ln -s libOpenCL.so.1 "$place" ;;
    */portablecl-cc | */libOpenCL.so.1) install -m 755 "$file" "$place" ;;
    *) install -m 644 "$file" "$place" ;;
  esac
done
tar -C "$root" -c --sort=name --mtime=2000-01-01Z --owner=0 --group=0 --numeric-owner --mode=a+rX,go-w \
  bin include lib share | gzip -4 --no-name >"$tarball"
