cmake_minimum_required(VERSION 3.22)
project(burin VERSION 0.1.0 DESCRIPTION "Cluster LOD with certified error" LANGUAGES C)

option(BURIN_WERROR "Treat compiler warnings as errors" ON)
option(BURIN_SANITIZE "Build under AddressSanitizer and UndefinedBehaviorSanitizer, with assertions" OFF)
set(BURIN_BUNDLE_FROM "" CACHE PATH "An environment whose run-time libraries are installed along with Burin")
set(BURIN_DRIVER_FROM "" CACHE PATH "An environment with Mesa's lavapipe, which draws sketches where there is no GPU")
set(BURIN_RAYS_FROM "" CACHE PATH "An environment with Embree and Open Image Denoise, which are installed along with Burin")

set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(BURIN_SANITIZE)
  set(CMAKE_BUILD_TYPE Sanitized) # One without flags of its own.
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(-O1 -fno-omit-frame-pointer ${sanitizers})
  add_link_options(${sanitizers})
elseif(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Iconv REQUIRED) # Usually part of the C library.
find_package(OpenMP REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xxhash REQUIRED libxxhash)

add_compile_options(-g1) # Reports and profiles need only lines, which compile and link faster.
# No contraction: results must not depend on the instruction set.
add_compile_options(-Wall -Wextra -ffp-contract=off -fno-math-errno -fno-semantic-interposition)
add_compile_options($<$<BOOL:${BURIN_WERROR}>:-Werror>)
# xxhash is used as a header alone. Unlike an include directory, which CMake drops when the compiler knows it already,
# this option also reaches clang-tidy and clangd.
add_compile_options(-idirafter${xxhash_INCLUDEDIR})
add_compile_definitions(_GNU_SOURCE BRN_VERSION="${PROJECT_VERSION}")
include_directories(include src)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/physics/*.cpp)
set(sketch_folders "/src/(host|render|trace|draw|physics|color|geometry/[a-z]+|formats/(image|movie|vector|drawing|swatches))/|/src/base/problem")
set(sketch_sources ${sources})
list(FILTER sketch_sources INCLUDE REGEX ${sketch_folders})
list(FILTER sketch_sources EXCLUDE REGEX "/src/(host/web|trace/bridges)/")
list(FILTER sources EXCLUDE REGEX "/src/(cli|studio)/|/src/formats/modules/[^/]+/[^/]*$|${sketch_folders}")
set(dependencies Iconv::Iconv OpenMP::OpenMP_C PkgConfig::jansson PkgConfig::utf8proc m ${CMAKE_DL_LIBS})
add_library(burin_objects OBJECT ${sources})
target_link_libraries(burin_objects PRIVATE ${dependencies})
set(objects $<TARGET_OBJECTS:burin_objects>)

# A *_lanes.c is compiled once more for each wider instruction set (base/isa.h).
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS src/*_lanes.c)
if(kernels AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2_flags -mavx2 -mbmi2)
  set(avx512_flags ${avx2_flags} -mavx512f -mavx512dq -mavx512bw -mavx512vl)
  foreach(isa avx2 avx512)
    add_library(kernels_${isa} OBJECT ${kernels})
    target_compile_options(kernels_${isa} PRIVATE ${${isa}_flags})
    target_compile_definitions(kernels_${isa} PRIVATE BRN_LANES_ISA=${isa})
    list(APPEND objects $<TARGET_OBJECTS:kernels_${isa}>)
  endforeach()
endif()

add_library(burin_library STATIC ${objects})
target_link_libraries(burin_library PUBLIC ${dependencies})

include(cmake/modules.cmake)

add_library(burin_shared SHARED ${objects})
target_link_libraries(burin_shared PRIVATE ${dependencies})
set_target_properties(burin_library burin_shared PROPERTIES OUTPUT_NAME burin)

file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.c)
# A sketch's own program shares the parser and the messages.
set(command_line_sources ${command_sources})
set(command_line_names "/(entry|folders|help|parse|report|text|values)\\.c$")
list(FILTER command_line_sources INCLUDE REGEX ${command_line_names})
list(FILTER command_sources EXCLUDE REGEX ${command_line_names})
add_library(command_line OBJECT ${command_line_sources})
target_link_libraries(command_line PUBLIC burin_library)
add_executable(burin ${command_sources})
target_link_libraries(burin command_line)
add_dependencies(burin modules)

add_executable(generate tools/generate.c tools/building.c)
target_link_libraries(generate burin_library)

include(cmake/sketch.cmake)
include(cmake/studio.cmake)
include(cmake/web.cmake)
if(NOT BURIN_SANITIZE)
  include(cmake/bench.cmake)
endif()
include(cmake/install.cmake)

pkg_check_modules(cmocka IMPORTED_TARGET cmocka)
if(cmocka_FOUND)
  enable_testing()
  include(cmake/tests.cmake)
  include(cmake/fuzz.cmake)
endif()
