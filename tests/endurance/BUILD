# A short run. .ci/full gives it the full counts.
cc_test(
    name = "endurance",
    size = "medium",
    srcs = ["endurance.c"],
    linkstatic = True,
    tags = ["no_sanitizer"],  # which hold freed memory back
    deps = ["//:unsealed"],
)
