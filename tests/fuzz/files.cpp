#include <tbb/global_control.h>

#include "engine/io/graph_files.hpp"
#include "engine/io/open_image.hpp"
#include "engine/io/support/naming_errors.hpp"
#include "tests/fuzz/targets.hpp"

namespace blobscope::fuzz {
namespace {

namespace fs = std::filesystem;

/// Several would make the coverage of an input a matter of chance.
void use_one_thread() {
  static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 1);
}

/// Each file is a name, a line feed, its contents, and the mark.
std::vector<fs::path> unbundled(std::string_view bundle) {
  constexpr std::string_view mark = "<next file>";
  std::vector<fs::path> paths;
  do {
    const auto file = bundle.substr(0, bundle.find(mark));
    bundle.remove_prefix(std::min(file.size() + mark.size(), bundle.size()));
    std::string name(file.substr(0, std::min<std::size_t>(file.find('\n'), 60)));
    const auto contents = file.substr(std::min(name.size() + 1, file.size()));
    // No name leads out of the folder.
    std::ranges::replace_if(name, [](char letter) { return letter == '/' || letter == '\0'; }, '-');
    paths.push_back(save(name == ".." ? "" : name, contents));
  } while (!bundle.empty());
  return paths;
}

/// A byte that the reader does not set keeps the filling.
std::string voxels_of(const fs::path& path, const io::ReadOptions& options, bool in_parts, char filling) {
  io::OpenImage image(path, options);
  const Shape shape = image.header().image->shape();
  std::string voxels(image.header().image->bytes().size(), filling);
  const auto all = std::as_writable_bytes(std::span(voxels));
  const auto layers = static_cast<std::size_t>(shape.z > 1 ? shape.z : shape.y);
  const std::size_t cut = in_parts && image.has_layers() ? layers / 2 * (all.size() / layers) : 0;
  io::naming_errors(path, [&] {
    if (cut > 0) image.read_layers(all.first(cut));
    image.read_layers(all.subspan(cut));
  });
  return voxels;
}

void read_image(const fs::path& path, std::size_t choice) {
  use_one_thread();
  io::ReadOptions options{.stack = true};
  const io::Description image = io::describe_image(path, options);
  // A small file may hold a large image, which only slows the search.
  if (image.shape.voxels() > 1 << 18) return;
  if (image.channels == 3 && choice % 4 < 3) options.channel = choice % 4;
  for (const io::Choice& each : image.choices) {
    std::array{&options.channel, &options.time, &options.series}
        .at(static_cast<std::size_t>(each.kind))
        ->emplace(choice % each.names.size());
  }
  if (options.series > 0 && io::describe_image(path, options).shape.voxels() > 1 << 18) return;
  const std::string whole = voxels_of(path, options, false, '\0');
  require(whole == voxels_of(path, options, true, '\xff'),
          "every voxel is set, and the same in parts as whole");
}

/// Little-endian, with 2x2 bytes a page, and the description last.
std::string tiff_with(std::string_view description) {
  constexpr std::uint32_t pages = 12;
  constexpr std::uint32_t entries = 9;
  constexpr std::uint32_t directory_bytes = 2 + 12 * entries + 4;
  constexpr std::uint32_t resolution = 8 + pages * directory_bytes;
  constexpr std::uint32_t pixels = resolution + 8;
  std::string file("II*\0\x08\0\0\0", 8);
  const auto put = [&](auto number) { file.append(reinterpret_cast<const char*>(&number), sizeof number); };
  const auto entry = [&](std::uint16_t tag, std::uint32_t value, std::uint16_t type = 4,
                         std::size_t count = 1) {
    put(tag), put(type), put(static_cast<std::uint32_t>(count)), put(value);
  };
  for (std::uint32_t page = 0; page < pages; ++page) {
    put(std::uint16_t{entries});
    entry(256, 2), entry(257, 2), entry(258, 8), entry(259, 1), entry(262, 1);
    entry(270, pixels + 4 * pages, 2, description.size() + 1);
    entry(273, pixels + 4 * page), entry(279, 4), entry(282, resolution, 5);
    put(page + 1 < pages ? 8 + (page + 1) * directory_bytes : 0);
  }
  put(std::array{4U, 1U});
  return file.append(4 * pages, 'p').append(description) + '\0';
}

}  // namespace

void read_images(std::string_view bundle) { read_image(unbundled(bundle).front(), bundle.size()); }

void read_description(std::string_view text) { read_image(save("a.ome.tif", tiff_with(text)), text.size()); }

void read_tables(std::string_view bundle) {
  use_one_thread();
  const auto paths = unbundled(bundle);
  const EdgeList graph = io::read_edge_list(paths.front());
  require(std::ranges::all_of(graph.ends, [&](std::uint32_t node) { return node < graph.nodes(); }),
          "every edge ends at a node");
  io::read_node_positions(paths.back(), graph);
}

}  // namespace blobscope::fuzz
