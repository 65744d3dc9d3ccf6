find_package(charls REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenJPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/token_functions.hpp REQUIRED)
find_library(ISAL_LIBRARY isal REQUIRED)

# formats/NAME.cpp defines NAME_format. DICOM comes before TIFF, since its preamble may hold a TIFF header.
set(readers nifti dicom nrrd metaimage tiff png jpeg bmp npy raw)
# formats/NAME_writer.cpp defines NAME_writer.
set(writers nifti tiff png)

list(JOIN readers "_format, " reader_names)
list(JOIN readers "_format, &" reader_addresses)
list(JOIN writers "_writer, " writer_names)
list(JOIN writers "_writer, &" writer_addresses)
configure_file(registry.cpp.in registry.cpp @ONLY)
list(TRANSFORM readers REPLACE ".+" "formats/\\0.cpp")
list(TRANSFORM writers REPLACE ".+" "formats/\\0_writer.cpp")

add_library(blobscope_io STATIC
  ${readers}
  ${writers}
  ${CMAKE_CURRENT_BINARY_DIR}/registry.cpp
  folder.cpp
  format.cpp
  graph_files.cpp
  intensity_image.cpp
  label_export.cpp
  open_image.cpp
  read.cpp
  request.cpp
  table.cpp
  write.cpp
  formats/dicom_attributes.cpp
  formats/dicom_codecs.cpp
  formats/dicom_elements.cpp
  formats/dicom_file.cpp
  formats/dicom_pixels.cpp
  formats/dicom_placement.cpp
  formats/dicom_series.cpp
  formats/jpeg_coefficients.cpp
  formats/jpeg_decoder.cpp
  formats/nifti_header.cpp
  formats/nifti_placement.cpp
  formats/slice_stack.cpp
  formats/tiff_chunk.cpp
  formats/tiff_file.cpp
  formats/tiff_ome.cpp
  formats/tiff_page.cpp
  formats/tiff_stack.cpp
  graph/cells.cpp
  graph/node_numbers.cpp
  graph/number_table.cpp
  graph/row_parser.cpp
  graph/table_layout.cpp
  inflate/block_finder.cpp
  inflate/inflater.cpp
  inflate/inflating_stream.cpp
  inflate/parallel_inflater.cpp
  inflate/scout.cpp
  support/byte_stream.cpp
  support/calibration.cpp
  support/data_file.cpp
  support/deflate.cpp
  support/input_file.cpp
  support/memory.cpp
  support/output_file.cpp
  support/picture_reader.cpp
  support/samples.cpp
  support/stream_reader.cpp
  support/text.cpp
  support/text_header.cpp)
target_include_directories(blobscope_io SYSTEM PRIVATE ${OPENJPEG_INCLUDE_DIRS} ${BOOST_INCLUDE_DIR})
target_link_libraries(blobscope_io
  PUBLIC blobscope_engine
  PRIVATE charls ${ISAL_LIBRARY} libjpeg-turbo::jpeg
          nlohmann_json::nlohmann_json openjp2 PNG::PNG pugixml::pugixml TIFF::TIFF ZLIB::ZLIB)
precompile(blobscope_io)
