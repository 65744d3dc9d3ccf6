#include "engine/io/open_image.hpp"

#include <array>

#include "engine/io/support/bytes.hpp"
#include "engine/io/support/calibration.hpp"
#include "engine/io/support/memory.hpp"
#include "engine/io/support/naming_errors.hpp"
#include "engine/io/support/samples.hpp"

namespace blobscope::io {
namespace {

std::shared_ptr<Image> described(Image image, const Description& found) {
  image.geometry = found.geometry;
  image.marked_as_labels = found.marked_as_labels;
  image.min_is_white = found.min_is_white;
  return std::make_shared<Image>(std::move(image));
}

}  // namespace

OpenImage::OpenImage(const std::filesystem::path& path, const ReadOptions& options, OpenChoice open_choice)
    : OpenImage(options, open_choice) {
  naming_errors(path, [&] { open(path); });
}

void OpenImage::open(const std::filesystem::path& path) {
  reader_ = std::filesystem::is_directory(path) ? open_folder(path, request_) : open_file(path, request_);
  Description& found = reader_->image;
  if (found.channels == 3 && request_.options().channel && !request_.was_asked(ChoiceKind::channel)) {
    colour_ = request_.choose(ChoiceKind::channel, 3,
                              [](std::size_t index) { return std::array{"red", "green", "blue"}[index]; });
    reader_->keep_colour(*colour_);
    if (found.channels == 1) colour_.reset();
  }
  // An answer to a choice that the file does not offer is a mistake, unless it is 0.
  for (const auto kind : {ChoiceKind::channel, ChoiceKind::time, ChoiceKind::series}) {
    if (!request_.was_asked(kind)) request_.choose(kind, 1);
  }
  settle_geometry(found, request_.options());
  request_.expect(product_of({found.shape.voxels(), static_cast<std::int64_t>(reader_->pixel_bytes())}));
  const ImageView no_voxels{nullptr, found.type, found.shape, colour_ ? 1 : found.channels};
  header_ = {described(Image(no_voxels), found), path, found.nifti, found.notes, found.files};
}

std::unique_ptr<OpenImage> OpenImage::open_again() const {
  ReadOptions options = request_.options();
  options.progress = {};
  std::unique_ptr<OpenImage> again(new OpenImage(std::move(options), OpenChoice::ask));
  again->open(header_.path);
  const auto layout_of = [](const Image& image) {
    return std::tuple(image.shape(), image.type(), image.channels());
  };
  if (layout_of(*again->header_.image) != layout_of(*header_.image))
    throw Error("it changed while it was read");
  return again;
}

Description OpenImage::description() const {
  Description image = reader_->image;
  image.channels = header_.image->channels();
  image.choices = request_.choices();
  return image;
}

std::size_t OpenImage::working_bytes(std::int64_t threads) const {
  return reader_->working_bytes(threads) + (colour_ ? stored_layer_bytes() : 0);
}

Source OpenImage::read_whole() {
  return naming_errors(header_.path, [&] {
    const Image& header = *header_.image;
    const auto pixel = static_cast<std::int64_t>(size_of(header.type())) * header.channels();
    require_memory(product_of({header.shape().voxels(), pixel + std::int64_t{sizeof(std::uint32_t)}}));
    Source source = header_;
    source.image = described({header.type(), header.shape(), header.channels()}, reader_->image);
    read_layers(source.image->bytes());
    return source;
  });
}

void OpenImage::read_layers(std::span<std::byte> out) {
  if (!colour_) return read_stored(out);
  // In steps, so that the other two colours are never held whole.
  const std::size_t sample = size_of(header_.image->type());
  const std::size_t layer = stored_layer_bytes() / 3;
  const std::size_t step = std::max<std::size_t>(out.size() / layer / 16, 1) * layer;
  HostArray<std::byte> stored;
  for (std::size_t done = 0; done < out.size(); done += step) {
    stored.reset(3 * std::min(step, out.size() - done));
    read_stored(stored);
    const auto stride = static_cast<std::ptrdiff_t>(sample);
    copy_strided(stored.data() + *colour_ * stride, 3 * stride, &out[done], stride, sample,
                 stored.size() / (3 * sample));
  }
}

void OpenImage::read_stored(std::span<std::byte> out) {
  by_rows() ? reader_->read_rows(next_layer_, out) : reader_->read(next_layer_, out);
  next_layer_ += static_cast<std::int64_t>(out.size() / stored_layer_bytes());
}

}  // namespace blobscope::io
