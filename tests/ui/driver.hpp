#pragma once

#include <QLineEdit>
#include <QPointF>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "ui/widgets/main_window.hpp"

// Works the real window as a user would, for the tests and the benchmark.

namespace blobscope::ui {

template <class Widget = QWidget>
Widget& part(const QWidget& window, const char* name = nullptr) {
  auto* found = name ? window.findChild<Widget*>(name) : window.findChild<Widget*>();
  if (!found) throw std::runtime_error(std::string("the window has no ") + (name ? name : "such part"));
  return *found;
}

/// Delivered at once, without handling other events.
void press(QWidget& widget, QPointF point, Qt::MouseButton button = Qt::LeftButton);
void drag_to(QWidget& widget, QPointF point, Qt::MouseButton button = Qt::LeftButton);
void release(QWidget& widget, QPointF point, Qt::MouseButton button = Qt::LeftButton);
void click(QWidget& widget, QPointF point);

/// Picks an item of a combo box.
void choose(MainWindow& window, const char* name, int index);
void choose(MainWindow& window, const char* name, const QString& item);
/// Picks the menu item with this text.
void trigger(MainWindow& window, const QString& text);
/// Replaces a field's text, and presses Enter.
void type(QLineEdit& field, const QString& text);
void type(QWidget& window, const char* name, const QString& text);
void answer_file_dialog(MainWindow& window, const QString& path);
/// Presses a button, and answers its file dialog.
void push_with_file(MainWindow& window, const char* button, const QString& path);

std::vector<std::uint32_t> labels_of(const Result& result);
std::vector<std::uint32_t> labels_in_file(const QString& path);
/// What a fresh pipeline makes of the document's settings on the CPU.
std::vector<std::uint32_t> labels_from_cpu(const Document& document);

}  // namespace blobscope::ui
