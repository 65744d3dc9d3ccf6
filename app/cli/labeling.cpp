#include "app/cli/labeling.hpp"

#include <malloc.h>

#include <format>

#include "engine/io/intensity_image.hpp"
#include "engine/io/support/memory.hpp"
#include "engine/io/support/naming_errors.hpp"
#include "engine/measure/regrid.hpp"
#include "engine/pipeline/pipeline.hpp"

namespace blobscope::cli {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
/// The buffers in which a thread packs, converts and compresses.
constexpr std::uint64_t bytes_per_thread = 8 * mebibyte;
/// The idle program with all of its code. Measuring it would make the plan differ from run to run.
constexpr std::uint64_t program_bytes = 22 * mebibyte;
constexpr std::uint64_t cuda_bytes = 512 * mebibyte;
/// The parts of those two that may be allocated before the work starts.
constexpr std::uint64_t early_bytes = 4 * mebibyte;
constexpr std::uint64_t early_cuda_bytes = 128 * mebibyte;
/// The most that a thread's partial sums of optional measures take.
constexpr std::uint64_t sums_per_thread = 128 * mebibyte;
/// For a component that is held whole, without and with optional measures, and for its class in a mask.
constexpr std::uint64_t row_bytes = 128;
constexpr std::uint64_t measured_row_bytes = 512;
constexpr std::uint64_t class_bytes = 48;

/// Whether the files are compressed, and a plain copy would stay in the system's cache.
bool is_worth_copying(const io::Source& header) {
  const std::uint64_t plain = header.image->bytes().size();
  std::uint64_t stored = 0;
  for (const auto& file : std::set(header.files.begin(), header.files.end())) {
    if (std::filesystem::is_regular_file(file)) stored += std::filesystem::file_size(file);
  }
  return stored < plain && plain < io::available_memory() / 2;
}

stream::Input input_for(const io::OpenImage& image) {
  return {image.header().image, [&image]() -> stream::Input::Read {
            return [again = std::shared_ptr(image.open_again())](auto out) { again->read_layers(out); };
          }};
}

}  // namespace

Labeling::Labeling(const std::filesystem::path& input, const LabelCommand& command,
                   const ProgressLine& progress)
    : command_(command), progress_(progress), settings_(command.settings) {
  static const std::uint64_t at_start = io::allocated_memory();
  if (command.memory) malloc_trim(0);
  const std::uint64_t before = io::allocated_memory();
  io::ReadOptions reading = command.reading;
  reading.progress = [&](double done) { progress.show(std::format("reading, {:.0f}%", 100 * done)); };
  input_ = std::make_unique<io::OpenImage>(input, reading);
  header_ = input_->header();
  open_intensity();
  // Each pass of a stream reads the headers again.
  const std::uint64_t early = at_start + 2 * (std::max(io::allocated_memory(), before) - before);
  const std::uint64_t usual = early_bytes + (settings_.device == Device::cuda ? early_cuda_bytes : 0);
  list_bytes_ = early > usual ? (early - usual) / early_bytes * early_bytes + early_bytes : 0;
  for (const auto& note : header_.notes)
    print_message(std::format("{}: {}", io::printable(input.string()), note));

  allowed_ = std::min(command.memory.value_or(UINT64_MAX), io::available_memory());
  if (command.memory) {
    // Otherwise the allocator would keep freed blocks of up to 32 MiB.
    mallopt(M_MMAP_THRESHOLD, 2 * mebibyte);  // NOLINT(concurrency-mt-unsafe): no other thread is at work
    mallopt(M_TRIM_THRESHOLD, 4 * mebibyte);  // NOLINT(concurrency-mt-unsafe)
    // Starting CUDA takes much memory, and a stream waits for its files anyway.
    if (!settings_.device) settings_.device = Device::cpu;
  }
  if (settings_.threads > 0) threads_ = std::min(threads_, settings_.threads);
  while (threads_ > 1 && bytes_for_threads(threads_) > allowed_ / 4) --threads_;
}

std::uint64_t Labeling::overhead() const {
  return program_bytes + list_bytes_ + bytes_for_threads(threads_) +
         (settings_.device == Device::cuda ? cuda_bytes : 0);
}

void Labeling::open_intensity() try {
  const MeasureOptions& options = command_.measuring;
  if (options.intensity.empty()) return;
  intensity_ = io::open_intensity_image(options.intensity, options.reading, *header_.image, command_.reading);
  io::protect_files(header_, intensity_->header());
} catch (const io::ChoiceNeeded& choice) {
  throw UsageError(
      std::format("{}\nFor this image, that option is --intensity-{}", choice.what(), name_of(choice.kind)));
}

std::uint64_t Labeling::bytes_for_threads(int threads) const {
  // With a GPU, each has a pinned buffer too.
  const std::uint64_t each = (settings_.device == Device::cuda ? 2 : 1) * bytes_per_thread;
  return static_cast<std::uint64_t>(threads) * each + input_->working_bytes(threads) +
         (intensity_ ? intensity_->working_bytes(threads) : 0);
}

Labeled Labeling::run() {
  const Image& image = *header_.image;
  const auto voxels = static_cast<std::uint64_t>(image.shape().voxels());
  const std::uint64_t room = allowed_ - std::min(overhead(), allowed_);
  const bool measured =
      !command_.measuring.measures.empty() || settings_.refinement != Refinement{} || command_.keep_classes;
  // An image of intensities may need a turned copy, and the published algorithms need more scratch memory.
  const std::uint64_t whole = labeling_bytes(image.view()) +
                              (intensity_ ? 2 * intensity_->header().image->bytes().size() : 0) +
                              (settings_.algorithm == Algorithm::runs ? 0 : 8 * voxels) +
                              (measured ? std::min(8 * voxels, threads_ * sums_per_thread) : 0);
  const bool fits = whole < room;
  try {
    if (fits) return run_whole({.rows = (room - whole) / (measured ? measured_row_bytes : row_bytes)});
  } catch (const TooManyPieces&) {
    malloc_trim(0);
  }

  const stream::Job job = stream_job();
  const std::string obstacle = this->obstacle();
  const std::uint64_t least = io::naming_errors(header_.path, [&] { return stream::least_memory(job); });
  if (obstacle.empty() && least <= room) return run_streamed(job, room);
  // The sizes above are for the worst image, and other programs may give memory back.
  if (!command_.memory && !fits &&
      voxels <= io::installed_memory() / (pixel_bytes(image.view()) + sizeof(std::uint32_t))) {
    return run_whole({});
  }
  const std::string limit = std::format("{} MiB of memory", allowed_ / mebibyte);
  throw Error(io::printable(header_.path.string()) +
              (obstacle.empty()
                   ? std::format(": even in slabs it needs {} MiB, and there are {}",
                                 (overhead() + least) / mebibyte + 1, limit)
                   : std::format(": it does not fit in {}, and {} needs it whole", limit, obstacle)));
}

Labeled Labeling::run_whole(const Limits& limits) {
  io::Source source = header_;
  source.image = input_->read_whole().image;
  Settings settings = settings_;
  if (intensity_) settings.refinement.intensity = io::read_on_grid(*intensity_, *source.image).image;
  progress_.show("labeling");
  const Result result =
      io::naming_errors(source.path, [&] { return Pipeline(source.image, Use::once, limits).run(settings); });
  return {source, result, settings.refinement.intensity};
}

stream::Job Labeling::stream_job() const {
  const Outputs& outputs = command_.outputs;
  stream::Job job{.input = input_for(*input_),
                  .settings = settings_,
                  .labels = outputs.labels || outputs.mask,
                  .table = outputs.table.has_value()};
  job.input.worth_copying = is_worth_copying(header_);
  if (job.table) job.measures = command_.measuring.measures;
  if (command_.keep_classes) job.measures.insert(Measure::source_class);
  if (intensity_) {
    const stream::Input other = input_for(*intensity_);
    job.intensity = {other.image,
                     [open = other.open, path = intensity_->header().path]() -> stream::Input::Read {
                       return [path, read = io::naming_errors(path, open)](auto out) {
                         io::naming_errors(path, [&] { read(out); });
                       };
                     }};
  }
  return job;
}

std::string Labeling::obstacle() const {
  for (const io::OpenImage* image : {input_.get(), intensity_.get()}) {
    if (image && !image->has_layers()) return std::format("the {} format", image->description().format);
  }
  if (intensity_ && io::naming_errors(intensity_->header().path, [&] {
        return needs_turning(*header_.image, *intensity_->header().image);
      })) {
    return "an --intensity image with its axes in another order or direction";
  }
  return stream::obstacle_to(settings_);
}

Labeled Labeling::run_streamed(const stream::Job& job, std::uint64_t room) const {
  const Progress progress{
      .report = [&](double done) { progress_.show(std::format("labeling in slabs, {:.0f}%", 100 * done)); }};
  return io::naming_errors(header_.path, [&]() -> Labeled {
    try {
      const Result result = stream::label(job, stream::plan_for(job, room), progress);
      if (command_.keep_classes && result.count() > room / class_bytes) {
        throw TooManyPieces(
            std::format("--keep-classes must hold the classes of {} components", result.count()));
      }
      return {header_, result};
    } catch (const TooManyPieces& error) {
      throw Error(std::format("{} MiB of memory is too little: {}", allowed_ / mebibyte, error.what()));
    }
  });
}

}  // namespace blobscope::cli
