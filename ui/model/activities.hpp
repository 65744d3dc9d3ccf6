#pragma once

#include <QDeadlineTimer>
#include <QObject>
#include <QString>
#include <QTimer>
#include <atomic>
#include <chrono>
#include <memory>
#include <vector>

#include "engine/core/progress.hpp"

namespace blobscope::ui {

/// The long work that is under way, for the status bar to show and the user to cancel.
class Activities : public QObject {
  Q_OBJECT

 public:
  Activities();

  /// The work is shown once it has lasted for `patience`. Any thread may use the returned Progress.
  Progress begin(const QString& title, std::chrono::milliseconds patience = {});
  /// These three do nothing, or say no, for work that has ended.
  void end(const Progress& work);
  void cancel(const Progress& work);
  bool is_slow(const Progress& work) const;

  bool is_empty() const { return entries_.empty(); }
  /// Of the newest work on show. Empty if there is none.
  const QString& title() const { return title_; }
  /// 0 while it is unknown.
  int percent() const { return percent_; }
  void cancel_shown();

 Q_SIGNALS:
  void changed();
  /// By the user. The work still has to `end`.
  void cancelled(const std::stop_token& stop);

 private:
  struct Entry {
    QString title;
    QDeadlineTimer hidden_until;
    std::stop_source stop{};
    std::shared_ptr<std::atomic<double>> share = std::make_shared<std::atomic<double>>();
  };

  const Entry* entry_of(const Progress& work) const;
  void refresh();

  std::vector<Entry> entries_;
  QString title_;
  int percent_ = 0;
  std::stop_source shown_{std::nostopstate};
  /// Threads only store their share, however often they report it.
  QTimer poll_;
};

}  // namespace blobscope::ui
