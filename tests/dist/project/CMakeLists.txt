cmake_minimum_required(VERSION 3.20)
project(launch C)
find_package(portablecl 0.3 REQUIRED)
add_compile_definitions(CL_TARGET_OPENCL_VERSION=300)

add_executable(with_compiler EXCLUDE_FROM_ALL launch.c)
target_link_libraries(with_compiler PRIVATE portablecl::portablecl)

add_executable(precompiled launch.c)
target_link_libraries(precompiled PRIVATE portablecl::runtime)
portablecl_add_kernels(precompiled SOURCES answer.cl INCLUDE_DIRECTORIES headers OPTIONS "-DOFFSET=1 - 1" --cpu=x86-64)

add_library(engine STATIC launch.c)
target_link_libraries(engine PUBLIC portablecl::runtime)
portablecl_add_kernels(engine SOURCES answer.cl INCLUDE_DIRECTORIES headers OPTIONS -DOFFSET=1 --cpu=x86-64)
file(GENERATE OUTPUT nothing.c CONTENT "")
add_executable(through_library nothing.c)
target_link_libraries(through_library PRIVATE engine)
