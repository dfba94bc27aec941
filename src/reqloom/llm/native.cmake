# Builds llama.cpp's server for this processor, with nothing that would be fetched while building.
cmake_minimum_required(VERSION 3.18)
project(reqloom_native C CXX)

foreach(option LLAMA_BUILD_COMMON LLAMA_BUILD_TOOLS LLAMA_BUILD_SERVER GGML_NATIVE)
  set(${option} ON CACHE BOOL "")
endforeach()
foreach(option BUILD_SHARED_LIBS LLAMA_OPENSSL LLAMA_BUILD_UI LLAMA_USE_PREBUILT_UI LLAMA_ALL_WARNINGS)
  set(${option} OFF CACHE BOOL "")
endforeach()

# Nearly all run time is in ggml, and nearly all compile time is elsewhere.
if(NOT MSVC)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
endif()
add_subdirectory(thirdparty/llama.cpp)
if(NOT MSVC)
  target_compile_options(ggml-cpu PRIVATE -O3)
  target_compile_options(ggml-base PRIVATE -O3)
endif()
set_target_properties(llama-server PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_SOURCE_DIR}/bin>")
