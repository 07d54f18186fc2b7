#pragma once

// Controls made the same way on every page.

#include <QColor>
#include <QIcon>
#include <QPushButton>

class QAbstractItemView;
class QLineEdit;
class QSpinBox;
class QTableView;

namespace warledger {

/// Gives a control the name that tests find it by and the name that a screen reader speaks.
template <class Widget>
Widget* named(Widget* widget, const QString& objectName, const QString& accessibleName) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
    return widget;
}

// A button's text is its accessible name. Pass a user's words through menuText() first.
QPushButton* makeButton(const QString& text, const QString& objectName, const QString& iconName = {});
QPushButton* makePrimaryButton(const QString& text, const QString& objectName, const QString& iconName = {});
/// A flat button with only an icon. `purpose` is its tooltip and accessible name.
QPushButton* makeIconButton(const QString& iconName, const QString& purpose, const QString& objectName);

/// Makes a spin box that reports a typed value once, on Enter or on losing the focus. Without the focus, it lets the
/// wheel scroll the page.
QSpinBox* makeSpinBox(int least, int most, const QString& objectName, const QString& accessibleName);
QLineEdit* makeSearchField(const QString& placeholder, const QString& objectName);

/// A dot of an army's colour, for lists, combo boxes and Qt::DecorationRole.
QIcon swatchIcon(const QColor& colour);

/// Shows a colour, and offers heraldic ones or any other.
class ColourButton : public QPushButton {
    Q_OBJECT
public:
    explicit ColourButton(QWidget* parent = nullptr);
    QColor colour() const { return m_colour; }
    void setColour(const QColor& colour);

signals:
    void colourChosen(const QColor& colour);

private:
    void choose(const QColor& colour);
    QColor m_colour;
};

enum class TableUse {
    Reading, ///< whole rows are selected, and Tab leaves the table
    Editing, ///< like a spreadsheet: typing replaces a cell, and Tab moves to the next
};
/// Gives a table the program's look: roomy rows that follow the text size, no row numbers and no wrapping.
void styleTable(QTableView* table, TableUse use = TableUse::Reading);
/// Sizes every column to its contents, and gives `stretched` the rest. Call it once the table has its model.
void fitColumns(QTableView* table, int stretched = 0);

/// Asks before a step that is hard to take back. `verb` labels the button that goes ahead.
bool confirm(QWidget* parent, const QString& question, const QString& detail, const QString& verb);
/// Shows a message box. Use it only for a failure that has no field or page to appear beside.
void showMessage(QWidget* parent, const QString& heading, const QString& detail);

} // namespace warledger
