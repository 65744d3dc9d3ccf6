#include "app/cli/label_command.hpp"

#include <algorithm>

#include "app/cli/hardware.hpp"
#include "app/cli/labeling.hpp"
#include "app/cli/report.hpp"
#include "engine/io/table.hpp"
#include "engine/io/write.hpp"

namespace blobscope::cli {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> inputs_of(const LabelCommand& command) {
  std::vector<fs::path> inputs;
  for (const fs::path input : command.inputs) {
    if (input.empty()) throw UsageError("an input's name is empty");
    std::vector<fs::path> images;
    try {
      if (command.each && fs::is_directory(input)) images = io::images_in(input);
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it is reported in its turn
    }
    if (images.empty()) images = {input};
    inputs.insert(inputs.end(), images.begin(), images.end());
  }
  const auto is_file = [](const fs::path& input) { return !fs::is_directory(input); };
  if (command.reading.stack && inputs.size() > 1 && std::ranges::all_of(inputs, is_file)) {
    throw UsageError("--stack takes the folder that holds the slices, not a list of files");
  }
  return inputs;
}

/// What the headers of several inputs say, before anything is written.
struct Survey {
  io::TableColumns columns{.file = true};
  /// Every file that is read, such as the slices in a folder.
  std::vector<fs::path> files;
};

Survey survey_of(const std::vector<fs::path>& inputs, const LabelCommand& command) {
  Survey survey;
  survey.columns.slice = command.settings.slices;
  survey.columns.measures = command.measuring.measures;
  for (const fs::path& input : inputs) {
    try {
      const io::Description image = io::describe_image(input, command.reading);
      survey.columns.include(image.shape, image.geometry);
      survey.files.insert(survey.files.end(), image.files.begin(), image.files.end());
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is reported in its turn
    }
  }
  return survey;
}

class Batch {
 public:
  explicit Batch(const LabelCommand& command) : command_(command), inputs_(inputs_of(command)) {
    const Outputs& outputs = command.outputs;
    // One input has no need of a second look at its headers.
    if ((inputs_.size() > 1 || command.each) && (outputs.labels || outputs.mask || outputs.table)) {
      survey_ = survey_of(inputs_, command);
    }
    std::vector<fs::path> files = survey_ ? survey_->files : std::vector<fs::path>{};
    if (!command.measuring.intensity.empty()) files.push_back(command.measuring.intensity);
    destinations_ = plan_destinations(inputs_, files, outputs);
    if (survey_ && outputs.table) table_.emplace(*outputs.table, survey_->columns);
  }

  ExitStatus run() {
    const ExitStatus status = for_each_input(inputs_.size(), [&](std::size_t index) { label(index); });
    if (table_ && table_has_input_) table_->commit();
    return status;
  }

 private:
  void label(std::size_t index) {
    progress_.begin(index, inputs_[index]);
    Labeling labeling(inputs_[index], command_, progress_);
    const auto work = [&] {
      const auto [source, result, intensity] = labeling.run();
      progress_.show("writing");
      write(destinations_[index], source, result, intensity);
      print_line(command_.json ? json_report(source, result, destinations_[index])
                               : text_report(source, result));
    };
    if (labeling.threads() == tbb::this_task_arena::max_concurrency()) return work();
    tbb::task_arena(labeling.threads()).execute(work);
  }

  void write(const Destination& destination, const io::Source& source, const Result& result,
             const std::shared_ptr<const Image>& intensity) {
    if (!destination.labels.empty()) io::write_labels(destination.labels, source, result);
    if (!destination.mask.empty()) {
      (command_.keep_classes ? io::write_classes : io::write_mask)(destination.mask, source, result, {});
    }
    if (table_) {
      table_->add(source, result, intensity);
      table_has_input_ = true;
    } else if (command_.outputs.table) {
      io::write_table(*command_.outputs.table, source, result, command_.measuring.measures, intensity);
    }
  }

  const LabelCommand& command_;
  std::vector<fs::path> inputs_;
  ProgressLine progress_{inputs_.size()};
  std::optional<Survey> survey_;
  std::vector<Destination> destinations_;
  /// The one that several inputs share.
  std::optional<io::TableFile> table_;
  bool table_has_input_ = false;
};

}  // namespace

ExitStatus run(const LabelCommand& command) {
  const Hardware hardware(command.settings.device, command.settings.threads);
  if (!command.measuring.measures.empty() && !command.outputs.table &&
      command.settings.refinement.ranges.empty()) {
    print_message("measures go into the table, so give --table to see them");
  }
  return Batch(command).run();
}

}  // namespace blobscope::cli
