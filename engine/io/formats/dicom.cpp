// DICOM: one file, or the files of any number of series.

#include "engine/io/formats/dicom.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>

#include "engine/io/formats/dicom_pixels.hpp"
#include "engine/io/formats/dicom_series.hpp"
#include "engine/io/support/naming_errors.hpp"

namespace blobscope::io {
namespace {

namespace fs = std::filesystem;

class DicomReader final : public Reader {
 public:
  /// With `name_files`, an error says which file it comes from.
  DicomReader(std::vector<DicomFrame> frames, Request& request, bool name_files)
      : slices_(choose_dicom_slices(std::move(frames), request)), request_(request), name_files_(name_files) {
    const auto first = slices_.front().file;
    choose_type();
    image.format = "DICOM";
    image.channels = static_cast<int>(first->layout.samples);
    image.min_is_white = first->photometric == "MONOCHROME1";
    image.marked_as_labels = first->modality == "SEG" && first->bits_stored == 1;
    place_dicom_slices(slices_, image);
    image.shape = {first->layout.columns, first->layout.rows, std::ssize(slices_)};
  }

  void read(std::int64_t first_slice, std::span<std::byte> out) override {
    std::map<const DicomFile*, std::vector<Task>> tasks;
    for (std::size_t index = 0; index < out.size() / slice_bytes(); ++index) {
      const DicomFrame& frame = slices_[static_cast<std::size_t>(first_slice) + index];
      tasks[frame.file.get()].push_back({&frame, out.subspan(index * slice_bytes(), slice_bytes())});
    }
    tbb::parallel_for_each(tasks.begin(), tasks.end(), [&](auto& entry) {
      auto& [file, its_tasks] = entry;
      if (file) return in_file(*file, [&] { read_file(*file, its_tasks); });
      for (const Task& task : its_tasks) std::ranges::fill(task.out, std::byte{});
      request_.advance(its_tasks.size() * slice_bytes());
    });
  }

 private:
  struct Task {
    const DicomFrame* frame;
    std::span<std::byte> out;
  };

  template <class Work>
  void in_file(const DicomFile& file, Work work) const {
    name_files_ ? naming_errors(file.pixels.path.filename(), work) : work();
  }

  /// One that holds every slice's values.
  void choose_type() {
    std::vector<Scaling> scalings;
    int bits = 0;
    bool mixed = false;
    const DicomFile& first = *slices_.front().file;
    for (const DicomFrame& slice : slices_) {
      in_file(*slice.file, [&] { require_readable(*slice.file); });
      scalings.push_back(slice.scaling);
      bits = std::max(bits, slice.file->value_table ? 16 : slice.file->bits_stored);
      mixed = mixed || slice.file->value_type() != first.value_type();
    }
    image.type = mixed ? VoxelType::f64 : scaled_type(first.value_type(), bits, scalings);
  }

  void read_file(const DicomFile& file, std::vector<Task>& tasks) {
    DicomPixels pixels(file);
    const auto read_slice = [&](const Task& task) {
      if (file.value_type() == image.type && task.frame->scaling == Scaling{}) {
        pixels.read(task.frame->index, task.out);
      } else {
        HostArray<std::byte> stored(file.layout.frame_samples() * size_of(file.value_type()));
        pixels.read(task.frame->index, stored);
        scale(stored, file.value_type(), task.frame->scaling, image.type, task.out.data());
      }
      request_.advance(task.out.size());
    };
    if (tasks.size() > 1 && !file.pixels.deflated()) return tbb::parallel_for_each(tasks, read_slice);
    std::ranges::sort(tasks, {}, [](const Task& task) { return task.frame->index; });
    std::ranges::for_each(tasks, read_slice);
  }

  std::vector<DicomFrame> slices_;
  Request& request_;
  bool name_files_;
};

std::unique_ptr<Reader> open_dicom(const fs::path& path, Request& request) {
  // The index of a disc stands for the files beside it.
  if (lower_case(path.filename().string()) == "dicomdir") {
    return open_folder(fs::absolute(path).parent_path(), request);
  }
  auto frames = dicom_frames_in(path);
  if (frames.empty()) throw Error("this DICOM file holds no image");
  return std::make_unique<DicomReader>(std::move(frames), request, false);
}

}  // namespace

const Format dicom_format{"DICOM", ".dcm .dicom .ima", is_dicom, open_dicom};

std::unique_ptr<Reader> open_dicom_files(const std::vector<fs::path>& files, Request& request) {
  std::vector<std::vector<DicomFrame>> found(files.size());
  tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t index) {
    request.advance(0);
    found[index] = naming_errors(files[index].filename(), [&] { return dicom_frames_in(files[index]); });
  });
  std::vector<DicomFrame> frames;
  for (auto& each : found) std::ranges::move(each, std::back_inserter(frames));
  if (frames.empty()) return nullptr;
  auto reader = std::make_unique<DicomReader>(std::move(frames), request, true);
  reader->image.files = files;
  return reader;
}

}  // namespace blobscope::io
