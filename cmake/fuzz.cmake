# The targets in fuzz/ are a test with any compiler. fuzz/run.sh also links them with clang's libFuzzer.
option(BURIN_FUZZ "Build the program `fuzzer`. Needs clang, with -fsanitize=fuzzer-no-link in CMAKE_C_FLAGS" OFF)

file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
list(FILTER fuzz_sources EXCLUDE REGEX "_test\\.c$")
add_library(fuzz_targets OBJECT ${fuzz_sources})
target_link_libraries(fuzz_targets PUBLIC test_support)
# The checks' own branches would count as coverage, and slow every run.
target_compile_options(fuzz_targets PRIVATE $<$<BOOL:${BURIN_FUZZ}>:-fno-sanitize=fuzzer-no-link>)

# A module's code runs in the fuzzer's own process. The linker sends the calls in WRAP to fuzz/modules/, so that the
# code is the same as in the module.
function(burin_fuzz_module name)
  cmake_parse_arguments(module "" "" "SOURCES;LIBRARIES;WRAP" ${ARGN})
  list(TRANSFORM module_SOURCES PREPEND ${modules_source}/)
  list(TRANSFORM module_WRAP PREPEND LINKER:--wrap=)
  string(TOUPPER FUZZ_HAS_${name} definition)
  add_library(fuzz_${name} STATIC ${module_SOURCES})
  target_link_libraries(fuzz_${name} PUBLIC burin_library ${module_LIBRARIES})
  target_sources(fuzz_targets PRIVATE fuzz/modules/${name}.c fuzz/modules/program.c)
  target_link_libraries(fuzz_targets PUBLIC fuzz_${name})
  target_link_options(fuzz_targets INTERFACE ${module_WRAP})
  target_compile_definitions(fuzz_targets PUBLIC ${definition})
endfunction()

if(TARGET burin_3mf)
  burin_fuzz_module(3mf
    SOURCES 3mf/answer.c 3mf/archive.c 3mf/parse.c convert/convert.c
    LIBRARIES external::zip external::expat
    WRAP brn_module_run XML_ParserCreateNS zip_open_from_source zip_fopen_index zip_fclose)
endif()
if(TARGET burin_assimp)
  burin_fuzz_module(rewrite
    SOURCES assimp/collada_prepare.c assimp/fbx_prepare.c assimp/fbx_records.c assimp/xml.c convert/convert.c
      assimp/optics.c assimp/fbx_optics.c assimp/collada_optics.c
    LIBRARIES external::expat
    WRAP XML_ParserCreate)
  target_include_directories(fuzz_rewrite SYSTEM PUBLIC ${assimp_headers})
  target_compile_definitions(fuzz_targets PRIVATE RIG_FOLDER="${PROJECT_SOURCE_DIR}/tests/formats/modules/assimp")
endif()

target_compile_definitions(fuzz_targets PRIVATE USD_FOLDER="${PROJECT_SOURCE_DIR}/tests/formats/modules/usd")
if(TARGET burin_usd)
  target_compile_definitions(fuzz_targets PUBLIC FUZZ_HAS_USDC)
endif()

if(TARGET sketch_static)
  target_sources(fuzz_targets PRIVATE fuzz/sketch/palette.c fuzz/sketch/snapshot.c fuzz/sketch/svg.c)
  target_link_libraries(fuzz_targets PUBLIC sketch_static)
  target_compile_definitions(fuzz_targets PUBLIC FUZZ_HAS_SKETCH)
endif()

add_executable(replay_test fuzz/replay_test.c)
target_link_libraries(replay_test fuzz_targets)
add_dependencies(replay_test modules)
burin_add_test(replay_test COMMAND replay_test)

if(BURIN_FUZZ)
  if(TARGET sketch_objects) # The check of virtual calls needs a library that linking as C leaves out.
    target_compile_options(sketch_objects PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr>)
  endif()
  add_executable(fuzzer)
  target_link_libraries(fuzzer fuzz_targets)
  # Only the C compiler need be clang, so it does the linking, with its own system libraries.
  set_target_properties(fuzzer PROPERTIES LINKER_LANGUAGE C)
  set(CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES "")
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  if(TARGET burin_usd)
    add_dependencies(fuzzer burin_usd)
  endif()
endif()
