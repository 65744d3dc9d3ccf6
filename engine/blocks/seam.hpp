#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/blocks/grid.hpp"
#include "engine/label/label.hpp"

namespace blobscope::blocks {

/// A block's number in the upper half, and one of its labels in the lower.
using Piece = std::uint64_t;

constexpr Piece piece_of(std::uint32_t block, std::uint32_t label) { return Piece{block} << 32 | label; }
constexpr std::uint32_t block_of(Piece piece) { return static_cast<std::uint32_t>(piece >> 32); }
constexpr std::uint32_t label_of(Piece piece) { return static_cast<std::uint32_t>(piece); }

/// Two pieces of one component.
struct Link {
  Piece a = 0;
  Piece b = 0;

  auto operator<=>(const Link&) const = default;
};

/// A block's first or last layer of voxels along one axis, or a part of that. Both arrays are borrowed, dense
/// with x fastest, and in host memory.
struct Face {
  std::uint32_t block = 0;
  Box box{};
  /// With their channels interleaved.
  const void* values = nullptr;
  const std::uint32_t* labels = nullptr;
};

/// How every block of an image was labeled.
struct Joining {
  VoxelType type = VoxelType::u8;
  int channels = 1;
  Rule rule{};
  Connectivity connectivity = Connectivity::c26;
  /// Bounds the links of a seam, and the pieces in each of its layers, as in `LabelJob`.
  std::uint32_t most_pieces = UINT32_MAX;
};

/// Finds the pieces that touch in a seam by labeling the seam itself, so it serves every rule. It keeps its
/// scratch memory for the next seam, and serves one thread at a time.
class SeamLinker {
 public:
  /// Returns each link once. The faces must cover the seam, and may reach beyond it. Throws UsageError if
  /// they do not.
  std::vector<Link> link_seam(const Seam& seam, std::span<const Face> faces, const Joining& joining);

 private:
  Labeler labeler_{Device::cpu};
  HostArray<std::byte> values_;
  HostArray<std::uint32_t> labels_;
};

}  // namespace blobscope::blocks
