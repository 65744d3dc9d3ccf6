add_executable(blobscope launch.cpp main.cpp)
target_link_libraries(blobscope PRIVATE blobscope_options blobscope_widgets)
target_compile_definitions(blobscope PRIVATE BLOBSCOPE_VERSION="${PROJECT_VERSION}")
# The window runs it on folders.
add_dependencies(blobscope blobscope-cli)
