#pragma once

// Dialogs laid out the same way everywhere.

#include <QString>

class QDialog;
class QPushButton;
class QTabWidget;
class QVBoxLayout;
class QWidget;

namespace warledger {

/// Titles the dialog, and gives it a column that starts with that title as a heading.
QVBoxLayout* makeDialogLayout(QDialog* dialog, const QString& title);
/// Ends that column with a default button named "accept", which it returns, and with Cancel unless `mayCancel` is
/// false.
QPushButton* addDialogButtons(QDialog* dialog, const QString& verb, bool mayCancel = true);

/// Sizes a dialog in ems, as far as its screen allows.
void resizeDialog(QDialog* dialog, double width, double height);
/// Frameless tabs, for a dialog or a page.
QTabWidget* makeTabs(const QString& objectName, const QString& accessibleName);

/// Asks where to save a file of that kind ("PDF") and suffix, suggesting `title` for its name. Empty if cancelled.
QString chooseFileToSave(QWidget* parent, const QString& caption, const QString& title, const QString& kind,
                         const QString& suffix);

} // namespace warledger
