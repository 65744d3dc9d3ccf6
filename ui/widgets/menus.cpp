#include "ui/widgets/menus.hpp"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>

#include "ui/model/preferences.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/exporter.hpp"
#include "ui/widgets/opener.hpp"
#include "ui/widgets/theme.hpp"

namespace blobscope::ui {
namespace {

QAction* add(QMenu* menu, const QString& text, const char* keys, const std::function<void()>& triggered) {
  return menu->addAction(text, QKeySequence(keys), menu, triggered);
}

/// Adds an action that works on the image. It starts disabled.
QAction* add_disabled(QMenu* menu, const QString& text, const char* keys,
                      const std::function<void()>& triggered) {
  QAction* action = menu->parent()->findChild<QActionGroup*>()->addAction(add(menu, text, keys, triggered));
  action->setEnabled(false);
  return action;
}

/// Adds an action that needs an open image, of at least this many dimensions.
QAction* add_for_image(const Document& document, QMenu* menu, const QString& text, const char* keys,
                       const std::function<void()>& triggered, int dimensions = 2) {
  QAction* action = add_disabled(menu, text, keys, triggered);
  QObject::connect(&document, &Document::opened, action, [=, &document] {
    action->setEnabled(document.dataset().shape().dimensions() >= dimensions);
  });
  return action;
}

/// Adds an action that switches a part of the look between two values.
template <class Field>
void add_switch(Workspace& workspace, QMenu* menu, const QString& text, const char* keys, Field Look::* field,
                Field on, Field off, int dimensions = 2) {
  Appearance& appearance = workspace.appearance;
  const auto is_on = [=, &appearance] { return appearance.look().*field == on; };
  QAction* action = add_for_image(
      workspace.document, menu, text, keys, [=, &appearance] { appearance.set(field, is_on() ? off : on); },
      dimensions);
  action->setCheckable(true);
  QObject::connect(&appearance, &Appearance::changed, action, [=] { action->setChecked(is_on()); });
}

void fill_file_menu(QMenu* menu, QMainWindow& window, const Document& document, Opener& opener,
                    Exporter& exporter) {
  add(menu, "&Open…", "Ctrl+O", [&opener] { opener.choose_image(); });
  add(menu, "Open &folder…", "Ctrl+Shift+O", [&opener] { opener.choose_series(); });
  add(menu, "Open ra&w voxels…", "", [&opener] { opener.choose_raw_file(); });
  add(menu, "Open &edge list…", "Ctrl+G", [&opener] { opener.choose_edge_list(); });
  for (const auto& [title, list] :
       {std::pair{"Open &recent", &recent_files}, {"Open &sample", &sample_files}}) {
    QMenu* submenu = menu->addMenu(title);
    QObject::connect(menu, &QMenu::aboutToShow, submenu, [submenu, list, &opener] {
      submenu->clear();
      for (const QString& path : list()) {
        add(submenu, without_mnemonics(name_of_file(path_of(path))), "", [path, &opener] {
          opener.open({path_of(path)});
        })->setStatusTip(path);
      }
      submenu->setEnabled(!submenu->isEmpty());
    });
  }
  menu->addSeparator();
  add_for_image(document, menu, "Open &underlay…", "Ctrl+U", [&opener] { opener.choose_image(true); });
  add_for_image(document, menu, "Open un&derlay folder…", "", [&opener] { opener.choose_series(true); });
  add_for_image(document, menu, "Set s&pacing…", "", [&opener] { opener.correct_spacing(); });
  menu->addSeparator();
  add_for_image(document, menu, "Export &labels…", "Ctrl+S", [&exporter] { exporter.export_labels(); });
  add_for_image(document, menu, "Export &mask…", "Ctrl+Shift+S", [&exporter] { exporter.export_mask(); });
  add_for_image(document, menu, "Export &table…", "Ctrl+E", [&exporter] { exporter.export_table(); });
  add_for_image(document, menu, "Export f&igure…", "Ctrl+P", [&exporter] { exporter.export_figure(); });
  add_for_image(document, menu, "Export mes&h…", "Ctrl+M", [&exporter] { exporter.export_mesh(); }, 3);
  menu->addSeparator();
  add_for_image(document, menu, "Run on &a folder…", "Ctrl+R", [&exporter] { exporter.run_on_folder(); });
  menu->addSeparator();
  add(menu, "&Quit", "Ctrl+Q", [&window] { window.close(); });
}

void fill_edit_menu(QMenu* menu, Workspace& workspace, Exporter& exporter) {
  Editor& editor = workspace.editor;
  Selection& selection = workspace.selection;
  const auto add_when = [&](const std::function<bool()>& possible, const QString& text, const char* keys,
                            const std::function<void()>& triggered) {
    QAction* action = add_disabled(menu, text, keys, triggered);
    const auto refresh = [=] { action->setEnabled(possible()); };
    QObject::connect(&workspace.document, &Document::settings_changed, action, refresh);
    QObject::connect(&selection, &Selection::chosen, action, refresh);
  };
  const auto any_selected = [&selection] { return !selection.is_empty(); };
  add_when([&editor] { return editor.can_undo(); }, "&Undo", "Ctrl+Z", [&editor] { editor.undo(); });
  add_when([&editor] { return editor.can_redo(); }, "&Redo", "Ctrl+Shift+Z", [&editor] { editor.redo(); });
  menu->addSeparator();
  add_when(any_selected, "&Delete the selection", "Del", [&editor] { editor.delete_selection(); });
  add_when(any_selected, "&Keep only the selection", "K", [&editor] { editor.keep_selection(); });
  menu->addSeparator();
  const Document& document = workspace.document;
  add_for_image(document, menu, "Select &all", "Ctrl+A", [&selection] { selection.select_all(); });
  add_for_image(document, menu, "Select &nothing", "Esc", [&selection] { selection.clear(); });
  add_for_image(document, menu, "&Invert the selection", "Ctrl+I", [&selection] { selection.invert(); });
  menu->addSeparator();
  add_for_image(document, menu, "&Copy rows", "Ctrl+C", [&exporter] { exporter.copy_rows(); });
  add_for_image(document, menu, "Copy as command &line", "Ctrl+Shift+C",
                [&exporter] { exporter.copy_command(); });
}

void fill_view_menu(QMenu* menu, Workspace& workspace, Canvas& canvas) {
  const auto add_pane = [&](const QString& text, const char* keys, std::optional<Pane> pane) {
    add_switch(workspace, menu, text, keys, &Look::maximised, pane, {}, 3);
  };
  add_pane("&Axial (XY) only", "1", Pane::axial);
  add_pane("&Coronal (XZ) only", "2", Pane::coronal);
  add_pane("&Sagittal (YZ) only", "3", Pane::sagittal);
  add_pane("3&D only", "4", Pane::volume);
  menu->addSeparator();
  add_for_image(workspace.document, menu, "&Reset views and contrast", "R", [&] {
    canvas.reset_views();
    workspace.appearance.set(&Look::window, automatic_window(workspace.document.backdrop()));
  });
  add_for_image(workspace.document, menu, "&Zoom to the selection", "F", [&] { canvas.zoom_to_selection(); });
  menu->addSeparator();
  add_switch(workspace, menu, "&Isolate the selection", "I", &Look::isolate, true, false);
  add_switch(workspace, menu, "&Outlines", "O", &Look::outlines, true, false);
  add_switch(workspace, menu, "Cross&hair", "C", &Look::crosshair, true, false);
  Appearance& appearance = workspace.appearance;
  const auto is_safe = [&appearance] { return appearance.look().palette == Palette::colour_blind_safe; };
  QAction* safe = add(menu, "Colour-&blind-safe colours", "", [=, &appearance] {
    appearance.set_palette(is_safe() ? Palette::vivid : Palette::colour_blind_safe);
  });
  safe->setCheckable(true);
  QObject::connect(&appearance, &Appearance::palette_changed, safe, [=] { safe->setChecked(is_safe()); });
  QAction* light = add(menu, "&Light theme", "", [] {
    save_theme(saved_theme() == Theme::dark ? Theme::light : Theme::dark);
    apply_theme(saved_theme());
  });
  light->setCheckable(true);
  light->setChecked(saved_theme() == Theme::light);
}

void show_mouse_help(QMainWindow& window) {
  QString rows;
  for (const char* row :
       {"<th><th align=left>Slices<th align=left>2D image<th align=left>3D view",
        "<td><b>Click</b><td>Select<td>Select<td>Select",
        "<td><b>Ctrl and click</b><td colspan=3>Add to the selection, or take from it",
        "<td><b>Drag</b><td>Move the crosshair<td>Pan<td>Rotate",
        "<td><b>Shift or middle drag</b><td>Pan<td>Pan<td>Pan",
        "<td><b>Right drag</b><td>Contrast<td>Contrast<td>Zoom",
        "<td><b>Wheel</b><td>Next slice<td>Zoom<td>Zoom", "<td><b>Ctrl and wheel</b><td>Zoom<td>Zoom<td>Zoom",
        "<td><b>Double click</b><td>Fill the window<td><td>Fill the window"}) {
    rows += QString("<tr>") + row;
  }
  auto* box = new QMessageBox(QMessageBox::NoIcon, "The mouse in the views",
                              "<table cellpadding=5 style='white-space:nowrap'>" + rows + "</table>",
                              QMessageBox::Close, &window);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

}  // namespace

Menus add_menus(QMainWindow& window, Workspace& workspace, Opener& opener, Exporter& exporter,
                Canvas& canvas) {
  QMenuBar& bar = *window.menuBar();
  const Menus menus{bar.addMenu("&File"), bar.addMenu("&Edit"), bar.addMenu("&View"), new QActionGroup(&bar)};
  menus.for_image->setExclusive(false);
  fill_file_menu(menus.file, window, workspace.document, opener, exporter);
  fill_edit_menu(menus.edit, workspace, exporter);
  fill_view_menu(menus.view, workspace, canvas);
  add(bar.addMenu("&Help"), "The &mouse in the views", "F1", [&window] { show_mouse_help(window); });
  return menus;
}

}  // namespace blobscope::ui
