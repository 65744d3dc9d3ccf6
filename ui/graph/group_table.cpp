#include "ui/graph/group_table.hpp"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <array>
#include <cmath>
#include <limits>

#include "ui/model/row_order.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"

namespace blobscope::ui {

class GroupModel : public QAbstractTableModel {
 public:
  enum Field { label, nodes, edges, first_node, weakest, field_count };

  GroupModel(const GraphDocument& document, QObject* parent)
      : QAbstractTableModel(parent), document_(document) {}

  int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
  int columnCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : field_count;
  }
  std::size_t group_in(int row) const { return order_.index_at(static_cast<std::size_t>(row)); }
  int row_of(std::size_t group) const {
    return static_cast<int>(std::min(order_.position_of(group), most_table_rows));
  }

  QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    constexpr std::array titles{"Component", "Nodes", "Edges", "First node", "Weakest"};
    constexpr std::array tips{"The component's number in exported groups", "Size", "Its edges that are kept",
                              "The lowest id among its nodes", "The lowest score among its edges"};
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) return {};
    return (role == Qt::DisplayRole ? titles : tips).at(section);
  }

  QVariant data(const QModelIndex& index, int role) const override {
    const std::size_t group = group_in(index.row());
    if (role == Qt::TextAlignmentRole) return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::DecorationRole && index.column() == label)
      return QColor(rgb_of(shown_->colours.swatches[group + 1], palette));
    if (role != Qt::DisplayRole) return {};
    const double value = value_of(group, index.column());
    if (index.column() == label) return QString::number(group + 1);
    if (index.column() == first_node)
      return QString::fromStdString(graph_->id_text(shown_->groups[group].first_node));
    if (index.column() == weakest) return std::isnan(value) ? QString() : measure_text(value);
    return count_text(static_cast<std::uint64_t>(value));
  }

  void sort(int column, Qt::SortOrder order) override {
    sort_column_ = column;
    sign_ = order == Qt::AscendingOrder ? 1 : -1;
    if (document_.is_open()) refill();
  }

  void refill() {
    beginResetModel();
    graph_ = document_.network()->graph;
    shown_ = document_.grouping();
    rows_ = static_cast<int>(std::min(shown_->groups.size(), most_table_rows));
    order_.reset(shown_->groups.size(),
                 [this](std::size_t group) { return sign_ * value_of(group, sort_column_); });
    endResetModel();
  }

  Palette palette = Palette::vivid;

 private:
  double value_of(std::size_t group, int field) const {
    if (field == nodes) return shown_->result.sizes[group];
    if (field == edges) return shown_->groups[group].edges;
    // Labels and first nodes both rise with the rows.
    return field == weakest ? shown_->groups[group].weakest : static_cast<double>(group);
  }

  const GraphDocument& document_;
  std::shared_ptr<const EdgeList> graph_;
  std::shared_ptr<const Grouping> shown_;
  RowOrder order_;
  int rows_ = 0;
  int sort_column_ = nodes;
  double sign_ = -1;
};

GroupTable::GroupTable(GraphDocument& document)
    : document_(document), model_(new GroupModel(document, this)) {
  setObjectName("groups");
  setModel(model_);
  setAlternatingRowColors(true);
  setSelectionBehavior(SelectRows);
  setIconSize({10, 10});
  setWordWrap(false);
  horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  horizontalHeader()->setSectionResizeMode(GroupModel::first_node, QHeaderView::Fixed);
  set_up_table(*this, GroupModel::nodes, Qt::DescendingOrder);

  connect(&document, &GraphDocument::opened, this, [this] {
    const Network& network = *document_.network();
    // Ids may have twenty digits, and one that is cut short would read as another.
    std::size_t digits = 9;
    for (const std::size_t node : {std::size_t{0}, network.graph->nodes() - 1}) {
      if (network.graph->nodes() > 0) digits = std::max(digits, network.graph->id_text(node).size());
    }
    setColumnWidth(GroupModel::first_node,
                   fontMetrics().horizontalAdvance('0') * static_cast<int>(digits + 2));
    setColumnHidden(GroupModel::weakest, !network.scores);
  });
  connect(&document, &GraphDocument::grouped, model_, &GroupModel::refill);
  connect(model_, &GroupModel::modelReset, this, [this] { follow_selection(false); });
  connect(&document, &GraphDocument::chosen, this, [this] { follow_selection(true); });
}

void GroupTable::set_palette(Palette palette) {
  model_->palette = palette;
  viewport()->update();
}

void GroupTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTableView::selectionChanged(selected, deselected);
  if (following_ || !document_.is_open()) return;
  const QScopedValueRollback guard(following_, true);
  std::vector<std::uint32_t> nodes;
  for (const QItemSelectionRange& range : selectionModel()->selection()) {
    for (int row = range.top(); row <= range.bottom(); ++row)
      nodes.push_back(document_.grouping()->groups[model_->group_in(row)].first_node);
  }
  document_.select_nodes(std::move(nodes));
}

void GroupTable::follow_selection(bool reveal) {
  if (following_) return;
  const QScopedValueRollback guard(following_, true);
  const std::vector<bool> selected = document_.selection();
  QItemSelection rows;
  const auto add = [&](int top, int bottom) {
    rows.select(model_->index(top, 0), model_->index(bottom, GroupModel::weakest));
  };
  // Finding one row needs no sorting.
  if (std::ranges::count(selected, true) == 1) {
    const int row = model_->row_of(std::ranges::find(selected, true) - selected.begin() - 1);
    add(row, row);
    if (reveal) scrollTo(model_->index(row, 0));
  } else {
    for (int top = 0, end = 0; !selected.empty() && top < model_->rowCount(); top = ++end) {
      while (end < model_->rowCount() && selected[model_->group_in(end) + 1]) ++end;
      if (end > top) add(top, end - 1);
    }
  }
  selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

}  // namespace blobscope::ui
