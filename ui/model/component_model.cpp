#include "ui/model/component_model.hpp"

#include <algorithm>
#include <cmath>

#include "ui/model/text.hpp"

namespace blobscope::ui {
namespace {

QString short_text(double value, Column::Kind kind, bool metres) {
  if (std::isnan(value)) return {};
  if (kind == Column::Kind::count) return count_text(static_cast<std::uint64_t>(value));
  if (kind == Column::Kind::coordinate && !metres) return QString::number(value, 'f', 1);
  return kind == Column::Kind::index && value == std::floor(value) ? QString::number(value, 'f', 0)
                                                                   : measure_text(value);
}

}  // namespace

ComponentModel::ComponentModel(const Document& document, const Appearance& appearance,
                               const Measurer& measurer)
    : document_(document), appearance_(appearance), measurer_(measurer) {
  connect(&document, &Document::columns_changed, this, &ComponentModel::choose_columns);
  connect(&document, &Document::labeled, this, &ComponentModel::refill);
  connect(&measurer, &Measurer::measured, this, &ComponentModel::refill);
  connect(&appearance, &Appearance::changed, this, [this] {
    if (!document_.is_open() || appearance_.look().measures == measures_) return;
    choose_columns();
    refill();
  });
}

void ComponentModel::choose_columns() {
  const std::string sorted_by = columns_.empty() ? "voxels" : columns_[sort_column_].name;
  beginResetModel();
  rows_ = 0;
  measures_ = appearance_.look().measures;
  columns_ = document_.columns();
  std::erase_if(columns_, [&](const Column& each) {
    return each.measure != Measure::size && !measures_.contains(each.measure);
  });
  const Column* kept = find_column(columns_, sorted_by);
  sort_column_ = kept ? static_cast<int>(kept - columns_.data()) : voxels_column;
  if (!kept) sort_order_ = Qt::DescendingOrder;
  endResetModel();
}

// Rows are added and removed at the end, as a reset would lose the scroll position and lay the view out anew.
void ComponentModel::refill() {
  // While an image is being taken on, the measurements are still those of the last.
  if (measurer_.measurements().table != document_.labeling().result.table) return;
  const std::size_t count = document_.labeling().result.count();
  const int rows = static_cast<int>(std::min(count, most_table_rows));
  if (rows < rows_) {
    beginRemoveRows({}, rows, rows_ - 1);
    rows_ = rows;
    endRemoveRows();
  }
  shown_ = measurer_.measurements();
  const Column& key = columns_[shown_.has(columns_[sort_column_].measure) ? sort_column_ : voxels_column];
  const double sign = sort_order_ == Qt::AscendingOrder ? 1 : -1;
  order_.reset(count, [&](std::size_t row) { return sign * key.value(shown_, row); });
  if (rows > rows_) {
    beginInsertRows({}, rows_, rows - 1);
    rows_ = rows;
    endInsertRows();
  }
  if (rows > 0) Q_EMIT dataChanged(index(0, 0), index(rows - 1, columnCount() - 1));
  Q_EMIT refilled();
}

void ComponentModel::sort(int column, Qt::SortOrder order) {
  if (column < 0 || column >= columnCount()) return;
  sort_column_ = column;
  sort_order_ = order;
  refill();
}

int ComponentModel::rowCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : rows_; }

int ComponentModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant ComponentModel::data(const QModelIndex& index, int role) const {
  if (role != Qt::DisplayRole || !index.isValid()) return {};
  const Column& shown = columns_[index.column()];
  if (!shown_.has(shown.measure)) return QString("…");
  return short_text(shown.value(shown_, label_in(index.row()) - 1), shown.kind,
                    shown_.image->geometry.unit == Unit::m);
}

QVariant ComponentModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  if (role == Qt::DisplayRole) return QString::fromStdString(columns_[section].title);
  if (role == Qt::ToolTipRole) return QString::fromStdString(columns_[section].explanation);
  return {};
}

std::uint32_t ComponentModel::label_in(int row) const {
  return static_cast<std::uint32_t>(order_.index_at(static_cast<std::size_t>(row)) + 1);
}

int ComponentModel::row_of(std::uint32_t label) const {
  return static_cast<int>(std::min(order_.position_of(label - 1), most_table_rows));
}

std::function<QString(const Progress&)> ComponentModel::text_of_rows(
    std::vector<std::uint32_t> labels) const {
  return [labels = std::move(labels), columns = columns_, measures = measures_, order = order_,
          complete = shown_, result = document_.labeling().result](const Progress& progress) mutable {
    complete.take(measures, result, progress.part(0, 0.5));
    const Progress listing = progress.part(0.5, 1);
    std::string text;
    for (const Column& each : columns) text += each.name + '\t';
    text.back() = '\n';
    for (std::uint32_t row = 0; row < result.count(); ++row) {
      listing.reach(row, result.count());
      const std::size_t index = order.index_at(row);
      if (!std::ranges::binary_search(labels, index + 1)) continue;
      for (const Column& each : columns) text += cell_text(each.value(complete, index)) + '\t';
      text.back() = '\n';
    }
    return QString::fromStdString(text);
  };
}

}  // namespace blobscope::ui
