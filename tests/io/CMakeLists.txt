find_package(charls REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(ZLIB REQUIRED)

blobscope_test(io_test
  SOURCES dicom_codecs_test.cpp graph_files_test.cpp inflate_test.cpp memory_test.cpp read_test.cpp
          samples_test.cpp text_test.cpp
  LIBRARIES blobscope_io libjpeg-turbo::turbojpeg charls ZLIB::ZLIB)

add_executable(blobscope-dump dump.cpp)
target_link_libraries(blobscope-dump PRIVATE blobscope_options)

blobscope_python_tests(
  test_damage.py
  test_dicom_pixels.py
  test_dicom_series.py
  test_exports.py
  test_nifti.py
  test_npy_and_raw.py
  test_nrrd_and_metaimage.py
  test_pictures.py
  test_slice_folders.py
  test_tiff.py)
