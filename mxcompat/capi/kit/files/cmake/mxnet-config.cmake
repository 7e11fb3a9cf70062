# find_package(mxnet) defines the target mxnet::mxnet. Paths are relative, so the kit can move.
if(NOT TARGET mxnet::mxnet)
  get_filename_component(_mxnet_kit "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
  add_library(mxnet::mxnet SHARED IMPORTED)
  set_target_properties(mxnet::mxnet PROPERTIES
    IMPORTED_LOCATION "${_mxnet_kit}/libmxnet.so"
    IMPORTED_SONAME libmxnet.so
    INTERFACE_INCLUDE_DIRECTORIES "${_mxnet_kit}/include")
  unset(_mxnet_kit)
endif()
