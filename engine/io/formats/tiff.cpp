// TIFF and BigTIFF, through libtiff, with ImageJ's and OME's dimensions and calibration.

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "engine/io/format.hpp"
#include "engine/io/formats/tiff_stack.hpp"
#include "engine/io/support/input_file.hpp"

namespace blobscope::io {
namespace {

bool is_tiff(std::string_view head) {
  using namespace std::string_view_literals;
  const auto start = head.substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

bool is_ome(std::string_view description) {
  return description.starts_with('<') && description.find("OME") != std::string_view::npos &&
         description.find("openmicroscopy.org") != std::string_view::npos;
}

/// Keeps a thread's file open while its planes come from the same one.
template <class File>
class OpenFile {
 public:
  File& at(const std::filesystem::path& path) {
    if (!file_ || path.native() != path_.native()) file_ = std::make_unique<File>(path_ = path);
    return *file_;
  }

 private:
  std::filesystem::path path_;
  std::unique_ptr<File> file_;
};

class TiffReader final : public Reader {
 public:
  TiffReader(const std::filesystem::path& path, Request& request) : request_(request) {
    if (!is_tiff(InputFile(path).text(0, 4))) throw Error("not a TIFF file");
    const TiffPages file(path);
    stack_ = is_ome(file.description) ? ome_stack_of(file, request) : stack_of(file, request);
    layout_ = stack_.planes.front().page.layout;
    for (const TiffPlane& plane : stack_.planes) {
      if (plane.page.layout != layout_) throw Error("the planes of its stack differ in size or type");
    }
    if (layout_.is_rgb()) {
      samples_.count = 3;
    } else if (layout_.colours > 1) {
      samples_.first = static_cast<int>(request.choose(ChoiceKind::channel, layout_.colours));
    }
    image = stack_.image;
    image.type = scaled_type(layout_.type(), layout_.bits, {&stack_.scaling, 1});
    image.shape = {layout_.width, layout_.height, std::ssize(stack_.planes)};
    image.channels = samples_.count;
    image.min_is_white = layout_.photometric == PHOTOMETRIC_MINISWHITE;
  }

  bool reads_rows() const override { return true; }

  /// Otherwise a tall strip would be decoded again for each band of rows.
  void keep_colour(std::int64_t colour) override {
    if (is_plain(stack_.planes.front())) return;
    samples_ = {static_cast<int>(colour), 1};
    image.channels = 1;
  }

  std::size_t working_bytes(std::int64_t threads) const override {
    std::int64_t bytes = 0;
    for (const TiffPlane& plane : stack_.planes) {
      // A chunk is held both as it is stored and decoded.
      const std::int64_t chunks =
          std::min(threads, (layout_.plane_bytes() / plane.page.chunk_bytes + 1) * image.shape.z);
      if (!is_plain(plane)) bytes = std::max(bytes, 2 * chunks * plane.page.chunk_bytes);
    }
    if (scaled()) bytes += std::min(threads, image.shape.z) * layout_.plane_bytes();
    return static_cast<std::size_t>(bytes);
  }

  void read(std::int64_t first_slice, std::span<std::byte> out) override {
    read_band(first_slice, {0, layout_.height}, out);
  }

  void read_rows(std::int64_t first_row, std::span<std::byte> out) override {
    read_band(0, {first_row, first_row + static_cast<std::int64_t>(out.size() / row_bytes())}, out);
  }

 private:
  bool scaled() const { return stack_.scaling != Scaling{}; }

  bool is_plain(const TiffPlane& plane) const {
    return plane.page.plain_start != 0 && samples_.count == layout_.samples &&
           std::cmp_equal(layout_.bits, 8 * size_of(layout_.type()));
  }

  /// Of as many slices as fit in `out`.
  void read_band(std::int64_t first_slice, Band band, std::span<std::byte> out) {
    const std::size_t band_bytes = static_cast<std::size_t>(band.end - band.first) * row_bytes();
    const auto slices = static_cast<std::int64_t>(out.size() / band_bytes);
    // Threads share the work of a large page, in case there are few.
    const auto parts = scaled() ? 1 : static_cast<std::int64_t>(band_bytes >> 22) + 1;
    tbb::parallel_for(std::int64_t{0}, slices * parts, [&](std::int64_t task) {
      const auto index = static_cast<std::size_t>(task / parts);
      const TiffPlane& plane = stack_.planes[static_cast<std::size_t>(first_slice) + index];
      const auto rows = out.subspan(index * band_bytes, band_bytes);
      if (scaled()) {
        HostArray<std::byte> stored(rows.size() / size_of(image.type) * size_of(layout_.type()));
        read_part(plane, band, 0, 1, stored);
        scale(stored, layout_.type(), stack_.scaling, image.type, rows.data());
      } else {
        read_part(plane, band, task % parts, parts, rows);
      }
      request_.advance(share_of(rows, band, task % parts, parts).size());
    });
  }

  /// Whole rows.
  static std::span<std::byte> share_of(std::span<std::byte> rows, Band band, std::int64_t part,
                                       std::int64_t parts) {
    const std::int64_t height = band.end - band.first;
    const auto start = [&](std::int64_t each) {
      return static_cast<std::size_t>(height * each / parts * (std::ssize(rows) / height));
    };
    return rows.subspan(start(part), start(part + 1) - start(part));
  }

  void read_part(const TiffPlane& plane, Band band, std::int64_t part, std::int64_t parts,
                 std::span<std::byte> rows) {
    if (is_plain(plane)) {
      const auto share = share_of(rows, band, part, parts);
      const std::int64_t offset =
          layout_.plane_bytes() / layout_.height * band.first + (share.data() - rows.data());
      plain_files_.local()
          .at(plane.path)
          .read(plane.page.plain_start + plane.shift * static_cast<std::uint64_t>(layout_.plane_bytes()) +
                    static_cast<std::uint64_t>(offset),
                share);
      if (plane.page.big_endian) swap_bytes(share, size_of(layout_.type()));
      return;
    }
    if (plane.shift > 0) throw Error("this kind of stack cannot be read without a directory for each plane");
    TiffFile& tiff = tiff_files_.local().at(plane.path);
    if (TIFFCurrentDirOffset(tiff.get()) != plane.page.directory) {
      tiff.check(TIFFSetSubDirectory(tiff.get(), plane.page.directory) == 1);
    }
    decode_page(tiff, layout_, samples_, band, part, parts, rows);
  }

  Request& request_;
  TiffStack stack_;
  TiffLayout layout_;
  SampleRange samples_;
  tbb::enumerable_thread_specific<OpenFile<InputFile>> plain_files_;
  tbb::enumerable_thread_specific<OpenFile<TiffFile>> tiff_files_;
};

}  // namespace

extern const Format tiff_format{"TIFF", ".ome.tif .ome.tiff .tif .tiff .btf .tf8", is_tiff,
                                open_with<TiffReader>};

}  // namespace blobscope::io
