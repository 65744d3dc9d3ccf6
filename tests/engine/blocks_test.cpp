#include <gmock/gmock.h>

#include <bit>

#include "engine/blocks/merge.hpp"
#include "tests/support/flood_fill.hpp"
#include "tests/support/ruled_images.hpp"

namespace blobscope::testing {
namespace {

using namespace blocks;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Calls `visit` with the linear index in `outer` of each voxel of `inner`.
template <class Visit>
void for_each_voxel(const Box& inner, const Box& outer, const Visit& visit) {
  const auto [x0, y0, z0] = outer.begin;
  for (std::int64_t z = inner.begin[2]; z < inner.end[2]; ++z) {
    for (std::int64_t y = inner.begin[1]; y < inner.end[1]; ++y) {
      for (std::int64_t x = inner.begin[0]; x < inner.end[0]; ++x) {
        visit(((z - z0) * outer.shape().y + y - y0) * outer.shape().x + x - x0);
      }
    }
  }
}

/// A box's voxels, each of `size` elements, out of those of a larger one.
template <class T>
std::vector<T> crop(std::span<const T> all, const Box& inner, const Box& outer) {
  const std::size_t size = all.size() / outer.shape().voxels();
  std::vector<T> part;
  for_each_voxel(inner, outer,
                 [&](auto at) { part.insert(part.end(), &all[at * size], &all[at * size] + size); });
  return part;
}

/// The whole recipe, with nothing but faces, links, tables and maps passed between blocks.
Labeling label_by_blocks(const Image& image, const Grid& grid, const Joining& joining,
                         const Filters& filters = {}) {
  const Box whole{{}, {image.shape().x, image.shape().y, image.shape().z}};
  Labeler labeler(Device::cpu);
  std::vector<std::vector<std::uint32_t>> labels(grid.size());
  std::vector<ComponentTable> tables(grid.size());
  for (std::uint32_t block = 0; block < grid.size(); ++block) {
    const Box box = grid.box(block);
    labels[block].resize(box.shape().voxels());
    const std::vector values = crop(image.bytes(), box, whole);
    labeler.label({.image = {values.data(), image.type(), box.shape(), image.channels()},
                   .rule = joining.rule,
                   .connectivity = joining.connectivity,
                   .labels = labels[block].data(),
                   .measure = true});
    labeler.take_table(tables[block]);
    place(tables[block], box, grid.whole());
  }
  SeamLinker linker;
  std::vector<Link> links;
  for (std::uint32_t later = 0; later < grid.size(); ++later) {
    for (const Seam& seam : grid.seams(later, joining.connectivity)) {
      std::vector<std::vector<std::byte>> face_values;
      std::vector<std::vector<std::uint32_t>> face_labels;
      std::vector<Face> faces;
      for (const std::uint32_t block : seam.blocks) {
        Box layer = grid.box(block);
        layer.begin[seam.axis] = std::max(layer.begin[seam.axis], seam.box.begin[seam.axis]);
        layer.end[seam.axis] = layer.begin[seam.axis] + 1;
        faces.push_back(
            {block, layer, face_values.emplace_back(crop(image.bytes(), layer, whole)).data(),
             face_labels.emplace_back(crop<std::uint32_t>(labels[block], layer, grid.box(block))).data()});
      }
      std::ranges::copy(linker.link_seam(seam, faces, joining), std::back_inserter(links));
    }
  }
  const Merged merged =
      merge_blocks(grid.whole(), std::vector<Pieces>(tables.begin(), tables.end()), links, filters);
  Labeling result{std::vector<std::uint32_t>(image.shape().voxels()),
                  {static_cast<std::uint32_t>(merged.table.size())},
                  {merged.table.begin(), merged.table.end()}};
  for (std::uint32_t block = 0; block < grid.size(); ++block) {
    auto label = labels[block].begin();
    for_each_voxel(grid.box(block), whole,
                   [&](auto at) { result.labels[at] = merged.maps[block][*label++]; });
  }
  return result;
}

TEST(Blocks, AgreeWithFloodFillUnderEveryRule) {
  Random random(8);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  for (const Shape shape : {Shape{71, 23}, Shape{13, 9, 8}, Shape{1, 9, 8}}) {
    std::vector<Grid> grids;
    for (const Shape block : {Shape{1, 1, 1}, {2, 3, 2}, {5, 4, 3}, {99, 99, 3}, {99, 2, 1}, {99, 99, 99}}) {
      grids.emplace_back(shape, block);
    }
    grids.push_back(Grid({{{shape.x}, {1, shape.y - 4, 1, 2}, {shape.z}}}));
    for (const auto& [image, rule] : image_for_each_rule(shape, random)) {
      for (const Connectivity connectivity : connectivities_for(shape.dimensions())) {
        const Labeling expected = flood_fill(image.view(), rule, connectivity);
        for (const Grid& grid : grids) {
          EXPECT_TRUE(label_by_blocks(image, grid, {image.type(), image.channels(), rule, connectivity}) ==
                      expected)
              << describe(rule) << ", connectivity " << static_cast<int>(connectivity) << ", " << grid.size()
              << " blocks";
        }
      }
    }
  }
}

TEST(Blocks, JoinAcrossEachEdgeAndCornerAsTheConnectivitySays) {
  // Eight blocks meet in the middle. Two of the voxels there are set.
  const Grid grid({4, 4, 4}, {2, 2, 2});
  for (unsigned a = 0; a < 8; ++a) {
    for (unsigned b = 0; b < a; ++b) {
      const Image image = draw(grid.whole(), [&](auto x, auto y, auto z) {
        const auto is = [&](unsigned voxel) {
          return x == 1 + voxel % 2 && y == 1 + voxel / 2 % 2 && z == 1 + voxel / 4;
        };
        return is(a) || is(b);
      });
      for (int most_axes = 1; const Connectivity connectivity : connectivities_for(3)) {
        EXPECT_EQ(label_by_blocks(image, grid, {.rule = {.min = 1}, .connectivity = connectivity}).counts[0],
                  std::popcount(a ^ b) <= most_axes++ ? 1 : 2);
      }
    }
  }
}

TEST(Blocks, FiltersSeeWholeComponents) {
  Random random(9);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  const Image image = noise({20, 18, 16}, 0.25, 1, random);
  const Joining joining{.rule = {.min = 1}, .connectivity = Connectivity::c6};
  for (const Filters& filters :
       {Filters{.min_size = 4, .max_size = 30}, {.exclude_border = true, .largest = 40}}) {
    Labeling expected = flood_fill(image.view(), joining.rule, joining.connectivity);
    ComponentTable table(expected.table.size());
    std::ranges::copy(expected.table, table.begin());
    const LabelMap kept = apply_filters(filters, image.shape(), table);
    for (std::uint32_t& label : expected.labels) label = kept[label];
    const Labeling found = label_by_blocks(image, Grid(image.shape(), {3, 4, 5}), joining, filters);
    EXPECT_EQ(found.labels, expected.labels);
    EXPECT_TRUE(std::ranges::equal(found.table, table));
  }
}

TEST(Blocks, PlacesPiecesPast32Bits) {
  const Shape whole{50'000, 50'000, 40'000};
  std::array pieces{Component::run(1, 2, 3, 4, 1 + 10 * (2 + 10 * 3))};
  place(pieces, {{49'990, 49'990, 39'990}, {50'000, 50'000, 40'000}}, whole);
  EXPECT_EQ(pieces[0],
            Component::run(49'991, 49'992, 39'993, 4, 49'991 + whole.x * (49'992 + whole.y * 39'993)));
}

TEST(Blocks, RefusesWhatDoesNotFitTogether) {
  EXPECT_THROW(Grid({{{2, 0}, {1}, {1}}}), UsageError);
  EXPECT_THAT([] { Grid({1 << 30, 1 << 10, 1}, {1 << 30, 1 << 10, 1}); },
              ThrowsMessage<UsageError>(HasSubstr("64 bits")));
  const Grid grid({4, 4}, {2, 4});
  EXPECT_THROW(SeamLinker().link_seam(grid.seams(1, Connectivity::c4)[0], {}, {}), UsageError);
  const std::array one{Component::run(0, 0, 0, 1, 0)};
  const std::array<Pieces, 2> tables{one, one};
  EXPECT_THROW(merge_blocks(grid.whole(), tables, {{piece_of(0, 1), piece_of(1, 2)}}), UsageError);
}

}  // namespace
}  // namespace blobscope::testing
