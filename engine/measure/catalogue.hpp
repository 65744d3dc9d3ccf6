#pragma once

#include "engine/measure/columns.hpp"

// What a measure's file is written in.
namespace blobscope {

using Row = std::size_t;
using From = const Measurements&;

/// Collects the columns of one kind of image.
struct Catalogue {
  Shape shape;
  /// That of voxels, if the image is not calibrated.
  Geometry geometry;
  int dimensions;
  /// The one whose columns are being added.
  Measure measure{};
  std::vector<Column> columns{};

  bool flat() const { return dimensions == 2; }

  /// "_mm3", to end a name.
  std::string suffix(int power) const;
  /// "mm³".
  std::string symbol(int power) const;

  /// Reads a row's volume, or its area.
  auto size() const {
    return [voxel = geometry.voxel_size(dimensions)](From from, Row row) {
      return voxel * static_cast<double>((*from.table)[row].voxels);
    };
  }

  template <class Get>
  void add(Column::Kind kind, std::string name, std::string title, std::string explanation, Get get) {
    columns.push_back({measure, kind, std::move(name), std::move(title), std::move(explanation),
                       [get](From from, Row row) { return static_cast<double>(get(from, row)); }});
  }

  /// A column for each axis of a point, as an index or in world coordinates.
  template <class Get>
  void add_point(Column::Kind kind, bool world, const std::string& name, const std::string& title,
                 const std::string& what, Get point) {
    const bool ras = world && geometry.anatomical;
    for (int axis = 0; axis < (ras ? 3 : dimensions); ++axis) {
      add(kind, name + (ras ? "_ras_" : "_") + "xyz"[axis] + (world ? suffix(1) : ""),
          title + (ras ? "RAS" : "xyz")[axis] + (world ? " " + symbol(1) : ""),
          what + (ras     ? ", in RAS coordinates"
                  : world ? ", along the image's axes"
                          : ", as an index counted from 0"),
          [=, frame = world ? geometry : Geometry{}](From from, Row row) {
            return frame.position_of(point(from, row))[axis];
          });
    }
  }
};

struct Definition {
  /// What the columns read. All but the table cost a pass over the labels.
  enum class Source { table, intensities, forms };
  enum class Exported { always, on_request };

  std::string_view name;
  std::string_view title;
  Source source;
  Exported exported;
  void (*add_columns)(Catalogue&);
};

/// Specialised for each measure. The linker names one that is missing.
template <Measure>
Definition define();

}  // namespace blobscope
