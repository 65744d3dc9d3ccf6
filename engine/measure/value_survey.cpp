#include "engine/measure/value_survey.hpp"

#include <algorithm>
#include <span>

#include "engine/measure/reduce.hpp"

namespace blobscope {

ValueSurvey survey_of(const ImageView& image) {
  return visit_voxel_type(image.type, [&]<class T>(T) {
    const std::span values(static_cast<const T*>(image.data),
                           static_cast<std::size_t>(image.shape.voxels() * image.batch * image.channels));
    const auto add = [&](Surveyor<T>& partial, std::size_t begin, std::size_t end) {
      constexpr std::size_t stretch = 4096;
      for (; begin < end && !partial.settled(); begin += stretch) {
        Surveyor<T> found;
        for (const T value : values.subspan(begin, std::min(stretch, end - begin))) found.add(value);
        partial.add(found);
      }
    };
    // Less than this is done before another thread has woken.
    if (Surveyor<T> all; values.size_bytes() < 1 << 19) return add(all, 0, values.size()), all.survey();
    const auto merge = [](Surveyor<T>& total, const Surveyor<T>& partial) { total.add(partial); };
    return reduce_in_parallel(values.size(), Surveyor<T>{}, add, merge).survey();
  });
}

}  // namespace blobscope
