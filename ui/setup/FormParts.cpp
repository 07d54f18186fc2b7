#include "ui/setup/FormParts.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>
#include <QWheelEvent>

namespace warledger {

namespace {

class Choice : public QComboBox {
protected:
    // Scrolling the form must not change the armies that pass under the pointer.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

QComboBox* makeChoice(const QString& objectName, const QString& accessibleName) {
    QComboBox* box = named(new Choice, objectName, accessibleName);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    box->setMinimumWidth(theme::em(6));
    return box;
}

QLabel* makeCaption(const QString& text, QWidget* field) {
    auto* caption = new PlainLabel(text, TextRole::Body, Tone::Muted);
    caption->setBuddy(field);
    return caption;
}

QString sideKey(const char* name, int side) {
    return QString::fromLatin1(name) + QString::number(side + 1);
}

QString sideTitle(const BattleSetup& setup, Side side) {
    if (!setup.sides[side].name.isEmpty())
        return setup.sides[side].name;
    return side == FirstSide ? Text::tr("First side") : Text::tr("Second side");
}

QComboBox* makePlaceField() {
    QComboBox* field = makeChoice("battlePlace", Text::tr("Place of the battle"));
    field->setEditable(true);
    field->setInsertPolicy(QComboBox::NoInsert);
    field->lineEdit()->setMaxLength(limits::nameLength);
    field->lineEdit()->setPlaceholderText(Text::tr("Optional"));
    return field;
}

QString firstLines(const QStringList& lines, int most) {
    if (lines.size() <= most + 1)
        return lines.join('\n');
    return lines.first(most).join('\n') + '\n' + fill(Text::tr("… and %1 more."), lines.size() - most);
}

void showPlace(QComboBox* field, const Campaign& campaign, PlaceId place) {
    QStringList names;
    for (const Place& known : campaign.places())
        names << known.name;
    names.sort(Qt::CaseInsensitive);
    const QSignalBlocker quiet(field);
    field->clear();
    field->addItems(names);
    field->setCurrentIndex(static_cast<int>(names.indexOf(campaign.nameOf(place))));
    field->setEditText(campaign.nameOf(place));
}

void showValue(QSpinBox* box, int value) {
    const QSignalBlocker quiet(box);
    if (box->value() != value)
        box->setValue(value);
}

} // namespace warledger
