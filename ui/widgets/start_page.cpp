#include <QAction>
#include <QBoxLayout>
#include <QIcon>
#include <QLabel>
#include <QPushButton>

#include "ui/model/preferences.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/opener.hpp"
#include "ui/widgets/panels.hpp"

namespace blobscope::ui {
namespace {

QWidget* make_file_list(const QString& heading, const QStringList& paths, Opener& opener) {
  auto* list = new QWidget;
  QVBoxLayout* column = make_column(list);
  column->setSpacing(1);
  column->addWidget(make_label(heading, "heading"));
  column->addSpacing(4);
  for (const QString& path : paths) {
    const QString name = list->fontMetrics().elidedText(name_of_file(path_of(path)), Qt::ElideMiddle, 230);
    QPushButton* button = make_button("listed_file", without_mnemonics(name), plain_tip(path),
                                      [path, &opener] { opener.open({path_of(path)}); });
    button->setProperty("role", "link");
    column->addWidget(button);
  }
  if (paths.isEmpty()) column->addWidget(make_label("None yet", "faint"));
  column->addStretch();
  return list;
}

}  // namespace

QWidget* make_start_page(Opener& opener) {
  auto* logo = new QLabel;
  logo->setPixmap(QIcon(":/icons/blobscope.svg").pixmap(72, 72));
  QPushButton* open = make_button("open_file", "Open an image…", {}, [&opener] { opener.choose_image(); });
  open->setProperty("role", "primary");
  QPushButton* open_folder =
      make_button("open_folder", "Open a DICOM or slice folder…", {}, [&opener] { opener.choose_series(); });

  auto* card = new QWidget;
  card->setFixedWidth(540);
  QVBoxLayout* column = make_column(card);
  column->setSpacing(10);
  column->addWidget(logo);
  column->addWidget(make_label("Blobscope", "title"));
  column->addWidget(
      make_label("Label, see and measure connected components. Drop a file here, or:", "faint"));
  column->addWidget(make_row({}, {open, open_folder}));
  column->addWidget(make_row(
      {}, {make_button("open_edges", "Open an edge list…", {}, [&opener] { opener.choose_edge_list(); }),
           make_button("start_learning", "Learn how labeling works", {},
                       [card] { card->window()->findChild<QAction*>("learn")->trigger(); })}));
  column->addWidget(make_row({}, {make_file_list("SAMPLES", sample_files(), opener),
                                  make_file_list("RECENT", recent_files(), opener)}));

  auto* page = new QWidget;
  make_column(page)->addWidget(card, 0, Qt::AlignCenter);
  return page;
}

}  // namespace blobscope::ui
