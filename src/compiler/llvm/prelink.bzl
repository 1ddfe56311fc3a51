"""Links LLVM, Clang and the bridges into one object."""

load("//bazel:linking.bzl", "pic_archives")
load("//bazel/cross:platforms.bzl", "PLATFORMS", "by_compiler_platform")

# Further back ends may be added to it, also by a select.
NATIVE_BACK_END = select({
    "//bazel/cross:aarch64": ["AArch64"],
    "//bazel/cross:arm": ["ARM"],
    "//bazel/cross:arm64": ["AArch64"],
    "//bazel/cross:armhf": ["ARM"],
    "//conditions:default": ["X86"],
})

def _back_end_starter_impl(ctx):
    parts = ["TargetInfo", "Target", "TargetMC", "AsmPrinter"]
    calls = ["LLVMInitialize%s%s();" % (back_end, part) for back_end in ctx.attr.back_ends for part in parts]
    source = ctx.actions.declare_file(ctx.label.name + ".c")
    ctx.actions.write(source, "#include <llvm-c/Target.h>\nvoid start_back_ends(void) { %s }\n" % " ".join(calls))
    return [DefaultInfo(files = depset([source]))]

_back_end_starter = rule(_back_end_starter_impl, attrs = {"back_ends": attr.string_list()})

def _libraries(platform):
    return ["@llvm%s//:static_libraries" % ("_" + platform if platform else "")]

def _variables(platform):
    tools = PLATFORMS[platform].tools if platform else ""
    return "LD=%sld.bfd LIBRARIES='$(locations %s)' " % (tools, _libraries(platform)[0])

def prelinked_llvm(name, back_ends):
    """Makes an archive of one object.

    Args:
      name: the archive's file.
      back_ends: as LLVM names them. The others are left out, since nothing refers to them.
    """
    stem = name.partition(".")[0]
    _back_end_starter(name = stem + "_back_ends", back_ends = back_ends)
    native.cc_library(
        name = stem + "_starter",
        srcs = [stem + "_back_ends"],
        linkstatic = True,
        deps = ["@llvm//:c_headers"],
    )
    ours = stem + "_ours"
    pic_archives(name = ours, libraries = [":bridges", ":lifetime", ":%s_starter" % stem])
    native.genrule(
        name = "make_" + stem,
        srcs = [ours, "merge.ld", "@llvm//:c_api"] + by_compiler_platform(_libraries, _libraries(None)),
        outs = [name],
        cmd = by_compiler_platform(_variables, _variables(None)) +
              """OBJCOPY=$(location @llvm//:bin/llvm-objcopy) SCRIPT=$(location merge.ld) \
            HEADERS='$(locations @llvm//:c_api)' OURS='$(locations %s)' $(location prelink.sh) $@""" % ours,
        tools = ["prelink.sh", "@llvm//:bin/llvm-objcopy"],
    )
