#include "ui/model/activities.hpp"

#include <algorithm>
#include <utility>

namespace blobscope::ui {

Activities::Activities() {
  poll_.setInterval(80);
  connect(&poll_, &QTimer::timeout, this, &Activities::refresh);
}

Progress Activities::begin(const QString& title, std::chrono::milliseconds patience) {
  const Entry& entry = entries_.emplace_back(title, QDeadlineTimer(patience));
  Progress work{entry.stop.get_token(), [share = entry.share](double done) { *share = done; }};
  refresh();
  return work;
}

const Activities::Entry* Activities::entry_of(const Progress& work) const {
  const auto found =
      std::ranges::find(entries_, work.stop, [](const Entry& entry) { return entry.stop.get_token(); });
  return found == entries_.end() ? nullptr : &*found;
}

void Activities::end(const Progress& work) {
  if (const Entry* entry = entry_of(work)) entries_.erase(entries_.begin() + (entry - entries_.data()));
  refresh();
}

void Activities::cancel(const Progress& work) {
  if (const Entry* entry = entry_of(work)) std::stop_source(entry->stop).request_stop();
}

bool Activities::is_slow(const Progress& work) const {
  const Entry* entry = entry_of(work);
  return entry && entry->hidden_until.hasExpired();
}

void Activities::cancel_shown() {
  if (shown_.request_stop()) Q_EMIT cancelled(shown_.get_token());
  refresh();
}

void Activities::refresh() {
  QString title;
  int percent = 0;
  shown_ = std::stop_source(std::nostopstate);
  for (const Entry& entry : entries_) {
    if (!entry.hidden_until.hasExpired()) continue;
    // What can still be cancelled goes before what is winding down.
    if (entry.stop.stop_requested() && !title.isEmpty()) continue;
    title = entry.stop.stop_requested() ? "Stopping…" : entry.title;
    percent = static_cast<int>(100 * *entry.share);
    shown_ = entry.stop;
  }
  if (entries_.empty()) poll_.stop();
  if (!entries_.empty() && !poll_.isActive()) poll_.start();
  if (title == title_ && percent == percent_) return;
  title_ = title;
  percent_ = percent;
  Q_EMIT changed();
}

}  // namespace blobscope::ui
