if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>")
# Every library that is loaded without need slows the start.
add_link_options(LINKER:--as-needed)

# precompile(TARGET [HEADER...]) parses the standard library, oneTBB and these once for a whole target.
function(precompile target)
  set(headers algorithm atomic chrono cmath filesystem format functional map memory mutex numeric optional ranges
    span stop_token thread variant vector tbb/parallel_for.h tbb/parallel_reduce.h tbb/task_arena.h ${ARGN})
  list(TRANSFORM headers REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
  target_precompile_headers(${target} PRIVATE ${headers})
endfunction()

# add_sources_in(TARGET FOLDER) compiles every source file there, and notices new ones. With file(GLOB)'s own
# CONFIGURE_DEPENDS, Ninja would never say that there is no work to do, which ./run relies on.
function(add_sources_in target folder)
  file(GLOB sources ${folder}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder})
endfunction()

if(BLOBSCOPE_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # Turing, Ampere and Ada, and Hopper; the driver compiles Hopper's PTX for later cards.
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
  endif()
  enable_language(CUDA)
  set(CMAKE_CUDA_STANDARD 20)
  # Static, so that programs start on a machine with no NVIDIA driver.
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  find_package(CUDAToolkit REQUIRED)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-lineinfo;-Xcompiler=-Wall,-Wextra>")
endif()
