#include "engine/blocks/seam.hpp"

#include <algorithm>
#include <cstring>
#include <format>

namespace blobscope::blocks {
namespace {

/// The engine is slow on rows of two voxels, and no rule tells the axes apart, so the seam is turned to be
/// thin along its last axis. A face's voxels keep their order.
Box turned(Box box, int thin_axis, int dimensions) {
  for (auto* corner : {&box.begin, &box.end}) {
    std::rotate(corner->begin() + thin_axis, corner->begin() + thin_axis + 1, corner->begin() + dimensions);
  }
  return box;
}

/// Calls `visit(index in a, index in b, length)` for each row that two boxes share.
template <class Visit>
void for_shared_rows(const Box& a, const Box& b, const Visit& visit) {
  Box shared;
  for (int axis = 0; axis < 3; ++axis) {
    shared.begin[axis] = std::max(a.begin[axis], b.begin[axis]);
    shared.end[axis] = std::min(a.end[axis], b.end[axis]);
    if (shared.end[axis] <= shared.begin[axis]) return;
  }
  for (std::int64_t z = shared.begin[2]; z < shared.end[2]; ++z) {
    for (std::int64_t y = shared.begin[1]; y < shared.end[1]; ++y) {
      const auto index_in = [&](const Box& box) {
        const std::int64_t row = (z - box.begin[2]) * box.shape().y + y - box.begin[1];
        return static_cast<std::size_t>(row * box.shape().x + shared.begin[0] - box.begin[0]);
      };
      visit(index_in(a), index_in(b), static_cast<std::size_t>(shared.shape().x));
    }
  }
}

/// Links every piece in a component of the seam to the first one that was seen there.
class LinkList {
 public:
  LinkList(std::uint32_t seam_components, std::size_t most)
      : first_(std::size_t{seam_components} + 1), most_(most) {}

  void add_row(const std::uint32_t* seam_labels, const std::uint32_t* labels, std::size_t length,
               std::uint32_t block) {
    // A run's voxels share both labels. Runs are listed without a branch, which could not be predicted.
    starts_.reset(length + 1);
    std::size_t runs = 0;
    std::uint32_t seam_before = 0;
    std::uint32_t before = 0;
    for (std::size_t x = 0; x < length; ++x) {
      starts_[runs] = static_cast<std::uint32_t>(x);
      const std::uint32_t change = (seam_labels[x] ^ seam_before) | (labels[x] ^ before);
      runs += static_cast<unsigned>(change != 0) & static_cast<unsigned>(labels[x] != 0);
      seam_before = seam_labels[x];
      before = labels[x];
    }
    for (const std::uint32_t x : std::span(starts_.data(), runs))
      add(seam_labels[x], piece_of(block, labels[x]));
  }

  std::vector<Link> take() {
    drop_repeats();
    return std::move(links_);
  }

 private:
  void drop_repeats() {
    std::ranges::sort(links_);
    links_.erase(std::ranges::unique(links_).begin(), links_.end());
    if (links_.size() > most_) throw TooManyPieces(std::format("a seam has more than {} links", most_));
  }

  void add(std::uint32_t seam_label, Piece piece) {
    if (seam_label == 0) throw UsageError("a block was labeled by another rule than its seam");
    Piece& first = first_[seam_label];
    if (first == 0) first = piece;
    if (first == piece) return;
    // A small cache catches nearly all repeats, which leaves little to sort.
    const Link link{std::min(first, piece), std::max(first, piece)};
    Link& recent = recent_[(std::size_t{label_of(link.a)} * 1022 + label_of(link.b)) % recent_.size()];
    if (std::exchange(recent, link) == link) return;
    links_.push_back(link);
    if (links_.size() > 2 * most_) drop_repeats();
  }

  std::vector<Piece> first_;
  std::size_t most_;
  std::vector<Link> links_;
  std::array<Link, 4096> recent_{};
  HostArray<std::uint32_t> starts_;
};

}  // namespace

std::vector<Link> SeamLinker::link_seam(const Seam& seam, std::span<const Face> faces,
                                        const Joining& joining) {
  const int dimensions = dimensions_of(joining.connectivity);
  if (seam.axis >= dimensions) throw UsageError("a volume takes connectivity 6, 18 or 26");
  const Box box = turned(seam.box, seam.axis, dimensions);
  const std::size_t pixel = size_of(joining.type) * static_cast<std::size_t>(joining.channels);
  labels_.reset(static_cast<std::size_t>(box.shape().voxels()));
  values_.reset(labels_.size() * pixel);

  std::size_t covered = 0;
  for (const Face& face : faces) {
    if (face.box.shape()[seam.axis] != 1) throw UsageError("a face is one voxel thick");
    const auto* values = static_cast<const std::byte*>(face.values);
    for_shared_rows(box, turned(face.box, seam.axis, dimensions), [&](auto to, auto from, auto length) {
      std::memcpy(&values_[to * pixel], values + from * pixel, length * pixel);
      covered += length;
    });
  }
  if (covered != labels_.size()) throw UsageError("the faces do not cover the seam");

  const auto most_pieces =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(2ULL * joining.most_pieces, UINT32_MAX));
  LinkList list(labeler_.label({.image = {values_.data(), joining.type, box.shape(), joining.channels},
                                .rule = joining.rule,
                                .connectivity = joining.connectivity,
                                .labels = labels_.data(),
                                .most_pieces = most_pieces}),
                joining.most_pieces);
  for (const Face& face : faces) {
    for_shared_rows(box, turned(face.box, seam.axis, dimensions), [&](auto to, auto from, auto length) {
      list.add_row(&labels_[to], face.labels + from, length, face.block);
    });
  }
  return list.take();
}

}  // namespace blobscope::blocks
