# libburin-sketch.so, if its libraries are found, and libburin-main.a, which gives a sketch its main. `burin` links
# neither: to run a sketch it becomes burin-player, which has the library inside.
add_custom_target(generated) # What the linter needs of a build.
burin_find_library(wgpu_native wgpu.h)
burin_find_library(OpenEXRCore OpenEXR/openexr.h)
burin_find_library(gif gif_lib.h)
pkg_check_modules(OpenEXR QUIET OpenEXR)
pkg_check_modules(sketching QUIET IMPORTED_TARGET
                  sdl3 freetype2 harfbuzz fribidi fontconfig libpng libturbojpeg>=3 libwebpdecoder cairo-pdf>=1.18 zlib
                  geos>=3.12 lcms2 expat libzstd)
# Bullet in doubles. Its pkg-config file would also bring its soft bodies, which are not used.
find_path(bullet_headers btBulletDynamicsCommon.h PATH_SUFFIXES bullet)
foreach(part BulletDynamics BulletCollision LinearMath)
  find_library(${part}_library ${part}-float64)
  list(APPEND bullet_libraries ${${part}_library})
endforeach()
if(NOT TARGET external::wgpu_native OR NOT TARGET external::gif OR NOT OpenEXR_FOUND OR NOT sketching_FOUND
   OR NOT CMAKE_CXX_COMPILER OR NOT bullet_headers OR bullet_libraries MATCHES NOTFOUND)
  message(NOTICE "Sketches are left out, for want of their libraries: see docs/building.md")
  return()
endif()
add_library(external::bullet INTERFACE IMPORTED)
target_link_libraries(external::bullet INTERFACE ${bullet_libraries})
target_include_directories(external::bullet INTERFACE ${bullet_headers})
target_compile_definitions(external::bullet INTERFACE $<$<COMPILE_LANGUAGE:CXX>:BT_USE_DOUBLE_PRECISION>)
# Their own run path would come before the one that install.cmake sets.
set_property(TARGET PkgConfig::sketching PROPERTY INTERFACE_LINK_OPTIONS "")
# HarfBuzz names GLib's headers, which are neither used nor always there.
list(FILTER sketching_INCLUDE_DIRS EXCLUDE REGEX "glib")
set_property(TARGET PkgConfig::sketching PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${sketching_INCLUDE_DIRS})
target_include_directories(external::OpenEXRCore INTERFACE ${OpenEXR_INCLUDE_DIRS})

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS src/render/*.wgsl)
set(embedded ${PROJECT_BINARY_DIR}/generated/wgsl_files.h)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${shaders}" -DOUTPUT=${embedded} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${shaders} cmake/embed.cmake
  VERBATIM)
file(GLOB_RECURSE effects CONFIGURE_DEPENDS src/draw/effects/*.wgsl)
set(embedded_effects ${PROJECT_BINARY_DIR}/generated/effect_files.h)
add_custom_command(OUTPUT ${embedded_effects}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${effects}" -DOUTPUT=${embedded_effects} -DTABLE=effect_files
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${effects} cmake/embed.cmake
  VERBATIM)
add_custom_target(embedded_shaders DEPENDS ${embedded} ${embedded_effects})
add_dependencies(generated embedded_shaders)

add_library(sketch_objects OBJECT ${sketch_sources})
add_dependencies(sketch_objects embedded_shaders)
target_include_directories(sketch_objects PRIVATE ${PROJECT_BINARY_DIR}/generated)
set(sketch_dependencies external::wgpu_native external::OpenEXRCore external::gif external::bullet
                        PkgConfig::sketching burin_library)
target_link_libraries(sketch_objects PRIVATE ${sketch_dependencies})
# For the tests and benchmarks that look inside.
add_library(sketch_static STATIC $<TARGET_OBJECTS:sketch_objects>)
target_link_libraries(sketch_static PUBLIC ${sketch_dependencies})

set(wasm_link_flags -s -mexec-model=reactor -Wl,--export=malloc,--export=free,-z,stack-size=8388608)
list(JOIN wasm_link_flags " " joined)
# The first compiles a sketch where there is no cc, and in a sanitized build, whose library needs its own compiler.
set_source_files_properties(src/host/live/build.c PROPERTIES
  COMPILE_DEFINITIONS "BRN_BUILD_COMPILER=\"${CMAKE_C_COMPILER}\";BRN_WASM_LINK_FLAGS=\"${joined}\"")

add_library(sketch_commands OBJECT src/cli/program/sketch.c src/cli/program/installation.c)
target_link_libraries(sketch_commands PRIVATE ${sketch_dependencies})
add_executable(burin_player src/cli/player/main.c src/cli/player/check.c)
target_link_libraries(burin_player sketch_commands command_line sketch_static)
target_link_options(burin_player PRIVATE LINKER:--as-needed)
set_target_properties(burin_player PROPERTIES OUTPUT_NAME burin-player)

add_library(burin_sketch SHARED $<TARGET_OBJECTS:sketch_objects> src/cli/program/sketch_main.c)
target_link_libraries(burin_sketch PRIVATE sketch_commands command_line ${sketch_dependencies})
target_link_options(burin_sketch PRIVATE LINKER:--no-undefined LINKER:--as-needed)
add_library(burin_main STATIC src/cli/program/main.c)
target_link_libraries(burin_main PUBLIC burin_sketch m)
set_target_properties(burin_sketch PROPERTIES OUTPUT_NAME burin-sketch EXPORT_NAME sketch_library)
set_target_properties(burin_main PROPERTIES OUTPUT_NAME burin-main EXPORT_NAME sketch)
add_dependencies(burin burin_main burin_player sketch_pages)

# What an exported page is made from.
set(page_scripts dom device images input module origins sound webgpu host)
list(TRANSFORM page_scripts REPLACE ".+" "${PROJECT_SOURCE_DIR}/web/host/\\0.js")
list(APPEND page_scripts ${PROJECT_SOURCE_DIR}/web/sketch/controls.js ${PROJECT_SOURCE_DIR}/web/sketch/page.js)
set(sketch_page_folder ${PROJECT_BINARY_DIR}/burin-sketch/page)
foreach(page live recorded)
  add_custom_command(OUTPUT ${sketch_page_folder}/${page}.html
    COMMAND ${CMAKE_COMMAND} -DTEMPLATE=web/sketch/${page}.html -DSTYLE=web/sketch/page.css "-DSCRIPTS=${page_scripts}"
            -DOUTPUT=${sketch_page_folder}/${page}.html -P cmake/page.cmake
    DEPENDS web/sketch/${page}.html web/sketch/page.css ${page_scripts} cmake/page.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
endforeach()
add_custom_target(sketch_pages DEPENDS ${sketch_page_folder}/live.html ${sketch_page_folder}/recorded.html)

add_executable(shader_text tools/shader_text.c)
target_link_libraries(shader_text sketch_static)
add_executable(light_tables tools/light_tables.c)
target_link_libraries(light_tables m)
add_executable(catalog tools/catalog.c)
target_link_libraries(catalog sketch_static)
add_executable(effects_sheet tools/effects_sheet.c)
target_link_libraries(effects_sheet sketch_static)
add_executable(contact_sheet tools/contact_sheet.c)
target_link_libraries(contact_sheet burin_sketch)

# The build folder holds, as links, what an installation has beside the library and the command.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/burin-sketch/fonts)
file(GLOB bundled_fonts ${BURIN_BUNDLE_FROM}/fonts/DejaVu*.ttf)
foreach(font ${bundled_fonts})
  cmake_path(GET font FILENAME name)
  file(CREATE_LINK ${font} ${PROJECT_BINARY_DIR}/burin-sketch/fonts/${name} SYMBOLIC)
endforeach()
if(BURIN_DRIVER_FROM)
  set(software_driver ${BURIN_DRIVER_FROM}/lib/libvulkan_lvp.so)
  file(CREATE_LINK ${BURIN_DRIVER_FROM}/lib ${PROJECT_BINARY_DIR}/burin-sketch/driver SYMBOLIC)
  file(GLOB manifest ${BURIN_DRIVER_FROM}/share/vulkan/icd.d/lvp_icd*.json)
  file(READ ${manifest} manifest)
  string(JSON manifest SET "${manifest}" ICD library_path "\"./driver/libvulkan_lvp.so\"")
  file(WRITE ${PROJECT_BINARY_DIR}/burin-sketch/driver.json "${manifest}\n")
endif()
