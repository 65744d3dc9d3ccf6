#include "tests/support/patterns.hpp"
#include "tests/ui/window_fixture.hpp"

namespace blobscope::ui {
namespace {

class LargeImages : public Window {
 protected:
  void open_plainly(const Image& image) {
    open(image);
    appearance.set(&Look::opacity, 1.0);
    appearance.set(&Look::crosshair, false);
    appearance.set(&Look::outlines, false);
  }

  /// Lone voxels and small clumps, of which any reduction would lose most.
  static Image specks(Shape shape) {
    testing::Random random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
    return testing::noise(shape, 0.1, 1, random);
  }

  /// Compares the middle of each voxel in sight with the labels, and returns how many there were.
  int expect_every_voxel(Pane pane) {
    settle();
    const SliceView view = slice(pane);
    const QImage frame = canvas.grabFramebuffer();
    const std::vector<std::uint32_t> labels = labels_from_cpu(document);
    const QRectF clear_of_captions = view.frame.adjusted(32, 32, -32, -44);
    int compared = 0;
    int wrong = 0;
    Voxel voxel{};
    voxel[view.plane.normal] = view.slice;
    const int right = view.plane.right.axis;
    const int down = view.plane.down.axis;
    for (voxel[down] = 0; voxel[down] < view.shape[down]; ++voxel[down]) {
      for (voxel[right] = 0; voxel[right] < view.shape[right]; ++voxel[right]) {
        const QPointF point = view.centre_of(voxel);
        if (!clear_of_captions.contains(point)) continue;
        const std::uint32_t label = labels[linear_index(voxel, view.shape)];
        const QPointF pixel = point * canvas.devicePixelRatioF();
        const QColor shown = frame.pixelColor(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
        wrong += (label == 0 ? shown.saturation() == 0 : shown == colour_of_label(label)) ? 0 : 1;
        ++compared;
      }
    }
    EXPECT_EQ(wrong, 0) << "of " << compared;
    return compared;
  }
};

TEST_F(LargeImages, SlicesKeepEveryVoxelWhileThe3dViewIsReduced) {
  canvas.limit_textures(16);
  Image image = specks({47, 41, 37});
  image.geometry.anatomical = true;
  image.geometry.unit = Unit::mm;
  open_plainly(image);
  push("connectivity_6");
  EXPECT_TRUE(text_in("machine").contains("3D view reduced to 1:3"));
  EXPECT_EQ(document.labeling().result.voxels, std::ranges::count(image.values<std::uint8_t>(), 1));
  for (const Pane pane : slice_panes) EXPECT_GT(expect_every_voxel(pane), 1000);
  selection.move_crosshair({1, 40, 20});
  for (const Pane pane : slice_panes) expect_every_voxel(pane);
  EXPECT_TRUE(canvas.pick(canvas.views().volume->center()));
}

TEST_F(LargeImages, APictureKeepsEveryPixelThroughPansAndRelabeling) {
  canvas.limit_textures(16);
  open_plainly(specks({1500, 1300}));
  EXPECT_FALSE(text_in("machine").contains("reduced"));
  canvas.change_layout().zoom(slice(Pane::axial), canvas.rect().center(), 10);
  // Far enough for the textures to wrap, in every direction, and up to the image's corner.
  for (const QPointF shift :
       {QPointF(0, 0), {7, 0}, {-230, 190}, {310, -403}, {0, 555}, {9000, 9000}, {-3, -400}}) {
    canvas.change_layout().pan(slice(Pane::axial), shift);
    EXPECT_GT(expect_every_voxel(Pane::axial), 1000);
  }
  enter("min_size", "2");
  expect_every_voxel(Pane::axial);
}

TEST_F(LargeImages, AVolumeBeyondTheDriversLimitShowsALoneVoxel) {
  Image image = filled<std::uint8_t>({32'000, 2, 2}, 0);
  fill_box<std::uint8_t>(image, {20'001, 1, 1}, {20'001, 1, 1}, 1);
  fill_box<std::uint8_t>(image, {25'000, 0, 0}, {31'999, 1, 1}, 1);
  image.geometry.affine[1][1] = image.geometry.affine[2][2] = 8'000;
  open_plainly(image);
  EXPECT_TRUE(text_in("machine").contains("3D view reduced"));
  EXPECT_EQ(cells("Voxels"), (QStringList{"28,000", "1"}));
  EXPECT_EQ(colour_at(slice(Pane::axial).centre_of({27'000, 0, 0})), colour_of_label(1));
  EXPECT_EQ(colour_at(slice(Pane::axial).centre_of({18'000, 0, 0})), Qt::black);
  const Voxel lone{20'001, 1, 1};
  canvas.change_layout().zoom(slice(Pane::axial), slice(Pane::axial).centre_of(lone), 1000);
  EXPECT_EQ(colour_at(slice(Pane::axial).centre_of(lone)), colour_of_label(2));
  EXPECT_EQ(colour_at(slice(Pane::axial).centre_of({20'000, 1, 1})), Qt::black);
}

}  // namespace
}  // namespace blobscope::ui
