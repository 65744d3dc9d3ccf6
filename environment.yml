# Everything that ./run builds and tests with. Solve it in one go: adding vtk later can remove OpenCV.
channels: [conda-forge]
dependencies:
  # Toolchain
  - cxx-compiler
  - gxx=15
  - cmake
  - ninja
  - ccache
  - cuda-version=13.0
  - cuda-nvcc
  - cuda-cudart-dev
  # Engine
  - eigen
  - libhwy
  - tbb-devel
  # Files
  - charls
  - isa-l
  - libboost-headers
  - libjpeg-turbo
  - libpng
  - libtiff
  - openjpeg
  - pugixml
  - zlib
  # Window and command line
  - qt6-main=6.11
  - vtk=9.6 # not vtk-base alone: its CMake files name a library that only vtk brings
  - libgl-devel
  - libegl-devel
  - cli11
  - nlohmann_json
  # Python package
  - python=3.12
  - numpy
  - nanobind
  - scikit-build-core
  - dask-core
  - distributed
  - zarr
  # Tests, benchmarks and linters
  - gtest
  - benchmark
  - clang-tools=22
  - clang-22 # for the compiler's own headers, which clang-tidy needs
  - ruff
  - mypy
  # Readers and labelers other than our own, to check against
  - nibabel
  - pillow
  - tifffile
  - scipy
  - scikit-image
  - pytest
  # A peer for the benchmarks
  - py-opencv=4.13
