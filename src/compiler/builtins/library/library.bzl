"""Compiles the builtin library to bitcode."""

load("//bazel:paths.bzl", "REPOSITORY_ROOT")

_FLAGS = [
    "--target=spir64-unknown-unknown",
    "-cl-std=CL3.0",
    "-cl-no-stdinc",
    "-iquote " + REPOSITORY_ROOT,
    "-Wall -Werror -Wno-unused-function",
    # Conditions are joined with & and |, which leave no branch.
    "-Wno-bitwise-instead-of-logical -Wno-bitwise-conditional-parentheses",
    "-O2 -ffp-contract=off -fno-strict-aliasing -fno-convergent-functions -cl-fp32-correctly-rounded-divide-sqrt",
    # The kernel vectoriser wants scalar code, and would turn a switch's table into a gather.
    "-fno-vectorize -fno-slp-vectorize -fno-jump-tables",
    # Idle lanes may hold poison.
    "-Xclang -no-enable-noundef-analysis",
    "-emit-llvm -c",
]

def builtin_bitcode(name, sources, headers):
    """Makes a filegroup of bitcode files.

    Args:
      name: the filegroup.
      sources: for each OpenCL C file, the types to compile it for. It finds the type in the macro T.
      headers: what the files may include. Those of a flavour serve only its own files.
    """
    outputs = []
    for source, types in sources.items():
        folder = source.rpartition("/")[0] + "/"
        visible = [h for h in headers if not h.startswith("flavours/") or h.startswith(folder)]
        namesake = source.rpartition("/")[2]  # which a flavour's file may include
        if source.startswith("flavours/") and namesake in sources:
            visible.append(namesake)
        for type in types:
            output = "%s.%s.bc" % (source[:-len(".cl")], type)
            outputs.append(output)
            native.genrule(
                name = "compile_" + output,
                srcs = [source] + visible,
                outs = [output],
                cmd = "$(location @llvm//:bin/clang) %s -DT=%s $(location %s) -o - | " % (" ".join(_FLAGS), type, source) +
                      "$(location @llvm//:bin/opt) --mtriple=unknown --strip-named-metadata -o $@",
                tools = ["@llvm//:bin/clang", "@llvm//:bin/opt"],
            )
    native.filegroup(name = name, srcs = outputs, visibility = ["//src/compiler/builtins:__pkg__"])
