#pragma once

#include <QAbstractTableModel>
#include <functional>
#include <vector>

#include "ui/model/measurer.hpp"
#include "ui/model/row_order.hpp"

namespace blobscope::ui {

/// The document's components, a row each. Cells are made only when they are shown.
class ComponentModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  static constexpr int label_column = 0;
  static constexpr int voxels_column = 1;

  ComponentModel(const Document& document, const Appearance& appearance, const Measurer& measurer);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;
  void sort(int column, Qt::SortOrder order) override;

  const Column& column(int index) const { return columns_.at(index); }
  int sort_column() const { return sort_column_; }
  Qt::SortOrder sort_order() const { return sort_order_; }
  std::uint32_t label_in(int row) const;
  int row_of(std::uint32_t label) const;
  /// A job for any thread. It lists the rows of these rising labels as they are now, with a heading, tabs
  /// between cells, and every digit.
  std::function<QString(const Progress&)> text_of_rows(std::vector<std::uint32_t> labels) const;

 Q_SIGNALS:
  /// The rows hold other components than before.
  void refilled();

 private:
  void choose_columns();
  void refill();

  const Document& document_;
  const Appearance& appearance_;
  const Measurer& measurer_;
  Measurements shown_;
  std::set<Measure> measures_;
  std::vector<Column> columns_;
  int rows_ = 0;
  int sort_column_ = voxels_column;
  Qt::SortOrder sort_order_ = Qt::DescendingOrder;
  RowOrder order_;
};

}  // namespace blobscope::ui
