#pragma once

#include <QLineEdit>
#include <QWidget>
#include <functional>
#include <initializer_list>
#include <optional>

#include "engine/measure/columns.hpp"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QTableView;
class QVBoxLayout;

namespace blobscope::ui {

// The small parts that panels are made of. A `name` is the object's, by which tests find it. Callbacks are
// called for the user's changes only.

/// Plain text that wraps. `role` picks a style from style.qss.
QLabel* make_label(const QString& text, const char* role = "");
QCheckBox* make_check(const char* name, const QString& text, const QString& tip,
                      const std::function<void(bool)>& toggled);
QPushButton* make_button(const char* name, const QString& text, const QString& tip,
                         const std::function<void()>& clicked);
/// It takes whatever width it is given, however long its items are.
QComboBox* make_choice(const char* name, const QStringList& items);
/// The item's data is the column's name.
void add_column_item(QComboBox& choice, const Column& column);
/// Side by side, after a caption unless that is empty.
QWidget* make_row(const QString& caption, std::initializer_list<QWidget*> widgets);
/// Gives the widget a vertical layout with no margins.
QVBoxLayout* make_column(QWidget* widget);
/// Gives a table of numbers its look, and lets a click on a heading sort it.
void set_up_table(QTableView& table, int sort_column, Qt::SortOrder order);
/// Keeps a tooltip from being read as markup.
QString plain_tip(const QString& text);
/// Keeps a button or menu item from reading an ampersand as a shortcut.
QString without_mnemonics(QString text);

/// One line of plain text, cut short to fit. Unlike a QLabel, it can change every frame without a new layout.
class TextLine : public QWidget {
  Q_OBJECT

 public:
  explicit TextLine(const char* name, Qt::Alignment alignment = Qt::AlignLeft);

  const QString& text() const { return text_; }
  void set_text(const QString& text);
  /// Makes it bold, and larger by this factor.
  void emphasise(double factor);
  QSize minimumSizeHint() const override;
  QSize sizeHint() const override { return minimumSizeHint(); }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString text_;
  Qt::Alignment alignment_;
};

/// An exact number, or nothing. Other text, or a number for which `entered` throws UsageError, is taken
/// back, and a tooltip says why.
class ValueField : public QLineEdit {
 public:
  ValueField(const char* name, const QString& when_empty, const QString& tip,
             std::function<void(std::optional<Value>)> entered);

  /// Leaves what the user is typing alone.
  void show_value(std::optional<Value> value);

 private:
  std::optional<Value> value_;
};

}  // namespace blobscope::ui
