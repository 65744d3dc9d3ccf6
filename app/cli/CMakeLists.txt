find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(blobscope_options STATIC hardware.cpp option_values.cpp options.cpp)
target_link_libraries(blobscope_options PUBLIC blobscope_io CLI11::CLI11)

add_executable(blobscope-cli
  destinations.cpp
  graph_command.cpp
  info_command.cpp
  label_command.cpp
  labeling.cpp
  main.cpp
  report.cpp
  terminal.cpp)
target_link_libraries(blobscope-cli PRIVATE blobscope_options nlohmann_json::nlohmann_json)
target_compile_definitions(blobscope-cli PRIVATE BLOBSCOPE_VERSION="${PROJECT_VERSION}")
