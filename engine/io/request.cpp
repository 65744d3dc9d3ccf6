#include "engine/io/request.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "engine/core/progress.hpp"
#include "engine/io/support/text.hpp"

namespace blobscope::io {
namespace {

constexpr std::int64_t most_answers = 100'000;

std::string_view noun_for(ChoiceKind kind) { return kind == ChoiceKind::time ? "time point" : name_of(kind); }

std::string counted(ChoiceKind kind, std::int64_t count) {
  return std::format("{} {}{}", count, noun_for(kind), count == 1 || kind == ChoiceKind::series ? "" : "s");
}

std::string question(const Choice& choice) {
  constexpr std::size_t most_listed = 30;
  const std::size_t count = choice.names.size();
  auto text = std::format("holds {}; choose one with --{}", counted(choice.kind, std::ssize(choice.names)),
                          name_of(choice.kind));
  for (std::size_t index = 0; index < std::min(count, most_listed); ++index) {
    text += std::format("\n  {}: {}", index, choice.names[index]);
  }
  return count > most_listed ? std::format("{}\n  and so on, up to {}", text, count - 1) : text;
}

}  // namespace

std::string_view name_of(ChoiceKind kind) {
  return std::array{"channel", "time", "series", "stack"}.at(static_cast<std::size_t>(kind));
}

std::int64_t Request::choose(ChoiceKind kind, std::int64_t count, const Namer& name) {
  if (count < 1 || count > most_answers) {
    throw Error(std::format("the header claims {}; 1 to {} can be read", counted(kind, count), most_answers));
  }
  Choice& choice = asked_.emplace_back(kind);
  for (std::size_t index = 0; std::cmp_less(index, count); ++index) {
    const auto given = name ? printable(name(index)) : "";
    choice.names.push_back(given.empty() ? std::format("{} {}", noun_for(kind), index) : given);
  }
  const auto answer =
      std::array{options_.channel, options_.time, options_.series}.at(static_cast<std::size_t>(kind));
  if (answer && (*answer < 0 || *answer >= count)) {
    throw UsageError(std::format("--{} {} is out of range: there {} {}, counted from 0", name_of(kind),
                                 *answer, count == 1 ? "is" : "are", counted(kind, count)));
  }
  if (!answer && count > 1 && open_choice_ == OpenChoice::ask) {
    throw ChoiceNeeded(question(choice), kind, choice.names);
  }
  return answer.value_or(0);
}

void Request::require_stack(std::size_t images) {
  if (options_.stack) return;
  if (open_choice_ == OpenChoice::ask) {
    throw ChoiceNeeded(std::format("holds {} images; give --stack if they are the slices of one volume, or "
                                   "--each if they are separate pictures",
                                   images),
                       ChoiceKind::stack, {});
  }
  asked_.emplace_back(ChoiceKind::stack);
}

bool Request::was_asked(ChoiceKind kind) const { return std::ranges::count(asked_, kind, &Choice::kind) > 0; }

std::vector<Choice> Request::choices() const {
  auto real = asked_;
  std::erase_if(real, [](const Choice& choice) { return choice.names.size() == 1; });
  return real;
}

void Request::advance(std::uint64_t bytes) {
  give_up_if(options_.stop);
  if (!options_.progress) return;
  const std::scoped_lock lock(progress_mutex_);
  done_ = std::min(done_ + bytes, expected_);
  // A reader may report every row; the user needs only every hundredth of the whole.
  if (done_ == reported_ || (done_ < expected_ && done_ - reported_ < expected_ / 100)) return;
  reported_ = done_;
  options_.progress(static_cast<double>(done_) / static_cast<double>(expected_));
}

}  // namespace blobscope::io
