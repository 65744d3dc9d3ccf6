# The window and the command line, for rattler-build. `./run check-install conda` builds it and tries it.
package:
  name: blobscope
  version: 0.1.0

source:
  path: ../..

build:
  script:
    env:
      # Turing to Blackwell, and PTX for later cards.
      CUDAARCHS: 75-real;80-real;90-real;100-real;120
    content:
      - cmake -S . -B build -G Ninja $CMAKE_ARGS -DBLOBSCOPE_PYTHON=OFF -DBLOBSCOPE_TESTS=OFF
      - cmake --build build --parallel $CPU_COUNT
      - cmake --install build --component programs

requirements:
  build:
    - gxx_linux-64 15.*
    - sysroot_linux-64 2.28.*
    - cuda-nvcc 13.0.*
    - cmake
    - ninja
  host:
    - cuda-version 13.0.*
    - cuda-cudart-static
    - charls
    - cli11
    - eigen
    - isa-l
    - libboost-devel
    - libegl-devel
    - libgl-devel
    - libhwy
    - libjpeg-turbo
    - liblzma-devel
    - libopengl-devel
    - libpng
    - libtiff
    - nlohmann_json
    - openjpeg
    - pugixml
    - qt6-main 6.11.*
    - tbb-devel
    - vtk 9.6.*
    - zlib
  ignore_run_exports:
    # The CUDA runtime is linked statically, and only Boost's headers are used.
    by_name: [cuda-version, cuda-cudart, libboost]

tests:
  - script:
      - blobscope --version
      - blobscope-cli label $PREFIX/share/blobscope/samples/coins.png --otsu --min-size 100

about:
  summary: Finds, shows and measures the connected components of 2D images and 3D medical volumes
  license: MIT
  license_file: [LICENSE, NOTICES.md, datasets/LICENSES/]
