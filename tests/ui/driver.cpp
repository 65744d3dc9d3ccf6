#include "tests/ui/driver.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QCoreApplication>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLineEdit>

#include "ui/model/text.hpp"

namespace blobscope::ui {
namespace {

void send_mouse(QWidget& widget, QEvent::Type type, QPointF point, Qt::MouseButton changed,
                Qt::MouseButtons held) {
  QMouseEvent event(type, point, widget.mapToGlobal(point), changed, held, Qt::NoModifier);
  QCoreApplication::sendEvent(&widget, &event);
}

}  // namespace

void press(QWidget& widget, QPointF point, Qt::MouseButton button) {
  send_mouse(widget, QEvent::MouseButtonPress, point, button, button);
}

void drag_to(QWidget& widget, QPointF point, Qt::MouseButton button) {
  send_mouse(widget, QEvent::MouseMove, point, Qt::NoButton, button);
}

void release(QWidget& widget, QPointF point, Qt::MouseButton button) {
  send_mouse(widget, QEvent::MouseButtonRelease, point, button, Qt::NoButton);
}

void click(QWidget& widget, QPointF point) {
  press(widget, point);
  release(widget, point);
}

void choose(MainWindow& window, const char* name, int index) {
  auto& box = part<QComboBox>(window, name);
  box.setCurrentIndex(index);
  Q_EMIT box.activated(index);
  window.wait_until_idle();
}

void choose(MainWindow& window, const char* name, const QString& item) {
  const int index = part<QComboBox>(window, name).findText(item);
  if (index < 0) throw std::runtime_error(std::string(name) + " has no " + item.toStdString());
  choose(window, name, index);
}

void trigger(MainWindow& window, const QString& text) {
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QList<QAction*> actions = window.findChildren<QAction*>();
  const auto found = std::ranges::find(actions, text, [](QAction* action) {
    return action->isVisible() ? action->text().remove('&') : QString();
  });
  if (found == actions.end() || !(*found)->isEnabled())
    throw std::runtime_error("no menu offers " + text.toStdString());
  (*found)->trigger();
  window.wait_until_idle();
}

void type(QLineEdit& field, const QString& text) {
  field.selectAll();
  field.insert(text);
  QKeyEvent enter(QEvent::KeyPress, Qt::Key_Return, Qt::NoModifier);
  static_cast<QObject&>(field).event(&enter);
}

void type(QWidget& window, const char* name, const QString& text) {
  auto& field = part<QLineEdit>(window, name);
  if (!field.isVisible()) throw std::runtime_error(std::string(name) + " is hidden");
  type(field, text);
}

void answer_file_dialog(MainWindow& window, const QString& path) {
  auto& dialog = part<QFileDialog>(window);
  part<QLineEdit>(dialog, "fileNameEdit").setText(path);
  static_cast<QDialog&>(dialog).accept();
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void push_with_file(MainWindow& window, const char* button, const QString& path) {
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  part<QAbstractButton>(window, button).click();
  answer_file_dialog(window, path);
}

std::vector<std::uint32_t> labels_of(const Result& result) {
  std::vector<std::uint32_t> labels(result.labels->shape().voxels());
  result.labels->read(0, labels);
  return labels;
}

std::vector<std::uint32_t> labels_in_file(const QString& path) {
  const auto image = io::read_image(path_of(path)).image;
  return visit_voxel_type(image->type(), [&]<class T>(T) {
    return std::vector<std::uint32_t>(image->values<T>().begin(), image->values<T>().end());
  });
}

std::vector<std::uint32_t> labels_from_cpu(const Document& document) {
  Settings settings = document.settings();
  settings.device = Device::cpu;
  return labels_of(Pipeline(document.dataset().source.image, Use::once).run(settings));
}

}  // namespace blobscope::ui
