# Run while installing. Copies each library that the `modules` load from the `environment`, directly or not: Open
# CASCADE alone brings over fifty.
execute_process(COMMAND ldd ${modules} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "=> /[^\n]+" libraries "${listing}")
list(TRANSFORM libraries REPLACE "^=> (.+) \\(0x.*" "\\1")
list(FILTER libraries EXCLUDE REGEX "/lib(jansson|utf8proc|gomp|iconv)\\.[^/]*$") # These are in the folder above.
file(REAL_PATH "${environment}/lib" own_folder)
foreach(library ${libraries})
  get_filename_component(soname "${library}" NAME)
  file(REAL_PATH "${library}" real)
  string(FIND "${real}" "${own_folder}/" position)
  if(position EQUAL 0 AND NOT copied_${soname})
    file(INSTALL "${real}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/burin/modules" RENAME ${soname})
    set(copied_${soname} ON)
  endif()
endforeach()
