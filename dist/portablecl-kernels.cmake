# portablecl_add_kernels(<target> SOURCES <file>... [NAME <name>] [OPTIONS <option>...]
#                        [INCLUDE_DIRECTORIES <folder>...] [TRIPLE <triple>])
#
# Precompiles the files as one program, and links it into the target. Call it in the folder that made the target.
# The descriptor is portablecl_program_<name>, by default after the last file. The triple is by default that of the
# C compiler. The variable PORTABLECL_CC names another portablecl-cc than this package's.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.31)

function(_portablecl_compilers_triple out)
  set(language C)
  if(NOT CMAKE_C_COMPILER_LOADED)
    set(language CXX)
  endif()
  set(triple "${CMAKE_${language}_COMPILER_TARGET}")
  if(NOT triple AND CMAKE_CROSSCOMPILING)
    execute_process(COMMAND "${CMAKE_${language}_COMPILER}" -dumpmachine OUTPUT_VARIABLE triple
      OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(${out} "${triple}" PARENT_SCOPE)
endfunction()

function(portablecl_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;TRIPLE" "SOURCES;OPTIONS;INCLUDE_DIRECTORIES")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: portablecl_add_kernels(<target> SOURCES <file>... [NAME <name>] [OPTIONS <option>...])")
  endif()
  set(compiler "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin/portablecl-cc")
  if(PORTABLECL_CC)
    set(compiler "${PORTABLECL_CC}")
  endif()

  set(sources "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM LAST_ONLY stem)
    list(APPEND sources "${source}")
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND arg_OPTIONS "-I${folder}")
  endforeach()
  if(NOT arg_NAME)
    string(REGEX REPLACE "[^A-Za-z0-9_]+" "_" arg_NAME "${stem}")
  endif()
  if(NOT arg_TRIPLE)
    _portablecl_compilers_triple(arg_TRIPLE)
  endif()
  if(arg_TRIPLE)
    list(APPEND arg_OPTIONS "--target=${arg_TRIPLE}")
  endif()

  set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}.${arg_NAME}.o")
  add_custom_command(
    OUTPUT "${object}"
    COMMAND "${compiler}" --name "${arg_NAME}" ${arg_OPTIONS} ${sources} -o "${object}" -MD -MF "${object}.d"
    DEPENDS ${sources} "${compiler}"
    DEPFILE "${object}.d"
    COMMENT "Precompiling the OpenCL program ${arg_NAME}"
    VERBATIM)
  set_source_files_properties("${object}" PROPERTIES EXTERNAL_OBJECT TRUE)
  target_sources(${target} PRIVATE "${object}")

  # A linker takes from a static library only what is asked for.
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    target_link_options(${target} INTERFACE "LINKER:-u,$<$<BOOL:${APPLE}>:_>portablecl_program_${arg_NAME}")
  endif()
endfunction()

cmake_policy(POP)
