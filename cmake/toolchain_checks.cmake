# Under pip the toolchain is whatever the machine has.
set(cuda_by_default ON)
if(NOT SKBUILD)
  return()
endif()

include(CheckCXXSourceCompiles)
block()
  set(CMAKE_CXX_STANDARD 20)
  check_cxx_source_compiles("#include <format>\nint main() { return std::format(\"\").size(); }" has_std_format)
endblock()
if(NOT has_std_format)
  message(FATAL_ERROR "Blobscope needs GCC 13 or later, and ${CMAKE_CXX_COMPILER} is version "
    "${CMAKE_CXX_COMPILER_VERSION}. Name a newer compiler in CXX, or in a checkout use the one that ./run "
    "sets up: ./run exec /path/to/python -m pip install .")
endif()

if(NOT DEFINED BLOBSCOPE_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    find_package(CUDAToolkit 13 QUIET)
  endif()
  if(NOT CUDAToolkit_FOUND)
    message(WARNING "No working nvcc of CUDA 13 or later was found, so the package is built for the CPU only")
    set(cuda_by_default OFF)
  endif()
endif()
