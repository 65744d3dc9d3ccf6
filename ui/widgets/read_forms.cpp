#include "ui/widgets/read_forms.hpp"

#include <QComboBox>
#include <QRegularExpression>
#include <cmath>
#include <format>

#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/dialogs.hpp"

namespace blobscope::ui {
namespace {

QLineEdit* make_field(const QString& name, const QString& text) {
  auto* field = new QLineEdit(text);
  field->setObjectName(name);
  field->setPlaceholderText(name);
  return field;
}

Value number_in(const QLineEdit* field) {
  if (field->text().trimmed().isEmpty()) throw UsageError(field->objectName().toStdString() + " is missing");
  return parse_value(field->text().trimmed().toStdString());
}

std::int64_t whole_number_in(const QLineEdit* field, int least) {
  const Value value = number_in(field);
  if (value >= least && value < 0x1p62L && value == std::floor(value))
    return static_cast<std::int64_t>(value);
  throw UsageError(
      std::format("{} must be a whole number of at least {}", field->objectName().toStdString(), least));
}

}  // namespace

void ask_raw_layout(QWidget& window, Document& document, const OpenRequest& request) {
  // Such files are often named like "rock_400x400x200_uint16.raw".
  const QString name = name_of_file(request.path);
  const auto named =
      QRegularExpression(R"((\d+)x(\d+)(?:x(\d+))?)", QRegularExpression::CaseInsensitiveOption).match(name);
  QLineEdit* width = make_field("width", named.captured(1));
  QLineEdit* height = make_field("height", named.captured(2));
  QLineEdit* slices = make_field("slices", named.hasCaptured(3) ? named.captured(3) : "1");
  QLineEdit* offset = make_field("header", "0");
  QComboBox* type = make_choice("raw_type", {});
  for (const VoxelType each : all_voxel_types) {
    type->addItem(QString::fromUtf8(name_of(each)));
    const QRegularExpression word("(?<![a-z])" + type->itemText(type->count() - 1));
    if (name.toLower().contains(word)) type->setCurrentIndex(type->count() - 1);
  }
  QComboBox* order = make_choice("byte_order", {"Little-endian", "Big-endian"});

  open_question(window, name, "A raw file does not say how its voxels lie. Width runs fastest.",
                {make_row("Shape", {width, height, slices}), make_row("Type", {type, order}),
                 make_row("Skip bytes", {offset})},
                [=, &document] {
                  OpenRequest described = request;
                  described.options.raw = {
                      {whole_number_in(width, 1), whole_number_in(height, 1), whole_number_in(slices, 1)},
                      all_voxel_types.at(type->currentIndex()),
                      order->currentIndex() == 1,
                      static_cast<std::uint64_t>(whole_number_in(offset, 0))};
                  io::describe_image(described.path, described.options);  // Checks the file's size.
                  document.open(described);
                });
}

void ask_spacing(QWidget& window, Document& document) {
  static constexpr std::array units{Unit::m, Unit::mm, Unit::um, Unit::nm};
  const Image& image = document.dataset().image();
  const int dimensions = image.shape().dimensions();
  const Point spacing = image.geometry.spacing();
  const auto field = [&](int axis) {
    return make_field(QChar('x' + axis), QString::number(spacing[axis], 'g', 7));
  };
  const std::array fields{field(0), field(1), field(2)};
  QComboBox* unit = make_choice("unit", {});
  for (const Unit each : units) unit->addItem(unit_text(each));
  unit->setCurrentText(unit_text(image.geometry.unit.value_or(Unit::um)));
  QWidget* row = make_row(dimensions == 2 ? "x, y" : "x, y, z", {fields[0], fields[1], fields[2], unit});
  fields[2]->setVisible(dimensions == 3);

  const QDialog* form = open_question(
      window, "Spacing",
      "The distance between voxels. It holds for all measures and exports; the file itself stays as it is.",
      {row}, [=, &document] {
        OpenRequest request = document.reopening();
        request.options.unit = units.at(unit->currentIndex());
        request.options.spacing.clear();
        for (int axis = 0; axis < dimensions; ++axis) {
          const auto distance = static_cast<double>(number_in(fields.at(axis)));
          if (!(distance > 0) || std::isinf(distance)) throw UsageError("each distance must be above zero");
          request.options.spacing.push_back(distance);
        }
        // A range in another unit no longer means anything.
        const Shape image_shape = document.dataset().shape();
        Geometry corrected = document.dataset().image().geometry;
        corrected.unit = request.options.unit;
        const std::vector<Column> columns = request.settings.slices
                                                ? slice_columns_for(image_shape, corrected)
                                                : columns_for(image_shape, corrected);
        std::erase_if(request.settings.refinement.ranges,
                      [&](const ColumnRange& range) { return !find_column(columns, range.column); });
        document.open(request);
      });
  QObject::connect(&document, &Document::opened, form, &QDialog::reject);
}

}  // namespace blobscope::ui
