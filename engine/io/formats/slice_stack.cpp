// 2D images in files of their own that are the slices of one volume.

#include <tbb/parallel_for.h>

#include <algorithm>
#include <format>

#include "engine/io/format.hpp"
#include "engine/io/support/naming_errors.hpp"

namespace blobscope::io {
namespace {

namespace fs = std::filesystem;

/// A name as the text around its numbers, and those numbers.
struct NumberedName {
  std::string pattern;
  std::vector<std::uint64_t> numbers;
};

NumberedName take_apart(const fs::path& path) {
  NumberedName name;
  bool in_number = false;
  for (const char letter : lower_case(stem_of(path))) {
    const bool digit = is_digit(letter);
    if (digit && !in_number) name.numbers.push_back(0);
    if (digit) name.numbers.back() = name.numbers.back() * 10 + static_cast<std::uint64_t>(letter - '0');
    if (!digit || !in_number) name.pattern += digit ? '#' : letter;
    in_number = digit;
  }
  return name;
}

/// Throws unless the names differ in one number only, which counts up by one.
void require_unbroken_numbers(const std::vector<fs::path>& files) {
  std::optional<std::size_t> counter;
  for (std::size_t index = 1; index < files.size(); ++index) {
    const auto before = take_apart(files[index - 1]);
    auto after = take_apart(files[index]);
    const auto pair = std::format("{} and {}", printable(files[index - 1].filename().string()),
                                  printable(files[index].filename().string()));
    const auto changed = static_cast<std::size_t>(std::ranges::mismatch(before.numbers, after.numbers).in1 -
                                                  before.numbers.begin());
    counter = counter.value_or(changed);
    if (before.pattern != after.pattern || changed == before.numbers.size() || changed != counter) {
      throw Error(
          std::format("{} are not numbered as one stack; remove the files that are not slices, or "
                      "give --allow-gaps to stack them all in the order of their names",
                      pair));
    }
    if (after.numbers[changed] != before.numbers[changed] + 1) {
      throw Error(std::format("slice {} is missing between {}; give --allow-gaps to stack the others anyway",
                              before.numbers[changed] + 1, pair));
    }
  }
}

std::string layout_in_words(const Description& image) {
  return std::format("{}x{} {}{}", image.shape.x, image.shape.y, name_of(image.type),
                     image.channels == 3 ? " colour" : "");
}

class StackReader final : public Reader {
 public:
  StackReader(std::vector<fs::path> files, Request& request)
      : files_(std::move(files)), request_(request), slice_options_(request.options()) {
    slice_options_.progress = {};
    image = naming_errors(files_[0].filename(), [&] { return open_slice(files_[0], request)->image; });
    image.format = std::format("stack of {} files", image.format);
    image.shape.z = std::ssize(files_);
    image.files.insert(image.files.end(), files_.begin(), files_.end());
    image.nifti = nullptr;
    if (std::exchange(image.geometry, {}).unit) {
      image.notes.emplace_back(
          "the files do not give the distance between slices, so sizes are in voxels only");
    }
  }

  void read(std::int64_t first_slice, std::span<std::byte> out) override {
    tbb::parallel_for(std::size_t{0}, out.size() / slice_bytes(), [&](std::size_t index) {
      const fs::path& file = files_[static_cast<std::size_t>(first_slice) + index];
      naming_errors(file.filename(), [&] {
        Request request(slice_options_, OpenChoice::ask);
        const auto slice = open_slice(file, request);
        if (layout_in_words(slice->image) != layout_in_words(image)) {
          throw Error(std::format("this slice is {}, and the first is {}", layout_in_words(slice->image),
                                  layout_in_words(image)));
        }
        slice->read(0, out.subspan(index * slice_bytes(), slice_bytes()));
      });
      request_.advance(slice_bytes());
    });
  }

 private:
  static std::unique_ptr<Reader> open_slice(const fs::path& file, Request& request) {
    auto slice = open_file(file, request);
    if (slice->image.shape.z > 1) throw UsageError("this is a volume, not a slice; --each labels every file");
    return slice;
  }

  std::vector<fs::path> files_;
  Request& request_;
  ReadOptions slice_options_;
};

}  // namespace

std::unique_ptr<Reader> open_stack(std::vector<fs::path> files, Request& request) {
  request.require_stack(files.size());
  if (request.options().stack && !request.options().allow_gaps) require_unbroken_numbers(files);
  return std::make_unique<StackReader>(std::move(files), request);
}

}  // namespace blobscope::io
