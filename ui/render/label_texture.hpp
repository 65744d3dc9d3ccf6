#pragma once

#include <QOpenGLBuffer>
#include <optional>
#include <string>
#include <vector>

#include "ui/model/workspace.hpp"
#include "ui/render/cuda_texture.hpp"
#include "ui/render/grid_texture.hpp"

namespace blobscope::ui {

inline constexpr TexelFormat label_format{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};

/// The labels, their colours and which are selected, as the shaders read them.
class LabelTexture {
 public:
  explicit LabelTexture(const Grid& grid);

  /// Both send only what has changed, so selecting or recolouring never touches the volume. Of a large
  /// volume that goes through the host it sends one more slab, and only at rest.
  void show(const Labeling& labeling, bool at_rest);
  void show_colours(const Workspace& workspace);
  void bind() const;

  const Grid& grid() const { return labels_.grid(); }
  /// Of the last labeling that it held in full.
  std::uint64_t serial() const { return serial_; }
  /// Why the labels last went through the host. Empty if CUDA wrote them.
  const std::string& reason_for_upload() const { return reason_for_upload_; }
  std::vector<std::uint32_t> read_back() const;

 private:
  /// A byte for each label.
  struct LabelBytes {
    explicit LabelBytes(TextureUnit unit) : texture(GL_TEXTURE_BUFFER, unit) { buffer.create(); }
    void fill(std::span<const std::uint8_t> bytes) const;

    QOpenGLBuffer buffer;
    Texture texture;
    std::uint64_t revision = 0;
  };

  /// Returns whether all labels have been sent.
  bool copy(const LabelVolume& labels, bool at_rest);
  bool copy_on_device(const LabelVolume& labels);

  GridTexture labels_;
  /// After `labels_`, so that it is destroyed first.
  std::optional<CudaTexture> shared_;
  std::string interop_failure_;
  std::string reason_for_upload_;
  LabelBytes swatches_{swatch_unit};
  LabelBytes marks_{mark_unit};
  Texture palette_{GL_TEXTURE_2D, palette_unit};
  std::uint64_t serial_ = 0;
  std::uint64_t serial_under_way_ = 0;
  std::int64_t slices_sent_ = 0;
};

}  // namespace blobscope::ui
