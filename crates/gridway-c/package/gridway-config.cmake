# find_package(gridway) gives the targets gridway::gridway, which is shared, and gridway::static.
get_filename_component(_gridway_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET gridway::gridway)
  add_library(gridway::gridway SHARED IMPORTED)
  set_target_properties(gridway::gridway PROPERTIES
    IMPORTED_LOCATION "${_gridway_prefix}/lib/libgridway${CMAKE_SHARED_LIBRARY_SUFFIX}"
    IMPORTED_NO_SONAME TRUE
    INTERFACE_INCLUDE_DIRECTORIES "${_gridway_prefix}/include")

  add_library(gridway::static STATIC IMPORTED)
  set_target_properties(gridway::static PROPERTIES
    IMPORTED_LOCATION "${_gridway_prefix}/lib/libgridway.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_gridway_prefix}/include"
    INTERFACE_LINK_LIBRARIES "pthread;${CMAKE_DL_LIBS};m")
endif()
