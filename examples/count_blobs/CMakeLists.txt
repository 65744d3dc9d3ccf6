cmake_minimum_required(VERSION 3.28)
project(CountBlobs LANGUAGES CXX)

find_package(Blobscope 0.1 REQUIRED)

add_executable(count_blobs count_blobs.cpp)
target_link_libraries(count_blobs PRIVATE Blobscope::engine)
