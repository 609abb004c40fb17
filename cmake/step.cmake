# The module burin_step. Open CASCADE's headers name each other without a folder.
find_path(occt_headers DESTEP_Parameters.hxx PATH_SUFFIXES opencascade) # Since 7.9.
find_library(occt_step_library NAMES TKDESTEP)
if(CMAKE_CXX_COMPILER AND occt_headers AND occt_step_library)
  add_library(external::occt INTERFACE IMPORTED)
  target_include_directories(external::occt INTERFACE ${occt_headers})
  target_link_libraries(external::occt INTERFACE ${occt_step_library})
  foreach(toolkit TKXSBase TKMesh TKShHealing TKTopAlgo TKGeomAlgo TKBRep TKGeomBase TKG3d TKG2d TKMath TKernel)
    find_library(occt_${toolkit}_library ${toolkit} REQUIRED)
    target_link_libraries(external::occt INTERFACE ${occt_${toolkit}_library})
  endforeach()
endif()

burin_add_module(burin_step FOLDERS step cad convert LIBRARIES occt)
# The mesher's own allocator aligns its objects to four bytes.
if(TARGET burin_step AND BURIN_SANITIZE)
  target_compile_options(burin_step PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=alignment>)
endif()
