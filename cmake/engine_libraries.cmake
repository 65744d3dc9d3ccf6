# Finds the engine's libraries. Outside ./run's environment, as under pip, those that are missing or too old
# are fetched and linked statically.
include(FetchContent)
find_package(Eigen3 QUIET NO_MODULE)
find_package(TBB 2021 QUIET)
find_package(hwy 1.3 QUIET)

block()
  set(BUILD_SHARED_LIBS OFF)
  set(BUILD_TESTING OFF)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  if(NOT Eigen3_FOUND)
    # It is only headers, so its own build is skipped.
    FetchContent_Declare(eigen SOURCE_SUBDIR Eigen
      URL https://gitlab.com/libeigen/eigen/-/archive/5.0.1/eigen-5.0.1.tar.gz
      URL_HASH SHA256=e9c326dc8c05cd1e044c71f30f1b2e34a6161a3b6ecf445d56b53ff1669e3dec)
    FetchContent_MakeAvailable(eigen)
    add_library(Eigen3::Eigen INTERFACE IMPORTED)
    target_include_directories(Eigen3::Eigen INTERFACE ${eigen_SOURCE_DIR})
  endif()
  if(NOT TBB_FOUND)
    foreach(part IN ITEMS TBB_TEST TBB_STRICT TBB_INSTALL TBB_ENABLE_IPO TBBMALLOC_BUILD)
      set(${part} OFF)
    endforeach()
    FetchContent_Declare(tbb EXCLUDE_FROM_ALL SYSTEM
      URL https://github.com/uxlfoundation/oneTBB/archive/refs/tags/v2023.1.0.tar.gz
      URL_HASH SHA256=191288b52e1e6b17198000b64d77d194bb65e791be46ebc606e9b091781e2070)
    FetchContent_MakeAvailable(tbb)
  endif()
  if(NOT hwy_FOUND)
    foreach(part IN ITEMS CONTRIB EXAMPLES INSTALL TESTS)
      set(HWY_ENABLE_${part} OFF)
    endforeach()
    FetchContent_Declare(highway EXCLUDE_FROM_ALL SYSTEM
      URL https://github.com/google/highway/archive/refs/tags/1.4.0.tar.gz
      URL_HASH SHA256=e72241ac9524bb653ae52ced768b508045d4438726a303f10181a38f764a453c)
    FetchContent_MakeAvailable(highway)
    if(NOT TARGET hwy::hwy)
      add_library(hwy::hwy ALIAS hwy)
    endif()
  endif()
endblock()
