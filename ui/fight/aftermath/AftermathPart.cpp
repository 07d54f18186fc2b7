#include "ui/fight/aftermath/AftermathPart.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "ui/fight/aftermath/AftermathEditor.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QComboBox>
#include <QGridLayout>
#include <QSpinBox>

namespace warledger {

AftermathPart::AftermathPart(AftermathEditor& editor, Side side, ErrorLine& error)
    : m_editor(editor), m_side(side), m_error(error) {}

const Aftermath& AftermathPart::aftermath() const {
    return m_editor.aftermath();
}

const Campaign& AftermathPart::campaign() const {
    return m_editor.campaign();
}

void AftermathPart::edit(const QString& label, const std::function<void(Aftermath&)>& change) {
    m_editor.edit(label, change);
}

Status AftermathPart::refuse(const QString& message, QWidget* field) {
    m_error.showError(message, field);
    return fail(message);
}

QGridLayout* AftermathPart::makeGrid(const QStringList& headings) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(theme::em(0.45));
    grid->setVerticalSpacing(theme::em(0.2));
    grid->setColumnStretch(0, 1);
    int column = 0;
    for (const QString& heading : headings) {
        grid->addWidget(new PlainLabel(heading, TextRole::Small, Tone::Muted), 0, column,
                        column == 0 ? Qt::AlignLeft : Qt::AlignCenter);
        ++column;
    }
    return grid;
}

QComboBox* AftermathPart::addJoining(QGridLayout& grid, const QString& name, const QString& objectName,
                                     const std::function<void(Aftermath&, ArmyId)>& set) {
    const QString title = fill(Text::tr("%1: afterwards"), name);
    auto* choice = named(new QComboBox, objectName, title);
    choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    choice->addItem(Text::tr("Not added to any roster"), 0);
    for (const ArmyId army : record().sides[m_side].armies)
        showJoining(choice, army);
    connect(choice, &QComboBox::currentIndexChanged, this, [this, choice, title, set] {
        edit(title, [&](Aftermath& changed) { set(changed, {choice->currentData().toLongLong()}); });
    });
    grid.addWidget(choice, grid.rowCount(), 0, 1, -1);
    return choice;
}

void AftermathPart::showJoining(QComboBox* choice, ArmyId joins) const {
    if (!choice)
        return;
    const QSignalBlocker quiet(choice);
    if (choice->findData(joins.value) < 0)
        choice->addItem(fill(Text::tr("Added to the roster of %1"), campaign().nameOf(joins)), joins.value);
    choice->setCurrentIndex(choice->findData(joins.value));
}

ElidingLabel* AftermathPart::makeName(const QString& text) {
    auto* name = new ElidingLabel(text);
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    name->setMinimumWidth(theme::em(5));
    return name;
}

QSpinBox* AftermathPart::makeCell(Count usual, Count most, const QString& objectName, const QString& accessibleName) {
    QSpinBox* cell = makeSpinBox(0, static_cast<int>(most), objectName, accessibleName);
    cell->setButtonSymbols(QAbstractSpinBox::NoButtons);
    cell->setAlignment(Qt::AlignCenter);
    cell->setFixedWidth(
        std::max(theme::em(3.2), cell->fontMetrics().horizontalAdvance(toText(usual)) + theme::em(1.4)));
    return cell;
}

void AftermathPart::showCount(QSpinBox& cell, Count count) {
    const QSignalBlocker quiet(&cell);
    if (cell.value() != count)
        cell.setValue(static_cast<int>(std::min(count, limits::count)));
}

} // namespace warledger
