#pragma once

#include <QDir>
#include <functional>
#include <optional>

#include "tests/support/patterns.hpp"
#include "tests/ui/driver.hpp"

namespace blobscope::ui {

/// Works a small window at random, on tiny files of its own, and waits for nothing.
class Monkey {
 public:
  Monkey(const QDir& folder, std::uint64_t seed);

  MainWindow& window() { return *window_; }
  bool has_limited_textures() const { return limited_; }
  /// Does one thing, and answers the dialogs that are open then.
  void act();
  /// Closes the window, whatever it is doing, and opens another, which may take every image to be too large
  /// for a texture.
  void start_over(bool limit_textures = false);
  /// Returns whether there were any.
  bool answer_dialogs();
  /// What it did last, for a failure's message.
  std::string trail() const { return trail_.join(", ").toStdString(); }

 private:
  struct Action {
    int weight;
    void (Monkey::*perform)();
  };

  int below(qsizetype limit) { return static_cast<int>(random_() % static_cast<std::uint64_t>(limit)); }
  QPointF point_in(const QWidget& widget) { return QPointF(below(widget.width()), below(widget.height())); }
  /// One of the window's visible and enabled parts for which `fits` holds, or null.
  template <class Part>
  Part* any(const std::function<bool(const Part&)>& fits = {});
  void note(const QString& what);
  void make_files();
  void answer(QDialog& dialog);
  void trigger_any(bool with_dialog);

  void drop_file();
  void drag_threshold();
  void use_views();
  void use_table();
  void type_value();
  void move_slider();
  void push_button();
  void choose_item();
  void use_menu() { trigger_any(false); }
  void use_dialog() { trigger_any(true); }
  void edit();
  void cancel();
  void switch_device();
  void resize();

  QDir folder_;
  testing::Random random_;
  QStringList inputs_;
  QStringList trail_;
  bool limited_ = false;
  std::optional<MainWindow> window_;
};

}  // namespace blobscope::ui
