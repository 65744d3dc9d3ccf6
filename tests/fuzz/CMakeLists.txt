# Only the readers are instrumented, so that the rest of the engine builds quickly.
set(checks -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(blobscope_io PRIVATE ${checks} -fsanitize=fuzzer-no-link)

add_executable(blobscope-fuzz readers.cpp)
target_compile_options(blobscope-fuzz PRIVATE ${checks})
target_link_options(blobscope-fuzz PRIVATE ${checks} -fsanitize=fuzzer LINKER:--wrap=open)
target_link_libraries(blobscope-fuzz PRIVATE blobscope_io)
