find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# nanobind's own sources are compiled here too, and are not held to our warnings.
get_directory_property(own_options COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
nanobind_add_module(blobscope-python STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE
  bind_blocks.cpp
  bind_graph.cpp
  bind_images.cpp
  bind_otsu.cpp
  bind_settings.cpp
  columns.cpp
  module.cpp
  tensors.cpp)
target_compile_options(blobscope-python PRIVATE ${own_options})
target_link_libraries(blobscope-python PRIVATE blobscope_engine)
target_compile_definitions(blobscope-python PRIVATE BLOBSCOPE_VERSION="${PROJECT_VERSION}")
# The process may hold other CUDA runtimes, and a C++ library that is older than the compiler's.
target_link_options(blobscope-python PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)

# build/python holds the package as it would be installed, with links to its sources.
set(package ${PROJECT_BINARY_DIR}/python/blobscope)
set_target_properties(blobscope-python PROPERTIES
  OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH_USE_LINK_PATH ON)
file(MAKE_DIRECTORY ${package})
foreach(name IN ITEMS
    __init__.py _engine.pyi _graph.py _host_arrays.py _label.py _libraries.py _measure.py _options.py
    _shelves.py _workspaces.py dask py.typed)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/blobscope/${name} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS blobscope-python LIBRARY DESTINATION blobscope COMPONENT python)
endif()
