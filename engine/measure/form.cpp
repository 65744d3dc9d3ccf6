#include "engine/measure/form.hpp"

#include <tbb/parallel_for.h>

#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/measure/form_sums.hpp"
#include "engine/measure/label_scan.hpp"

namespace blobscope {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;
using std::numbers::pi;

constexpr std::size_t directions = earlier_neighbours.size();
/// Bit i is set where `earlier_neighbours[i]` belongs to the same component.
using Pattern = unsigned;
constexpr Pattern pattern_count = 1U << directions;

/// From steps in voxels to steps in space. A picture has no third axis.
Matrix3d steps_of(const Geometry& geometry, int dimensions) {
  Matrix3d steps = Matrix3d::Zero();
  for (int row = 0; row < 3; ++row) {
    for (int axis = 0; axis < dimensions; ++axis) steps(row, axis) = geometry.affine[row][axis];
  }
  return steps;
}

/// The surface that one end of a line of voxels stands for, in each direction. A direction counts by the
/// share of all directions that lie nearest to it (Lehmann and Legland, 2012).
std::array<double, directions> crofton_weights(const Geometry& geometry, int dimensions) {
  constexpr int samples = 20'000;
  const Matrix3d steps = steps_of(geometry, dimensions);
  const std::size_t first = dimensions == 3 ? 0 : directions - 4;
  std::array<Vector3d, directions> lines;
  for (std::size_t index = 0; index < directions; ++index) {
    const auto [x, y, z] = earlier_neighbours[index];
    lines[index] = steps * Vector3d(x, y, z);
  }
  const Vector3d along = steps.col(0).normalized();
  const Vector3d normal = steps.col(0).cross(steps.col(1)).normalized();

  std::array<double, directions> weights{};
  for (int sample = 0; sample < samples; ++sample) {
    const double share = (sample + 0.5) / samples;
    const double height = dimensions == 3 ? share : 0;
    const double turn = 2 * pi * (dimensions == 3 ? sample * std::numbers::phi : share);
    const Vector3d probe =
        height * normal +
        std::sqrt(1 - height * height) * (std::cos(turn) * along + std::sin(turn) * normal.cross(along));
    const auto nearest =
        std::ranges::max_element(lines.begin() + first, lines.end(), {},
                                 [&](const auto& line) { return std::abs(line.dot(probe)) / line.norm(); });
    weights[nearest - lines.begin()] +=
        (dimensions == 3 ? 4 : pi) * geometry.voxel_size(dimensions) / nearest->norm() / samples;
  }
  return weights;
}

/// What a voxel adds to the alternating sum of corners, edges, faces and cubes. With faces only, the voxels
/// are the corners, and a cell is complete with its last one. Otherwise they are the cubes, and a cell counts
/// with the first that touches it.
int euler_share(Pattern pattern, bool faces_only) {
  int share = 0;
  for (int cell = 0; cell < 27; ++cell) {
    const Offset to{cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
    Pattern around = 0;
    for (std::size_t index = 0; index < directions; ++index) {
      const auto [x, y, z] = earlier_neighbours[index];
      if ((x == 0 || x == to.x) && (y == 0 || y == to.y) && (z == 0 || z == to.z)) around |= 1U << index;
    }
    const int sign = (to.x + to.y + to.z) % 2 == 0 ? 1 : -1;
    if (faces_only && to.x <= 0 && to.y <= 0 && to.z <= 0 && (pattern & around) == around) share += sign;
    if (!faces_only && (pattern & around) == 0) share -= sign;
  }
  return share;
}

using Share = FormMeter::Share;

std::vector<Share> shares_by_pattern(const Geometry& geometry, Connectivity connectivity) {
  const auto weights = crofton_weights(geometry, dimensions_of(connectivity));
  std::vector<Share> shares(pattern_count);
  for (Pattern pattern = 0; pattern < pattern_count; ++pattern) {
    shares[pattern].euler_number = euler_share(pattern, !is_neighbour(connectivity, 1, 1, 0));
    for (std::size_t index = 0; index < directions; ++index) {
      if ((pattern >> index & 1) == 0) shares[pattern].surface += weights[index];
    }
  }
  return shares;
}

/// Slides the pattern along the run, so that each step reads only the four neighbours that are new to it.
FormSum sum_of_run(const LabelRow& row, std::int64_t begin, std::int64_t end,
                   const std::vector<Share>& shares, const Point& centroid) {
  constexpr Pattern staying = 0b011'011'011'011;
  constexpr Pattern left_neighbour = 1U << (directions - 1);
  const std::uint32_t label = row[begin];
  Pattern around = 0;
  const auto take_in = [&](std::int64_t x) {
    around = around >> 1 & staying;
    if (x < 0 || x >= row.length) return;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < 4; ++index) {
      around |= Pattern{row.rows[index] && row.rows[index][x] == label} << (3 * index + 2);
    }
  };
  take_in(begin - 1);
  take_in(begin);
  FormSum sum;
  for (std::int64_t x = begin; x < end; ++x) {
    take_in(x + 1);
    const Share& share = shares[around | (x > begin ? left_neighbour : 0)];
    sum.surface += share.surface;
    sum.euler_number += share.euler_number;
  }
  const auto length = static_cast<double>(end - begin);
  const Vector3d offset(static_cast<double>(begin + end - 1) / 2 - centroid[0],
                        static_cast<double>(row.y) - centroid[1], static_cast<double>(row.z) - centroid[2]);
  Matrix3d::Map(sum.moments.data()) = length * offset * offset.transpose();
  sum.moments[0] += length * (length * length - 1) / 12;
  return sum;
}

std::array<double, 3> axes_of(const Matrix3d& covariance, int dimensions) {
  const Eigen::SelfAdjointEigenSolver<Matrix3d> solver(covariance, Eigen::EigenvaluesOnly);
  const Vector3d& variances = solver.eigenvalues();
  std::array<double, 3> axes{};
  for (int axis = 0; axis < dimensions; ++axis) {
    // Rounding leaves a trace of width in a flat component.
    const double variance = variances[2 - axis] > 1e-14 * variances[2] ? variances[2 - axis] : 0;
    axes[axis] = 2 * std::sqrt((dimensions + 2) * variance);
  }
  return axes;
}

}  // namespace

void FormSum::add(const FormSum& part) {
  surface += part.surface;
  euler_number += part.euler_number;
  Matrix3d::Map(moments.data()) += Matrix3d::Map(part.moments.data());
}

FormMeter::FormMeter(const Geometry& geometry, Connectivity connectivity)
    : geometry_(geometry),
      dimensions_(dimensions_of(connectivity)),
      shares_(shares_by_pattern(geometry, connectivity)) {}

std::vector<FormSum> FormMeter::sum(const Result& result, const Point& origin, std::int64_t first_row,
                                    const Progress& progress) const {
  const ComponentTable& table = *result.table;
  const std::int64_t height = result.labels->shape().y;
  return sum_by_label<FormSum>(
      result, progress, [&](FormSum& sum, const LabelRow& row, std::int64_t begin, std::int64_t end) {
        if (row.z * height + row.y < first_row) return;
        const auto [x, y, z] = table[row[begin] - 1].centroid();
        sum.add(sum_of_run(row, begin, end, shares_, {x - origin[0], y - origin[1], z - origin[2]}));
      });
}

Form FormMeter::form_of(const FormSum& whole, std::uint64_t voxels) const {
  const Matrix3d steps = steps_of(geometry_, dimensions_);
  const Matrix3d covariance =
      steps * Matrix3d::Map(whole.moments.data()) * steps.transpose() / static_cast<double>(voxels);
  return {axes_of(covariance, dimensions_), whole.surface, whole.euler_number};
}

std::vector<Form> measure_form(const Result& result, const Geometry& geometry, const Progress& progress) {
  const FormMeter meter(geometry, result.connectivity);
  const std::vector<FormSum> sums = meter.sum(result, {}, 0, progress);
  std::vector<Form> forms(sums.size());
  tbb::parallel_for(std::size_t{0}, forms.size(), [&](std::size_t index) {
    give_up_if(progress.stop);
    forms[index] = meter.form_of(sums[index], (*result.table)[index].voxels);
  });
  return forms;
}

double equivalent_diameter(double size, int dimensions) {
  return dimensions == 2 ? std::sqrt(4 * size / pi) : std::cbrt(6 * size / pi);
}

double sphericity(double size, double surface, int dimensions) {
  return pi * std::pow(equivalent_diameter(size, dimensions), dimensions - 1) / surface;
}

}  // namespace blobscope
