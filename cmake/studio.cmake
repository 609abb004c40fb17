# The Studio as a library, and burin-studio, the program that `burin view` and `burin render` become. It has the sketch
# library inside, and lies where that does, so that it finds the same fonts, driver and modules.
if(NOT TARGET burin_sketch)
  return()
endif()

file(GLOB_RECURSE studio_sources CONFIGURE_DEPENDS src/studio/*.c)
set(program_sources ${studio_sources})
list(FILTER program_sources INCLUDE REGEX /src/studio/program/)
list(FILTER studio_sources EXCLUDE REGEX "/src/studio/(program|web)/")
add_library(studio STATIC ${studio_sources})

add_executable(burin_studio ${program_sources} src/cli/source.c)
target_link_libraries(burin_studio studio command_line sketch_static)
target_link_options(burin_studio PRIVATE LINKER:--as-needed)
set_target_properties(burin_studio PROPERTIES OUTPUT_NAME burin-studio)
add_dependencies(burin burin_studio)
