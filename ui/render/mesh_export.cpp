#include "ui/render/mesh_export.hpp"

#include <vtkCellArray.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkMath.h>
#include <vtkNew.h>
#include <vtkPLYWriter.h>
#include <vtkPolyData.h>
#include <vtkSTLWriter.h>
#include <vtkSmartPointer.h>

#include <QTemporaryDir>
#include <algorithm>
#include <fstream>

#include "engine/io/support/naming_errors.hpp"
#include "engine/io/support/output_file.hpp"
#include "ui/model/voxel.hpp"

namespace blobscope::ui {
namespace {

/// The labels' bounding box, with a margin that closes the surface at the image's border.
vtkSmartPointer<vtkImageData> mask_of(const Result& result, const std::vector<std::uint32_t>& labels,
                                      const Progress& progress) {
  Component whole = Component::none();
  std::vector<std::uint8_t> chosen(std::size_t{result.count()} + 1);
  for (const std::uint32_t label : labels) {
    whole.add((*result.table)[label - 1]);
    chosen[label] = 1;
  }
  const auto low = [&](int axis) { return static_cast<int>(whole.min[axis]); };
  const auto high = [&](int axis) { return static_cast<int>(whole.max[axis]); };
  auto mask = vtkSmartPointer<vtkImageData>::New();
  mask->SetExtent(low(0) - 1, high(0) + 1, low(1) - 1, high(1) + 1, low(2) - 1, high(2) + 1);
  mask->AllocateScalars(VTK_UNSIGNED_CHAR, 1);
  std::fill_n(static_cast<std::uint8_t*>(mask->GetScalarPointer()), mask->GetNumberOfPoints(), 0);
  std::vector<std::uint32_t> row(high(0) - low(0) + 1);
  for (int z = low(2); z <= high(2); ++z) {
    progress.reach(z - low(2), high(2) + 1 - low(2));
    for (int y = low(1); y <= high(1); ++y) {
      result.labels->read(linear_index({low(0), y, z}, result.labels->shape()), row);
      std::ranges::transform(row, static_cast<std::uint8_t*>(mask->GetScalarPointer(low(0), y, z)),
                             [&](std::uint32_t label) { return chosen[label]; });
    }
  }
  return mask;
}

void move_into_world(vtkPolyData& mesh, const Geometry& geometry) {
  vtkPoints& points = *mesh.GetPoints();
  for (vtkIdType index = 0; index < points.GetNumberOfPoints(); ++index) {
    Point point{};
    points.GetPoint(index, point.data());
    points.SetPoint(index, geometry.position_of(point).data());
  }
  // A mirrored grid turns the faces inside out.
  const Affine& rows = geometry.affine;
  if (vtkMath::Determinant3x3(rows[0].data(), rows[1].data(), rows[2].data()) > 0) return;
  for (vtkIdType cell = 0; cell < mesh.GetNumberOfPolys(); ++cell) mesh.GetPolys()->ReverseCellAtId(cell);
}

// Both return the size that a complete file has, since a full disk can go unreported.

std::int64_t write_ply(const std::string& name, vtkPolyData& mesh, const std::string& remark) {
  vtkNew<vtkPLYWriter> writer;
  writer->SetInputData(&mesh);
  writer->AddComment(remark);
  writer->SetFileName(name.c_str());
  writer->Write();
  std::ifstream written(name);
  std::string line;
  while (written && line != "end_header") std::getline(written, line);
  return std::streamoff(written.tellg()) + 12 * mesh.GetNumberOfPoints() + 13 * mesh.GetNumberOfPolys();
}

std::int64_t write_stl(const std::string& name, vtkPolyData& mesh, const std::string& remark) {
  vtkNew<vtkSTLWriter> writer;
  writer->SetInputData(&mesh);
  writer->SetHeader(remark.c_str());
  writer->SetFileTypeToBinary();
  writer->SetFileName(name.c_str());
  writer->Write();
  return 84 + 50 * mesh.GetNumberOfPolys();
}

}  // namespace

void write_mesh(const std::filesystem::path& path, const io::Source& source, const Result& result,
                const std::vector<std::uint32_t>& labels, const Progress& progress) {
  io::naming_errors(path, [&] {
    const std::string ending = io::lower_case(path.extension().string());
    if (ending != ".stl" && ending != ".ply") throw UsageError("the name must end in .stl or .ply");
    if (labels.empty()) throw UsageError("there are no components");
    io::require_not_source(path, source);

    vtkNew<vtkFlyingEdges3D> surface;
    surface->SetInputData(mask_of(result, labels, progress.part(0, 0.2)));
    surface->SetValue(0, 0.5);
    surface->ComputeNormalsOff();
    surface->ComputeScalarsOff();
    {
      const std::stop_callback abort(progress.stop, [&] { surface->SetAbortExecuteAndUpdateTime(); });
      surface->Update();
    }
    progress.reach(4, 10);
    const Geometry& geometry = source.image->geometry;
    move_into_world(*surface->GetOutput(), geometry);

    progress.reach(5, 10);
    // 3D Slicer takes a mesh for LPS unless it finds this.
    const std::string remark =
        std::format("Blobscope UNIT={}{}", geometry.unit ? name_of(*geometry.unit) : "voxel",
                    geometry.anatomical ? " SPACE=RAS" : "");
    // The writers take only a name, and one with their own ending.
    const QTemporaryDir scratch;
    if (!scratch.isValid())
      throw Error("there is no temporary folder: " + scratch.errorString().toStdString());
    QFile draft(scratch.filePath("mesh") + ending.c_str());
    const std::int64_t whole_size = (ending == ".ply" ? write_ply : write_stl)(draft.fileName().toStdString(),
                                                                               *surface->GetOutput(), remark);
    const uchar* bytes =
        draft.open(QFile::ReadOnly) && draft.size() == whole_size ? draft.map(0, whole_size) : nullptr;
    if (!bytes) throw Error("the mesh could not be written to the temporary folder");
    io::OutputFile file(path);
    const Progress copying = progress.part(0.8, 1);
    constexpr std::int64_t piece = 1 << 24;
    for (std::int64_t first = 0; first < whole_size; first += piece) {
      copying.reach(first, whole_size);
      file.write(std::as_bytes(
          std::span(bytes + first, static_cast<std::size_t>(std::min(piece, whole_size - first)))));
    }
    file.commit();
  });
}

}  // namespace blobscope::ui
