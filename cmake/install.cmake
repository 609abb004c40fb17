# What `make install` puts under the prefix. Every path in it is relative, so the prefix can be moved.
include(CMakePackageConfigHelpers)

# A shared library exports the functions that its public headers name, and no others. Until 1.0, each minor version may
# change the interface.
function(burin_set_interface target)
  file(GLOB headers CONFIGURE_DEPENDS ${ARGN})
  list(FILTER headers EXCLUDE REGEX "/burin/sketch\\.h$") # The sketch defines what that declares.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports "")
  foreach(header ${headers})
    file(STRINGS ${header} declarations REGEX "^[A-Za-z].*brn_[a-z0-9_]+\\(")
    list(FILTER declarations EXCLUDE REGEX "^static ")
    string(REGEX MATCHALL "brn_[a-z0-9_]+\\(" names "${declarations}")
    list(APPEND exports ${names})
  endforeach()
  string(REPLACE "(" "" exports "${exports}")
  if(target STREQUAL burin_player)
    list(FILTER exports EXCLUDE REGEX ^brn_sketch_main)
  endif()
  set(map ${PROJECT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${map} CONTENT "{ global: @exports@; local: *; };\n" @ONLY)
  target_link_options(${target} PRIVATE LINKER:--version-script=${map})
  # Otherwise one that lies in a static library, and that nothing calls, would be left out.
  list(TRANSFORM exports PREPEND LINKER:--require-defined=)
  target_link_options(${target} PRIVATE ${exports})
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${map})
  if(target STREQUAL burin_player) # For the sketches that it loads.
    set_target_properties(${target} PROPERTIES ENABLE_EXPORTS ON)
    return()
  endif()
  set_target_properties(${target} PROPERTIES
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

burin_set_interface(burin_shared include/burin/*.h)
set_target_properties(burin_shared PROPERTIES EXPORT_NAME burin INSTALL_RPATH "$ORIGIN/burin;$ORIGIN")
set_target_properties(burin PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/burin;$ORIGIN")
# One run path serves the build folder and the prefix. To make room for a second, CMake pads the first with empty
# entries, and those make the loader search the working folder, which may have come with a model.
get_target_property(built_modules modules MANUALLY_ADDED_DEPENDENCIES)
foreach(target burin burin_shared burin_sketch burin_studio burin_player ${built_modules})
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
endforeach()

install(TARGETS burin DESTINATION bin)
install(TARGETS burin_library DESTINATION lib)
install(TARGETS burin_shared EXPORT burin DESTINATION lib INCLUDES DESTINATION include)
if(TARGET burin_sketch)
  foreach(target burin_sketch burin_player)
    burin_set_interface(${target} include/burin/sketch/*.h include/burin/geometry/*.h include/burin/physics/*.h
                        include/burin/stream.h include/burin/contents.h)
  endforeach()
  set_target_properties(burin_sketch burin_studio burin_player PROPERTIES INSTALL_RPATH "$ORIGIN/burin-sketch;$ORIGIN/burin;$ORIGIN")
  install(TARGETS burin_sketch burin_main EXPORT burin DESTINATION lib INCLUDES DESTINATION include)
  install(TARGETS burin_studio burin_player DESTINATION lib)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/burin-sketch/studio ${sketch_page_folder} DESTINATION lib/burin-sketch OPTIONAL)
  # A program that draws nothing does not come to need the GPU's libraries.
  set(sketch_flags " -Wl,--push-state,--as-needed -lburin-main -lburin-sketch -Wl,--pop-state -lm")
endif()
install(DIRECTORY include/burin DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/burin)

install(EXPORT burin NAMESPACE burin:: FILE burin-config.cmake DESTINATION lib/cmake/burin)
write_basic_package_version_file(burin-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/burin-config-version.cmake DESTINATION lib/cmake/burin)
# The local environment has GNU libiconv, whose header hides the C library's.
if(NOT Iconv_IS_BUILT_IN AND BURIN_BUNDLE_FROM)
  set(iconv_soname libiconv.so.2)
  set(iconv_flags "-L\${libdir}/burin -l:${iconv_soname} ")
elseif(NOT Iconv_IS_BUILT_IN)
  set(iconv_flags "-liconv ")
endif()
configure_file(cmake/burin.pc.in burin.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/burin.pc DESTINATION lib/pkgconfig)

# Libraries that came from the local environment go along, so the installation outlives the checkout.
if(BURIN_BUNDLE_FROM)
  foreach(soname libjansson.so.4 libutf8proc.so.3 libgomp.so.1 ${iconv_soname})
    file(REAL_PATH ${BURIN_BUNDLE_FROM}/lib/${soname} library)
    install(FILES ${library} DESTINATION lib/burin RENAME ${soname})
  endforeach()
  # Apart from those, so that a program that links Burin does not get this C++ library or zlib in place of its own.
  install(SCRIPT cmake/bundle.cmake)
  get_target_property(modules modules MANUALLY_ADDED_DEPENDENCIES)
  list(TRANSFORM modules REPLACE ".+" "$<TARGET_FILE:\\0>")
  install(CODE "burin_bundle(\"${BURIN_BUNDLE_FROM}\" lib/burin/modules \"${modules}\")")
endif()
if(BURIN_BUNDLE_FROM AND BURIN_RAYS_FROM AND TARGET burin_embree AND TARGET burin_denoise)
  # The denoiser looks for its device beside itself.
  file(GLOB device ${BURIN_RAYS_FROM}/lib/libOpenImageDenoise_device_cpu.so.*)
  install(FILES ${device} DESTINATION lib/burin/modules/rays)
  install(CODE "burin_bundle(\"${BURIN_RAYS_FROM}\" lib/burin/modules/rays
                             \"$<TARGET_FILE:burin_embree>;$<TARGET_FILE:burin_denoise>;${device}\")")
endif()
if(BURIN_BUNDLE_FROM AND TARGET burin_sketch)
  install(CODE "burin_bundle(\"${BURIN_BUNDLE_FROM}\" lib/burin-sketch \"$<TARGET_FILE:burin_sketch>\")")
  file(REAL_PATH ${BURIN_BUNDLE_FROM}/lib/libvulkan.so.1 loader)
  install(FILES ${loader} DESTINATION lib/burin-sketch RENAME libvulkan.so.1)
  install(FILES ${bundled_fonts} DESTINATION lib/burin-sketch/fonts)
endif()
if(BURIN_BUNDLE_FROM AND BURIN_DRIVER_FROM AND TARGET burin_sketch)
  install(CODE "burin_bundle(\"${BURIN_DRIVER_FROM}\" lib/burin-sketch/driver \"${software_driver}\")")
  install(FILES ${software_driver} DESTINATION lib/burin-sketch/driver)
  install(FILES ${PROJECT_BINARY_DIR}/burin-sketch/driver.json DESTINATION lib/burin-sketch)
endif()
