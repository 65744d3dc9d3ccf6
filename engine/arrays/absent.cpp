// Stands in for the GPU's code in a build without CUDA.

#include "engine/arrays/card.hpp"
#include "engine/arrays/passes.hpp"
#include "engine/core/error.hpp"

namespace blobscope::arrays {
namespace {

[[noreturn]] void refuse() { throw DeviceError("no usable GPU: " + gpu_status().description); }

}  // namespace

int card_count() { return 0; }
std::shared_ptr<void> use_card(int) { refuse(); }
void copy_dense(const Gpu&, const ImageView&, void*) { refuse(); }
void copy_luminance(const Gpu&, const ImageView&, void*) { refuse(); }
void pick(const Gpu&, const ImageView&, std::span<const std::uint64_t>, void*) { refuse(); }
Survey survey(const Gpu&, const ImageView&) { refuse(); }
ValueSpan span_of(const Gpu&, const ImageView&) { refuse(); }
void count_values(const Gpu&, const ImageView&, Histogram&) { refuse(); }
std::vector<Intensity> measure_intensity(const Gpu&, const Result&, const ImageView&, bool) { refuse(); }

}  // namespace blobscope::arrays
