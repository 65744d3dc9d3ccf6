#pragma once

#include <vtkNew.h>

#include <QRectF>
#include <QSize>
#include <QString>
#include <QVector3D>
#include <array>

#include "engine/core/image.hpp"
#include "ui/model/voxel.hpp"

class vtkActor;
class vtkMatrix4x4;
class vtkRenderer;

namespace blobscope::ui {

struct VolumeView;

/// The 3D view's VTK renderer: its camera, and the frame drawn around the volume.
class VolumeCamera {
 public:
  struct Axis {
    QChar letter;
    /// x to the right, y up, z towards the viewer.
    QVector3D direction;
  };

  VolumeCamera();
  ~VolumeCamera();

  vtkRenderer& renderer() const { return *renderer_; }

  void set_image(const Image& image);
  void reset();
  /// In degrees.
  void orbit(QPointF angles);
  /// In heights of the view.
  void pan(QPointF shift);
  void zoom(double factor);
  /// Turns about this box from now on, and fills the view with it.
  void frame(const Voxel& low, const Voxel& high);

  /// The renderer draws that view at `place`, in the normalised coordinates of its viewport.
  VolumeView view(QSize pixels, const QRectF& place);
  std::array<Axis, 3> axes() const;

 private:
  std::array<double, 6> bounds_of(const Voxel& low, const Voxel& high) const;

  vtkNew<vtkRenderer> renderer_;
  vtkNew<vtkActor> outline_;
  vtkNew<vtkMatrix4x4> voxel_to_world_;
  Voxel last_voxel_{};
  bool anatomical_ = false;
};

}  // namespace blobscope::ui
