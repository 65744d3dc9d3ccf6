# Only the parsers are instrumented, so that the rest of the engine builds quickly.
set(checks -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
set(parser ${checks} -fsanitize=fuzzer-no-link)
target_compile_options(blobscope_io PRIVATE ${parser})
# The join rules use & on truth values so that they vectorise.
target_compile_options(blobscope_engine PRIVATE -Wno-bitwise-instead-of-logical)
add_library(fuzzed_options OBJECT ${PROJECT_SOURCE_DIR}/app/cli/option_values.cpp ${PROJECT_SOURCE_DIR}/engine/core/rule.cpp)
target_compile_options(fuzzed_options PRIVATE ${parser})
target_link_libraries(fuzzed_options PRIVATE blobscope_io)

add_executable(blobscope-fuzz files.cpp main.cpp options.cpp scouts.cpp)
target_compile_options(blobscope-fuzz PRIVATE ${checks})
target_link_options(blobscope-fuzz PRIVATE ${checks} -fsanitize=fuzzer LINKER:--wrap=open)
find_package(ZLIB REQUIRED)
target_link_libraries(blobscope-fuzz PRIVATE fuzzed_options blobscope_io ZLIB::ZLIB)
