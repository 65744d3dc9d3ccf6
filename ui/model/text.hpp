#pragma once

#include <QString>
#include <cstdint>
#include <filesystem>

#include "ui/model/document.hpp"
#include "ui/model/voxel.hpp"

namespace blobscope::ui {

QString text_of(const std::filesystem::path& path);
std::filesystem::path path_of(const QString& text);
/// The last part of the path, for a folder too.
QString name_of_file(const std::filesystem::path& path);
/// `wanted`, with a number after it if something has that name, so that no earlier output is replaced.
QString unused_name(const QString& wanted);

/// With a comma between thousands.
QString count_text(std::uint64_t count);
/// Such as "1 edge", or "1,000 edges".
QString counted(std::uint64_t count, const QString& noun);
QString components_text(std::uint64_t count);
/// Four significant digits, and every whole one.
QString measure_text(double measure);
/// Such as "1.5 ms on the CPU".
QString time_text(double milliseconds, Device device);
QString unit_text(Unit unit);
/// Such as "mm³", or "µm²" in 2D.
QString size_unit_text(Unit unit, int dimensions);

/// The engine's messages name the command line's options, which here read better without their dashes.
QString without_dashes(QString message);

/// Shape, type and spacing, on two lines.
QString summary_of(const Image& image);
/// A voxel's index, position, value and label.
QString read_out(const Document& document, const Voxel& voxel);

}  // namespace blobscope::ui
