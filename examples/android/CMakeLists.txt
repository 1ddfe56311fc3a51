# Vector addition for Android, through JNI. Without the NDK it builds for a desktop JVM. See docs/platforms.md.
cmake_minimum_required(VERSION 3.22)
project(vector_add C)

find_package(portablecl CONFIG REQUIRED)

add_library(vector_add SHARED vector_add.c)
target_compile_definitions(vector_add PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(vector_add PRIVATE portablecl::runtime)
portablecl_add_kernels(vector_add SOURCES add.cl)

if(ANDROID)
  # The package's own archive is for the machine that builds.
  set_target_properties(portablecl::runtime PROPERTIES
    IMPORTED_LOCATION "${CMAKE_CURRENT_SOURCE_DIR}/runtime/${ANDROID_ABI}/libportablecl_runtime.a")
  target_link_options(vector_add PRIVATE LINKER:-z,max-page-size=16384) # for devices with pages of 16 KiB
else()
  find_package(JNI REQUIRED COMPONENTS JVM)
  target_include_directories(vector_add PRIVATE ${JNI_INCLUDE_DIRS})
endif()
