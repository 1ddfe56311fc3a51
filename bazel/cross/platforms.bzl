"""What --config=NAME builds for. .bazelrc turns it into --cpu=NAME."""

def _platform(target, flags = [], link_flags = [], tools = None, needs_sysroot = False):
    """`tools` is the prefix of the GNU linker, which the prelink of LLVM needs."""
    return struct(target = target, flags = flags, link_flags = link_flags, tools = tools, needs_sysroot = needs_sysroot)

_ARMV6 = ["-marm", "-mcpu=arm1176jzf-s", "-mfpu=vfp"]
_MUSL = "x86_64-linux-musl"

PLATFORMS = {
    "arm64": _platform("aarch64-linux-gnu", tools = "aarch64-linux-gnu-"),
    "armhf": _platform("arm-linux-gnueabihf", ["-mthumb", "-march=armv7-a", "-mfpu=vfpv3-d16"], tools = "arm-linux-gnueabihf-"),
    "armv6": _platform("arm-linux-gnueabihf", _ARMV6),
    "armel": _platform("arm-linux-gnueabi", _ARMV6 + ["-mfloat-abi=softfp"]),
    "ppc64le": _platform("powerpc64le-linux-gnu", ["-fvisibility=protected"]),
    "riscv64": _platform("riscv64-linux-gnu"),
    "musl": _platform(
        _MUSL,
        ["-nostdlibinc", "-idirafter/usr/include/" + _MUSL],
        ["-static", "--gcc-triple=x86_64-linux-gnu", "-B/usr/lib/" + _MUSL, "-L/usr/lib/" + _MUSL],
    ),
    "windows": _platform(
        "x86_64-w64-mingw32",
        # The OpenCL headers want only SSE's types from mingw-w64's intrin.h, whose definitions clash with Clang's.
        ["--sysroot=/usr", "-D__INTRIN_H_", "-includeemmintrin.h"],
        ["-lsynchronization"],
    ),
    "android-arm64": _platform("aarch64-linux-android21", needs_sysroot = True),
    "android-armv7": _platform(
        "armv7a-linux-androideabi21",
        ["-mthumb", "-mfpu=neon", "-mfloat-abi=softfp"],
        needs_sysroot = True,
    ),
    "android-x86_64": _platform("x86_64-linux-android21", needs_sysroot = True),
    "macos": _platform("arm64-apple-macos11", needs_sysroot = True),
    "ios": _platform("arm64-apple-ios14", needs_sysroot = True),
}

# The platforms of the full archive. They are named as Debian names its architectures.
WITH_COMPILER = ["arm64", "armhf"]

def by_compiler_platform(value_for, otherwise):
    """A select of value_for(name) in a cross build of the full archive."""
    choices = {"//bazel/cross:" + name: value_for(name) for name in WITH_COMPILER}
    choices["//conditions:default"] = otherwise
    return select(choices)

def _target_flag(name):
    return " --target=" + PLATFORMS[name].target

# To end a genrule's command for Clang.
CLANG_TARGET_FLAG = by_compiler_platform(_target_flag, "")
