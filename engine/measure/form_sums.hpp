#pragma once

#include "engine/measure/form.hpp"

// The two steps of `measure_form`, for labels that come in slabs.
namespace blobscope {

/// An uncalibrated image is measured in voxels.
inline Geometry measuring(const Geometry& geometry) { return geometry.unit ? geometry : Geometry{}; }

/// Of a part of a component.
struct FormSum {
  double surface = 0;
  std::int64_t euler_number = 0;
  /// A matrix, about the whole component's centroid, in voxels.
  std::array<double, 9> moments{};

  void add(const FormSum& part);
};

class FormMeter {
 public:
  FormMeter(const Geometry& geometry, Connectivity connectivity);

  /// The result's labels start at `origin` in the image, and its table describes whole components. Labels
  /// before `first_row` serve only as neighbours.
  std::vector<FormSum> sum(const Result& result, const Point& origin = {}, std::int64_t first_row = 0,
                           const Progress& progress = {}) const;
  Form form_of(const FormSum& whole, std::uint64_t voxels) const;

  /// What a voxel adds, given which of its earlier neighbours belong to its component.
  struct Share {
    double surface;
    int euler_number;
  };

 private:
  Geometry geometry_;
  int dimensions_;
  std::vector<Share> shares_;
};

}  // namespace blobscope
