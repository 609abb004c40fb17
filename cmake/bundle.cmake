# Run while installing. Copies into `folder` each library that the `binaries` load from the `environment`, directly or
# not: Open CASCADE alone brings over fifty.
function(burin_bundle environment folder binaries)
  execute_process(COMMAND ldd ${binaries} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "=> /[^\n]+" libraries "${listing}")
  list(TRANSFORM libraries REPLACE "^=> (.+) \\(0x.*" "\\1")
  list(FILTER libraries EXCLUDE REGEX "/lib(jansson|utf8proc|gomp)\\.[^/]*$") # Only Burin itself needs these: see lib/burin.
  file(REAL_PATH "${environment}/lib" own_folder)
  foreach(library ${libraries})
    get_filename_component(soname "${library}" NAME)
    file(REAL_PATH "${library}" real)
    string(FIND "${real}" "${own_folder}/" position)
    if(position EQUAL 0 AND NOT copied_${soname})
      file(INSTALL "${real}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${folder}" RENAME ${soname})
      set(copied_${soname} ON)
    endif()
  endforeach()
endfunction()
