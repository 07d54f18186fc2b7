#include "ui/widgets/Controls.h"

#include "core/base/Text.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Labels.h"

#include <QColorDialog>
#include <QDialog>
#include <QHeaderView>
#include <QIconEngine>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QSpinBox>
#include <QTableView>
#include <QVBoxLayout>
#include <QWheelEvent>

#include <algorithm>

namespace warledger {
namespace {

class Swatch : public QIconEngine {
public:
    explicit Swatch(const QColor& colour) : m_colour(colour) {}
    QIconEngine* clone() const override { return new Swatch(m_colour); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode, QIcon::State) override {
        const double radius = std::min(rect.width(), rect.height()) * 0.38;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(theme::legible(m_colour), radius / 5));
        painter->setBrush(m_colour.isValid() ? QBrush(m_colour) : QBrush());
        painter->drawEllipse(QRectF(rect).center(), radius, radius);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QColor m_colour;
};

class CalmSpinBox : public QSpinBox {
protected:
    void wheelEvent(QWheelEvent* event) override {
        if (hasFocus())
            QSpinBox::wheelEvent(event);
        else
            event->ignore();
    }
};

class RowHeightKeeper : public QObject {
public:
    explicit RowHeightKeeper(QTableView* table) : QObject(table), m_table(table) {
        table->installEventFilter(this);
        resize();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::FontChange)
            resize();
        return false;
    }

private:
    void resize() { m_table->verticalHeader()->setDefaultSectionSize(theme::em(2.2)); }
    QTableView* m_table;
};

bool ask(QWidget* parent, const QString& heading, const QString& detail, const QString& verb, bool mayCancel) {
    QDialog dialog(parent);
    dialog.setObjectName(mayCancel ? "confirm" : "message");
    auto* text = new PlainLabel(detail);
    text->setWordWrap(true);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    makeDialogLayout(&dialog, heading)->addWidget(text, 1);
    dialog.setWindowTitle({});
    addDialogButtons(&dialog, menuText(verb), mayCancel)->setFocus();
    return dialog.exec() == QDialog::Accepted;
}

} // namespace

QPushButton* makeButton(const QString& text, const QString& objectName, const QString& iconName) {
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    if (!iconName.isEmpty())
        button->setIcon(theme::icon(iconName));
    return button;
}

QPushButton* makePrimaryButton(const QString& text, const QString& objectName, const QString& iconName) {
    QPushButton* button = makeButton(text, objectName);
    theme::setPrimary(button);
    if (!iconName.isEmpty())
        button->setIcon(theme::icon(iconName, Tone::OnAccent));
    return button;
}

QPushButton* makeIconButton(const QString& iconName, const QString& purpose, const QString& objectName) {
    QPushButton* button = makeButton({}, objectName, iconName);
    button->setFlat(true);
    button->setAccessibleName(purpose);
    button->setToolTip(toolTipText(purpose));
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return button;
}

QSpinBox* makeSpinBox(int least, int most, const QString& objectName, const QString& accessibleName) {
    QSpinBox* box = named(new CalmSpinBox, objectName, accessibleName);
    box->setRange(least, most);
    box->setKeyboardTracking(false);
    box->setFocusPolicy(Qt::StrongFocus);
    return box;
}

QLineEdit* makeSearchField(const QString& placeholder, const QString& objectName) {
    QLineEdit* field = named(new QLineEdit, objectName, placeholder);
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    field->addAction(theme::icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    return field;
}

QIcon swatchIcon(const QColor& colour) {
    return QIcon(new Swatch(colour));
}

ColourButton::ColourButton(QWidget* parent) : QPushButton(parent) {
    setAccessibleName(tr("Colour"));
    setToolTip(tr("Colour"));
    setAutoDefault(false);
    const std::pair<QString, QRgb> tinctures[] = {
        {tr("Red"), 0xb23a2e},   {tr("Orange"), 0xc8681e}, {tr("Gold"), 0xb8901f},   {tr("Green"), 0x3f7d44},
        {tr("Teal"), 0x217c7e},  {tr("Blue"), 0x2f5f9e},   {tr("Purple"), 0x74489d}, {tr("Rose"), 0xb5487f},
        {tr("Brown"), 0x7a5230}, {tr("Slate"), 0x56616d}};
    auto* menu = new QMenu(this);
    for (const auto& tincture : tinctures) {
        const QColor colour = QColor::fromRgb(tincture.second);
        menu->addAction(swatchIcon(colour), tincture.first, this, [this, colour] { choose(colour); });
    }
    menu->addSeparator();
    menu->addAction(tr("Another colour…"), this, [this] { choose(QColorDialog::getColor(m_colour, this)); });
    setMenu(menu);
    setColour({});
}

void ColourButton::setColour(const QColor& colour) {
    m_colour = colour;
    setIcon(swatchIcon(colour));
}

void ColourButton::choose(const QColor& colour) {
    if (!colour.isValid())
        return;
    setColour(colour);
    emit colourChosen(colour);
}

void styleTable(QTableView* table, TableUse use) {
    const bool editing = use == TableUse::Editing;
    table->verticalHeader()->hide();
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->setWordWrap(false);
    table->setShowGrid(editing);
    table->setAlternatingRowColors(!editing);
    table->setTabKeyNavigation(editing);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setSelectionBehavior(editing ? QAbstractItemView::SelectItems : QAbstractItemView::SelectRows);
    table->setEditTriggers(editing ? QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                                         QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed
                                   : QAbstractItemView::EditTriggers());
    new RowHeightKeeper(table);
}

void fitColumns(QTableView* table, int stretched) {
    constexpr int rowsMeasured = 40;
    QHeaderView* header = table->horizontalHeader();
    header->setResizeContentsPrecision(rowsMeasured);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setSectionResizeMode(stretched, QHeaderView::Stretch);
}

bool confirm(QWidget* parent, const QString& question, const QString& detail, const QString& verb) {
    return ask(parent, question, detail, verb, true);
}

void showMessage(QWidget* parent, const QString& heading, const QString& detail) {
    ask(parent, heading, detail, Text::tr("OK"), false);
}

} // namespace warledger
