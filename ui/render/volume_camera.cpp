#include "ui/render/volume_camera.hpp"

#include <vtkActor.h>
#include <vtkBoundingBox.h>
#include <vtkCamera.h>
#include <vtkMatrix4x4.h>
#include <vtkOutlineSource.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>

#include <QtMath>
#include <algorithm>
#include <cmath>

#include "ui/render/volume_pass.hpp"

namespace blobscope::ui {
namespace {

constexpr double view_angle = 30;

QMatrix4x4 matrix_of(const vtkMatrix4x4* matrix) {
  std::array<float, 16> rows{};
  std::transform(matrix->GetData(), matrix->GetData() + rows.size(), rows.begin(),
                 [](double value) { return static_cast<float>(value); });
  return QMatrix4x4(rows.data());
}

}  // namespace

VolumeCamera::VolumeCamera() {
  outline_->SetUserMatrix(voxel_to_world_);
  outline_->GetProperty()->SetColor(0.26, 0.29, 0.35);
  outline_->GetProperty()->LightingOff();
}

VolumeCamera::~VolumeCamera() = default;

void VolumeCamera::set_image(const Image& image) {
  const Shape shape = image.shape();
  const Point spacing = image.geometry.spacing();
  const Point size{static_cast<double>(shape.x), static_cast<double>(shape.y), static_cast<double>(shape.z)};
  anatomical_ = image.geometry.anatomical;
  last_voxel_ = {shape.x - 1, shape.y - 1, shape.z - 1};

  // A picture's y runs down and its z away from the viewer, as in the XY slice.
  const Affine upright{{{spacing[0], 0, 0, 0}, {0, -spacing[1], 0, 0}, {0, 0, -spacing[2], 0}}};
  const Affine& affine = anatomical_ ? image.geometry.affine : upright;
  // The world is about one unit across whatever the image's unit, which keeps floats precise.
  const double diagonal = std::hypot(size[0] * spacing[0], size[1] * spacing[1], size[2] * spacing[2]);
  for (int row = 0; row < 3; ++row) {
    for (int axis = 0; axis < 3; ++axis) voxel_to_world_->SetElement(row, axis, affine[row][axis] / diagonal);
  }

  vtkNew<vtkOutlineSource> box;
  box->SetBounds(0, size[0], 0, size[1], 0, size[2]);
  vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputConnection(box->GetOutputPort());
  if (!outline_->GetMapper()) renderer_->AddActor(outline_);
  outline_->SetMapper(mapper);
}

std::array<double, 6> VolumeCamera::bounds_of(const Voxel& low, const Voxel& high) const {
  vtkBoundingBox box;
  for (int corner = 0; corner < 8; ++corner) {
    std::array<double, 4> point{0, 0, 0, 1};
    for (int axis = 0; axis < 3; ++axis) {
      point[axis] = static_cast<double>((corner >> axis & 1) != 0 ? high[axis] + 1 : low[axis]);
    }
    voxel_to_world_->MultiplyPoint(point.data(), point.data());
    box.AddPoint(point.data());
  }
  std::array<double, 6> bounds{};
  box.GetBounds(bounds.data());
  return bounds;
}

void VolumeCamera::reset() {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  camera.SetFocalPoint(0, 0, 0);
  // From the front, a little above and to one side.
  camera.SetPosition(anatomical_ ? -0.6 : 0.5, anatomical_ ? 1 : -1, anatomical_ ? 0.35 : 0.7);
  camera.SetViewUp(0, 0, 1);
  frame({}, last_voxel_);
}

void VolumeCamera::frame(const Voxel& low, const Voxel& high) {
  const vtkBoundingBox box(bounds_of(low, high).data());
  vtkCamera& camera = *renderer_->GetActiveCamera();
  Point centre{};
  box.GetCenter(centre.data());
  const double distance = box.GetDiagonalLength() / 2 / std::sin(qDegreesToRadians(view_angle / 2));
  const double* ahead = camera.GetDirectionOfProjection();
  const Point eye{centre[0] - distance * ahead[0], centre[1] - distance * ahead[1],
                  centre[2] - distance * ahead[2]};
  camera.SetFocalPoint(centre.data());
  camera.SetPosition(eye.data());
  camera.SetViewAngle(view_angle);
  camera.OrthogonalizeViewUp();
}

void VolumeCamera::orbit(QPointF angles) {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  camera.Azimuth(angles.x());
  camera.Elevation(std::clamp(angles.y(), -80.0, 80.0));
  camera.OrthogonalizeViewUp();
}

void VolumeCamera::pan(QPointF shift) {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  const double height = 2 * camera.GetDistance() * std::tan(qDegreesToRadians(view_angle / 2));
  const vtkMatrix4x4& to_eye = *camera.GetViewTransformMatrix();
  Point focus{};
  Point eye{};
  for (int axis = 0; axis < 3; ++axis) {
    const double move =
        height * (shift.y() * to_eye.GetElement(1, axis) - shift.x() * to_eye.GetElement(0, axis));
    focus[axis] = camera.GetFocalPoint()[axis] + move;
    eye[axis] = camera.GetPosition()[axis] + move;
  }
  camera.SetFocalPoint(focus.data());
  camera.SetPosition(eye.data());
}

void VolumeCamera::zoom(double factor) {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  camera.Dolly(camera.GetDistance() / std::clamp(camera.GetDistance() / factor, 0.005, 20.0));
}

VolumeView VolumeCamera::view(QSize pixels, const QRectF& place) {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  const double aspect = 1.0 * pixels.width() / pixels.height();
  camera.UseExplicitProjectionTransformMatrixOff();
  camera.SetUseHorizontalViewAngle(aspect < 1);
  renderer_->ResetCameraClippingRange(bounds_of({}, last_voxel_).data());
  const vtkMatrix4x4* projection = camera.GetProjectionTransformMatrix(aspect, -1, 1);
  const VolumeView view{pixels, matrix_of(camera.GetViewTransformMatrix()) * matrix_of(voxel_to_world_),
                        matrix_of(projection)};
  vtkNew<vtkMatrix4x4> placed;
  placed->SetElement(0, 0, place.width() / 2);
  placed->SetElement(1, 1, place.height() / 2);
  placed->SetElement(0, 3, place.center().x());
  placed->SetElement(1, 3, place.center().y());
  vtkMatrix4x4::Multiply4x4(placed, projection, placed);
  camera.SetExplicitProjectionTransformMatrix(placed);
  camera.UseExplicitProjectionTransformMatrixOn();
  return view;
}

std::array<VolumeCamera::Axis, 3> VolumeCamera::axes() const {
  const QMatrix4x4 to_eye = matrix_of(renderer_->GetActiveCamera()->GetViewTransformMatrix());
  const auto axis = [&](int index) {
    const float sign = anatomical_ || index == 0 ? 1 : -1;
    return Axis{QChar((anatomical_ ? "RAS" : "xyz")[index]), sign * to_eye.column(index).toVector3D()};
  };
  return {axis(0), axis(1), axis(2)};
}

}  // namespace blobscope::ui
