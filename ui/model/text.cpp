#include "ui/model/text.hpp"

#include <QFileInfo>
#include <QLocale>
#include <QRegularExpression>
#include <QStringList>
#include <cmath>

#include "engine/measure/slices.hpp"

namespace blobscope::ui {
namespace {

/// Numbers are typed and exported with a decimal point, so they are shown with one in every locale.
const QLocale& numbers() {
  static const QLocale locale(QLocale::English);
  return locale;
}

template <class Text>
QString joined(int count, const char* separator, Text text_at) {
  QStringList parts;
  for (int index = 0; index < count; ++index) parts << text_at(index);
  return parts.join(separator);
}

QString values_text(const Image& image, std::int64_t voxel) {
  return visit_voxel_type(image.type(), [&]<class T>(T) {
    return joined(image.channels(), ", ", [&](int channel) {
      return QString::number(
          +image.values<T>()[static_cast<std::size_t>(voxel * image.channels() + channel)]);
    });
  });
}

}  // namespace

QString text_of(const std::filesystem::path& path) { return QFile::decodeName(path.c_str()); }

std::filesystem::path path_of(const QString& text) { return QFile::encodeName(text).toStdString(); }

QString name_of_file(const std::filesystem::path& path) {
  return text_of((path.has_filename() ? path : path.parent_path()).filename());
}

QString unused_name(const QString& wanted) {
  QString name = wanted;
  for (int copy = 2; QFileInfo::exists(name); ++copy) name = wanted + "_" + QString::number(copy);
  return name;
}

QString count_text(std::uint64_t count) { return numbers().toString(qulonglong{count}); }

QString counted(std::uint64_t count, const QString& noun) {
  return count_text(count) + " " + noun + (count == 1 ? "" : "s");
}

QString components_text(std::uint64_t count) { return counted(count, "component"); }

QString measure_text(double measure) {
  const bool whole = std::abs(measure) >= 1000 && std::abs(measure) < 1e12;
  return whole ? numbers().toString(measure, 'f', 0) : QString::number(measure, 'g', 4);
}

QString time_text(double milliseconds, Device device) {
  return QString("%1 ms on %2")
      .arg(milliseconds, 0, 'f', 1)
      .arg(device == Device::cuda ? QString::fromStdString(gpu_status().description) : "the CPU");
}

QString unit_text(Unit unit) { return unit == Unit::um ? QString("µm") : QString::fromUtf8(name_of(unit)); }

QString size_unit_text(Unit unit, int dimensions) { return unit_text(unit) + (dimensions == 2 ? "²" : "³"); }

QString without_dashes(QString message) {
  static const QRegularExpression dashes("(?<!\\S)--(?=[a-z])");
  return message.remove(dashes);
}

QString summary_of(const Image& image) {
  const int dimensions = image.shape().dimensions();
  QString text = joined(dimensions, " × ", [&](int axis) { return QString::number(image.shape()[axis]); });
  text += ", " + QString::fromUtf8(name_of(image.type()));
  if (image.channels() > 1) text += QString(", %1 channels").arg(image.channels());
  if (!image.geometry.unit) return text + "\nNot calibrated";
  const Point spacing = image.geometry.spacing();
  return text + "\n" + joined(dimensions, " × ", [&](int axis) { return measure_text(spacing[axis]); }) +
         " " + unit_text(*image.geometry.unit);
}

QString read_out(const Document& document, const Voxel& voxel) {
  const Image& image = document.dataset().image();
  const Geometry& geometry = image.geometry;
  const int dimensions = image.shape().dimensions();
  QStringList parts{joined(dimensions, ", ", [&](int axis) { return QString::number(voxel[axis]); })};
  if (geometry.unit) {
    const Point position = geometry.position_of(
        {static_cast<double>(voxel[0]), static_cast<double>(voxel[1]), static_cast<double>(voxel[2])});
    const int axes = geometry.anatomical ? 3 : dimensions;
    parts << joined(axes, ", ", [&](int axis) { return measure_text(position[axis]); }) + " " +
                 unit_text(*geometry.unit) + (geometry.anatomical ? " RAS" : "");
  }
  const std::int64_t index = linear_index(voxel, image.shape());
  parts << "value " + values_text(image, index);
  if (document.underlay()) parts.last() += " over " + values_text(document.underlay()->image(), index);
  const Result& result = document.labeling().result;
  std::uint32_t label = document.label_at(voxel);
  if (label != 0 && result.slices) label = number_in_slice(*result.table, label - 1);
  parts << (label == 0 ? QString("background") : QString("label %1").arg(label));
  return parts.join("   ·   ");
}

}  // namespace blobscope::ui
