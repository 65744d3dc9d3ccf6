// Whether two neighbours belong together is known only once the pieces are joined, so forms take a pass of
// their own over the stored labels.

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/blocks/slabs.hpp"
#include "engine/measure/form_sums.hpp"
#include "engine/stream/store.hpp"

namespace blobscope::stream {
namespace {

/// A component that goes on into the next slab.
struct Unfinished {
  Component row;
  FormSum sum;
  /// Where its form belongs.
  Extent place;
};

/// Takes the slabs in order. Within one, the unfinished components are numbered first, and then its own.
class FormPass {
 public:
  FormPass(const Image& image, Connectivity connectivity, Store& store)
      : layers_(image.shape()), meter_(measuring(image.geometry), connectivity), store_(store) {}

  void add(Store::Slab& slab) {
    const std::size_t earlier = unfinished_.size();
    ComponentTable table(earlier + slab.components);
    std::ranges::transform(unfinished_, table.begin(), &Unfinished::row);
    store_.file.read(slab.rows.table.offset, std::as_writable_bytes(std::span(table).subspan(earlier)));
    Indices numbers = store_.numbers_in(slab, before_, static_cast<std::uint32_t>(earlier));
    std::vector<FormSum> sums = sum(slab.box, table, numbers);
    for (std::size_t row = 0; row < earlier; ++row) sums[row].add(unfinished_[row].sum);

    std::vector<Form> forms(table.size());
    tbb::parallel_for(std::size_t{0}, forms.size(),
                      [&](std::size_t row) { forms[row] = meter_.form_of(sums[row], table[row].voxels); });
    store_.file.store(std::span(forms).subspan(earlier), slab.rows.forms);

    Indices next_numbers(table.size() + 1);
    std::vector<Unfinished> next;
    for (std::size_t row = 0; row < table.size(); ++row) {
      Extent place = row < earlier
                         ? unfinished_[row].place
                         : Extent{slab.rows.forms.offset + (row - earlier) * sizeof(Form), sizeof(Form)};
      if (table[row].max[layers_.axis] >= slab.box.end[layers_.axis]) {
        next.push_back({table[row], sums[row], place});
        next_numbers[row + 1] = static_cast<std::uint32_t>(next.size());
      } else if (row < earlier) {
        store_.file.store(std::span(&forms[row], 1), place);
      }
    }
    for (std::uint32_t& number : numbers) number = next_numbers[number];
    before_ = std::move(numbers);
    unfinished_ = std::move(next);
  }

 private:
  /// The layer before the slab is read with it, for its voxels' neighbours.
  std::vector<FormSum> sum(blocks::Box box, const ComponentTable& table, const Indices& numbers) const {
    const std::int64_t margin = box.begin[layers_.axis] > 0 ? layers_.voxels : 0;
    if (margin > 0) --box.begin[layers_.axis];
    const auto read = [&](std::int64_t first, std::span<std::uint32_t> out) {
      store_.labels->read(box.begin[layers_.axis] * layers_.voxels + first, out);
      const auto in_margin =
          static_cast<std::size_t>(std::clamp<std::int64_t>(margin - first, 0, std::ssize(out)));
      for (std::uint32_t& label : out.first(in_margin)) label = before_[label];
      for (std::uint32_t& label : out.subspan(in_margin)) label = numbers[label];
    };
    Result own;
    own.labels = std::make_shared<LabelVolume>(box.shape(), read);
    own.table = {std::shared_ptr<void>(), &table};
    const Point origin{0, static_cast<double>(box.begin[1]), static_cast<double>(box.begin[2])};
    return meter_.sum(own, origin, margin / box.shape().x);
  }

  blocks::Layers layers_;
  FormMeter meter_;
  Store& store_;
  std::vector<Unfinished> unfinished_;
  /// Each label of the slab before as its number among those, or 0.
  Indices before_;
};

}  // namespace

void measure_forms(const Image& image, Connectivity connectivity, Store& store, const Progress& progress) {
  FormPass pass(image, connectivity, store);
  for (std::size_t done = 0; Store::Slab& slab : store.slabs) {
    pass.add(slab);
    progress.reach(++done, store.slabs.size());
  }
}

}  // namespace blobscope::stream
