# The Studio's page, in burin-sketch/studio, and what a sketch is linked with for a page of its own, if zig and Node.js are found. docs/web.md describes it.
find_program(BURIN_ZIG zig HINTS ${PROJECT_SOURCE_DIR}/.env/web/bin)
find_program(BURIN_NODE node)
find_file(BURIN_WEBGPU_H webgpu.h)
if(NOT TARGET burin_sketch OR BURIN_SANITIZE)
  return()
elseif(NOT BURIN_ZIG OR NOT BURIN_NODE)
  message(NOTICE "The Studio's page is left out, for want of zig and Node.js: see docs/web.md")
  return()
endif()

set(web_folder ${PROJECT_BINARY_DIR}/web)
# zig compiles its C library on first use, into this cache. It lasts as long as the environment does.
set(zig_cache ${web_folder}/cache)
if(EXISTS ${PROJECT_SOURCE_DIR}/.env/web)
  set(zig_cache ${PROJECT_SOURCE_DIR}/.env/web/cache)
endif()
set(wasm_cc ${CMAKE_COMMAND} -E env ZIG_GLOBAL_CACHE_DIR=${zig_cache} ZIG_LOCAL_CACHE_DIR=${zig_cache}
            ${BURIN_ZIG} cc -target wasm32-wasi -O2)
set(wasm_flags -std=gnu17 -g0 -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${BURIN_WERROR}>:-Werror>
               -ffp-contract=off -fno-math-errno -D_GNU_SOURCE -DNDEBUG
               -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_BINARY_DIR}/generated
               -isystem${web_folder}/include -idirafter${xxhash_INCLUDEDIR})

# Compiles the sources, and appends their objects to the list of that name.
function(burin_wasm_objects list)
  foreach(source ${ARGN})
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
    string(MAKE_C_IDENTIFIER ${name} object)
    set(object ${web_folder}/${object}.o)
    add_custom_command(OUTPUT ${object}
      COMMAND ${wasm_cc} ${wasm_flags} -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source} embedded_shaders ${web_folder}/include/webgpu.h
      DEPFILE ${object}.d
      COMMENT "Compiling ${name} to WebAssembly"
      VERBATIM COMMAND_EXPAND_LISTS)
    list(APPEND ${list} ${object})
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

add_custom_command(OUTPUT ${web_folder}/include/webgpu.h ${web_folder}/webgpu_description.c
  COMMAND ${BURIN_NODE} ${PROJECT_SOURCE_DIR}/tools/describe_webgpu.mjs ${BURIN_WEBGPU_H} ${web_folder}
  DEPENDS tools/describe_webgpu.mjs ${BURIN_WEBGPU_H}
  VERBATIM)
file(MAKE_DIRECTORY ${web_folder}/include)

file(GLOB_RECURSE portable CONFIGURE_DEPENDS src/*.c)
set(portable_folders "render|trace|draw|stream|package|color|geometry/[a-z]+|base|host/(web|params|theme)")
list(FILTER portable INCLUDE REGEX "/src/((${portable_folders})/|(host/(stage|input|grab|state|leds|sound/mixer)|geometry/(noise|specimens))\\.c$)")
list(FILTER portable EXCLUDE REGEX "/src/(base/(file|output|process|tasks|isa)\\.c$|package/page_encode|host/web/program/|trace/(offline|bridges)/|draw/physics/|geometry/geos/|color/icc/)")
burin_wasm_objects(host_objects ${portable} ${web_folder}/webgpu_description.c)
add_custom_target(web_host DEPENDS ${host_objects})

# A target that makes a module of the host and these sources, which define its `start`.
function(burin_add_module target output)
  burin_wasm_objects(own_objects ${ARGN})
  add_custom_command(OUTPUT ${output}
    COMMAND ${wasm_cc} ${wasm_link_flags}
            ${own_objects} ${host_objects} -o ${output}
    DEPENDS ${own_objects} ${host_objects}
    COMMENT "Linking ${target}"
    VERBATIM)
  add_custom_target(${target} DEPENDS ${output})
  add_dependencies(${target} web_host)
endfunction()

set(page_folder ${PROJECT_BINARY_DIR}/burin-sketch/studio)
file(MAKE_DIRECTORY ${page_folder})
file(GLOB_RECURSE studio_sources CONFIGURE_DEPENDS src/studio/*.c)
list(FILTER studio_sources EXCLUDE REGEX "/src/studio/(program|panel/painter)/")
burin_add_module(studio_module ${page_folder}/studio.wasm ${studio_sources})

# The page is one flat folder.
file(GLOB page_sources CONFIGURE_DEPENDS web/host/* web/studio/*)
list(TRANSFORM page_sources REPLACE ".*/" "${page_folder}/" OUTPUT_VARIABLE page_files)
add_custom_command(OUTPUT ${page_files}
  COMMAND ${CMAKE_COMMAND} -E copy ${page_sources} ${page_folder}
  DEPENDS ${page_sources}
  VERBATIM)
add_custom_target(studio_page DEPENDS ${page_files})
add_dependencies(studio_page studio_module)
add_dependencies(burin studio_page)

burin_wasm_objects(main_object ${PROJECT_SOURCE_DIR}/src/host/web/program/main.c)
add_custom_command(OUTPUT ${sketch_page_folder}/host.a
  COMMAND ${CMAKE_COMMAND} -E rm -f ${sketch_page_folder}/host.a
  COMMAND ${BURIN_ZIG} ar rcs ${sketch_page_folder}/host.a ${main_object} ${host_objects}
  DEPENDS ${main_object} ${host_objects}
  VERBATIM)
add_custom_target(sketch_host DEPENDS ${sketch_page_folder}/host.a)
add_dependencies(sketch_host web_host sketch_pages)
add_dependencies(burin sketch_host)
# An installation takes zig from PATH.
file(CREATE_LINK ${BURIN_ZIG} ${PROJECT_BINARY_DIR}/burin-sketch/zig SYMBOLIC)
file(CREATE_LINK ${zig_cache} ${PROJECT_BINARY_DIR}/burin-sketch/zig-cache SYMBOLIC)

# Never built: it tells the linter how to read these files.
file(GLOB_RECURSE page_only CONFIGURE_DEPENDS src/host/web/*.c src/studio/web/*.c)
add_library(web_lint OBJECT EXCLUDE_FROM_ALL ${page_only})
target_link_libraries(web_lint PRIVATE external::wgpu_native)
