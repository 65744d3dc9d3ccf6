find_package(Qt6 REQUIRED COMPONENTS Core OpenGL OpenGLWidgets Widgets)

set(CMAKE_AUTOMOC ON)

# Compiles files of resources/ into a target, where they are found as :/NAME.
function(add_resources target)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/resources/)
  qt_add_resources(${target} ${target} BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${ARGN})
endfunction()

add_library(blobscope_model STATIC
  model/activities.cpp
  model/appearance.cpp
  model/colouring.cpp
  model/colours.cpp
  model/command_line.cpp
  model/component_model.cpp
  model/dataset.cpp
  model/document.cpp
  model/document_export.cpp
  model/editor.cpp
  model/measurer.cpp
  model/palette.cpp
  model/preferences.cpp
  model/row_order.cpp
  model/rule_edits.cpp
  model/selection.cpp
  model/slice_plane.cpp
  model/text.cpp
  model/threshold_curve.cpp
  model/view_layout.cpp)
target_link_libraries(blobscope_model PUBLIC blobscope_engine blobscope_io Qt6::Core)
# Qt's `emit` and `slots` macros would clash with names in oneTBB.
target_compile_definitions(blobscope_model PUBLIC QT_NO_KEYWORDS)
precompile(blobscope_model QObject QStringList QTimer)

if(NOT BLOBSCOPE_WIDGETS)
  return()
endif()
find_package(VTK REQUIRED COMPONENTS FiltersCore FiltersSources GUISupportQt InfovisLayout IOGeometry IOPLY RenderingOpenGL2)

add_library(blobscope_render STATIC
  render/cuda_texture.cpp
  render/gl.cpp
  render/grid_texture.cpp
  render/image_texture.cpp
  render/label_texture.cpp
  render/mesh_export.cpp
  render/scene.cpp
  render/side_context.cpp
  render/slice_pass.cpp
  render/slice_window.cpp
  render/volume_camera.cpp
  render/volume_pass.cpp)
target_link_libraries(blobscope_render
  PUBLIC blobscope_model Qt6::OpenGL VTK::CommonCore
  PRIVATE VTK::FiltersCore VTK::FiltersSources VTK::IOGeometry VTK::IOPLY VTK::RenderingOpenGL2)
if(BLOBSCOPE_CUDA)
  target_link_libraries(blobscope_render PRIVATE CUDA::cudart_static)
endif()
precompile(blobscope_render QObject QOpenGLContext QOpenGLFunctions_4_3_Core QOpenGLShaderProgram)
vtk_module_autoinit(TARGETS blobscope_render MODULES VTK::RenderingOpenGL2)
add_resources(blobscope_render
  shaders/bricks.comp
  shaders/common.glsl
  shaders/picture.frag
  shaders/rays.comp
  shaders/rectangle.vert
  shaders/slice.comp
  shaders/slice.frag)

add_library(blobscope_widgets STATIC
  graph/graph_canvas.cpp
  graph/graph_document.cpp
  graph/graph_mode.cpp
  graph/graph_page.cpp
  graph/graph_panel.cpp
  graph/graph_picture.cpp
  graph/group_table.cpp
  graph/grouping.cpp
  graph/places.cpp
  learn/chalk.cpp
  learn/classroom.cpp
  learn/crop_dialog.cpp
  learn/forest_layout.cpp
  learn/forest_picture.cpp
  learn/frame_export.cpp
  learn/grid_picture.cpp
  learn/learn_mode.cpp
  learn/learn_view.cpp
  learn/lesson.cpp
  learn/lesson_panel.cpp
  learn/neighbour_page.cpp
  learn/setup_bar.cpp
  learn/slide.cpp
  learn/stage.cpp
  learn/timing_page.cpp
  learn/transport.cpp
  widgets/application.cpp
  widgets/canvas.cpp
  widgets/component_view.cpp
  widgets/controls.cpp
  widgets/dialogs.cpp
  widgets/display_panel.cpp
  widgets/exporter.cpp
  widgets/figure.cpp
  widgets/filter_panel.cpp
  widgets/folder_run.cpp
  widgets/image_panel.cpp
  widgets/main_window.cpp
  widgets/menus.cpp
  widgets/navigator.cpp
  widgets/opener.cpp
  widgets/overlay.cpp
  widgets/range_slider.cpp
  widgets/read_forms.cpp
  widgets/rule_panel.cpp
  widgets/start_page.cpp
  widgets/status_bar.cpp
  widgets/summary_panel.cpp
  widgets/table_panel.cpp
  widgets/theme.cpp
  widgets/tolerance_panel.cpp)
target_link_libraries(blobscope_widgets
  PUBLIC blobscope_render Qt6::Widgets Qt6::OpenGLWidgets VTK::GUISupportQt
  PRIVATE VTK::InfovisLayout)
precompile(blobscope_widgets QtWidgets)
add_resources(blobscope_widgets
  icons/blobscope.svg
  icons/check.svg
  icons/chevron.svg
  icons/chevron_up.svg
  lessons/buf.json
  lessons/directional.json
  lessons/flood_fill.json
  lessons/ha4.json
  lessons/runs.json
  lessons/tiles.json
  lessons/two_pass.json
  style.qss)
