# burin_ifc. IfcOpenShell installs static libraries that refer to each other, and no CMake files.
function(burin_find_ifcopenshell)
  set(archives IfcGeom IfcParse)
  foreach(part kernel_opencascade mapping_ifc2x3 mapping_ifc4 mapping_ifc4x1 mapping_ifc4x3_add2)
    list(APPEND archives geometry_${part})
  endforeach()
  set(shared TKernel TKMath TKG2d TKG3d TKGeomBase TKGeomAlgo TKBRep TKTopAlgo TKPrim TKBO TKBool TKShHealing TKOffset
             TKMesh)
  foreach(kind archives shared)
    set(${kind}_found "")
    foreach(name ${${kind}})
      find_library(${name}_library ${name})
      if(NOT ${name}_library)
        return()
      endif()
      list(APPEND ${kind}_found ${${name}_library})
    endforeach()
  endforeach()
  find_path(ifcopenshell_headers ifcparse/IfcSpfStream.h) # Gone in 0.8.4, whose interface differs.
  find_path(ifc_occt_headers Standard.hxx PATH_SUFFIXES opencascade)
  find_path(ifc_eigen_headers Eigen/Dense PATH_SUFFIXES eigen3)
  find_path(ifc_boost_headers boost/variant.hpp)
  if(ifcopenshell_headers AND ifc_occt_headers AND ifc_eigen_headers AND ifc_boost_headers)
    add_library(external::IfcOpenShell INTERFACE IMPORTED)
    target_link_libraries(external::IfcOpenShell INTERFACE -Wl,--start-group ${archives_found} -Wl,--end-group
                                                           ${shared_found})
    target_include_directories(external::IfcOpenShell INTERFACE ${ifcopenshell_headers} ${ifc_occt_headers}
                                                                ${ifc_eigen_headers} ${ifc_boost_headers})
  endif()
endfunction()

if(CMAKE_CXX_COMPILER)
  burin_find_ifcopenshell()
endif()
burin_add_module(burin_ifc FOLDERS ifc cad convert LIBRARIES IfcOpenShell zip)
if(TARGET burin_ifc)
  # This also drops the library's list of kernels, which refers to CGAL's.
  target_link_options(burin_ifc PRIVATE LINKER:--gc-sections)
  # The bridge only makes calls. Optimising its templates, and describing them to a debugger, would double its build.
  set_source_files_properties(${modules_source}/ifc/file.cpp ${modules_source}/ifc/kernel.cpp
                              PROPERTIES COMPILE_OPTIONS "-O1;-g1")
endif()
