// Stands in for the GPU's code in a build without CUDA.

#include "engine/arrays/card.hpp"
#include "engine/arrays/passes.hpp"
#include "engine/core/device.hpp"

namespace blobscope::arrays {

int card_count() { return 0; }
std::shared_ptr<void> use_card(int) { refuse_gpu(); }
void copy_dense(const Gpu&, const ImageView&, void*) { refuse_gpu(); }
void copy_luminance(const Gpu&, const ImageView&, void*) { refuse_gpu(); }
void pick(const Gpu&, const ImageView&, std::span<const std::uint64_t>, void*) { refuse_gpu(); }
ValueSurvey survey(const Gpu&, const ImageView&) { refuse_gpu(); }
ValueSpan span_of(const Gpu&, const ImageView&) { refuse_gpu(); }
void count_values(const Gpu&, const ImageView&, Histogram&) { refuse_gpu(); }
std::vector<Intensity> measure_intensity(const Gpu&, const Result&, const ImageView&, bool) { refuse_gpu(); }

}  // namespace blobscope::arrays
