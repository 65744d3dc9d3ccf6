#include "ui/widgets/controls.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QTableView>
#include <QToolTip>
#include <QWheelEvent>
#include <utility>

#include "engine/core/error.hpp"

namespace blobscope::ui {

QLabel* make_label(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  label->setIndent(0);
  label->setProperty("role", role);
  return label;
}

QCheckBox* make_check(const char* name, const QString& text, const QString& tip,
                      const std::function<void(bool)>& toggled) {
  auto* check = new QCheckBox(text);
  check->setObjectName(name);
  check->setToolTip(tip);
  QObject::connect(check, &QCheckBox::clicked, check, toggled);
  return check;
}

QPushButton* make_button(const char* name, const QString& text, const QString& tip,
                         const std::function<void()>& clicked) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setToolTip(tip);
  QObject::connect(button, &QPushButton::clicked, button, clicked);
  return button;
}

QComboBox* make_choice(const char* name, const QStringList& items) {
  // Scrolling the panel must not change a choice on the way.
  struct Choice : QComboBox {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
  };
  auto* choice = new Choice;
  choice->setObjectName(name);
  choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  choice->setMinimumContentsLength(3);
  choice->setMaxVisibleItems(32);
  choice->addItems(items);
  return choice;
}

void add_column_item(QComboBox& choice, const Column& column) {
  const bool centroid = column.measure == Measure::centroid || column.measure == Measure::position;
  choice.addItem(QString::fromStdString((centroid ? "Centroid " : "") + column.title),
                 QString::fromStdString(column.name));
  choice.setItemData(choice.count() - 1, QString::fromStdString(column.explanation), Qt::ToolTipRole);
}

QWidget* make_row(const QString& caption, std::initializer_list<QWidget*> widgets) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  if (!caption.isEmpty()) {
    QLabel* label = make_label(caption);
    label->setWordWrap(false);
    label->setMinimumWidth(label->fontMetrics().horizontalAdvance("Connectivity "));
    layout->addWidget(label);
  }
  for (QWidget* widget : widgets) layout->addWidget(widget, 1);
  return row;
}

QVBoxLayout* make_column(QWidget* widget) {
  auto* layout = new QVBoxLayout(widget);
  layout->setContentsMargins({});
  layout->setSpacing(7);
  return layout;
}

void set_up_table(QTableView& table, int sort_column, Qt::SortOrder order) {
  table.setFrameShape(QFrame::NoFrame);
  table.setShowGrid(false);
  table.setTabKeyNavigation(false);
  table.verticalHeader()->hide();
  table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 10);
  table.horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
  table.horizontalHeader()->setHighlightSections(false);
  table.horizontalHeader()->setSortIndicator(sort_column, order);
  table.setSortingEnabled(true);
}

QString plain_tip(const QString& text) {
  return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

QString without_mnemonics(QString text) { return text.replace('&', "&&"); }

TextLine::TextLine(const char* name, Qt::Alignment alignment) : alignment_(alignment) { setObjectName(name); }

void TextLine::set_text(const QString& text) {
  if (std::exchange(text_, text) != text) update();
}

void TextLine::emphasise(double factor) {
  QFont larger = font();
  larger.setBold(true);
  larger.setPointSizeF(larger.pointSizeF() * factor);
  setFont(larger);
}

QSize TextLine::minimumSizeHint() const { return {40, fontMetrics().height() + 4}; }

void TextLine::paintEvent(QPaintEvent*) {
  QPainter(this).drawText(rect(), static_cast<int>(alignment_ | Qt::AlignVCenter),
                          fontMetrics().elidedText(text_, Qt::ElideMiddle, width()));
}

ValueField::ValueField(const char* name, const QString& when_empty, const QString& tip,
                       std::function<void(std::optional<Value>)> entered) {
  setObjectName(name);
  setPlaceholderText(when_empty);
  setToolTip(tip);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(this, &QLineEdit::editingFinished, this, [this, entered = std::move(entered)] {
    if (!isModified()) return;
    setModified(false);
    try {
      const std::string typed = text().trimmed().toStdString();
      entered(typed.empty() ? std::nullopt : std::optional(parse_value(typed)));
    } catch (const UsageError& error) {
      show_value(value_);
      QToolTip::showText(mapToGlobal(rect().bottomLeft()), plain_tip(error.what()));
    }
  });
}

void ValueField::show_value(std::optional<Value> value) {
  value_ = value;
  const QString shown = value ? QString::fromStdString(format_value(*value)) : QString();
  if (isModified() || shown == text()) return;
  setText(shown);
  setCursorPosition(0);
}

}  // namespace blobscope::ui
