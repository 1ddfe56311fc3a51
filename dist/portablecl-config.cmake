# find_package(portablecl) gives the libraries portablecl::portablecl and portablecl::runtime, and the function
# portablecl_add_kernels.
get_filename_component(portablecl_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

function(_portablecl_import name file)
  if(NOT TARGET portablecl::${name})
    add_library(portablecl::${name} STATIC IMPORTED)
    set_target_properties(portablecl::${name} PROPERTIES
      IMPORTED_LOCATION "${portablecl_PREFIX}/lib/${file}"
      INTERFACE_INCLUDE_DIRECTORIES "${portablecl_PREFIX}/include"
      INTERFACE_LINK_LIBRARIES "m;-pthread")
  endif()
endfunction()

_portablecl_import(portablecl libportablecl.a)
_portablecl_import(runtime libportablecl_runtime.a)
include("${CMAKE_CURRENT_LIST_DIR}/portablecl-kernels.cmake")
