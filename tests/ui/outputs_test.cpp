#include <QClipboard>
#include <QMessageBox>
#include <QProcess>
#include <QVector3D>
#include <cstring>

#include "engine/io/write.hpp"
#include "tests/ui/nifti.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/model/text.hpp"

namespace blobscope::ui {
namespace {

class Outputs : public Window {
 protected:
  void export_by(const QString& item, const QString& name) {
    trigger(window, item);
    answer_file_dialog(window, folder.filePath(name));
    settle();
  }

  /// Pastes the copied command into a shell, and compares its files with the window's.
  void expect_the_command_to_agree() {
    trigger(window, "Copy as command line");
    const QString command = QGuiApplication::clipboard()->text();
    QProcess shell;
    shell.setWorkingDirectory(folder.path());
    shell.start("sh", {"-c", command + " -o theirs.nii --table theirs.csv"});
    ASSERT_TRUE(shell.waitForFinished());
    ASSERT_EQ(shell.exitCode(), 0) << command.toStdString() << shell.readAllStandardError().toStdString();
    answer("export_table", "ours.csv");
    EXPECT_GT(count(), 0);
    EXPECT_EQ(contents_of("theirs.csv"), contents_of("ours.csv")) << command.toStdString();
    QFile::remove(folder.filePath("ours.nii"));
    answer("export_labels", "ours.nii");
    EXPECT_EQ(labels_in_file(folder.filePath("theirs.nii")), labels_in_file(folder.filePath("ours.nii")));
  }
};

TEST_F(Outputs, TheCopiedCommandRepeatsFiltersColumnsAndUnderlay) {
  const QString name = "it's $HOME; \"ä\".nii";
  save_nifti(folder.filePath(name), three_boxes());
  Image ramp(VoxelType::f32, three_boxes().shape());
  ramp.geometry = three_boxes().geometry;
  float level = 0;
  for (float& value : ramp.values<float>()) value = level -= 0.5F;
  save_nifti(folder.filePath("ramp.nii"), ramp);

  open(folder.filePath(name));
  answer("underlay", "ramp.nii");
  enter("min", "100");
  push("connectivity_6");
  choose(window, "add_filter", "Mean");
  enter("mean_max", "-5000");
  enter("largest", "1");
  trigger(window, "Euler number");
  EXPECT_EQ(cells("Euler"), QStringList{"1"});
  expect_the_command_to_agree();
}

TEST_F(Outputs, TheCopiedCommandRepeatsTolerancesChannelAndSpacing) {
  open(BLOBSCOPE_DATASETS "/ihc.png");
  choose(window, "join", "Small differences");
  push("per_channel");
  enter("lower_1", "1");
  enter("min_size", "20");
  expect_the_command_to_agree();

  choose(window, "channel", "Blue");
  EXPECT_EQ(document.dataset().image().channels(), 1);
  push("invert");
  push("spacing");
  type(window, "x", "0.33");
  press_ok();
  QFile::remove(folder.filePath("ours.csv"));
  expect_the_command_to_agree();
  choose(window, "channel", "All colours");
  EXPECT_EQ(document.dataset().image().channels(), 3);
}

TEST_F(Outputs, EachSliceIsLabeledAndMeasuredIn2dAndTheCommandRepeatsIt) {
  open(three_boxes());
  enter("min", "150");
  enter("volume_mm3_min", "1");
  choose(window, "colour_by", "mm³");
  push("slices");
  // The small box lies in the slices 6 to 10, and the large one in 8 to 16.
  EXPECT_EQ(count(), 5 + 9);
  EXPECT_EQ(window.workspace().curve.count_at(150), 5 + 9);
  EXPECT_TRUE(text_in("outcome").contains("8-connected in each slice"));
  EXPECT_TRUE(text_in("total").endsWith("2,141 mm²"));
  EXPECT_EQ(cells("Slice").mid(0, 4), (QStringList{"8", "9", "10", "11"}));
  EXPECT_EQ(cells("Label").mid(0, 4), (QStringList{"2", "2", "2", "1"}));
  EXPECT_TRUE(read_out(document, in_large).endsWith("label 1"));
  EXPECT_FALSE(window.workspace().colouring.legend());

  push("connectivity_4");
  enter("area_mm2_max", "100");
  choose(window, "add_filter", "Slice");
  enter("slice_min", "7");
  trigger(window, "Surface or perimeter, and sphericity");
  EXPECT_EQ(cells("mm²"), QStringList(4, "25"));
  expect_the_command_to_agree();

  push("slices");
  EXPECT_EQ(document.labeling().result.connectivity, Connectivity::c6);
  EXPECT_EQ(cells("mm³"), (QStringList{"4,032", "250"}));
}

TEST_F(Outputs, CopiedRowsFollowTheTablesOrderWithEveryDigit) {
  open(three_boxes());
  enter("min", "150");
  trigger(window, "Copy rows");
  EXPECT_EQ(QGuiApplication::clipboard()->text().toStdString(),
            "label\tvoxels\tvolume_mm3\tcentroid_x\tcentroid_y\tcentroid_z\n2\t2016\t4032\t28.5\t31."
            "5\t12\n1\t125\t250\t12\t12\t8\n");
  click_row(1);
  trigger(window, "Copy rows");
  EXPECT_EQ(QGuiApplication::clipboard()->text().count('\n'), 2);
}

TEST_F(Outputs, AMeshEnclosesTheSelectionInWorldCoordinatesAndFacesOutwards) {
  for (const double direction : {1, -1}) {
    Image image = three_boxes();
    image.geometry.affine[0] = {direction, 0, 0, 100};
    open(image);
    enter("min", "150");
    click_row(0);
    QFile::remove(folder.filePath("box.stl"));
    export_by("Export mesh…", "box.stl");
    const QByteArray stl = contents_of("box.stl");
    EXPECT_TRUE(stl.left(80).contains("SPACE=RAS"));
    const QVector3D centre(static_cast<float>(100 + 28.5 * direction), 31.5F, 24);
    double volume = 0;
    for (qsizetype offset = 84 + 12; offset < stl.size(); offset += 50) {
      std::array<QVector3D, 3> corners;
      std::memcpy(corners.data(), stl.data() + offset, sizeof corners);
      for (QVector3D& corner : corners) ASSERT_LT((corner -= centre).length(), 14);
      volume += QVector3D::dotProduct(corners[0], QVector3D::crossProduct(corners[1], corners[2])) / 6;
    }
    EXPECT_NEAR(volume, 4032, 50) << "a little is cut from each edge";
  }
  export_by("Export mesh…", "box.ply");
  EXPECT_TRUE(contents_of("box.ply").contains(
      QString("element face %1\n").arg((contents_of("box.stl").size() - 84) / 50).toUtf8()));
}

TEST_F(Outputs, AFigureIsTheViewsAtHighResolution) {
  open(three_boxes());
  appearance.set(&Look::opacity, 1.0);
  appearance.set(&Look::crosshair, false);
  enter("min", "220");
  const QPointF point = slice(Pane::axial).centre_of(in_large);
  export_by("Export figure…", "figure.png");
  const QImage figure(folder.filePath("figure.png"));
  EXPECT_EQ(std::max(figure.width(), figure.height()), 3840);
  EXPECT_EQ(figure.pixelColor((point * figure.width() / canvas.width()).toPoint()), colour_of_label(1));
  EXPECT_EQ(colour_at(point), colour_of_label(1)) << "the views are back at their own size";

  // The pieces fit together, in the slices and in the 3D view.
  const QImage shown = canvas.grabFramebuffer();
  const QImage shrunk = figure.scaled(shown.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  int unlike = 0;
  for (int y = 0; y < shown.height(); ++y) {
    for (int x = 0; x < shown.width(); ++x)
      unlike += look_alike(shown.pixel(x, y), shrunk.pixel(x, y)) ? 0 : 1;
  }
  EXPECT_LT(unlike, shown.width() * shown.height() / 100);
  const QPoint sky = (canvas.views().volume->topLeft() + QPoint(60, 6)) * canvas.devicePixelRatioF();
  EXPECT_NEAR(qBlue(shrunk.pixel(sky)), qBlue(shown.pixel(sky)), 2);
}

TEST_F(Outputs, NoExportReplacesTheUnderlayAndAnotherGridIsRefused) {
  Image other = three_boxes();
  save_nifti(folder.filePath("scan.nii"), other);
  other.geometry.affine[1][3] = 4;
  save_nifti(folder.filePath("shifted.nii"), other);
  open(three_boxes());
  answer("underlay", "shifted.nii");
  EXPECT_TRUE(part<QMessageBox>(window).text().contains("shifted.nii: its voxels do not lie on"));
  dismiss_message();
  EXPECT_EQ(document.underlay(), nullptr);

  answer("underlay", "scan.nii");
  const QByteArray before = contents_of("scan.nii");
  QFile::link(folder.filePath("scan.nii"), folder.filePath("link.nii"));
  document.write({[](const auto&... all) { io::write_labels(all...); }},
                 folder.filePath("link.nii").toStdString());
  settle();
  EXPECT_TRUE(part<QMessageBox>(window).isVisible());
  EXPECT_EQ(contents_of("scan.nii"), before);
}

}  // namespace
}  // namespace blobscope::ui
